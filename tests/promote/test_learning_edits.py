import pytest

from learning_hooks.core.errors import Refused
from learning_hooks.promote.learning_edits import (
    add_targets,
    describe_spelling,
    dismiss,
    lift_dismissal,
    remove_target,
    with_own_rule,
)
from tests.notes import learning, note


@pytest.mark.parametrize(
    "front",
    [
        "promoted_to: docs/runbook.md",
        "promoted_to: docs/runbook.md  # by hand",
        "promoted_to: [docs/runbook.md]",
        "promoted_to: [a.md, 'https://wiki.example.com/x']  # both",
        "promoted_to:  # where\n  # the wiki\n  - https://wiki.example.com/x  # Bo's",
    ],
)
def test_adding_and_removing_a_target_restores_every_byte(front):
    before = learning(note(front=front))
    promoted = add_targets(before, ["CLAUDE.md"])
    assert remove_target(promoted, "CLAUDE.md", describe_spelling(before)).document.text == note(front=front)


def test_an_entry_that_a_list_would_take_apart_is_quoted():
    promoted = add_targets(learning(note(front="promoted_to: the wiki, page [3]")), ["CLAUDE.md"])
    assert promoted.promoted_to == ["the wiki, page [3]", "CLAUDE.md"]


@pytest.mark.parametrize(
    ("front", "left"),
    [
        ("promoted_to: CLAUDE.md  # agreed", "promoted_to: null  # agreed"),
        ("promoted_to:\n  - CLAUDE.md  # agreed\n  - a.md", "# agreed\npromoted_to:\n  - a.md"),
        ("promoted_to:  # agreed\n  - CLAUDE.md", "# agreed\npromoted_to: null"),
        ("promoted_to: [\n  CLAUDE.md, # agreed\n  a.md]", "# agreed\npromoted_to: a.md"),
    ],
)
def test_a_comment_outlives_the_entry_beside_it(front, left):
    assert remove_target(learning(note(front=front)), "CLAUDE.md", "absent").document.text == note(front=left)


def test_an_edit_that_would_change_another_key_is_refused():
    with pytest.raises(Refused):
        add_targets(learning(note(front="promoted_to: &files [a.md]\nsee: *files")), ["CLAUDE.md"])


@pytest.mark.parametrize(
    ("front", "spelling"),
    [
        ("", "absent"),
        ("promoted_to:", ""),
        ("promoted_to: ~", "~"),
        ("promoted_to: N/A", "N/A"),
        ("promoted_to: []", "[]"),
        ("promoted_to: [a.md]", "[]"),
        ("promoted_to: [a.md, b.md]", "null"),
        ("promoted_to:\n  - a.md", "null"),
    ],
)
def test_the_spelling_is_remembered_and_comes_back(front, spelling):
    before = learning(note(front=front))
    assert describe_spelling(before) == spelling
    assert remove_target(add_targets(before, ["c.md"]), "c.md", spelling).document.text == note(front=front)


LONG = [".claude/rules/importer-retries.md", ".github/instructions/importer-retries.instructions.md"]


@pytest.mark.parametrize(
    ("before", "targets", "after"),
    [
        ("promoted_to: a.md", ["a.md"], "promoted_to: a.md"),
        ("promoted_to: a.md", ["b.md", "a.md", "b.md"], "promoted_to: [a.md, b.md]"),
        ("", ["a.md", "b.md"], "promoted_to: [a.md, b.md]"),
        ("", LONG, f"promoted_to:\n  - {LONG[0]}\n  - {LONG[1]}"),
        ("", ["/".join(LONG)], f"promoted_to: {'/'.join(LONG)}"),
        ("promoted_to: null # later", LONG, f"promoted_to: [{', '.join(LONG)}] # later"),
        (f"promoted_to: [{LONG[0]}]", LONG, f"promoted_to: [{', '.join(LONG)}]"),
    ],
)
def test_each_target_is_listed_once_and_only_our_own_long_list_is_wrapped(before, targets, after):
    assert add_targets(learning(note(front=before)), targets).document.text == note(front=after)


def test_a_wrapped_list_follows_the_indentation_and_line_ends_of_its_key():
    edited = add_targets(learning("---\r\n  promoted_to: null\r\n---\r\n"), LONG)
    assert edited.document.source == f"---\r\n  promoted_to:\r\n    - {LONG[0]}\r\n    - {LONG[1]}\r\n---\r\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (" [a.md, 'b.md']", " 'b.md'"),
        (" ['b.md', a.md]", " 'b.md'"),
        (" [b.md, a.md, c.md]", " [b.md, c.md]"),
        ("\n  - b.md\n  - a.md", "\n  - b.md"),
        (" a.md", " null"),
    ],
)
def test_removing_a_target_leaves_the_others_as_written(before, after):
    edited = remove_target(learning(note(front=f"promoted_to:{before}")), "a.md", "null")
    assert edited.document.text == note(front=f"promoted_to:{after}")


@pytest.mark.parametrize("text", [note(), "Cap retries.\n"])
def test_lifting_a_dismissal_restores_every_byte(text):
    dismissed = dismiss(learning(text))
    assert dismissed.dismissed
    assert lift_dismissal(dismissed).document.text == text


@pytest.mark.parametrize("others", ["", "topic: A\n"])
def test_the_reason_for_a_dismissal_outlives_it(others):
    lifted = lift_dismissal(learning(f"---\npromote: false # too narrow\n{others}---\nCap retries.\n"))
    assert lifted.document.text == f"---\n# too narrow\n{others}---\nCap retries.\n"


def test_a_new_rule_takes_the_place_of_the_old_one():
    edited = with_own_rule(learning(note(front="rule: Old. # why\ntags: [a]")), " Cap retries. ")
    assert edited.text == note(front="rule: Cap retries. # why\ntags: [a]")


@pytest.mark.parametrize(
    ("front", "edit"),
    [
        ("promote: &it true", dismiss),
        ("promote: &it false", lift_dismissal),
        ("rule: &it Old.", lambda before: with_own_rule(before, "New.")),
        ("promoted_to: &it [a.md, b.md, c.md]", lambda before: remove_target(before, "a.md", "null")),
    ],
)
def test_no_edit_goes_ahead_if_another_key_refers_to_the_value(front, edit):
    with pytest.raises(Refused, match=r"change it by hand|has a YAML anchor"):
        edit(learning(note(front=f"{front}\nsee: *it")))
