"""`learning-lint remind`."""

from functools import partial

import click

from learning_hooks.cli import terminal
from learning_hooks.core.errors import CannotRun, Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.safe_text import one_line
from learning_hooks.core.tree import read_source
from learning_hooks.repo.git_changes import FileDiff, diffs_between, untracked_files
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import git_directory
from learning_hooks.repo.staging import merged_heads, staged_diffs
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.triggers.changed_anchors import ChangedAnchor, find_changed_anchors
from learning_hooks.triggers.reminders import Reminder, group_by_learning
from learning_hooks.triggers.watched_text import find_watched_lines


@click.command()
@click.option("--staged", is_flag=True, help="Look at the lines staged for the next commit (the default).")
@click.option("--since", metavar="REF", help="Look at every line added since REF, committed or not.")
@click.option("--strict", is_flag=True, help="Exit 1 if a line adds watched text. An anchor never fails it.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def remind(staged: bool, since: str | None, strict: bool, form: str) -> int:
    """Show the lesson for each added line that a learning watches for, and each anchor that changes."""
    if staged and since is not None:
        raise click.UsageError("Give either --staged or --since.")
    repository = Repository.find()
    if not git_directory(repository.root):
        raise CannotRun("this is not a git repository, so it has no change to look at")
    diffs = staged_diffs(repository.git) if since is None else _list_diffs_since(repository, since)
    collection = Collection(repository)
    watching = [record for record in collection.find_with("watch_for") if not record.retired]
    applying = [record for record in collection.find_with("applies_to") if not record.retired]
    lines = find_watched_lines(watching, diffs, repository.config)
    watched = [Reminder.of_watched_line(line) for line in lines]
    if since is None:
        changes = _find_staged_anchors(repository, applying, diffs)
    else:
        changes = find_changed_anchors(applying, diffs, partial(read_source, repository.disk))
    anchored = [Reminder.of_changed_anchor(change) for change in changes]
    if form == "json":
        terminal.say_json(
            {
                "reminders": [reminder.as_json() for reminder in watched],
                "related": [reminder.as_json() for reminder in anchored],
            }
        )
    elif watched or anchored:
        terminal.say("\n\n".join(_write_entry(group) for group in group_by_learning([*watched, *anchored])))
    elif since is None and not diffs and not repository.git.run_bytes("diff", "--cached", "--name-only"):
        terminal.note("No lines are staged. `learning-lint remind --since HEAD` looks at unstaged ones too.")
    elif terminal.is_interactive():
        terminal.say("No reminders.")
    return 1 if strict and watched else 0


def _find_staged_anchors(
    repository: Repository, records: list[Record], diffs: list[FileDiff]
) -> list[ChangedAnchor]:
    """During a merge, a definition counts only if it differs from that of every parent."""
    read_staged = partial(_read_staged, repository)
    heads = merged_heads(repository.root)
    if not heads or not records:
        return find_changed_anchors(records, diffs, read_staged)
    changes = find_changed_anchors(records, diffs_between(repository.git, "--cached"), read_staged)
    for head in heads:
        theirs = find_changed_anchors(records, diffs_between(repository.git, "--cached", head), read_staged)
        anchors = {change.anchor for change in theirs}
        changes = [change for change in changes if change.anchor in anchors]
    return changes


def _read_staged(repository: Repository, path: str) -> str:
    return repository.git.read_staged(path).decode("utf-8-sig", "replace")


def _list_diffs_since(repository: Repository, revision: str) -> list[FileDiff]:
    """A file that git does not track yet counts as added whole."""
    git = repository.git
    diffs = diffs_between(git, git.merge_base(git.commit_id(revision), git.commit_id("HEAD")))
    for path in untracked_files(git):
        try:
            content = repository.disk.read(path, ATTACHMENT_BYTES)
        except Unreadable:
            continue
        if b"\0" not in content:
            lines = content.decode("utf-8-sig", "replace").split("\n")
            diffs.append(FileDiff(path, path, dict(enumerate(lines, 1)), {}))
    return diffs


def _write_entry(reminders: list[Reminder]) -> str:
    lines = []
    for reminder in reminders:
        if reminder.is_removed:
            cause = f"this removes `{reminder.definition}`"
        elif reminder.definition:
            cause = f"this changes `{reminder.definition}`"
        else:
            cause = f"this line adds `{reminder.watched}`"
        lines.append(f"{reminder.file}:{reminder.line}: reminder: {cause}")
    learning = reminders[0]
    for text in (learning.topic, learning.lesson, learning.path):
        if text:
            lines.append(f"  {text}")
    return "\n".join(one_line(line) for line in lines)
