"""`learning-lint history`."""

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.errors import CannotRun
from learning_hooks.lifecycle.history import LearningHistory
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
    revisions, present = past.revisions(), repository.disk.exists(location.path)
    if not revisions and not present:
        raise CannotRun(f"{path}: no such learning, now or in git's history")
    current = revision(repository.root, location.path, repository.read(location.path)) if present else None
    if form == "json":
        listed = [
            {"revision" if key == "blob" else key: value for key, value in each._asdict().items()}
            for each in revisions
        ]
        terminal.say_json({"path": location.path, "revision": current, "revisions": listed})
        return
    state = (
        f"is at revision {current}{'' if past.is_in_git() else ', not committed'}"
        if present
        else "is not there now"
    )
    terminal.say(f"{location.path} {state}")
    for each in revisions:
        where = "" if each.path == location.path else f" ({each.path})"
        terminal.say(
            f"{each.commit[:12]}  {each.date}  {each.action:<7}  {each.author}: {each.subject}{where}"
        )
