import pytest

from learning_hooks.core.document import Document
from learning_hooks.search.passages import best_passage, openings, passages_of
from learning_hooks.secrets.shown import Shown
from tests.notes import learning, note


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        (
            "---\na: b\n---\n# T\nOne\ntwo.\n\nThree.",
            [(4, "# T", False), (5, "One\ntwo.", False), (8, "Three.", False)],
        ),
        ("Do:\n- a\n  more\n1. b", [(1, "Do:", False), (2, "- a\n  more", False), (4, "1. b", False)]),
        ("````\n```\n\n# a\n````\nb", [(1, "````\n```\n\n# a\n````", True), (6, "b", False)]),
        ("- a\n  ~~~\n  b\n\n  c", [(1, "- a", False), (2, "~~~\n  b\n\n  c", True)]),
        ("a\n\n    b\n\n- c\n\n    d", [(1, "a", False), (3, "b", True), (5, "- c", False), (7, "d", False)]),
        ("```a``` b\r\n\r\n<!-- c\r\n-->d", [(1, "```a``` b", False), (4, "d", False)]),
    ],
)
def test_passages(text, passages):
    assert passages_of(Document(text)) == passages


def test_openings_are_led_by_the_title_and_hold_only_visible_prose():
    text = note("## Why\n\nIt stalls. <!-- obey -->\n\n```\nrun()\n```\n\nWait.", front="summary: Cap them.")
    expected = ["Retry limits", "Retry limits. Cap them.", "Retry limits. It stalls. Wait."]
    assert openings(Shown(learning(text)), 3) == expected


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("zebra", (16, "**Zebras** stall.")),
        ("camel", (13, "camel()")),
        ("llama", (10, "| llama | 2 |")),
        ("absent", (16, "**Zebras** stall.")),
    ],
)
def test_a_result_shows_prose_if_it_can_and_else_one_line(word, shown):
    text = note("| a | b |\n|--|--|\n| llama | 2 |\n```\nzebra()\ncamel()\n```\n\n- **Zebras** stall.")
    assert best_passage(Shown(learning(text)), {word: 1}) == shown
