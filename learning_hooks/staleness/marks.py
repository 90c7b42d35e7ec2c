"""Saying that a learning is stale where there is little time to read history: in `recall` and agent hooks.

Verdicts are cached for as long as HEAD and the learning stay the same.
"""

import json
import os
import re
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from learning_hooks.core.errors import Unreadable, UserError
from learning_hooks.repo.disk import replace_cache_file
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import cache_folder
from learning_hooks.staleness.losses import Located, Loss

_MOST_SECONDS = 1.5
# A learning with no code, path or command cannot be stale, and git is not started for it.
_COULD_CITE = re.compile(rb"[`/]|~~~|\n    |\.[A-Za-z]|file\b|(?:npm|yarn|bun) ")


def stale_marks(
    repository: Repository, records: Iterable[Located], seconds: float = _MOST_SECONDS
) -> dict[str, str]:
    """Return the mark of each stale learning. Where time runs out, the last mark stands."""
    try:
        return _find_marks(repository, list(records), min(seconds, _MOST_SECONDS))
    except UserError as error:
        repository.warnings.append(f"stale learnings are not marked: {error}")
        return {}


def remember(repository: Repository, records: Sequence[Located], stale: Mapping[str, list[Loss]]) -> None:
    """Keep the verdicts of a full search, which had all the time it needed."""
    _VerdictCache(repository).store(records, _write_marks(repository, stale))


def _find_marks(repository: Repository, records: list[Located], seconds: float) -> dict[str, str]:
    records = [record for record in records if _COULD_CITE.search(_read(repository, record.location.path))]
    if not records:
        return {}
    cache = _VerdictCache(repository)
    last_marks = cache.list_marks(records)
    unknown = [record for record in records if not cache.is_current(record)]
    if not unknown or not cache.head or seconds <= 0:
        return last_marks
    # Most events find their verdicts cached, and so never load the search.
    from learning_hooks.staleness.history import CodeHistory

    history = CodeHistory(repository, cache.head, time.monotonic() + seconds)
    marks = _write_marks(repository, history.stale(unknown))
    if history.is_late:
        marks = last_marks | marks
        if seconds < _MOST_SECONDS:  # a later call may have more time
            return marks
    cache.store(unknown, marks)
    return cache.list_marks(records)


def _write_marks(repository: Repository, stale: Mapping[str, list[Loss]]) -> dict[str, str]:
    return {path: repository.secrets.mask(f"stale: {losses[0]}") for path, losses in stale.items()}


class _Verdict(NamedTuple):
    text_digest: str  # of the learning
    head: str
    mark: str  # empty if it is not stale


class _VerdictCache:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._file = ""
        self._verdicts: dict[str, _Verdict] = {}  # by a digest of the learning's path
        self.head = ""
        folder = cache_folder(repository.root)
        if folder:
            self._file = os.path.join(folder, "stale.json")
            self._verdicts = _load_verdicts(self._file)
            self.head = repository.git.head()

    def is_current(self, record: Located) -> bool:
        verdict = self._find_verdict(record)
        return verdict is not None and verdict.head == self.head

    def list_marks(self, records: Sequence[Located]) -> dict[str, str]:
        marks = {}
        for record in records:
            verdict = self._find_verdict(record)
            if verdict and verdict.mark:
                marks[record.location.path] = verdict.mark
        return marks

    def store(self, records: Sequence[Located], marks: Mapping[str, str]) -> None:
        for record in records:
            path = record.location.path
            verdict = _Verdict(self._digest_text(path), self.head, marks.get(path, ""))
            self._verdicts[_digest(os.fsencode(path))] = verdict
        if self.head:
            replace_cache_file(self._file, json.dumps(self._verdicts).encode())

    def _find_verdict(self, record: Located) -> _Verdict | None:
        """Return the last verdict on the learning, unless it has been edited since."""
        path = record.location.path
        verdict = self._verdicts.get(_digest(os.fsencode(path)))
        if verdict and verdict.text_digest == self._digest_text(path):
            return verdict
        return None

    def _digest_text(self, path: str) -> str:
        return _digest(_read(self._repository, path))


def _read(repository: Repository, path: str) -> bytes:
    try:
        return repository.read(path)
    except Unreadable:
        return b""


def _digest(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _load_verdicts(file: str) -> dict[str, _Verdict]:
    try:
        with open(file, "rb") as stream:
            return {key: _Verdict(*map(str, fields)) for key, fields in json.load(stream).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}  # there is none yet, or it is damaged and will be written anew
