import os

import pytest

from learning_hooks.repo.root import (
    cache_folder,
    find_root,
    is_outside,
    main_checkout,
    relative_path,
    repository_name,
    state_folder,
    working_directory,
)
from tests.repository import Repository, posix_only


@pytest.mark.parametrize(
    ("marks", "root"),
    [
        (["a/.git", "a/b/.learning-lint.yaml"], "a"),
        (["a/.git", "a/b/.git"], "a/b"),
        (["a/.learning-lint.yaml"], "a"),
        ([], "a/b"),
    ],
)
def test_the_root_has_git_or_else_the_configuration_or_else_thoughts(tmp_path, marks, root):
    for mark in marks:
        Repository(tmp_path).write(mark, "")
    assert find_root(str(tmp_path / "a/b/thoughts/ana")) == str(tmp_path / root)


@pytest.mark.parametrize(
    ("path", "relative", "outside"),
    [("shop", "", False), ("shop/..a/b", "..a/b", False), ("", "..", True), ("shop2", "../shop2", True)],
)
def test_a_path_from_the_root_shows_whether_it_lies_outside(tmp_path, path, relative, outside):
    assert relative_path(str(tmp_path / "shop"), str(tmp_path / path)) == relative
    assert is_outside(relative) is outside


@posix_only
@pytest.mark.parametrize(
    ("shell", "folder"),
    [("thoughts/ana", "thoughts/ana"), ("thoughts/bo", "kept/ana"), ("other", "kept/ana")],
)
def test_the_way_through_a_linked_thoughts_is_kept_if_the_shell_is_right(
    tmp_path, monkeypatch, shell, folder
):
    (tmp_path / "kept/ana").mkdir(parents=True)
    (tmp_path / "thoughts").symlink_to("kept")
    monkeypatch.chdir(tmp_path / "kept/ana")
    monkeypatch.setenv("PWD", str(tmp_path / shell))
    assert working_directory() == str(tmp_path / folder)


def test_a_linked_worktree_has_its_own_cache_and_the_name_of_its_checkout(tmp_path):
    (tmp_path / "shop/.git/worktrees/fix").mkdir(parents=True)
    Repository(tmp_path).write("fix/.git", "gitdir: ../shop/.git/worktrees/fix\n")
    worktree = str(tmp_path / "fix")
    assert cache_folder(worktree) == str(tmp_path / "shop/.git/worktrees/fix/learning-lint")
    assert (main_checkout(worktree), repository_name(worktree)) == (str(tmp_path / "shop"), "shop")


def test_state_is_kept_at_home_where_gits_folder_lies_in_the_work_tree_or_is_absent(tmp_path, home):
    for folder in ("git/.git", "odd/shop/data"):
        (tmp_path / folder).mkdir(parents=True)
    Repository(tmp_path).write("odd/shop/.git", "gitdir: data\n")
    usual, odd, absent = (state_folder(str(tmp_path / name)) for name in ("git", "odd/shop", "plain/shop"))
    assert usual == str(tmp_path / "git/.git/learning-lint")
    assert {os.path.dirname(odd), os.path.dirname(absent)} == {str(home / ".cache/learning-lint")}
    assert odd != absent
