"""`learning-lint hook`. Only its help comes through here: `main` runs it without click."""

import click

from learning_hooks.cli.run_hook import run_hook


@click.command()
def hook() -> int:
    """Answer one Claude Code hook event from standard input."""
    return run_hook()
