import json

import pytest

from tests.notes import PATH, SHARED, leaks, note, path_of, token

PERSONAL = path_of("retries", "ana")


def test_links_references_and_markers_follow(repo):
    repo.write("thoughts/ana/learnings/chart.png", b"\x89PNG")
    repo.write(PERSONAL, note("![Chart](chart.png)", "rule: Cap retries."))
    other = repo.write(path_of("other", "ana"), note("See [[2026-03-19-retries]].", topic="Other"))
    repo.write("docs/guide.md", f"[it](../{PERSONAL})")
    repo.lint("promote", PERSONAL, "--scope", "repository", "--yes")
    repo.commit()
    assert repo.lint("share", PERSONAL).out == f"Shared as {PATH}\n"
    assert not repo.exists(PERSONAL)
    assert "![Chart](../../ana/learnings/chart.png)" in repo.read(PATH)
    assert "[[2026-03-19-ana-retries]]" in repo.read(other)
    assert repo.read("docs/guide.md") == f"[it](../{PATH})"
    assert PATH in repo.read("CLAUDE.md")
    assert repo.rules() == []


def test_a_shared_note_reaches_the_report(repo):
    repo.write(PERSONAL, note())
    repo.commit()
    repo.lint("share", PERSONAL)
    repo.commit()
    assert [entry["path"] for entry in repo.json("summary", "--base", "HEAD~1")["added"]] == [PATH]


def test_a_dry_run_writes_nothing(repo):
    repo.write(PERSONAL, note())
    before = repo.files()
    assert f"+++ b/{PATH}" in repo.lint("share", PERSONAL, "--dry-run").out
    assert repo.files() == before


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({PERSONAL: note(token())}, "error[credential]"),
        ({PERSONAL: note(front="topic: a: b")}, "error[invalid-yaml]"),
        ({PERSONAL: note(token()[4:]), path_of("other", "ana"): note(token())}, "shows to be a secret"),
        ({PERSONAL: note(), PATH.replace("retries", "Retries"): note()}, "already exists"),
        ({PERSONAL: note(), f"{SHARED}/archive/2026-03-19-ana-retries.md": note()}, "already exists"),
        ({PATH: note()}, "shared already"),
        ({"thoughts/ana/learnings/archive/2026-03-19-retries.md": note()}, "is archived"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(repo, files, cause):
    for path, text in files.items():
        repo.write(path, text)
    before = repo.files()
    result = repo.lint("share", next(iter(files)))
    assert result.code == 1
    assert cause in result.err
    assert not leaks(token(), result.text)
    assert repo.files() == before


@pytest.mark.parametrize(
    ("personal", "shared"),
    [
        ("thoughts/ana/learnings/2026-03-19-ana-retries.md", PATH),
        ("app/thoughts/ana/learnings/db/2026-03-19-retries.md", f"app/{SHARED}/db/2026-03-19-ana-retries.md"),
        (path_of("word-" * 9 + "last", "ana"), path_of("word-" * 8 + "word")),
    ],
)
def test_the_new_path(repo, personal, shared):
    repo.write(personal, note())
    assert repo.lint("share", personal).text == f"Shared as {shared}\n"


def test_a_team_with_a_folder_of_its_own_gets_it_there(repo):
    repo.write(".learning-lint.yaml", "folders: {docs/notes: plain}\n")
    repo.write("docs/notes/a.md", "# A\n\nText.\n")
    repo.write(PERSONAL, note())
    assert repo.lint("share", PERSONAL).out == "Shared as docs/notes/2026-03-19-retries.md\n"


def test_a_note_from_a_personal_folder_outside_the_repository(repo, home):
    settings = {"backends": {"local": {"basePath": "~/notes/"}}}
    (home / ".agentic-learnings.json").write_text(json.dumps(settings))
    personal = home / "notes/2026-03-19-retries.md"
    personal.parent.mkdir()
    personal.write_text(note())
    assert repo.lint("share", str(personal)).out == f"Shared as {PATH}\n"
    assert not personal.exists()


def test_it_warns_of_a_link_that_teammates_cannot_follow(repo):
    repo.write(".gitignore", "thoughts/ana/\n")
    repo.write("thoughts/ana/learnings/log.txt", "A log.")
    repo.write(PERSONAL, note("See [the log](log.txt)."))
    assert "links to thoughts/ana/learnings/log.txt" in repo.lint("share", PERSONAL).err
