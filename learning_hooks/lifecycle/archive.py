"""Archiving a learning and bringing it back, with links and promotion markers kept right."""

import posixpath
from urllib.parse import unquote

from learning_hooks.agents.markers import with_learning_moved
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, move
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.core.references import relinked
from learning_hooks.repo.repository import Repository, read_learning


def archived(repository: Repository, location: Location) -> list[Change]:
    if location.archived:
        raise Refused(f"{location.path} is already archived")
    return _moved(repository, location, location.archived_path)


def unarchived(repository: Repository, location: Location) -> list[Change]:
    return _moved(repository, location, location.active_path)


def _moved(repository: Repository, location: Location, new: str) -> list[Change]:
    old, learning = location.path, read_learning(repository, location)
    if repository.disk.exists(new):
        raise Refused(f"{new} already exists; rename one of the two first")
    create, delete = move(
        old, new, learning.document.encode(), relinked(learning.document, old, old, new).encode()
    )
    changes = [create]
    for path in dict.fromkeys(
        [*files_with_rules(repository, learning.promoted_to), *_markdown_files(repository, old)]
    ):
        document = _mention_of(repository, path, old)
        if document:
            edited = with_learning_moved(document, old, new)
            changes.append(Change(path, document.encode(), relinked(edited, path, old, new).encode()))
    return [change for change in (*changes, delete) if change.before != change.after]


def _markdown_files(repository: Repository, path: str) -> list[str]:
    """Markdown files that may link to `path`: learnings, instruction files, and those that git tracks."""
    name = posixpath.basename(path)
    tracked = (repository.git.ask("grep", "-z", "-l", "-F", "-e", name) or "").split("\0")
    files = (
        *(location.path for location in repository.locations()),
        *tracked,
    )
    return [each for each in files if each.lower().endswith(".md") and not repository.disk.is_link(each)]


def _mention_of(repository: Repository, path: str, moved: str) -> Document | None:
    try:
        document = Document.decode(repository.disk.read(path, INSTRUCTION_BYTES))
    except Unreadable:
        return None
    name = posixpath.basename(moved)
    mentioned = name in document.text or name in unquote(document.text)
    return document if mentioned and path != moved else None
