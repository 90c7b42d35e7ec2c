"""Untrusted text made inert for a terminal, a CI log or JSON."""

import re
from itertools import islice

_WIDE_SPACES = "\t\u00a0\u3000"
# A CR before a line break is kept, so that a diff of a CRLF file applies.
_TAB_OR_LINE_END = r"(\t|\r?\n|\r\Z)"


def one_line(text: str) -> str:
    """Replace each control or invisible character, line breaks too, by one visible character."""
    if text.isprintable():
        return text
    return "".join(map(_make_printable, text))


def _make_printable(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character in _WIDE_SPACES else "\ufffd"


def log_safe(text: str) -> str:
    """Return lines that can neither drive a terminal nor pass for a command to a CI runner."""
    pieces = re.split(_TAB_OR_LINE_END, text)
    pieces[::2] = map(one_line, pieces[::2])  # the pieces between them are the tabs and line ends
    return without_commands("".join(pieces))


def without_commands(text: str) -> str:
    """Swap look-alikes into `::error` and `##[error]`, which a CI runner would obey."""
    if "::" in text:
        text = re.sub(r"(?m)^([^\S\n]*+)::", r"\1∷", text)
    return text.replace("##[", "##⟦")


def to_json(data: object) -> str:
    """Return `data` as indented JSON in which a CI runner finds no command."""
    import json  # a check loads this module for its plain output too

    # `dumps` would hold every token at once, which takes several times the memory of the text.
    tokens = json.JSONEncoder(indent=2).iterencode(data)
    chunks = []
    while True:
        chunk = "".join(islice(tokens, 4096))
        if not chunk:
            break
        chunks.append(chunk)
    return "".join(chunks).replace("##[", "##\\u005b")
