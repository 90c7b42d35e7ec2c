"""The few facts about a learning that questions across all of them need. The index stores these."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location
from learning_hooks.core.wording import shortened

if TYPE_CHECKING:
    from learning_hooks.core.learning import Learning
    from learning_hooks.prose.rule_text import RuleText
    from learning_hooks.secrets.shown import Shown

Value = TypeVar("Value")
FACTS: list[str] = []


def _fact(compute: Callable[["Record"], Value]) -> "cached_property[Value]":
    """A property that the index answers if there is one, and the file otherwise. Its value is JSON data."""
    name = compute.__name__
    FACTS.append(name)
    return cached_property(
        lambda record: record.stored(name, record.path) if record.stored else compute(record)
    )


class Record:
    def __init__(
        self,
        location: Location,
        read: Callable[[str], bytes],
        stored: Callable[[str, str], Any] | None = None,
    ) -> None:
        self.location, self.path, self.stored = location, location.path, stored
        self._read = read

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

        return Shown(self.unmasked)

    @cached_property
    def rule_text(self) -> "RuleText | None":
        from learning_hooks.prose.rule_text import rule_text

        return rule_text(self.shown)

    @cached_property
    def procedure(self) -> str | None:
        from learning_hooks.prose.procedure import procedure

        return procedure(self.shown)

    @_fact
    def readable(self) -> bool:
        return bool(self.unmasked.document.text)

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
    def tags(self) -> list[str]:
        return self.shown.tags

    @_fact
    def activation(self) -> str:
        return self.unmasked.activation

    @_fact
    def priority(self) -> int:
        return self.unmasked.priority

    @_fact
    def confirmations(self) -> int:
        return len(self.unmasked.confirmed)

    @property
    def tie_breakers(self) -> tuple[int, int]:
        return self.priority, self.confirmations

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
    def symptoms(self) -> list[str]:
        return self.shown.symptoms

    @_fact
    def supersedes(self) -> list[str]:
        return self.unmasked.supersedes

    @_fact
    def promoted_to(self) -> list[str]:
        return self.unmasked.promoted_to

    @_fact
    def cited(self) -> list[str]:
        from learning_hooks.core.references import cited_paths

        return cited_paths(self.unmasked)

    @_fact
    def identifiers(self) -> dict[str, list[int]]:
        """The names in its code spans, each with its lines."""
        from learning_hooks.core.references import quoted_identifiers

        return quoted_identifiers(self.unmasked)

    @cached_property
    def lesson(self) -> str:
        """Empty where the title says it best."""
        from learning_hooks.prose.lesson import lesson

        return lesson(self.shown)

    @_fact
    def wikilinks(self) -> list[str]:
        from learning_hooks.core.references import wikilinks

        return wikilinks(self.unmasked)

    @_fact
    def gist(self) -> list[dict[str, int]]:
        from learning_hooks.search.similarity import gist

        return list(gist(self.unmasked.topic, f"{self.unmasked.rule}\n{self.unmasked.document.body}"))
