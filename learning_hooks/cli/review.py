"""`learning-lint review`."""

import sys
from collections import Counter
from contextlib import ExitStack, redirect_stdout
from enum import Enum
from typing import NamedTuple

import click

from learning_hooks.cli import options, terminal
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import format_count
from learning_hooks.lifecycle.archive import describe_rule_left_behind, plan_archiving
from learning_hooks.lifecycle.capture import Capturer
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.lifecycle.review import Concern, Kind, Review, plan_path_fixes, review_learnings
from learning_hooks.lifecycle.save import save_changes
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import PromoteOptions, Skipped, proposal_heading
from learning_hooks.repo.repository import Repository, named_location
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import CodeHistory
from learning_hooks.triggers.silent import list_silent_learnings

_MOST_REASONS = 5  # listed for one learning


class Outcome(Enum):
    KEPT = "kept"
    PROMOTED = "promoted"
    ARCHIVED = "archived"
    DELETED = "deleted"
    REFUSED = "refused"


# What a person can decide, by the name of its flag.
_DECISIONS = {
    "keep": Outcome.KEPT,
    "promote": Outcome.PROMOTED,
    "archive": Outcome.ARCHIVED,
    "delete": Outcome.DELETED,
}


class _Consent(NamedTuple):
    yes: bool
    force: bool
    everyone: bool


@click.command()
@click.option("--all", "listing_all", is_flag=True, help="List every live learning, the newest first.")
@click.option("--silent", is_flag=True, help="List the learnings that have no trigger and no rule.")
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
    silent: bool,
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
    repository = options.working_repository(author)
    consent = _Consent(yes, force, everyone)
    decisions = []
    for flag, wanted in _DECISIONS.items():
        decisions += [(named_location(repository, path), wanted) for path in named[flag]]
    modes = [bool(decisions), listing_all, silent, fix or diff]
    if modes.count(True) > 1:
        raise click.UsageError(
            "--all, --silent, --fix or --diff, and the flags that name a learning go one at a time."
        )
    if decisions:
        return _carry_out_flags(repository, decisions, consent, form)
    collection = Collection(repository, everyone=everyone)
    if fix or diff:
        return _fix_paths(collection, diff, form)
    if silent:
        return _list_silent(collection, form)
    result = review_learnings(collection, listing_all)
    if form == "json":
        terminal.say_json(result.as_json())
        return 0
    entries = _write_entries(collection, result.items)
    terminal.say(_write_listing(collection, entries, result))
    if entries and terminal.is_interactive():
        return _ask_for_decisions(collection, entries, consent)
    return 0


def _list_silent(collection: Collection, form: str) -> int:
    learnings = list_silent_learnings(collection)
    if form == "json":
        items = []
        for learning in learnings:
            concern = Concern(learning.path, Kind.SILENT, learning.reason)
            items.append(concern._asdict() | learning._asdict())
        terminal.say_json({"items": items, "counts": {Kind.SILENT.value: len(items)}, "not_covered": []})
        return 0
    total = format_count(len(collection.current_records()), "learning")
    for number, learning in enumerate(learnings, 1):
        terminal.say("\n     ".join([f"{number:>3}. {learning.topic}", learning.path, *learning.describe()]))
    if learnings:
        terminal.say(f"\nSilent: {len(learnings):,} of {total}. `/learning curate` gives them triggers.")
    else:
        terminal.say(f"Nothing is silent in {total}.")
    return 0


def _write_entries(collection: Collection, items: list[Concern]) -> dict[str, str]:
    """Return, for each learning, its title, its path and the reasons for which it is listed."""
    reasons_by_path: dict[str, list[str]] = {}
    for item in items:
        reasons = reasons_by_path.setdefault(item.path, [])
        if item.reason:
            reasons.append(item.reason)
    entries = {}
    for path, reasons in reasons_by_path.items():
        topic = "(gone)"
        if path in collection.locations:
            topic = collection.record(path).topic
        if len(reasons) > _MOST_REASONS:
            shown = reasons[: _MOST_REASONS - 1]
            reasons = [*shown, f"and {len(reasons) - len(shown)} more; --format json has all"]
        entries[path] = "\n     ".join([topic, path, *(f"- {reason}" for reason in reasons)])
    return entries


def _write_listing(collection: Collection, entries: dict[str, str], result: Review) -> str:
    listing = "\n".join(f"{number:>3}. {entry}" for number, entry in enumerate(entries.values(), 1))
    if not entries:
        listing = f"Nothing needs attention in {format_count(len(collection.locations), 'learning')}."
    remarks = [f"Not checked: {gap}." for gap in result.not_covered]
    fixable = [item for item in result.items if item.fixable]
    if fixable:
        paths = format_count(len(fixable), "path")
        remarks.append(f"`learning-lint review --fix` rewrites the {paths} that only moved.")
    if any(item.kind is Kind.STALE for item in result.items):
        remarks.append("If a stale learning still holds, `learning-lint review --keep PATH` closes it.")
    if collection.left_out:
        others = format_count(len(collection.left_out), "personal learning")
        remarks.append(f"Left out {others} of other people; --everyone takes them in.")
    if not remarks:
        return listing
    return "\n".join([listing, "", *remarks])


def _fix_paths(collection: Collection, diff: bool, form: str) -> int:
    repository = collection.repository
    history = CodeHistory(repository)
    changes, refusals = plan_path_fixes(collection, history)
    if history.gap:
        repository.warnings.append(history.gap)
    if not diff:
        save_changes(repository, changes)
    if form == "json":
        fixed = [change.path for change in changes]
        terminal.say_json({"fixed": fixed, "refused": list(refusals), "written": not diff})
    elif diff:
        options.show_changes(changes)
    elif changes:
        terminal.say("\n".join(f"Rewrote moved paths in {change.path}" for change in changes))
    elif not refusals:
        terminal.say("No learning cites a path that only moved.")
    for path, reason in refusals.items():
        terminal.note(f"{path} was left as it is: {reason}")
    return 1 if refusals else 0


def _carry_out_flags(
    repository: Repository, decisions: list[tuple[Location, Outcome]], consent: _Consent, form: str
) -> int:
    changing = [location for location, wanted in decisions if wanted is not Outcome.KEPT]
    if changing and not options.ask_consent(
        f"Change {format_count(len(changing), 'learning')}?", consent.yes
    ):
        raise Refused("nothing was changed; --yes confirms")
    agreed = consent._replace(yes=True)
    with ExitStack() as stack:
        if form == "json":  # so that standard output holds nothing but the JSON
            stack.enter_context(redirect_stdout(sys.stderr))
        outcomes = [_carry_out(repository, location, wanted, agreed) for location, wanted in decisions]
    return _report_outcomes(outcomes, form)


def _ask_for_decisions(collection: Collection, entries: dict[str, str], consent: _Consent) -> int:
    outcomes = []
    paths = list(entries)
    for number in options.pick("Which ones?", len(paths)):
        path = paths[number - 1]
        terminal.say(f"\n{number:>3}. {entries[path]}")
        if path not in collection.locations:
            terminal.say(f"It is gone. `learning-lint promote {path} --undo` takes its rule out.")
            continue
        wanted = _DECISIONS[options.choose("Keep, promote, archive or delete?", *_DECISIONS)]
        outcomes.append(_carry_out(collection.repository, collection.locations[path], wanted, consent))
    terminal.say()
    return _report_outcomes(outcomes, "text")


def _carry_out(repository: Repository, location: Location, wanted: Outcome, consent: _Consent) -> Outcome:
    """Carry out one decision, and return what became of the learning."""
    try:
        if wanted is Outcome.KEPT:
            _confirm(repository, location, consent)
            return Outcome.KEPT
        if wanted is Outcome.ARCHIVED:
            changes = plan_archiving(repository, location, consent.everyone)
        elif wanted is Outcome.PROMOTED:
            changes = _plan_promotion(repository, location, consent)
        else:
            changes = _plan_deletion(repository, location, consent)
        save_changes(repository, changes)
    except Refused as refusal:
        terminal.note(f"{location.path} was left as it is: {refusal}")
        return Outcome.REFUSED
    if not changes:
        return Outcome.KEPT
    if wanted is not Outcome.PROMOTED:
        _warn_of_a_rule_left_behind(location, wanted, changes)
    return wanted


def _warn_of_a_rule_left_behind(location: Location, outcome: Outcome, changes: list[Change]) -> None:
    content = next(change.before for change in changes if change.path == location.path)
    learning = Learning(location, Document.of_any_bytes(content or b""))
    path = location.archived_path if outcome is Outcome.ARCHIVED else location.path
    remark = describe_rule_left_behind(learning, path)
    if remark:
        terminal.note(f"{location.path} was {outcome.value}. {remark}")


def _confirm(repository: Repository, location: Location, consent: _Consent) -> None:
    captured = Capturer(repository, everyone=consent.everyone).confirm(location)
    if captured.blocked:
        raise Refused(captured.findings[0].message)


def _plan_promotion(repository: Repository, location: Location, consent: _Consent) -> list[Change]:
    """Show the promotion, and return its changes if the person agrees to them."""
    collection = Collection(repository, everyone=True)  # afresh: an earlier decision may have changed it
    if location.path not in collection.locations:
        raise Refused("it is excluded by the configuration")
    verdict = Proposer(collection).plan_on_request(collection.record(location.path), PromoteOptions())
    if isinstance(verdict, Skipped):
        raise Refused(verdict.reason)
    terminal.say(proposal_heading(verdict))
    options.show_changes(verdict.changes)
    if options.ask_consent("Write this?", consent.yes, default=True):
        return verdict.changes
    return []


def _plan_deletion(repository: Repository, location: Location, consent: _Consent) -> list[Change]:
    is_in_git = LearningHistory(repository, location).is_in_git()
    if is_in_git or options.ask_consent("Git cannot bring this back. Delete it anyway?", consent.force):
        return [Change(location.path, repository.read(location.path), None)]
    if terminal.is_interactive():
        return []
    raise Refused("git cannot bring it back; commit it first, or add --force")


def _report_outcomes(outcomes: list[Outcome], form: str) -> int:
    counts = Counter(outcomes)
    if form == "json":
        terminal.say_json({"counts": {outcome.value: counts[outcome] for outcome in Outcome}})
    else:
        shown = [outcome for outcome in Outcome if outcome is not Outcome.REFUSED or counts[outcome]]
        terminal.say(", ".join(f"{counts[outcome]} {outcome.value}" for outcome in shown) + ".")
    return 1 if counts[Outcome.REFUSED] else 0
