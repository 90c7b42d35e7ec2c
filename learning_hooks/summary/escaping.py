"""Untrusted text as Markdown that cannot ping anyone, link, load an image, or pass for a box or a comment."""

import re
from functools import lru_cache

from learning_hooks.core.safe_text import one_line
from learning_hooks.core.wording import shorten

_MOST_IN_A_ROW = 5
# Words that GitHub would turn into a mention, a reference or a link. In code it leaves them alone.
_LIVE = re.compile(r"@|#\d|(?i:gh-\d|://|www\.)|\b[0-9a-f]{7,40}\b")
_CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_WORD_OR_SPACE = re.compile(r"\S+?(?=[.,;:!?)]*(?:\s|$))|\s+")
_BOX = re.compile(r"((?:[-*+]|\d[.)])[ \t]+)\[([ xX])\]")
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=[\w+-]+:)")


def code(text: str) -> str:
    """Return `text` as one code span."""
    text = _break_comments(one_line(text))
    fence = "`" * _fence_length(text)
    if text.startswith("`") or text.endswith("`"):
        text = f" {text} "
    return f"{fence}{text}{fence}"


@lru_cache(maxsize=8192)  # a report that is too long is rendered several times
def prose(text: str, limit: int = 300) -> str:
    """Return `text` as one line that keeps its code spans. Everything else is literal."""
    runs: list[tuple[str, bool]] = []
    for piece, is_code in _split_off_code(one_line(shorten(text, limit))):
        # Two code spans that touched would swap inside and outside.
        if runs and runs[-1][1] == is_code:
            piece = runs.pop()[0] + piece
        runs.append((piece, is_code))
    line = "".join(code(run) if is_code else _escape_markup(run) for run, is_code in runs)
    # At the start of a line, these would open a list or underline a heading.
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line)


def code_block(text: str, language: str = "") -> str:
    """Return `text` as a block of code."""
    fence = "`" * max(3, _fence_length(text))
    # A forge finds the box that was clicked by counting them in the source, where it may miss a fence.
    text = _BOX.sub(r"\1⟦\2⟧", text)
    lines = [_break_comments(one_line(line.removesuffix("\r"))) for line in text.split("\n")]
    return "\n".join([fence + language, *lines, fence])


def join_with_and(items: list[str]) -> str:
    """Join a few items as English does, and count the rest of many."""
    if len(items) > _MOST_IN_A_ROW:
        items = [*items[: _MOST_IN_A_ROW - 1], f"{len(items) - _MOST_IN_A_ROW + 1:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def _split_off_code(line: str) -> list[tuple[str, bool]]:
    """Split a line into pieces, and say of each whether it has to be shown as code."""
    pieces = []
    for index, part in enumerate(_CODE_SPAN.split(line)):
        if index % 2 == 1:
            pieces.append((part, True))
        elif _LIVE.search(part):
            pieces += [(word, bool(_LIVE.search(word))) for word in _WORD_OR_SPACE.findall(part)]
        elif part:
            pieces.append((part, False))
    return pieces


def _fence_length(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0) + 1


def _escape_markup(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _break_comments(text: str) -> str:
    # A comment is harmless in code, but ours and other tools' are found by searching the raw text.
    return text.replace("<!--", "<! --")
