"""`learning-lint archive`."""

import click

from learning_hooks.cli import options
from learning_hooks.lifecycle.archive import describe_rule_left_behind, plan_archiving
from learning_hooks.repo.repository import named_location, read_learning


@click.command()
@click.argument("path", type=click.Path())
@options.everyone
@options.dry_run
def archive(path: str, everyone: bool, dry_run: bool) -> None:
    """Retire a learning to archive/. Links to it and promotion markers follow."""
    repository = options.working_repository()
    location = named_location(repository, path)
    remark = describe_rule_left_behind(read_learning(repository, location), location.archived_path)
    done = f"Archived to {location.archived_path}"
    if remark:
        done += f"\n{remark}"
    options.write_or_show(repository, plan_archiving(repository, location, everyone), dry_run, done)
