"""Which files a run of `check` looks at: all, or those named."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence

from learning_hooks.check.finding import Gap
from learning_hooks.core.config import Config
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import COMPOUND, COMPOUND_FOLDER, SCAN_ONLY, THOUGHTS, Preset
from learning_hooks.core.wording import counted
from learning_hooks.repo.repository import Repository


def select_files(
    repository: Repository, paths: Sequence[str], preset: Preset | None
) -> tuple[list[Location], int]:
    """Every learnings folder's files, or those that `paths` name; and the number that are excluded."""
    config = repository.config
    if paths:
        found = [location for path in paths for location in _named(repository, path, preset)]
    else:
        found = list(config.located(repository.tree.learning_files(config)))
    unique = {each.path: each._replace(preset=preset) if preset else each for each in found}
    locations = list(filter(None, map(config.unless_excluded, unique.values())))
    return locations, len(unique) - len(locations)


def location_of(repository: Repository, path: str, folder: str | None = None) -> Location:
    """A file that was asked for by name is a learning wherever it lies."""
    preset = COMPOUND if f"/{COMPOUND_FOLDER}/" in f"/{path}" else THOUGHTS
    located = repository.config.locate(path)
    # pre-commit names every file that its pattern matches, which is not the same as asking for it.
    if located and (located.preset is not SCAN_ONLY or is_committing()):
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


def is_committing() -> bool:
    return "PRE_COMMIT" in os.environ or "GIT_INDEX_FILE" in os.environ


class Scope(NamedTuple):
    repository: Repository  # reading from where the changes are, under the configuration that rules there
    changed: set[str] | None = None  # deleted paths too; None when the run is not about a change
    revisions: Sequence[str] = ()  # the commits to search for secrets, as `git log` takes them
    not_covered: Sequence[Gap] = ()


def near_misses(config: Config, locations: Iterable[Location]) -> list[Gap]:
    """A folder at a time, the files that are scanned for secrets and otherwise not checked."""
    own = config._replace(also_scanning=())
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
