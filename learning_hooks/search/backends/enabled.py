"""Using the back ends that the user has enabled. One that fails costs a warning and nothing else."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import count_errors
from learning_hooks.core.edits import Change
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.writer import apply_changes, split_link_warning
from learning_hooks.search.backends.agent_fs import AgentFs
from learning_hooks.search.backends.backend import Backend
from learning_hooks.search.backends.qmd import Qmd
from learning_hooks.search.collection import Collection

Answer = TypeVar("Answer")
BACKEND_KEYS = {"qmd": "qmd", "agent-fs": "agentFs"}  # by name, the key in the user's configuration


def backend_named(repository: Repository, name: str) -> Backend:

    kind = Qmd if name == Qmd.name else AgentFs
    return kind(repository.user_config.backend(BACKEND_KEYS[name]), repository.root)


def enabled_backends(repository: Repository) -> list[Backend]:
    names = [
        name
        for name, key in BACKEND_KEYS.items()
        if repository.user_config.backend(key).get("enabled") is True
    ]
    return [backend_named(repository, name) for name in names]


def ask_backends(
    repository: Repository, question: Callable[[Backend], Answer]
) -> Callable[[], dict[str, Answer | Exception]]:
    """Start asking them all at once. The function returned waits for each one's answer or failure."""
    backends = enabled_backends(repository)
    if not backends:
        return dict

    pool = ThreadPoolExecutor()
    pending = {backend.name: pool.submit(question, backend) for backend in backends}
    return lambda: {
        name: error if isinstance(error := future.exception(), Exception) else future.result()
        for name, future in pending.items()
    }


def without_failures(repository: Repository, answers: dict[str, Answer | Exception]) -> dict[str, Answer]:
    for name, answer in answers.items():
        if isinstance(answer, Exception):
            repository.warnings.append(f"{name}: {answer}; the local result stands")
    return {name: answer for name, answer in answers.items() if not isinstance(answer, Exception)}


def mirror(repository: Repository, changes: Sequence[Change]) -> None:
    without_failures(
        repository, ask_backends(repository, lambda backend: _send(repository, backend, changes))()
    )


def send_all(repository: Repository, backend: Backend) -> None:

    records = (record for record in Collection(repository).records() if record.readable)
    _send(
        repository,
        backend,
        [Change(record.path, None, record.unmasked.document.encode()) for record in records],
    )


def _send(repository: Repository, backend: Backend, changes: Sequence[Change]) -> None:
    """Archived learnings and those with an error, a secret above all, are never sent."""

    written, deleted = {}, []
    checker = Checker(repository)
    for change in changes:
        location = repository.config.locate(change.path)
        if (
            not location
            or not location.is_learning
            or (location.personal and not backend.takes_personal)
            or location.archived
        ):
            continue
        if change.after is None:
            deleted.append(change.path)
        elif not (result := checker.check(location, change.after)).secrets and not count_errors(
            result.findings
        ):
            written[change.path] = change.after
    if written:
        backend.write(written)
    if deleted:
        backend.delete(deleted)


def save(repository: Repository, changes: Sequence[Change]) -> None:
    repository.warnings += map(split_link_warning, apply_changes(repository.root, changes))
    mirror(repository, [change for change in changes if change.before != change.after])
