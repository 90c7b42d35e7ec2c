import re

import pytest
from hypothesis import given, settings

from tests.check.rules.fragments import mangled_notes
from tests.notes import PATH, fixed, learning, note, path_of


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


def test_a_secret_from_a_file_that_is_not_named_is_masked(repo):
    password = "-".join(["Plover", "ledge", "4071"])
    repo.write(PATH, note(f"The staging password is `{password}`."))
    other = repo.write(path_of("other"), note(f"I typed {password}; see [a](gone.md)."))
    shown = repo.lint(other).out
    assert "broken-link" in shown
    assert password not in shown


@pytest.mark.parametrize(
    "written",
    ["[#queue #deploy]", "[queue #deploy]", "[#queue, #deploy]", "#queue #deploy", "\n  - #queue #deploy"],
)
def test_a_list_of_hashtags_keeps_its_meaning(written):
    assert learning(fixed(note(front=f"tags: {written}"))).tags == ["queue", "deploy"]
