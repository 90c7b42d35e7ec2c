from tests.notes import PATH, SHARED, note, path_of

ARCHIVED = f"{SHARED}/archive/2026-03-19-ana-retries.md"


def test_links_and_markers_follow_and_restore_undoes_it(repo):
    repo.write("src/a.py", "")
    repo.write(
        PATH, note("[a](../../../src/a.py#L1) [b](./2026-03-19-ana-b.md) `[c](c.md)`", "rule: Cap retries.")
    )
    repo.write(path_of("b"), note("[it](2026-03-19-ana-retries.md#insight)", topic="B"))
    repo.write("docs/guide.md", f"[it](../{PATH})")
    repo.lint("promote", PATH, "--yes")
    repo.commit()
    before = repo.files()
    assert f"+++ b/{ARCHIVED}" in repo.lint("archive", PATH, "--dry-run").out
    assert repo.files() == before
    assert repo.lint("archive", PATH).code == 0
    assert repo.rules() == ["drifted-rule"]
    assert ARCHIVED in repo.read("CLAUDE.md")
    assert repo.read("docs/guide.md") == f"[it](../{ARCHIVED})"
    assert "`[c](c.md)`" in repo.read(ARCHIVED)
    assert repo.lint("restore", ARCHIVED).code == 0
    assert before == repo.files()


def test_it_never_overwrites(repo):
    repo.write(PATH, note("New."))
    repo.write(ARCHIVED, note("Old."))
    before = repo.files()
    assert repo.lint("archive", PATH).code == 1
    assert repo.lint("restore", ARCHIVED).code == 1
    assert repo.files() == before


def test_somebody_elses_personal_learning_is_edited_only_when_asked(repo):
    repo.write(PATH, note())
    theirs = repo.write(path_of("b", "bob"), note(f"See [it](../../../{PATH})."))
    before = repo.read(theirs)
    assert "--everyone" in repo.lint("archive", PATH).err
    assert repo.read(theirs) == before
    repo.lint("restore", PATH)
    assert repo.lint("archive", PATH, "--everyone").err == ""
    assert ARCHIVED in repo.read(theirs)


def test_another_tools_archive_is_restored_from(repo):
    repo.write(ARCHIVED.replace("archive", "_archived"), note())
    assert repo.lint("restore", ARCHIVED.replace("archive", "_archived")).code == 0
    assert repo.exists(PATH)


def test_it_says_where_the_learning_went_and_archives_it_only_once(repo, run):
    repo.write(PATH, note())
    assert run("archive", PATH) == (0, f"Archived to {ARCHIVED}\n", "")
    assert run("archive", ARCHIVED) == (1, "", f"error: {ARCHIVED} is already archived\n")
    assert run("restore", PATH) == (0, f"Restored {PATH}\n", "")
