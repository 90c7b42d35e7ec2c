"""What a person gives to `capture`."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.schema import TRIGGER_KEYS, comma_separated, hashtags, key_name
from learning_hooks.prose.sentences import split_sentences
from learning_hooks.prose.word_lists import FILLERS

LIST_KEYS = ("tags", "supersedes", "agent", *TRIGGER_KEYS)
_TOPIC_LENGTH = 80
_LEADING_SUBHEADINGS = r"\A(?:\s*+#{2,6} [^\n]*\n)++(?=\s*+\S)"  # `## Problem`, with text below it
_WHOLE_CLAUSES = rf".{{30,{_TOPIC_LENGTH}}}(?=[;:,] | [-–—] | \(| because )"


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


def tidy_draft(draft: Draft) -> Draft:
    """Read its lists however they were passed, and move any of our keys from `keys` to its own field."""
    fields: dict[str, Any] = draft._asdict()
    for name in LIST_KEYS:
        if isinstance(fields[name], str):
            fields[name] = [fields[name]]
    pairs = draft.keys.items() if isinstance(draft.keys, Mapping) else draft.keys
    team_keys = []
    for key, value in pairs:
        name = "topic" if key == "title" else key_name(key)
        if name in LIST_KEYS:
            if isinstance(value, str) and value.strip() in ("", "[]", "null", "~"):
                raise CannotRun(f"--set only adds to `{name}`; to remove it, use --unset {name}")
            fields[name] = [*fields[name], value]
        elif name in ("topic", "category"):
            fields[name] = value
        else:
            team_keys.append((key, value))
    for name in LIST_KEYS:
        items = []
        for typed in fields[name]:
            items += [item for item in _split_items(name, typed) if item.strip()]
        fields[name] = tuple(dict.fromkeys(items))
    fields["topic"] = " ".join(fields["topic"].split())
    fields["keys"] = tuple(team_keys)
    return Draft(**fields)


def _split_items(key: str, typed: str) -> list[str]:
    """An agent often passes a whole list as one argument. Code to watch for is always taken as it is."""
    if key == "watch_for":
        return [typed]
    with suppress(ValueError, RecursionError):
        items = json.loads(typed)
        if isinstance(items, list) and all(isinstance(item, str) for item in items):
            return items
    if key != "tags":
        return [typed]
    tags: list[str] = []
    for part in comma_separated(typed.strip().removeprefix("[").removesuffix("]")):
        if part.startswith("#") and hashtags(part):
            tags += hashtags(part)
        else:
            tags.append(part)
    return [tag.strip("\"'#") for tag in tags]


def make_topic(text: str) -> str:
    """Return the title or the first sentence. A long one is cut where a clause ends, else between words."""
    text = re.sub(_LEADING_SUBHEADINGS, "", text)
    first_line = text.strip()[:1000].partition("\n")[0]
    first_sentence = "".join(split_sentences(first_line)[:1])
    topic = " ".join(first_sentence.lstrip("#").split()).rstrip(".。")
    if len(topic) > _TOPIC_LENGTH:
        topic = _cut_topic(topic)
    if topic.count("`") % 2 == 1:
        return topic.replace("`", "")
    return topic


def _cut_topic(topic: str) -> str:
    clauses = re.match(_WHOLE_CLAUSES, topic)
    if clauses:
        return clauses[0].rstrip(";:, -–—")
    head = topic[: _TOPIC_LENGTH + 1]
    words = (head.rpartition(" ")[0] or head).split()
    while len(words) > 1 and words[-1].lower() in FILLERS:  # such as "for the"
        words.pop()
    return " ".join(words).rstrip(";:,")
