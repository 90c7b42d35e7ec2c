"""Giving learnings to the back ends: never an archived one, or one with an error or anyone's secret."""

from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import count_errors
from learning_hooks.core.edits import Change
from learning_hooks.core.locations import Location
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.backend import Backend, Program
from learning_hooks.search.backends.enabled import PendingAnswers, list_enabled_programs
from learning_hooks.search.backends.semantic import Semantic
from learning_hooks.search.collection import Collection


class _File(NamedTuple):
    location: Location
    content: bytes | None  # None for a deletion


def mirror_changes(repository: Repository, changes: Sequence[Change]) -> None:
    """Tell the enabled programs of changes that have been written."""
    programs = list_enabled_programs(repository)
    if programs:
        files = _list_sendable(repository, [change for change in changes if change.before != change.after])
        PendingAnswers(programs, lambda program: _send(program, files)).wait_and_warn(repository)


def send_all(repository: Repository, backend: Backend) -> None:
    """Give the learnings to a back end that has just been set up."""
    collection = Collection(repository)
    if isinstance(backend, Semantic):
        backend.embed(collection)
    elif isinstance(backend, Program):
        paths = [record.path for record in collection.current_records() if record.readable]
        additions = [Change(path, None, repository.read(path)) for path in paths]
        _send(backend, _list_sendable(repository, additions))


def _list_sendable(repository: Repository, changes: Sequence[Change]) -> list[_File]:
    checker = Checker(repository)

    def is_sound(location: Location, content: bytes) -> bool:
        result = checker.check(location, content)
        if result.secrets or count_errors(result.findings):
            return False
        text = f"{location.path}\n{content.decode(errors='replace')}"
        return repository.secrets.hide(text) == text

    files = []
    for change in changes:
        location = repository.config.locate(change.path)
        if not location or not location.is_learning or location.archived:
            continue
        if change.after is None or is_sound(location, change.after):
            files.append(_File(location, change.after))
    return files


def _send(program: Program, files: list[_File]) -> None:
    contents = {}
    for location, content in files:
        if program.takes_personal or not location.personal:
            contents[location.path] = content
    written = {path: content for path, content in contents.items() if content is not None}
    deleted = [path for path in contents if path not in written]
    if written:
        program.write(written)
    if deleted:
        program.delete(deleted)
