import pytest

from learning_hooks.core.config_file import parse_config
from tests.notes import findings, fixed, learning, note, rules


@pytest.mark.parametrize(
    "front", ["x: C# and a#b", "x: a # a comment", 'x: "PR #12"', "x: # why\n  - a", "\n# Optional\n\nx: 1"]
)
def test_real_comments_pass(front):
    assert rules(note(front=front)) == []


def test_a_comment_after_a_null_gets_its_space_and_no_quotes():
    assert "promoted_to: null # later" in fixed(note(front="promoted_to: null #later"))


def test_a_comment_that_has_its_space_is_not_given_more():
    once = fixed(note(front="category: a` #1 b`"))
    assert once == fixed(once) == note(front='category: "a` #1 b`"')


@pytest.mark.parametrize(
    "rest",
    [
        "\n# Title\n\nSome prose.\n\n---\n\nMore.",
        "\n# Title\n\nNote: this parses\n\n---\n\nMore.",
        "# Title\nProse",
    ],
)
def test_a_rule_further_down_does_not_close_the_frontmatter(rest):
    text = f"---\ndate: 2026-03-19\ntopic: A\ncategory: patterns\n{rest}"
    assert rules(text) == ["unclosed-frontmatter"]
    assert fixed(text, unsafe=True) == text.replace("patterns\n", "patterns\n---\n")


def test_only_an_identical_duplicate_is_fixed():
    assert fixed(note(front="x: 1\nx: 1")) == note(front="x: 1")
    assert [(finding.rule, finding.line, finding.fix) for finding in findings(note(front="x: 1\nx: 2"))] == [
        ("duplicate-key", 7, None)
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_second_frontmatter_is_found_and_merged(newline):
    text = note("---\ntags: [queue]\ntype: trap\n---\n\nCap retries.").replace("\n", newline)
    assert rules(text) == ["second-frontmatter"]
    merged = fixed(text, unsafe=True)
    assert rules(merged) == []
    assert learning(merged).tags == ["queue"]


def test_prose_between_two_rules_is_not_frontmatter():
    assert rules(note("---\n\nSummary: it broke.\nThen we fixed it.\n\n---\n\nText.")) == []


OTHER_PRESETS = pytest.mark.parametrize("preset", ["compound", "plain", "memory"])


def rules_under(preset, text, more="", name="retries.md"):
    config = parse_config(f"folders: {{notes: {preset}}}\n{more}", "config")
    return rules(text, f"notes/{name}", config=config)


@OTHER_PRESETS
@pytest.mark.parametrize(
    "text",
    [
        "# Retries\n\nCap them.",
        "# Retries\n\n---\n\nCap them.\n\n---\n",
        "# Retries\n\nDate: 2026-03-19\nStatus: done\n\n---\n\nCap them.",
        "# Skills\n\nOpen one with:\n\n```\n---\ndescription: Deploy\n---\n```\n",
    ],
)
def test_other_presets_do_not_ask_for_frontmatter(preset, text):
    assert rules_under(preset, text) == []


@OTHER_PRESETS
@pytest.mark.parametrize(
    "text",
    [
        "# Retries\n\n---\ntitle: Retries\ntags:\n  - queue\n---\n\nCap them.",
        "<!-- draft -->\r\n---\r\ntitle: Retries\r\n---\r\n\r\nCap them.",
        "title: Retries\ndate: 2026-03-19\n---\n\nCap them.",
        "```markdown\n---\ntitle: Retries\n---\n\nCap them.\n```\n",
    ],
)
def test_frontmatter_that_went_astray_is_reported_under_any_preset(preset, text):
    assert rules_under(preset, text) == ["missing-frontmatter"]


@OTHER_PRESETS
def test_a_team_can_still_ask_for_frontmatter(preset):
    assert rules_under(preset, "Cap them.", "rules: {missing-frontmatter: error}") == ["missing-frontmatter"]


@OTHER_PRESETS
def test_other_presets_leave_the_style_of_a_name_alone(preset):
    assert rules_under(preset, "Cap them.", name="2026-03-19-Retry_Limits.md") == []
