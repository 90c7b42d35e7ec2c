"""Saving the changes that a command has planned."""

from collections.abc import Sequence

from learning_hooks.core.edits import Change
from learning_hooks.repo.repository import Repository
from learning_hooks.search.backends.mirror import mirror_changes


def save_changes(repository: Repository, changes: Sequence[Change]) -> None:
    """Write the changes to disk, and then tell the search back ends of them."""
    repository.write(changes)
    mirror_changes(repository, changes)
