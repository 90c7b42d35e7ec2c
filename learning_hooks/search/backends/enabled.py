"""Asking the back ends that the user has enabled. One that fails costs a warning and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.agent_fs import AgentFs
from learning_hooks.search.backends.backend import Backend, Program
from learning_hooks.search.backends.qmd import Qmd
from learning_hooks.search.backends.semantic import Semantic

Answer = TypeVar("Answer")
Kind = TypeVar("Kind", bound=Backend)
_CLASSES: dict[str, Callable[[Mapping[str, Any], str], Backend]] = {
    "qmd": Qmd,
    "agent-fs": AgentFs,
    "semantic": Semantic,
}
# By name, the key in the user's configuration.
BACKEND_KEYS = {"qmd": "qmd", "agent-fs": "agentFs", "semantic": "semantic"}


def make_backend(repository: Repository, name: str, model: str | None = None) -> Backend:
    """Return the back end with the user's settings. A `model` takes the place of the stored one."""
    settings = dict(repository.user_config.backend(BACKEND_KEYS[name]))
    if model is not None:
        settings["model"] = model
    return _CLASSES[name](settings, repository.root)


def list_enabled_backends(repository: Repository) -> list[Backend]:
    backends = [make_backend(repository, name) for name in BACKEND_KEYS]
    return [backend for backend in backends if backend.settings.get("enabled") is True]


def list_enabled_programs(repository: Repository) -> list[Program]:
    return [backend for backend in list_enabled_backends(repository) if isinstance(backend, Program)]


def warn_of_failure(repository: Repository, name: str, error: Exception) -> None:
    repository.warnings.append(f"{name}: {error}; the local result stands")


class PendingAnswers(Generic[Answer]):
    """A question that several back ends work on at once, each in a thread, from the moment this is made."""

    def __init__(self, backends: Sequence[Kind], ask: Callable[[Kind], Answer]) -> None:
        self._futures: dict[str, Future[Answer]] = {}
        pool = ThreadPoolExecutor()
        for backend in backends:
            self._futures[backend.name] = pool.submit(ask, backend)

    def wait(self) -> dict[str, Answer | Exception]:
        """Return each back end's answer, or else its failure."""
        answers: dict[str, Answer | Exception] = {}
        for name, future in self._futures.items():
            try:
                answers[name] = future.result()
            except Exception as error:  # Whatever another program does, our own result stands.
                answers[name] = error
        return answers

    def wait_and_warn(self, repository: Repository) -> dict[str, Answer]:
        """Return the answers. Each failure becomes a warning of the repository."""
        answers = {}
        for name, answer in self.wait().items():
            if isinstance(answer, Exception):
                warn_of_failure(repository, name, answer)
            else:
                answers[name] = answer
        return answers
