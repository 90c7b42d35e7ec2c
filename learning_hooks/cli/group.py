"""The click group. A verb's module is imported only when that verb runs."""

import os
from collections.abc import Sequence
from copy import copy
from importlib import import_module
from typing import Any

import click

from learning_hooks import __version__
from learning_hooks.core.errors import CannotRun, find_closest

_HELP = """Check, summarise and promote the learnings that coding agents and people write down.

With no command, `check` runs. Exit 0 is clean, 1 is findings or a refusal, 2 is could not run."""
_OWN_OPTIONS = ("-h", "--help", "--version")
_NOT_A_FLAG = "\ufdd0"  # a non-character, which gets an argument past click's parser and is taken off again


class _Verbs(click.Group):
    verbs: Sequence[str] = ()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.verbs)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.verbs:
            return None
        command: click.Command = getattr(import_module(f"learning_hooks.cli.{cmd_name}"), cmd_name)
        return _unmark_arguments(command)


def _unmark_arguments(command: click.Command) -> click.Command:
    """Return a copy of the command that gets its arguments as they were typed, without `_NOT_A_FLAG`."""
    callback = command.callback
    assert callback, "every verb has one"

    def call_unmarked(**given: Any) -> Any:
        return callback(**{name: _unmark(value) for name, value in given.items()})

    wrapped = copy(command)
    wrapped.callback = call_unmarked
    return wrapped


def _unmark(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unmark, value))
    if isinstance(value, str):
        return value.removeprefix(_NOT_A_FLAG)
    return value


def _mark(argument: str) -> str:
    if _only_looks_like_a_flag(argument):
        return _NOT_A_FLAG + argument
    return argument


def _only_looks_like_a_flag(argument: str) -> bool:
    """No flag's name has a space. pre-commit puts no `--` before its paths, which may start with a dash."""
    is_path = "/" in argument and os.path.lexists(argument)
    return argument.startswith("-") and (is_path or " " in argument.partition("=")[0])


def run(arguments: list[str], verbs: Sequence[str]) -> int:
    group = _Verbs("learning-lint", help=_HELP, context_settings={"help_option_names": ["-h", "--help"]})
    group.verbs = verbs
    click.version_option(__version__, message="%(prog)s %(version)s")(group)
    arguments = [_mark(argument) for argument in arguments]
    if arguments[:1] == ["help"] and not os.path.lexists("help"):
        arguments = [*arguments[1:], "--help"]
    if arguments and arguments[0] not in (*verbs, *_OWN_OPTIONS):
        word = arguments[0]
        if word.isalpha() and not os.path.lexists(word):
            verb = find_closest(word, verbs)
            if verb:
                raise CannotRun(f'"{word}" is neither a command nor a path; did you mean "{verb}"?')
        arguments = ["check", *arguments]
    try:
        code = group.main(arguments, "learning-lint", standalone_mode=False, windows_expand_args=False)
        return int(code or 0)
    except click.Abort:
        return 130
    except click.ClickException as error:
        # Raised again as ours, so that an argument it quotes is masked.
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        raise CannotRun(error.format_message().replace(_NOT_A_FLAG, "") + hint) from None
    except SystemExit as stop:  # shell completion, or a closed pipe
        return 2 if stop.code else 0
