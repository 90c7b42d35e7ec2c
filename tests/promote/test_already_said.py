import pytest

from learning_hooks.agents.markers import Marker
from learning_hooks.promote.already_said import AlreadySaid, Said
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, path_of

RULE = "Always cap the importer's retries at three."
OTHERS = [
    "Sign every release tag with the team key before it is pushed to the mirror",
    "Format Python with ruff and sort imports when a module is added or renamed",
    "Inline no web fonts in emails since several mail clients strip style blocks",
]


def read(repo, text, file="CLAUDE.md"):
    repo.write(file, text)
    return AlreadySaid(Repository(str(repo.root)))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"# Shop\n\n- {OTHERS[0]}\n- {RULE}\n", Said("CLAUDE.md", 4, False)),
        ("- Cap the importer's retries at three on Mondays.\n" + f"- {RULE}\n", Said("CLAUDE.md", 2, False)),
        (". ".join([*OTHERS, RULE]), Said("CLAUDE.md", 1, False)),
        ("; ".join([*OTHERS, RULE]), Said("CLAUDE.md", 1, False)),
        ("\n".join(["```", *OTHERS, RULE, "```"]), Said("CLAUDE.md", 1, False)),
        ("".join(f"| {row} |\n" for row in ["Rule", "---", *OTHERS, RULE]), Said("CLAUDE.md", 1, False)),
        (f"# {RULE}\n", None),
        (". ".join(OTHERS), None),
    ],
)
def test_a_rule_is_found_in_a_sentence_clause_or_row_but_not_in_a_heading(repo, text, found):
    assert read(repo, text).find(PATH, "", RULE) == found


@pytest.mark.parametrize("file", [".claude/skills/a/SKILL.md", ".claude/skills/a/AGENTS.md", "docs/guide.md"])
def test_what_agents_do_not_always_load_says_nothing(repo, file):
    assert read(repo, f"- {RULE}\n", file).find(PATH, "", RULE) is None


def test_a_learnings_own_rule_says_it_only_for_others(repo):
    said = read(repo, f"{Marker(PATH, '0' * 8, '0' * 8)}\n- {RULE}\n")
    assert said.find(PATH, "", RULE) is None
    assert said.find(path_of("other"), "", RULE).place == "CLAUDE.md:2"


def test_the_topic_counts_only_if_no_line_is_like_the_rule(repo):
    said = read(repo, f"- {RULE}\n- Sign release tags.\n")
    assert said.find(PATH, "Signing release tags", RULE).line == 1
    assert said.find(PATH, "Signing release tags", "Use the team key.").line == 2


@pytest.mark.parametrize(
    ("one", "other", "may_differ"),
    [
        ("Never use moment for dates in the billing app.", "Use moment for dates in the billing app.", True),
        ("In the billing app, use luxon instead of moment.", "In the billing app, use moment.", True),
        (
            "Never use moment for dates in the billing app.",
            "Avoid moment for dates in the billing app.",
            False,
        ),
        ("Never seed the billing app before migrating.", "Migrate, then seed the billing app.", False),
        ("Cap billing retries, and never cap billing reads.", "Cap billing retries and reads.", False),
    ],
)
def test_a_line_that_bans_what_the_rule_asks_for_may_differ(repo, one, other, may_differ):
    assert read(repo, one).find(PATH, "", other) == Said("CLAUDE.md", 1, may_differ)
    assert read(repo, other).find(PATH, "", one) == Said("CLAUDE.md", 1, may_differ)
