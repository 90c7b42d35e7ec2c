"""What needs a person's attention, and why."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from learning_hooks.check.cache import check_with_cache
from learning_hooks.check.checker import Checker
from learning_hooks.check.instruction_files import instruction_findings
from learning_hooks.check.moving import with_citations_moved
from learning_hooks.core.edits import Change
from learning_hooks.promote.budgets import trimmable
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import rule_command
from learning_hooks.repo.repository import read_learning
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.stale_marks import remember
from learning_hooks.search.staleness import CodeHistory, Loss

KINDS = ("invalid", "stale", "duplicate", "superseded", "drifted", "over-budget", "ready", "needs-rule")
_ALIKE_TITLES = 0.6  # the share of the shorter title's words that the other has too
CURRENT = "current"  # the kind of a learning that needs nothing


class Concern(NamedTuple):
    path: str
    kind: str
    reason: str
    other: str | None = None  # the file that the reason names
    line: int | None = None
    commit: str | None = None  # that made it stale
    fixable: bool = False


class Review(NamedTuple):
    items: list[Concern]
    not_covered: list[str]

    def as_json(self) -> dict[str, Any]:
        counts = Counter(each.kind for each in self.items)
        return {
            "items": [each._asdict() for each in self.items],
            "counts": {kind: counts[kind] for kind in KINDS},
            "not_covered": self.not_covered,
        }


def reviewed(collection: Collection, listing_all: bool = False) -> Review:
    """The most pressing first, or with `listing_all` every live learning, the newest first."""
    history, live = CodeHistory(collection.repository), collection.current_records()
    stale = history.stale(live)
    remember(collection.repository, live, stale)
    shortlist = Proposer(collection, history).shortlist()
    over_budget = trimmable(collection)
    items = [
        *_invalid(collection, live),
        *(_stale(path, loss) for path, losses in stale.items() for loss in losses),
        *_duplicates(collection),
        *_superseded(collection),
        *_drifted(collection),
        *(Concern(each.path, "over-budget", each.reason, each.file) for each in over_budget),
    ]
    full = {each.file for each in over_budget}  # room is made there first
    for each in (each for each in shortlist.proposals if full.isdisjoint(each.targets)):
        items.append(Concern(each.path, "ready", f"ready to promote: {'; '.join(each.reasons)}", each.target))
    for lacking in shortlist.needs_rule:
        reason = f"deserves a rule ({'; '.join(lacking.reasons)}): {rule_command(lacking.path)}"
        items.append(Concern(lacking.path, "needs-rule", reason))
    if listing_all:
        listed, dates = {each.path for each in items}, {record.path: record.date for record in live}
        items += [Concern(record.path, CURRENT, "") for record in live if record.path not in listed]
        items.sort(key=lambda each: (dates.get(each.path, ""), each.path), reverse=True)
    return Review(items, _gaps(collection, history))


def _gaps(collection: Collection, history: CodeHistory) -> list[str]:
    gaps = [history.gap] if history.gap else []
    if not history.available and collection.repository.git.ask("rev-parse", "--git-dir") is None:
        gaps.append("without git's history, nothing tells which learnings are stale")
    return gaps


def _invalid(collection: Collection, live: list[Record]) -> Iterator[Concern]:
    checker = Checker(collection.repository)
    for record, checked in zip(
        live, check_with_cache(checker, [each.location for each in live]), strict=True
    ):
        if rules := dict.fromkeys(each.rule for each in checked.findings if each.severity == "error"):
            yield Concern(record.path, "invalid", f"`learning-lint check` finds errors: {', '.join(rules)}")


def _stale(path: str, loss: Loss) -> Concern:
    rules = "".join(f"; the rule at {file}:{line} relies on it too" for file, line in loss.rules)
    reason = f"stale: {loss} (line {loss.line}; commit {loss.commit[:7]}, {loss.date}){rules}"
    other = loss.moved_to or loss.held_by or loss.name
    return Concern(path, "stale", reason, other, loss.line, loss.commit, bool(loss.moved_to))


def moved_paths_rewritten(collection: Collection, history: CodeHistory) -> list[Change]:
    changes = []
    for path, losses in history.stale(collection.current_records()).items():
        # Leading folders that a citation leaves out stay out, if the new path has them too.
        moves = {
            cited: loss.moved_to.removeprefix(loss.name.removesuffix(cited))
            for loss in losses
            if loss.moved_to
            for cited in loss.cited_as
        }
        learning = read_learning(collection.repository, collection.locations[path])
        changes.append(
            Change(path, learning.document.encode(), with_citations_moved(learning, moves).encode())
        )
    return [change for change in changes if change.before != change.after]


def _duplicates(collection: Collection) -> Iterator[Concern]:
    collection.compare_all(collection.current_records())
    for record in collection.current_records():
        if record.confirmations:  # somebody has looked at it since
            continue
        earlier = (
            other
            for other, _ in collection.similar(record)
            if (other.date, other.path) < (record.date, record.path) and _have_alike_titles(record, other)
        )
        # An author who links to the other knew of it, and meant something else.
        if other := next((each for each in earlier if each.path not in collection.linked_from(record)), None):
            yield Concern(record.path, "duplicate", f"may be a near-duplicate of {other.path}", other.path)


def _have_alike_titles(*records: Record) -> bool:
    """Different lessons about one part of the code have most of their words in common too."""
    one, other = (record.gist[0].keys() for record in records)
    return len(one & other) >= _ALIKE_TITLES * min(len(one), len(other))


def _superseded(collection: Collection) -> Iterator[Concern]:
    for old, new in collection.superseded_by.items():
        # One that says so itself has been dealt with, in the way of the tool that wrote it.
        if not collection.locations[old].archived and not collection.record(old).superseded_by:
            yield Concern(old, "superseded", f"superseded by {new}", new)


def _drifted(collection: Collection) -> Iterator[Concern]:
    checker = Checker(collection.repository, ["drifted-rule"])
    others = {location.path for location in collection.left_out}
    for path, finding in instruction_findings(checker, lambda: collection.superseded_by):
        if path and path not in others:
            yield Concern(
                path, "drifted", f"drifted promotion in {finding.path}: {finding.message}", finding.path
            )
