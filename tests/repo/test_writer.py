import errno
import itertools
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from learning_hooks.core.edits import Change, move
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.repo import writer
from learning_hooks.repo.writer import apply_changes
from tests.notes import PATH, SHARED, note, token
from tests.repository import Repository, posix_only, windows_only

# Runs the real command, and interferes just before its Nth rename, link or removal of a working file.
INTERFERE = """
import os, sys
from learning_hooks.main import main
number, how = int(sys.argv.pop(1)), sys.argv.pop(1)
def audit(event, arguments):
    global number
    target = {"os.rename": 1, "os.link": 1, "os.remove": 0}.get(event)
    if target is not None and str(arguments[target]).endswith(".md"):
        number -= 1
        if number == 0 and how == "fail":
            number += event == "os.link"  # and the rename that stands in for it
            raise OSError(28, "No space left on device")
        if number == 0:
            os.kill(os.getpid(), int(how))
sys.addaudithook(audit)
main()
"""
COMMANDS = {"fix": ["--fix"], "promote": ["promote", PATH, "--yes"], "archive": ["archive", PATH]}


@pytest.fixture
def stocked(repo):
    repo.write(PATH, note("## Insight\n\nAlways cap retries of the importer at three.", "tags: a, b"))
    repo.write(f"{SHARED}/README.md", "[Retries](2026-03-19-ana-retries.md)\n")
    repo.write("CLAUDE.md", "# Shop\n")
    repo.commit()
    return repo


def run_with_interference(repo, verb, step, how):
    """The files before, after a clean run, and after the run that was interfered with."""
    before = repo.files()
    assert repo.lint(*COMMANDS[verb]).code == 0
    after = repo.files()
    repo.git("reset", "--hard")
    repo.git("clean", "-dfq")
    result = repo.run(sys.executable, "-c", INTERFERE, str(step), str(how), *COMMANDS[verb])
    assert result.code != 0
    return before, after, repo.files()


STEPS = [("fix", 1), ("promote", 1), ("promote", 2), ("archive", 1), ("archive", 2), ("archive", 3)]


@pytest.mark.parametrize(("verb", "step"), STEPS)
def test_a_failed_step_is_rolled_back(stocked, verb, step):
    before, _, now = run_with_interference(stocked, verb, step, "fail")
    assert now == before


@posix_only
@pytest.mark.parametrize(("verb", "step"), STEPS)
def test_termination_waits_for_the_whole_change(stocked, verb, step):
    _, after, now = run_with_interference(stocked, verb, step, int(signal.SIGTERM))
    assert now == after


@posix_only
@pytest.mark.parametrize(("verb", "step"), STEPS)
def test_a_kill_loses_no_text(stocked, verb, step):
    before, after, now = run_with_interference(stocked, verb, step, int(signal.SIGKILL))
    assert all(now.get(path) in (before.get(path), after.get(path)) for path in before | after)
    assert any(b"Always cap" in content for path, content in now.items() if path.endswith("retries.md"))
    if verb == "promote":
        assert stocked.lint(*COMMANDS[verb]).code == 0
        assert stocked.files().items() >= after.items()


@posix_only
@pytest.mark.parametrize("verb", COMMANDS)
def test_no_room_to_write_changes_nothing(stocked, verb):
    before = stocked.files()
    result = stocked.run("bash", "-c", 'ulimit -f 0; exec learning-lint "$@"', "-", *COMMANDS[verb])
    assert result.code == 2
    assert result.err.startswith("error: ")
    assert stocked.files() == before


@pytest.mark.parametrize("expected", [None, b"older"])
def test_somebody_elses_file_is_never_overwritten(tmp_path, expected):
    (tmp_path / "a").write_bytes(b"theirs")
    with pytest.raises(Refused):
        apply_changes(str(tmp_path), [Change("b", None, b"new"), Change("a", expected, b"ours")])
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"theirs")]


@posix_only
def test_the_mode_is_kept(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "a").chmod(0o640)
    apply_changes(str(tmp_path), [Change("a", b"old", b"new")])
    assert os.stat(tmp_path / "a").st_mode & 0o777 == 0o640


@posix_only
def test_the_mode_follows_a_learning_that_moves(stocked):
    archived = PATH.replace(SHARED, f"{SHARED}/archive")
    (stocked.root / PATH).chmod(0o750)  # No umask gives a new file this mode.
    stocked.lint("archive", PATH)
    assert os.stat(stocked.root / archived).st_mode & 0o777 == 0o750
    stocked.lint("restore", archived)
    assert os.stat(stocked.root / PATH).st_mode & 0o777 == 0o750


def test_a_file_is_created_where_hard_links_are_not(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    apply_changes(str(tmp_path), [Change("a", None, b"new")])
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"new")]


@pytest.mark.parametrize(
    "command", [*COMMANDS.values(), ["capture", "--confirm", PATH], ["review", "--keep", PATH]]
)
def test_splitting_a_hard_link_is_said(stocked, command):
    os.link(stocked.root / PATH, stocked.root / "other-name")
    result = stocked.lint(*command)
    assert result.code == 0
    assert "hard link" in result.text


@pytest.mark.parametrize("form", ["full", "json"])
def test_a_redaction_that_leaves_the_value_under_another_name_fails(repo, form):
    repo.write(PATH, note(f"Use {token()} here."))
    os.link(repo.root / PATH, repo.root / "other-name")
    result = repo.lint("check", "--fix", "--unsafe-fixes", "--format", form)
    assert result.code == 1
    assert "hard link" in result.out
    assert token() not in repo.read(PATH) + result.text


@posix_only
def test_checkouts_that_share_a_linked_folder_share_its_lock(repo, tmp_path, monkeypatch):
    (tmp_path / "checkout").mkdir()
    (tmp_path / "checkout/thoughts").symlink_to(repo.root)
    monkeypatch.setattr(writer, "_LOCK_WAIT_SECONDS", 0)
    with (
        writer.hold_lock(str(repo.root)),
        ThreadPoolExecutor() as pool,
        pytest.raises(CannotRun, match="lock"),
    ):
        pool.submit(apply_changes, str(tmp_path / "checkout"), [Change("thoughts/a", None, b"new")]).result()


@posix_only
def test_writers_take_turns_on_a_file_system_without_locks(repo, monkeypatch):
    def refuse_to_lock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    def count_up(_):
        with writer.hold_lock(str(repo.root)):
            before = repo.read("n").encode()
            apply_changes(str(repo.root), [Change("n", before, before + b"1")])

    monkeypatch.setattr("fcntl.flock", refuse_to_lock)
    repo.write("n", "")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_up, range(12)))
    assert repo.read("n") == "1" * 12
    (repo.root / ".git/.learning-lint.lock").mkdir()
    monkeypatch.setattr(writer, "_LOCK_WAIT_SECONDS", 0)
    with pytest.raises(CannotRun, match="delete"):
        count_up(0)


def test_a_replace_that_windows_refuses_is_tried_again(repo, monkeypatch):
    repo.write("a.md", "old")
    refusal = PermissionError(errno.EACCES, "Access is denied")
    refusal.winerror = 5
    refusals, replace = [refusal, refusal], os.replace

    def replace_once_closed(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_once_closed)
    apply_changes(str(repo.root), [Change("a.md", b"old", b"new")])
    assert repo.files() == {"a.md": b"new"}


@windows_only
@pytest.mark.parametrize(("after", "files"), [(b"new", {"a.md": b"new"}), (None, {})])
def test_a_file_that_is_open_for_a_moment_is_waited_for(repo, after, files):
    repo.write("a.md", "old")
    with open(repo.root / "a.md") as held:
        threading.Timer(0.3, held.close).start()
        apply_changes(str(repo.root), [Change("a.md", b"old", after)])
    assert repo.files() == files


@windows_only
def test_a_file_that_stays_open_changes_nothing(repo):
    repo.write("a.md", "old")
    repo.write("b.md", "old")
    changes = [Change("a.md", b"old", b"new"), Change("b.md", b"old", b"new")]
    with open(repo.root / "b.md"), pytest.raises(CannotRun, match="open in another program"):
        apply_changes(str(repo.root), changes)
    assert repo.files() == {"a.md": b"old", "b.md": b"old"}


def test_a_change_of_letter_case_leaves_one_file(tmp_path):
    (tmp_path / "Notes.md").write_bytes(b"old")
    assert apply_changes(str(tmp_path), move("Notes.md", "notes.md", b"old", b"new")) == []
    assert Repository(tmp_path).files() == {"notes.md": b"new"}


def test_a_move_does_not_take_the_place_of_another_name_for_its_file(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    os.link(tmp_path / "a", tmp_path / "b")
    with pytest.raises(Refused, match="b already exists"):
        apply_changes(str(tmp_path), move("a", "b", b"old", b"new"))
    assert apply_changes(str(tmp_path), move("a", "c", b"old", b"new")) == ["c"]
    assert Repository(tmp_path).files() == {"b": b"old", "c": b"new"}


def test_a_name_that_is_taken_at_the_last_moment_undoes_the_other_changes(tmp_path, monkeypatch):
    def take_the_name_first(source, target, link=os.link):
        if target.endswith("last"):
            (tmp_path / "last").write_bytes(b"theirs")
        link(source, target)

    for name in ("edited", "deleted"):
        (tmp_path / name).write_bytes(b"old")
    monkeypatch.setattr(os, "link", take_the_name_first)
    changes = [Change("edited", b"old", b"new"), Change("deleted", b"old", None), Change("new", None, b"new")]
    with pytest.raises(CannotRun, match="nothing was changed"):
        apply_changes(str(tmp_path), [*changes, Change("last", None, b"ours")])
    assert Repository(tmp_path).files() == {"edited": b"old", "deleted": b"old", "last": b"theirs"}


@posix_only
def test_a_root_that_cannot_be_locked_is_not_waited_for(tmp_path):
    with pytest.raises(CannotRun, match="cannot take the write lock: No such file"):
        apply_changes(str(tmp_path / "gone"), [Change("a", None, b"new")])


def test_a_write_gives_the_signals_back_to_their_handlers(tmp_path):
    before = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    apply_changes(str(tmp_path), [Change("a", None, b"new")])
    assert [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)] == before


def test_a_file_that_windows_goes_on_refusing_is_said_to_be_open(tmp_path, monkeypatch):
    def refuse(*_):
        refusal = PermissionError(errno.EACCES, "Access is denied")
        refusal.winerror = 32
        raise refusal

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", refuse)
    clock = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    with pytest.raises(CannotRun, match="cannot write a: a file is read-only, or open in another program"):
        apply_changes(str(tmp_path), [Change("a", b"old", b"new")])
    assert Repository(tmp_path).files() == {"a": b"old"}
