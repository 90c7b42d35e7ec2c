"""`learning-lint share`."""

import click

from learning_hooks.check.finding import count_errors
from learning_hooks.cli import options, terminal
from learning_hooks.core.errors import Refused
from learning_hooks.core.wording import format_count
from learning_hooks.lifecycle.share import plan_sharing
from learning_hooks.repo.repository import named_location


@click.command()
@click.argument("path", type=click.Path())
@options.everyone
@options.dry_run
def share(path: str, everyone: bool, dry_run: bool) -> None:
    """Check a personal learning and move it to the team's folder. Links and promotion markers follow."""
    repository = options.working_repository()
    location = named_location(repository, path)
    sharing = plan_sharing(repository, location, everyone)
    errors = count_errors(sharing.findings)
    for finding in sharing.findings:
        shown_path = location.path if errors else sharing.path
        terminal.note(f"{shown_path}:{finding.line}: {finding.severity}[{finding.rule}] {finding.message}")
    if errors:
        raise Refused(f"{location.path} has {format_count(errors, 'error')}, so it was not shared")
    for private_file in sharing.private_files:
        terminal.warn(f"it links to {private_file}, which git does not give to your teammates")
    options.write_or_show(repository, sharing.changes, dry_run, f"Shared as {sharing.path}")
