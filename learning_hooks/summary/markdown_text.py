"""Untrusted text in GitHub's Markdown, where it must not ping, link, load an image or break a table."""

import re

from learning_hooks.core.safe_text import one_line
from learning_hooks.core.wording import shortened

# Words that GitHub would turn into a mention, a reference or a link. In code it leaves them alone.
_LIVE = r"@|#\d|(?i:gh-\d|://|www\.)|\b[0-9a-f]{7,40}\b"


def code(text: str, in_table: bool = False) -> str:
    text = _without_comments(one_line(text))
    fence = "`" * _fence_length(text)
    pad = " " if "`" in (text[:1], text[-1:]) else ""
    return f"{fence}{pad}{text}{pad}{fence}".replace("|", "\\|" if in_table else "|")


def prose(text: str, limit: int = 300, in_table: bool = False) -> str:
    """One line that keeps its code spans; everything else is literal."""
    pieces: list[tuple[str, bool]] = []
    for at, part in enumerate(re.split(r"(?<!`)`([^`]+)`(?!`)", one_line(shortened(text, limit)))):
        for piece in [part] if at % 2 else re.findall(r"\S+?(?=[.,;:!?)]*(?:\s|$))|[.,;:!?)\s]+", part):
            is_code = bool(at % 2 or re.search(_LIVE, piece))
            if (
                pieces and pieces[-1][1] == is_code
            ):  # two code spans that touched would swap inside and outside
                piece = pieces.pop()[0] + piece
            pieces.append((piece, is_code))
    line = "".join(code(piece, in_table) if is_code else _literal(piece) for piece, is_code in pieces)
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, _fence_length(text))
    return "\n".join(
        [fence + language, *(one_line(line.removesuffix("\r")) for line in text.split("\n")), fence]
    )


def _fence_length(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0) + 1


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=[\w+-]+:)", r"\\\g<0>", text)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _without_comments(text: str) -> str:
    # Harmless in code, but other tools find their comment by searching the raw text for a marker.
    return text.replace("<!--", "<! --")
