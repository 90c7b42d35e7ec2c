import pytest

from learning_hooks.prose.sentences import (
    blank_out_code,
    plain,
    sentences,
    split_bold_opening,
    split_sentences,
)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("**Use** *only* _one_ [`pool`](a_(b).md) of [[workers]]", "Use only one `pool` of workers"),
        ("Keep `**kwargs` and `[a](b)`", "Keep `**kwargs` and `[a](b)`"),
        ("Match src/**/*.ts and lib/**/*.js", "Match src/**/*.ts and lib/**/*.js"),
        ("Edit __init__.py, max_row_size and grid[0][1]", "Edit __init__.py, max_row_size and grid[0][1]"),
        ("✅ Pin it", "Pin it"),
    ],
)
def test_plain(written, expected):
    assert plain(written) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["Pin tools, e.g. Ruff 0.4.", "Then lock."],
        ["Run `a. B` first.", "`b` follows."],
        ['Print "Done. Bye" (once. Only) at exit.'],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_bold_opening_is_a_sentence():
    assert sentences("**Pin tools** They drift.") == ["Pin tools.", "They drift."]


@pytest.mark.parametrize(
    "expected",
    [
        ["It said “Stop. Go” twice.", "Then (at last) it ran.", "Done."],
        ['It said "Stop."', "(It did.)", "Done!"],
        ["Step a) ran.", "Done."],
    ],
)
def test_a_sentence_ends_only_outside_brackets_and_quotes(expected):
    assert split_sentences(" ".join(expected) + " ") == expected


def test_blanked_code_keeps_its_place():
    assert blank_out_code("a ``b. `c`` d") == "a `0000000` d"


@pytest.mark.parametrize(
    ("text", "parts"), [("**Pin.** Lock it.", ("Pin.", "Lock it.")), ("**Pin**s it", ("", "**Pin**s it"))]
)
def test_a_bold_opening_is_split_off(text, parts):
    assert split_bold_opening(text) == parts
