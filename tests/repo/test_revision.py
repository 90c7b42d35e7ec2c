import pytest

from learning_hooks.repo.revision import full_revision, holder_of, revision
from tests.repository import Repository, posix_only


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_a_revision_is_the_id_that_git_would_store(tmp_path, algorithm):
    repo = Repository.create(tmp_path / "shop", f"--object-format={algorithm}")
    repo.write(".gitattributes", "*.md text\n")
    stored = repo.git("hash-object", repo.write("a.md", "one\n"))
    assert full_revision(str(repo.root), "a.md", b"one\n") == stored
    assert revision(str(repo.root), "a.md", b"one\r\n") == stored[:12]


def test_a_revision_needs_neither_a_repository_nor_git(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    names = {revision(str(tmp_path), "a.md", content) for content in (b"one\n", b"one\r\n", b"two\r\n")}
    assert len(names) == 3


@posix_only
def test_the_history_of_a_linked_file_is_in_the_repository_that_it_leads_to(repo, tmp_path):
    kept = Repository.create(tmp_path / "kept")
    (repo.root / "thoughts").symlink_to(kept.root / "repos/shop")
    git, path = holder_of(str(repo.root), "thoughts/a.md")
    assert (git.root, path) == (str(kept.root), "repos/shop/a.md")
