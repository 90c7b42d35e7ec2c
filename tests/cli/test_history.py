from datetime import date

from tests.notes import PATH, note, path_of


def test_a_learning_that_resembles_another_has_its_own_history(repo):
    repo.write(path_of("other"), note())
    repo.commit("Other")
    repo.write(PATH, note("Cap retries at four."))
    repo.commit("Mine")
    result = repo.json("history", PATH)
    assert [(each["subject"], each["action"]) for each in result["revisions"]] == [("Mine", "added")]
    assert repo.git("hash-object", PATH).startswith(result["revision"])
    assert repo.lint("history", path_of("never")).code == 2


def test_the_text_says_how_the_file_stands_and_what_it_was_called(repo, run):
    old = repo.write(path_of("old"), note())
    added = repo.commit("Add")
    repo.git("mv", old, PATH)
    moved = repo.commit("Rename")
    assert run("history", PATH).out.splitlines() == [
        f"{PATH} is at revision {repo.git('hash-object', PATH)[:12]}",
        f"{moved[:12]}  {date.today()}  moved    Ana: Rename",
        f"{added[:12]}  {date.today()}  added    Ana: Add ({old})",
    ]
    repo.write(PATH, note("Edited."))
    assert run("history", PATH).out.splitlines()[0].endswith(", not committed")
    (repo.root / PATH).unlink()
    assert run("history", PATH).out.splitlines()[0] == f"{PATH} is not there now"


def test_a_learning_that_never_was_has_no_history(run):
    assert run("history", PATH) == (2, "", f"error: {PATH}: no such learning, now or in git's history\n")
