import pytest

from learning_hooks.distill.error_lines import find_error_lines

CHATTER = "".join(f"compiling part {name}\n" for name in "abcdefghijklmnopqrstuvwxyz")


@pytest.mark.parametrize(
    ("printed", "first"),
    [
        (">   Feeder(tmp)\nE   TypeError: missing 1 argument", "E   TypeError: missing 1 argument"),
        ("Traceback (most recent call last):\n  x()\nKeyError: 'id'", "KeyError: 'id'"),
        ("a.ts(9,8): error TS2307: Cannot find 'b'.", "a.ts(9,8): error TS2307: Cannot find 'b'."),
        ("./pay.go:12:3: undefined: refund", "./pay.go:12:3: undefined: refund"),
        ("22 |  throw new Error: x\nerror: Missing URL", "error: Missing URL"),
        (
            "(pass) reports an Error: x\nerror: toBe\nExpected: 0\nReceived: 1",
            "error: toBe Expected: 0 Received: 1",
        ),
        ('error: script "a" exited with code 1\nsh: tsc: not found', "sh: tsc: not found"),
        ("thread 'a' panicked at lib.rs:3:\nno keeper", "thread 'a' panicked at lib.rs:3: no keeper"),
        ('Unknown JSON field "actor"', 'Unknown JSON field "actor"'),
    ],
)
def test_the_error_comes_first_wherever_it_stands(printed, first):
    assert find_error_lines(f"Exit code 1\n{CHATTER}{printed}\n{CHATTER}")[0] == first


def test_the_last_of_many_errors_is_kept():
    errors = "".join(f"{name.upper()}Error: {name}\n" for name in "abcdefg")
    assert find_error_lines(errors)[:2] == ["AError: a", "GError: g"]


def test_a_short_output_is_kept_whole_in_any_language():
    assert find_error_lines("Exit code 1\nZugriff verweigert\nAbbruch") == ["Zugriff verweigert", "Abbruch"]


@pytest.mark.parametrize(
    ("printed", "lines"),
    [
        ("one\n---\n\ntwo\nthree\nfour", ["one", "two", "three", "four"]),
        ("one\ntwo\nthree\nfour\nfive", ["five", "one"]),
        ("one\nno a\ntwo\nthree\nfour", ["no a", "four", "one"]),
        ("no a1\nno a2\nno b\nno c\nno d\nlast", ["no a1", "no b", "no c", "last"]),
        ("no a\nno b\nno c\nerror: x\nlast", ["error: x", "no a", "no b"]),
        ("no a\nerror: x\nerror: y\nno b\nerror: z", ["error: x", "error: z", "error: y", "no a"]),
        ("error: 1 x\nerror: 2 x\nerror: y\nerror: 3 x", ["error: 1 x", "error: y"]),
        ("no a\nrg: unrecognized flag", ["rg: unrecognized flag", "no a"]),
        ("error: x\nexpected 1\ngot 2", ["error: x expected 1 got 2"]),
        ("error: x\nleft 1\nright 2\nleft 3", ["error: x left 1 right 2"]),
        ("error: x\nother\ngot 2", ["error: x"]),
    ],
)
def test_marked_errors_come_before_suspect_lines_and_those_before_the_two_ends(printed, lines):
    assert find_error_lines(printed) == lines
