"""The search index: a disposable cache of records and terms, in the git directory.

A published index file is never written again. An update works on a copy and renames it into place, so
nobody waits for a lock. A seal beside it holds its size and times, which any other write changes.
"""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from learning_hooks import __version__
from learning_hooks.repo.root import cache_folder
from learning_hooks.search.ranking import WEIGHTS, Parts, Statistics
from learning_hooks.search.record import FACTS

_FORMAT = 2  # raise it when the terms or the meaning of a fact change
_LENGTHS = [f"{part}_length" for part in Parts._fields]
_SCHEMA = f"""
CREATE TABLE files (id INTEGER PRIMARY KEY, path BLOB UNIQUE, signature, {", ".join(_LENGTHS)});
CREATE TABLE records (id INTEGER PRIMARY KEY, {", ".join(FACTS)});
CREATE VIRTUAL TABLE words USING fts5({", ".join(Parts._fields)}, tokenize = ascii);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, row);
"""
_ROWS_BEFORE_A_COLUMN = 50

Entry = tuple[list[Any], Parts]  # the values of FACTS, and the terms
Describe = Callable[[list[str]], list[Entry]]


class Index:
    def __init__(
        self, root: str, paths: Sequence[str], describe: Describe, complete: bool, slack: int
    ) -> None:
        """Brought up to date for `paths`. If they are not `complete`, other files' entries stay.

        Up to `slack` changed files are left `behind` instead, for the caller to read, which is cheaper.
        """
        folder = cache_folder(root)
        self._file = folder and os.path.join(folder, f"index-{__version__}-{_FORMAT}-{len(FACTS)}.sqlite")
        self._columns: dict[str, dict[int, str]] = {}
        self._asked: dict[str, int] = {}
        self.behind: set[str] = set()
        signatures = {path: _signature(f"{root}/{path}") for path in paths}
        try:
            self._db = self._published() or _empty()
            self._refresh(signatures, describe, complete, slack)
        except sqlite3.Error:
            self._db = _empty()
            self._refresh(signatures, describe, complete, slack)

    def _published(self) -> sqlite3.Connection | None:
        if self._file:
            with suppress(OSError), open(f"{self._file}.seal", "rb") as seal:
                if seal.read() == _stamp(os.stat(self._file)).encode():
                    return sqlite3.connect(self._file, timeout=0.1)
        return None

    def _refresh(self, signatures: dict[str, str], describe: Describe, complete: bool, slack: int) -> None:
        self._db.execute("BEGIN")  # one view of the file from here on
        rows = self._db.execute("SELECT path, id, signature FROM files").fetchall()
        known = {
            path.decode(errors="surrogateescape"): (number, signature) for path, number, signature in rows
        }
        outdated = [
            path
            for path, signature in signatures.items()
            if not signature or known.get(path, (0, ""))[1] != signature
        ]
        gone = list(known.keys() - signatures.keys()) if complete else []
        self._ids = {path: number for path, (number, _) in known.items()}
        if len(outdated) + len(gone) <= slack:
            self.behind = set(outdated)
        else:
            published, self._db = self._db, sqlite3.connect(":memory:")
            published.backup(self._db)
            published.close()
            for path in (*outdated, *gone):
                self._forget(path)
            for path, entry in zip(outdated, describe(outdated), strict=True):
                self._add(path, signatures[path], entry)
            self._db.commit()
            self._publish()

    def _forget(self, path: str) -> None:
        if (number := self._ids.pop(path, None)) is not None:
            for table in ("files", "records", "words"):
                self._db.execute(f"DELETE FROM {table} WHERE rowid = ?", (number,))

    def _add(self, path: str, signature: str, entry: Entry) -> None:
        facts, parts = entry
        row = (None, path.encode(errors="surrogateescape"), signature, *map(len, parts))
        number = self._ids[path] = self._insert("files", row)
        self._insert("records", (number, *map(json.dumps, facts)))
        self._insert(f"words (rowid, {', '.join(Parts._fields)})", (number, *parts))

    def _insert(self, table: str, row: tuple[object, ...]) -> int:
        return (
            self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row).lastrowid or 0
        )

    def _publish(self) -> None:
        if not self._file:
            return
        draft = f"{self._file}.{os.getpid()}"
        try:
            os.makedirs(os.path.dirname(draft), exist_ok=True)
            with open(draft, "wb") as file:
                file.write(self._db.serialize())
            os.replace(draft, self._file)
            with open(f"{self._file}.seal", "wb") as seal:
                seal.write(_stamp(os.stat(self._file)).encode())
        except OSError:  # a read-only or full disk costs only speed
            with suppress(OSError):
                os.unlink(draft)

    def fact(self, name: str, path: str) -> Any:
        """One row at a time at first; a fact that is asked of many learnings is then read for all."""
        if name not in self._columns:
            self._asked[name] = self._asked.get(name, 0) + 1
            if self._asked[name] < _ROWS_BEFORE_A_COLUMN:
                rows = self._db.execute(f"SELECT {name} FROM records WHERE id = ?", (self._ids[path],))
                return json.loads(rows.fetchone()[0])
            self._columns[name] = dict(self._db.execute(f"SELECT id, {name} FROM records"))
        return json.loads(self._columns[name][self._ids[path]])

    def having(self, name: str, needle: str = '"') -> set[str]:
        """The paths whose fact `name`, as JSON, holds `needle`; by default, any text."""
        numbers = {
            number
            for (number,) in self._db.execute(f"SELECT id FROM records WHERE instr({name}, ?)", (needle,))
        }
        return {path for path, number in self._ids.items() if number in numbers} if numbers else set()

    def matching(self, query: Sequence[str]) -> Iterator[str]:
        """The paths that hold any term, roughly best first."""
        paths = {number: path for path, number in self._ids.items()}
        # One character of an unspaced script is the start of a pair.
        expression = " OR ".join(
            f'"{term}"' + "*" * (len(term) == 1 and not term.isascii()) for term in sorted(set(query))
        )
        weights = ", ".join(map(str, WEIGHTS))
        statement = f"SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words, {weights})"
        return (paths[number] for (number,) in self._db.execute(statement, (expression,)))

    def parts(self, path: str) -> Parts:
        return Parts(*self._db.execute("SELECT * FROM words WHERE rowid = ?", (self._ids[path],)).fetchone())

    def statistics(self, query: Sequence[str]) -> Statistics:
        means = ", ".join(f"avg({length})" for length in _LENGTHS)
        learnings, *lengths = self._db.execute(f"SELECT count(*), {means} FROM files").fetchone()
        statement = "SELECT doc, cnt FROM vocabulary WHERE term = ?"
        uses = {term: row for term in set(query) for row in self._db.execute(statement, (term,))}
        return Statistics(learnings, uses, lengths)


def _empty() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.executescript(_SCHEMA)
    return db


def _signature(path: str) -> str:
    """Empty for a file so fresh that another write could still leave its times unchanged."""
    try:
        status = os.lstat(path)
    except OSError:
        return ""
    tick = 2 * 10**9 if status.st_mtime_ns % 10**9 == 0 else 2 * 10**7
    if 0 <= time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) < tick:
        return ""
    return _stamp(status)


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
