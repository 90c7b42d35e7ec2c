"""What a person gives to `capture`, and the new or updated learning made of it."""

import re
from datetime import date
from typing import Any, NamedTuple

import frontmatter
import yaml

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.learning import Learning
from learning_hooks.core.schema import THOUGHTS, Preset
from learning_hooks.core.yaml_edits import append_item, set_field
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.prose.sentences import split_sentences

_TOPIC_LENGTH = 80
_MAIN_SECTIONS = ("insight", "lesson", "the lesson", "learning")
_LABELS = r"(?:\s*+(?:\*\*\w+(?:\*\*:|:\*\*)|\|)[^\n]*\n)*+"  # a plain note's `**Date**:` lines or table


class Draft(NamedTuple):
    text: str = ""
    topic: str = ""
    category: str = ""
    tags: tuple[str, ...] = ()
    rule: str = ""
    supersedes: tuple[str, ...] = ()
    applies_to: tuple[str, ...] = ()
    type: str = ""

    def optional_keys(self) -> dict[str, Any]:
        keys = {
            "type": self.type,
            "rule": self.rule,
            "applies_to": list(self.applies_to),
            "supersedes": list(self.supersedes),
        }
        return {key: value for key, value in keys.items() if value}


def topic_from(text: str) -> str:
    """The first sentence, cut between words if it is long."""
    first = "".join(split_sentences(text.strip()[:1000].partition("\n")[0])[:1])
    topic = " ".join(first.lstrip("#").split()).rstrip(".。")
    if len(topic) > _TOPIC_LENGTH:
        head = topic[: _TOPIC_LENGTH + 1]
        clauses = re.match(r".{30,}(?=[;:,] | - | because )", head)
        topic = clauses[0] if clauses else head.rpartition(" ")[0] or head
    return topic.replace("`", "") if topic.count("`") % 2 else topic


def new_document(draft: Draft, preset: Preset, day: date, author: str, project: str) -> Document:
    given = Document(draft.text)
    if given.frontmatter:  # a whole file, written by hand or by an agent
        return with_fields(given, draft, preset.topic_key) if given.frontmatter.is_mapping else given

    has_sections = re.match(r"\s*#{1,6} ", draft.text)
    text = (
        draft.text.strip()
        if has_sections or preset is not THOUGHTS
        else f"## Insight\n\n{draft.text.strip()}"
    )
    title, _, rest = (text if text.startswith("# ") else f"# {draft.topic}\n\n{text}").partition("\n")
    keys: dict[str, Any] = {
        "date": day,
        "category": draft.category,
        preset.topic_key: draft.topic,
        "project": project,
        "author": author,
    }
    keys = (
        {key: value for key, value in keys.items() if value}
        | {"tags": list(draft.tags)}
        | draft.optional_keys()
    )
    if not preset.writes_frontmatter and not draft.optional_keys():
        labels = {"Date": day, "Category": draft.category, "Tags": ", ".join(draft.tags)}
        lines = "".join(f"\n**{label}**: {value}" for label, value in labels.items() if value)
        return Document(f"{title}\n{lines}\n\n{rest.strip()}\n")
    post = frontmatter.Post(f"{title}\n{rest}")
    post.metadata = keys | ({"promoted_to": None} if preset is THOUGHTS else {})
    # libyaml's dumper would write emoji as escapes.
    text = frontmatter.dumps(
        post, Dumper=yaml.SafeDumper, sort_keys=False, default_flow_style=None, width=1 << 20
    )
    return Document(f"{text}\n")


def with_fields(document: Document, draft: Draft, topic_key: str) -> Document:
    """Texts are set; lists gain what they lack."""
    for key, value in {
        topic_key: draft.topic,
        "category": draft.category,
        "tags": list(draft.tags),
        **draft.optional_keys(),
    }.items():
        if isinstance(value, str):
            document = document.edited([set_field(document, key, scalar(value))]) if value else document
            continue
        for item in value:
            pairs = document.frontmatter.pairs() if document.frontmatter else []
            if not any(
                name.text == key and item in (each.text for each in node.children or [node])
                for name, node in pairs
            ):
                document = document.edited([append_item(document, key, scalar(item))])
    return document


def updated_document(learning: Learning, draft: Draft) -> Document:
    document = _with_text(learning.document, draft.text.strip()) if draft.text.strip() else learning.document
    title_at = document.text.find(f"# {learning.topic}", document.body_start)
    if draft.topic and learning.heading == learning.topic and title_at >= 0:
        start = title_at + len("# ")
        document = document.edited([Edit(start, start + len(learning.topic), draft.topic)])
    topic_key = "title" if "title" in learning.fields else learning.location.preset.topic_key
    return with_fields(document, draft, topic_key)


def _with_text(document: Document, text: str) -> Document:
    """A whole file replaces the file, a titled text the body, and other text the main section."""
    newline, length = document.newline, len(document.text)
    text = text.replace("\n", newline) + newline
    if Document(text).frontmatter:
        return Document(text, document.bom)
    start, end = (document.body_start, length) if text.startswith("# ") else _main_section(document)
    before = "" if not start else newline if document.text[start - 1] == "\n" else newline * 2
    return document.edited([Edit(start, end, before + text + (newline if end < length else ""))])


def _main_section(document: Document) -> tuple[int, int]:
    """The Insight, else the prose between the title and the next heading."""
    markdown, end = document.markdown, len(document.text)
    headings = [(block, *markdown.heading(block)) for block in markdown.blocks if block.kind == "heading"]
    for at, (block, level, title) in enumerate(headings):
        if level > 1 and title.lower() in _MAIN_SECTIONS:
            return block.end, next(
                (later.start for later, rank, _ in headings[at + 1 :] if rank <= level), end
            )
    start = headings[0][0].end if headings and headings[0][1] == 1 else document.body_start
    labels = re.compile(_LABELS).match(document.text, start)
    end = next((block.start for block, _, _ in headings if block.start >= start), end)
    return labels.end() if labels else start, end
