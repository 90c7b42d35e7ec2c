import pytest

from learning_hooks.core.config_file import parse_config
from tests.check.reports import Reported, reported
from tests.notes import SHARED, findings, fixed, learning, note, rules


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


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_frontmatter_is_drafted_from_the_name_and_the_heading(newline):
    text = f"# Cache: stale{newline}"
    advice = "start the file with `date` and `topic` between two `---` lines"
    assert reported("missing-frontmatter", text) == [
        Reported(1, "# Cache: stale", "the file does not start with frontmatter", advice, "unsafe")
    ]
    block = '---\ndate: 2026-03-19\ntopic: "Cache: stale"\n---\n\n'
    assert fixed(text, unsafe=True) == block.replace("\n", newline) + text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# Retries\n", "a.md"),
        ("Text.\n", "2026-03-19-a.md"),
        ("# Retries\n\nTopic = Caps\n", "2026-03-19-a.md"),
    ],
)
def test_none_is_drafted_without_a_date_or_a_heading_or_over_loose_keys(text, name):
    assert [report.fix for report in reported("missing-frontmatter", text, f"{SHARED}/{name}")] == [None]


@pytest.mark.parametrize(
    ("text", "line", "start"),
    [
        ("\n\ntitle: A\n# why\ntags:\n- a\n---\n\nText.\n", 3, "title: A"),
        ("# A\n\n---\n\nProse.\n\n---\ntitle: A\n---\n", 7, "---"),
        ("# A\n\n```\n---\ntitle: Sample\n---\n```\n\n---\ntitle: A\n---\n", 9, "---"),
    ],
)
def test_frontmatter_that_went_astray_is_marked_where_it_starts(text, line, start):
    advice = "start the file with these keys, between two `---` lines"
    assert reported("missing-frontmatter", text) == [
        Reported(line, start, "readers never see this frontmatter", advice)
    ]


def test_closing_the_frontmatter_is_a_guess():
    assert reported("unclosed-frontmatter", "---\ntopic: A\n\nText.\n") == [
        Reported(1, "---", "the frontmatter is never closed", "add a `---` line after its last key", "unsafe")
    ]


def test_yaml_that_cannot_be_mended_is_marked_from_the_fault_to_the_end_of_its_line():
    [report] = reported("invalid-yaml", note(front="tags:\n  - a\n b: c\nteam: shop"))
    advice = "check the indentation, dates and quotes here and on the line above"
    assert (report.line, report.marked, report.help, report.fix) == (8, "b: c", advice, None)


def test_yaml_that_ends_too_soon_is_marked_inside_the_frontmatter():
    [report] = reported("invalid-yaml", "---\n[a,\nb\n---\n\nText.\n")
    assert report.line == 3


def test_frontmatter_that_is_nested_too_deeply_is_told_to_move_to_the_body():
    [report] = reported("invalid-yaml", note(front=f"x: {'[' * 40}{']' * 40}"))
    assert (report.line, report.marked, report.help) == (6, "[", "move the bulk into the body")


@pytest.mark.parametrize(("front", "shape"), [("[a, b]", "a list"), ("topic:Retries", "plain text")])
def test_frontmatter_without_keys_is_called_what_it_is(front, shape):
    advice = "write one `key: value` a line, with a space after the colon"
    assert reported("not-a-mapping", f"---\n{front}\n---\n\nText.\n") == [
        Reported(2, front, f"the frontmatter is {shape}, not keys and values", advice)
    ]


@pytest.mark.parametrize(("key", "fix"), [("type", "unsafe"), ("topic", None), ("Topic", None)])
def test_a_second_frontmatter_is_merged_only_if_no_key_would_be_doubled(key, fix):
    assert reported("second-frontmatter", note(f"---\n{key}: trap\n---\n\nText.")) == [
        Reported(8, "---", "readers never see this second frontmatter", "merge it into the first", fix)
    ]


def test_merging_two_blocks_takes_out_only_what_stands_between_them():
    assert fixed(note("---\ntype: trap\n---\n\nText."), unsafe=True) == note("Text.", "type: trap")


def test_a_duplicate_is_found_at_any_depth_and_names_the_first():
    text = note(front="a:\n  x: 1\n  x: 2\n  x: 1\nb:\n  x: 1")
    assert reported("duplicate-key", text) == [
        Reported(8, "x", "`x` is already set on line 7", "keep one, or merge the two"),
        Reported(9, "x", "`x` is already set on line 7", "keep one, or merge the two", "safe"),
    ]


QUOTE = "put the whole value in quotes"
SPACE = "if it is a comment, add a space after `#`"


@pytest.mark.parametrize(
    ("front", "dropped", "advice", "mended"),
    [
        ("x: PR #12 again", "#12 again", QUOTE, 'x: "PR #12 again"'),
        ("x: PR #1 # why", "#1", QUOTE, 'x: "PR #1" # why'),
        ("x: #12", "#12", QUOTE, 'x: "#12"'),
        ("x: run `a # b` first", "# b` first", QUOTE, 'x: "run `a # b` first"'),
        ("x:\n  - TypeError: a is #1", "#1", QUOTE, 'x:\n  - "TypeError: a is #1"'),
        ("x:\n  - name: a #1", "#1", QUOTE, 'x:\n  - name: "a #1"'),
        ("x:\n  - Name: a #1\n    Size: b", "#1", QUOTE, 'x:\n  - Name: "a #1"\n    Size: b'),
        ("draft: true #later", "#later", SPACE, "draft: true # later"),
        ("category: patterns #ours", "#ours", SPACE, "category: patterns # ours"),
    ],
)
def test_a_cut_value_is_quoted_unless_the_rest_is_a_comment(front, dropped, advice, mended):
    [report] = reported("cut-value", note(front=front))
    assert (report.marked, report.help) == (dropped, advice)
    assert fixed(note(front=front)) == note(front=mended)


@pytest.mark.parametrize(
    "front", ["x:\n  #12 was the cause\n  - a", "x: run `a` # not `b`", "x: a`b # why", 'x: "a" #1', "x: a #"]
)
def test_what_was_surely_meant_as_a_comment_cuts_nothing(front):
    assert rules(note(front=front)) == []


@pytest.mark.parametrize(
    ("value", "message", "advice", "meant"),
    [
        ("&mut borrows", "YAML drops the first word", "put the value in quotes", "&mut borrows"),
        ("! is negation", "YAML drops the first word", "put the value in quotes", "! is negation"),
        (r'"C:\temp"', "in double quotes, a backslash starts an escape", "use single quotes", r"C:\temp"),
    ],
)
def test_swallowed_text_is_given_back(value, message, advice, meant):
    text = note(topic=value)
    assert reported("swallowed-text", text) == [Reported(4, value, message, advice, "safe")]
    assert learning(fixed(text)).topic == meant


@pytest.mark.parametrize(
    "front",
    ["a: &x one\nb: *x", "a: &x 12", "a: &x [b]", r"a: 'C:\temp'", r'a: "C:\temp\\x"', r'a: "one\ttwo"'],
)
def test_anchors_and_escapes_that_are_meant_swallow_nothing(front):
    assert reported("swallowed-text", note(front=front)) == []
