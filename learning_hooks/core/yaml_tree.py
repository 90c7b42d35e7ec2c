"""YAML as a tree that knows its positions and keeps scalars as they were written.

The tree is built from libyaml's events because its own composer recurses without limit.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import yaml
from yaml.constructor import SafeConstructor
from yaml.resolver import Resolver

from learning_hooks.core.light_typing import Any, NamedTuple
from learning_hooks.core.limits import YAML_CHARACTERS, YAML_DEPTH, YAML_EXPANDED_CHARACTERS

_NULLS = ("", "~", "null", "Null", "NULL")


class YamlProblem(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class YamlTooBig(YamlProblem):
    pass


class Node:
    __slots__ = ("children", "end", "kind", "plain", "size", "start", "text", "value")

    def __init__(self, kind: str, start: int, end: int, text: str = "", plain: bool = False) -> None:
        self.kind = kind  # scalar, list or mapping
        self.start = start
        self.end = end
        self.text = text
        self.value: object = text  # what a YAML reader makes of a scalar
        self.plain = plain  # a scalar with no quotes, tag or anchor
        self.children: list[Node] = []  # for a mapping, keys and values in turn
        self.size = len(text) + 1  # with aliases expanded

    @property
    def is_null(self) -> bool:
        return self.value is None

    def pairs(self) -> list[tuple["Node", "Node"]]:
        return (
            list(zip(self.children[::2], self.children[1::2], strict=True)) if self.kind == "mapping" else []
        )

    def get(self, key: str) -> "Node | None":
        return next((value for name, value in self.pairs() if name.text == key), None)

    def as_json(self) -> Any:
        """A date, and whatever else JSON cannot hold, is the text that was written."""
        if self.kind == "mapping":
            return {key.text: value.as_json() for key, value in self.pairs()}
        if self.kind == "list":
            return [child.as_json() for child in self.children]
        is_number = isinstance(self.value, int | float) and abs(self.value) < 2**63
        return self.value if is_number or self.is_null else self.text

    def repeated_pairs(self) -> Iterator[tuple["Node", "Node"]]:
        seen = set()
        for key, value in self.pairs():
            if key.text in seen:
                yield key, value
            seen.add(key.text)


class YamlTree(NamedTuple):
    root: Node | None
    nodes: list[Node]  # each once, in order, however many aliases name it


def parse_yaml(text: str, offset: int = 0) -> YamlTree:
    """Positions count from `offset`. Raises YamlProblem for whatever a safe YAML loader would reject."""
    if len(text) > YAML_CHARACTERS:
        raise YamlTooBig(f"the YAML is over the limit of {YAML_CHARACTERS // 1024} KiB", offset)
    builder = _Builder(offset)
    try:
        builder.take(iter(yaml.CSafeLoader(text).get_event, None))
        if builder.unusual:
            _load(text, offset)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        raise YamlProblem(_in_plain_words(str(error.problem), text[at : at + 1]), offset + at) from None
    except yaml.reader.ReaderError as error:
        at = len(text.encode()[: error.position].decode(errors="ignore"))
        raise YamlProblem("control characters are not allowed", offset + at) from None
    return YamlTree(builder.nodes[0] if builder.nodes else None, builder.nodes)


def find_comments(text: str, nodes: Iterable[Node]) -> list[tuple[int, int]]:
    """Return the span of each comment in the YAML that `nodes` were parsed from."""
    spans = []
    start = 0
    scalars = [(node.start, node.end) for node in nodes if node.kind == "scalar"]
    for scalar_start, scalar_end in [*scalars, (len(text), len(text))]:
        spans += [comment.span() for comment in re.compile(r"#[^\r\n]*").finditer(text, start, scalar_start)]
        start = max(start, scalar_end)
    return spans


def _in_plain_words(problem: str, character: str) -> str:
    if problem.startswith("found character"):
        return (
            "tabs cannot indent YAML"
            if character == "\t"
            else f"an unquoted value cannot start with {character}"
        )
    if problem.startswith("mapping values"):
        return "unexpected colon; check the indentation, and the space after the colon above"
    return problem


def _load(text: str, offset: int) -> None:
    try:
        yaml.load(text, yaml.CSafeLoader)
    except (ValueError, LookupError, AttributeError, TypeError, OverflowError):
        raise YamlProblem("a value does not fit its `!!` tag", offset) from None


@lru_cache(maxsize=4096)  # dates, tags and short keys recur in file after file
def plain_value(text: str) -> object:
    """What YAML makes of unquoted `text`. Raises ValueError for the likes of 2026-02-30."""
    if text in _NULLS:
        return None
    for tag, pattern in Resolver.yaml_implicit_resolvers.get(text[0], ()):
        if pattern.match(text) and (construct := SafeConstructor.yaml_constructors.get(tag)):
            return construct(SafeConstructor(), yaml.ScalarNode(tag, text))
    return text


class _Builder:
    def __init__(self, offset: int) -> None:
        self.offset = offset
        self.nodes: list[Node] = []
        self.open: list[tuple[Node, Any]] = []
        self.anchors: dict[str, Node] = {}
        self.unusual = False  # it uses something that only a full load can judge

    def take(self, events: Iterable[Any]) -> None:
        """Scalars are handled in the loop itself: they are most events, and calls are most of the cost."""
        offset, nodes, unfinished = self.offset, self.nodes, self.open
        for event in events:
            kind = type(event)
            start, end = event.start_mark.index + offset, event.end_mark.index + offset
            if kind is yaml.ScalarEvent:
                text, unquoted = event.value, not (event.style or event.tag)
                nodes.append(node := Node("scalar", start, end, text, unquoted and not event.anchor))
                if unquoted and not (len(text) > 5 and text[0].isalpha()):  # no such word has a meaning
                    self._resolve(node)
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                node, event = unfinished.pop()
                # A block's own end lies past any comments that follow it.
                node.end = end if event.flow_style else node.end
            elif kind is yaml.AliasEvent:
                self._attach(self._alias(event.anchor, start, end))
                continue
            else:
                self._start(event, start, end)
                continue
            if event.anchor or event.tag:
                self.unusual = True
                self.anchors[event.anchor] = node
            self._attach(node)

    def _start(self, event: Any, start: int, end: int) -> None:
        kind = type(event)
        if kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(self.open) >= YAML_DEPTH:
                raise YamlTooBig(f"the YAML is nested more than {YAML_DEPTH} levels deep", start)
            self.nodes.append(Node("mapping" if kind is yaml.MappingStartEvent else "list", start, end))
            self.open.append((self.nodes[-1], event))
        elif kind is yaml.DocumentStartEvent and self.nodes:
            raise YamlProblem("a second YAML document starts here", start)

    def _resolve(self, node: Node) -> None:
        self.unusual |= node.text in ("=", "<<")
        try:
            node.value = plain_value(node.text)
        except (ValueError, OverflowError):
            raise YamlProblem("this looks like a date or number but is not a valid one", node.start) from None

    def _alias(self, anchor: str, start: int, end: int) -> Node:
        if anchor not in self.anchors:
            raise YamlProblem("`*` starts an alias, and no finished value has this anchor", start)
        target = self.anchors[anchor]
        node = Node(target.kind, start, end, target.text)
        node.children, node.value, node.size = target.children, target.value, target.size
        return node

    def _attach(self, node: Node) -> None:
        if not self.open:
            return
        parent = self.open[-1][0]
        if node.kind != "scalar" and parent.kind == "mapping" and len(parent.children) % 2 == 0:
            raise YamlProblem("a list or mapping cannot be a key", node.start)
        parent.children.append(node)
        parent.end = node.end
        parent.size += node.size
        if parent.size > YAML_EXPANDED_CHARACTERS:
            raise YamlTooBig("the YAML's aliases expand to more than 1 MiB", node.start)


def quoted(source: str) -> str:
    """`source`, as it stands in the file, inside the quotes that need least escaping."""
    if '"' not in source and "\\" not in source:
        return f'"{source}"'
    return "'" + source.replace("'", "''") + "'"


def scalar(text: str) -> str:
    """One value, safe in a block or a flow list, and quoted only if it must be."""
    if not text.replace("\u200d", "").replace("\u200c", "").isprintable():  # emoji and scripts need joiners
        escaped = (c if c.isprintable() and c != "\\" else c.encode("unicode_escape").decode() for c in text)
        return '"' + "".join(escaped).replace('"', '\\"') + '"'
    bare = re.fullmatch(r"(?:[^\W\d]|[.~/]+[^\W\d]|~/\.)[\w./-]*(?: [\w./-]+)*", text)
    return text if bare and plain_value(text) == text else quoted(text)


def flow_list(items: Iterable[str]) -> str:
    return f"[{', '.join(map(scalar, items))}]"
