"""Reading settings in JSON, and planning edits that keep every other byte."""

import json
import re
from typing import Any, NamedTuple

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.setup.settings import KeyRepeated, Keys, nest_under

NAME = "JSON"
_SEPARATORS = re.compile(r"[ \t\r\n,:]*")


class _Member(NamedTuple):
    """An entry of an object, or an item of an array."""

    key: str | int
    start: int
    value_start: int
    end: int


def parse(text: str) -> Any:
    return json.loads(text.strip() or "{}")


def plan_addition(document: Document, keys: Keys, value: Any) -> tuple[list[Edit], str]:
    text = document.text
    if not text.strip():
        whole = _dump(document, nest_under(keys, value), indent="") + document.newline
        return [Edit(len(text), len(text), whole)], ""
    target, missing_keys = _descend(text, keys)
    value = nest_under(missing_keys, value)
    written = text[target.value_start : target.end]
    if written in ("null", "[]", "{}"):
        filled = _dump(document, value, _indent_at(document, target.start))
        return [Edit(target.value_start, target.end, filled)], written

    members = _list_members(text, target.value_start)
    on_one_line = json.dumps(value, ensure_ascii=False)[1:-1]
    if not members:
        return [Edit(target.value_start + 1, target.value_start + 1, on_one_line)], ""
    last = members[-1]
    if "\n" not in text[target.value_start : members[0].start]:
        return [Edit(last.end, last.end, f", {on_one_line}")], ""
    # The first and last lines are the brackets, which the file has already.
    lines = _dump(document, value, _indent_at(document, target.start)).split(document.newline)[1:-1]
    return [Edit(last.end, last.end, document.newline.join([",", *lines]))], ""


def plan_replacement(document: Document, keys: Keys, value: Any) -> Edit:
    target, _ = _descend(document.text, keys)
    return Edit(target.value_start, target.end, json.dumps(value, ensure_ascii=False))


def _descend(text: str, keys: Keys) -> tuple[_Member, Keys]:
    """Follow `keys` as far as they exist. Return that member, and the keys that are left."""
    start = len(text) - len(text.lstrip())
    member = _Member("", start, start, len(text.rstrip()))
    while keys and text[member.value_start] in "[{":
        matches = [inner for inner in _list_members(text, member.value_start) if inner.key == keys[0]]
        if len(matches) > 1:
            raise KeyRepeated(keys[0])
        if not matches:
            break
        member, keys = matches[0], keys[1:]
    return member, keys


def _list_members(text: str, opening: int) -> list[_Member]:
    """List the members of the object or array whose bracket is at `opening`. The text is valid JSON."""
    decoder = json.JSONDecoder()
    members: list[_Member] = []
    start = _skip_separators(text, opening + 1)
    while text[start] not in "]}":
        key: str | int = len(members)
        value_start = start
        if text[opening] == "{":
            key, key_end = decoder.raw_decode(text, start)
            value_start = _skip_separators(text, key_end)
        _, end = decoder.raw_decode(text, value_start)
        members.append(_Member(key, start, value_start, end))
        start = _skip_separators(text, end)
    return members


def _skip_separators(text: str, offset: int) -> int:
    separators = _SEPARATORS.match(text, offset)
    assert separators, "the pattern matches the empty text too"
    return separators.end()


def _indent_at(document: Document, offset: int) -> str:
    line = document.text[slice(*document.line_span(offset))]
    return line.removesuffix(line.lstrip())


def _dump(document: Document, value: Any, indent: str) -> str:
    """Write `value` with the file's own step of indentation, for a line that starts with `indent`."""
    step = "  "
    first_indented = re.search(r"(?m)^[ \t]+(?=\S)", document.text)
    if first_indented:
        step = first_indented[0]
    return json.dumps(value, indent=step, ensure_ascii=False).replace("\n", document.newline + indent)
