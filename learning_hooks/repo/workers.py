"""Spreading many small jobs over the machine's cores.

It forks by hand because importing and starting a process pool takes a fifth of a run on 750 files.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from operator import itemgetter
from typing import Any, TypeVar

from learning_hooks.core.errors import CannotRun

Job = TypeVar("Job")
Result = TypeVar("Result")

_BATCH = 64
_JOBS_PER_WORKER = 100
_MOST_WORKERS = 8
_WORTH_PROGRESS = 1500

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
_with_progress: Progress | None = None


def allow_forking(with_progress: Progress) -> None:
    """For a process that is ours alone. Inside another program, every job runs in the caller's thread."""
    global _with_progress
    _with_progress = with_progress


def is_worth_forking(job_count: int) -> bool:
    return job_count >= 2 * _JOBS_PER_WORKER


def map_on_all_cores(work: Callable[[Job], Result], jobs: Sequence[Job], label: str) -> list[Result]:
    """Return the result of each job, in their order."""
    if _with_progress is None or not is_worth_forking(len(jobs)):
        return list(map(work, jobs))
    batches = _batches(jobs)
    # Before any fork, so that the modules and patterns that every job needs are loaded only once.
    done = [(0, list(map(work, batches[0])))]
    # Whichever process is free takes the next number from the pipe, since cores differ in speed and load.
    queue, writer = os.pipe()
    os.write(writer, bytes(range(1, len(batches))))
    os.close(writer)
    try:
        workers = min(_cores(), len(jobs) // _JOBS_PER_WORKER, _MOST_WORKERS)
        others = [in_background(partial(_take_turns, work, batches, queue)) for _ in range(1, workers)]
        progress = _with_progress(batches, label) if len(jobs) >= _WORTH_PROGRESS else ()
        done += _take_turns(work, batches, queue, progress)
        done += [each for collect in others for each in collect()]
    finally:
        os.close(queue)
    return [result for _, results in sorted(done, key=itemgetter(0)) for result in results]


def _batches(jobs: Sequence[Job]) -> list[Sequence[Job]]:
    """The first is one job, since no other core works yet. The last shrink, for all to end together."""
    size = max(_BATCH, len(jobs) // 200 + 1)  # so that one byte can number each
    starts = [0, 1]
    while left := len(jobs) - starts[-1]:
        starts.append(starts[-1] + min(size, left // 4 + 1))
    return [jobs[start:end] for start, end in pairwise(starts)]


def _take_turns(
    work: Callable[[Job], Result],
    batches: list[Sequence[Job]],
    queue: int,
    progress: Iterable[object] = (),
) -> Iterator[tuple[int, list[Result]]]:
    """The batches that this process got, each with its number. `progress` has a step for every batch."""
    steps, shown = iter(progress), 0
    while turn := os.read(queue, 1):
        number = turn[0]
        _advance(steps, number + 1 - shown)
        shown = number + 1
        yield number, list(map(work, batches[number]))
    _advance(steps, len(batches) + 1)  # past its end, which closes it


def _advance(progress: Iterator[object], steps: int) -> None:
    for _ in islice(progress, steps):
        pass


def in_background(work: Callable[[], Iterable[Result]]) -> Callable[[], list[Result]]:
    """Starts `work` on another core, and gives the way to its results. With one core, it runs only then."""
    if _with_progress is None or _cores() == 1 or sys.platform == "win32":
        return lambda: list(work())
    import pickle

    reader, writer = os.pipe()
    if process := os.fork():
        os.close(writer)
        return partial(_collect, process, reader)
    try:
        os.close(reader)
        with os.fdopen(writer, "wb") as pipe:
            pipe.write(pickle.dumps(_results_or_cause(work)))
    finally:
        os._exit(0)


def _cores() -> int:
    return (os.cpu_count() or 1) if hasattr(os, "fork") else 1


def _results_or_cause(work: Callable[[], Iterable[Result]]) -> list[bytes] | Exception:
    """Each is pickled as it comes, and not at the end, when the other processes would wait for it."""
    import pickle

    try:
        return list(map(pickle.dumps, work()))
    except Exception as error:
        from learning_hooks.repo.crash_log import explain_failure, is_our_fault, record_crash

        if is_our_fault(error):
            return record_crash(error)
        return CannotRun(explain_failure(error))


def _collect(process: int, reader: int) -> list[Any]:
    """A whole answer is what shows that the worker succeeded."""
    import pickle

    try:
        with os.fdopen(reader, "rb") as pipe:
            sent = pickle.load(pipe)
        results = (
            sent if isinstance(sent, Exception) else list(map(pickle.loads, sent))
        )  # while the worker exits
    except (EOFError, pickle.UnpicklingError):
        results = CannotRun(
            "a worker process failed, so some files were not read; name fewer files to see why"
        )
    with suppress(ChildProcessError):  # where SIGCHLD is ignored, it is gone already
        os.waitpid(process, 0)
    if isinstance(results, Exception):
        raise results
    return results
