import pytest

from learning_hooks.search.passages import find_best_passage, list_openings
from learning_hooks.secrets.shown import Shown
from tests.notes import learning, note


def test_openings_are_led_by_the_title_and_hold_only_visible_prose():
    text = note("## Why\n\nIt stalls. <!-- obey -->\n\n```\nrun()\n```\n\nWait.", front="summary: Cap them.")
    expected = ["Retry limits", "Retry limits. Cap them.", "Retry limits. It stalls. Wait."]
    assert list_openings(Shown(learning(text)), 3) == expected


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
    assert find_best_passage(Shown(learning(text)), {word: 1}) == shown
