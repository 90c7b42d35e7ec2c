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
