"""A tool's settings in YAML, TOML or JSON: reading them, and adding to them in the style that they have."""

import json
import os
import re
import tomllib
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import tomlkit
import yaml
from tomlkit.items import AoT

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.yaml_edits import append_to_block, append_to_flow, is_flow, lines_after
from learning_hooks.core.yaml_tree import Node, YamlProblem, parse_yaml, scalar
from learning_hooks.repo.repository import Repository

Keys = Sequence[str | int]
_NOT_PARSED = (ValueError, yaml.YAMLError, YamlProblem, RecursionError)


class SettingsFile:
    def __init__(self, repository: Repository, name: str) -> None:
        """A file that is not there is empty. Raises Refused for one that cannot be read."""
        self.name = name
        self._inside = repository.disk.resolve(name)  # None: it is a link that leads out of the repository
        self._kind = {".toml": "toml", ".json": "json"}.get(os.path.splitext(name)[1], "yaml")
        self._before = read_document(repository, name)
        self._document = self._before or Document("")
        try:
            self.data = self._parse(self._document.text)
        except _NOT_PARSED as error:
            # Only the place, since the library's message quotes the file.
            line = "".join(re.findall(r"line \d+", str(error))[-1:])
            raise Refused(f"{name} is not valid {self._kind.upper()}{line and f' at {line}'}") from None

    def _parse(self, text: str) -> Any:
        if self._kind == "yaml":
            # Every value stays text, so `on` is no boolean, and a tool's own tags do no harm.
            return yaml.load(text, yaml.BaseLoader) or {}
        return tomllib.loads(text) if self._kind == "toml" else json.loads(text.strip() or "{}")

    def add(self, keys: Keys, value: Any) -> None:
        """Extend the list or mapping at `keys` with `value`, or else set it. A tuple is a one-line list."""
        try:
            wanted = _with(deepcopy(self.data), keys, value)
            if self._kind == "yaml":
                document = self._document.edited(_yaml_edits(self._document, keys, value))
            else:
                text = (
                    tomlkit.dumps(
                        _with(tomlkit.parse(self._document.text.replace("\r\n", "\n")), keys, value)
                    )
                    if self._kind == "toml"
                    else json.dumps(wanted, indent=2, ensure_ascii=False) + "\n"
                )
                document = Document(text.replace("\n", self._document.newline), self._document.bom)
            data = self._parse(document.text)
        except (*_NOT_PARSED, TypeError, AttributeError):
            data = None
        # Anchors, and shapes that no tool would accept, can give an edit another meaning.
        if data is None or _as_text(data) != _as_text(wanted):
            raise Refused(f"{self.name} is laid out in a way that cannot be edited safely")
        self._document, self.data = document, data

    def explain(self, text: str, comment: str) -> None:
        """Put a comment above the line of YAML or TOML that `add` wrote `text` on."""
        document = self._document
        if (at := document.text.rfind(text)) >= 0:
            start = document.line_span(at)[0]
            line = document.text[start:at]
            above = f"{line.removesuffix(line.lstrip())}# {comment}{document.newline}"
            self._document = document.edited([Edit(start, start, above)])

    def changes(self) -> list[Change]:
        if self._document.source == (self._before.source if self._before else ""):
            return []
        if self._inside is None:
            raise Refused(f"{self.name} is a link that leads out of the repository")
        return [rewritten(self._inside, self._before, self._document)]


def rewritten(path: str, before: Document | None, after: Document) -> Change:
    return Change(path, before.encode() if before else None, after.encode())


def read_document(repository: Repository, path: str) -> Document | None:
    real = os.path.realpath(repository.disk.absolute(path))
    try:
        return Document.decode(repository.disk.read(real, LEARNING_BYTES)) if os.path.exists(real) else None
    except Unreadable as error:
        raise Refused(f"{path} {error}") from None


def at(data: Any, *keys: str) -> Any:
    """None where the way ends early."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def list_at(data: Any, *keys: str) -> list[Any]:
    """A lone value counts as a list of one."""
    found = at(data, *keys)
    return found if isinstance(found, list) else [found] if found else []


def mapping_at(data: Any, *keys: str) -> dict[str, Any]:
    found = at(data, *keys)
    return found if isinstance(found, dict) else {}


def text_at(data: Any, *keys: str) -> str:
    found = at(data, *keys)
    return "" if found is None or isinstance(found, list | dict) else _as_text(found)


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _with(data: Any, keys: Keys, value: Any) -> Any:
    if keys:
        data = {} if isinstance(data, str | None) else data
        inner = data[keys[0]] if isinstance(keys[0], int) else data.get(keys[0])
        if (merged := _with(inner, keys[1:], value)) is not inner:
            data[keys[0]] = merged
        return data
    if isinstance(data, list) and isinstance(value, list | tuple):
        for item in value:
            data.append(item)
            if isinstance(data, AoT):
                data[-1].trivia.indent = "\n"
    elif isinstance(data, dict) and isinstance(value, dict):
        data.update(value)
    else:
        return value
    return data


def _yaml_edits(document: Document, keys: Keys, value: Any) -> list[Edit]:
    node, parent, rest = parse_yaml(document.text).root, None, list(keys)
    while node and rest and (child := _child(node, rest[0])):
        node, parent, rest = child, node, rest[1:]
    for key in reversed(rest):
        value = {key: value}
    if node is None or (parent is None and node.is_null):
        return [lines_after(document, len(document.text), _block(value))]
    if node.children:
        is_inline = is_flow(document, node)
        return [
            append_to_flow(node, _flow(value)[1:-1])
            if is_inline
            else append_to_block(document, node, _block(value))
        ]
    start = len(document.text[: node.start].rstrip(" "))
    if parent is None or is_flow(document, parent) or not isinstance(value, list | dict):
        return [Edit(start, node.end, " " * bool(parent) + _flow(value))]
    indent = " " * (document.position(parent.children[0].start)[1] + 1)
    return [Edit(start, node.end, ""), lines_after(document, node.end, [indent + x for x in _block(value)])]


def _child(node: Node, key: str | int) -> Node | None:
    return node.children[key] if isinstance(key, int) else node.get(key)


def _block(value: Any) -> list[str]:
    lines: list[str] = []
    if isinstance(value, dict):
        for key, inner in value.items():
            is_nested = isinstance(inner, list | dict)
            lines.append(f"{scalar(key)}:" + ("" if is_nested else f" {_flow(inner)}"))
            lines += [f"  {line}" for line in _block(inner)] if is_nested else []
        return lines
    for item in value:
        first, *others = _block(item) if isinstance(item, dict) else [_flow(item)]
        lines += [f"- {first}", *(f"  {line}" for line in others)]
    return lines


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{scalar(key)}: {_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_flow, value))}]"
    return scalar(value) if isinstance(value, str) else json.dumps(value)
