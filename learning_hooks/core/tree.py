"""A repository's files at one moment: on disk, in the index or in a commit."""

from collections.abc import Iterable

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.light_typing import Protocol
from learning_hooks.core.limits import SOURCE_BYTES

LINK_NOT_FOLLOWED = ("is a symbolic link, which is not followed", "keep the file itself here")


class Tree(Protocol):
    def __hash__(self) -> int:
        """Each tree is its own key, so that answers about it can be kept."""

    commit: str | None  # None for the disk and the index

    def read(self, path: str, limit: int) -> bytes:
        """Raises Unreadable for a missing or oversized file, or a symbolic link."""

    def preload(self, paths: Iterable[str]) -> None:
        """Says that these will be read, so that they can be fetched together."""

    def signature(self, path: str) -> str:
        """Changes whenever the file does. Empty if that cannot be promised."""

    def exists(self, path: str) -> bool:
        """Whether a file or folder is there."""

    def is_link(self, path: str) -> bool: ...

    def resolve(self, path: str) -> str | None:
        """`path` with symbolic links followed, or None if they leave the repository."""

    def spellings(self, folder: str) -> dict[str, list[str]]:
        """The names directly in `folder`, grouped by their case-folded form."""

    def files(self, folder: str) -> list[str]:
        """Every file at any depth under `folder`."""

    def learning_files(self, config: Config) -> list[str]:
        """Every file in a learnings folder, sorted."""


def read_source(tree: Tree, path: str) -> str:
    """Return the text of one of the repository's own files, or nothing if it is missing or too large."""
    if path.startswith(("~", "\\")) or ":" in path or ".." in path.replace("\\", "/").split("/"):
        return ""
    try:
        return tree.read(tree.resolve(path) or "", SOURCE_BYTES).decode("utf-8-sig", "replace")
    except Unreadable:
        return ""


def by_folded_case(names: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in sorted(names):
        groups.setdefault(name.casefold(), []).append(name)
    return groups


def with_folders(paths: Iterable[str]) -> set[str]:
    """The paths, and every folder above one."""
    found: set[str] = set()
    for path in paths:
        while path and path not in found:
            found.add(path)
            path = path.rpartition("/")[0]
    return found
