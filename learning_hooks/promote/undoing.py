"""Finding a learning's promotions, and undoing or dismissing them, as changes."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.instructions import scope_of
from learning_hooks.agents.markers import find_promoted, is_unchanged, promoted_from
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.promote import learning_edits
from learning_hooks.promote.proposal import PromoteOptions
from learning_hooks.promote.rule_edits import Placed, refuse_a_damaged_marker
from learning_hooks.repo.git import log
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.repo.repository import Repository

_MOST_VERSIONS = 50


def placed_in(repository: Repository, path: str, files: Iterable[str], force: bool = False) -> list[Placed]:
    """The rules in `files` whose marker names the learning at `path`."""
    sources, found = cache(lambda: _versions(repository, path)), []
    for real in dict.fromkeys(filter(None, map(repository.tree.resolve, files))):
        document = readable_instructions(repository.tree, real)
        if document and (promoted := promoted_from(document, path)):
            found.append(Placed(real, document, promoted, sources, force))
    return found


def placed_under_an_old_name(repository: Repository, learning: Learning, force: bool = False) -> list[Placed]:
    """Its rules after `git mv`: their markers have the learning's digest, and a path that is gone."""
    tree, found = repository.tree, []
    for real in dict.fromkeys(filter(None, map(tree.resolve, learning.promoted_to))):
        document = readable_instructions(tree, real)
        if not document or promoted_from(document, learning.path):
            continue
        orphans = (each.marker for each in find_promoted(document) if not tree.exists(each.marker.path))
        if marker := next((each for each in orphans if is_unchanged(each, learning)), None):
            found += placed_in(repository, marker.path, [real], force)
    return found


def _versions(repository: Repository, path: str) -> list[str]:
    """The learning's text now, and in earlier commits."""
    git, contents = repository.git, []
    with suppress(Unreadable):
        contents.append(repository.read(path))
    commits = log(git, "--follow", f"-{_MOST_VERSIONS}", "HEAD", "--", path) if git.has_commits() else []
    blobs, ids = Blobs(git), [change.blob for each in commits for change in each.changes if change.blob]
    blobs.load(ids)
    with suppress(Unreadable):
        contents.extend(map(blobs.read, ids))
    return [each.decode("utf-8-sig", "replace") for each in contents]


def undo(repository: Repository, path: str, learning: Learning | None, asked: PromoteOptions) -> list[Change]:
    """Take the learning's rules out again, or with none, lift its dismissal. It may itself be gone."""

    def is_wanted(target: str) -> bool:
        return asked.target in (None, target) and asked.scope in (None, scope_of(target))

    listed = list(filter(is_wanted, learning.promoted_to if learning else []))
    files = files_with_rules(repository, [*listed, *filter(None, [asked.target])])
    for each in filter(is_wanted, files):
        if document := readable_instructions(repository.tree, each):
            refuse_a_damaged_marker(each, document, path)
        elif each in listed:
            raise Refused(f"{each} cannot be read as UTF-8 text, so the rule cannot be taken out of it")
    found = placed_in(repository, path, files, asked.force)
    found += placed_under_an_old_name(repository, learning, asked.force) if learning else []
    placed = {each.path: each for each in found if is_wanted(each.path)}
    changes = [
        Change(each.path, each.document.encode(), rest.encode() if (rest := each.removed()) else None)
        for each in placed.values()
    ]
    if learning is None:
        return changes
    # A promotion into somebody else's home or checkout is theirs to undo.
    targets = [each for each in listed if each in placed or scope_of(each) == "repository" or asked.scope]
    was = next((each.marker.was for each in placed.values() if each.marker.was != "null"), "null")
    edited = learning
    for target in reversed(targets):
        edited = Learning(learning.location, learning_edits.without_target(edited, target, was))
    if not targets and not placed and learning.dismissed:
        edited = Learning(learning.location, learning_edits.undismissed(learning))
    return [Change(path, learning.document.encode(), edited.document.encode()), *changes]


def dismiss(learning: Learning) -> list[Change]:
    return [Change(learning.path, learning.document.encode(), learning_edits.dismissed(learning).encode())]
