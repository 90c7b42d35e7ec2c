"""A pull request's report, as data. Its text is masked and visible, but not yet escaped."""

from collections.abc import Callable
from typing import Any, NamedTuple

from learning_hooks.check.finding import Finding
from learning_hooks.promote.proposal import NeedsRule, Promotion, PromotionState, Proposal
from learning_hooks.search.record import Record
from learning_hooks.search.reminders import Reminder
from learning_hooks.search.staleness import Loss

Hide = Callable[[str], str]


class Entry(NamedTuple):
    path: str
    topic: str
    author: str = ""
    category: str = ""
    lesson: str = ""
    note: str = ""  # what happened to it, or the evidence that brings it up
    file: str = ""  # the changed file that a related learning is about
    similar: tuple["Entry", ...] = ()
    losses: tuple[Loss, ...] = ()
    promotion: Promotion | None = None  # of a new or changed learning

    @classmethod
    def of(cls, record: Record, **more: Any) -> "Entry":
        return cls(
            record.shown.path, record.topic, record.shown.author, record.category, record.lesson, **more
        )

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "promotion": self.promotion.as_json() if self.promotion else None,
            "similar": [{"path": each.path, "topic": each.topic} for each in self.similar],
            "losses": [
                {key: getattr(each, key) for key in ("name", "kind", "line", "moved_to", "held_by")}
                | {"rules": [{"file": file, "line": line} for file, line in each.rules]}
                for each in self.losses
            ],
        }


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
    findings: list[Finding]
    reminders: list[Reminder]
    notices: list[Notice]
    proposals: list[Proposal]
    needs_rule: list[NeedsRule]
    related: list[Entry]
    stale: list[Entry]
    checked: int
    touches_learnings: bool  # any file in a learnings folder, excluded or not

    @property
    def is_news(self) -> bool:
        """Whether it deserves a comment. Related learnings alone do not."""
        notices = self.touches_learnings and self.notices
        return any(
            (self.added, self.changed, self.removed, self.stale, self.reminders, self.findings, notices)
        )

    def hidden_by(self, hide: Hide) -> "Summary":
        """With more masked. A proposal that this would alter is dropped."""
        keys = ("added", "changed", "removed", "reminders", "notices", "needs_rule", "related", "stale")
        lists: dict[str, Any] = {key: [_hidden(each, hide) for each in getattr(self, key)] for key in keys}
        return self._replace(
            **lists,
            findings=[each.hidden_by(hide) for each in self.findings],
            proposals=[
                each
                for each in self.proposals
                if all(hide(text) == text for text in (each.path, each.topic, each.text))
            ],
        )

    def as_json(self) -> dict[str, Any]:
        return {
            key: [each.as_json() for each in value] if isinstance(value, list) else value
            for key, value in self._asdict().items()
        }


def _hidden(value: Any, hide: Hide) -> Any:
    """A copy with every text in it hidden, however deep in tuples and lists."""
    if isinstance(value, Promotion) and hide(value.text) != value.text:
        return Promotion(PromotionState.WITHHELD, "its text holds a secret")
    if isinstance(value, tuple | list):
        return getattr(value, "_make", type(value))(_hidden(each, hide) for each in value)
    return hide(value) if value and isinstance(value, str) else value
