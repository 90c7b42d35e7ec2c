"""Which learnings to propose, what speaks for each, and what rules one out."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from learning_hooks.agents.instructions import scope_of
from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import count_errors
from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import counted
from learning_hooks.promote.already_said import AlreadySaid, Said
from learning_hooks.promote.planning import NEEDS_A_RULE, Planner, repeated
from learning_hooks.promote.proposal import PromoteOptions, Proposal, Skipped
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.staleness import CodeHistory


class Proposer:
    def __init__(self, collection: Collection, history: CodeHistory | None = None) -> None:
        self.collection, self.repository = collection, collection.repository
        self.history = history or CodeHistory(self.repository)

    def ranked(self, records: Iterable[Record]) -> Iterator[Proposal | Skipped]:
        """A verdict on each shared record, best first. The costly tests run only as far as it is read."""
        shared = [record for record in records if not record.location.personal]
        self.collection.compare_all(shared)
        self.history.stale(shared)
        planner, proposed = Planner(self.repository.tree, self.repository.config), set[str]()
        for record in sorted(shared, key=self._rank, reverse=True):
            twin = next(
                (other for other, _ in self.collection.similar(record) if other.path in proposed), None
            )
            reason = self._retired(record) or _declined_or_done(record) or _weak_text(record)
            reason = (
                reason
                or (twin and f"nearly the same as {twin.path}")
                or self._broken(record)
                or self._doubtful(record)
            )
            verdict = (
                Skipped(record.shown.path, reason)
                if reason
                else planner.plan(record, PromoteOptions(), self._reasons(record))
            )
            if isinstance(verdict, Proposal):
                proposed.add(record.path)
            yield verdict

    def _rank(self, record: Record) -> tuple[float, str, str]:
        weight = sum(weighed_evidence(record, self.collection, self.history).values())
        return weight + record.priority / 25, record.date, record.path

    def replanned(self, proposal: Proposal, tree: Tree) -> Proposal | Skipped:
        """The same promotion, made to the instruction files as `tree` has them."""
        record = self.collection.record(proposal.path)
        return Planner(tree, self.repository.config).plan(record, PromoteOptions(), self._reasons(record))

    def asked(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped:
        """The verdict on a learning that a person named."""
        if reason := self._broken(record) or self._retired(record):
            return Skipped(record.shown.path, reason)
        planner = Planner(self.repository.tree, self.repository.config)
        if again := repeated(planner, record, asked):
            return again
        objection = "dismissed" if record.unmasked.dismissed else self._doubtful(record, asked)
        if objection and not asked.force:
            return Skipped(record.shown.path, f"{objection}; --force promotes it anyway")
        return planner.plan(record, asked, self._reasons(record) or ["you asked for it"])

    def _retired(self, record: Record) -> str | None:
        return record.retired or None

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.repository)

    def _broken(self, record: Record) -> str | None:
        errors = count_errors(self._checker.check(record.location).findings)
        return f"has {counted(errors, 'error')}; run `learning-lint check` on it" if errors else None

    @cached_property
    def _already_said(self) -> AlreadySaid:
        return AlreadySaid(self.repository.tree, self.repository.config)

    def _doubtful(self, record: Record, asked: PromoteOptions | None = None) -> str | None:
        if record.type == "question" or (record.topic.endswith(("?", "？")) and not record.rule_text):
            return "an open question"
        if losses := self.history.losses(record):
            return f"stale: {losses[0]}"
        if asked and (asked.text or asked.scope == "user" or record.promoted_to):
            return None
        said = self._said(record)
        return f"already said in {said.where}" if said and not said.opposite else None

    def _said(self, record: Record) -> Said | None:
        found = record.rule_text
        return self._already_said.find(record.path, record.topic, found.text if found else "")

    def _reasons(self, record: Record) -> list[str]:
        return [
            *weighed_evidence(record, self.collection, self.history),
            *reasons_in_text(record, self._said(record)),
        ]


def _declined_or_done(record: Record) -> str | None:
    if target := next((each for each in record.promoted_to if scope_of(each) == "repository"), None):
        return f"already promoted to {target}"
    return (
        "dismissed"
        if record.unmasked.dismissed
        else "an open question"
        if record.type == "question"
        else None
    )


def _weak_text(record: Record) -> str | None:
    found = record.rule_text
    # Where people have vouched for the lesson, a sentence that merely stands alone is enough.
    vouched = record.category == "human-nudges" or record.confirmations > 0
    if (found and (found.strong or vouched)) or record.procedure:
        return None
    return (
        "its best sentence may not stand alone; name it by path to see it, or add `rule:`"
        if found
        else NEEDS_A_RULE
    )


def weighed_evidence(record: Record, collection: Collection, history: CodeHistory) -> dict[str, float]:
    """Reasons in words, with their weights. The index answers all of it, so it can rank every learning."""
    evidence: dict[str, float] = {}
    if record.category == "human-nudges":
        evidence["a person corrected the agent"] = 3
    if record.has_rule:
        evidence["its author wrote a rule"] = 2
    if confirmations := record.confirmations:
        evidence[f"confirmed {counted(confirmations, 'time')}"] = 2 * min(confirmations, 3)
    if twins := len(collection.similar(record)):
        evidence[f"rediscovered in {counted(twins, 'other learning')}"] = 1 + 0.25 * min(twins, 3)
    if links := len(collection.linking_to(record.path)):
        evidence[f"linked from {counted(links, 'learning')}"] = 0.5 * min(links, 4)
    _, busy_file = history.often_changed.relevance(
        record.cited, record.applies_to, collection.repository.tree.exists
    )
    if busy_file:
        evidence[f"about {busy_file}, which changes often"] = 1
    return evidence


def reasons_in_text(record: Record, said: Said | None) -> list[str]:
    """What only reading the learning shows."""
    reasons = []
    if not record.has_rule and (record.procedure or record.rule_text):
        reasons.append("it is a repeatable procedure" if record.procedure else "its lesson is an instruction")
    if said and said.opposite:
        reasons.append(f"it contradicts {said.where}, which would have to go")
    return reasons
