import re

import pytest

from tests.notes import PATH, SHARED, note, token

UNTIDY = note(
    "# Retries\n\nSee [a](gone.md).\n\n- one\n  - in /Users/ana/x/y.py\n\n```sh\ncd /Users/ana/x/z\n```\n\n"
    "| a |\n|---|\n| [b](gone.md) |",
    front="category: nonsense\ntags:\n  - 1.10",
)


@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n")])
def test_only_comment_lines_are_added_and_the_file_is_then_clean(repo, start, newline):
    before = start + UNTIDY.replace("\n", newline)
    path = repo.write(f"{SHARED}/2026-03-19-ana-Retries.md", before)
    assert repo.lint("--add-ignores", "--diff").code == 1
    assert repo.read(path) == before
    assert repo.json("check", "--add-ignores").items() >= {"suppressed": 7, "findings": []}.items()
    assert re.sub(rf"(?m)^(?:#|<!--) learning-lint: ignore[^\r\n]*{newline}", "", repo.read(path)) == before
    assert repo.json("check", "--add-ignores", "--strict")["suppressed"] == 0
    assert repo.rules() == []


def test_a_stricter_rule_is_adopted_and_then_holds_for_new_files(repo):
    repo.write(
        ".learning-lint.yaml", "folders: {notes: {preset: plain, headings: [Problem], schema: s.yaml}}"
    )
    repo.write("s.yaml", "required: [severity]")
    repo.write("notes/old.md", "# Old\n\nText.")
    assert repo.lint("--add-ignores").code == 0
    repo.write("notes/new.md", "# New\n\nText.")
    assert {finding["path"] for finding in repo.json("check")["findings"]} == {"notes/new.md"}


def test_a_secret_is_never_suppressed(repo):
    repo.write(PATH, note(f"Use {token()} for [a](gone.md)."))
    assert repo.rules("--add-ignores") == ["credential"]
    assert "credential" not in repo.read(PATH)


def test_what_goes_missing_later_is_still_found(repo):
    repo.write(".learning-lint.yaml", "{schema: s.yaml, headings: [Problem, Fix]}")
    repo.write("s.yaml", "required: [team, owner]")
    repo.write(PATH, note("## Problem\n\nRetries pile up.", "team: shop"))
    assert repo.lint("--add-ignores").code == 0
    repo.write(PATH, repo.read(PATH).replace("team: shop\n", "").replace("## Problem", ""))
    messages = {finding["message"] for finding in repo.json("check")["findings"]}
    assert messages == {"`team` is missing", 'there is no "Problem" heading'}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (note("<<<<<<< HEAD\nUse A.\n=======\nUse B.\n>>>>>>> main"), "conflict-marker"),
        (note("Cap retries\u200b at three."), "hidden-character"),
        (note(topic="fixed in PR #12 by retrying"), "cut-value"),
        (note(topic="&mut borrows end early"), "swallowed-text"),
        (note(front="tags: [a]\ntags: [b]"), "duplicate-key"),
        (note("---\ntitle: Another\n---\n\nText."), "second-frontmatter"),
        (note("## Insight\n\n{INSIGHT}"), "template-placeholder"),
        (note("```sh\nmake test"), "unclosed-fence"),
        (note(""), "empty-body"),
        ("# Retries\n\n" + note(), "missing-frontmatter"),
    ],
)
def test_damage_is_never_suppressed(repo, text, rule):
    repo.write(PATH, text)
    assert rule in repo.rules("--add-ignores")
