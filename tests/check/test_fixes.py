import re

from hypothesis import given, settings

from tests.check.rules.fragments import mangled_notes
from tests.notes import fixed, leaks, note, rules, token


def words(text):
    # A fix may respell a date, and the case and separators of a key or category.
    return set(re.findall(r"[^\W\d_]+", text.lower()))


@given(mangled_notes)
@settings(max_examples=600)
def test_a_fix_loses_no_text_and_a_second_changes_nothing(text):
    once = fixed(text)
    assert words(once) >= words(text)
    assert fixed(once) == once


def test_a_bom_and_line_ends_are_kept():
    text = "\ufeff" + note(front="topic: a: b").replace("\n", "\r\n")
    assert fixed(text) == text.replace("a: b", '"a: b"')


def test_redaction_is_unsafe_and_takes_every_copy():
    password = "-".join(["Plover", "ledge", "4071"])
    text = note(
        f"The staging password is `{password}`.\n\nI typed {password} twice.", f"topic: Use {token()}"
    )
    assert fixed(text) == text
    redacted = fixed(text, unsafe=True)
    assert password not in redacted and not leaks(token(), redacted) and rules(redacted) == []
