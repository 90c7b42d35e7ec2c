"""What a document says. Every property reads leniently: a bad value counts as absent, and rules report it."""

import re
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from learning_hooks.core.dates import read_day
from learning_hooks.core.document import Document
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import KEYS, Confirmation, category_name, key_name
from learning_hooks.core.yaml_tree import Node

if TYPE_CHECKING:
    from learning_hooks.core.markdown import Block, Markdown

_TITLE_WORDS = 4  # the name of a section, such as "What I learned", has fewer
_BRIEF = 1000  # characters of the body
_LONG = 3000
_LABELLED_WITHIN = 1500  # characters of the body in which `**Date**:` lines count
_AGENT_MEMORY = r"(?:^|/)\.claude/agent-memory(?:-local)?/([^/]+)/"
_ABOUT_THE_NOTE = r"(?i)\W*(?:meta\w*|status|info\w*|details|summary|overview)\W*"
_FIRST_LINE_TITLE = r"\s*+# +([^\n]*[^\s#])[ \t\r]*(?:\n|\Z)"
_LOST_TO_A_COMMENT = r"[ \t]+#[^\s#][^\r\n]*"


class Field(NamedTuple):
    key: Node
    value: Node


class Learning:
    """A document in a learnings folder, read through its frontmatter keys."""

    def __init__(self, location: Location, document: Document) -> None:
        self.location = location
        self.path = location.path
        self.document = document

    @cached_property
    def fields(self) -> dict[str, Field]:
        """Top-level entries by their standard name. Broken YAML is read as repaired."""
        frontmatter = self.document.repaired().frontmatter
        pairs = frontmatter.pairs() if frontmatter else []
        return {key_name(key.text): Field(key, value) for key, value in pairs}

    @property
    def declared_title(self) -> str:
        """The `topic` or `title` of the frontmatter, or "" if it has neither."""
        return str(self.read("topic") or self.read("title") or "")

    def read(self, key: str) -> Any:
        """Return the value of a key of `schema.KEYS`, or None if it is absent or has the wrong shape."""
        field = self.fields.get(key)
        if field is None or field.value.is_null:
            return None
        try:
            return KEYS[key].read(field.value)
        except ValueError:
            return None

    @property
    def is_plain(self) -> bool:
        """Tell whether it has no frontmatter but the keys that our own commands add."""
        return all(key in KEYS and KEYS[key].ours for key in self.fields)

    @property
    def is_brief(self) -> bool:
        """Tell whether it is so short that it makes one point, and mentions nothing in passing."""
        return len(self.document.body) <= _BRIEF

    @property
    def is_long(self) -> bool:
        """Tell whether it is so long that it makes several points, and may call any of them its insight."""
        return len(self.document.body) > _LONG

    def _read_label(self, label: str) -> str:
        """Return the value of a `**Date**: ...` line or a `| Date | ... |` row, which plain notes use."""
        line = self._find_label(label)
        return line[1].strip() if line else ""

    def _find_label(self, label: str) -> re.Match[str] | None:
        top = self.document.body[:_LABELLED_WITHIN]
        return re.search(rf"(?im)^[-| ]*\**{label}(?:\**:\**|\** *\|) *([^|\n]+)", top)

    def _is_in_one_of_many(self, offset: int) -> bool:
        """Say whether an offset of the body stands under a heading that is one of several of its level."""
        markdown = self.document.markdown
        headings = markdown.outer_headings()
        above = [block for block in headings if block.start < self.document.body_start + offset]
        if not above:
            return False
        level, text = markdown.heading(above[-1])
        if re.fullmatch(_ABOUT_THE_NOTE, text):
            return False
        levels = [markdown.heading(block)[0] for block in headings]
        return levels.count(level) > 1

    @cached_property
    def heading(self) -> str:
        """The text of the heading that is the body's title, or nothing if there is none."""
        # Most learnings open with it, and so need no Markdown parser, which is slow to import.
        first_line = re.match(_FIRST_LINE_TITLE, self.document.body)
        if first_line:
            return first_line[1]
        block = title_block(self.document.markdown)
        if block is None:
            return ""
        return self.document.markdown.heading(block)[1]

    @cached_property
    def topic(self) -> str:
        """Its title on one line: from the frontmatter, or else its heading, or else its file name."""
        preset_topic = ""
        field = self.fields.get(self.location.preset.topic_key)
        if field and not field.value.is_null:
            preset_topic = field.value.text
        topic: str = self.declared_title or preset_topic or self.heading
        return " ".join(topic.split()) or self.location.name.slug.replace("-", " ")

    @cached_property
    def date(self) -> date | None:
        """Its date: from the frontmatter, or else its file name, or else a `**Date**:` line."""
        field = self.fields.get("date") or self.fields.get("created") or self.fields.get("created_date")
        written = field.value.text if field else ""
        day = _parse_date(written) or _parse_date(self.location.name.date)
        if day:
            return day
        return _parse_date(self._read_label("date").partition(" (")[0])

    @property
    def category(self) -> str:
        written = self.read("category") or ""
        if not written and self.is_plain:
            written = self._read_label("category")
        return category_name(written)

    @property
    def severity(self) -> str:
        """The first word of its severity, which other tools and plain notes write, and we never do."""
        field = self.fields.get("severity")
        written = field.value.text if field else self._read_label("severity")
        return written.strip(" *`").lower().partition(" ")[0]

    @property
    def type(self) -> str:
        return str(self.read("type") or "").lower()

    @property
    def status(self) -> str:
        """The first word of a status such as "Superseded by the new pool", unless it is one entry's."""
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
            if not text:
                continue
            value = self.fields[key].value
            lost = re.compile(_LOST_TO_A_COMMENT).match(self.document.repaired().text, value.end)
            if lost and value.plain:
                return text + lost[0].rstrip()
            return text
        return ""

    @property
    def author(self) -> str:
        """Its authors, or else the owner of the personal folder that it is in."""
        authors: list[str] = self.read("author") or []
        if authors:
            return ", ".join(authors)
        if self.location.personal:
            return self.location.user or ""
        return ""

    @cached_property
    def tags(self) -> list[str]:
        written = self.read("tags") or []
        if not written and self.is_plain:
            written = self._read_label("tags").split(",")
        tags = [text.strip(" `") for text in written]
        return [tag for tag in tags if tag]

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
        """One of `schema.ACTIVATIONS`, or nothing if the author did not say."""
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
        items = self.fields["confirmed"].value.as_list()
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


def _parse_date(text: str) -> date | None:
    try:
        return read_day(text).date
    except ValueError:
        return None


def title_block(markdown: "Markdown") -> "Block | None":
    """Return the first heading of level 1, or else one that opens the body and does not name a section."""
    headings = markdown.outer_headings()
    levels = [markdown.heading(block)[0] for block in headings]
    if 1 in levels:
        return headings[levels.index(1)]
    if not headings or headings[0] != markdown.blocks[0]:
        return None
    first_level, *later_levels = levels
    word_count = len(markdown.heading(headings[0])[1].split())
    if word_count >= _TITLE_WORDS:
        return headings[0]
    if word_count <= 1 and not later_levels:
        return None
    is_above_all_others = all(level > first_level for level in later_levels)
    return headings[0] if is_above_all_others else None
