import re

import pytest

from learning_hooks.agents.digests import digest_learning, digest_rule
from learning_hooks.agents.markers import Marker
from tests.notes import PATH, learning, note

RULE = "Always set the gateway timeout to 15 seconds."
NEWER = RULE.replace("15", "20")
OWN = "Give the gateway a timeout."
SCOPE = "applies_to: src/**"


def marked(rule, text, marker_format=3, **notes):
    """Return `rule` with the marker that it got when the learning was `text`."""
    item = f"- {rule}\n"
    digests = digest_learning(learning(text), marker_format), digest_rule(item, marker_format)
    return f"{Marker(PATH, *digests, format=marker_format, **notes)}\n{item}"


def promoted(body, front="", file="CLAUDE.md"):
    return note(body, f"{front}\npromoted_to: {file}".strip(), "Gateway timeout")


def rules_in(repo, file="CLAUDE.md"):
    return re.findall(r"(?m)^ *- (.*)", repo.read(file))


OLD, NEW = promoted(RULE), promoted(NEWER)
OURS = marked(NEWER, NEW)
THEIRS = marked(OWN, NEW, has_own_text=True)
BARE = OURS.partition("\n")[0] + "\n"


@pytest.mark.parametrize(
    ("copies", "rules", "code"),
    [
        ([OURS, OURS, OURS], [NEWER], 0),
        ([BARE, THEIRS], [OWN], 0),
        ([THEIRS, BARE], [OWN], 0),
        ([OURS, THEIRS], [OWN], 0),
        ([THEIRS, THEIRS], [OWN], 0),
        ([marked(RULE, OLD), OURS], [NEWER], 0),
        ([marked(RULE, OLD), marked(RULE, OLD)], [NEWER], 0),
        ([OURS, OURS + "  - Mine.\n"], [NEWER, "Mine."], 0),
        (
            [THEIRS, THEIRS.replace("a timeout", "one timeout")],
            [OWN, OWN.replace("a timeout", "one timeout")],
            1,
        ),
        ([marked(OWN, OLD, has_own_text=True), OURS], [OWN, NEWER], 1),
    ],
)
def test_a_spare_copy_goes_only_if_no_words_of_a_persons_go_with_it(repo, copies, rules, code):
    repo.write(PATH, NEW)
    repo.write("CLAUDE.md", "".join(copies))
    assert repo.lint("promote", "--sync", "--yes").code == code
    assert rules_in(repo) == rules


@pytest.mark.parametrize(
    ("file", "front_then", "opening_then", "opening"),
    [
        ("CLAUDE.md", "", "", "For `src/**`: "),
        ("CLAUDE.md", SCOPE, "", ""),
        (".claude/CLAUDE.md", SCOPE, "", ""),
        ("CLAUDE.md", SCOPE, "For `src/**`: ", "For `src/**`: "),
    ],
)
def test_an_older_marker_is_for_all_files_if_it_had_no_scope_despite_applies_to(
    repo, file, front_then, opening_then, opening
):
    then = promoted(RULE, front_then, file)
    repo.write(PATH, then)
    repo.write(file, marked(opening_then + RULE, then, 2))
    repo.commit()
    repo.write(PATH, promoted(NEWER, SCOPE, file))
    assert repo.lint("promote", "--sync", "--yes").code == 0
    assert rules_in(repo, file) == [opening + NEWER]


@pytest.mark.parametrize(("asked", "opening"), [("rule", ""), ("scoped-rule", "For `src/**`: ")])
@pytest.mark.parametrize("is_for_all_files", [False, True])
def test_promoting_again_can_choose_whether_applies_to_counts(repo, is_for_all_files, asked, opening):
    repo.write(PATH, promoted(NEWER, SCOPE))
    repo.write("CLAUDE.md", marked(RULE, OLD, is_for_all_files=is_for_all_files))
    assert repo.lint("promote", PATH, "--as", asked, "--yes").code == 0
    assert rules_in(repo) == [opening + NEWER]


def test_punctuation_that_an_older_marker_cannot_vouch_for_is_a_persons_until_forced(repo):
    reworded = RULE.replace("15", "1.5")
    repo.write(PATH, OLD)
    repo.write("CLAUDE.md", marked(RULE, OLD, 2).replace(RULE, reworded))
    assert [item["reason"] for item in repo.json("promote", "--sync", "--yes")["left"]] == [
        "a person reworded it"
    ]
    assert rules_in(repo) == [reworded]
    assert repo.lint("promote", PATH, "--force", "--yes").code == 0
    assert rules_in(repo) == [RULE]


def test_a_persons_wording_under_an_older_marker_is_in_step(repo):
    repo.write(PATH, OLD)
    repo.write("CLAUDE.md", marked(OWN, OLD, 2))
    assert repo.json("promote", "--sync") == {"changed": [], "mended": [], "left": [], "written": False}


@pytest.mark.parametrize(
    ("file", "front", "rule"),
    [
        ("src/AGENTS.md", "", NEWER),
        ("src/AGENTS.md", "applies_to: src/api/**", f"For `src/api/**`: {NEWER}"),
        ("src/AGENTS.md", "applies_to: '**'", NEWER),
        ("src/AGENTS.md", "applies_to: srcs/**", RULE),
        ("docs/rules.md", "applies_to: src/**", f"For `src/**`: {NEWER}"),
    ],
)
def test_a_subfolders_rule_is_refreshed_while_its_scope_stays_inside(repo, file, front, rule):
    repo.write(PATH, promoted(NEWER, front, file))
    repo.write(file, marked(RULE, OLD))
    repo.lint("promote", PATH, "--yes")
    assert rules_in(repo, file) == [rule]


def test_naming_the_file_refreshes_a_rule_whose_scope_has_left_its_folder(repo):
    repo.write(PATH, promoted(NEWER, "applies_to: lib/**", "src/AGENTS.md"))
    repo.write("src/AGENTS.md", marked(RULE, OLD))
    assert repo.lint("promote", PATH, "--to", "src/AGENTS.md", "--yes").code == 0
    assert rules_in(repo, "src/AGENTS.md") == [f"For `lib/**`: {NEWER}"]


def test_the_opposite_of_a_rule_is_not_vouched_for(repo):
    before = promoted("It broke.", f"rule: {RULE}")
    repo.write(PATH, before.replace("It broke.", "It broke twice."))
    repo.write("CLAUDE.md", marked(RULE, before).replace("Always", "Never"))
    result = repo.lint("promote", "--sync", "--format", "json")
    assert (result.code, result.json["changed"]) == (1, [])
