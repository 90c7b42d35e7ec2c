"""Archiving a learning and bringing it back."""

from learning_hooks.check.moves import follow_moves
from learning_hooks.core.edits import Change, move
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.promote.proposal import promote_command_for
from learning_hooks.repo.repository import Repository, read_learning


def plan_archiving(repository: Repository, location: Location, everyone: bool = False) -> list[Change]:
    if location.archived:
        raise Refused(f"{location.path} is already archived")
    return plan_move(repository, location, location.archived_path, everyone)


def plan_unarchiving(repository: Repository, location: Location, everyone: bool = False) -> list[Change]:
    return plan_move(repository, location, location.active_path, everyone)


def plan_move(repository: Repository, location: Location, new: str, everyone: bool) -> list[Change]:
    """Plan a move and all that follows it. The moved learning's own change comes first."""
    content = read_learning(repository, location).document.encode()
    if repository.disk.exists(new):
        raise Refused(f"{new} already exists; rename one of the two first")

    def may_edit(path: str) -> bool:
        other = repository.config.locate(path)
        if everyone or not other or other.user == location.user:
            return True
        return not repository.is_somebody_elses(other)

    return follow_moves(repository, move(location.path, new, content, content), may_edit)


def describe_rule_left_behind(learning: Learning, path: str) -> str:
    """Say that retiring the learning leaves its rule, if it has one. Its markers now name `path`."""
    if not learning.promoted_to:
        return ""
    targets = ", ".join(learning.promoted_to)
    return f"Its rule stays in {targets}; `{promote_command_for(path, '--undo')}` takes it out."
