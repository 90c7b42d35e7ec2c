"""One learning, as the few facts that questions across all of them need.

`Record.unmasked` is always the file as written, and everything else comes from the masked text. A fact is
taken from the index if it is there, and is otherwise worked out from this one file. A record never indexes:
only the methods of `Collection` do.

The parsers are imported where they are used, because most agent events are answered from the index alone.
"""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import RETIRED_STATUSES
from learning_hooks.core.wording import shorten

if TYPE_CHECKING:
    from learning_hooks.core.learning import Learning
    from learning_hooks.prose.rule_text import RuleText
    from learning_hooks.repo.known_secrets import KnownSecrets
    from learning_hooks.search.ranking import Parts
    from learning_hooks.secrets.shown import Shown

Value = TypeVar("Value")
_ANOTHER_LESSON = 200  # characters
_CITED_PATH = r"(?<![\w/.~$-])[\w.-]+(?:/[\w.-]+)+\.[a-z]{1,4}\b"  # src/pay/gateway.py


class Group(StrEnum):
    """Facts are indexed a group at a time, so that no question pays for a parser that it does not need."""

    FRONT = "front"  # what the frontmatter says
    WORDING = "wording"
    LINKS = "links"
    NAMES = "names"
    LESSONS = "lessons"
    GISTS = "gists"
    QUOTES = "quotes"
    WORDS = "words"  # the terms of the full-text search


GROUP_OF: dict[str, Group] = {}  # by the name of each fact; `@fact` fills it
FACTS_IN: dict[Group, list[str]] = {group: [] for group in Group}


class StoredFacts(Protocol):
    """The part of `Index` that a record reads."""

    def has(self, group: Group, path: str) -> bool: ...

    def read_fact(self, name: str, path: str) -> Any: ...


def fact(group: Group) -> Callable[[Callable[["Record"], Value]], "cached_property[Value]"]:
    """Declare a property that the index can store. Its value must be JSON, and must come from `shown`."""

    def declare(compute: Callable[["Record"], Value]) -> "cached_property[Value]":
        name = compute.__name__
        GROUP_OF[name] = group
        FACTS_IN[group].append(name)

        def read_or_compute(record: "Record") -> Value:
            if record.index and record.index.has(group, record.path):
                stored: Value = record.index.read_fact(name, record.path)
                return stored
            return compute(record)

        return cached_property(read_or_compute)

    return declare


class Record:
    def __init__(
        self,
        location: Location,
        read: Callable[[str], bytes],
        secrets: "KnownSecrets | None" = None,
        *,
        index: StoredFacts | None = None,
        newer: str | None = None,
        is_clean: bool = False,
    ) -> None:
        """`read` gives a path's bytes. Without `secrets`, only those that this file shows are masked.

        `newer` is the path of the learning that supersedes this one. `is_clean` says that the file was just
        scanned and shows no secret itself, which spares a second scan.
        """
        self.location = location
        self.path = location.path  # It is not masked: print `shown.path`.
        self.index = index
        self._read = read
        self._secrets = secrets
        self._newer = newer
        self._is_clean = is_clean

    def copy(self) -> "Record":
        """Return a copy for going through many learnings, since its parsed text is let go with it."""
        return Record(
            self.location,
            self._read,
            self._secrets,
            index=self.index,
            newer=self._newer,
            is_clean=self._is_clean,
        )

    def copy_with(self, content: bytes) -> "Record":
        """Return the record that this learning would have if its file held `content`."""
        return Record(self.location, lambda _: content, self._secrets, newer=self._newer)

    # The two texts

    @cached_property
    def unmasked(self) -> "Learning":
        """The file as written, secrets and all. It is for editing the file, and never for printing."""
        from learning_hooks.core.document import Document
        from learning_hooks.core.learning import Learning

        try:
            return Learning(self.location, Document.decode(self._read(self.path)))
        except Unreadable:
            return Learning(self.location, Document(""))  # `check` reports it.

    @cached_property
    def shown(self) -> "Shown":
        """The file with its secrets masked."""
        from learning_hooks.secrets.shown import Shown

        masker = self._secrets.masker() if self._secrets else None
        return Shown(self.unmasked, masker, self._is_clean)

    # What follows from the facts

    @property
    def retired(self) -> str:
        """Why it no longer counts, such as "archived". It is empty for a current learning."""
        if self.location.archived:
            return "archived"
        if self._newer:
            return f"superseded by {self._newer}"
        if self.superseded_by:
            return "superseded"
        if self.status in RETIRED_STATUSES:
            return self.status
        return ""

    @property
    def tie_breakers(self) -> tuple[int, int]:
        return self.priority, self.confirmations

    def may_be_part_of(self, other: "Record") -> bool:
        """Tell whether `other` is so much longer that this could be one of several lessons in it."""
        return other.length >= max(2 * self.length, self.length + _ANOTHER_LESSON)

    # Facts of the frontmatter

    @fact(Group.FRONT)
    def readable(self) -> bool:
        return bool(self.shown.document.text)

    @fact(Group.FRONT)
    def digest(self) -> str:
        path = self.shown.path.encode(errors="replace")
        return blake2b(path + self.shown.document.encode(), digest_size=12).hexdigest()

    @fact(Group.FRONT)
    def topic(self) -> str:
        from learning_hooks.core.markdown import visible_text

        return shorten(visible_text(self.shown.topic[:2000]), 200)

    @fact(Group.FRONT)
    def date(self) -> str:
        return str(self.shown.date or "")

    @fact(Group.FRONT)
    def category(self) -> str:
        return self.shown.category

    @fact(Group.FRONT)
    def type(self) -> str:
        return self.shown.type

    @fact(Group.FRONT)
    def severity(self) -> str:
        return self.shown.severity

    @fact(Group.FRONT)
    def tags(self) -> list[str]:
        return self.shown.tags

    @fact(Group.FRONT)
    def activation(self) -> str:
        return self.shown.activation

    @fact(Group.FRONT)
    def agents(self) -> list[str]:
        return self.shown.agents

    @fact(Group.FRONT)
    def length(self) -> int:
        return len(self.shown.document.body.strip())

    @fact(Group.FRONT)
    def priority(self) -> int:
        return self.shown.priority

    @fact(Group.FRONT)
    def confirmations(self) -> int:
        return len(self.shown.confirmed)

    @fact(Group.FRONT)
    def times_needed(self) -> int:
        return self.shown.times_needed

    @fact(Group.FRONT)
    def dismissed(self) -> bool:
        return self.shown.dismissed

    @fact(Group.FRONT)
    def has_rule(self) -> bool:
        return bool(self.shown.rule)

    @fact(Group.FRONT)
    def applies_to(self) -> list[str]:
        return self.shown.applies_to

    @fact(Group.FRONT)
    def applies_when(self) -> list[str]:
        return self.shown.applies_when

    @fact(Group.FRONT)
    def watch_for(self) -> list[str]:
        return self.shown.watch_for

    @fact(Group.FRONT)
    def watch_command(self) -> list[str]:
        return self.shown.watch_command

    @fact(Group.FRONT)
    def symptoms(self) -> list[str]:
        return self.shown.symptoms

    @fact(Group.FRONT)
    def supersedes(self) -> list[str]:
        return self.shown.supersedes

    @fact(Group.FRONT)
    def superseded_by(self) -> list[str]:
        return self.shown.read("superseded_by") or []

    @fact(Group.FRONT)
    def status(self) -> str:
        return self.shown.status

    @fact(Group.FRONT)
    def promoted_to(self) -> list[str]:
        return self.shown.promoted_to

    # Its wording as a rule

    @cached_property
    def rule_text(self) -> "RuleText | None":
        from learning_hooks.prose.rule_text import rule_text

        return rule_text(self.shown)

    @cached_property
    def procedure(self) -> str | None:
        from learning_hooks.prose.procedure import procedure

        return procedure(self.shown)

    @fact(Group.WORDING)
    def rule_quality(self) -> float | None:
        """How well its text would do as a rule, from 0 to 1. None if none could be merged as it stands."""
        if not self.has_rule and self.procedure:
            is_declared = self.type == "workflow" or self.activation == "manual"
            is_mostly_steps = 3 * len(self.procedure) > len(self.shown.document.body)
            return 0.5 if is_declared or is_mostly_steps else None
        if self.rule_text and self.rule_text.strong:
            return self.rule_text.quality
        return None

    @fact(Group.WORDING)
    def rule_paths(self) -> list[str]:
        """The files that its rule names, if it has one that could be merged."""
        if self.rule_quality is None or (self.procedure and not self.has_rule) or not self.rule_text:
            return []
        return re.findall(_CITED_PATH, self.rule_text.text)

    # What it refers to

    @cached_property
    def _cited_lines(self) -> dict[str, list[int]]:
        from learning_hooks.core.references import cited_lines

        return cited_lines(self.shown)

    @fact(Group.LINKS)
    def cited(self) -> list[str]:
        """Whatever it writes like a path."""
        return sorted(self._cited_lines)

    @fact(Group.LINKS)
    def subjects(self) -> list[str]:
        """The few cited paths that it speaks of most."""
        from learning_hooks.core.references import find_subjects

        return find_subjects(self.shown, self._cited_lines)

    @fact(Group.LINKS)
    def wikilinks(self) -> list[str]:
        from learning_hooks.core.references import wikilinks

        return wikilinks(self.shown)

    @fact(Group.NAMES)
    def identifiers(self) -> dict[str, list[int]]:
        """The names in its code spans, each with its lines."""
        from learning_hooks.core.references import quoted_identifiers

        return quoted_identifiers(self.shown)

    @cached_property
    def main_names(self) -> set[str]:
        """The few identifiers that it speaks of most."""
        from learning_hooks.core.references import most_spoken_of

        return most_spoken_of(self.shown, {name: len(lines) for name, lines in self.identifiers.items()})

    # What it says

    @fact(Group.LESSONS)
    def lesson(self) -> str:
        """Its lesson in a sentence or two. It is empty where the title says it best."""
        from learning_hooks.prose.lesson import lesson

        return lesson(self.shown)

    @fact(Group.GISTS)
    def gist(self) -> list[dict[str, int]]:
        """The fields of a `Gist`: the main terms of its title, and those of the whole with their counts."""
        from learning_hooks.search.similarity import make_gist

        return list(make_gist(self.shown.topic, f"{self.shown.rule}\n{self.shown.document.body}"))

    @fact(Group.QUOTES)
    def errors(self) -> list[Any]:
        """The messages that it quotes, each as the fields of a `Quote`."""
        from learning_hooks.prose.quoted_errors import list_quoted_errors

        return list_quoted_errors(self.shown)

    @fact(Group.QUOTES)
    def error_pieces(self) -> list[list[str]]:
        """The kinds of error that it quotes and the names that it gives, or nothing if it lacks either."""
        from learning_hooks.prose.quoted_errors import list_error_pieces

        return list_error_pieces(self.shown)

    def split_into_terms(self) -> "Parts":
        """Return what the full-text search stores for `Group.WORDS`."""
        from learning_hooks.search.passages import split_into_parts

        return split_into_parts(self.shown)


def sort_by_priority(records: Iterable[Record]) -> list[Record]:
    """Return each record once: by priority, then the most confirmed, then the newest."""
    unique = dict.fromkeys(records)
    return sorted(unique, key=lambda record: (record.tie_breakers, record.date), reverse=True)
