"""Files as a commit or the index has them, read from git's objects and never from disk."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Missing, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES, LEARNING_BYTES, refuse_over
from learning_hooks.core.tree import LINK_NOT_FOLLOWED, by_folded_case, with_folders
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
        wanted = [object_id for object_id in dict.fromkeys(ids) if object_id not in self._content]
        unmeasured = [object_id for object_id in wanted if object_id not in self._sizes]
        if unmeasured:
            self._sizes |= self._git.sizes(unmeasured)
        small = [object_id for object_id in wanted if self._sizes[object_id] <= limit]
        for start in range(0, len(small), _BATCH):
            self._content |= self._git.blobs(small[start : start + _BATCH])

    def read(self, object_id: str, limit: int = ATTACHMENT_BYTES) -> bytes:
        """Return one object's content. Raises Unreadable if it is over `limit`."""
        self.load([object_id], limit)
        refuse_over(limit, self._sizes.get(object_id) or len(self._content[object_id]))
        return self._content[object_id]


def list_entries(git: Git, commit: str | None) -> dict[str, tuple[str, str]]:
    """Return the mode and object id of each path in a commit or, with no commit, in the index."""
    if commit in git.kept_listings:
        return git.kept_listings[commit]
    if commit:
        records = git.records("ls-tree", "-r", "--full-tree", commit)
    else:
        records = git.records("ls-files", "--stage")
    entries = {}
    for record in records:
        details, _, path = record.partition("\t")
        if commit:
            mode, _type, object_id = details.split()
        else:
            mode, object_id, _stage = details.split()
        entries[path] = (mode, object_id)
    # A name such as HEAD can move, and so can the index.
    if commit and re.fullmatch("[0-9a-f]{40,}", commit):
        git.kept_listings[commit] = entries
    return entries


class GitTree:
    """The `Tree` of a commit or, with no commit, of the index."""

    def __init__(self, git: Git, commit: str | None) -> None:
        self.commit = commit
        self._git = git
        self._blobs = Blobs(git)
        self._entries = list_entries(git, commit)
        self._spellings: dict[str, dict[str, list[str]]] = {}
        self._searches: dict[tuple[str, ...], list[str]] = {}

    def search(self, text: str, patterns: list[str]) -> list[str]:
        """Return the files that match one of git's `patterns` and hold `text`."""
        question = (text, *patterns)
        if question not in self._searches:
            self._searches[question] = self._git.files_holding(text, [self.commit or "--cached"], patterns)
        return self._searches[question]

    def preload(self, paths: Iterable[str]) -> None:
        self._blobs.load(self.list_ids(paths))

    def list_ids(self, paths: Iterable[str]) -> list[str]:
        """Return the blob of each of the paths that is a file here."""
        entries = (self._entries[path] for path in paths if path in self._entries)
        return [object_id for mode, object_id in entries if mode != SUBMODULE_MODE]

    def signature(self, path: str) -> str:
        return " ".join(self._entries.get(path, ()))

    def mode(self, path: str) -> str | None:
        if path not in self._entries:
            return None
        mode, _ = self._entries[path]
        return mode

    def read(self, path: str, limit: int) -> bytes:
        if self.is_link(path):
            raise Unreadable(*LINK_NOT_FOLLOWED)
        if self.mode(path) in (None, SUBMODULE_MODE):
            raise Missing("is not in git")
        _, object_id = self._entries[path]
        return self._blobs.read(object_id, limit)

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        """The names directly in each folder."""
        children: dict[str, set[str]] = {}
        for path in with_folders(self._entries):
            folder, _, name = path.rpartition("/")
            children.setdefault(folder, set()).add(name)
        return children

    def exists(self, path: str) -> bool:
        path = posixpath.normpath(path)
        if path in self._entries or path in self._children or path == ".":
            return True
        # What lies behind a link or in a submodule cannot be seen from here, so it is not called missing.
        return any(self.mode(above) in (LINK_MODE, SUBMODULE_MODE) for above in with_folders([path]))

    def is_link(self, path: str) -> bool:
        return self.mode(path) == LINK_MODE

    def resolve(self, path: str) -> str | None:
        for _ in range(_MOST_LINK_HOPS):
            path = posixpath.normpath(path)
            if is_outside(path):
                return None
            links = [above for above in with_folders([path]) if self.is_link(above)]
            if not links:
                return path
            link = min(links, key=len)
            _, object_id = self._entries[link]
            target = self._blobs.read(object_id).decode(errors="replace")
            path = posixpath.join(posixpath.dirname(link), target or ".") + path.removeprefix(link)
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
        return [location.path for location in config.locate_all(self.files(""))]
