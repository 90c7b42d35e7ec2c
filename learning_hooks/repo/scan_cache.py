"""Scan many files for secrets, and remember where they stand so that an unchanged file is scanned once.

The cache holds positions only. A value is read from its file each time, and so is a file's name.

The parsers are imported only once a file is read: YAML's would cost a silent agent event a fifth of its time.
"""

import os
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import PLAIN
from learning_hooks.core.tree import Tree
from learning_hooks.repo.root import cache_folder
from learning_hooks.repo.sealed_cache import code_version, load_sealed, save_sealed
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.secrets.mask import find_spans
from learning_hooks.secrets.text import Span

# The secrets in a file's name, those in its text, and its `promoted_to`. marshal stores only plain tuples.
_Entry = tuple[list[Span], list[Span], list[str]]

_FILES_AT_ONCE = 1500  # which bounds the memory that a batch from git takes


class StillIndexing(CannotRun):
    """The time ran out. The work so far is saved, and the next run goes on from there."""


class Holder(NamedTuple):
    """A file with a secret in its name or its text."""

    path: str
    version: str  # changes whenever the file does
    text: str
    name_spans: list[Span]
    text_spans: list[Span]

    def values(self) -> list[str]:
        in_name = [self.path[start:end] for start, end in self.name_spans]
        in_text = [self.text[start:end] for start, end in self.text_spans]
        return in_name + in_text


class ScanResult(NamedTuple):
    holders: list[Holder]
    promoted_to: set[str]  # the files that the scanned learnings say their rules went to


class ScanCache:
    def __init__(
        self, root: str, name: str, tree: Tree, find_in_text: Callable[[str], list[Span]] = find_spans
    ) -> None:
        self._tree = tree
        self._find_in_text = find_in_text
        self._seal = code_version("core", "secrets")
        self._file: str | None = None
        self._entries: dict[str, _Entry] = {}
        self._versions_seen: set[str] = set()
        self._is_changed = False
        folder = cache_folder(root)
        if folder:
            # A hook manager runs an install of its own, which would otherwise evict that of the agent's hook.
            install = zlib.crc32(os.fsencode(__file__))
            self._file = os.path.join(folder, f"secrets-{name}-{install:08x}")
            self._entries = load_sealed(self._file, self._seal)

    def add_clean(self, paths: Iterable[str]) -> None:
        """Enter files that are known to have no secret and no `promoted_to`."""
        for version in map(self._version, paths):
            if version not in self._entries:
                self._entries[version] = ([], [], [])
                self._is_changed = True

    def scan(self, paths: Sequence[str], deadline: float | None = None) -> ScanResult:
        """Raise StillIndexing if `time.monotonic()` passes `deadline` while files are left to scan."""
        versions = {path: self._version(path) for path in paths}
        self._versions_seen.update(versions.values())
        new_paths = [path for path in paths if versions[path] not in self._entries]
        for start in range(0, len(new_paths), _FILES_AT_ONCE):
            batch = new_paths[start : start + _FILES_AT_ONCE]
            self._tree.preload(batch)
            entries = map_on_all_cores(partial(self._scan_file, deadline), batch, "Scanning")
            for path, entry in zip(batch, entries, strict=True):
                if entry is not None:
                    self._entries[versions[path]] = entry
                    self._is_changed = True
            if None in entries:
                self.save()
                raise StillIndexing("the learnings are still being indexed")

        result = ScanResult([], set())
        for path, version in versions.items():
            name_spans, text_spans, promoted_to = self._entries[version]
            result.promoted_to.update(promoted_to)
            if name_spans or text_spans:
                result.holders.append(Holder(path, version, self._read(path), name_spans, text_spans))
        return result

    def knows_other_holders(self) -> bool:
        """Tell whether a file that this run has not seen held a secret when it was last scanned."""
        for version, (name_spans, text_spans, _) in self._entries.items():
            if (name_spans or text_spans) and version not in self._versions_seen:
                return True
        return False

    def forget_other_files(self) -> None:
        for version in self._entries.keys() - self._versions_seen:
            del self._entries[version]
            self._is_changed = True

    def save(self) -> None:
        if self._file and self._is_changed:
            save_sealed(self._file, self._seal, self._entries)
            self._is_changed = False

    def _version(self, path: str) -> str:
        # A file that was only just written has no signature, and must match no entry.
        signature = self._tree.signature(path) or os.urandom(8).hex()
        return f"{zlib.crc32(os.fsencode(path))} {signature}"

    def _read(self, path: str) -> str:
        """A file that is not UTF-8 can still give a secret away. `check` reports one that cannot be read."""
        from learning_hooks.core.document import Document

        try:
            return Document.of_any_bytes(self._tree.read(path, ATTACHMENT_BYTES)).text
        except Unreadable:
            return ""

    def _scan_file(self, deadline: float | None, path: str) -> _Entry | None:
        from learning_hooks.core.document import Document
        from learning_hooks.core.learning import Learning

        if deadline is not None and time.monotonic() > deadline:
            return None
        text = self._read(path)
        promoted_to = []
        if "promoted_to" in text:
            promoted_to = Learning(Location(path, "", PLAIN), Document(text)).promoted_to
        return find_spans(path), self._find_in_text(text), promoted_to
