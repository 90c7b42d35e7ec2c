"""YAML as a tree that knows its positions and keeps scalars as they were written.

The tree is built from libyaml's events because its own composer recurses without limit.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import yaml
from yaml.constructor import SafeConstructor
from yaml.resolver import Resolver

from learning_hooks.core.limits import YAML_CHARACTERS, YAML_DEPTH, YAML_EXPANDED_CHARACTERS

# A colon that YAML does not take for the end of a key: one with no plain space after it, or a
# full-width one. The colon of an address or of a drive letter is not meant as such an end.
GLUED_COLON = r"(?::(?![/\\])[\u00a0\u3000]?|：[ \t]*)(?=\S)"

_NULLS = ("", "~", "null", "Null", "NULL")
_LONGEST_KEYWORD = len("false")

NodeKind = Literal["scalar", "list", "mapping"]


class YamlProblem(Exception):
    """Something is wrong with the YAML at `offset`."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class YamlTooBig(YamlProblem):
    """The YAML is past one of the limits, so no repair is tried."""


class Node:
    """One YAML value, with its place in the text."""

    __slots__ = ("children", "end", "kind", "plain", "start", "text", "value")

    def __init__(self, kind: NodeKind, start: int, end: int, text: str = "", plain: bool = False) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.text = text
        self.value: object = text  # what a YAML reader makes of a scalar
        self.plain = plain  # a scalar with no quotes, tag or anchor
        self.children: list[Node] = []  # for a mapping, keys and values in turn

    @property
    def is_null(self) -> bool:
        return self.value is None

    def pairs(self) -> list[tuple["Node", "Node"]]:
        """Return a mapping's keys with their values. Any other node has none."""
        if self.kind != "mapping":
            return []
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def as_list(self) -> list["Node"]:
        """Return a list's items. Any other node counts as a list of itself alone."""
        return self.children if self.kind == "list" else [self]

    def get(self, key: str) -> "Node | None":
        """Return the first value that a mapping has for `key`."""
        for name, value in self.pairs():
            if name.text == key:
                return value
        return None

    def as_json(self) -> Any:
        """Return the value as JSON has it. What JSON cannot hold, such as a date, is the written text."""
        if self.kind == "mapping":
            return {key.text: value.as_json() for key, value in self.pairs()}
        if self.kind == "list":
            return [child.as_json() for child in self.children]
        is_number = isinstance(self.value, int | float) and abs(self.value) < 2**63
        return self.value if is_number or self.is_null else self.text

    def repeated_pairs(self) -> Iterator[tuple["Node", "Node"]]:
        """Yield each entry of a mapping whose key came before."""
        seen = set()
        for key, value in self.pairs():
            if key.text in seen:
                yield key, value
            seen.add(key.text)


class YamlTree(NamedTuple):
    root: Node | None
    nodes: list[Node]  # each once, in order, however many aliases name it


def parse_yaml(text: str, offset: int = 0) -> YamlTree:
    """Parse `text`, counting positions from `offset`. Raises YamlProblem where a safe loader would fail."""
    if len(text) > YAML_CHARACTERS:
        raise YamlTooBig(f"the YAML is over the limit of {YAML_CHARACTERS // 1024} KiB", offset)
    builder = _TreeBuilder(offset)
    try:
        builder.take(iter(yaml.CSafeLoader(text).get_event, None))
        if builder.needs_full_load:
            _try_full_load(text, offset)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        raise YamlProblem(_reword_problem(str(error.problem), text[at : at + 1]), offset + at) from None
    except yaml.reader.ReaderError as error:
        at = len(text.encode()[: error.position].decode(errors="ignore"))
        raise YamlProblem("control characters are not allowed", offset + at) from None
    root = builder.nodes[0] if builder.nodes else None
    return YamlTree(root, builder.nodes)


def find_comments(text: str, nodes: Iterable[Node]) -> list[tuple[int, int]]:
    """Return the span of each comment in the YAML that `nodes` were parsed from."""
    spans = []
    start = 0
    scalars = [(node.start, node.end) for node in nodes if node.kind == "scalar"]
    for scalar_start, scalar_end in [*scalars, (len(text), len(text))]:
        spans += [comment.span() for comment in re.compile(r"#[^\r\n]*").finditer(text, start, scalar_start)]
        start = max(start, scalar_end)
    return spans


def _reword_problem(problem: str, character: str) -> str:
    """Put libyaml's message about `character` into words that say what to change."""
    if problem.startswith("found character"):
        if character == "\t":
            return "tabs cannot indent YAML"
        return f"an unquoted value cannot start with {character}"
    if problem.startswith("mapping values"):
        return "unexpected colon; check the indentation, and the space after the colon above"
    return problem


def _try_full_load(text: str, offset: int) -> None:
    try:
        yaml.load(text, yaml.CSafeLoader)
    except (ValueError, LookupError, AttributeError, TypeError, OverflowError):
        raise YamlProblem("a value does not fit its `!!` tag", offset) from None


@lru_cache(maxsize=4096)  # dates, tags and short keys recur in file after file
def plain_value(text: str) -> object:
    """Return what YAML makes of unquoted `text`. Raises ValueError for the likes of 2026-02-30."""
    if text in _NULLS:
        return None
    for tag, pattern in Resolver.yaml_implicit_resolvers.get(text[0], ()):
        if pattern.match(text) and tag in SafeConstructor.yaml_constructors:
            construct = SafeConstructor.yaml_constructors[tag]
            return construct(SafeConstructor(), yaml.ScalarNode(tag, text))
    return text


class _TreeBuilder:
    """Makes nodes of libyaml's events. The first of `nodes` is the root."""

    def __init__(self, offset: int) -> None:
        self.nodes: list[Node] = []
        self.needs_full_load = False  # set by an anchor, a tag or a merge key, which only a loader can judge
        self._offset = offset
        self._unfinished: list[tuple[Node, Any]] = []  # lists and mappings, with the event that began each
        self._siblings: list[Node] = []  # the children of the innermost of those
        self._anchors: dict[str, Node] = {}
        self._characters_in_aliases = 0

    def take(self, events: Iterable[Any]) -> None:
        for event in events:
            kind = type(event)
            start = event.start_mark.index + self._offset
            end = event.end_mark.index + self._offset
            if kind is yaml.ScalarEvent:
                self._add_scalar(event, start, end)
            elif kind is yaml.MappingStartEvent:
                self._open(Node("mapping", start, end), event)
            elif kind is yaml.SequenceStartEvent:
                self._open(Node("list", start, end), event)
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._close(end)
            elif kind is yaml.AliasEvent:
                self._add_alias(event.anchor, start, end)
            elif kind is yaml.DocumentStartEvent and self.nodes:
                raise YamlProblem("a second YAML document starts here", start)

    def _add_scalar(self, event: Any, start: int, end: int) -> None:
        text = event.value
        is_unquoted = not event.style and not event.tag
        node = Node("scalar", start, end, text, is_unquoted and not event.anchor)
        self.nodes.append(node)
        self._siblings.append(node)
        is_surely_text = len(text) > _LONGEST_KEYWORD and text[0].isalpha()
        if is_unquoted and not is_surely_text:
            self._resolve_value(node)
        if event.anchor or event.tag:
            self._note_anchor_or_tag(node, event)

    def _resolve_value(self, node: Node) -> None:
        if node.text in ("=", "<<"):
            self.needs_full_load = True
        try:
            node.value = plain_value(node.text)
        except (ValueError, OverflowError):
            raise YamlProblem("this looks like a date or number but is not a valid one", node.start) from None

    def _open(self, node: Node, event: Any) -> None:
        if len(self._unfinished) >= YAML_DEPTH:
            raise YamlTooBig(f"the YAML is nested more than {YAML_DEPTH} levels deep", node.start)
        self.nodes.append(node)
        self._unfinished.append((node, event))
        self._siblings = node.children

    def _close(self, end: int) -> None:
        node, start_event = self._unfinished.pop()
        if start_event.flow_style:
            node.end = end
        elif node.children:  # A block's own end lies past any comments that follow it.
            node.end = node.children[-1].end
        if start_event.anchor or start_event.tag:
            self._note_anchor_or_tag(node, start_event)
        self._add_to_parent(node)

    def _add_alias(self, anchor: str, start: int, end: int) -> None:
        if anchor not in self._anchors:
            raise YamlProblem("`*` starts an alias, and no finished value has this anchor", start)
        target = self._anchors[anchor]
        self._characters_in_aliases += _count_characters(target)
        if self._characters_in_aliases > YAML_EXPANDED_CHARACTERS:
            raise YamlTooBig("the YAML's aliases expand to more than 1 MiB", start)
        node = Node(target.kind, start, end, target.text)
        node.children = target.children
        node.value = target.value
        self._add_to_parent(node)

    def _note_anchor_or_tag(self, node: Node, event: Any) -> None:
        self.needs_full_load = True
        self._anchors[event.anchor] = node

    def _add_to_parent(self, node: Node) -> None:
        if not self._unfinished:
            return
        parent, _ = self._unfinished[-1]
        if node.kind != "scalar" and parent.kind == "mapping" and len(parent.children) % 2 == 0:
            raise YamlProblem("a list or mapping cannot be a key", node.start)
        parent.children.append(node)
        self._siblings = parent.children


def _count_characters(root: Node) -> int:
    """Count the characters of a value with its aliases expanded, and one more for each node."""
    count = 0
    pending = [root]
    while pending:
        node = pending.pop()
        count += len(node.text) + 1
        pending += node.children
    return count
