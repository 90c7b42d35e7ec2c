"""Options and the confirmation that several commands share."""

import re
from collections.abc import Sequence
from typing import TypeVar

import click

from learning_hooks.check.diagnostics import paint
from learning_hooks.cli import terminal
from learning_hooks.core.edits import Change
from learning_hooks.core.safe_text import log_safe
from learning_hooks.lifecycle.save import save_changes
from learning_hooks.repo.diff import unified_diff
from learning_hooks.repo.repository import Repository

Choice = TypeVar("Choice", bound=str)

output_format = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to print the result."
)
yes = click.option("--yes", "-y", is_flag=True, help="Write without asking.")
dry_run = click.option(
    "--dry-run", "--diff", "dry_run", is_flag=True, help="Show the change without writing it."
)
everyone = click.option("--everyone", is_flag=True, help="Take in other people's personal learnings too.")
author = click.option("--author", metavar="NAME", help="Who you are, if not git's user.name.")


def working_repository(author: str | None = None) -> Repository:
    """Return the one that the command runs in. Its warnings are printed when the command ends."""
    repository = Repository.find()
    repository.author = author
    terminal.mask_with(repository.secrets)

    @click.get_current_context().call_on_close
    def warn() -> None:
        for warning in repository.warnings:
            terminal.warn(warning)

    return repository


def show_changes(changes: Sequence[Change]) -> None:
    diff = log_safe(unified_diff(changes))
    terminal.write(_colour_diff(diff) if terminal.wants_colour() else diff)


def ask_consent(question: str, yes: bool, default: bool = False) -> bool:
    """With no terminal to ask on, only --yes agrees."""
    return yes or (terminal.is_interactive() and click.confirm(question, default=default))


def choose(question: str, *choices: Choice) -> Choice:
    """Each choice may be given by its first letter."""
    by_letter = {choice[0]: choice for choice in choices}
    kind: click.Choice[str] = click.Choice([*by_letter, *choices], case_sensitive=False)
    answer: str = click.prompt(f"{question} [{'/'.join(by_letter)}]", type=kind, show_choices=False)
    return by_letter[answer[0]]


def write_or_show(repository: Repository, changes: Sequence[Change], dry_run: bool, done: str) -> None:
    if dry_run:
        show_changes(changes)
    else:
        save_changes(repository, changes)
        terminal.say(done)


def read_numbers(typed: str, most: int) -> list[int]:
    """Return the items picked from a numbered list, as `1,3-5` or `all`."""
    chosen: list[int] = []
    for part in typed.lower().replace("all", f"1-{most}").replace(",", " ").split():
        span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first = last = 0
        if span:
            first = int(span[1])
            last = int(span[2] or span[1])
        if not 1 <= first <= last <= most:
            raise click.BadParameter(f"give numbers from 1 to {most}.")
        chosen += range(first, last + 1)
    return list(dict.fromkeys(chosen))


def pick(question: str, most: int) -> list[int]:
    prompt = f"\n{question} (such as 1,3-5, or all; Enter for none)"
    return list(
        click.prompt(prompt, "", show_default=False, value_proc=lambda typed: read_numbers(typed, most))
    )


def _colour_diff(diff: str) -> str:
    roles = {"+": "good", "-": "error", "@": "frame"}
    lines = []
    for line in diff.split("\n"):
        if line[:1] in roles:
            line = paint(line, roles[line[0]], colour=True)
        lines.append(line)
    return "\n".join(lines)
