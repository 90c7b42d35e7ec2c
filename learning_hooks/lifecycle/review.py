"""What needs a person's attention, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.check.checker import Checker
from learning_hooks.check.instruction_files import instruction_findings
from learning_hooks.promote.choosing import Proposer
from learning_hooks.search.collection import Collection
from learning_hooks.search.staleness import CodeHistory

KINDS = ("stale", "duplicate", "superseded", "drifted", "ready")


class Concern(NamedTuple):
    path: str
    kind: str
    reason: str
    other: str | None = None  # the file that the reason names


def concerns(collection: Collection) -> list[Concern]:
    history = CodeHistory(collection.repository)
    found = [
        *_stale(collection, history),
        *_duplicates(collection),
        *_superseded(collection),
        *_drifted(collection),
    ]
    for each in Proposer(collection, history).shortlist().proposals:
        found.append(Concern(each.path, "ready", f"ready to promote: {'; '.join(each.reasons)}", each.target))
    return found


def _stale(collection: Collection, history: CodeHistory) -> Iterator[Concern]:
    for path, losses in history.stale(collection.current_records()).items():
        for loss in losses:
            yield Concern(path, "stale", f"stale: {loss}", loss.moved_to or loss.held_by or loss.name)


def _duplicates(collection: Collection) -> Iterator[Concern]:
    collection.compare_all(collection.current_records())
    for record in collection.current_records():
        earlier = (
            other
            for other, _ in collection.similar(record)
            if (other.date, other.path) < (record.date, record.path)
        )
        # An author who links to the other knew of it, and meant something else.
        if other := next((each for each in earlier if each.path not in collection.linked_from(record)), None):
            yield Concern(record.path, "duplicate", f"near-duplicate of {other.path}", other.path)


def _superseded(collection: Collection) -> Iterator[Concern]:
    for old, new in collection.superseded_by.items():
        if not collection.locations[old].archived:
            yield Concern(old, "superseded", f"superseded by {new}", new)


def _drifted(collection: Collection) -> Iterator[Concern]:
    checker = Checker(collection.repository, ["drifted-rule"])
    for path, finding in instruction_findings(checker, lambda: collection.superseded_by):
        if path:
            yield Concern(
                path, "drifted", f"drifted promotion in {finding.path}: {finding.message}", finding.path
            )
