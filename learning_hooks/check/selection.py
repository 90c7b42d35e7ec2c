"""Which files a run of `check` looks at: all, those named, or those that git says have changed."""

import os
import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import COMPOUND, COMPOUND_FOLDER, THOUGHTS, Preset
from learning_hooks.repo.git import changes_between, touched_paths, untracked_files
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE


class Selected(NamedTuple):
    locations: list[Location]
    excluded: int


def select_files(repository: Repository, paths: Sequence[str], preset: Preset | None) -> Selected:
    """Every learnings folder's files, or those that `paths` name."""
    if paths:
        found = [location for path in paths for location in _named(repository, path, preset)]
    else:
        found = _located(repository, repository.tree.learning_files(repository.config))
    unique = {location.path: location._replace(preset=preset) if preset else location for location in found}
    locations = [location for path, location in unique.items() if not repository.config.excludes(path)]
    return Selected(locations, len(unique) - len(locations))


def location_of(repository: Repository, path: str, folder: str | None = None) -> Location:
    """A file that was asked for by name is a learning wherever it lies."""
    preset = COMPOUND if f"/{COMPOUND_FOLDER}/" in f"/{path}" else THOUGHTS
    return repository.config.locate(path) or Location(
        path, posixpath.dirname(path) if folder is None else folder, preset
    )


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
    return [location for location in map(repository.config.locate, paths) if location]


class ChangedFiles(NamedTuple):
    repository: Repository  # reading from where the changes are
    paths: set[str]  # deleted ones too
    revisions: list[str]  # the commits to search for secrets, as `git log` takes them


def staged(repository: Repository, use_staged_config: bool) -> ChangedFiles:
    index = GitTree(repository.git, None)
    config = None if use_staged_config and index.exists(CONFIG_FILE) else repository.config
    paths = touched_paths(changes_between(repository.git, "--cached"))
    return ChangedFiles(Repository(repository.root, config, index, repository.cwd), paths, [])


def changed_since(repository: Repository, revision: str) -> ChangedFiles:
    git = repository.git
    base, head = git.commit_id(revision), git.commit_id("HEAD")
    paths = touched_paths(changes_between(git, git.merge_base(base, head)))
    return ChangedFiles(repository, paths.union(untracked_files(git)), [head, f"^{base}"])
