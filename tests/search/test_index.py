import os
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from learning_hooks import api
from learning_hooks.search.index import Index, make_entry
from learning_hooks.search.ranking import Parts
from learning_hooks.search.record import Group
from tests.notes import PATH, note, path_of, token
from tests.search.test_record import record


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


KEYS = {"a.md": b"a", "b.md": b"b"}
ZEBRA = Parts("zebra", "", "zebra camel", "", "")


@pytest.fixture
def file(tmp_path):
    file = str(tmp_path / "cache" / "index.sqlite")
    index = Index(file, KEYS, complete=True)
    index.forget_if_masked_otherwise("first")
    index.add("a.md", make_entry(record(note(front="tags: [db]")), [Group.FRONT]))
    index.add("a.md", {Group.WORDS: ZEBRA})
    index.add("b.md", {Group.WORDS: Parts("", "", "camel", "zebra", "ox")})
    index.publish()
    return file


def list_groups(index, path):
    return [group for group in Group if index.has(group, path)]


def test_what_is_published_is_there_for_the_next_run(file):
    index = Index(file, KEYS, complete=True)
    index.forget_if_masked_otherwise("first")
    assert [list_groups(index, path) for path in KEYS] == [[Group.FRONT, Group.WORDS], [Group.WORDS]]
    assert [index.read_fact("tags", "a.md") for _ in range(200)] == [["db"]] * 200
    assert index.read_parts("a.md") == ZEBRA
    assert index.search_terms(["zebra"]) == ["a.md", "b.md"]
    assert index.read_statistics(["zebra", "okapi"]) == (2, {"zebra": (2, 3)}, [2.5, 0, 8, 2.5, 1])
    assert sorted(os.listdir(os.path.dirname(file))) == ["index.sqlite", "index.sqlite.seal"]


def test_other_secrets_empty_it(file):
    index = Index(file, KEYS, complete=True)
    index.forget_if_masked_otherwise("second")
    assert list_groups(index, "a.md") == []


@pytest.mark.parametrize(("complete", "left"), [(True, []), (False, [Group.WORDS])])
def test_only_a_complete_list_of_files_drops_the_others(file, complete, left):
    Index(file, {"a.md": b"a"}, complete).publish()
    assert list_groups(Index(file, KEYS, complete=False), "b.md") == left


def test_a_fact_that_is_added_after_all_were_loaded_can_be_read(file):
    index = Index(file, KEYS, complete=True)
    index.load_facts()
    index.add("b.md", make_entry(record(note(front="tags: [ui]")), [Group.FRONT]))
    assert index.read_fact("tags", "b.md") == ["ui"]
    assert index.find_paths_with("tags", ["ui", "css"]) == {"b.md"}
    assert index.find_paths_with("tags") == {"a.md", "b.md"}
    assert index.find_paths_with("status") == set()


def test_the_file_is_written_only_when_there_is_something_new(file):
    index = Index(file, KEYS, complete=True)
    os.unlink(f"{file}.seal")
    index.publish()
    assert not os.path.exists(f"{file}.seal")
    index.add("b.md", {Group.LESSONS: ["Wait."]})
    assert list_groups(Index(file, KEYS, complete=True), "b.md") == []
    index.publish()
    os.unlink(f"{file}.seal")
    index.publish()
    assert not os.path.exists(f"{file}.seal")
