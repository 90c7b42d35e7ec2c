"""Files as a commit or the index has them, read from git's objects and never from disk."""

import posixpath
from collections.abc import Iterable
from functools import cached_property

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Missing, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES, refuse_over
from learning_hooks.core.tree import LINK_NOT_FOLLOWED, by_folded_case
from learning_hooks.repo.git import LINK_MODE, SUBMODULE_MODE, Git
from learning_hooks.repo.root import is_outside

_MOST_LINK_HOPS = 8
_BATCH = 1000  # git's answer is in memory three times over while it is read


class Blobs:
    """Objects by id. `load` fetches many with one process, and never one that is too large."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._sizes: dict[str, int] = {}
        self._content = git.kept_blobs

    def load(self, ids: Iterable[str], limit: int = LEARNING_BYTES) -> None:
        wanted = [each for each in dict.fromkeys(ids) if each not in self._content]
        if unmeasured := [each for each in wanted if each not in self._sizes]:
            self._sizes |= self._git.sizes(unmeasured)
        small = [each for each in wanted if self._sizes[each] <= limit]
        for at in range(0, len(small), _BATCH):
            self._content |= self._git.blobs(small[at : at + _BATCH])

    def read(self, object_id: str, limit: int = ATTACHMENT_BYTES) -> bytes:
        self.load([object_id], limit)
        refuse_over(limit, self._sizes.get(object_id) or len(self._content[object_id]))
        return self._content[object_id]


class GitTree:
    def __init__(self, git: Git, commit: str | None) -> None:
        """With no commit, the index."""
        self.commit = commit
        self._blobs = Blobs(git)
        self._entries: dict[str, tuple[str, str]] = {}  # mode and object id
        listing = (
            git.records("ls-tree", "-r", "--full-tree", commit)
            if commit
            else git.records("ls-files", "--stage")
        )
        for record in listing:
            details, _, path = record.partition("\t")
            mode, second, third = details.split()
            self._entries[path] = (mode, third if commit else second)
        self._spellings: dict[str, dict[str, list[str]]] = {}

    def preload(self, paths: Iterable[str]) -> None:
        entries = (self._entries[path] for path in paths if path in self._entries)
        self._blobs.load(object_id for mode, object_id in entries if mode != SUBMODULE_MODE)

    def signature(self, path: str) -> str:
        return " ".join(self._entries.get(path, ()))

    def mode(self, path: str) -> str | None:
        return self._entries[path][0] if path in self._entries else None

    def read(self, path: str, limit: int) -> bytes:
        if self.is_link(path):
            raise Unreadable(*LINK_NOT_FOLLOWED)
        if self.mode(path) in (None, SUBMODULE_MODE):
            raise Missing("is not in git")
        return self._blobs.read(self._entries[path][1], limit)

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        children: dict[str, set[str]] = {}
        for path in self._entries:
            while path:
                path, _, name = path.rpartition("/")
                known = path in children
                children.setdefault(path, set()).add(name)
                if known:
                    break
        return children

    def exists(self, path: str) -> bool:
        path = posixpath.normpath(path)
        if path in self._entries or path in self._children or path == ".":
            return True
        # What lies behind a link or in a submodule cannot be seen from here, so it is not called missing.
        parts = path.split("/")
        return any(
            self.mode("/".join(parts[:at])) in (LINK_MODE, SUBMODULE_MODE) for at in range(1, len(parts))
        )

    def is_link(self, path: str) -> bool:
        return self.mode(path) == LINK_MODE

    def resolve(self, path: str) -> str | None:
        for _ in range(_MOST_LINK_HOPS):
            path = posixpath.normpath(path)
            if is_outside(path):
                return None
            parts = path.split("/")
            at = next((at for at in range(1, len(parts) + 1) if self.is_link("/".join(parts[:at]))), None)
            if at is None:
                return path
            target = self._blobs.read(self._entries["/".join(parts[:at])][1]).decode(errors="replace")
            path = posixpath.join(*parts[: at - 1], target, *parts[at:])
        return None

    def spellings(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._spellings:
            self._spellings[folder] = by_folded_case(self._children.get(folder, ()))
        return self._spellings[folder]

    def files(self, folder: str) -> list[str]:
        prefix = f"{folder}/" if folder else ""
        return [
            path
            for path, (mode, _) in self._entries.items()
            if path.startswith(prefix) and mode != SUBMODULE_MODE
        ]

    def learning_files(self, config: Config) -> list[str]:
        return [location.path for location in config.located(self.files(""))]
