"""What shows that a learning matters, and how well its text would do as a rule."""

from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import format_count
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_SEVERITIES = {"critical": 1.5, "p0": 1.5, "high": 1, "p1": 1}
_PRIORITY_PER_POINT = 25


def gather_evidence(collection: Collection, record: Record) -> dict[str, float]:
    """Return reasons in words, with their weights. The index answers all of it, so it can rank them all."""
    evidence: dict[str, float] = {}
    if record.category == "human-nudges":
        evidence["a person corrected the agent"] = 3
    if record.has_rule:
        evidence["its author wrote a rule"] = 1
    if record.times_needed:
        evidence[f"confirmed {format_count(record.times_needed, 'time')}"] = 2 * min(record.times_needed, 3)
    twins = _list_rediscoveries(collection, collection.record(record.path))
    if twins:
        evidence[f"rediscovered in {format_count(len(twins), 'other learning')}"] = 1 + 0.25 * min(
            len(twins), 3
        )
    if record.severity in _SEVERITIES:
        evidence[f"its severity is {record.severity}"] = _SEVERITIES[record.severity]
    return evidence


def _list_rediscoveries(collection: Collection, record: Record) -> list[Record]:
    rediscoveries = []
    for twin, _ in collection.find_similar(record):
        is_one_incident = twin.date == record.date  # notes of one day tend to tell it twice
        may_be_split_off = record.may_be_part_of(twin) or twin.may_be_part_of(record)
        if not is_one_incident and not may_be_split_off:
            rediscoveries.append(twin)
    return rediscoveries


def weigh_evidence(collection: Collection, record: Record) -> float:
    return sum(gather_evidence(collection, record).values()) + record.priority / _PRIORITY_PER_POINT


def rate_wording(record: Record, tree: Tree) -> float | None:
    """Rate its wording from 0 to 1, or return None if it has none that could be merged as it stands."""
    if record.rule_quality is None or all(map(tree.exists, record.rule_paths)):
        return record.rule_quality
    return record.rule_quality / 2
