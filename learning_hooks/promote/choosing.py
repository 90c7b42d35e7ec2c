"""Which learnings to propose, what speaks for each, and what rules one out."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from learning_hooks.agents.instructions import scope_of
from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import count_errors
from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import counted
from learning_hooks.promote import learning_edits
from learning_hooks.promote.already_said import AlreadySaid
from learning_hooks.promote.drafting import NEEDS_A_RULE
from learning_hooks.promote.planning import Planner
from learning_hooks.promote.proposal import (
    MOST_PROPOSALS,
    NeedsRule,
    PromoteOptions,
    Promotion,
    PromotionState,
    Proposal,
    Shortlist,
    Skipped,
    promote_command_for,
)
from learning_hooks.prose.rule_text import flaw
from learning_hooks.repo.workers import map_on_all_cores
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.staleness import CodeHistory
from learning_hooks.secrets.mask import REDACTED

_BATCH = 200  # learnings whose text is read at once, the weightiest first
_LIKELY = 2 * MOST_PROPOSALS  # of which the few that are listed will mostly come
_MOST_OBSTACLES = 10
_DESERVING = 1  # the weight of evidence from which a rule is worth asking for
_QUALITY = 8  # the weight of a text that reads best as a rule, on the scale of the evidence
_A_GUESS = "this passage may not be its lesson, so read it, or word the rule with --rule"
_SEVERITIES = {"critical": 1.5, "p0": 1.5, "high": 1, "p1": 1}


class _Candidate(NamedTuple):
    record: Record
    evidence: dict[str, float]
    quality: float | None  # of its text as a rule; None if it has none that could be merged as it stands


class Proposer:
    def __init__(self, collection: Collection, history: CodeHistory | None = None) -> None:
        self.collection, self.repository = collection, collection.repository
        self.history = history or CodeHistory(self.repository)

    def shortlist(self, records: Iterable[Record] | None = None, just_written: bool = False) -> Shortlist:
        """The best few of the shared `records`, and why each other one is not among them.

        Learnings that were `just_written` need no history to show that they still hold.
        """
        found, waiting = Shortlist([], [], [], []), []
        for record in self.collection.records() if records is None else records:
            if record.location.personal:
                continue
            settled = _find_settled_state(record)
            if settled:
                found.skipped.append(Skipped(self._hide(record.path), settled.detail))
            else:
                waiting.append(record)
        self.collection.compare_all(waiting)
        waiting.sort(key=lambda record: (self._weight(record), record.date, record.path), reverse=True)
        for at in range(0, len(waiting), _BATCH):
            batch = waiting[at : at + _BATCH]
            if _is_full(found):
                found.skipped.extend(Skipped(self._hide(each.path), "others rank higher") for each in batch)
            else:
                self._judge(self._candidates(batch), found, just_written)
        return found._replace(obstacles=list(dict.fromkeys(found.obstacles)))

    def _candidates(self, records: list[Record]) -> list[_Candidate]:
        _ = self.collection.known_secrets  # read here, so that no worker touches the index
        self.repository.preload([each.location for each in records])
        qualities = map_on_all_cores(self._quality, records, "Reading")
        return list(map(_Candidate, records, map(self._evidence, records), qualities))

    def _quality(self, record: Record) -> float | None:
        return self._rate_wording(self._reread(record))

    def _rate_wording(self, record: Record) -> float | None:
        """Rate its wording from 0 to 1, or return None if it has none that could be merged as it stands."""
        if not record.has_rule and record.procedure:
            is_declared = record.type == "workflow" or record.activation == "manual"
            is_mostly_steps = 3 * len(record.procedure) > len(record.shown.document.body)
            return 0.5 if is_declared or is_mostly_steps else None
        rule = record.rule_text
        if not rule or not rule.strong:
            return None
        paths = re.findall(r"(?<![\w/.~$-])[\w.-]+(?:/[\w.-]+)+\.[a-z]{1,4}\b", rule.text)
        if all(map(self.repository.tree.exists, paths)):
            return rule.quality
        return rule.quality / 2

    def _judge(self, candidates: list[_Candidate], found: Shortlist, just_written: bool) -> None:
        candidates.sort(
            key=lambda each: self._weight(each.record) + _QUALITY * (each.quality or 0), reverse=True
        )
        ready = [each.record for each in candidates if each.quality is not None]
        deserving = [each.record for each in candidates if each.quality is None and _deserves(each)]
        self.history.stale([*ready[:_LIKELY], *deserving[:_LIKELY]])  # each question reads the history
        for candidate in candidates:
            verdict = self._verdict(candidate, found, just_written)
            if isinstance(verdict, Proposal):
                found.proposals.append(verdict)
            else:
                found.skipped.append(verdict)
                found.obstacles.extend([verdict.reason] * verdict.obstacle)

    def _verdict(self, candidate: _Candidate, found: Shortlist, just_written: bool) -> Proposal | Skipped:
        record, evidence, quality = candidate
        path = self._hide(record.path)
        if quality is None and (not _deserves(candidate) or len(found.needs_rule) == MOST_PROPOSALS):
            return Skipped(path, NEEDS_A_RULE)
        if quality is not None and _is_full(found):
            return Skipped(path, "others rank higher")
        listed = {entry.path for entry in found.proposals} | {entry.path for entry in found.needs_rule}
        for twin, _ in self.collection.similar(record):
            if twin.path in listed:
                return Skipped(path, f"nearly the same as {self._hide(twin.path)}")
        record = self._reread(record)
        objection = self._find_objection(record)
        if objection:
            return Skipped(path, objection.detail)
        place = self._much_like(record) if quality is not None else None
        if place:
            return Skipped(path, f"much like {place}; name the learning to promote it anyway")
        if self.history.gap and not just_written:
            return Skipped(path, self.history.gap, obstacle=True)
        if quality is not None:
            return self._planner.plan(record, PromoteOptions(), self._reasons(record))
        found.needs_rule.append(NeedsRule(path, record.topic, list(evidence)))
        return Skipped(path, NEEDS_A_RULE)

    def decide_promotion(self, record: Record) -> Promotion:
        """Give a shared learning its one promotion state.

        `record` comes from `Collection.record_of`, so that its parsed text is let go afterwards.
        """
        objection = self._find_objection(record)
        if objection:
            return objection
        reasons = self._reasons(record)
        plan = self._planner.plan(record, PromoteOptions(), reasons)
        if isinstance(plan, Skipped):
            if plan.reason == NEEDS_A_RULE:
                return Promotion(PromotionState.NEEDS_RULE, "no sentence of it stands alone as a rule")
            return Promotion(PromotionState.WITHHELD, plan.reason)
        state, reasons = PromotionState.PROPOSED, plan.reasons
        if self._rate_wording(record) is None:
            state = PromotionState.DRAFT
        else:
            place = self._much_like(record)
            if place:
                state, reasons = PromotionState.DRAFT, [f"it is much like {place}"]
        return Promotion(state, "; ".join(reasons), plan.text, tuple(plan.targets), kind=plan.kind)

    def _find_objection(self, record: Record) -> Promotion | None:
        """Return the state of a learning that is not to be offered, however it is worded."""
        settled = _find_settled_state(record)
        if settled:
            return settled
        error = self.describe_errors(record)
        if error:
            return Promotion(PromotionState.WITHHELD, error)
        for twin, _ in self.collection.similar(self.collection.record(record.path)):
            if _is_promoted(twin):
                detail = f"nearly the same as {self._hide(twin.path)}"
                return Promotion(PromotionState.SAID, detail, files=tuple(twin.promoted_to))
        return self._find_doubt(record, PromoteOptions())

    def _much_like(self, record: Record) -> str | None:
        """Where a rule may be said already, if it is we who chose its words."""
        if record.has_rule or record.promoted_to:
            return None
        said = self._already_said.find(record.path, "", _wording(record, PromoteOptions()), or_perhaps=True)
        return said.where if said and not said.opposite else None

    def replanned(self, proposal: Proposal, tree: Tree) -> Proposal | Skipped:
        """The same promotion, made to the instruction files as `tree` has them."""
        record = self.collection.record(proposal.path)
        planner = Planner(self.repository.reading(tree), self._hide)
        return planner.plan(record, PromoteOptions(), self._reasons(record))

    def asked(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped:
        """The verdict on a learning that a person named."""
        if asked.rule is None:
            return self._asked(record, asked)
        with_rule = learning_edits.with_own_rule(record.unmasked, asked.rule).encode()
        verdict = self._asked(self.collection.record_of(record.location, lambda _: with_rule), asked)
        if isinstance(verdict, Proposal):
            verdict.changes[-1] = verdict.changes[-1]._replace(before=record.unmasked.document.encode())
        return verdict

    def _asked(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped:
        if reason := record.retired or self.describe_errors(record):
            return Skipped(record.shown.path, reason)
        objection = flaw(asked.text or asked.rule or "")
        if not objection or asked.force:
            if again := self._planner.repeated(record, asked):
                return again
            if record.unmasked.dismissed:
                objection = "dismissed"
            else:
                doubt = self._find_doubt(record, asked)
                objection = doubt.detail if doubt else None
        if objection and not asked.force:
            return Skipped(record.shown.path, f"{objection}; --force promotes it anyway")
        return self._planner.plan(record, asked, self._reasons(record, asked) or ["you asked for it"])

    def _reread(self, record: Record) -> Record:
        """Not the collection's record, which would keep every parsed text in memory."""
        return self.collection.record_of(record.location, self.repository.read)

    def _hide(self, text: str) -> str:
        return self.collection.known_secrets.hide(text)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self.repository, self._hide)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.repository)

    @cached_property
    def _already_said(self) -> AlreadySaid:
        return AlreadySaid(self.repository)

    def describe_errors(self, record: Record) -> str | None:
        content = record.unmasked.document.encode() or None
        errors = [
            each for each in self._checker.check(record.location, content).findings if count_errors([each])
        ]
        listed = ", ".join(dict.fromkeys(each.rule for each in errors))
        return (
            f"has {counted(len(errors), 'error')} ({listed}); run `learning-lint check` on it"
            if errors
            else None
        )

    def _find_doubt(self, record: Record, asked: PromoteOptions) -> Promotion | None:
        """Return the state of a learning that only --force would promote."""
        if record.type == "question" or (record.topic.endswith(("?", "？")) and not record.rule_text):
            return Promotion(PromotionState.WITHHELD, "an open question")
        losses = self.history.losses(record)
        if losses:
            return Promotion(PromotionState.WITHHELD, f"stale: {losses[0]}")
        given_text = asked.rule or asked.text
        text = given_text or (record.rule_text.text if record.rule_text else "")
        if REDACTED in text:
            detail = "the rule has a redacted value in it; say where that is kept, with --rule"
            return Promotion(PromotionState.WITHHELD, detail)
        if asked.scope == "user" or record.promoted_to:
            return None
        # One who words the rule has seen what is said on the topic, so only the words are compared.
        topic = "" if given_text else record.topic
        said = self._already_said.find(record.path, topic, _wording(record, asked))
        if not said or said.opposite:
            return None
        file, _, line = said.where.rpartition(":")
        return Promotion(PromotionState.SAID, f"already said in {said.where}", files=(file,), line=int(line))

    def _weight(self, record: Record) -> float:
        return sum(self._evidence(record).values()) + record.priority / 25

    def _evidence(self, record: Record) -> dict[str, float]:
        """Reasons in words, with their weights. The index answers all of it, so it can rank them all."""
        evidence: dict[str, float] = {}
        if record.category == "human-nudges":
            evidence["a person corrected the agent"] = 3
        if record.has_rule:
            evidence["its author wrote a rule"] = 1
        if confirmations := record.confirmations:
            evidence[f"confirmed {counted(confirmations, 'time')}"] = 2 * min(confirmations, 3)
        # Notes of one day tend to be one incident, told twice.
        known = self.collection.record(record.path)
        if twins := sum(twin.date != record.date for twin, _ in self.collection.similar(known)):
            evidence[f"rediscovered in {counted(twins, 'other learning')}"] = 1 + 0.25 * min(twins, 3)
        if weight := _SEVERITIES.get(record.severity):
            evidence[f"its severity is {record.severity}"] = weight
        return evidence

    def _reasons(self, record: Record, asked: PromoteOptions = PromoteOptions()) -> list[str]:  # noqa: B008
        reasons = list(self._evidence(record))
        if not record.has_rule and asked.text is None:
            if record.procedure:
                reasons.append("it is a repeatable procedure")
            elif record.rule_text:
                reasons.append("its lesson is an instruction" if record.rule_text.strong else _A_GUESS)
        said = self._already_said.find(record.path, record.topic, _wording(record, asked))
        if said and said.opposite:
            reasons.append(f"compare it with {said.where}")
        replaced = (old for old, new in self.collection.superseded_by.items() if new == record.path)
        for old in filter(_is_promoted, self.collection.records(replaced)):
            undo = promote_command_for(old.shown.path, "--undo")
            reasons.append(f"it supersedes a rule that stays in {', '.join(old.promoted_to)} until `{undo}`")
        return reasons


def _wording(record: Record, asked: PromoteOptions) -> str:
    return asked.text or (record.rule_text.instruction if record.rule_text else "")


def _is_full(found: Shortlist) -> bool:
    return len(found.proposals) == MOST_PROPOSALS or len(found.obstacles) >= _MOST_OBSTACLES


def _deserves(candidate: _Candidate) -> bool:
    return sum(candidate.evidence.values()) + candidate.record.priority / 25 >= _DESERVING


def _is_promoted(record: Record) -> bool:
    return any(scope_of(each) == "repository" for each in record.promoted_to)


def _find_settled_state(record: Record) -> Promotion | None:
    """Return the state that a learning's frontmatter or folder settles, without reading its text."""
    if record.retired:
        return Promotion(PromotionState.WITHHELD, record.retired)
    if _is_promoted(record):
        detail = f"already promoted to {', '.join(record.promoted_to)}"
        return Promotion(PromotionState.PROMOTED, detail, files=tuple(record.promoted_to))
    if record.dismissed:
        return Promotion(PromotionState.WITHHELD, "dismissed")
    if record.type == "question":
        return Promotion(PromotionState.WITHHELD, "an open question")
    return None
