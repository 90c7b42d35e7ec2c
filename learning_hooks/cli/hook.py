"""`learning-lint hook`. Only its help comes through here: `main` runs it without click."""

import click

from learning_hooks.cli.run_hook import run_hook


@click.command()
def hook() -> int:
    """Answer one hook event of Claude Code or Codex from standard input."""
    return run_hook()
