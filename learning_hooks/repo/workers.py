"""Spreading many small jobs over the machine's cores.

It forks by hand because importing and starting a process pool takes a fifth of a run on 750 files.
"""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, BinaryIO, TypeVar

from learning_hooks.core.errors import CannotRun, describe

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_PER_WORKER = 100
_MOST_WORKERS = 8
_WORTH_PROGRESS = 1500

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
_with_progress: Progress | None = None


def allow_forking(with_progress: Progress) -> None:
    """For a process that is ours alone. Inside another program, every job runs in the caller's thread."""
    global _with_progress
    _with_progress = with_progress


def map_on_all_cores(work: Callable[[Job], Result], jobs: Sequence[Job], label: str) -> list[Result]:
    if _with_progress is None:
        return list(map(work, jobs))
    cores = (os.cpu_count() or 1) if hasattr(os, "fork") else 1
    workers = max(min(cores, len(jobs) // _JOBS_PER_WORKER, _MOST_WORKERS), 1)
    children = [_start(work, jobs[number::workers]) for number in range(1, workers)]
    # The shares are alike, so this process's own shows how far all have come.
    own = jobs[::workers]
    shares = [list(map(work, _with_progress(own, label) if len(jobs) >= _WORTH_PROGRESS else own))]
    shares += [_collect(*child) for child in children]
    return [shares[at % workers][at // workers] for at in range(len(jobs))]


def _start(work: Callable[[Job], Result], jobs: Sequence[Job]) -> tuple[int, BinaryIO]:
    import pickle

    if sys.platform == "win32":
        raise AssertionError("without fork there is one worker")
    reader, writer = os.pipe()
    if process := os.fork():
        os.close(writer)
        return process, os.fdopen(reader, "rb")
    code = 1
    try:
        os.close(reader)
        with os.fdopen(writer, "wb") as pipe:
            pickle.dump(_results_or_cause(work, jobs), pipe)
        code = 0
    finally:
        os._exit(code)


def _results_or_cause(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result] | str:
    try:
        return list(map(work, jobs))
    except Exception as error:
        return describe(error)


def _collect(process: int, pipe: BinaryIO) -> list[Result]:
    import pickle

    with pipe:
        answer = pipe.read()
    if os.waitpid(process, 0)[1]:
        raise CannotRun("a worker process failed, so some files were not read; name fewer files to see why")
    results = pickle.loads(answer)
    if isinstance(results, str):
        raise CannotRun(results)
    return list(results)
