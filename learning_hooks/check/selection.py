"""Which files a run of `check` looks at: all, or those named."""

import os
import posixpath
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from learning_hooks.check.finding import Gap
from learning_hooks.check.inventory import Inventory, Omission, fold_spelling, learning_files
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import COMPOUND, COMPOUND_FOLDER, SCAN_ONLY, THOUGHTS, Preset
from learning_hooks.repo.repository import Repository

Listing = tuple[Location, Omission | None]  # with the reason, if the file is not there to be read


class Scope(NamedTuple):
    repository: Repository  # reading from where the changes are, under the configuration that rules there
    changed: set[str] | None = None  # deleted paths too; None when the run is not about a change
    revisions: Sequence[str] = ()  # the commits to search for secrets, as `git log` takes them
    not_covered: Sequence[Gap] = ()
    merged_in: Collection[str] = ()  # as a merged branch has them that has landed, so they are not checked
    only_scanned: Collection[str] = ()  # as any other merged branch has them, so only their secrets count
    unmerged: Collection[str] = ()


def find_files(repository: Repository, paths: Sequence[str], preset: Preset | None) -> list[Listing]:
    """Return the files of every learnings folder, or those that `paths` name, each of them once."""
    if not paths:
        return _locate_files(repository, learning_files(repository), preset)
    # Only a folder needs the search, which a hook that names files is spared.
    known_files = cache(partial(learning_files, repository))
    unique = {}
    for typed in paths:
        for location, omission in _find_named(repository, typed, preset, known_files):
            unique[location.path] = (_override_preset(location, preset), omission)
    return list(unique.values())


def take_inventory(scope: Scope, listings: Iterable[Listing]) -> Inventory:
    """Account for the files that the run is about: all of `listings`, or those that its change touches."""
    inventory = Inventory(scope.repository)
    changed = {fold_spelling(path) for path in scope.changed or ()}
    for location, omission in listings:
        if scope.changed is not None:
            is_a_deletion = omission is Omission.DELETED
            if is_a_deletion or fold_spelling(location.path) not in changed:
                continue
        if location.path in scope.unmerged:
            omission = Omission.UNMERGED
        inventory.add(location, omission)
    inventory.exclude(scope.merged_in)
    return inventory


def location_of(repository: Repository, path: str, folder: str | None = None) -> Location:
    """Return the location of a file that was asked for by name. It is a learning wherever it lies."""
    located = repository.config.locate(path)
    # pre-commit names every file that its pattern matches, which is not the same as asking for it.
    if located and (located.preset is not SCAN_ONLY or is_committing()):
        return located
    if folder is None:
        folder = posixpath.dirname(path)
    if f"/{COMPOUND_FOLDER}/" in f"/{path}":
        return Location(path, folder, COMPOUND)
    return Location(path, folder, THOUGHTS)


def _find_named(
    repository: Repository,
    typed: str,
    preset: Preset | None,
    known_files: Callable[[], dict[str, Omission | None]],
) -> list[Listing]:
    """Return the files that one typed path stands for."""
    path = repository.relative(typed)
    absolute = repository.absolute(typed)
    is_on_disk = os.path.lexists(absolute)
    if is_on_disk and not os.path.isdir(absolute):
        return [(location_of(repository, path), None)]
    if not is_on_disk and not repository.tree.exists(path):
        raise CannotRun(f"{typed}: no such file or folder")

    prefix = f"{path}/" if path else ""
    known = {file: omission for file, omission in known_files().items() if f"{file}/".startswith(prefix)}
    listings = _locate_files(repository, known, None)
    if not is_on_disk:
        return listings or [(location_of(repository, path), None)]
    # `learning-lint .` means the learnings, not every Markdown file in the repository.
    if not path and (listings or not preset):
        return listings
    if listings and not preset:
        return listings
    return _find_in_any_folder(repository, path, known, preset)


def _find_in_any_folder(
    repository: Repository, folder: str, known: dict[str, Omission | None], preset: Preset | None
) -> list[Listing]:
    """Return the learnings below `folder`. If it has none, or a preset is named, each of its files is one."""
    paths = sorted({*repository.tree.files(folder), *known})
    files = {path: known.get(path) for path in paths}
    if preset is None:
        listings = _locate_files(repository, files, None)
        if listings:
            return listings
    return [(location_of(repository, path, folder), omission) for path, omission in files.items()]


def _locate_files(
    repository: Repository, files: dict[str, Omission | None], preset: Preset | None
) -> list[Listing]:
    locations = repository.config.locate_all(files)
    return [(_override_preset(location, preset), files[location.path]) for location in locations]


def _override_preset(location: Location, preset: Preset | None) -> Location:
    return location._replace(preset=preset) if preset else location


def is_committing() -> bool:
    return "PRE_COMMIT" in os.environ or "GIT_INDEX_FILE" in os.environ
