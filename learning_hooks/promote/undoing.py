"""Undoing and dismissing promotions, as changes."""

from learning_hooks.agents.instructions import LOCAL, all_files, readable_instructions, scope_of
from learning_hooks.agents.markers import Promoted, promoted_from, refuse_if_edited
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.learning import Learning
from learning_hooks.promote import bookkeeping
from learning_hooks.promote.placing import without_rule
from learning_hooks.promote.proposal import PromoteOptions
from learning_hooks.repo.repository import Repository


def marked_rules(
    repository: Repository, path: str, targets: list[str]
) -> dict[str, tuple[Document, Promoted]]:
    """By instruction file, the rules whose marker names the learning at `path`."""
    found = {}
    for target in (*targets, *all_files(repository.tree, repository.config), LOCAL):
        real = repository.tree.resolve(target)
        document = readable_instructions(repository.tree, real) if real else None
        if real and document and (promoted := promoted_from(document, path)):
            found[real] = (document, promoted)
    return found


def _removals(rules: dict[str, tuple[Document, Promoted]]) -> list[Change]:
    remains = {target: without_rule(*rule) for target, rule in rules.items()}
    return [
        Change(target, rules[target][0].encode(), rest.encode() if rest else None)
        for target, rest in remains.items()
    ]


def undo(repository: Repository, path: str, learning: Learning | None, asked: PromoteOptions) -> list[Change]:
    """Take the learning's rules out again, or with none, lift its dismissal. It may itself be gone."""

    def is_wanted(target: str) -> bool:
        return asked.target in (None, target) and asked.scope in (None, scope_of(target))

    listed = list(filter(is_wanted, learning.promoted_to if learning else []))
    found = marked_rules(repository, path, [*listed, *filter(None, [asked.target])])
    rules = {target: rule for target, rule in found.items() if is_wanted(target)}
    # A promotion into somebody else's home or checkout is theirs to undo.
    targets = [each for each in listed if each in rules or scope_of(each) == "repository" or asked.scope]
    for rule in () if asked.force else rules.values():
        refuse_if_edited(*rule)
    changes = _removals(rules)
    if learning is None:
        return changes
    spellings = [promoted.marker.was for _, promoted in rules.values() if promoted.marker.was != "null"]
    edited = learning
    for target in reversed(targets):
        edited = Learning(
            learning.location, bookkeeping.without_target(edited, target, next(iter(spellings), "null"))
        )
    if not targets and not rules and learning.dismissed:
        edited = Learning(learning.location, bookkeeping.undismissed(learning))
    return [Change(path, learning.document.encode(), edited.document.encode()), *changes]


def dismiss(learning: Learning) -> list[Change]:
    return [Change(learning.path, learning.document.encode(), bookkeeping.dismissed(learning).encode())]
