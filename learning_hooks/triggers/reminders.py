"""Reminders: the lines of a change at which a learning speaks, as they are shown.

A reminder never holds the line itself, which no one has scanned for secrets.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from learning_hooks.triggers.changed_anchors import ChangedAnchor
from learning_hooks.triggers.watched_text import WatchedLine


class Reminder(NamedTuple):
    path: str
    file: str
    line: int
    watched: str  # the text that the line adds; empty if an anchor speaks
    topic: str
    lesson: str
    definition: str = ""  # the name in the anchor, if one speaks
    is_removed: bool = False  # whether the change takes that definition away

    @classmethod
    def of_watched_line(cls, match: WatchedLine) -> "Reminder":
        record = match.record
        return cls(record.shown.path, match.file, match.line, match.watched, record.topic, record.lesson)

    @classmethod
    def of_changed_anchor(cls, change: ChangedAnchor) -> "Reminder":
        record = change.record
        reminder = cls(record.shown.path, change.file, change.line, "", record.topic, record.lesson)
        return reminder._replace(definition=change.anchor.name, is_removed=change.is_removed)

    def as_json(self) -> dict[str, Any]:
        """An anchor is listed under "related", since "reminders" are mistakes that may fail a check."""
        fields = self._asdict()
        del fields["is_removed"]
        if self.definition:
            del fields["watched"]
            fields["tie"] = "anchor"
        else:
            del fields["definition"]
        return fields


def group_by_learning(reminders: Iterable[Reminder]) -> list[list[Reminder]]:
    """Group them so that a lesson is said once, however many lines bring it up."""
    groups: dict[str, list[Reminder]] = {}
    for reminder in reminders:
        groups.setdefault(reminder.path, []).append(reminder)
    return list(groups.values())
