import pytest

from learning_hooks.core.edits import Change, move
from learning_hooks.repo.diff import unified_diff
from tests.notes import leaks, token


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ([Change("a", None, b"x\n")], ["--- /dev/null", "+++ b/a", "@@ -0,0 +1 @@", "+x"]),
        ([Change("a", b"x\n", None)], ["--- a/a", "+++ /dev/null", "@@ -1 +0,0 @@", "-x"]),
        ([Change("a", b"x\n", b"x\n")], []),
        (
            [Change("a", b"x", b"x\n")],
            ["--- a/a", "+++ b/a", "@@ -1 +1 @@", "-x", "\\ No newline at end of file", "+x"],
        ),
        (move("a", "b", b"x\n", b"y\n"), ["--- a/a", "+++ b/b", "@@ -1 +1 @@", "-x", "+y"]),
        (
            [Change("a", b"", b"x\n"), *move("b", "c", b"x", b"x")],
            ["--- a/a", "+++ b/a", "@@ -0,0 +1 @@", "+x", "--- a/b", "+++ b/c"],
        ),
    ],
    ids=["new", "deleted", "same", "last line", "moved", "two files"],
)
def test_each_kind_of_change_is_a_unified_diff(changes, lines):
    assert unified_diff(changes).splitlines() == lines


def test_a_secret_is_masked_on_both_sides():
    assert not leaks(
        token(), unified_diff([Change("a", f"{token()}\n".encode(), f"Use {token()}\n".encode())])
    )


def numbered(word):
    return [f"{word} {number}" for number in range(3500)]


def hunks(old, new):
    before, after = ("\n".join([*lines, ""]).encode() for lines in (old, new))
    return unified_diff([Change("a", before, after)], context=0).splitlines()[2:]


def test_one_new_line_in_a_long_file_is_one_short_hunk():
    assert hunks(numbered("line"), ["first", *numbered("line")]) == ["@@ -0,0 +1 @@", "+first"]


def test_a_long_file_that_is_rewritten_is_shown_as_replaced():
    old, new = numbered("old"), [*numbered("new"), "last"]
    assert hunks(old, new) == [
        "@@ -1,3500 +1,3501 @@",
        *(f"-{line}" for line in old),
        *(f"+{line}" for line in new),
    ]
