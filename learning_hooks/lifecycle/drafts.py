"""What a person gives to `capture`, and the new or updated learning made of it."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

import frontmatter
import yaml

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location, slugify
from learning_hooks.core.schema import THOUGHTS, TRIGGER_KEYS, comma_separated, hashtags, key_name
from learning_hooks.core.yaml_edits import append_item, set_field
from learning_hooks.core.yaml_tree import flow_list, scalar
from learning_hooks.lifecycle.habits import Habits, heading_for_lesson
from learning_hooks.prose.sentences import split_sentences
from learning_hooks.prose.word_lists import FILLERS

if TYPE_CHECKING:
    from learning_hooks.check.team_schema import TeamSchema

_TOPIC_LENGTH = 80
_MAIN_SECTIONS = ("insight", "lesson", "the lesson", "learning")
_LABELS = r"(?:\s*+(?:\*\*\w+(?:\*\*:|:\*\*)|\|)[^\n]*\n)*+"  # a plain note's `**Date**:` lines or table
_TEMPLATE_KEYS = ("date", "category", "topic", "project", "author", "tags", "promoted_to")
_LISTS = ("tags", "supersedes", "agent", *TRIGGER_KEYS)


class Draft(NamedTuple):
    text: str = ""
    topic: str = ""
    category: str = ""
    tags: Sequence[str] = ()
    type: str = ""
    rule: str = ""
    applies_to: Sequence[str] = ()
    applies_when: Sequence[str] = ()
    watch_for: Sequence[str] = ()
    watch_command: Sequence[str] = ()
    symptoms: Sequence[str] = ()
    evidence: str = ""
    activation: str = ""
    agent: Sequence[str] = ()
    priority: int | None = None
    supersedes: Sequence[str] = ()
    keys: Sequence[tuple[str, str]] = ()  # the team's own, as typed; one that is repeated makes a list
    unset: Sequence[str] = ()  # keys to remove, or single entries as `KEY=ENTRY`

    def tidied(self) -> "Draft":
        """With lists read however they were passed, and any of our keys among `keys` in its own field."""
        fields: dict[str, Any] = self._asdict() | {"keys": []}
        fields |= {name: [fields[name]] for name in _LISTS if isinstance(fields[name], str)}
        for key, value in self.keys.items() if isinstance(self.keys, Mapping) else self.keys:
            name = "topic" if key == "title" else key_name(key)
            if name in _LISTS and isinstance(value, str) and value.strip() in ("", "[]", "null", "~"):
                raise CannotRun(f"--set only adds to `{name}`; to remove it, use --unset {name}")
            if name in _LISTS:
                fields[name] = [*fields[name], value]
            elif name in ("topic", "category"):
                fields[name] = value
            else:
                fields["keys"].append((key, value))
        for name in _LISTS:
            items = (item for typed in fields[name] for item in _items(name, typed))
            fields[name] = tuple(dict.fromkeys(item for item in items if item.strip()))
        fields["topic"], fields["keys"] = " ".join(fields["topic"].split()), tuple(fields["keys"])
        return Draft(**fields)


def _items(key: str, typed: str) -> list[str]:
    """An agent often passes a whole list as one argument. Code to watch for is always taken as it is."""
    with suppress(ValueError, RecursionError):
        listed = json.loads(typed) if key != "watch_for" else None
        if isinstance(listed, list) and all(isinstance(each, str) for each in listed):
            return listed
    if key != "tags":
        return [typed]
    parts = comma_separated(typed.strip().removeprefix("[").removesuffix("]"))
    return [tag.strip("\"'#") for part in parts for tag in (part[:1] == "#" and hashtags(part)) or [part]]


class Setting(NamedTuple):
    """Where, when and by whom a learning is written."""

    location: Location
    habits: Habits
    schema: "TeamSchema | None"
    headings: Sequence[str]  # that the configuration requires
    day: date
    author: str
    project: str

    def given_keys(self, draft: Draft) -> dict[str, Any]:
        """The frontmatter that was asked for, besides the topic and the category."""
        keys = {
            name: list(value) if name in _LISTS else value
            for name, value in draft._asdict().items()
            if name not in ("text", "topic", "category", "keys", "unset") and (value or value == 0)
        }
        if len(draft.agent) == 1:
            keys["agent"] = draft.agent[0]
        for key in dict(draft.keys):
            keys[key] = self._value(key, [value for name, value in draft.keys if name == key])
        return keys

    def _value(self, key: str, typed: list[str]) -> Any:
        """Text stays as it was typed, unless it spells a list, a day, a number or a boolean exactly."""
        kind = self.schema.describing(key).get("type") if self.schema else None
        if len(typed) > 1:
            return typed
        value: Any = typed[0]
        if not isinstance(value, str):  # from Python
            return value
        if kind != "string" and re.fullmatch(r"\[.*\]", value):
            with suppress(yaml.YAMLError, RecursionError):
                listed = yaml.load(value, yaml.BaseLoader)
                value = listed if all(isinstance(each, str) for each in listed) else value
        elif kind != "string" and re.fullmatch(r"true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d{0,5}[1-9])?", value):
            value = json.loads(value)
        elif re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            with suppress(ValueError):
                value = date.fromisoformat(value)
        wants_list = kind == "array" or (not kind and self.habits.holds_lists(key))
        return [value] if wants_list and not isinstance(value, list) else value

    def usual_keys(self) -> list[str]:
        preset = self.location.preset
        fallback = _TEMPLATE_KEYS if preset is THOUGHTS else (preset.topic_key, "date", "category", "tags")
        required = self.schema.required if self.schema else []
        usual = self.habits.keys or [
            each for each in fallback if not (each == "topic" and "title" in required)
        ]
        return list(dict.fromkeys([*usual, *required]))

    def known_keys(self, draft: Draft, topic: str) -> dict[str, Any]:
        """Those of the usual keys whose value needs no asking."""
        known = {"title": topic, "topic": topic, "project": self.project, "author": self.author}
        known |= {"category": draft.category} if draft.category else {}
        keys: dict[str, Any] = {"tags": [], "promoted_to": None} if self.location.preset is THOUGHTS else {}
        for key in self.usual_keys():
            described = self.schema.describing(key) if self.schema else {}
            if key == "date" or self.habits.holds_dates(key) or described.get("format") == "date":
                keys[key] = self.day
            elif key in known:
                keys[key] = known[key]
            elif fixed := [described[word] for word in ("const", "default") if word in described]:
                keys[key] = fixed[0]
        subfolder = self.location.inner_path.rpartition("/")[0]
        if draft.category and not subfolder:
            keys["category"] = draft.category
        return keys | self.habits.restating(subfolder)


def topic_from(text: str) -> str:
    """Return the title or the first sentence. A long one is cut where a clause ends, else between words."""
    text = re.sub(r"\A(?:\s*+#{2,6} [^\n]*\n)++(?=\s*+\S)", "", text)  # `## Problem` is no title
    first = "".join(split_sentences(text.strip()[:1000].partition("\n")[0])[:1])
    topic = " ".join(first.lstrip("#").split()).rstrip(".。")
    if len(topic) > _TOPIC_LENGTH:
        topic = _cut_topic(topic)
    if topic.count("`") % 2 == 1:
        return topic.replace("`", "")
    return topic


def _cut_topic(topic: str) -> str:
    clauses = re.match(rf".{{30,{_TOPIC_LENGTH}}}(?=[;:,] | [-–—] | \(| because )", topic)
    if clauses:
        return clauses[0].rstrip(";:, -–—")
    head = topic[: _TOPIC_LENGTH + 1]
    words = (head.rpartition(" ")[0] or head).split()
    while len(words) > 1 and words[-1].lower() in FILLERS:  # such as "for the"
        words.pop()
    return " ".join(words).rstrip(";:,")


def new_document(draft: Draft, topic: str, setting: Setting, left_out: Iterable[str] = ()) -> Document:
    """`topic` is the draft's or one made from its text. `left_out` are keys that we must not add unasked."""
    whole = Learning(setting.location, Document(draft.text))
    block = whole.document.frontmatter
    if block and not block.is_mapping:
        return whole.document
    if block:  # a whole file, written by hand or by an agent
        return _with_fields(_add_bookkeeping(whole, topic, setting, left_out), draft, setting)
    given, habits = setting.given_keys(draft), setting.habits
    title, body = _title_and_body(draft.text.strip(), setting)
    if not (habits.has_frontmatter or setting.schema or given.keys() - {"tags"}):
        labels = {"Date": str(setting.day), "Category": draft.category, "Tags": ", ".join(draft.tags)}
        return Document(f"{title or f'# {topic}'}\n\n{habits.header(labels)}\n\n{body}\n")
    keys = {key: value for key, value in setting.known_keys(draft, topic).items() if key not in left_out}
    keys = (keys | given) or {"date": setting.day}
    # A topic that was made from the first sentence would stand there a third time as the title.
    needs_title = not keys.keys() & {"title", "topic"} or (draft.topic and habits.has_title_heading)
    title = title or (f"# {topic}" if needs_title else "")
    post = frontmatter.Post(f"{title}\n\n{body}".strip())
    order = [key for key in setting.usual_keys() if key in keys and key != "promoted_to"]
    post.metadata = {key: _styled(keys[key], habits.opening(key)) for key in (*order, *given, *keys)}
    text = frontmatter.dumps(post, Dumper=_Dumper, sort_keys=False, default_flow_style=False, width=1 << 20)
    return Document(f"{text}\n")


def _add_bookkeeping(learning: Learning, topic: str, setting: Setting, left_out: Iterable[str]) -> Learning:
    """A file without a date gives only what its author knows, such as a rule. Add the keys that we know."""
    if "date" in learning.fields:
        return learning
    document = learning.document
    for key, value in setting.known_keys(Draft(), topic).items():
        if key_name(key) in learning.fields or key in left_out:
            continue
        if isinstance(value, date):
            document = document.edited([set_field(document, key, value.isoformat())])
        elif isinstance(value, str):
            document = document.edited([set_field(document, key, scalar(value))])
    return Learning(learning.location, document)


def _title_and_body(text: str, setting: Setting) -> tuple[str, str]:
    """Bare prose goes under the lesson's heading. Headings that the team requires are added empty."""
    title, _, body = text.partition("\n") if text.startswith("# ") else ("", "", text)
    required = [each.lstrip("# ") for each in setting.headings]
    markdown = Document(text).markdown
    written = {slugify(markdown.heading(each)[1]) for each in markdown.blocks if each.kind == "heading"}
    if written:
        sections = [body.strip(), *(f"## {each}" for each in required if slugify(each) not in written)]
    else:
        main = heading_for_lesson(required) or next(iter(required), setting.habits.lesson_heading)
        sections = [f"## {each}" + f"\n\n{body}" * (each == main) for each in required or [main] if each]
    return title, "\n\n".join(sections) or body


class _Styled(NamedTuple):
    value: Any
    style: str  # the character that it opens with


def _styled(value: Any, opening: str) -> Any:
    if isinstance(value, list):
        is_wordy = any(" " in str(each) for each in value)
        return _Styled(value, opening if opening in ("[", "-") else "-" if is_wordy else "[")
    if isinstance(value, str) and "\n" in value:
        return _Styled(value, "|")
    return _Styled(str(value), opening) if opening in ('"', "'") and isinstance(value, str | date) else value


class _Dumper(yaml.SafeDumper):  # libyaml's would write emoji as escapes
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_data(self, data: Any) -> yaml.Node:
        if not isinstance(data, _Styled):
            return super().represent_data(data)
        if isinstance(data.value, list):
            return self.represent_sequence("tag:yaml.org,2002:seq", data.value, flow_style=data.style == "[")
        return self.represent_scalar("tag:yaml.org,2002:str", data.value, data.style)


def _with_fields(learning: Learning, draft: Draft, setting: Setting) -> Document:
    """Single values are set; lists gain what they lack."""
    document = learning.document
    topic_key = "title" if "title" in learning.fields else learning.location.preset.topic_key
    named = {key: value for key, value in ((topic_key, draft.topic), ("category", draft.category)) if value}
    for key, value in (named | setting.given_keys(draft)).items():
        if not isinstance(value, list):
            written = scalar(value) if isinstance(value, str) else str(value).lower()
            document = document.edited([set_field(document, key, written)])
            continue
        for item in map(str, value):
            document = _split_listed_globs(Learning(learning.location, document), key)
            field = Learning(learning.location, document).fields.get(key)
            if not field or item not in (each.text for each in field.value.children or [field.value]):
                document = document.edited([append_item(document, key, scalar(item))])
    return document


def _split_listed_globs(learning: Learning, key: str) -> Document:
    """Turn `applies_to: a, b` into a list before it gains an entry, or `a, b` might become one glob."""
    field = learning.fields.get(key)
    if key != "applies_to" or not field or field.value.kind != "scalar" or len(learning.applies_to) < 2:
        return learning.document
    return learning.document.edited([set_field(learning.document, key, flow_list(learning.applies_to))])


def updated_document(learning: Learning, draft: Draft, setting: Setting) -> Document:
    document = _with_text(learning.document, draft.text.strip()) if draft.text.strip() else learning.document
    title_at = document.text.find(f"# {learning.topic}", document.body_start)
    if draft.topic and learning.heading == learning.topic and title_at >= 0:
        start = title_at + len("# ")
        document = document.edited([Edit(start, start + len(learning.topic), draft.topic)])
    return _with_fields(Learning(learning.location, document), draft, setting)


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
    """The Insight, else the paragraphs that follow the title."""
    markdown, end = document.markdown, len(document.text)
    headings = [(block, *markdown.heading(block)) for block in markdown.blocks if block.kind == "heading"]
    for at, (block, level, title) in enumerate(headings):
        if level > 1 and title.lower() in _MAIN_SECTIONS:
            return block.end, next(
                (later.start for later, rank, _ in headings[at + 1 :] if rank <= level), end
            )
    start = headings[0][0].end if headings and headings[0][1] == 1 else document.body_start
    labels = re.compile(_LABELS).match(document.text, start)
    start = labels.end() if labels else start
    others = (block for block in markdown.blocks if block.start >= start and block.kind != "paragraph")
    return start, next((document.line_span(block.start)[0] for block in others), end)
