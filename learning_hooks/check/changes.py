"""The scope of a run about a change: a commit in the making, or a branch. It cannot turn its own scan off."""

import os
from collections.abc import Iterable, Sequence

from learning_hooks.check.finding import Gap
from learning_hooks.check.selection import Scope
from learning_hooks.core.config import Config
from learning_hooks.core.tree import Tree
from learning_hooks.repo.disk import Entry
from learning_hooks.repo.git import Git, Listed
from learning_hooks.repo.git_changes import FileChange, changes_between, touched_paths
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository, read_config, working_root
from learning_hooks.repo.root import CONFIG_FILE, git_directory, is_outside
from learning_hooks.repo.staging import files_merged_unchanged, is_merging_landed_work


def find_commit_scope(paths: Sequence[str], config_path: str | None, cwd: str | None) -> Scope:
    """Return the scope of a commit hook. Its manager leaves on disk what is staged, and untracked files."""
    repository = Repository.find(paths, config_path, cwd)
    scope = Scope(repository)
    if not git_directory(repository.root):
        return scope
    # Without a configuration every named file is scanned, so git need not be started.
    scans_all = bool(paths) and not repository.disk.exists(CONFIG_FILE)
    if config_path:
        _guard_own_commit(repository, config_path)
    elif not scans_all and not _is_config_committed(repository):
        scope = _apply_staged_config(repository, GitTree(repository.git, None), repository.disk)
        _guard_own_commit(scope.repository, None)
    return _spare_merged_files(scope, staged=False)


def _spare_merged_files(scope: Scope, staged: bool) -> Scope:
    """Do not blame a merge for the other branch's files. Their secrets count until they have landed."""
    git = scope.repository.git
    paths = files_merged_unchanged(git, staged)
    if is_merging_landed_work(git):
        return scope._replace(merged_in=paths)
    return scope._replace(only_scanned=paths)


def _is_config_committed(repository: Repository) -> bool:
    """Tell whether the disk, the index and HEAD have the same configuration file, or all lack one."""
    git = repository.git
    disk = repository.disk
    staged_id = git.object_id(f":{CONFIG_FILE}")
    if disk.is_link(CONFIG_FILE) or staged_id != git.object_id(f"HEAD:{CONFIG_FILE}"):
        return False
    if not staged_id:
        return not disk.exists(CONFIG_FILE)
    staged_content = git.run_bytes("cat-file", "blob", staged_id)
    return disk.exists(CONFIG_FILE) and repository.read(CONFIG_FILE) == staged_content


def find_staged_scope(paths: Sequence[str], config_path: str | None) -> Scope:
    """Return the scope of `--staged`, which reads files and configuration from git's index."""
    root = working_root(paths)
    git = Git(root)
    index = GitTree(git, None)
    changes = changes_between(git, "--cached")
    if config_path:
        scope = Scope(Repository.find(paths, config_path, os.getcwd()).with_tree(index))
    elif index.exists(CONFIG_FILE):
        scope = Scope(Repository(root, tree=index, cwd=os.getcwd()))
    else:
        scope = _apply_staged_config(Repository.find(paths, None, os.getcwd()), index, index)
    # Reading HEAD's configuration means listing its whole tree.
    if config_path or index.is_link(CONFIG_FILE) or CONFIG_FILE in touched_paths(changes):
        _guard_own_commit(scope.repository, config_path)
    scope = _spare_merged_files(scope, staged=True)
    own_changes = [change for change in changes if change.path not in scope.merged_in]
    return scope._replace(
        changed=touched_paths(own_changes).difference(scope.merged_in),
        unmerged={change.path for change in changes if change.status == "U"},
        not_covered=[*scope.not_covered, *unread_folders(scope.repository.config, own_changes)],
    )


def _apply_staged_config(on_disk: Repository, index: GitTree, tree: Tree) -> Scope:
    """Return a scope that reads `tree` under the index's configuration, and scans as the disk's does too."""
    repository = Repository(on_disk.root, read_config(index), tree, on_disk.cwd)
    repository.scan_also_as(on_disk.config)
    if not (repository.config.also_scanning and on_disk.disk.exists(CONFIG_FILE)):
        return Scope(repository)
    reason = f"{CONFIG_FILE} differs from the index, whose configuration rules a commit; `git add` it"
    return Scope(repository, not_covered=[Gap(CONFIG_FILE, reason)])


def find_branch_scope(paths: Sequence[str], config_path: str | None, revision: str) -> Scope:
    """Return the scope of `--since`: what differs from the commit where the branch left `revision`."""
    repository = Repository.find(paths, config_path, os.getcwd())
    git = repository.git
    base = git.commit_id(revision)
    head = git.commit_id("HEAD")
    changes = changes_between(git, git.merge_base(base, head))
    guard_own_scan(repository, base, head, config_path)
    changes += _list_changes_beyond_diff(repository)
    return Scope(
        repository,
        changed=touched_paths(changes),
        revisions=[head, f"^{base}"],
        not_covered=unread_folders(repository.config, changes),
    )


def _list_changes_beyond_diff(repository: Repository) -> list[FileChange]:
    """Return the untracked files, and those on disk whose edits git was told to overlook."""
    disk = repository.disk
    changes = []
    for listed, kind in repository.git.listed_files().items():
        if kind is Listed.TRACKED or disk.entry_at(listed) is Entry.NOTHING:
            continue
        path = listed.removesuffix("/")  # as git lists another repository
        is_pointer = path != listed or disk.is_link(path)
        changes.append(FileChange("A", path, path, "", (), is_pointer=is_pointer))
    return changes


def guard_own_scan(repository: Repository, base: str, head: str, config_path: str | None) -> None:
    """Have the base's configuration scan too, unless one is named that is no part of the change.

    An empty `head` stands for the index, and an empty `base` for the time before the first commit.
    """
    path = CONFIG_FILE
    if config_path:
        path = repository.relative(config_path)
        if is_outside(path) or not repository.git.object_id(f"{head}:{path}"):
            return
    if base:
        repository.scan_also_as_at(base, path)
    else:
        repository.scan_also_as(Config())


def _guard_own_commit(repository: Repository, config_path: str | None) -> None:
    guard_own_scan(repository, repository.git.head(), "", config_path)


def unread_folders(config: Config, changes: Iterable[FileChange]) -> list[Gap]:
    """Return the changed submodules and links that lead to learnings. Git holds only a pointer to those."""
    pointers = dict.fromkeys(change.path for change in changes if change.is_pointer)
    return [
        Gap(path, f"{path} is a submodule or a link, so the change to the learnings in it was not read")
        for path in pointers
        if _leads_to_learnings(config, path)
    ]


def _leads_to_learnings(config: Config, path: str) -> bool:
    location = config.locate(path)
    if location and location.is_learning:
        return False  # Such a link is an error.
    if any(folder.startswith(f"{path}/") for folder in config.listed_folders()):
        return True
    sample_files = [f"{path}/_", f"{path}/learnings/_", f"{path}/shared/learnings/_"]
    return bool(config.locations(sample_files))
