"""`learning-lint review`."""

import sys
from collections import Counter
from contextlib import nullcontext, redirect_stdout

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import counted
from learning_hooks.lifecycle.archive import archived
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.lifecycle.review import KINDS, Concern, concerns
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import PromoteOptions, Skipped, proposal_heading
from learning_hooks.repo.repository import Repository, named_location
from learning_hooks.search.backends.enabled import save
from learning_hooks.search.collection import Collection

_DONE = {"keep": "kept", "promote": "promoted", "archive": "archived", "delete": "deleted"}


@click.command()
@click.option("--promote", multiple=True, metavar="PATH", help="Promote this learning, without the list.")
@click.option("--archive", multiple=True, metavar="PATH", help="Archive it.")
@click.option("--delete", multiple=True, metavar="PATH", help="Delete it.")
@click.option("--force", is_flag=True, help="Delete even what git cannot bring back.")
@options.yes
@options.output_format
def review(force: bool, yes: bool, form: str, **named: tuple[str, ...]) -> int:
    """List what needs attention. On a terminal, then keep, promote, archive or delete."""
    repository = options.working_repository()
    if decisions := [
        (named_location(repository, path), action) for action, paths in named.items() for path in paths
    ]:
        if not options.agreed(f"Change {counted(len(decisions), 'learning')}?", yes):
            raise Refused("nothing was changed; --yes confirms")
        with redirect_stdout(sys.stderr) if form == "json" else nullcontext():
            outcomes = [_act(repository, location, action, force, yes=True) for location, action in decisions]
        return _close(outcomes, form)
    collection = Collection(repository)
    found = concerns(collection)
    if form == "json":
        counts = Counter(each.kind for each in found)
        terminal.say_json(
            {"items": [each._asdict() for each in found], "counts": {kind: counts[kind] for kind in KINDS}}
        )
        return 0
    entries = _entries(collection, found)
    terminal.say(
        "\n".join(f"{number:>3}. {entry}" for number, entry in enumerate(entries.values(), 1))
        or f"Nothing needs attention in {counted(len(collection.locations), 'learning')}."
    )
    if not entries or not terminal.is_interactive():
        return 0
    outcomes = []
    paths = list(entries)
    for number in options.pick("Which ones?", len(paths)):
        terminal.say(f"\n{number:>3}. {entries[paths[number - 1]]}")
        if location := collection.locations.get(paths[number - 1]):
            outcomes.append(
                _act(
                    repository,
                    location,
                    options.choose("Keep, promote, archive or delete?", *_DONE),
                    force,
                    yes,
                )
            )
        else:
            terminal.say(
                f"It is gone. `learning-lint promote {paths[number - 1]} --undo` takes its rule out."
            )
    return _close(outcomes)


def _entries(collection: Collection, found: list[Concern]) -> dict[str, str]:
    entries: dict[str, str] = {}
    for each in found:
        topic = collection.record(each.path).topic if each.path in collection.locations else "(gone)"
        entries[each.path] = entries.get(each.path, f"{topic}\n     {each.path}") + f"\n     - {each.reason}"
    return entries


def _act(repository: Repository, location: Location, action: str, force: bool, yes: bool) -> str:
    """What became of it, or "refused"."""
    try:
        changes = _changes(repository, location, action, force, yes)
        save(repository, changes)
    except Refused as refusal:
        terminal.note(f"{location.path} was left as it is: {refusal}")
        return "refused"
    return _DONE[action if changes else "keep"]


def _changes(repository: Repository, location: Location, action: str, force: bool, yes: bool) -> list[Change]:
    if action == "archive":
        return archived(repository, location)
    if action == "promote":
        collection = Collection(repository)  # afresh: an earlier decision may have changed things
        if location.path not in collection.locations:
            raise Refused("it is excluded by the configuration")
        verdict = Proposer(collection).asked(collection.record(location.path), PromoteOptions())
        if isinstance(verdict, Skipped):
            raise Refused(verdict.reason)
        terminal.say(proposal_heading(verdict))
        options.show_changes(verdict.changes)
        return verdict.changes if options.agreed("Write this?", yes, default=True) else []
    if action == "delete":
        if not LearningHistory(repository, location).is_in_git() and not options.agreed(
            "Git cannot bring this back. Delete it anyway?", force
        ):
            if not terminal.is_interactive():
                raise Refused("git cannot bring it back; commit it first, or add --force")
            return []
        return [Change(location.path, repository.read(location.path), None)]
    return []


def _close(outcomes: list[str], form: str = "text") -> int:
    counts = Counter(outcomes)
    words = (*_DONE.values(), "refused")
    if form == "json":
        terminal.say_json({"counts": {word: counts[word] for word in words}})
    else:
        told = (f"{counts[word]} {word}" for word in words if counts[word] or word != "refused")
        terminal.say(f"\n{', '.join(told)}.")
    return int(bool(counts["refused"]))
