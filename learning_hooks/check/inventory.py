"""The one list of files that a run answers for. Each ends as checked, as excluded or as not checked.

The list comes from git and the disk together, since each knows files that the other lacks.
"""

from collections.abc import Collection, Iterable
from enum import Enum
from unicodedata import normalize

from learning_hooks.check.finding import Gap
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import format_count
from learning_hooks.repo.disk import Entry
from learning_hooks.repo.git import Listed
from learning_hooks.repo.repository import Repository


class Omission(Enum):
    """Why a file's content was not read. The value continues "the file is ..."."""

    SPARSE = "outside the sparse checkout"
    DELETED = "deleted on disk but still in git's index"
    HIDDEN = "in a folder that cannot be read"
    LINK = "behind a symbolic link, which is not followed"
    UNMERGED = "in a merge conflict that is not resolved"


def learning_files(repository: Repository) -> dict[str, Omission | None]:
    """Return every file of a learnings folder, with the reason if it is not there to be read."""
    config = repository.config
    disk = repository.disk
    files: dict[str, Omission | None] = dict.fromkeys(repository.tree.learning_files(config))
    if repository.tree is not disk:
        return files
    listed = disk.git_files()
    unseen = [location.path for location in config.locate_all(path for path in listed if path not in files)]
    if not unseen:
        return files
    spellings_on_disk = set(map(fold_spelling, files))
    for path in unseen:
        entry = disk.entry_at(path)
        if entry is Entry.NOTHING and listed[path] is Listed.SKIPPED:
            files[path] = Omission.SPARSE
        elif entry is Entry.NOTHING:
            files[path] = Omission.DELETED
        elif entry is Entry.HIDDEN:
            files[path] = Omission.HIDDEN
        elif entry is Entry.FILE and fold_spelling(path) not in spellings_on_disk:
            files[path] = None  # It lies where the search of the disk does not go.
    return dict(sorted(files.items()))


def fold_spelling(path: str) -> str:
    """Return a form of the path that git and the disk share, though they may differ in case or accents."""
    return normalize("NFC", path.casefold())


class Inventory:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.to_check: list[Location] = []
        self.excluded: list[Location] = []
        self.omitted: list[tuple[Location, Omission]] = []

    def add(self, location: Location, omission: Omission | None = None) -> None:
        included = self._repository.config.unless_excluded(location)
        if included is None:
            self.excluded.append(location)
        elif omission is not None:
            self.omitted.append((included, omission))
        elif self._hides_content_behind_a_link(included):
            self.omitted.append((included, Omission.LINK))
        else:
            self.to_check.append(included)

    def _hides_content_behind_a_link(self, location: Location) -> bool:
        # A linked learning is an error instead. A link to another file of ours leaves nothing unread.
        tree = self._repository.tree
        if location.is_learning or not tree.is_link(location.path):
            return False
        target = tree.resolve(location.path)
        return not (target and tree.exists(target) and self._repository.config.locations([target]))

    def exclude(self, paths: Collection[str]) -> None:
        """Move files from those to check to those that are excluded."""
        if not paths:
            return
        self.excluded += [location for location in self.to_check if location.path in paths]
        self.to_check = [location for location in self.to_check if location.path not in paths]

    def links(self) -> list[Location]:
        """Return the links that were not followed, of which only the name can be checked."""
        return [location for location, omission in self.omitted if omission is Omission.LINK]

    def gaps(self) -> list[Gap]:
        return describe_omissions(self.omitted)


def describe_omissions(omitted: Iterable[tuple[Location, Omission]]) -> list[Gap]:
    """Return one gap for each folder and reason, since a sparse checkout can lack thousands of files."""
    groups: dict[tuple[str, Omission], list[str]] = {}
    for location, omission in omitted:
        groups.setdefault((location.folder or ".", omission), []).append(location.path)
    gaps = []
    for (folder, omission), paths in groups.items():
        if len(paths) == 1:
            gaps.append(Gap(paths[0], f"{paths[0]} is {omission.value}"))
        else:
            files = format_count(len(paths), "file")
            gaps.append(Gap(folder, f"{files} in {folder}, such as {paths[0]}, are {omission.value}"))
    return gaps
