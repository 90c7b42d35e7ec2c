"""`learning-lint history`."""

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.errors import CannotRun
from learning_hooks.lifecycle.history import LearningHistory, Revision
from learning_hooks.repo.repository import named_location
from learning_hooks.repo.revision import revision


@click.command()
@click.argument("path", type=click.Path())
@options.output_format
def history(path: str, form: str) -> None:
    """List a learning's revisions, across renames."""
    repository = options.working_repository()
    location = named_location(repository, path, must_exist=False)
    past = LearningHistory(repository, location)
    revisions = past.list_revisions()
    current = None
    if repository.disk.exists(location.path):
        current = revision(repository.root, location.path, repository.read(location.path))
    elif not revisions:
        raise CannotRun(f"{path}: no such learning, now or in git's history")
    if form == "json":
        listed = [_as_json(entry) for entry in revisions]
        terminal.say_json({"path": location.path, "revision": current, "revisions": listed})
        return
    if current is None:
        terminal.say(f"{location.path} is not there now")
    elif past.is_in_git():
        terminal.say(f"{location.path} is at revision {current}")
    else:
        terminal.say(f"{location.path} is at revision {current}, not committed")
    for entry in revisions:
        line = f"{entry.commit[:12]}  {entry.date}  {entry.action:<7}  {entry.author}: {entry.subject}"
        if entry.path != location.path:
            line += f" ({entry.path})"
        terminal.say(line)


def _as_json(entry: Revision) -> dict[str, str]:
    fields = entry._asdict()
    fields["revision"] = fields.pop("blob")
    return fields
