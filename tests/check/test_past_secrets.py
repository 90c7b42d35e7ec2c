from tests.notes import PATH, leaks, note, token
from tests.repository import Repository


def test_a_secret_that_was_added_and_removed_is_found_once_with_its_commit(repo):
    repo.branch()
    repo.write(PATH, note(token()))
    first = repo.commit()
    repo.write(PATH, note(f"Still {token()}"))
    repo.commit()
    repo.git("rm", PATH)
    repo.commit()
    result = repo.lint("--since", "main", "--format", "json")
    [finding] = result.json["findings"]
    assert result.code == 1 and finding["commit"] == first and first[:12] in finding["message"]
    assert not leaks(token(), result.out)


def test_a_value_suppressed_at_the_head_is_suppressed_before(repo):
    repo.branch()
    repo.write(PATH, note(token()))
    repo.commit()
    repo.write(PATH, note(f"{token()} <!-- learning-lint: ignore[credential] revoked -->"))
    repo.commit()
    assert repo.rules("--since", "main") == []


def test_removing_an_old_secret_is_not_adding_one(repo):
    repo.write(PATH, note(token()))
    repo.branch()
    for body in (f"Edited. {token()}", "Removed."):
        repo.write(PATH, note(body))
        repo.commit()
    assert repo.rules("--since", "main") == []


def test_a_shallow_clone_says_what_to_do(repo, tmp_path):
    repo.branch()
    repo.commit()
    repo.commit()
    repo.git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), str(tmp_path / "clone"))
    result = Repository(tmp_path / "clone").lint("--since", "origin/main")
    assert result.code == 2 and "git fetch --unshallow" in result.err
