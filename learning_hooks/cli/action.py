"""`learning-lint action`: what action.yml runs."""

import click

from learning_hooks.cli import terminal
from learning_hooks.core.errors import UserError
from learning_hooks.github.promote_mode import run_promote
from learning_hooks.github.runner import Runner, notice
from learning_hooks.github.summary_mode import run_summary


@click.command(hidden=True)
def action() -> int:
    """Run as the GitHub Action, with its inputs in INPUT_* variables."""
    try:
        runner = Runner(terminal.write)
        if runner.choice("mode", ("summary", "promote")) == "promote":
            return run_promote(runner)
        return run_summary(runner)
    except UserError as error:
        terminal.write(notice("error", f"learning-lint could not run: {error}"))
        return 2
