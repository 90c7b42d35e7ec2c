import os
import select
import signal

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.crash_log import Crash
from learning_hooks.repo.workers import in_background, map_on_all_cores
from tests.repository import posix_only


@pytest.fixture(autouse=True)
def forking(monkeypatch):
    monkeypatch.setattr("learning_hooks.repo.workers._with_progress", lambda jobs, label: jobs)


@pytest.mark.parametrize("jobs", [200, 1001, 7679, 240_000 - 1])
def test_results_keep_their_order(jobs):
    assert map_on_all_cores(str, range(jobs), "") == [str(number) for number in range(jobs)]


@posix_only
@pytest.mark.skipif(os.cpu_count() < 2, reason="needs a second core")
def test_a_worker_that_dies_is_not_a_clean_result():
    parent, (reader, writer) = os.getpid(), os.pipe()

    def work(job):
        if os.getpid() != parent:
            os.write(writer, b".")
            os._exit(9)
        if job > 100:
            select.select([reader], [], [], 30)  # or this process could take every job

    with pytest.raises(CannotRun):
        map_on_all_cores(work, range(1000), "")


def test_progress_reaches_its_end_whoever_does_the_work(monkeypatch):
    shown = []

    def with_progress(batches, label):
        for batch in batches:
            yield batch
            shown.extend(batch)

    monkeypatch.setattr("learning_hooks.repo.workers._with_progress", with_progress)
    assert map_on_all_cores(abs, range(20_000), "") == shown == list(range(20_000))


def test_a_workers_exception_reaches_the_user():
    def work(job):
        if job == 999:
            raise PermissionError(13, "Permission denied", "notes/a.md")

    with pytest.raises((CannotRun, PermissionError), match="Permission denied"):
        map_on_all_cores(work, range(1000), "")


@posix_only
@pytest.mark.skipif(os.cpu_count() < 2, reason="needs a second core")
def test_work_in_the_background_runs_in_another_process():
    assert in_background(lambda: [os.getppid()])() == [os.getpid()]


@posix_only
def test_a_caller_may_ignore_the_end_of_its_children():
    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        assert in_background(lambda: [1])() == [1]
    finally:
        signal.signal(signal.SIGCHLD, before)


@posix_only
@pytest.mark.skipif(os.cpu_count() < 2, reason="needs a second core")
@pytest.mark.parametrize(
    ("error", "kind", "message"),
    [
        (PermissionError(13, "Permission denied", "a.md"), CannotRun, "^a.md: Permission denied$"),
        (ValueError("cannot take 'data'"), Crash, "ValueError: cannot take •••"),
    ],
)
def test_a_failure_in_the_background_comes_back_as_words(error, kind, message):
    def work():
        raise error

    with pytest.raises(kind, match=message):
        in_background(work)()


@pytest.mark.parametrize("cores", [1, None])
def test_without_a_second_core_the_caller_does_the_work(monkeypatch, cores):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert in_background(lambda: [os.getpid()])() == [os.getpid()]


def test_a_system_that_cannot_fork_gets_every_result(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    assert map_on_all_cores(abs, range(1000), "") == list(range(1000))


@posix_only
def test_no_pipe_is_left_behind():
    before = os.listdir("/dev/fd")
    map_on_all_cores(abs, range(1000), "")
    assert os.listdir("/dev/fd") == before
