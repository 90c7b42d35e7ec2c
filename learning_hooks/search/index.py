"""The index: a disposable SQLite cache of what was worked out from each learning, in the git directory.

A published file is never written again. An update works on a private copy and renames that into place, so
nobody waits for a lock. A seal beside the file holds its fingerprint, which any other write changes.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any

from learning_hooks import __version__
from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.disk import fingerprint_file
from learning_hooks.search.ranking import WEIGHTS, Parts, Statistics
from learning_hooks.search.record import GROUP_OF, GROUPS, WORDS

LEAST_SQLITE = (3, 9, 0)  # the first with FTS5
_FORMAT = 8  # raise it when the terms or the meaning of a fact change
_BITS = {group: 1 << at for at, group in enumerate(GROUPS)}
_PARTS = ", ".join(Parts._fields)
_LENGTHS = [f"{part}_length" for part in Parts._fields]
_COLUMNS = {group: ", ".join(_LENGTHS if group == WORDS else names) for group, names in GROUPS.items()}
_SCHEMA = f"""
CREATE TABLE files (id INTEGER PRIMARY KEY, key, groups);
CREATE TABLE masked_with (secrets_version);
{"".join(f"CREATE TABLE {group} (id INTEGER PRIMARY KEY, {names});" for group, names in _COLUMNS.items())}
CREATE VIRTUAL TABLE terms USING fts5({_PARTS}, tokenize = ascii);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(terms, row);
"""
_ROWS_BEFORE_A_COLUMN = 50

Entry = Mapping[str, Sequence[Any]]  # by group, the values of its facts


class Index:
    def __init__(self, file: str | None, keys: Mapping[str, bytes], complete: bool) -> None:
        """A path's key changes whenever its facts may. No path is stored, since a name can hold a secret.

        Unless `keys` are `complete`, the entries of other files are kept.
        """
        _refuse_unfit_sqlite()
        self._file, self._keys = file, keys
        self._is_private = self._is_changed = False
        self._columns: dict[str, dict[int, str]] = {}
        self._asked: dict[str, int] = {}
        try:
            rows = self._open_published()
        except (OSError, sqlite3.Error):
            self._db, self._is_private, rows = _empty(), True, []
        known = {key: number for number, key, _ in rows}
        self._ids = {path: known.pop(key) for path, key in keys.items() if key in known}
        self._stored = {number: groups for number, _, groups in rows}
        if complete and known:
            self._edit()
            for table in ("files", "terms", *GROUPS):
                self._db.executemany(f"DELETE FROM {table} WHERE rowid = ?", zip(known.values()))

    def _open_published(self) -> list[tuple[int, bytes, int]]:
        if not self._file:
            raise FileNotFoundError
        with open(f"{self._file}.seal", "rb") as seal:
            if seal.read() != _seal(self._file):
                raise FileNotFoundError
        self._db = sqlite3.connect(self._file, timeout=0.1)
        self._db.execute("BEGIN")  # one view of the file from here on
        return self._db.execute("SELECT id, key, groups FROM files").fetchall()

    def _edit(self) -> None:
        if not self._is_private:
            with closing(self._db) as published:
                self._db = _private()
                published.backup(self._db)
        self._is_private = self._is_changed = True
        self._columns.clear()

    def has(self, group: str, path: str) -> bool:
        return path in self._ids and bool(self._stored[self._ids[path]] & _BITS[group])

    def add(self, path: str, entry: Entry) -> None:
        self._edit()
        if path not in self._ids:
            self._ids[path] = self._insert("files", None, self._keys[path], 0)
            self._stored[self._ids[path]] = 0
        number = self._ids[path]
        for group, values in entry.items():
            if group == WORDS:
                self._insert(f"terms (rowid, {_PARTS})", number, *values[0])
            self._insert(group, number, *(map(len, values[0]) if group == WORDS else map(json.dumps, values)))
            self._stored[number] |= _BITS[group]
        self._db.execute("UPDATE files SET groups = ? WHERE id = ?", (self._stored[number], number))

    def _insert(self, table: str, *row: object) -> int:
        marks = ", ".join("?" * len(row))
        return self._db.execute(f"INSERT INTO {table} VALUES ({marks})", row).lastrowid or 0

    def forget_if_masked_otherwise(self, secrets_version: str) -> None:
        """Facts come from masked text, so they hold only while the same files hold the same secrets."""
        stored = self._db.execute("SELECT secrets_version FROM masked_with").fetchone() or [""]
        if stored[0] == secrets_version:
            return
        # A new file, because deleted text lingers in free pages and in the full-text index.
        self._db.close()
        self._db, self._is_private = _empty(), True
        self._edit()
        self._ids, self._stored = {}, {}
        self._insert("masked_with", secrets_version)

    def publish(self) -> None:
        """A read-only or full disk costs only speed."""
        if not (self._file and self._is_changed):
            return
        self._db.commit()
        self._is_changed = False
        folder, draft = os.path.dirname(self._file), f"{self._file}.{os.urandom(4).hex()}"
        try:
            os.makedirs(folder, exist_ok=True)
            with closing(_private(draft)) as copy:
                self._db.backup(copy)
            os.replace(draft, self._file)
            with open(f"{self._file}.seal", "wb") as seal:
                seal.write(_seal(self._file))
        except (OSError, sqlite3.Error):
            pass
        finally:
            with suppress(OSError):
                os.unlink(draft)

    def fact(self, name: str, path: str) -> Any:
        """One row at a time at first; a fact that is asked of many learnings is then read for all."""
        if name not in self._columns:
            self._asked[name] = self._asked.get(name, 0) + 1
            if self._asked[name] < _ROWS_BEFORE_A_COLUMN:
                statement = f"SELECT {name} FROM {GROUP_OF[name]} WHERE id = ?"
                return json.loads(self._db.execute(statement, (self._ids[path],)).fetchone()[0])
            self._columns[name] = dict(self._db.execute(f"SELECT id, {name} FROM {GROUP_OF[name]}"))
        return json.loads(self._columns[name][self._ids[path]])

    def having(self, name: str, needles: Iterable[str]) -> set[str]:
        """The paths whose fact `name`, as JSON, holds one of `needles` and is not empty."""
        statement = f"SELECT id FROM {GROUP_OF[name]} WHERE instr({name}, ?) AND length({name}) > 2"
        numbers = {number for needle in needles for (number,) in self._db.execute(statement, (needle,))}
        return {path for path, number in self._ids.items() if number in numbers} if numbers else set()

    def matching(self, query: Sequence[str]) -> Iterator[str]:
        """The paths that hold any term, roughly best first."""
        paths = {number: path for path, number in self._ids.items()}
        # One character of an unspaced script is the start of a pair.
        expression = " OR ".join(
            f'"{term}"' + "*" * (len(term) == 1 and not term.isascii()) for term in sorted(set(query))
        )
        weights = ", ".join(map(str, WEIGHTS))
        statement = f"SELECT bm25(terms, {weights}), rowid FROM terms WHERE terms MATCH ?"
        rows = self._db.execute(statement, (expression,)) if query else ()
        return (path for _, path in sorted((rank, paths[number]) for rank, number in rows if number in paths))

    def parts(self, path: str) -> Parts:
        return Parts(*self._db.execute("SELECT * FROM terms WHERE rowid = ?", (self._ids[path],)).fetchone())

    def statistics(self, query: Sequence[str]) -> Statistics:
        means = ", ".join(f"avg({length})" for length in _LENGTHS)
        learnings, *lengths = self._db.execute(f"SELECT count(*), {means} FROM {WORDS}").fetchone()
        statement = "SELECT doc, cnt FROM vocabulary WHERE term = ?"
        uses = {term: row for term in set(query) for row in self._db.execute(statement, (term,))}
        return Statistics(learnings, uses, lengths)


def _private(file: str = "") -> sqlite3.Connection:
    """With no name, SQLite keeps it in memory while it is small, and removes it at the end."""
    db = sqlite3.connect(file)
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -12000;")
    return db


def _empty() -> sqlite3.Connection:
    db = _private()
    db.executescript(_SCHEMA)
    return db


def _refuse_unfit_sqlite() -> None:
    has = f"this Python has SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info >= LEAST_SQLITE:
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE VIRTUAL TABLE trial USING fts5(text)")
            return
        has += " without FTS5"
    needs = f"the index needs SQLite {'.'.join(map(str, LEAST_SQLITE))} or later with FTS5"
    raise CannotRun(f"{needs}, and {has}; install learning-lint with another Python")


def _seal(file: str) -> bytes:
    return f"{__version__} {_FORMAT} {fingerprint_file(file)}{_SCHEMA}".encode()
