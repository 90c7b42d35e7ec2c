"""Untrusted text made inert for a terminal, a CI log or JSON."""

import re
from itertools import islice


def one_line(text: str) -> str:
    """Control and invisible characters, line breaks too, become one visible character each."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c in "\t\u00a0\u3000" else "\ufffd" for c in text)


def log_safe(text: str) -> str:
    """Lines that can neither drive a terminal nor pass for a command to a CI runner."""
    # A CR before a line break is kept, so that a diff of a CRLF file applies.
    pieces = re.split(r"(\t|\r?\n|\r\Z)", text)
    return without_commands("".join(piece if at % 2 else one_line(piece) for at, piece in enumerate(pieces)))


def without_commands(text: str) -> str:
    if "::" in text:
        text = re.sub(r"(?m)^([^\S\n]*+)::", r"\1∷", text)
    return text.replace("##[", "##⟦")


def to_json(data: object) -> str:
    import json

    # `dumps` would hold every token at once, which takes several times the memory of the text.
    tokens = json.JSONEncoder(indent=2).iterencode(data)
    return "".join(iter(lambda: "".join(islice(tokens, 4096)), "")).replace("##[", "##\\u005b")
