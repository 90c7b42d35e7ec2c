"""The frontmatter keys with their shapes, and the presets that a folder can follow."""

import re
from collections.abc import Callable
from functools import lru_cache

from learning_hooks.core.dates import Day, read_day
from learning_hooks.core.light_typing import TYPE_CHECKING, Any, NamedTuple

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


class Key(NamedTuple):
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
    """`Promoted-To` and `promotedTo` mean `promoted_to`."""
    return _SPELLINGS.get(written.lower(), written)


@lru_cache(maxsize=256)
def category_name(written: str) -> str:
    return "-".join(written.lower().replace("_", " ").split())


def comma_separated(text: str) -> list[str]:
    """Split at the commas that no quotes or brackets enclose, as those of `*.{ts,tsx}` do."""
    item = r"""(?:"[^"]*"|'[^']*')(?=\s*(?:,|$))|(?:\{[^{}]*\}|\[[^\[\]]*\]|`[^`]*`|[^,])+"""
    return [" ".join(found.split()) for found in re.findall(rf"\s*+({item})", text)]


def _text(node: "Node") -> str:
    if node.kind != "scalar":
        raise ValueError(f"must be text, not a {node.kind}")
    return node.text.strip()


def _texts(node: "Node", keep_spaces: bool = False) -> list[str]:
    items = node.children if node.kind == "list" else [node]
    texts = []
    for item in items:
        if item.kind != "scalar":
            raise ValueError("must be text or a list of texts")
        if not item.is_null and (text := item.text.strip()):
            texts.append(item.text if keep_spaces and "\n" not in item.text else text)
    return texts


def _sentences(node: "Node") -> list[str]:
    """`- TypeError: x is undefined` is a sentence to its author, though a mapping to YAML."""
    items = node.children if node.kind == "list" else [node]
    return [
        text for item in items if (text := ": ".join(each.text for each in item.children or [item]).strip())
    ]


def _watched(node: "Node") -> list[str]:
    texts = _texts(node, keep_spaces=True)  # one at either end is part of it, as in "$(which "
    if any(len(text) < SHORTEST_WATCHED or "\n" in text for text in texts):
        raise ValueError(f"must be literal text on one line, of {SHORTEST_WATCHED} characters or more")
    return texts


def _commands(node: "Node") -> list[str]:
    texts = _texts(node)
    if any(len(text) < 2 or "\n" in text for text in texts):
        raise ValueError("must be the words of a shell command, on one line")
    return texts


def _paths(node: "Node") -> list[str]:
    if any(isinstance(item.value, bool | int | float) for item in (node, *node.children)):
        raise ValueError("must be a path or a list of paths")
    return [path for path in _texts(node) if path.lower() not in ("none", "null", "n/a")]


def _globs(node: "Node") -> list[str]:
    return (
        _paths(node)
        if node.kind != "scalar"
        else [part for text in _paths(node) for part in comma_separated(text)]
    )


def _agent_names(node: "Node") -> list[str]:
    return comma_separated(", ".join(_texts(node)))


def hashtags(text: str) -> list[str]:
    """The words of `#queue #deploy`, but not of `PR #12`."""
    words = text.split()
    is_list = all(re.match(r"#[^\d#]", word) for word in words[1:]) or all(word[0] == "#" for word in words)
    return words if is_list else []


def _tags(node: "Node") -> list[str]:
    texts = re.split(r"[,;]", node.text) if node.kind == "scalar" else _texts(node)
    tags = (" ".join(tag.split()) for text in texts for tag in re.split(r"\s(?=#\D)", text))
    return [tag if tag[1:].isdigit() else tag.lstrip("#") for tag in tags if tag.strip("#")]


def _day(node: "Node") -> Day:
    text = _text(node)
    try:
        return read_day(text)
    except ValueError as error:
        raise ValueError(f'"{text}" {error}') from None


def _rule(node: "Node") -> str:
    rule = _text(node)
    if len(rule.splitlines()) > RULE_LINES or len(rule) > RULE_CHARACTERS:
        raise ValueError(f"must be at most {RULE_LINES} lines and {RULE_CHARACTERS} characters")
    return rule


def _activation(node: "Node") -> str:
    if _text(node).lower() not in ACTIVATIONS:
        raise ValueError("must be always, relevant or manual")
    return _text(node).lower()


def _priority(node: "Node") -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", _text(node)) or abs(int(node.text)) > 100:
        raise ValueError("must be a whole number from -100 to 100")
    return int(node.text)


def _flag(node: "Node") -> bool:
    word = _text(node).lower()
    if word not in ("true", "false", "yes", "no", "on", "off"):
        raise ValueError("must be true or false")
    return word in ("true", "yes", "on")


def _confirmations(node: "Node") -> list[Confirmation]:
    try:
        return [_confirmation(item) for item in (node.children if node.kind == "list" else [node])]
    except (ValueError, KeyError):
        raise ValueError(
            "must list a date and an author each time: [{date: 2026-04-02, author: ana}]"
        ) from None


def _confirmation(node: "Node") -> Confirmation:
    if node.kind == "mapping":
        parts = {key.text.lower(): _text(value) for key, value in node.pairs()}
        day, author = parts["date"], parts.get("author") or parts["by"]
    else:
        day, author = _text(node).replace(",", " ").split(maxsplit=1)
    return Confirmation(read_day(day).date.isoformat(), author.removeprefix("by "))


# A new key is one row here. `check` then validates it, and `Learning.read` gives its value.
KEYS = {
    "date": Key(_day, one_word=True, searched=False),
    "category": Key(_text, is_text=True, one_word=True),
    "topic": Key(_text, is_text=True, searched=False),
    "title": Key(_text, is_text=True, searched=False),
    "project": Key(_text, is_text=True),
    "author": Key(_texts, is_text=True),
    "tags": Key(_tags, is_text=True),
    "promoted_to": Key(_paths, one_word=True, searched=False, ours=True),
    "rule": Key(_rule, is_text=True, ours=True),
    "applies_to": Key(_globs),
    "applies_when": Key(_texts, is_text=True),
    "watch_for": Key(_watched, is_text=True),
    "watch_command": Key(_commands, is_text=True),
    "symptoms": Key(_sentences, foreign=True),
    "activation": Key(_activation, one_word=True, searched=False),
    "agent": Key(_agent_names, is_text=True, searched=False),
    "priority": Key(_priority, one_word=True, searched=False),
    "type": Key(_text, is_text=True),
    "evidence": Key(lambda node: node.text),  # text, or any structure that records a command and its result
    "confirmed": Key(_confirmations, searched=False, ours=True),
    "supersedes": Key(_paths, searched=False),
    "description": Key(_text, foreign=True),
    "summary": Key(_text, foreign=True),
    "status": Key(_text, foreign=True),
    "superseded_by": Key(_paths, foreign=True),
    "promote": Key(_flag, one_word=True, searched=False, ours=True),
}
_SPELLINGS = {key.replace("_", between): key for key in KEYS for between in ("_", "-", " ", "")}


class Preset(NamedTuple):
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
