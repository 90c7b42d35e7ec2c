"""The parts of an instruction file that another tool rewrites, and from which a rule would be wiped."""

import re
from typing import NamedTuple

from learning_hooks.core.document import Document
from learning_hooks.core.edits import merge_spans

# A line that can open or close a block: a comment, a tag, or a banner such as `# >>> name >>>`.
_DELIMITER = (
    r"(?m)^[ \t]*+(?:<!--(?!\s*learning-lint:)(?s:.){0,1000}?-->"
    r"|</?[A-Za-z][\w.:-]*+>(?=[ \t]*\r?$)"
    r"|\[[^\]\n]{1,200}\]:[ \t]*(?:#|<>)[^\n]*"
    r"|#++ *(?:>>>|<<<|[=-]* *(?:BEGIN|START|END)\b)[^\n]*)"
)
_OPENING_WORDS = {"begin", "begins", "start", "starts"}
_CLOSING_WORDS = {"end", "ends", "stop", "tocstop"}
_CLOSING_SIGN = r"\s*(?:</|<!--\s*/|#+ *<<<)"
# An opening that needs no closing line to claim the rest of the file.
_TO_THE_END = r"\bBEGIN\b|(?i::(?:begin|start)\b|\b(?:generated|managed|not edit|overwritten)\b.*\bbelow\b"
_TO_THE_END += r"|\bbelow\b.*\b(?:generated|managed|not edit|overwritten)\b)"
_FURTHEST_OPENING = 50  # delimiters above a closing one, which bounds the work on a hostile file


class _Opening(NamedTuple):
    start: int
    text: str
    words: set[str]


def find_managed_blocks(document: Document) -> list[tuple[int, int]]:
    """Return each block's span, from the start of its opening line to the start of its closing line.

    Text inserted at `offset` lands inside a block if `start < offset <= end`.
    """
    blocks = []
    openings: list[_Opening] = []
    for match in re.compile(_DELIMITER).finditer(document.text, document.body_start):
        if document.in_code(match.end() - 1):
            continue
        words = set(re.findall(r"[a-z0-9]+", match[0].lower()))
        number = _find_opening(openings, words) if _is_closing(match[0], words) else None
        if number is None:
            openings.append(_Opening(match.start(), match[0], words))
        else:
            blocks.append((openings[number].start, match.start()))
            del openings[number:]
    for opening in openings:
        if re.search(_TO_THE_END, opening.text):
            blocks.append((opening.start, len(document.text)))
    return merge_spans(blocks)


def _is_closing(delimiter: str, words: set[str]) -> bool:
    if re.match(_CLOSING_SIGN, delimiter):
        return True
    return bool(words & _CLOSING_WORDS) and not words & _OPENING_WORDS


def _find_opening(openings: list[_Opening], closing_words: set[str]) -> int | None:
    """Choose the opening that shares most of the closing line's name, then one that says it begins."""
    name = closing_words - _CLOSING_WORDS
    numbers = range(len(openings))[-_FURTHEST_OPENING:]

    def rank(number: int) -> tuple[int, bool, int]:
        words = openings[number].words
        return len(words & name), bool(words & _OPENING_WORDS), number

    return max(numbers, key=rank, default=None)


def find_block_at(blocks: list[tuple[int, int]], offset: int) -> tuple[int, int] | None:
    """Return the block in which text inserted at `offset` would land."""
    for start, end in blocks:
        if start < offset <= end:
            return start, end
    return None
