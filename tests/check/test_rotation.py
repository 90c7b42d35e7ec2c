from tests.notes import PATH, note, path_of, token

FIX = ("check", "--fix", "--unsafe-fixes")
ROTATE = f"Rotate the secret that was in {PATH}"


def test_a_committed_secret_must_be_rotated(repo):
    repo.write(PATH, note(f"Use {token()}."))
    repo.commit()
    assert ROTATE in repo.lint(*FIX).out


def test_so_must_one_that_only_an_earlier_commit_holds(repo):
    repo.write(PATH, note(f"Use {token()}."))
    repo.commit()
    repo.write(PATH, note())
    repo.commit()
    repo.write(PATH, note(f"Again {token()}."))
    assert ROTATE in repo.lint(*FIX).out


def test_a_committed_copy_in_another_learning_counts(repo):
    password = "Walnut." + "Heron52"
    repo.write(path_of("copy"), note(f"It took {password}."))
    repo.commit()
    repo.write(PATH, note(f"The password is {password}."))
    assert f"Rotate the secret that was in {path_of('copy')}" in repo.lint(*FIX).out


def test_a_secret_that_git_never_had_needs_no_rotation(repo):
    repo.write(PATH, note())
    repo.commit()
    repo.write(PATH, note(f"Use {token()}."))
    assert repo.lint(*FIX).out == "Fixed 1. No problems in 1 learning.\n"


def test_a_staged_secret_must_be_staged_again(repo):
    repo.write(PATH, note(f"Use {token()}."))
    repo.git("add", PATH)
    assert f"still staged in {PATH}" in repo.lint(*FIX).out
