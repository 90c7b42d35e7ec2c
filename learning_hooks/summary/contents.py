"""A pull request's report, as data. Its text is masked and visible, but not yet escaped."""

from collections.abc import Callable
from typing import Any, NamedTuple

from learning_hooks.check.finding import Finding
from learning_hooks.promote.proposal import Proposal


class Entry(NamedTuple):
    path: str
    topic: str
    author: str = ""
    category: str = ""
    lesson: str = ""
    note: str = ""  # what happened to it, or the file that brings it up
    similar: tuple["Entry", ...] = ()

    def hidden_by(self, hide: Callable[[str], str]) -> "Entry":
        path, topic, author, category, lesson, note = map(hide, self[:6])
        return Entry(
            path, topic, author, category, lesson, note, tuple(each.hidden_by(hide) for each in self.similar)
        )

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "similar": [{"path": each.path, "topic": each.topic} for each in self.similar]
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
    notices: list[Notice]
    proposals: list[Proposal]
    related: list[Entry]
    stale: list[Entry]
    checked: int
    touches_learnings: bool  # any file in a learnings folder, excluded or not

    @property
    def is_news(self) -> bool:
        """Whether it deserves a comment. Related learnings alone do not."""
        findings = [finding for finding in self.findings if finding.rule != "over-budget"]
        notices = self.touches_learnings and self.notices
        return any((self.added, self.changed, self.removed, self.stale, findings, notices))

    def hidden_by(self, hide: Callable[[str], str]) -> "Summary":
        """With more masked. A proposal that this would alter is dropped."""
        lists: dict[str, Any] = {
            key: [entry.hidden_by(hide) for entry in getattr(self, key)]
            for key in ("added", "changed", "removed", "related", "stale")
        }
        return self._replace(
            **lists,
            notices=[Notice(hide(notice.path), notice.line, hide(notice.message)) for notice in self.notices],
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
