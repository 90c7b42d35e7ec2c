"""`learning-lint restore`."""

import click

from learning_hooks.check.checker import Checker
from learning_hooks.cli import options, terminal
from learning_hooks.core.errors import Refused
from learning_hooks.lifecycle.archive import plan_unarchiving
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.repo.repository import named_location


@click.command()
@click.argument("path", type=click.Path())
@click.option("--to", "revision", metavar="REV", help="A commit or revision from `history`.")
@options.everyone
@options.dry_run
def restore(path: str, revision: str | None, everyone: bool, dry_run: bool) -> None:
    """Bring back an archived or deleted learning, or an old revision. History is not rewritten."""
    repository = options.working_repository()
    location = named_location(repository, path, must_exist=False)
    if not repository.disk.exists(location.path) and repository.disk.exists(location.archived_path):
        location = location._replace(path=location.archived_path)
    present = repository.disk.exists(location.path)
    if revision or not present:
        changes = LearningHistory(repository, location).plan_restoring(revision)
    elif location.archived:
        changes = plan_unarchiving(repository, location, everyone)
    else:
        raise Refused(
            f"{location.path} is neither archived nor deleted; --to REV brings back an old revision"
        )
    restored = location._replace(path=changes[0].path)
    for finding in Checker(repository, ["secrets"]).check(restored, changes[0].after).findings:
        terminal.warn(f"{finding.path}:{finding.line} comes back with a secret in it ({finding.message})")
    options.write_or_show(repository, changes, dry_run, f"Restored {changes[0].path}")
