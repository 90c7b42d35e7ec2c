"""Reading settings in TOML, and planning edits with tomlkit, which keeps comments and layout."""

import tomllib
from typing import Any

import tomlkit
from tomlkit.items import AoT

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.setup.settings import Keys, nest_under

NAME = "TOML"


def parse(text: str) -> Any:
    return tomllib.loads(text)


def plan_addition(document: Document, keys: Keys, value: Any) -> tuple[list[Edit], str]:
    root = _load(document)
    container, missing_keys = _descend(root, keys)
    value = nest_under(missing_keys, value)
    if isinstance(container, dict):
        container.update(value)
    else:
        for item in value:
            container.append(item)
            if isinstance(container, AoT):
                container[-1].trivia.indent = "\n"
    edit = _edit_towards(document, root)
    # tomlkit may space an array's items anew.
    replaced = document.source[edit.start : edit.end]
    if replaced.isspace():
        return [edit], replaced
    return [edit], ""


def plan_replacement(document: Document, keys: Keys, value: Any) -> Edit:
    root = _load(document)
    container, _ = _descend(root, keys[:-1])
    container[keys[-1]] = value
    return _edit_towards(document, root)


def _load(document: Document) -> tomlkit.TOMLDocument:
    return tomlkit.parse(document.text.replace("\r\n", "\n"))


def _descend(container: Any, keys: Keys) -> tuple[Any, Keys]:
    """Follow `keys` as far as they exist. Return that value, and the keys that are left."""
    while keys and (isinstance(keys[0], int) or keys[0] in container):
        container, keys = container[keys[0]], keys[1:]
    return container, keys


def _edit_towards(document: Document, root: tomlkit.TOMLDocument) -> Edit:
    """Return the one edit, as narrow as can be, that makes `document` read as `root` does."""
    old = document.source
    new = tomlkit.dumps(root).replace("\n", document.newline)
    start = _count_same_opening(old, new)
    same_ending = _count_same_opening(old[start:][::-1], new[start:][::-1])
    return Edit(start, len(old) - same_ending, new[start : len(new) - same_ending])


def _count_same_opening(first: str, second: str) -> int:
    shorter = min(len(first), len(second))
    for index in range(shorter):
        if first[index] != second[index]:
            return index
    return shorter
