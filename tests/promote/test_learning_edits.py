import pytest

from learning_hooks.core.errors import Refused
from learning_hooks.promote.learning_edits import add_targets, describe_spelling, remove_target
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
