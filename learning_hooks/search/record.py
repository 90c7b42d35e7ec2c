"""One learning, as the few facts that questions across all of them need. The index stores these."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import RETIRED_STATUSES
from learning_hooks.core.wording import shortened

if TYPE_CHECKING:
    from learning_hooks.core.learning import Learning
    from learning_hooks.prose.rule_text import RuleText
    from learning_hooks.search.ranking import Parts
    from learning_hooks.secrets.mask import Masker
    from learning_hooks.secrets.shown import Shown

Value = TypeVar("Value")
# Facts are worked out a group at a time, so that no question pays for those it does not need.
FRONT, WORDS = "front", "words"
_ANOTHER_LESSON = 200  # characters
_CITED_PATH = r"(?<![\w/.~$-])[\w.-]+(?:/[\w.-]+)+\.[a-z]{1,4}\b"
GROUPS: dict[str, list[str]] = {}
GROUP_OF: dict[str, str] = {}


def _fact_in(group: str) -> Callable[[Callable[["Record"], Value]], "cached_property[Value]"]:
    """A property that the collection answers if there is one, and the file otherwise. Its value is JSON."""

    def fact(compute: Callable[["Record"], Value]) -> "cached_property[Value]":
        name = compute.__name__
        GROUPS.setdefault(group, []).append(name)
        GROUP_OF[name] = group
        return cached_property(
            lambda record: record.stored(name, record.path) if record.stored else compute(record)
        )

    return fact


_fact = _fact_in(FRONT)  # for what the frontmatter says; whatever reads the body gets a group of its own


class Company(Protocol):
    """What the other learnings know about one."""

    @property
    def known_secrets(self) -> "Masker": ...

    @property
    def superseded_by(self) -> Mapping[str, str]: ...


class Record:
    def __init__(
        self,
        location: Location,
        read: Callable[[str], bytes],
        company: Company | None = None,
        stored: Callable[[str, str], Any] | None = None,
    ) -> None:
        self.location, self.path, self.stored = location, location.path, stored
        self._read, self._company = read, company

    @cached_property
    def unmasked(self) -> "Learning":
        """As written, secrets and all. Anything that is printed comes from `shown`."""
        from learning_hooks.core.document import Document
        from learning_hooks.core.learning import Learning

        try:
            return Learning(self.location, Document.decode(self._read(self.path)))
        except Unreadable:
            return Learning(self.location, Document(""))  # `check` reports it

    @cached_property
    def shown(self) -> "Shown":
        from learning_hooks.secrets.shown import Shown

        return Shown(self.unmasked, self._company.known_secrets if self._company else None)

    def afresh(self) -> "Record":
        """A twin whose text is let go with it, for going through many."""
        return Record(self.location, self._read, self._company, self.stored)

    def masked(self, known: "Masker", is_scanned: bool) -> "Record":
        """A twin with no unmasked text at all, so that no fact of it can carry a secret into the index."""
        from learning_hooks.secrets.shown import Shown

        twin = Record(self.location, self._read)
        twin.unmasked = twin.shown = Shown(self.unmasked, known, is_scanned)
        return twin

    @property
    def retired(self) -> str:
        """Why it no longer counts, such as "archived"; empty for a current learning."""
        if self.location.archived:
            return "archived"
        if newer := self._company and self._company.superseded_by.get(self.path):
            return f"superseded by {newer}"
        return "superseded" if self.superseded_by else self.status if self.status in RETIRED_STATUSES else ""

    @cached_property
    def rule_text(self) -> "RuleText | None":
        from learning_hooks.prose.rule_text import rule_text

        return rule_text(self.shown)

    @cached_property
    def procedure(self) -> str | None:
        from learning_hooks.prose.procedure import procedure

        return procedure(self.shown)

    @_fact_in("wording")
    def rule_quality(self) -> float | None:
        """How well its text would do as a rule, from 0 to 1. None if none could be merged as it stands."""
        if not self.has_rule and self.procedure:
            is_declared = self.type == "workflow" or self.activation == "manual"
            is_mostly_steps = 3 * len(self.procedure) > len(self.shown.document.body)
            return 0.5 if is_declared or is_mostly_steps else None
        if self.rule_text and self.rule_text.strong:
            return self.rule_text.quality
        return None

    @_fact_in("wording")
    def rule_paths(self) -> list[str]:
        """The files that its rule names, if it has one that could be merged."""
        if self.rule_quality is None or (self.procedure and not self.has_rule) or not self.rule_text:
            return []
        return re.findall(_CITED_PATH, self.rule_text.text)

    @_fact
    def readable(self) -> bool:
        return bool(self.unmasked.document.text)

    @_fact
    def digest(self) -> str:
        return blake2b(
            self.shown.path.encode(errors="replace") + self.shown.document.encode(), digest_size=12
        ).hexdigest()

    @_fact
    def topic(self) -> str:
        from learning_hooks.core.markdown import visible_text

        return shortened(visible_text(self.shown.topic[:2000]), 200)

    @_fact
    def date(self) -> str:
        return str(self.unmasked.date or "")

    @_fact
    def category(self) -> str:
        return self.shown.category

    @_fact
    def type(self) -> str:
        return self.unmasked.type

    @_fact
    def severity(self) -> str:
        return self.shown.severity

    @_fact
    def tags(self) -> list[str]:
        return self.shown.tags

    @_fact
    def activation(self) -> str:
        return self.unmasked.activation

    @_fact
    def agents(self) -> list[str]:
        return self.shown.agents

    @_fact
    def length(self) -> int:
        return len(self.shown.document.body.strip())

    def may_be_part_of(self, other: "Record") -> bool:
        """Whether `other` is so much longer that this could be one of several lessons in it."""
        return other.length >= max(2 * self.length, self.length + _ANOTHER_LESSON)

    @_fact
    def priority(self) -> int:
        return self.unmasked.priority

    @_fact
    def confirmations(self) -> int:
        return len(self.unmasked.confirmed)

    @_fact
    def times_needed(self) -> int:
        return self.unmasked.times_needed

    @property
    def tie_breakers(self) -> tuple[int, int]:
        return self.priority, self.confirmations

    @_fact
    def dismissed(self) -> bool:
        return self.unmasked.dismissed

    @_fact
    def has_rule(self) -> bool:
        return bool(self.unmasked.rule)

    @_fact
    def applies_to(self) -> list[str]:
        return self.unmasked.applies_to

    @_fact
    def applies_when(self) -> list[str]:
        return self.shown.applies_when

    @_fact
    def watch_for(self) -> list[str]:
        return self.shown.watch_for

    @_fact
    def watch_command(self) -> list[str]:
        return self.shown.watch_command

    @_fact
    def symptoms(self) -> list[str]:
        return self.shown.symptoms

    @_fact
    def supersedes(self) -> list[str]:
        return self.unmasked.supersedes

    @_fact
    def superseded_by(self) -> list[str]:
        return self.unmasked.read("superseded_by") or []

    @_fact
    def status(self) -> str:
        return self.unmasked.status

    @_fact
    def promoted_to(self) -> list[str]:
        return self.unmasked.promoted_to

    @_fact_in("links")
    def cited(self) -> list[str]:
        return sorted(self._cited_lines)

    @cached_property
    def _cited_lines(self) -> dict[str, list[int]]:
        from learning_hooks.core.references import cited_lines

        return cited_lines(self.unmasked)

    @_fact_in("links")
    def subjects(self) -> list[str]:
        from learning_hooks.core.references import subjects

        return subjects(self.unmasked, self._cited_lines)

    @_fact_in("names")
    def identifiers(self) -> dict[str, list[int]]:
        """The names in its code spans, each with its lines."""
        from learning_hooks.core.references import quoted_identifiers

        return quoted_identifiers(self.unmasked)

    @cached_property
    def main_names(self) -> set[str]:
        from learning_hooks.core.references import most_spoken_of

        return most_spoken_of(self.shown, {name: len(lines) for name, lines in self.identifiers.items()})

    @_fact_in("lessons")
    def lesson(self) -> str:
        """Empty where the title says it best."""
        from learning_hooks.prose.lesson import lesson

        return lesson(self.shown)

    @_fact_in("links")
    def wikilinks(self) -> list[str]:
        from learning_hooks.core.references import wikilinks

        return wikilinks(self.unmasked)

    @_fact_in("gists")
    def gist(self) -> list[dict[str, int]]:
        from learning_hooks.search.similarity import gist

        return list(gist(self.shown.topic, f"{self.shown.rule}\n{self.shown.document.body}"))

    @_fact_in("quotes")
    def errors(self) -> list[Any]:
        """The messages that it quotes, each as the fields of a `Quote`."""
        from learning_hooks.search.error_text import quoted_errors

        return quoted_errors(self.shown)

    @_fact_in("quotes")
    def error_pieces(self) -> list[list[str]]:
        from learning_hooks.search.error_text import quoted_pieces

        return quoted_pieces(self.shown)

    @_fact_in(WORDS)
    def _parts(self) -> "Parts":
        """Read back through `Index.parts`."""
        from learning_hooks.search.passages import index_parts

        return index_parts(self.shown)
