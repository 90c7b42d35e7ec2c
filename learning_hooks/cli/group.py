"""The click group. A verb's module is imported only when that verb runs."""

import os
from collections.abc import Sequence
from importlib import import_module

import click

from learning_hooks import __version__
from learning_hooks.core.errors import CannotRun, closest

_HELP = """Check, summarise and promote the learnings that coding agents and people write down.

With no command, `check` runs. Exit 0 is clean, 1 is findings or a refusal, 2 is could not run."""
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Verbs(click.Group):
    verbs: Sequence[str] = ()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.verbs)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.verbs:
            return None
        command: click.Command = getattr(import_module(f"learning_hooks.cli.{cmd_name}"), cmd_name)
        return command


def run(arguments: list[str], verbs: Sequence[str]) -> int:
    group = _Verbs("learning-lint", help=_HELP, context_settings={"help_option_names": ["-h", "--help"]})
    group.verbs = verbs
    click.version_option(__version__, message="%(prog)s %(version)s")(group)
    # pre-commit passes paths with no `--` before them, and a folder's name may start with a dash.
    arguments = [
        f"./{each}" if each.startswith("-") and "/" in each and os.path.lexists(each) else each
        for each in arguments
    ]
    # No option's name has a space, so this is text, such as "--no-verify skips the hooks".
    arguments = [
        f" {each}"
        if each.startswith("-") and " " in each.partition("=")[0] and "/learnings/" not in each
        else each
        for each in arguments
    ]
    if arguments and arguments[0] not in (*verbs, *_OWN_OPTIONS):
        word = arguments[0]
        if word.isalpha() and not os.path.lexists(word) and (verb := closest(word, verbs)):
            raise CannotRun(f'"{word}" is neither a command nor a path; did you mean "{verb}"?')
        arguments = ["check", *arguments]
    try:
        return int(
            group.main(arguments, "learning-lint", standalone_mode=False, windows_expand_args=False) or 0
        )
    except click.Abort:
        return 130
    except click.ClickException as error:
        # Raised again as ours, so that an argument it quotes is masked.
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        raise CannotRun(error.format_message() + hint) from None
    except SystemExit as stop:  # shell completion, or a closed pipe
        return 2 if stop.code else 0
