"""Reminders: added lines that hold a text which a learning watches for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from learning_hooks.core.config import Config
from learning_hooks.core.globs import selects, without_catch_alls
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.git import FileDiff
from learning_hooks.search.record import Record


class Match(NamedTuple):
    record: Record
    file: str
    line: int
    watched: str  # the entry of `watch_for` that the line holds


class Reminder(NamedTuple):
    """A match as it is shown. It never holds the line itself, which no one has scanned for secrets."""

    path: str
    file: str
    line: int
    watched: str
    topic: str
    lesson: str

    @classmethod
    def of(cls, match: Match) -> "Reminder":
        record = match.record
        return cls(record.shown.path, match.file, match.line, match.watched, record.topic, record.lesson)

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


def watched_lines(records: Iterable[Record], diffs: Iterable[FileDiff], config: Config) -> list[Match]:
    """One match for each learning and line, by file and line. `records` are those that may speak."""
    watchers: dict[str, list[Record]] = {}
    for record in records:
        for watched in record.watch_for:
            watchers.setdefault(watched, []).append(record)
    if not watchers:
        return []
    search = WordSearch(watchers)
    allows = cache(lambda record, file: _allows(record.applies_to, file))
    found: dict[tuple[str, int, str], Match] = {}
    # A learning quotes what it warns of, so learnings get no reminders.
    lines = (line for diff in diffs if not config.locate(diff.path) for line in _new_lines(diff))
    for file, number, line in lines:
        for watched in dict.fromkeys(word for _, word in search.find_all(line)):
            for record in watchers[watched]:
                if allows(record, file):
                    found.setdefault((file, number, record.path), Match(record, file, number, watched))
    return [found[key] for key in sorted(found)]


def by_learning(reminders: Iterable[Reminder]) -> list[list[Reminder]]:
    """So that a lesson is said once, however many lines bring it up."""
    groups: dict[str, list[Reminder]] = {}
    for each in reminders:
        groups.setdefault(each.path, []).append(each)
    return list(groups.values())


def _new_lines(diff: FileDiff) -> Iterator[tuple[str, int, str]]:
    """A line that only moved within its file, or was indented anew, is not new."""
    before = Counter(map(str.strip, diff.removed.values()))
    for number, written in diff.added.items():
        if before[written.strip()] > 0:
            before[written.strip()] -= 1
        else:
            yield diff.path, number, written


def _allows(applies_to: list[str], file: str) -> bool:
    if is_markdown(file):  # prose mentions code without running it
        return selects(without_catch_alls(applies_to), file)
    if all(pattern.startswith("!") for pattern in applies_to):
        return not applies_to or selects(["**", *applies_to], file)
    return selects(applies_to, file)
