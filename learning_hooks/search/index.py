"""The index: a disposable SQLite cache of what was worked out from each learning, in the git directory.

A published file is never written again. An update works on a private copy and renames that into place, so
nobody waits for a lock. A seal beside the file holds its fingerprint, which any other write changes.

Each group of facts has a table, with a column of JSON for each fact. A learning has one id in all of them.
"""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any

from learning_hooks import __version__
from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.disk import fingerprint_file
from learning_hooks.search.ranking import WEIGHTS, Parts, Statistics
from learning_hooks.search.record import FACTS_IN, GROUP_OF, Group, Record

LEAST_SQLITE = (3, 9, 0)  # the first with FTS5
_FORMAT = 9  # Raise it when the terms or the meaning of a fact change.
_BIT_OF = {group: 1 << position for position, group in enumerate(Group)}
_PART_COLUMNS = ", ".join(Parts._fields)
_LENGTH_COLUMNS = [f"{part}_length" for part in Parts._fields]
_ROWS_BEFORE_A_COLUMN = 50

Entry = dict[Group, Sequence[Any]]  # by group, the values of one learning's facts


def make_entry(record: Record, groups: Iterable[Group]) -> Entry:
    """Work out all that the index stores about a learning in these groups."""
    entry: Entry = {}
    for group in groups:
        if group is Group.WORDS:
            entry[group] = record.split_into_terms()
        else:
            entry[group] = [getattr(record, name) for name in FACTS_IN[group]]
    return entry


def _write_schema() -> str:
    statements = [
        "CREATE TABLE files (id INTEGER PRIMARY KEY, key, groups);",  # `groups` has a bit for each one stored
        "CREATE TABLE masked_with (secrets_version);",
        f"CREATE VIRTUAL TABLE terms USING fts5({_PART_COLUMNS}, tokenize = ascii);",
        "CREATE VIRTUAL TABLE vocabulary USING fts5vocab(terms, row);",
    ]
    for group in Group:
        columns = _LENGTH_COLUMNS if group is Group.WORDS else FACTS_IN[group]
        statements.append(f"CREATE TABLE {group} (id INTEGER PRIMARY KEY, {', '.join(columns)});")
    return "\n".join(statements)


_SCHEMA = _write_schema()


class Index:
    def __init__(self, file: str | None, keys: Mapping[str, bytes], complete: bool) -> None:
        """A path's key changes whenever its facts may. No path is stored, since a name can hold a secret.

        Unless `keys` are `complete`, the entries of other files are kept.
        """
        _refuse_unfit_sqlite()
        self._file = file
        self._keys = keys
        self._is_private = False
        self._is_changed = False
        self._columns: dict[str, dict[int, str]] = {}  # by fact, and then by id
        self._times_read = Counter[str]()  # by fact
        try:
            rows = self._open_published()
        except (OSError, sqlite3.Error):
            self._db = _create_empty()
            self._is_private = True
            rows = []
        self._group_bits = {row_id: bits for row_id, _, bits in rows}
        unclaimed = {key: row_id for row_id, key, _ in rows}
        self._ids: dict[str, int] = {}  # by path
        for path, key in keys.items():
            if key in unclaimed:
                self._ids[path] = unclaimed.pop(key)
        if complete and unclaimed:
            self._delete(list(unclaimed.values()))

    def _open_published(self) -> list[tuple[int, bytes, int]]:
        """Connect to the file and return its table of files. Raise OSError if it is absent or not ours."""
        if not self._file:
            raise FileNotFoundError
        with open(f"{self._file}.seal", "rb") as seal:
            if seal.read() != _make_seal(self._file):
                raise FileNotFoundError
        self._db = sqlite3.connect(self._file, timeout=0.1)
        self._db.execute("BEGIN")  # Keep one view of the file from here on.
        return self._db.execute("SELECT id, key, groups FROM files").fetchall()

    # Writing

    def add(self, path: str, entry: Entry) -> None:
        self._begin_edit()
        if path not in self._ids:
            self._ids[path] = self._insert("files", None, self._keys[path], 0)
            self._group_bits[self._ids[path]] = 0
        row_id = self._ids[path]
        for group, values in entry.items():
            if group is Group.WORDS:
                self._insert(f"terms (rowid, {_PART_COLUMNS})", row_id, *values)
                self._insert(group, row_id, *map(len, values))
            else:
                self._insert(group, row_id, *map(json.dumps, values))
            self._group_bits[row_id] |= _BIT_OF[group]
        self._db.execute("UPDATE files SET groups = ? WHERE id = ?", (self._group_bits[row_id], row_id))

    def forget_if_masked_otherwise(self, secrets_version: str) -> None:
        """Facts come from masked text, so they hold only while the same files hold the same secrets."""
        row = self._db.execute("SELECT secrets_version FROM masked_with").fetchone()
        stored_version = row[0] if row else ""
        if stored_version == secrets_version:
            return
        # Start a new file, because deleted text lingers in free pages and in the full-text index.
        self._db.close()
        self._db = _create_empty()
        self._is_private = True
        self._ids = {}
        self._group_bits = {}
        self._begin_edit()
        self._insert("masked_with", secrets_version)

    def publish(self) -> None:
        """Put the private copy in the file's place. A read-only or full disk costs only speed."""
        if not self._file or not self._is_changed:
            return
        self._db.commit()
        self._is_changed = False
        draft = f"{self._file}.{os.urandom(4).hex()}"
        try:
            os.makedirs(os.path.dirname(self._file), exist_ok=True)
            with closing(_connect_privately(draft)) as copy:
                self._db.backup(copy)
            os.replace(draft, self._file)
            with open(f"{self._file}.seal", "wb") as seal:
                seal.write(_make_seal(self._file))
        except (OSError, sqlite3.Error):
            pass
        finally:
            with suppress(OSError):
                os.unlink(draft)

    def _begin_edit(self) -> None:
        """Switch to a private copy, unless we have one already."""
        if not self._is_private:
            with closing(self._db) as published:
                self._db = _connect_privately()
                published.backup(self._db)
        self._is_private = True
        self._is_changed = True
        self._columns.clear()

    def _insert(self, table: str, *row: object) -> int:
        marks = ", ".join("?" * len(row))
        return self._db.execute(f"INSERT INTO {table} VALUES ({marks})", row).lastrowid or 0

    def _delete(self, row_ids: list[int]) -> None:
        self._begin_edit()
        for table in ("files", "terms", *Group):
            self._db.executemany(f"DELETE FROM {table} WHERE rowid = ?", [(row_id,) for row_id in row_ids])

    # Reading facts

    def has(self, group: Group, path: str) -> bool:
        return path in self._ids and bool(self._group_bits[self._ids[path]] & _BIT_OF[group])

    def read_fact(self, name: str, path: str) -> Any:
        """Read one row at a time at first. A fact that is asked of many learnings is then read for all."""
        row_id = self._ids[path]
        if name not in self._columns:
            self._times_read[name] += 1
            if self._times_read[name] < _ROWS_BEFORE_A_COLUMN:
                statement = f"SELECT {name} FROM {GROUP_OF[name]} WHERE id = ?"
                return json.loads(self._db.execute(statement, (row_id,)).fetchone()[0])
            self._load_column(name)
        return json.loads(self._columns[name][row_id])

    def load_facts(self) -> None:
        """Read every stored fact, so that `read_fact` needs the database no more until the next write."""
        for name in GROUP_OF.keys() - self._columns.keys():
            self._load_column(name)

    def _load_column(self, name: str) -> None:
        self._columns[name] = dict(self._db.execute(f"SELECT id, {name} FROM {GROUP_OF[name]}"))

    def find_paths_with(self, name: str, needles: Sequence[str] = ()) -> set[str]:
        """Return the paths whose fact `name`, as JSON, holds one of `needles`, or else any text."""
        statement = f"SELECT id FROM {GROUP_OF[name]} WHERE instr({name}, ?) AND length({name}) > 2"
        row_ids: set[int] = set()
        for needle in needles or ['"']:
            row_ids.update(row_id for (row_id,) in self._db.execute(statement, (needle,)))
        if not row_ids:
            return set()
        return {path for path, row_id in self._ids.items() if row_id in row_ids}

    # Searching by terms

    def search_terms(self, query: Sequence[str]) -> list[str]:
        """Return the paths that hold any term, roughly best first."""
        if not query:
            return []
        expression = " OR ".join(_quote_term(term) for term in sorted(set(query)))
        weights = ", ".join(map(str, WEIGHTS))
        statement = f"SELECT bm25(terms, {weights}), rowid FROM terms WHERE terms MATCH ?"
        path_of = {row_id: path for path, row_id in self._ids.items()}
        rows = self._db.execute(statement, (expression,))
        ranked = sorted((rank, path_of[row_id]) for rank, row_id in rows if row_id in path_of)
        return [path for _, path in ranked]

    def read_parts(self, path: str) -> Parts:
        return Parts(*self._db.execute("SELECT * FROM terms WHERE rowid = ?", (self._ids[path],)).fetchone())

    def read_statistics(self, query: Sequence[str]) -> Statistics:
        means = ", ".join(f"avg({column})" for column in _LENGTH_COLUMNS)
        learnings, *lengths = self._db.execute(f"SELECT count(*), {means} FROM {Group.WORDS}").fetchone()
        uses = {}
        for term in set(query):
            row = self._db.execute("SELECT doc, cnt FROM vocabulary WHERE term = ?", (term,)).fetchone()
            if row:
                uses[term] = row
        return Statistics(learnings, uses, lengths)


def _quote_term(term: str) -> str:
    if len(term) == 1 and not term.isascii():  # One character of an unspaced script starts a pair.
        return f'"{term}"*'
    return f'"{term}"'


def _connect_privately(file: str = "") -> sqlite3.Connection:
    """With no name, SQLite keeps the database in memory while it is small, and removes it at the end."""
    db = sqlite3.connect(file)
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -12000;")
    return db


def _create_empty() -> sqlite3.Connection:
    db = _connect_privately()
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


def _make_seal(file: str) -> bytes:
    return f"{__version__} {_FORMAT} {fingerprint_file(file)}{_SCHEMA}".encode()
