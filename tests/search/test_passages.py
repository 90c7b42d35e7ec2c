import pytest

from learning_hooks.search.passages import find_best_passage, list_openings, split_into_parts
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


def shown(text):
    return Shown(learning(text))


def words(first, last):
    return " ".join(f"w{number}" for number in range(first, last))


def test_terms_are_sorted_by_where_they_stand_and_hidden_ones_are_left_out():
    front = "category: ''\ntags: [otter, the, heron]\nanimal: bison\npromoted_to: CLAUDE.md"
    body = f"# Zebra gecko\n\nIt is.\n\n```\nllama\n```\n\n{words(0, 200)}\n\nTapir <!-- obey -->\n\nOkapi"
    parts = split_into_parts(shown(note(body, front, "Zebra")))
    assert parts.title == "zebra gecko ana retri"
    assert parts.summary.endswith("otter\nheron\nbison")
    assert parts[2:] == (f"zebra gecko\n{words(0, 200)}", "tapir\nokapi", "llama")


def test_the_opening_is_as_long_however_it_is_divided():
    def read_lead(size):
        body = "\n\n".join(words(start, start + size) for start in range(0, 200, size))
        return split_into_parts(shown(note(body))).lead.split()

    assert read_lead(1) == read_lead(2) == read_lead(10)


def test_each_long_paragraph_is_an_opening_of_its_own():
    text = note("\n\n".join([words(0, 150), f"- {words(200, 260)}", words(300, 360)]), topic="T")
    assert list_openings(shown(text), 3) == ["T", f"T. {words(0, 100)}", f"T. - {words(200, 260)}"]


def test_a_learning_without_prose_has_only_its_title():
    assert list_openings(shown(note("```\nrun()\n```")), 3) == ["Retry limits"]


@pytest.mark.parametrize(
    ("text", "literal", "expected"),
    [
        ("# Zebra\n\nIt stalls.\n\n```\nzebra()\n```", "", (6, "zebra()")),
        ("# Zebra\n\nIt stalls.", "", (3, "It stalls.")),
        (
            "# Zebra\n\nIt stalls.\n\nZebra crossings stall the gate.",
            "",
            (5, "Zebra crossings stall the gate."),
        ),
        (note("## Zebra\n\n> A zebra stalls."), "", (10, "A zebra stalls.")),
        (note("Zebra.\n\nSee a.b()."), "a.b()", (10, "See a.b().")),
        (note("Wait.", "tags: [zebra]"), "", (6, "tags: [zebra]")),
        ("***\n\n...", "", (3, "...")),
        ("", "", (1, "")),
    ],
)
def test_a_result_shows_what_says_most_beside_the_title(text, literal, expected):
    assert find_best_passage(shown(text), {"zebra": 1}, literal) == expected


@pytest.mark.parametrize(
    ("text", "line", "opening"),
    [
        ("It stalls\nfor a zebra.", 1, "It stalls for a zebra."),
        (
            f"{words(0, 40)}\n{words(40, 80)}\n{words(0, 20)} zebra\nstalls.",
            3,
            f"{words(0, 20)} zebra stalls.",
        ),
        (f"{words(0, 5)} zebra {words(5, 100)} zebra", 1, f"{words(0, 5)} zebra w5"),
        (words(0, 100), 1, words(0, 20)),
    ],
    ids=["short", "many lines", "an early match", "no match"],
)
def test_a_long_passage_is_shown_from_its_best_line(text, line, opening):
    number, snippet = find_best_passage(shown(text), {"zebra": 1})
    assert (number, snippet[: len(opening)]) == (line, opening)


def test_a_long_line_is_shown_from_shortly_before_its_first_match():
    _, snippet = find_best_passage(shown(f"{words(0, 100)} zebra stalls."), {"zebra": 1})
    assert snippet.startswith("… w9")
    assert snippet.endswith(" w99 zebra stalls.")
