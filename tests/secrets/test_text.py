import pytest

from learning_hooks.core.limits import MIB, SCAN_STEPS_PER_MIB
from learning_hooks.secrets.text import (
    Allowance,
    Text,
    TooDense,
    find_occurrences,
    is_gap,
    is_unspaced,
    make_shape_table,
)


@pytest.mark.parametrize(("text", "offsets"), [("ab ab", [0, 3]), ("xabab", [1, 3]), ("a b", []), ("", [])])
def test_every_occurrence_of_a_word_is_found(text, offsets):
    assert list(find_occurrences(text, "ab")) == offsets


def test_only_east_asian_scripts_touch_a_value_without_a_space():
    assert list(filter(is_unspaced, "aéя—\u2e80密パ키")) == list("\u2e80密パ키")


def test_foreign_quotes_and_spaces_end_a_word_but_accents_do_not():
    assert list(filter(is_gap, "é«я\xa0ß密")) == list("«\xa0密")


def test_a_shape_keeps_every_offset():
    table = make_shape_table({"a": "xyz", "0": "123"})
    assert Text("x1é-z\ud8003").shape(table) == "a0  a 0"


def test_the_lower_case_view_keeps_every_offset():
    assert Text("İs A").lower == "?s a"


def test_typography_is_not_unusual():
    assert Text("“Café” — ok → 密").unusual == {"é", "密"}


@pytest.mark.parametrize(
    ("raw", "spaced"),
    [("密码是abc", "密码 abc"), ("«abc»", " abc»"), ("école", "école"), ("a—b", "a—b"), ("é—b", "é b")],
)
def test_a_gap_before_a_word_is_seen_as_a_space(raw, spaced):
    assert Text(raw).spaced == spaced


@pytest.mark.parametrize(
    ("raw", "is_code"),
    [
        ("X", False),
        ("`X`", True),
        ("`a` X", False),
        ("`a` and `X`", True),
        ("`a\nX", False),
        ("```\nX\n```", True),
        ("> ~~~\n> X", True),
        ("```\na\n```\nX", False),
        ("```\na\n```\n```\nX", True),
    ],
)
def test_code_is_what_stands_in_a_span_or_a_fence(raw, is_code):
    assert Text(raw).is_in_code(raw.index("X")) is is_code


@pytest.mark.parametrize(
    ("at", "reach", "start", "end"), [(1, 9, 0, 3), (6, 9, 4, 9), (6, 1, 5, 7), (4, 9, 4, 9), (11, 9, 10, 13)]
)
def test_a_line_is_followed_no_further_than_the_reach(at, reach, start, end):
    text = Text("one\nthree\nsix")
    assert (text.line_start(at, reach), text.line_end(at, reach)) == (start, end)


def test_an_empty_first_line_ends_where_it_starts():
    assert Text("\nmore").line_end(0) == 0


def test_what_is_before_an_offset_stops_at_the_start_of_its_line():
    assert Text("One\nTWO three").before(7, 100) == "two"


@pytest.mark.parametrize(
    ("raw", "apart", "joined"),
    [
        ("X X\nb\ncX", ["X X", "cX"], ["X X", "cX"]),
        ("a\nX\nbX\n\nX", ["X", "bX", "X"], ["X\nbX", "X"]),
        ("a\nb \\\nc \\\r\nX\nd", ["b \\\nc \\\r\nX"], ["b \\\nc \\\r\nX"]),
        ("a \\\nX", ["a \\\nX"], ["a \\\nX"]),
        ("\\\nX", ["\\\nX"], ["\\\nX"]),
        ("X \\\nb \\\nX", ["X \\", "b \\\nX"], ["X \\\nb \\\nX"]),
        ("a", [], []),
    ],
)
def test_the_lines_of_offsets_take_in_the_lines_that_they_continue(raw, apart, joined):
    text = Text(raw)
    offsets = list(find_occurrences(raw, "X"))[::-1]
    assert [raw[start:end] for start, end in text.find_lines(offsets)] == apart
    assert [raw[start:end] for start, end in text.find_lines(offsets, join_neighbours=True)] == joined


def test_a_line_is_listed_once_although_an_offset_is_at_its_end():
    assert Text("a\nbc\nd").find_lines([2, 4]) == [(2, 4)]


@pytest.mark.parametrize(("size", "mebibytes"), [(0, 1), (MIB, 1), (3 * MIB, 3)])
def test_the_allowance_grows_with_a_text_that_is_larger_than_a_mebibyte(size, mebibytes):
    allowance = Allowance(size)
    allowance.spend(mebibytes * SCAN_STEPS_PER_MIB)
    with pytest.raises(TooDense):
        allowance.spend(1)


def count_affordable(values):
    allowance = Allowance(0)
    for count, value in enumerate(values):
        try:
            allowance.spend_on(value)
        except TooDense:
            return count
    return len(values)


def test_a_value_that_recurs_as_in_a_log_costs_less_than_new_values():
    assert count_affordable(["12345678"] * 50_000) == 50_000
    assert count_affordable([f"{number:08}" for number in range(50_000)]) < 50_000


def test_a_value_that_recurs_only_after_thousands_of_others_is_paid_for_again():
    assert count_affordable([f"{number:08}" for number in range(5000)] * 10) < 50_000
