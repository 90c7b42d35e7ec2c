"""`learning-lint check`."""

from typing import Any

import click

from learning_hooks.check.options import CheckOptions
from learning_hooks.check.report import FORMATS
from learning_hooks.check.rules.catalog import rule_and_group_names
from learning_hooks.cli.run_check import run_check
from learning_hooks.core.schema import PRESETS


def _split_names(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    names = ",".join(values).lower().split(",")
    return [name.strip() for name in names if name.strip()]


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in rule_and_group_names() if name.startswith(typed)]


_RULE_LIST: dict[str, Any] = {
    "multiple": True,
    "metavar": "RULES",
    "callback": _split_names,
    "shell_complete": _complete,
}


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("--fix", is_flag=True, help="Apply safe fixes. Nothing is staged.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff: also rename, guess and redact.")
@click.option("--add-ignores", is_flag=True, help="Suppress today's findings with comments. Never damage.")
@click.option("--diff", is_flag=True, help="Show the fixes without writing them.")
@click.option("--everyone", is_flag=True, help="Edit other people's personal learnings too.")
@click.option("--select", **_RULE_LIST, help="Only these rules or groups, comma-separated.")
@click.option("--ignore", **_RULE_LIST, help="Not these rules or groups.")
@click.option("--strict", is_flag=True, help="Warnings block too.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the results of earlier runs.")
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Check every file by this convention.")
@click.option("--config", type=click.Path(), help="Read this file instead of .learning-lint.yaml.")
@click.option("--staged", is_flag=True, help="Check what the next commit would hold.")
@click.option("--since", metavar="REF", help="Check files changed since REF, and every commit for secrets.")
@click.option("--stdin-filename", metavar="PATH", help="The path to assume for `-`.")
@click.option("--format", type=click.Choice(FORMATS), default="full", show_default=True)
@click.option("--color", type=click.Choice(["auto", "always", "never"]), default="auto")
def check(**given: Any) -> int:
    """Check learnings: those named, or all."""
    options = CheckOptions(**given)
    from_stdin = "-" in options.paths or options.stdin_filename
    has_other_source = set(options.paths) - {"-"} or options.staged or options.since
    if from_stdin and (has_other_source or not options.stdin_filename):
        raise click.UsageError(
            "`-` takes --stdin-filename, since the name is checked too, and no other source."
        )
    if options.since == "":
        raise click.UsageError("--since needs a branch or commit, and was given an empty one.")
    if options.diff and options.format not in ("full", "concise"):
        raise click.UsageError(f"--diff prints a diff, not {options.format}.")
    if options.staged and options.since:
        raise click.UsageError("Give --staged or --since, not both.")
    if options.fix and not options.diff and (options.staged or from_stdin):
        raise click.UsageError("--fix rewrites files on disk; with --staged or `-`, use --diff.")
    if options.add_ignores and (options.fix or options.staged or from_stdin):
        raise click.UsageError("--add-ignores edits files on disk, and goes with neither --fix nor --staged.")
    return run_check(options)
