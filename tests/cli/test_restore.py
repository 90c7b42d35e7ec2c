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
