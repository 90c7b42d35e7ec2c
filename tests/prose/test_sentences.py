import pytest

from learning_hooks.prose.sentences import plain, sentences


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
