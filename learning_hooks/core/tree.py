"""A repository's files at one moment: on disk, in the index or in a commit."""

from collections.abc import Iterable
from typing import Protocol

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import SOURCE_BYTES

LINK_NOT_FOLLOWED = ("is a symbolic link, which is not followed", "keep the file itself here")


class Tree(Protocol):
    """What `Disk` and `GitTree` have in common. Paths are in POSIX form, from the repository's root."""

    def __hash__(self) -> int:
        """Each tree is its own key, so that answers about it can be kept."""

    commit: str | None  # None for the disk and the index

    def read(self, path: str, limit: int) -> bytes:
        """Return a file's bytes. Raises Unreadable for a missing or oversized file, or a symbolic link."""

    def preload(self, paths: Iterable[str]) -> None:
        """Announce that these will be read, so that they can be fetched together."""

    def signature(self, path: str) -> str:
        """Return a text that changes whenever the file does, or nothing if that cannot be promised."""

    def exists(self, path: str) -> bool:
        """Tell whether a file or folder is there."""

    def is_link(self, path: str) -> bool: ...

    def resolve(self, path: str) -> str | None:
        """Return `path` with symbolic links followed, or None if they leave the repository."""

    def spellings(self, folder: str) -> dict[str, list[str]]:
        """Return the names directly in `folder`, grouped by their case-folded form."""

    def files(self, folder: str) -> list[str]:
        """Return every file at any depth under `folder`."""

    def learning_files(self, config: Config) -> list[str]:
        """Return every file in a learnings folder, sorted."""


def read_source(tree: Tree, path: str) -> str:
    """Return the text of one of the repository's own files, or nothing if it is missing or too large."""
    if path.startswith(("~", "\\")) or ":" in path or ".." in path.replace("\\", "/").split("/"):
        return ""
    try:
        return tree.read(tree.resolve(path) or "", SOURCE_BYTES).decode("utf-8-sig", "replace")
    except Unreadable:
        return ""


def by_folded_case(names: Iterable[str]) -> dict[str, list[str]]:
    """Group the names that differ only in letter case."""
    groups: dict[str, list[str]] = {}
    for name in sorted(names):
        groups.setdefault(name.casefold(), []).append(name)
    return groups


def with_folders(paths: Iterable[str]) -> set[str]:
    """Return the paths, and every folder above one."""
    paths_and_folders: set[str] = set()
    for path in paths:
        while path and path not in paths_and_folders:
            paths_and_folders.add(path)
            path = path.rpartition("/")[0]
    return paths_and_folders
