"""What a document says. Every property reads leniently: a bad value counts as absent, and rules report it."""

import re
from datetime import date

from learning_hooks.core.dates import read_day
from learning_hooks.core.document import Document
from learning_hooks.core.lazy import cached_property
from learning_hooks.core.light_typing import TYPE_CHECKING, Any, NamedTuple
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import KEYS, Confirmation, category_name, key_name
from learning_hooks.core.yaml_tree import Node

if TYPE_CHECKING:
    from learning_hooks.core.markdown import Block, Markdown

_TITLE_WORDS = 4  # the name of a section, such as "What I learned", has fewer
_BRIEF, _LONG = 1000, 3000  # characters of the body
_LABELLED_WITHIN = 1500  # characters of the body in which `**Date**:` lines count
_AGENT_MEMORY = r"(?:^|/)\.claude/agent-memory(?:-local)?/([^/]+)/"
_ABOUT_THE_NOTE = r"(?i)\W*(?:meta\w*|status|info\w*|details|summary|overview)\W*"
_LOST_TO_A_COMMENT = r"[ \t]+#[^\s#][^\r\n]*"


class Field(NamedTuple):
    key: Node
    value: Node


class Learning:
    def __init__(self, location: Location, document: Document) -> None:
        self.location = location
        self.path = location.path
        self.document = document

    @cached_property
    def fields(self) -> dict[str, Field]:
        """Top-level entries by their standard name. Broken YAML is read as repaired."""
        frontmatter = self._repaired.frontmatter
        pairs = frontmatter.pairs() if frontmatter else []
        return {key_name(key.text): Field(key, value) for key, value in pairs}

    @cached_property
    def _repaired(self) -> Document:
        if not self.document.repairs:
            return self.document
        return self.document.edited(repair.edit for repair in self.document.repairs)

    def read(self, key: str) -> Any:
        field = self.fields.get(key)
        try:
            return KEYS[key].read(field.value) if field and not field.value.is_null else None
        except ValueError:
            return None

    @property
    def is_plain(self) -> bool:
        """Whether it has no frontmatter but the keys that our own commands add."""
        return all(key in KEYS and KEYS[key].ours for key in self.fields)

    @property
    def is_brief(self) -> bool:
        """Such a learning makes one point, and mentions nothing in passing."""
        return len(self.document.body) <= _BRIEF

    @property
    def is_long(self) -> bool:
        """Such a learning makes several points, and may call any of them its insight."""
        return len(self.document.body) > _LONG

    def _labelled(self, label: str) -> str:
        """Return the value of a `**Date**: ...` line or a `| Date | ... |` row, which plain notes use."""
        line = self._find_label(label)
        return line[1].strip() if line else ""

    def _find_label(self, label: str) -> re.Match[str] | None:
        top = self.document.body[:_LABELLED_WITHIN]
        return re.search(rf"(?im)^[-| ]*\**{label}(?:\**:\**|\** *\|) *([^|\n]+)", top)

    def _is_in_one_of_many(self, offset: int) -> bool:
        """Say whether an offset of the body stands under a heading that is one of several of its level."""
        markdown = self.document.markdown
        headings = [block for block in markdown.blocks if block.kind == "heading" and not block.depth]
        above = [block for block in headings if block.start < self.document.body_start + offset]
        if not above:
            return False
        level, text = markdown.heading(above[-1])
        if re.fullmatch(_ABOUT_THE_NOTE, text):
            return False
        return sum(markdown.heading(block)[0] == level for block in headings) > 1

    @cached_property
    def heading(self) -> str:
        """The text of `title_block`."""
        if simple := re.match(r"\s*+# +([^\n]*[^\s#])[ \t\r]*(?:\n|\Z)", self.document.body):
            return simple[1]
        block = title_block(self.document.markdown)
        return self.document.markdown.heading(block)[1] if block else ""

    @cached_property
    def topic(self) -> str:
        own = self.fields.get(self.location.preset.topic_key)
        named = own.value.text if own and not own.value.is_null else ""
        topic: str = self.read("topic") or self.read("title") or named or self.heading
        return " ".join(topic.split()) or self.location.name.slug.replace("-", " ")

    @cached_property
    def date(self) -> date | None:
        field = self.fields.get("date") or self.fields.get("created") or self.fields.get("created_date")
        for written in (field.value.text if field else "", self.location.name.date, None):
            try:
                return read_day(
                    self._labelled("date").partition(" (")[0] if written is None else written
                ).date
            except ValueError:
                continue
        return None

    @property
    def category(self) -> str:
        return category_name(self.read("category") or (self._labelled("category") if self.is_plain else ""))

    @property
    def severity(self) -> str:
        """As other tools and plain notes write it; we never do."""
        field = self.fields.get("severity")
        return (
            (field.value.text if field else self._labelled("severity")).strip(" *`").lower().partition(" ")[0]
        )

    @property
    def type(self) -> str:
        return str(self.read("type") or "").lower()

    @property
    def status(self) -> str:
        """Its first word, as in "Superseded by the new pool". The status of one entry of many is not it."""
        written = self.read("status") or ""
        if not written and self.is_plain:
            line = self._find_label("status")
            if line and not self._is_in_one_of_many(line.start()):
                written = line[1]
        word = re.search(r"[^\W_][\w-]*", written)
        return word[0].lower() if word else ""

    @property
    def description(self) -> str:
        """Its `description` or `summary`, with the rest of the line if YAML took ` #12` for a comment."""
        for key in ("description", "summary"):
            text: str | None = self.read(key)
            if text:
                value = self.fields[key].value
                lost = re.compile(_LOST_TO_A_COMMENT).match(self._repaired.text, value.end)
                return text + lost[0].rstrip() if lost and value.plain else text
        return ""

    @property
    def author(self) -> str:
        return (
            ", ".join(self.read("author") or [])
            or (self.location.user if self.location.personal else "")
            or ""
        )

    @cached_property
    def tags(self) -> list[str]:
        written = self.read("tags") or (self._labelled("tags").split(",") if self.is_plain else [])
        return [tag for text in written if (tag := text.strip(" `"))]

    @property
    def rule(self) -> str:
        return self.read("rule") or ""

    @property
    def applies_to(self) -> list[str]:
        return self.read("applies_to") or []

    @property
    def applies_when(self) -> list[str]:
        return self.read("applies_when") or []

    @property
    def watch_for(self) -> list[str]:
        return self.read("watch_for") or []

    @property
    def watch_command(self) -> list[str]:
        return self.read("watch_command") or []

    @property
    def symptoms(self) -> list[str]:
        return self.read("symptoms") or []

    @property
    def activation(self) -> str:
        """Empty if the author did not say."""
        return self.read("activation") or ""

    @property
    def agents(self) -> list[str]:
        """The subagents that it belongs to, by its key or by its folder. It is empty for all agents."""
        return self.read("agent") or re.findall(_AGENT_MEMORY, self.path)

    @property
    def priority(self) -> int:
        return self.read("priority") or 0

    @property
    def confirmed(self) -> list[Confirmation]:
        return self.read("confirmed") or []

    @property
    def times_needed(self) -> int:
        """How often it was confirmed, other than to close a stale item, which shows no need for it."""
        if not self.confirmed:
            return 0
        node = self.fields["confirmed"].value
        items = node.children if node.kind == "list" else [node]
        return len([item for item in items if item.get("closes") is None])

    @property
    def supersedes(self) -> list[str]:
        return self.read("supersedes") or []

    @property
    def promoted_to(self) -> list[str]:
        return self.read("promoted_to") or []

    @property
    def dismissed(self) -> bool:
        return self.read("promote") is False


def title_block(markdown: "Markdown") -> "Block | None":
    """The first heading of level 1, else one of any level that opens the body and does not name a section."""
    headings = [block for block in markdown.blocks if block.kind == "heading" and not block.depth]
    levels = [markdown.heading(block)[0] for block in headings]
    if 1 in levels:
        return headings[levels.index(1)]
    if not headings or headings[0] != markdown.blocks[0]:
        return None
    words = len(markdown.heading(headings[0])[1].split())
    is_above_all = all(level > levels[0] for level in levels[1:]) and (words > 1 or len(levels) > 1)
    return headings[0] if is_above_all or words >= _TITLE_WORDS else None
