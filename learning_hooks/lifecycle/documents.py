"""Making the text of a new or an updated learning from a draft."""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location, slugify
from learning_hooks.core.schema import THOUGHTS, key_name
from learning_hooks.core.yaml_edits import append_item, set_field
from learning_hooks.core.yaml_writing import flow_list, scalar, write_field, write_inline
from learning_hooks.lifecycle.drafts import LIST_KEYS, Draft
from learning_hooks.lifecycle.habits import Habits, find_lesson_heading
from learning_hooks.prose.sections import ADVICE, role_of

if TYPE_CHECKING:  # It loads jsonschema, which only a folder with a schema needs.
    from learning_hooks.check.team_schema import TeamSchema

_MAIN_SECTIONS = ("insight", "lesson", "the lesson", "learning")
_LABELS = r"(?:\s*+(?:\*\*\w+(?:\*\*:|:\*\*)|\|)[^\n]*\n)*+"  # a plain note's `**Date**:` lines or table
_TEMPLATE_KEYS = ("date", "category", "topic", "project", "author", "tags", "promoted_to")
_BOOLEAN_OR_NUMBER = r"true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d{0,5}[1-9])?"  # not 007 or 1.10


class Setting(NamedTuple):
    """Where, when and by whom a learning is written."""

    location: Location
    habits: Habits
    schema: "TeamSchema | None"
    headings: Sequence[str]  # that the configuration requires
    day: date
    author: str
    project: str


# The keys


def _list_given_keys(draft: Draft, setting: Setting) -> dict[str, Any]:
    """Return the frontmatter that the draft asks for, besides the topic and the category."""
    keys: dict[str, Any] = {}
    for name, value in draft._asdict().items():
        is_given = bool(value) or value == 0
        if is_given and name not in ("text", "topic", "category", "keys", "unset"):
            keys[name] = list(value) if name in LIST_KEYS else value
    if len(draft.agent) == 1:
        keys["agent"] = draft.agent[0]
    for key in dict(draft.keys):
        values = [value for name, value in draft.keys if name == key]
        if len(values) == 1 and isinstance(values[0], str):
            keys[key] = _read_team_value(key, values[0], setting)
        elif len(values) == 1:  # It came from Python, with its own type.
            keys[key] = values[0]
        else:
            keys[key] = values
    return keys


def _read_team_value(key: str, typed: str, setting: Setting) -> Any:
    """Text stays as it was typed, unless it spells a list, a day, a number or a boolean exactly."""
    kind = setting.schema.describing(key).get("type") if setting.schema else None
    value: Any = typed
    if kind != "string" and re.fullmatch(r"\[.*\]", typed):
        with suppress(yaml.YAMLError, RecursionError):
            items = yaml.load(typed, yaml.BaseLoader)
            if all(isinstance(item, str) for item in items):
                value = items
    elif kind != "string" and re.fullmatch(_BOOLEAN_OR_NUMBER, typed):
        value = json.loads(typed)
    elif re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        with suppress(ValueError):
            value = date.fromisoformat(typed)
    wants_list = kind == "array" or (not kind and setting.habits.holds_lists(key))
    if wants_list and not isinstance(value, list):
        return [value]
    return value


def _list_usual_keys(setting: Setting) -> list[str]:
    """Return the keys that the folder's learnings have, or else the preset's, and then the schema's."""
    preset = setting.location.preset
    required = setting.schema.required if setting.schema else []
    usual = setting.habits.list_keys()
    if not usual:
        usual = [preset.topic_key, "date", "category", "tags"]
        if preset is THOUGHTS:
            usual = list(_TEMPLATE_KEYS)
        if "title" in required:
            usual = [key for key in usual if key != "topic"]
    return list(dict.fromkeys([*usual, *required]))


def _fill_usual_keys(setting: Setting, topic: str, category: str) -> dict[str, Any]:
    """Return those of the usual keys whose value needs no asking."""
    known = {"title": topic, "topic": topic, "project": setting.project, "author": setting.author}
    if category:
        known["category"] = category
    keys: dict[str, Any] = {}
    if setting.location.preset is THOUGHTS:
        keys = {"tags": [], "promoted_to": None}
    for key in _list_usual_keys(setting):
        described = setting.schema.describing(key) if setting.schema else {}
        if key == "date" or setting.habits.holds_dates(key) or described.get("format") == "date":
            keys[key] = setting.day
        elif key in known:
            keys[key] = known[key]
        elif "const" in described:
            keys[key] = described["const"]
        elif "default" in described:
            keys[key] = described["default"]
    subfolder = setting.location.inner_path.rpartition("/")[0]
    if category and not subfolder:
        keys["category"] = category
    return keys | setting.habits.find_restating_keys(subfolder)


# A new learning


def make_document(draft: Draft, topic: str, setting: Setting, left_out: Collection[str] = ()) -> Document:
    """`topic` is the draft's or one made from its text. `left_out` are keys that we must not add unasked."""
    whole = Learning(setting.location, Document(draft.text))
    block = whole.document.frontmatter
    if block and not block.is_mapping:
        return whole.document
    if block:  # It is a whole file, written by hand or by an agent.
        return _set_fields(_add_bookkeeping(whole, topic, setting, left_out), draft, setting)

    habits = setting.habits
    given = _list_given_keys(draft, setting)
    title, body = _split_title_and_body(draft.text.strip(), setting, has_rule=bool(draft.rule))
    if not (habits.use_frontmatter() or setting.schema or given.keys() - {"tags"}):
        labels = {"Date": str(setting.day), "Category": draft.category, "Tags": ", ".join(draft.tags)}
        title = title or f"# {topic}"
        return Document(f"{title}\n\n{habits.write_header(labels)}\n\n{body}\n")

    filled = _fill_usual_keys(setting, topic, draft.category)
    keys = {key: value for key, value in filled.items() if key not in left_out} | given
    if not keys:
        keys = {"date": setting.day}
    # A topic that was made from the first sentence would stand there a third time as the title.
    has_topic_key = "title" in keys or "topic" in keys
    if not title and (not has_topic_key or (draft.topic and habits.use_title_heading())):
        title = f"# {topic}"
    usual = [key for key in _list_usual_keys(setting) if key in keys and key != "promoted_to"]
    post = frontmatter.Post(f"{title}\n\n{body}".strip())
    post.metadata = {key: keys[key] for key in (*usual, *given, *keys)}
    return Document(frontmatter.dumps(post, handler=_FolderStyle(habits)) + "\n")


class _FolderStyle(YAMLHandler):
    """Writes each key as the folder's other learnings do."""

    def __init__(self, habits: Habits) -> None:
        super().__init__()
        self._habits = habits

    def export(self, metadata: dict[str, object], **_: object) -> str:
        lines = []
        for key, value in metadata.items():
            lines += write_field(key, value, self._habits.find_opening(key))
        return "\n".join(lines)


def _add_bookkeeping(learning: Learning, topic: str, setting: Setting, left_out: Collection[str]) -> Learning:
    """A file without a date gives only what its author knows, such as a rule. Add the keys that we know."""
    if "date" in learning.fields:
        return learning
    document = learning.document
    for key, value in _fill_usual_keys(setting, topic, category="").items():
        if key_name(key) not in learning.fields and key not in left_out and isinstance(value, str | date):
            document = document.apply_edits([set_field(document, key, write_inline(value))])
    return Learning(learning.location, document)


def _split_title_and_body(text: str, setting: Setting, has_rule: bool) -> tuple[str, str]:
    """Bare prose goes under the lesson's heading. Headings that the team requires are added empty."""
    title = ""
    body = text
    if text.startswith("# "):
        title, _, body = text.partition("\n")
    required = [heading.lstrip("# ") for heading in setting.headings]
    markdown = Document(text).markdown
    written = {slugify(markdown.heading(block)[1]) for block in markdown.blocks if block.kind == "heading"}
    if written:
        missing = [f"## {heading}" for heading in required if slugify(heading) not in written]
        return title, "\n\n".join([body.strip(), *missing])

    headings = required or [setting.habits.find_lesson_heading()]
    main_heading = find_lesson_heading(headings) or headings[0]
    if has_rule and _announces_the_remedy(main_heading):
        # The rule gives the remedy, so the text may well tell only what went wrong.
        headings = required
        main_heading = next((heading for heading in required if not _announces_the_remedy(heading)), "")
    if not main_heading:
        return title, "\n\n".join([body, *(f"## {heading}" for heading in required)])
    paragraphs = []
    for heading in headings:
        paragraphs.append(f"## {heading}")
        if heading == main_heading:
            paragraphs.append(body)
    return title, "\n\n".join(paragraphs)


def _announces_the_remedy(heading: str) -> bool:
    """Tell whether it promises what to do. "Insight" and its like fit whatever was learned."""
    return role_of(heading) in ADVICE and heading.lower() not in _MAIN_SECTIONS


# Changing a learning


def update_document(learning: Learning, draft: Draft, setting: Setting) -> Document:
    document = learning.document
    if draft.text.strip():
        document = _replace_text(document, draft.text.strip())
    title_start = document.text.find(f"# {learning.topic}", document.body_start)
    if draft.topic and learning.heading == learning.topic and title_start >= 0:
        start = title_start + len("# ")
        document = document.apply_edits([Edit(start, start + len(learning.topic), draft.topic)])
    return _set_fields(Learning(learning.location, document), draft, setting)


def _set_fields(learning: Learning, draft: Draft, setting: Setting) -> Document:
    """Set the draft's single values, and add to each list the items that it lacks."""
    keys: dict[str, Any] = {}
    if draft.topic:
        topic_key = "title" if "title" in learning.fields else learning.location.preset.topic_key
        keys[topic_key] = draft.topic
    if draft.category:
        keys["category"] = draft.category
    document = learning.document
    for key, value in (keys | _list_given_keys(draft, setting)).items():
        if isinstance(value, list):
            for item in value:
                document = _add_item(Learning(learning.location, document), key, str(item))
        else:
            document = document.apply_edits([set_field(document, key, write_inline(value))])
    return document


def _add_item(learning: Learning, key: str, item: str) -> Document:
    document = learning.document
    field = learning.fields.get(key)
    if key == "applies_to" and field and field.value.kind == "scalar" and len(learning.applies_to) > 1:
        # Turn `applies_to: a, b` into a list before it gains an entry, or `a, b` might become one glob.
        document = document.apply_edits([set_field(document, key, flow_list(learning.applies_to))])
        field = Learning(learning.location, document).fields[key]
    if field and item in [node.text for node in field.value.children or [field.value]]:
        return document
    return document.apply_edits([append_item(document, key, scalar(item))])


def _replace_text(document: Document, text: str) -> Document:
    """A whole file replaces the file, a titled text the body, and other text the main section."""
    newline = document.newline
    text = text.replace("\n", newline) + newline
    if Document(text).frontmatter:
        return Document(text, document.bom)
    if text.startswith("# "):
        start, end = document.body_start, len(document.text)
    else:
        start, end = _find_main_section(document)
    # Keep a blank line on each side.
    if start > 0:
        text = newline + text
        if document.text[start - 1] != "\n":
            text = newline + text
    if end < len(document.text):
        text += newline
    return document.apply_edits([Edit(start, end, text)])


def _find_main_section(document: Document) -> tuple[int, int]:
    """Return the span of the text under "Insight" or the like, else of the paragraphs below the title."""
    markdown = document.markdown
    headings = [block for block in markdown.blocks if block.kind == "heading"]
    for position, heading in enumerate(headings):
        level, title = markdown.heading(heading)
        if level > 1 and title.lower() in _MAIN_SECTIONS:
            for later in headings[position + 1 :]:
                if markdown.heading(later)[0] <= level:
                    return heading.end, later.start
            return heading.end, len(document.text)

    start = document.body_start
    if headings and markdown.heading(headings[0])[0] == 1:
        start = headings[0].end
    labels = re.compile(_LABELS).match(document.text, start)
    if labels:
        start = labels.end()
    for block in markdown.blocks:
        if block.start >= start and block.kind != "paragraph":
            return start, document.line_span(block.start)[0]
    return start, len(document.text)
