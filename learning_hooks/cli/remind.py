"""`learning-lint remind`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import click

from learning_hooks.cli import terminal
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.safe_text import one_line
from learning_hooks.repo.git import FileDiff, diffs_between, untracked_files
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import git_directory
from learning_hooks.repo.staging import staged_diffs
from learning_hooks.search.collection import Collection
from learning_hooks.search.reminders import Reminder, by_learning, watched_lines


@click.command()
@click.option("--staged", is_flag=True, help="Look at the lines staged for the next commit (the default).")
@click.option("--since", metavar="REF", help="Look at every line added since REF, committed or not.")
@click.option("--strict", is_flag=True, help="Exit 1 if there is a reminder.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def remind(staged: bool, since: str | None, strict: bool, form: str) -> int:
    """Show the lesson for each added line that a learning watches for."""
    if staged and since is not None:
        raise click.UsageError("Give either --staged or --since.")
    repository = Repository.find()
    if not git_directory(repository.root):
        raise CannotRun("this is not a git repository, so it has no change to look at")
    diffs = staged_diffs(repository.git) if since is None else _since(repository, since)
    collection = Collection(repository)
    watching = (record for record in collection.having("watch_for") if not record.retired)
    matches = watched_lines(watching, diffs, repository.config)
    found = list(map(Reminder.of, matches))
    if form == "json":
        terminal.say_json({"reminders": [each.as_json() for each in found]})
    elif found:
        terminal.say("\n\n".join(map(_text, by_learning(found))))
    elif since is None and not diffs and not repository.git.run_directly("diff", "--cached", "--name-only"):
        terminal.note("No lines are staged. `learning-lint remind --since HEAD` looks at unstaged ones too.")
    elif terminal.is_interactive():
        terminal.say("No reminders.")
    return int(strict and bool(found))


def _since(repository: Repository, revision: str) -> Iterator[FileDiff]:
    git = repository.git
    tracked = diffs_between(git, git.merge_base(git.commit_id(revision), git.commit_id("HEAD")))
    return chain(tracked, _untracked(repository))


def _untracked(repository: Repository) -> Iterator[FileDiff]:
    for path in untracked_files(repository.git):
        with suppress(Unreadable):
            if b"\0" not in (content := repository.disk.read(path, ATTACHMENT_BYTES)):
                lines = content.decode(errors="replace").split("\n")
                yield FileDiff(path, path, dict(enumerate(lines, 1)), {})


def _text(reminders: list[Reminder]) -> str:
    first = reminders[0]
    lines = [
        *(f"{each.file}:{each.line}: reminder: this line adds `{each.watched}`" for each in reminders),
        f"  {first.topic}",
        *[f"  {first.lesson}"] * bool(first.lesson),
        f"  {first.path}",
    ]
    return "\n".join(map(one_line, lines))
