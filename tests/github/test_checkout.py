import base64
import os
from unittest.mock import patch

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.github.checkout import (
    fetch,
    fetch_markdown,
    fetch_with_history,
    find_remote_tip,
    open_checkout,
)
from learning_hooks.repo.git import Git
from tests.repository import Repository

SERVER = "https://example.com"


def clone(repo, folder, *options):
    repo.git("clone", "--no-checkout", *options, repo.root.as_uri(), str(folder / "clone"))
    return Repository(folder / "clone")


@pytest.mark.parametrize("token", ["dummy", ""])
def test_the_token_replaces_the_checkouts_header_and_keeps_the_runners_settings(repo, token):
    theirs = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "http.version", "GIT_CONFIG_VALUE_0": "HTTP/1.1"}
    with patch.dict(os.environ, theirs):
        settings = open_checkout(str(repo.root), SERVER, token).run("config", "--list").splitlines()
    header = f"http.{SERVER}/.extraheader="
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    ours = [header, f"{header}AUTHORIZATION: basic {basic}"] if token else []
    assert [line for line in settings if line.startswith("http.")] == ["http.version=HTTP/1.1", *ours]


def test_git_is_told_the_checkout_outright_so_that_its_owner_does_not_matter(repo):
    with patch.dict(os.environ):
        open_checkout(str(repo.root), SERVER, "")
        assert (os.environ["GIT_DIR"], os.environ["GIT_WORK_TREE"]) == (
            str(repo.root / ".git"),
            str(repo.root),
        )


@pytest.mark.parametrize(
    ("folders", "remedy"),
    [
        ([], "run actions/checkout first, and in a container install git 2.31 or later before that"),
        (["z", "a/b"], f"set the `path` input to the checkout's folder, such as z or a{os.sep}b"),
    ],
)
def test_a_missing_checkout_is_explained(tmp_path, monkeypatch, folders, remedy):
    for folder in folders:
        (tmp_path / folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CannotRun) as failure:
        open_checkout(".", SERVER, "")
    assert str(failure.value) == f"there is no git repository in {tmp_path}; {remedy}"


def test_a_shallow_clone_is_deepened_as_far_as_is_asked(repo, tmp_path):
    commits = [repo.commit() for _ in range(3)]
    git = Git(str(clone(repo, tmp_path, "--depth=1").root))
    fetch(git, commits[2], depth=2)
    assert git.shallow_boundary() == {commits[1]}
    fetch_with_history(git, commits[2])
    assert git.shallow_boundary() == set()


def test_a_partial_clone_gets_its_markdown_and_no_other_file(repo, tmp_path):
    repo.write("my notes/a b.md", "Text.\n")
    code = repo.git("hash-object", repo.write("a.py", "pass\n"))
    commit = repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = clone(repo, tmp_path, "--filter=blob:none")
    fetch_markdown(Git(str(partial.root)), commit)
    objects = partial.git("rev-list", "--objects", "--missing=print", commit).splitlines()
    assert [line for line in objects if line.startswith("?")] == [f"?{code}"]


def test_a_branch_is_found_on_the_remote_only_by_its_whole_name(repo):
    commit = repo.commit()
    repo.git("remote", "add", "origin", ".")
    repo.git("branch", "old/refs/heads/ours")
    git = Git(str(repo.root))
    assert (find_remote_tip(git, "main"), find_remote_tip(git, "ours")) == (commit, None)
