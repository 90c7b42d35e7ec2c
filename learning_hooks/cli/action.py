"""`learning-lint action`: what action.yml runs."""

import click

from learning_hooks.cli import terminal
from learning_hooks.core.errors import UserError
from learning_hooks.github.promoting import run_promote
from learning_hooks.github.reporting import run_summary
from learning_hooks.github.runner import Runner, notice


@click.command(hidden=True)
def action() -> int:
    """Run as the GitHub Action, with its inputs in INPUT_* variables."""
    try:
        runner = Runner(terminal.write)
        return (
            run_promote(runner)
            if runner.choice("mode", ("summary", "promote")) == "promote"
            else run_summary(runner)
        )
    except UserError as error:
        terminal.write(notice("error", f"learning-lint could not run: {error}"))
        return 2
