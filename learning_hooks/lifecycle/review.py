"""What needs a person's attention, and why."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from learning_hooks.agents.rule_states import TargetState
from learning_hooks.check.cache import check_with_cache
from learning_hooks.check.checker import Checked, Checker
from learning_hooks.check.instruction_files import instruction_findings
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.promote.budgets import list_trimmable_rules
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import rule_command
from learning_hooks.promote.tracing import Tracer
from learning_hooks.promote.workspace import Originals
from learning_hooks.repo.repository import read_learning
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.similarity import Gist
from learning_hooks.staleness.fixing import rewrite_moved_paths
from learning_hooks.staleness.history import CodeHistory
from learning_hooks.staleness.losses import Loss
from learning_hooks.staleness.marks import remember

_ALIKE_TITLES = 0.6  # the share of the shorter title's words that the other has too


class Kind(StrEnum):
    """The kinds of item, the most pressing first."""

    INVALID = "invalid"
    STALE = "stale"
    DUPLICATE = "duplicate"
    SUPERSEDED = "superseded"
    DRIFTED = "drifted"
    LOST = "lost"
    OVER_BUDGET = "over-budget"
    READY = "ready"
    NEEDS_RULE = "needs-rule"
    SILENT = "silent"  # it has no trigger and no rule, and is listed only by `review --silent`
    CURRENT = "current"  # it needs nothing, and is listed only when all are asked for


class Concern(NamedTuple):
    path: str
    kind: Kind
    reason: str
    other: str | None = None  # the file that the reason names
    line: int | None = None
    commit: str | None = None  # that made it stale
    fixable: bool = False


class Review(NamedTuple):
    items: list[Concern]
    not_covered: list[str]

    def as_json(self) -> dict[str, Any]:
        counts = Counter(item.kind for item in self.items)
        return {
            "items": [item._asdict() for item in self.items],
            "counts": {kind: counts[kind] for kind in Kind if kind not in (Kind.SILENT, Kind.CURRENT)},
            "not_covered": self.not_covered,
        }


class PathFixes(NamedTuple):
    changes: list[Change]
    refusals: dict[str, str]  # by learning, why it was left as it is


def review_learnings(collection: Collection, listing_all: bool = False) -> Review:
    """List what needs attention, the most pressing first.

    With `listing_all`, list every learning that is not retired, the newest first.
    """
    history = CodeHistory(collection.repository)
    records = collection.current_records()
    results = check_with_cache(Checker(collection.repository), [record.location for record in records])
    items = [
        *_list_invalid(records, results),
        *_list_stale(collection, records, history),
        *_list_duplicates(collection, records),
        *_list_superseded(collection),
        *_list_drifted(collection),
        *_list_lost(collection, records, results),
        *_list_promotions(collection, history),
    ]
    if listing_all:
        items = _add_the_others(items, records)
    return Review(items, _list_gaps(collection, history))


def plan_path_fixes(collection: Collection, history: CodeHistory) -> PathFixes:
    """Work out the changes that give stale learnings the new paths of what only moved."""
    fixes = PathFixes([], {})
    checker = Checker(collection.repository)
    for path, losses in history.stale(collection.current_records()).items():
        moves = _list_moves(losses)
        if not moves:
            continue
        try:
            learning = read_learning(collection.repository, collection.locations[path])
            change = rewrite_moved_paths(checker, learning, moves)
        except Refused as refusal:
            fixes.refusals[path] = str(refusal)
            continue
        if change.before != change.after:
            fixes.changes.append(change)
    return fixes


def _list_moves(losses: list[Loss]) -> dict[str, str]:
    """Return the new spelling of each citation. Leading folders that it leaves out stay out, if they can."""
    moves = {}
    for loss in losses:
        if loss.moved_to and loss.is_fixable:
            for cited in loss.cited_as:
                moves[cited] = loss.moved_to.removeprefix(loss.name.removesuffix(cited))
    return moves


def _add_the_others(items: list[Concern], records: list[Record]) -> list[Concern]:
    listed = {item.path for item in items}
    others = [Concern(record.path, Kind.CURRENT, "") for record in records if record.path not in listed]
    dates = {record.path: record.date for record in records}
    return sorted([*items, *others], key=lambda item: (dates.get(item.path, ""), item.path), reverse=True)


def _list_gaps(collection: Collection, history: CodeHistory) -> list[str]:
    if history.gap:
        return [history.gap]
    if not history.available and collection.repository.git.ask("rev-parse", "--git-dir") is None:
        return ["without git's history, nothing tells which learnings are stale"]
    return []


def _list_invalid(records: list[Record], results: list[Checked]) -> Iterator[Concern]:
    for record, result in zip(records, results, strict=True):
        rules = dict.fromkeys(finding.rule for finding in result.findings if finding.severity == "error")
        if rules:
            reason = f"`learning-lint check` finds errors: {', '.join(rules)}"
            yield Concern(record.path, Kind.INVALID, reason)


def _list_stale(collection: Collection, records: list[Record], history: CodeHistory) -> Iterator[Concern]:
    stale = history.stale(records)
    remember(collection.repository, records, stale)
    for path, losses in stale.items():
        for loss in losses:
            reason = f"stale: {loss} (line {loss.line}; commit {loss.commit[:7]}, {loss.date})"
            for file, line in loss.rules:
                reason += f"; the rule at {file}:{line} relies on it too"
            other = loss.moved_to or loss.held_by or loss.name
            yield Concern(path, Kind.STALE, reason, other, loss.line, loss.commit, loss.is_fixable)


def _list_duplicates(collection: Collection, records: list[Record]) -> Iterator[Concern]:
    collection.compare_all(records)
    for record in records:
        if record.confirmations:  # somebody has looked at it since
            continue
        original = _find_original(collection, record)
        if original:
            reason = f"may be a near-duplicate of {original.path}"
            yield Concern(record.path, Kind.DUPLICATE, reason, original.path)


def _find_original(collection: Collection, record: Record) -> Record | None:
    """Return an older learning that says nearly the same as `record`."""
    for other, _ in collection.find_similar(record):
        is_older = (other.date, other.path) < (record.date, record.path)
        # An author who links to the other knew of it, and meant something else.
        if (
            is_older
            and _have_alike_titles(record, other)
            and other.path not in collection.list_linked_from(record)
        ):
            return other
    return None


def _have_alike_titles(one: Record, other: Record) -> bool:
    """Compare titles, since different lessons about one part of the code share most of their words too."""
    words = Gist(*one.gist).title.keys()
    other_words = Gist(*other.gist).title.keys()
    return len(words & other_words) >= _ALIKE_TITLES * min(len(words), len(other_words))


def _list_superseded(collection: Collection) -> Iterator[Concern]:
    for old, new in collection.find_superseded().items():
        # One that says so itself has been dealt with, in the way of the tool that wrote it.
        if not collection.locations[old].archived and not collection.record(old).superseded_by:
            yield Concern(old, Kind.SUPERSEDED, f"superseded by {new}", new)


def _list_drifted(collection: Collection) -> Iterator[Concern]:
    checker = Checker(collection.repository, ["drifted-rule"])
    left_out = {location.path for location in collection.left_out}
    for path, finding in instruction_findings(checker, collection.find_superseded):
        if path and path not in left_out:
            reason = f"drifted promotion in {finding.path}: {finding.message}"
            yield Concern(path, Kind.DRIFTED, reason, finding.path)


def _list_lost(collection: Collection, records: list[Record], results: list[Checked]) -> Iterator[Concern]:
    """List the rules that are not where `promoted_to` says. One whose file was renamed is not lost."""
    tracer = Tracer(collection.repository, Originals(collection.repository))
    for record, result in zip(records, results, strict=True):
        if not any(finding.rule in ("lost-rule", "missing-target") for finding in result.findings):
            continue
        trace = tracer.trace(record.unmasked)
        for entry, state in trace.absent.items():
            if entry in trace.vacated:
                reason = f"its rule has moved from {entry}; `learning-lint check --fix` records where to"
                yield Concern(record.path, Kind.DRIFTED, reason, trace.unlisted[0])
            elif state in (TargetState.LOST, TargetState.MISSING):
                reason = f"lost rule: {entry} does not hold it; run `learning-lint promote --sync`"
                yield Concern(record.path, Kind.LOST, reason, entry)


def _list_promotions(collection: Collection, history: CodeHistory) -> Iterator[Concern]:
    """List the rules that could leave a file which is too long, and then the learnings that deserve one."""
    full_files = set()
    for rule in list_trimmable_rules(collection):
        full_files.add(rule.file)
        yield Concern(rule.path, Kind.OVER_BUDGET, rule.reason, rule.file)
    shortlist = Proposer(collection, history).shortlist()
    for proposal in shortlist.proposals:
        if full_files.isdisjoint(proposal.targets):  # room is made there first
            reason = f"ready to promote: {'; '.join(proposal.reasons)}"
            yield Concern(proposal.path, Kind.READY, reason, proposal.target)
    for lacking in shortlist.needs_rule:
        reason = f"deserves a rule ({'; '.join(lacking.reasons)}): {rule_command(lacking.path)}"
        yield Concern(lacking.path, Kind.NEEDS_RULE, reason)
