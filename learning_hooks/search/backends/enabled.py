"""Using the back ends that the user has enabled. One that fails costs a warning and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import count_errors
from learning_hooks.core.edits import Change
from learning_hooks.core.locations import Location
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.agent_fs import AgentFs
from learning_hooks.search.backends.backend import Backend, Program
from learning_hooks.search.backends.qmd import Qmd
from learning_hooks.search.backends.semantic import Semantic
from learning_hooks.search.collection import Collection

Answer = TypeVar("Answer")
_File = tuple[Location, bytes | None]  # None for a deletion
Kind = TypeVar("Kind", bound=Backend)
_KINDS: dict[str, Callable[[Mapping[str, Any], str], Backend]] = {
    "qmd": Qmd,
    "agent-fs": AgentFs,
    "semantic": Semantic,
}
# By name, the key in the user's configuration.
BACKEND_KEYS = {"qmd": "qmd", "agent-fs": "agentFs", "semantic": "semantic"}


def backend_named(repository: Repository, name: str, **overrides: object) -> Backend:
    """`overrides` take the place of stored settings, unless they are None."""
    given = {key: value for key, value in overrides.items() if value is not None}
    return _KINDS[name](repository.user_config.backend(BACKEND_KEYS[name]) | given, repository.root)


def enabled_backends(repository: Repository) -> list[Backend]:
    backends = (backend_named(repository, name) for name in BACKEND_KEYS)
    return [backend for backend in backends if backend.settings.get("enabled") is True]


def _programs(repository: Repository) -> list[Program]:
    return [backend for backend in enabled_backends(repository) if isinstance(backend, Program)]


def ask_backends(
    repository: Repository, question: Callable[[Backend], Answer]
) -> Callable[[], dict[str, Answer | Exception]]:
    """Start asking them all at once. The function returned waits for each one's answer or failure."""
    return _ask(enabled_backends(repository), question)


def ask_programs(
    repository: Repository, question: Callable[[Program], Answer]
) -> Callable[[], dict[str, Answer | Exception]]:
    return _ask(_programs(repository), question)


def _ask(
    backends: list[Kind], question: Callable[[Kind], Answer]
) -> Callable[[], dict[str, Answer | Exception]]:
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
    if _programs(repository):
        sendable = _sendable(Collection(repository), changes)
        without_failures(repository, ask_programs(repository, lambda program: _send(program, sendable))())


def send_all(repository: Repository, backend: Backend) -> None:
    collection = Collection(repository)
    if isinstance(backend, Semantic):
        backend.embed(collection)
    elif isinstance(backend, Program):
        paths = (record.path for record in collection.current_records() if record.readable)
        _send(backend, _sendable(collection, [Change(path, None, repository.read(path)) for path in paths]))


def _sendable(collection: Collection, changes: Sequence[Change]) -> list[_File]:
    """Never an archived learning, or one with an error or anyone's secret in it."""
    sendable = []
    checker = Checker(collection.repository)
    for path, content in ((change.path, change.after) for change in changes):
        location = collection.repository.config.locate(path)
        if not location or not location.is_learning or location.archived:
            continue
        if content is not None:
            result, text = checker.check(location, content), f"{path}\n{content.decode(errors='replace')}"
            if (
                result.secrets
                or count_errors(result.findings)
                or collection.repository.secrets.hide(text) != text
            ):
                continue
        sendable.append((location, content))
    return sendable


def _send(program: Program, files: list[_File]) -> None:
    taken = {each.path: content for each, content in files if program.takes_personal or not each.personal}
    if written := {path: content for path, content in taken.items() if content is not None}:
        program.write(written)
    if deleted := [path for path in taken if path not in written]:
        program.delete(deleted)


def save(repository: Repository, changes: Sequence[Change]) -> None:
    repository.write(changes)
    mirror(repository, [change for change in changes if change.before != change.after])
