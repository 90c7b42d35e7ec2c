"""A pull request's report, as data. Its text is masked and visible, but not yet escaped."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple

from learning_hooks.check.finding import Finding
from learning_hooks.promote.proposal import NeedsRule, Promotion, PromotionState, Proposal
from learning_hooks.prose.sharing_room import Part
from learning_hooks.repo.known_secrets import KnownSecrets
from learning_hooks.search.record import Record
from learning_hooks.staleness.losses import Loss
from learning_hooks.summary.rule_changes import RuleChange
from learning_hooks.triggers.reminders import Reminder

Hide = Callable[[str], str]


class Entry(NamedTuple):
    """A learning that the report speaks of."""

    path: str
    topic: str
    author: str = ""
    category: str = ""
    lesson: str = ""
    note: str = ""  # what happened to it, or the evidence that brings it up
    file: str = ""  # the changed file that a related learning is about
    tie: Literal["", "anchor", "glob", "guess"] = ""  # what brings up a related learning
    line: int | None = None  # the first line of `file` that changes an anchor's definition
    similar: tuple["Entry", ...] = ()
    losses: tuple[Loss, ...] = ()
    excerpt: tuple[Part, ...] = ()  # of a changed learning, what was added or reworded
    promotion: Promotion | None = None  # of a new or changed learning
    is_newly_promotable: bool = False  # it is new, or the change bears on its promotion
    is_instruction_file: bool = False  # and no learning; only a stale entry can be

    @classmethod
    def of(cls, record: Record, **more: Any) -> "Entry":
        shown = record.shown
        return cls(shown.path, record.topic, shown.author, record.category, record.lesson, **more)

    def as_json(self) -> dict[str, Any]:
        data = self._asdict()
        del data["is_newly_promotable"]
        if not self.tie:
            del data["tie"], data["line"]
        data["similar"] = [{"path": other.path, "topic": other.topic} for other in self.similar]
        data["losses"] = [_describe_loss(loss) for loss in self.losses]
        data["excerpt"] = [part.as_json() for part in self.excerpt]
        data["promotion"] = self.promotion.as_json() if self.promotion else None
        return data


def _describe_loss(loss: Loss) -> dict[str, Any]:
    data = {key: getattr(loss, key) for key in ("name", "kind", "line", "moved_to", "held_by")}
    data["rules"] = [{"file": file, "line": line} for file, line in loss.rules]
    return data


class Notice(NamedTuple):
    """Something that breaks no rule, but that a reviewer should see."""

    path: str
    line: int | None  # None for a folder or a whole file, which `message` then names
    message: str

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


class Summary(NamedTuple):
    added: list[Entry]
    changed: list[Entry]
    removed: list[Entry]
    rules: list[RuleChange]
    findings: list[Finding]
    reminders: list[Reminder]  # for watched text, and then for anchors
    notices: list[Notice]
    proposals: list[Proposal]
    needs_rule: list[NeedsRule]
    related: list[Entry]  # the anchors again, and then globs and guesses
    stale: list[Entry]
    personal: int  # new or changed learnings that are not shown
    checked: int
    touches_learnings: bool  # any file in a learnings folder, excluded or not
    excluded: int = 0  # changed files that the configuration leaves out

    @property
    def watched_lines(self) -> list[Reminder]:
        """The reminders of a known mistake. Changing an anchor's definition is none."""
        return [reminder for reminder in self.reminders if reminder.watched]

    @property
    def is_news(self) -> bool:
        """Whether it deserves a comment. Globs, guesses and personal learnings alone do not."""
        if self.touches_learnings and self.notices:
            return True
        lists = (
            self.added,
            self.changed,
            self.removed,
            self.rules,
            self.stale,
            self.reminders,
            self.findings,
        )
        return any(lists)

    def mask_secrets(self, secrets: KnownSecrets) -> "Summary":
        """Return a copy with every text masked. A promotion that this would alter is not offered."""
        mask = cache(secrets.mask)
        masked = {}
        for key, value in self._asdict().items():
            if key in ("added", "changed", "removed"):
                # Each was scanned whole, which is surer and quicker than a scan of each of its lines.
                masked[key] = _mask_deeply(value, secrets.hide)
            elif key not in ("findings", "proposals"):
                masked[key] = _mask_deeply(value, mask)
        proposals = []
        for proposal in self.proposals:
            if all(mask(text) == text for text in (proposal.path, proposal.topic, proposal.text)):
                proposals.append(proposal)
        findings = [finding.hidden_by(secrets.hide) for finding in self.findings]
        return Summary(**masked, findings=findings, proposals=proposals)

    def as_json(self) -> dict[str, Any]:
        data = self._asdict() | {"reminders": self.watched_lines}  # anchors are under "related"
        for key, value in data.items():
            if isinstance(value, list):
                data[key] = [item.as_json() for item in value]
        return data


def _mask_deeply(value: Any, mask: Hide) -> Any:
    """Copy a value with every text in it masked, however deep in tuples and lists."""
    if isinstance(value, str):
        return mask(value) if value else value
    if isinstance(value, Promotion) and mask(value.text) != value.text:
        return Promotion(PromotionState.WITHHELD, "its text holds a secret")
    if isinstance(value, tuple | list):
        rebuild = getattr(value, "_make", type(value))
        return rebuild(_mask_deeply(item, mask) for item in value)
    return value
