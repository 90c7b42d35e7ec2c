import re

import pytest
from hypothesis import given, settings

from tests.check.rules.fragments import mangled_notes
from tests.notes import PATH, fixed, leaks, learning, note, path_of, rules, token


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
    assert password not in redacted
    assert not leaks(token(), redacted)
    assert rules(redacted) == []


def test_redaction_takes_a_short_copy_and_those_in_other_learnings(repo):
    short, long = "Zq7" + "-k2x", "-".join(["Plover", "ledge", "4071"])
    repo.write(
        PATH, note(f"The password is `{short}`. Type {short} now.\n\nThe staging password is `{long}`.")
    )
    other = repo.write(path_of("other"), note(f"Type {long.upper()} or {short}; not x{short}.", topic="A: b"))
    for arguments in (["--diff"], ["--diff", other], [other]):
        assert long.lower() not in repo.lint(*arguments).text.lower()
    assert f"Redacted a copy in {other}" in repo.lint("--fix", "--unsafe-fixes", PATH).out
    assert short not in repo.read(PATH)
    assert f"Type REDACTED or REDACTED; not x{short}." in repo.read(other)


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


def test_a_plain_word_is_not_redacted_inside_names_and_paths(repo):
    others = "Charting lives in `src/charting/` as charting_service."
    repo.write(PATH, note(f"```\nPG_PASSWORD=charting\n```\n\n{others}"))
    repo.lint("check", "--fix", "--unsafe-fixes")
    assert repo.read(PATH) == note(f"```\nPG_PASSWORD=REDACTED\n```\n\n{others}")
