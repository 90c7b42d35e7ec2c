"""The frontmatter keys with their shapes, and the presets that a folder can follow."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from learning_hooks.core.dates import Day, read_day

if TYPE_CHECKING:  # the agent hook needs the presets, and importing YAML would add a third to its time
    from learning_hooks.core.yaml_tree import Node

ACTIVATIONS = ("always", "relevant", "manual")
RULE_LINES = 3
RULE_CHARACTERS = 500
SHORTEST_WATCHED = 4
TRIGGER_KEYS = ("applies_to", "applies_when", "watch_for", "watch_command", "symptoms")
RETIRED_STATUSES = ("superseded", "stale", "archived", "historical", "deprecated", "obsolete")
CATEGORIES = ("product-decisions", "technical-gotchas", "human-nudges", "patterns", "mistakes")
COMPOUND_FOLDER = "docs/solutions"
MEMORY_FOLDERS = (".claude/memory", ".claude/agent-memory")

_ITEM_BETWEEN_COMMAS = r"""(?x)
    \s*+ (
        (?: "[^"]*" | '[^']*' ) (?= \s* (?:,|$) )                 # all in quotes
      | (?: \{[^{}]*\} | \[[^\[\]]*\] | `[^`]*` | [^,] )+         # or with commas only in brackets or code
    )
"""


class Key(NamedTuple):
    """How one frontmatter key is read and checked."""

    read: Callable[["Node"], Any]  # raises ValueError with a message that continues the key's name
    is_text: bool = False  # so a value that YAML takes for a number or a boolean needs quotes
    one_word: bool = False  # so `#text` after its value is a comment that lacks its space
    searched: bool = True  # as part of the learning's summary
    foreign: bool = False  # other tools write it in their own ways, so its shape and spelling draw nothing
    ours: bool = False  # our own commands add it, to notes without frontmatter too


class Confirmation(NamedTuple):
    date: str
    author: str


def key_name(written: str) -> str:
    """Return a key's standard name: `Promoted-To` and `promotedTo` mean `promoted_to`."""
    return _SPELLINGS.get(written.lower(), written)


@lru_cache(maxsize=256)
def category_name(written: str) -> str:
    """Return a category's standard name: `Technical Gotchas` means `technical-gotchas`."""
    return "-".join(written.lower().replace("_", " ").split())


def comma_separated(text: str) -> list[str]:
    """Split at the commas that no quotes or brackets enclose, as those of `*.{ts,tsx}` do."""
    return [" ".join(item.split()) for item in re.findall(_ITEM_BETWEEN_COMMAS, text)]


def _read_text(node: "Node") -> str:
    if node.kind != "scalar":
        raise ValueError(f"must be text, not a {node.kind}")
    return node.text.strip()


def _read_texts(node: "Node", keep_spaces: bool = False) -> list[str]:
    texts = []
    for item in node.as_list():
        if item.kind != "scalar":
            raise ValueError("must be text or a list of texts")
        if item.is_null or not item.text.strip():
            continue
        if keep_spaces and "\n" not in item.text:
            texts.append(item.text)
        else:
            texts.append(item.text.strip())
    return texts


def _read_sentences(node: "Node") -> list[str]:
    sentences = []
    for item in node.as_list():
        # `- TypeError: x is undefined` is a sentence to its author, though a mapping to YAML.
        parts = item.children or [item]
        sentence = ": ".join(part.text for part in parts).strip()
        if sentence:
            sentences.append(sentence)
    return sentences


def _read_watched_texts(node: "Node") -> list[str]:
    texts = _read_texts(node, keep_spaces=True)  # one at either end is part of it, as in "$(which "
    if any(len(text) < SHORTEST_WATCHED or "\n" in text for text in texts):
        raise ValueError(f"must be literal text on one line, of {SHORTEST_WATCHED} characters or more")
    return texts


def _read_commands(node: "Node") -> list[str]:
    texts = _read_texts(node)
    if any(len(text) < 2 or "\n" in text for text in texts):
        raise ValueError("must be the words of a shell command, on one line")
    return texts


def _read_paths(node: "Node") -> list[str]:
    if any(isinstance(item.value, bool | int | float) for item in (node, *node.children)):
        raise ValueError("must be a path or a list of paths")
    return [path for path in _read_texts(node) if path.lower() not in ("none", "null", "n/a")]


def _read_globs(node: "Node") -> list[str]:
    paths = _read_paths(node)
    if node.kind == "scalar" and paths:
        return comma_separated(paths[0])
    return paths


def _read_agent_names(node: "Node") -> list[str]:
    return comma_separated(", ".join(_read_texts(node)))


def hashtags(text: str) -> list[str]:
    """Return the words of a list such as `#queue #deploy`, or none for other text such as `PR #12`."""
    words = text.split()
    if all(word.startswith("#") for word in words):
        return words
    if all(re.match(r"#[^\d#]", word) for word in words[1:]):  # the first may have lost its sign
        return words
    return []


def _read_tags(node: "Node") -> list[str]:
    texts = re.split(r"[,;]", node.text) if node.kind == "scalar" else _read_texts(node)
    tags = []
    for text in texts:
        parts = re.split(r"\s(?=#\D)", text) if "#" in text else [text]
        for written in parts:
            tag = " ".join(written.split())
            if tag[1:].isdigit():  # `#12` keeps its sign
                tags.append(tag)
            elif tag.strip("#"):
                tags.append(tag.lstrip("#"))
    return tags


def _read_day(node: "Node") -> Day:
    text = _read_text(node)
    try:
        return read_day(text)
    except ValueError as error:
        raise ValueError(f'"{text}" {error}') from None


def _read_rule(node: "Node") -> str:
    rule = _read_text(node)
    if len(rule.splitlines()) > RULE_LINES or len(rule) > RULE_CHARACTERS:
        raise ValueError(f"must be at most {RULE_LINES} lines and {RULE_CHARACTERS} characters")
    return rule


def _read_activation(node: "Node") -> str:
    word = _read_text(node).lower()
    if word not in ACTIVATIONS:
        raise ValueError("must be always, relevant or manual")
    return word


def _read_priority(node: "Node") -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", _read_text(node)) or abs(int(node.text)) > 100:
        raise ValueError("must be a whole number from -100 to 100")
    return int(node.text)


def _read_flag(node: "Node") -> bool:
    word = _read_text(node).lower()
    if word not in ("true", "false", "yes", "no", "on", "off"):
        raise ValueError("must be true or false")
    return word in ("true", "yes", "on")


def _read_confirmations(node: "Node") -> list[Confirmation]:
    try:
        return [_read_confirmation(item) for item in node.as_list()]
    except (ValueError, KeyError):
        raise ValueError(
            "must list a date and an author each time: [{date: 2026-04-02, author: ana}]"
        ) from None


def _read_confirmation(node: "Node") -> Confirmation:
    if node.kind == "mapping":
        parts = {key.text.lower(): _read_text(value) for key, value in node.pairs()}
        day = parts["date"]
        author = parts.get("author") or parts["by"]
    else:
        day, author = _read_text(node).replace(",", " ").split(maxsplit=1)
    return Confirmation(read_day(day).date.isoformat(), author.removeprefix("by "))


# A new key is one row here. `check` then validates it, and `Learning.read` gives its value.
KEYS = {
    "date": Key(_read_day, one_word=True, searched=False),
    "category": Key(_read_text, is_text=True, one_word=True),
    "topic": Key(_read_text, is_text=True, searched=False),
    "title": Key(_read_text, is_text=True, searched=False),
    "project": Key(_read_text, is_text=True),
    "author": Key(_read_texts, is_text=True),
    "tags": Key(_read_tags, is_text=True),
    "promoted_to": Key(_read_paths, one_word=True, searched=False, ours=True),
    "rule": Key(_read_rule, is_text=True, ours=True),
    "applies_to": Key(_read_globs),
    "applies_when": Key(_read_texts, is_text=True),
    "watch_for": Key(_read_watched_texts, is_text=True),
    "watch_command": Key(_read_commands, is_text=True),
    "symptoms": Key(_read_sentences, foreign=True),
    "activation": Key(_read_activation, one_word=True, searched=False),
    "agent": Key(_read_agent_names, is_text=True, searched=False),
    "priority": Key(_read_priority, one_word=True, searched=False),
    "type": Key(_read_text, is_text=True),
    "evidence": Key(lambda node: node.text),  # text, or any structure that records a command and its result
    "confirmed": Key(_read_confirmations, searched=False, ours=True),
    "supersedes": Key(_read_paths, searched=False),
    "description": Key(_read_text, foreign=True),
    "summary": Key(_read_text, foreign=True),
    "status": Key(_read_text, foreign=True),
    "superseded_by": Key(_read_paths, foreign=True),
    "promote": Key(_read_flag, one_word=True, searched=False, ours=True),
}
_SPELLINGS = {key.replace("_", between): key for key in KEYS for between in ("_", "-", " ", "")}


class Preset(NamedTuple):
    """The conventions that the learnings of one folder follow."""

    name: str
    dated_names: bool
    topic_key: str
    writes_frontmatter: bool
    severities: dict[str, str]  # by rule or group, over each rule's own
    index_file: str | None = None  # it lists the others, and is no learning itself

    def __hash__(self) -> int:
        return hash(self.name)

    def severity(self, rule: str, group: str, default: str) -> str:
        return self.severities.get(rule) or self.severities.get(group) or default


_OPT_IN = {"private-host": "off"}
_LENIENT = _OPT_IN | {
    "name": "warning",
    "invalid-name": "off",
    "long-slug": "off",
    "slug-style": "off",
    "missing-author": "off",
    "date-mismatch": "off",
    "missing-frontmatter": "warning",
    "not-a-mapping": "warning",
    "missing-field": "off",
    "missing-category": "off",
    "unknown-category": "off",
    "misspelt-key": "off",
    "invalid-value": "warning",
}

THOUGHTS = Preset(
    "thoughts", dated_names=True, topic_key="topic", writes_frontmatter=True, severities=_OPT_IN
)
COMPOUND = Preset(
    "compound", dated_names=False, topic_key="title", writes_frontmatter=True, severities=_LENIENT
)
PLAIN = Preset(
    "plain",
    dated_names=True,
    topic_key="title",
    writes_frontmatter=False,
    severities=_LENIENT,
)
# Claude Code's own memory, where a team keeps it in the repository.
MEMORY = PLAIN._replace(
    name="memory", dated_names=False, topic_key="name", writes_frontmatter=True, index_file="MEMORY.md"
)
# For the files of a folder that holds no learnings as far as we know, but that must not leak.
SCAN_ONLY = Preset(
    "scan-only", dated_names=False, topic_key="title", writes_frontmatter=False, severities=_OPT_IN
)
PRESETS = {preset.name: preset for preset in (THOUGHTS, COMPOUND, PLAIN, MEMORY)}
