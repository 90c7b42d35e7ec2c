"""Reading settings in YAML, and planning edits that keep their comments and layout."""

from typing import Any

import yaml

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.yaml_edits import append_to_block, append_to_flow, is_flow, lines_after
from learning_hooks.core.yaml_tree import Node, parse_yaml
from learning_hooks.core.yaml_writing import write_block, write_inline
from learning_hooks.setup.settings import KeyRepeated, Keys, list_at, mapping_at, nest_under

NAME = "YAML"
_NULLS = ("", "~", "null", "Null", "NULL")


class _TextLoader(yaml.BaseLoader):
    """Every value but null stays text, so `on` is no boolean, and a tool's own tags do no harm."""

    def construct_scalar(self, node: Any) -> Any:
        if node.style is None and node.value in _NULLS:
            return None
        return node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        own = super().construct_mapping(node, deep)
        inherited: dict[Any, Any] = {}
        for merged in reversed(list_at(own, "<<")):
            inherited.update(mapping_at(merged))
        own.pop("<<", None)
        return inherited | own


def parse(text: str) -> Any:
    data = yaml.load(text, _TextLoader)
    if data is None:
        return {}
    return data


def plan_addition(document: Document, keys: Keys, value: Any) -> tuple[list[Edit], str]:
    """Return the edits that add `value` under `keys`, and the placeholder that they may remove."""
    node, parent, missing_keys = _descend(document, keys)
    value = nest_under(missing_keys, value)
    if node is None or (parent is None and node.is_null):
        return [lines_after(document, len(document.text), write_block(value))], ""
    written = document.source[node.start : node.end]
    if not node.is_null and written not in ("[]", "{}"):
        if is_flow(document, node):
            return [append_to_flow(node, write_inline(value)[1:-1])], ""
        if not node.children:
            raise ValueError("an anchor or a tag stands before an empty value")
        return [append_to_block(document, node, write_block(value))], ""

    # What is there says nothing, so it makes way.
    start = len(document.text[: node.start].rstrip(" "))
    placeholder = document.source[start : node.end]
    if parent is None:
        return [Edit(start, node.end, write_inline(value))], placeholder
    if is_flow(document, parent) or not isinstance(value, list | dict):
        return [Edit(start, node.end, f" {write_inline(value)}")], placeholder
    key_column = document.position(parent.children[0].start)[1]
    lines = [" " * (key_column + 1) + line for line in write_block(value)]
    return [Edit(start, node.end, ""), lines_after(document, node.end, lines)], placeholder


def plan_replacement(document: Document, keys: Keys, value: Any) -> Edit:
    node, parent, missing_keys = _descend(document, keys)
    if node is None or parent is None or missing_keys:
        raise ValueError("the value comes from a merged mapping")
    start = len(document.text[: node.start].rstrip(" "))
    if document.text[node.start : node.end].startswith(("|", ">", "&", "*", "!")):
        raise ValueError("an anchor, an alias, a tag or the comment of a block scalar would be lost")
    return Edit(start, node.end, f" {write_inline(value)}")


def _descend(document: Document, keys: Keys) -> tuple[Node | None, Node | None, Keys]:
    """Follow `keys` as far as they exist. Return that node, its parent, and the keys that are left."""
    node = parse_yaml(document.text).root
    parent = None
    while node is not None and keys:
        child = _find_child(node, keys[0])
        if child is None:
            break
        node, parent, keys = child, node, keys[1:]
    return node, parent, keys


def _find_child(node: Node, key: str | int) -> Node | None:
    if isinstance(key, int):
        return node.children[key]
    if any(name.text == key for name, _ in node.repeated_pairs()):
        raise KeyRepeated(key)
    return node.get(key)
