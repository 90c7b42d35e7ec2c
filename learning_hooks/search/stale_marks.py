"""Saying that a learning is stale where there is no time to read history: in `recall` and agent hooks.

Verdicts are cached for as long as HEAD and the learning stay the same.
"""

import json
import os
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from learning_hooks.core.errors import UserError
from learning_hooks.repo.disk import replace_cache_file
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import cache_folder
from learning_hooks.search.record import Record

if TYPE_CHECKING:
    from learning_hooks.search.staleness import Loss

_MOST_SECONDS = 1.5


def stale_marks(
    repository: Repository, records: Iterable[Record], seconds: float = _MOST_SECONDS
) -> dict[str, str]:
    """By path, for those that are stale. If the source is too much to read in time, the last mark stands."""
    citing = [record for record in records if record.cited or record.identifiers]
    if not citing:
        return {}
    try:
        verdicts = _Verdicts(repository)
    except UserError as error:
        repository.warnings.append(f"stale learnings are not marked: {error}")
        return {}
    unknown = [record for record in citing if not verdicts.is_current(record)]
    marks = verdicts.marks(citing)
    if unknown and verdicts.head and seconds > 0:
        from learning_hooks.search.staleness import CodeHistory

        history = CodeHistory(repository, verdicts.head, time.monotonic() + min(seconds, _MOST_SECONDS))
        with suppress(UserError):
            found = _marks(history.stale(unknown))
            if history.is_late and seconds < _MOST_SECONDS:  # a later call may have more time
                return marks | found
            verdicts.store(unknown, marks | found if history.is_late else found)
            return verdicts.marks(citing)
    return marks


def remember(repository: Repository, records: Sequence[Record], stale: "Mapping[str, list[Loss]]") -> None:
    """Keeps the verdicts of a full search, which had all the time it needed."""
    _Verdicts(repository).store(records, _marks(stale))


def _marks(stale: "Mapping[str, list[Loss]]") -> dict[str, str]:
    from learning_hooks.secrets.mask import mask

    return {path: mask(f"stale: {losses[0]}") for path, losses in stale.items()}


class _Verdicts:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        folder = cache_folder(repository.root)
        self._file = folder and os.path.join(folder, "stale.json")
        self.head = repository.git.head() if folder else ""
        # By a digest of the learning: the commit, and the mark or "".
        self._stored: dict[str, tuple[str, str]] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError), open(self._file or "", "rb") as file:
            self._stored = {key: (str(head), str(mark)) for key, (head, mark) in json.load(file).items()}

    def _key(self, record: Record) -> str:
        content = b""
        with suppress(UserError):
            content = self._repository.read(record.path)
        return f"{zlib.crc32(os.fsencode(record.path)):08x} {zlib.crc32(content):08x}"

    def is_current(self, record: Record) -> bool:
        return self._stored.get(self._key(record), ("", ""))[0] == self.head

    def marks(self, records: Sequence[Record]) -> dict[str, str]:
        marks = ((record.path, self._stored.get(self._key(record), ("", ""))[1]) for record in records)
        return {path: mark for path, mark in marks if mark}

    def store(self, records: Sequence[Record], marks: Mapping[str, str]) -> None:
        new = {self._key(record): (self.head, marks.get(record.path, "")) for record in records}
        renewed = {key.partition(" ")[0] for key in new}
        kept = (each for each in self._stored.items() if each[0].partition(" ")[0] not in renewed)
        self._stored = dict(kept) | new
        if self._file and self.head:
            replace_cache_file(self._file, json.dumps(self._stored).encode())
