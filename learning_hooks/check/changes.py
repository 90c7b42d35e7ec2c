"""The scope of a run about a change: a commit in the making, or a branch. It cannot turn its own scan off."""

import os
from collections.abc import Iterable, Sequence

from learning_hooks.check.finding import Gap
from learning_hooks.check.selection import Scope
from learning_hooks.core.config import Config
from learning_hooks.core.tree import Tree
from learning_hooks.repo.git import FileChange, Git, changes_between, touched_paths, untracked_files
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository, read_config, working_root
from learning_hooks.repo.root import CONFIG_FILE, git_directory, is_outside


def at_commit_time(repository: Repository) -> Scope:
    """A hook manager leaves on disk what is staged, but also files that git does not track."""
    if not git_directory(repository.root) or repository.git.is_as_staged(CONFIG_FILE):
        return Scope(repository)
    return _under_staged_config(repository, GitTree(repository.git, None), repository.disk)


def staged(paths: Sequence[str], config_path: str | None) -> Scope:
    root = working_root(paths)
    git = Git(root)
    index, changes = GitTree(git, None), changes_between(git, "--cached")
    if config_path or not index.exists(CONFIG_FILE):
        on_disk = Repository.find(paths, config_path, os.getcwd())
        scope = (
            _under_staged_config(on_disk, index, index) if not config_path else Scope(on_disk.reading(index))
        )
    else:
        scope = Scope(Repository(root, tree=index, cwd=os.getcwd()))
    gaps = [*scope.not_covered, *unread_folders(scope.repository.config, index, changes)]
    return scope._replace(changed=touched_paths(changes), not_covered=gaps)


def _under_staged_config(on_disk: Repository, index: GitTree, tree: Tree) -> Scope:
    repository = Repository(on_disk.root, read_config(index), tree, on_disk.cwd)
    repository.scan_also_as(on_disk.config)
    reason = f"{CONFIG_FILE} differs from the index, whose configuration rules a commit; `git add` it"
    differs = repository.config.also_scanning and on_disk.disk.exists(CONFIG_FILE)
    return Scope(repository, not_covered=[Gap(CONFIG_FILE, reason)] if differs else [])


def changed_since(paths: Sequence[str], config_path: str | None, revision: str) -> Scope:
    repository = Repository.find(paths, config_path, os.getcwd())
    git = repository.git
    base, head = git.commit_id(revision), git.commit_id("HEAD")
    changes = changes_between(git, git.merge_base(base, head))
    guard_own_scan(repository, base, head, config_path)
    return Scope(
        repository,
        touched_paths(changes).union(untracked_files(git)),
        [head, f"^{base}"],
        unread_folders(repository.config, repository.tree, changes),
    )


def guard_own_scan(repository: Repository, base: str, head: str, config_path: str | None) -> None:
    """Have the base's configuration scan too, unless one is named that is no part of the change."""
    path = repository.relative(config_path) if config_path else CONFIG_FILE
    if not config_path or (not is_outside(path) and repository.git.object_id(f"{head}:{path}")):
        repository.scan_also_as_at(base, path)


def unread_folders(config: Config, tree: Tree, changes: Iterable[FileChange]) -> list[Gap]:
    """Changed submodules and links that lead to learnings. Git holds only a pointer to what is in them."""
    pointers = (
        each.path for each in changes if tree.is_link(each.path) or (each.status != "D" and not each.blob)
    )
    return [
        Gap(path, f"{path} is a submodule or a link, so the change to the learnings in it was not read")
        for path in pointers
        if not config.locate(path)
        and any(config.locate(f"{path}/{inside}") for inside in ("_", "learnings/_", "shared/learnings/_"))
    ]
