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
