from tests.notes import PATH, note, path_of


def test_an_old_revision_across_a_rename(repo):
    repo.write(path_of("before"), note("First."))
    first = repo.commit()
    repo.git("mv", path_of("before"), PATH)
    repo.commit()
    repo.write(PATH, note("Second, not committed."))
    assert repo.lint("restore", PATH, "--to", first).code == 1
    head = repo.commit()
    assert repo.lint("restore", PATH, "--to", first).code == 0
    assert repo.read(PATH) == note("First.")
    assert repo.git("rev-parse", "HEAD") == head


def test_a_deleted_learning(repo):
    repo.write(PATH, note())
    repo.commit()
    repo.git("rm", PATH)
    repo.commit()
    assert repo.lint("restore", PATH).code == 0
    assert repo.read(PATH) == note()


def test_a_live_learning_has_nothing_to_be_restored_from(repo, run):
    repo.write(PATH, note())
    said = f"error: {PATH} is neither archived nor deleted; --to REV brings back an old revision\n"
    assert run("restore", PATH) == (1, "", said)
