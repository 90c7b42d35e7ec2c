"""The one writer of YAML: it turns values into text. `yaml_edits.py` puts that text into a file.

PyYAML's emitter is not used, because most of our writes add one value to a file and keep every other byte.
"""

import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from learning_hooks.core.yaml_tree import plain_value

# Words and paths that need no quotes anywhere, such as `two words`, `./src/a.py` or `~/.claude`.
_BARE = r"(?:[^\W\d]|[.~/]+[^\W\d]|~/\.)[\w./-]*(?: [\w./-]+)*"
# A letter first and a space somewhere, so it is no number or `true`; and no `: ` or ` #`, which are syntax.
_SENTENCE = r"(?!.*(?:: | #))(?=.* )[^\W\d].*[^ :]"


def quoted(source: str) -> str:
    """Put one line, as it stands in the file, inside the quotes that need least escaping."""
    if '"' not in source and "\\" not in source:
        return f'"{source}"'
    return _put_in_single_quotes(source)


def scalar(text: str) -> str:
    """Write a text so that it is safe in a block or a flow list. Plain words stay without quotes."""
    if not _is_printable(text):
        return _escape(text)
    if re.fullmatch(_BARE, text) and plain_value(text) == text:
        return text
    return quoted(text)


def flow_list(items: Iterable[Any]) -> str:
    return "[" + ", ".join(write_inline(item) for item in items) + "]"


def write_inline(value: Any) -> str:
    """Write any value on one line."""
    if isinstance(value, str):
        return scalar(value)
    if isinstance(value, dict):
        pairs = [f"{write_inline(key)}: {write_inline(inner)}" for key, inner in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return flow_list(value)
    if isinstance(value, date):
        return value.isoformat()
    if value is None:
        return "null"
    word = str(value).lower()  # a number, `true` or `false`
    return re.sub(r"^(-?\d)e", r"\1.0e", word)  # YAML reads 1e-05 as text.


def write_block(value: Any) -> list[str]:
    """Write a mapping or a list as unindented lines."""
    lines = []
    if isinstance(value, dict):
        for key, inner in value.items():
            if inner and isinstance(inner, list | dict):
                lines += [f"{write_inline(key)}:", *_indent(write_block(inner))]
            else:
                lines.append(f"{write_inline(key)}: {write_inline(inner)}")
        return lines
    for item in value:
        if item and isinstance(item, dict):
            first, *others = write_block(item)
            lines += [f"- {first}", *_indent(others)]
        else:
            lines.append(f"- {write_inline(item)}")
    return lines


def write_field(key: str, value: Any, opening: str = "") -> list[str]:
    """Write one key of a new frontmatter.

    `opening` is the first character of that key's value in other files, whose style the value then takes.
    """
    name = write_inline(key)
    if isinstance(value, list):
        is_wordy = any(" " in str(item) for item in value)
        if not value or opening == "[" or (opening != "-" and not is_wordy):
            return [f"{name}: {flow_list(value)}"]
        return [f"{name}:", *(f"  - {_write_line_end(item)}" for item in value)]
    if isinstance(value, str) and _fits_a_literal_block(value):
        return [f"{name}: |-", *_indent(value.split("\n"))]
    if isinstance(value, str | date) and _is_printable(str(value)):
        if opening == '"':
            return [f"{name}: {quoted(str(value))}"]
        if opening == "'":
            return [f"{name}: {_put_in_single_quotes(str(value))}"]
    return [f"{name}: {_write_line_end(value)}"]


def _write_line_end(value: Any) -> str:
    """Outside a flow list, a sentence needs no quotes for its commas or brackets."""
    if isinstance(value, str) and _is_printable(value) and re.fullmatch(_SENTENCE, value):
        return value
    return write_inline(value)


def _fits_a_literal_block(text: str) -> bool:
    lines = text.split("\n")
    if len(lines) == 1 or text != text.strip():
        return False
    return all(_is_printable(line) and line == line.rstrip() for line in lines)


def _indent(lines: list[str]) -> list[str]:
    return [f"  {line}".rstrip(" ") for line in lines]


def _is_printable(text: str) -> bool:
    return text.replace("\u200d", "").replace("\u200c", "").isprintable()  # Emoji and scripts need joiners.


def _put_in_single_quotes(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _escape(text: str) -> str:
    characters = []
    for character in text:
        if character == '"':
            characters.append('\\"')
        elif character == "\\" or not character.isprintable():
            characters.append(character.encode("unicode_escape").decode())
        else:
            characters.append(character)
    return '"' + "".join(characters) + '"'
