import os
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from learning_hooks import api
from tests.notes import PATH, note, path_of, token


def found(repo, query):
    result = repo.lint("recall", query, "--format", "json")
    assert result.code == 0
    assert result.err == ""
    return [each["path"] for each in result.json["results"]]


@pytest.fixture
def index(repo):
    repo.write(PATH, note("The zebra stalls."))
    assert found(repo, "zebra") == [PATH]
    return next((repo.root / ".git/learning-lint").glob("*.sqlite"))


def test_an_edit_that_keeps_size_and_time_is_seen(repo, index):
    status = (repo.root / PATH).stat()
    repo.write(PATH, note("The camel stalls."))
    os.utime(repo.root / PATH, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert found(repo, "zebra") == []
    assert found(repo, "camel") == [PATH]


def test_a_move_is_seen(repo, index):
    (repo.root / PATH).rename(repo.root / path_of("moved"))
    assert found(repo, "zebra") == [path_of("moved")]


def test_deleted_learnings_no_longer_make_a_word_common(repo):
    repo.write(PATH, note("The zebra stalls."))
    for number in range(3):
        repo.write(path_of(f"kept-{number}"), note("The camel stalls."))
    old = [repo.write(path_of(f"old-{number}"), note("The zebra stalls.")) for number in range(8)]
    assert "kept" in found(repo, "zebra camel")[0]
    for path in old:
        (repo.root / path).unlink()
    assert found(repo, "zebra camel")[0] == PATH


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:5000], lambda data: data.replace(b"zebra", b"zebrx")]
)
@pytest.mark.parametrize("keeps_time", [False, True])
def test_damage(repo, index, damage, keeps_time):
    status = index.stat()
    index.write_bytes(damage(index.read_bytes()))
    if keeps_time:
        os.utime(index, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert found(repo, "zebra") == [PATH]


def test_a_lock(repo, index):
    with closing(sqlite3.connect(index)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        repo.write(path_of("new"), note("The camel stalls."))
        assert found(repo, "camel") == [path_of("new")]


def test_an_old_sqlite_is_named(repo, monkeypatch):
    repo.write(PATH, note())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.7.17")
    with pytest.raises(api.CannotRun, match=r"needs SQLite 3\.9\.0 .* has SQLite 3\.7\.17"):
        api.recall(repo.root, "retries")


def test_a_sqlite_without_fts5_is_named_even_if_there_is_an_index(repo, index, monkeypatch):
    class WithoutFts5(sqlite3.Connection):
        def execute(self, statement, *values):
            return super().execute(statement.replace("fts5", "absent"), *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutFts5))
    with pytest.raises(api.CannotRun, match="without FTS5"):
        api.recall(repo.root, "zebra")


def test_the_old_file_is_closed_when_a_new_secret_replaces_it(repo, index, monkeypatch):
    """Windows cannot replace a file that is open."""
    connect = sqlite3.connect
    to_the_file = []

    def connect_and_keep(file, **options):
        connection = connect(file, **options)
        if os.path.basename(file) == index.name:
            to_the_file.append(connection)
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_and_keep)
    repo.write("thoughts/shared/learnings/staging.toml", f'token = "{token()}"\n')
    api.recall(repo.root, "zebra")
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        to_the_file[0].execute("SELECT 1")
