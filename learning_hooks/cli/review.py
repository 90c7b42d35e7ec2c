"""`learning-lint review`."""

import sys
from collections import Counter
from contextlib import nullcontext, redirect_stdout
from typing import NamedTuple

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import counted
from learning_hooks.lifecycle.archive import archived
from learning_hooks.lifecycle.capture import Capturer
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.lifecycle.review import Concern, Review, moved_paths_rewritten, reviewed
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import PromoteOptions, Skipped, proposal_heading
from learning_hooks.repo.repository import Repository, named_location
from learning_hooks.search.backends.enabled import save
from learning_hooks.search.collection import Collection
from learning_hooks.search.staleness import CodeHistory

_DONE = {"keep": "kept", "promote": "promoted", "archive": "archived", "delete": "deleted"}
_MOST_REASONS = 5  # listed for one learning


class _Consent(NamedTuple):
    yes: bool
    force: bool
    everyone: bool


@click.command()
@click.option("--all", "listing_all", is_flag=True, help="List every live learning, the newest first.")
@click.option("--fix", is_flag=True, help="Rewrite the paths of cited files that only moved.")
@click.option("--diff", is_flag=True, help="Show what --fix would write, and write nothing.")
@click.option("--keep", multiple=True, metavar="PATH", help="Record that this learning still holds.")
@click.option("--promote", multiple=True, metavar="PATH", help="Promote it.")
@click.option("--archive", multiple=True, metavar="PATH", help="Archive it.")
@click.option("--delete", multiple=True, metavar="PATH", help="Delete it.")
@click.option("--force", is_flag=True, help="Delete even what git cannot bring back.")
@options.everyone
@options.author
@options.yes
@options.output_format
def review(
    listing_all: bool,
    fix: bool,
    diff: bool,
    force: bool,
    everyone: bool,
    author: str | None,
    yes: bool,
    form: str,
    **named: tuple[str, ...],
) -> int:
    """List what needs attention. On a terminal, then keep, promote, archive or delete."""
    repository, consent = options.working_repository(author), _Consent(yes, force, everyone)
    decisions = [(named_location(repository, path), action) for action in _DONE for path in named[action]]
    if sum(map(bool, (decisions, listing_all, fix or diff))) > 1:
        raise click.UsageError("--all, --fix and the flags that name a learning do not go together.")
    if decisions:
        return _decide(repository, decisions, consent, form)
    collection = Collection(repository, everyone=everyone)
    if fix or diff:
        _fix(collection, diff, form)
        return 0
    found = reviewed(collection, listing_all)
    if form == "json":
        terminal.say_json(found.as_json())
        return 0
    entries = _entries(collection, found.items)
    terminal.say(_listing(collection, entries, found))
    return _ask(collection, entries, consent) if entries and terminal.is_interactive() else 0


def _entries(collection: Collection, items: list[Concern]) -> dict[str, str]:
    reasons: dict[str, list[str]] = {}
    for each in items:
        reasons.setdefault(each.path, []).extend(filter(None, [each.reason]))
    entries = {}
    for path, listed in reasons.items():
        topic = collection.record(path).topic if path in collection.locations else "(gone)"
        if len(listed) > _MOST_REASONS:
            listed[_MOST_REASONS - 1 :] = [
                f"and {len(listed) - _MOST_REASONS + 1} more; --format json has all"
            ]
        entries[path] = "\n     ".join([topic, path, *(f"- {reason}" for reason in listed)])
    return entries


def _listing(collection: Collection, entries: dict[str, str], found: Review) -> str:
    listed = "\n".join(f"{number:>3}. {entry}" for number, entry in enumerate(entries.values(), 1))
    remarks = [f"Not checked: {gap}." for gap in found.not_covered]
    if moved := sum(each.fixable for each in found.items):
        remarks.append(f"`learning-lint review --fix` rewrites the {counted(moved, 'path')} that only moved.")
    if any(each.kind == "stale" for each in found.items):
        remarks.append("If a stale learning still holds, `learning-lint review --keep PATH` closes it.")
    if collection.left_out:
        others = counted(len(collection.left_out), "personal learning")
        remarks.append(f"Left out {others} of other people; --everyone takes them in.")
    nothing = f"Nothing needs attention in {counted(len(collection.locations), 'learning')}."
    return "\n\n".join(filter(None, [listed or nothing, "\n".join(remarks)]))


def _fix(collection: Collection, diff: bool, form: str) -> None:
    history = CodeHistory(collection.repository)
    changes = moved_paths_rewritten(collection, history)
    collection.repository.warnings += filter(None, [history.gap])
    if not diff:
        save(collection.repository, changes)
    if form == "json":
        terminal.say_json({"fixed": [change.path for change in changes], "written": not diff})
    elif diff:
        options.show_changes(changes)
    else:
        lines = [f"Rewrote moved paths in {change.path}" for change in changes]
        terminal.say("\n".join(lines) or "No learning cites a path that only moved.")


def _decide(
    repository: Repository, decisions: list[tuple[Location, str]], consent: _Consent, form: str
) -> int:
    changing = sum(action != "keep" for _, action in decisions)
    if changing and not options.agreed(f"Change {counted(changing, 'learning')}?", consent.yes):
        raise Refused("nothing was changed; --yes confirms")
    with redirect_stdout(sys.stderr) if form == "json" else nullcontext():
        outcomes = [_act(repository, *decision, consent._replace(yes=True)) for decision in decisions]
    return _close(outcomes, form)


def _ask(collection: Collection, entries: dict[str, str], consent: _Consent) -> int:
    outcomes, paths = [], list(entries)
    for number in options.pick("Which ones?", len(paths)):
        path = paths[number - 1]
        terminal.say(f"\n{number:>3}. {entries[path]}")
        if location := collection.locations.get(path):
            action = options.choose("Keep, promote, archive or delete?", *_DONE)
            outcomes.append(_act(collection.repository, location, action, consent))
        else:
            terminal.say(f"It is gone. `learning-lint promote {path} --undo` takes its rule out.")
    terminal.say()
    return _close(outcomes)


def _act(repository: Repository, location: Location, action: str, consent: _Consent) -> str:
    """What became of it, or "refused"."""
    try:
        if action == "keep":
            captured = Capturer(repository, everyone=consent.everyone).confirm(location)
            if captured.blocked:
                raise Refused(captured.findings[0].message)
            return _DONE[action]
        changes = _changes(repository, location, action, consent)
        save(repository, changes)
    except Refused as refusal:
        terminal.note(f"{location.path} was left as it is: {refusal}")
        return "refused"
    return _DONE[action if changes else "keep"]


def _changes(repository: Repository, location: Location, action: str, consent: _Consent) -> list[Change]:
    if action == "archive":
        return archived(repository, location, consent.everyone)
    if action == "promote":
        collection = Collection(repository, everyone=True)  # afresh: an earlier decision may have changed it
        if location.path not in collection.locations:
            raise Refused("it is excluded by the configuration")
        verdict = Proposer(collection).asked(collection.record(location.path), PromoteOptions())
        if isinstance(verdict, Skipped):
            raise Refused(verdict.reason)
        terminal.say(proposal_heading(verdict))
        options.show_changes(verdict.changes)
        return verdict.changes if options.agreed("Write this?", consent.yes, default=True) else []
    is_safe = LearningHistory(repository, location).is_in_git()
    if is_safe or options.agreed("Git cannot bring this back. Delete it anyway?", consent.force):
        return [Change(location.path, repository.read(location.path), None)]
    if terminal.is_interactive():
        return []
    raise Refused("git cannot bring it back; commit it first, or add --force")


def _close(outcomes: list[str], form: str = "text") -> int:
    counts = Counter(outcomes)
    words = (*_DONE.values(), "refused")
    if form == "json":
        terminal.say_json({"counts": {word: counts[word] for word in words}})
    else:
        told = (f"{counts[word]} {word}" for word in words if counts[word] or word != "refused")
        terminal.say(f"{', '.join(told)}.")
    return int(bool(counts["refused"]))
