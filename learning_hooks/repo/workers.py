"""Spreading many small jobs over the machine's cores.

It forks by hand because importing and starting a process pool takes a fifth of a run on 750 files.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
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
    """Declare that this process is ours alone. Until then, every job runs in the caller's thread."""
    global _with_progress
    _with_progress = with_progress


def is_worth_forking(job_count: int) -> bool:
    return job_count >= 2 * _JOBS_PER_WORKER


def map_on_all_cores(work: Callable[[Job], Result], jobs: Sequence[Job], label: str) -> list[Result]:
    """Return the result of each job, in their order."""
    if _with_progress is None or not is_worth_forking(len(jobs)):
        return list(map(work, jobs))
    batches = _split_into_batches(jobs)
    # Before any fork, so that the modules and patterns that every job needs are loaded only once.
    results_by_batch = {0: list(map(work, batches[0]))}
    # Whichever process is free takes the next number from the pipe, since cores differ in speed and load.
    queue, writer = os.pipe()
    os.write(writer, bytes(range(1, len(batches))))
    os.close(writer)
    try:
        process_count = min(_count_cores(), len(jobs) // _JOBS_PER_WORKER, _MOST_WORKERS)
        take_turns = partial(_take_turns, work, batches, queue)
        collectors = [in_background(take_turns) for _ in range(process_count - 1)]
        progress = _with_progress(batches, label) if len(jobs) >= _WORTH_PROGRESS else ()
        results_by_batch.update(take_turns(progress))
        for collect in collectors:
            results_by_batch.update(collect())
    finally:
        os.close(queue)
    results = []
    for number in range(len(batches)):
        results += results_by_batch[number]
    return results


def _split_into_batches(jobs: Sequence[Job]) -> list[Sequence[Job]]:
    """Split the jobs so that the first stands alone, and the last batches shrink for all to end together."""
    largest_size = max(_BATCH, len(jobs) // 200 + 1)  # so that one byte can number each
    batches = [jobs[:1]]
    start = 1
    while start < len(jobs):
        size = min(largest_size, (len(jobs) - start) // 4 + 1)
        batches.append(jobs[start : start + size])
        start += size
    return batches


def _take_turns(
    work: Callable[[Job], Result],
    batches: list[Sequence[Job]],
    queue: int,
    progress: Iterable[object] = (),
) -> Iterator[tuple[int, list[Result]]]:
    """Take batch numbers from the pipe `queue` until it is empty, and yield each with its batch's results.

    `progress` has a step for every batch, those of other processes too.
    """
    steps = iter(progress)
    steps_shown = 0
    while True:
        turn = os.read(queue, 1)
        if not turn:
            break
        number = turn[0]
        _advance(steps, number + 1 - steps_shown)
        steps_shown = number + 1
        yield number, list(map(work, batches[number]))
    _advance(steps, len(batches) + 1)  # past its end, which closes it


def _advance(progress: Iterator[object], steps: int) -> None:
    for _ in islice(progress, steps):
        pass


def in_background(work: Callable[[], Iterable[Result]]) -> Callable[[], list[Result]]:
    """Start `work` on another core, and return a function that waits for its results.

    Where there is no other core to use, that function does the work itself.
    """
    if _with_progress is None or _count_cores() == 1 or sys.platform == "win32":
        return lambda: list(work())
    import pickle  # slow to import, and a run on a few files never forks

    reader, writer = os.pipe()
    child_id = os.fork()
    if child_id != 0:
        os.close(writer)
        return partial(_collect_results, child_id, reader)
    try:
        os.close(reader)
        answer: list[bytes] | Exception
        try:
            # Each is pickled as it comes, and not at the end, when the other processes would wait for it.
            answer = [pickle.dumps(result) for result in work()]
        except Exception as error:
            answer = _make_sendable(error)
        with os.fdopen(writer, "wb") as pipe:
            pipe.write(pickle.dumps(answer))
    finally:
        os._exit(0)


def _count_cores() -> int:
    if not hasattr(os, "fork"):
        return 1
    return os.cpu_count() or 1


def _make_sendable(error: Exception) -> Exception:
    """Return a worker's failure as an exception that can be pickled, and that quotes no data."""
    # This loads the secret scan, which an agent event that goes well may not need.
    from learning_hooks.repo.crash_log import explain_failure, is_our_fault, record_crash

    if is_our_fault(error):
        return record_crash(error)
    return CannotRun(explain_failure(error))


def _collect_results(child_id: int, reader: int) -> list[Any]:
    """Return what a worker sent through the pipe, or raise its failure. Only a whole answer is a success."""
    import pickle

    try:
        with os.fdopen(reader, "rb") as pipe:
            answer = pickle.load(pipe)
        if isinstance(answer, Exception):
            raise answer
        return [pickle.loads(result) for result in answer]
    except (EOFError, pickle.UnpicklingError):
        message = "a worker process failed, so some files were not read; name fewer files to see why"
        raise CannotRun(message) from None
    finally:
        with suppress(ChildProcessError):  # where SIGCHLD is ignored, it is gone already
            os.waitpid(child_id, 0)
