"""Which files a run of `check` looks at: all, those named, or those that git says have changed."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from learning_hooks.check.finding import Gap
from learning_hooks.core.config import Config
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import COMPOUND, COMPOUND_FOLDER, SCAN_ONLY, THOUGHTS, Preset
from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import counted
from learning_hooks.repo.git import FileChange, Git, changes_between, touched_paths, untracked_files
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository, read_config, working_root
from learning_hooks.repo.root import CONFIG_FILE, git_directory


class Selected(NamedTuple):
    locations: list[Location]
    excluded: int


def select_files(repository: Repository, paths: Sequence[str], preset: Preset | None) -> Selected:
    """Every learnings folder's files, or those that `paths` name."""
    config = repository.config
    if paths:
        found = [location for path in paths for location in _named(repository, path, preset)]
    else:
        found = list(config.located(repository.tree.learning_files(config)))
    unique = {each.path: each._replace(preset=preset) if preset else each for each in found}
    locations = list(filter(None, map(config.unless_excluded, unique.values())))
    return Selected(locations, len(unique) - len(locations))


def location_of(repository: Repository, path: str, folder: str | None = None) -> Location:
    """A file that was asked for by name is a learning wherever it lies."""
    preset = COMPOUND if f"/{COMPOUND_FOLDER}/" in f"/{path}" else THOUGHTS
    located = repository.config.locate(path)
    # pre-commit names every file that its pattern matches, which is not the same as asking for it.
    if located and (located.preset is not SCAN_ONLY or _is_committing()):
        return located
    return Location(path, posixpath.dirname(path) if folder is None else folder, preset)


def _named(repository: Repository, typed: str, preset: Preset | None) -> list[Location]:
    path = repository.relative(typed)
    if not os.path.isdir(repository.absolute(typed)):
        if not os.path.lexists(repository.absolute(typed)) and not repository.tree.exists(path):
            raise CannotRun(f"{typed}: no such file or folder")
        return [location_of(repository, path)]
    prefix = f"{path}/" if path else ""
    known = _located(
        repository,
        [each for each in repository.tree.learning_files(repository.config) if each.startswith(prefix)],
    )
    # `learning-lint .` means the learnings, not every Markdown file in the repository.
    if (known and not (preset and path)) or not (path or preset):
        return known
    files = sorted({*repository.tree.files(path), *(location.path for location in known)})
    located = [] if preset else _located(repository, files)
    return located or [location_of(repository, each, path) for each in files]


def _located(repository: Repository, paths: list[str]) -> list[Location]:
    return list(repository.config.located(paths))


def _is_committing() -> bool:
    return "PRE_COMMIT" in os.environ or "GIT_INDEX_FILE" in os.environ


class Scope(NamedTuple):
    repository: Repository  # reading from where the changes are, under the configuration that rules there
    changed: set[str] | None = None  # deleted paths too; None when the run is not about a change
    revisions: Sequence[str] = ()  # the commits to search for secrets, as `git log` takes them
    not_covered: Sequence[Gap] = ()


def as_it_is(paths: Sequence[str], config_path: str | None, cwd: str | None) -> Scope:
    """The working tree. At commit time it holds what is staged, but also files that git does not track."""
    repository = Repository.find(paths, config_path, cwd)
    if config_path or not _is_committing() or not repository.disk.exists(CONFIG_FILE):
        return Scope(repository)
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
    return Scope(repository, not_covered=[Gap(CONFIG_FILE, reason)] * on_disk.disk.exists(CONFIG_FILE))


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
    if not config_path or repository.git.ask("cat-file", "-e", f"{head}:{path}") is not None:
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


def near_misses(config: Config, locations: Iterable[Location]) -> list[Gap]:
    """A folder at a time, the files that are scanned for secrets and otherwise not checked."""
    own = config._replace(also_scanning=None)
    folders = Counter(
        each.folder for each in locations if each.preset is SCAN_ONLY and own.locate(each.path) == each
    )
    return [
        Gap(
            folder,
            f"{folder} is not a learnings folder, so its {counted(files, 'file')} got only the secret scan;"
            " move them to thoughts/USER/learnings, or list the folder under `folders` or `exclude`",
        )
        for folder, files in folders.items()
    ]
