"""Which learnings to propose, what speaks for each, and what rules one out."""

from collections.abc import Container, Iterable
from functools import cached_property
from typing import NamedTuple

from learning_hooks.agents.instructions import scope_of
from learning_hooks.check.checker import Checker
from learning_hooks.core.tree import Tree
from learning_hooks.core.wording import format_count
from learning_hooks.promote import learning_edits
from learning_hooks.promote.already_said import AlreadySaid
from learning_hooks.promote.drafting import HAS_A_REDACTED_VALUE, NEEDS_A_RULE, describe_skill
from learning_hooks.promote.evidence import gather_evidence, rate_wording, weigh_evidence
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
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.secrets.mask import REDACTED
from learning_hooks.staleness.history import CodeHistory

_BATCH = 200  # learnings whose text is read at once, the weightiest first
_LIKELY = 2 * MOST_PROPOSALS  # of which the few that are listed will mostly come
_MOST_OBSTACLES = 10
_DESERVING = 1  # the weight of evidence from which a rule is worth asking for
_QUALITY = 8  # the weight of a text that reads best as a rule, on the scale of the evidence
_A_GUESS = "this passage may not be its lesson, so read it, or word the rule with --rule"
_A_DRAFT = "this passage may not be its lesson; to choose the words, add `rule:` to its frontmatter"
_OUTRANKED = "others rank higher"
_FORCE = "--force promotes it anyway"
_UNASKED = PromoteOptions()


class _Candidate(NamedTuple):
    record: Record
    weight: float  # of its evidence
    quality: float | None  # of its text as a rule; None if it has none that could be merged as it stands

    @property
    def deserves_a_rule(self) -> bool:
        return self.quality is None and self.weight >= _DESERVING

    @property
    def score(self) -> float:
        return self.weight + _QUALITY * (self.quality or 0)


class Proposer:
    def __init__(
        self,
        collection: Collection,
        history: CodeHistory | None = None,
        error_free: Container[str] = (),
        fresh: Container[str] = (),
    ) -> None:
        """The caller may know already that some learnings are `error_free`, or too `fresh` to be stale."""
        self.collection = collection
        self.repository = collection.repository
        self.history = history or CodeHistory(self.repository)
        self._error_free = error_free
        self._fresh = fresh
        self._ratings: dict[str, float | None] = {}  # by learning

    # The best few of many

    def shortlist(self, records: Iterable[Record] | None = None, just_written: bool = False) -> Shortlist:
        """Return the best few of the shared `records`, and why each other one is not among them.

        Learnings that were `just_written` need no history to show that they still hold.
        """
        if records is None:
            records = self.collection.records()
        shortlist = Shortlist([], [], [], [])
        waiting = []
        for record in records:
            if record.location.personal:
                continue
            settled = _find_settled_state(record)
            if settled:
                shortlist.skipped.append(Skipped(self._hide(record.path), settled.detail))
            else:
                waiting.append(record)
        self.collection.compare_all(waiting)
        waiting.sort(key=lambda record: (self._weigh(record), record.date, record.path), reverse=True)
        for start in range(0, len(waiting), _BATCH):
            batch = waiting[start : start + _BATCH]
            if _is_full(shortlist):
                shortlist.skipped.extend(Skipped(self._hide(record.path), _OUTRANKED) for record in batch)
            else:
                self._fill(shortlist, self._read_candidates(batch), just_written)
        return shortlist._replace(obstacles=list(dict.fromkeys(shortlist.obstacles)))

    def _read_candidates(self, records: list[Record]) -> list[_Candidate]:
        """Rate the text of each record, and return the best first."""
        unrated = [record for record in records if record.path not in self._ratings]
        self.collection.index_fact_of(unrated, "rule_quality")
        for record in unrated:
            self._ratings[record.path] = rate_wording(record, self.repository.tree)
        candidates = [
            _Candidate(record, self._weigh(record), self._ratings[record.path]) for record in records
        ]
        return sorted(candidates, key=lambda candidate: candidate.score, reverse=True)

    def _fill(self, shortlist: Shortlist, candidates: list[_Candidate], just_written: bool) -> None:
        ready = [candidate.record for candidate in candidates if candidate.quality is not None]
        deserving = [candidate.record for candidate in candidates if candidate.deserves_a_rule]
        self.find_stale([*ready[:_LIKELY], *deserving[:_LIKELY]])
        for candidate in candidates:
            verdict = self._judge(candidate, shortlist, just_written)
            if isinstance(verdict, Proposal):
                shortlist.proposals.append(verdict)
            elif isinstance(verdict, NeedsRule):
                shortlist.needs_rule.append(verdict)
                shortlist.skipped.append(Skipped(verdict.path, NEEDS_A_RULE))
            else:
                shortlist.skipped.append(verdict)
                if verdict.obstacle:
                    shortlist.obstacles.append(verdict.reason)

    def _judge(
        self, candidate: _Candidate, shortlist: Shortlist, just_written: bool
    ) -> Proposal | NeedsRule | Skipped:
        path = self._hide(candidate.record.path)
        is_ready = candidate.quality is not None
        if not is_ready and (not candidate.deserves_a_rule or len(shortlist.needs_rule) == MOST_PROPOSALS):
            return Skipped(path, NEEDS_A_RULE)
        if is_ready and _is_full(shortlist):
            return Skipped(path, _OUTRANKED)
        listed = {proposal.path for proposal in shortlist.proposals}
        listed.update(lacking.path for lacking in shortlist.needs_rule)
        for twin, _ in self.collection.find_similar(candidate.record):
            if twin.path in listed:
                return Skipped(path, f"nearly the same as {self._hide(twin.path)}")
        record = candidate.record.copy()
        objection = self._find_objection(record)
        if objection:
            return Skipped(path, objection.detail)
        place = self._find_likeness(record) if is_ready else None
        if place:
            return Skipped(path, f"much like {place}; name the learning to promote it anyway")
        if self.history.gap and not just_written:
            return Skipped(path, self.history.gap, obstacle=True)
        if is_ready:
            return self._planner.plan(record, _UNASKED, self._list_reasons(record, _UNASKED))
        return NeedsRule(path, record.topic, list(gather_evidence(self.collection, candidate.record)))

    def find_stale(self, records: Iterable[Record]) -> None:
        """Find out at once which of these are stale, since each question reads the history."""
        self.history.stale(record for record in records if record.path not in self._fresh)

    # One learning

    def decide_promotion(self, record: Record) -> Promotion:
        """Give a shared learning its one promotion state.

        `record` comes from `Record.copy`, so that its parsed text is let go afterwards.
        """
        objection = self._find_objection(record)
        if objection:
            return objection
        self._ratings[record.path] = rate_wording(record, self.repository.tree)
        plan = self._planner.try_out(record, self._list_reasons(record, _UNASKED))
        if isinstance(plan, Skipped):
            if plan.reason == NEEDS_A_RULE:
                return Promotion(PromotionState.NEEDS_RULE, "no sentence of it stands alone as a rule")
            return Promotion(PromotionState.WITHHELD, plan.reason)
        state, reasons = PromotionState.PROPOSED, plan.reasons
        if self._ratings[record.path] is None:
            state = PromotionState.DRAFT
            reasons = [_A_DRAFT if reason == _A_GUESS else reason for reason in reasons]
        else:
            place = self._find_likeness(record)
            if place:
                state, reasons = PromotionState.DRAFT, [f"it is much like {place}"]
        promotion = Promotion(state, "; ".join(reasons), plan.text, tuple(plan.targets), kind=plan.kind)
        if plan.kind == "skill":
            return promotion._replace(description=describe_skill(record.shown))
        return promotion

    def replan(self, proposal: Proposal, tree: Tree) -> Proposal | Skipped:
        """Plan the same promotion again, for the instruction files as `tree` has them."""
        record = self.collection.record(proposal.path)
        planner = Planner(self.repository.with_tree(tree), self.repository.secrets)
        return planner.plan(record, _UNASKED, self._list_reasons(record, _UNASKED))

    def plan_on_request(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped:
        """Plan the promotion of a learning that a person named, or say why not."""
        if asked.rule is None:
            return self._plan_as_asked(record, asked)
        with_rule = learning_edits.with_own_rule(record.unmasked, asked.rule).encode()
        verdict = self._plan_as_asked(record.copy_with(with_rule), asked)
        if isinstance(verdict, Proposal):
            verdict.changes[-1] = verdict.changes[-1]._replace(before=record.unmasked.document.encode())
        return verdict

    def _plan_as_asked(self, record: Record, asked: PromoteOptions) -> Proposal | Skipped:
        path = record.shown.path
        refusal = record.retired or self.describe_errors(record)
        if refusal:
            return Skipped(path, refusal)
        flaw_in_wording = flaw(asked.text or asked.rule or "")
        if flaw_in_wording and not asked.force:
            return Skipped(path, f"{flaw_in_wording}; {_FORCE}")
        repeated = self._planner.plan_again(record, asked)
        if repeated:
            return repeated
        if not asked.force:
            if record.unmasked.dismissed:
                return Skipped(path, f"dismissed; {_FORCE}")
            doubt = self._find_doubt(record, asked)
            if doubt:
                return Skipped(path, f"{doubt.detail}; {_FORCE}")
        return self._planner.plan(record, asked, self._list_reasons(record, asked) or ["you asked for it"])

    # What speaks against a learning, and for it

    def describe_errors(self, record: Record) -> str | None:
        """Say which errors `check` finds in the learning, if any."""
        if record.path in self._error_free:
            return None
        content = record.unmasked.document.encode() or None
        findings = self._checker.check(record.location, content).findings
        rules = [finding.rule for finding in findings if finding.severity == "error"]
        if not rules:
            return None
        listed = ", ".join(dict.fromkeys(rules))
        return f"has {format_count(len(rules), 'error')} ({listed}); run `learning-lint check` on it"

    def _find_objection(self, record: Record) -> Promotion | None:
        """Return the state of a learning that is not to be offered, however it is worded."""
        settled = _find_settled_state(record)
        if settled:
            return settled
        error = self.describe_errors(record)
        if error:
            return Promotion(PromotionState.WITHHELD, error)
        for twin, _ in self.collection.find_similar(self.collection.record(record.path)):
            if _is_promoted(twin):
                detail = f"nearly the same as {self._hide(twin.path)}"
                return Promotion(PromotionState.SAID, detail, files=tuple(twin.promoted_to))
        return self._find_doubt(record, _UNASKED)

    def _find_doubt(self, record: Record, asked: PromoteOptions) -> Promotion | None:
        """Return the state of a learning that only --force would promote."""
        if record.agents and not asked.target:
            return _withhold_from_other_agents(record)
        if record.type == "question" or (record.topic.endswith(("?", "？")) and not record.rule_text):
            return Promotion(PromotionState.WITHHELD, "an open question")
        losses = [] if record.path in self._fresh else self.history.losses(record)
        if losses:
            return Promotion(PromotionState.WITHHELD, f"stale: {losses[0]}")
        given_text = asked.rule or asked.text
        text = given_text or (record.rule_text.text if record.rule_text else "")
        if REDACTED in text:
            return Promotion(PromotionState.WITHHELD, HAS_A_REDACTED_VALUE)
        if asked.scope == "user" or record.promoted_to:
            return None
        # One who words the rule has seen what is said on the topic, so only the words are compared.
        topic = "" if given_text else record.topic
        said = self._already_said.find(record.path, topic, _read_instruction(record, asked))
        if not said or said.may_differ:
            return None
        return Promotion(
            PromotionState.SAID, f"already said in {said.place}", files=(said.file,), line=said.line
        )

    def _find_likeness(self, record: Record) -> str | None:
        """Return where a rule may be said already, if it is we who chose its words."""
        if record.has_rule or record.promoted_to:
            return None
        said = self._already_said.find(record.path, "", _read_instruction(record, _UNASKED), or_perhaps=True)
        if not said or said.may_differ:
            return None
        return said.place

    def _list_reasons(self, record: Record, asked: PromoteOptions) -> list[str]:
        reasons = list(gather_evidence(self.collection, record))
        if not record.has_rule and asked.text is None:
            if record.procedure:
                reasons.append("it is a repeatable procedure")
            elif record.rule_text:
                reasons.append("its lesson is an instruction" if record.rule_text.strong else _A_GUESS)
        said = self._already_said.find(record.path, record.topic, _read_instruction(record, asked))
        if said and said.may_differ:
            reasons.append(f"compare it with {said.place}")
        replaced = [old for old, new in self.collection.find_superseded().items() if new == record.path]
        for old in filter(_is_promoted, self.collection.records(replaced)):
            undo = promote_command_for(old.shown.path, "--undo")
            reasons.append(f"it supersedes a rule that stays in {', '.join(old.promoted_to)} until `{undo}`")
        return reasons

    def _weigh(self, record: Record) -> float:
        return weigh_evidence(self.collection, record)

    def _hide(self, text: str) -> str:
        return self.repository.secrets.hide(text)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self.repository, self.repository.secrets)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.repository)

    @cached_property
    def _already_said(self) -> AlreadySaid:
        return AlreadySaid(self.repository)


def _read_instruction(record: Record, asked: PromoteOptions) -> str:
    if asked.text:
        return asked.text
    return record.rule_text.instruction if record.rule_text else ""


def _is_full(shortlist: Shortlist) -> bool:
    return len(shortlist.proposals) == MOST_PROPOSALS or len(shortlist.obstacles) >= _MOST_OBSTACLES


def _is_promoted(record: Record) -> bool:
    return any(scope_of(target) == "repository" for target in record.promoted_to)


def _withhold_from_other_agents(record: Record) -> Promotion:
    return Promotion(PromotionState.WITHHELD, f"only for the agent {', '.join(record.agents)}")


def _find_settled_state(record: Record) -> Promotion | None:
    """Return the state that a learning's frontmatter or folder settles, without reading its text."""
    if record.retired:
        return Promotion(PromotionState.WITHHELD, record.retired)
    if _is_promoted(record):
        detail = f"already promoted to {', '.join(record.promoted_to)}"
        return Promotion(PromotionState.PROMOTED, detail, files=tuple(record.promoted_to))
    if record.dismissed:
        return Promotion(PromotionState.WITHHELD, "dismissed")
    if record.agents:
        return _withhold_from_other_agents(record)
    if record.type == "question":
        return Promotion(PromotionState.WITHHELD, "an open question")
    return None
