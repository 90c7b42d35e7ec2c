"""A text prepared for quick searching, and the secrets found in it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

DIGITS = "0123456789"
LOWER = "abcdefghijklmnopqrstuvwxyz"
UPPER = LOWER.upper()
ALPHANUMERIC = DIGITS + LOWER + UPPER

Span = tuple[int, int]

_ASCII = bytes(range(128))
# Most English notes hold nothing beyond ASCII but these, which are neither letters nor invisible.
_TYPOGRAPHY = frozenset("—–‘’“”…·×→←↔⇒≥≤≈≠±§•✓✅❌─│┌┐└┘├┤┬┴┼▼►")


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


@cache
def regex(pattern: str) -> re.Pattern[str]:
    """Compile on first use: compiling every pattern would cost more than scanning a note."""
    return re.compile(pattern, re.ASCII)


def occurrences(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


def is_unspaced(character: str) -> bool:
    """Whether a character is Chinese, Japanese or Korean, which may touch a value with no space between."""
    return character >= "\u2e80"


def is_gap(character: str) -> bool:
    """Whether a character beyond ASCII ends a word as a space does."""
    return is_unspaced(character) or character in "\xa0\u202f«»„—"


def shape_table(classes: dict[str, str]) -> bytes:
    """A table for `Text.shape` that maps each class's characters to its name, and the rest to a space."""
    table = bytearray(b" " * 256)
    for name, members in classes.items():
        for member in members.encode():
            table[member] = ord(name)
    return bytes(table)


_OUTLINE = shape_table(
    {"a": ALPHANUMERIC + "_-+", "!": "*`~\\%&#;<", "q": "\"'", "+": ".|", "x": "(),=:/[]{}@$?"}
)
_FOLDED = shape_table({letter: letter + letter.upper() for letter in LOWER + "-(:"} | {"0": DIGITS})


class Text:
    """Views of one text in which every character keeps its offset."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self._ascii = raw.encode("ascii", "replace")
        self.lower = self._ascii.lower().decode()
        # "a" for what tokens are made of, "!" for escapes and emphasis, "q" for quotes, "+" for joints.
        self.outline = self.shape(_OUTLINE).decode()
        others = "" if raw.isascii() else raw.encode(errors="replace").translate(None, _ASCII).decode()
        self.unusual = set(others) - _TYPOGRAPHY

    def shape(self, table: bytes) -> bytes:
        """Each character replaced by its class, so that a plain search can do a slow pattern's work."""
        return self._ascii.translate(table)

    @cached_property
    def spaced(self) -> str:
        """With a space before each word that touches Chinese, Japanese or Korean text."""
        if not self.unusual:
            return self.raw
        return regex(r"[^\0-\x7f](?=[!-~]|“)").sub(lambda last: " " if is_gap(last[0]) else last[0], self.raw)

    # Both stop at `reach`, so that a walk along one huge line stays linear.
    def line_start(self, at: int, reach: int = 300) -> int:
        floor = at - reach if at > reach else 0
        return self.raw.rfind("\n", floor, at) + 1 or floor

    def line_end(self, at: int, reach: int = 300) -> int:
        end = self.raw.find("\n", at, at + reach)
        return end if end >= 0 else min(at + reach, len(self.raw))

    def before(self, at: int, reach: int) -> str:
        """The lower-case text that leads up to an offset on its line."""
        return self.lower[self.line_start(at, reach) : at]


@lru_cache(maxsize=2)
def prepared(raw: str) -> Text:
    """The views of a note or its path, which the searches for secrets and for private details share."""
    return Text(raw)


class WordFinder:
    """Finds several lists of words in one pass.

    Letter case is ignored, all digits are alike, and any mark but `-`, `(` and `:` counts as a space.
    """

    def __init__(self, *lists: Iterable[str]) -> None:
        entries = [
            (index, word.encode().translate(_FOLDED)) for index, words in enumerate(lists) for word in words
        ]
        self._count = len(lists)
        self._lists, words = zip(*dict.fromkeys(entries), strict=True)
        self._automaton = BytesAhoCorasick(words, implementation=Implementation.DFA)

    def find(self, text: Text) -> list[list[Span]]:
        """For each list, where its words stand, in the order of their ends."""
        found: list[list[Span]] = [[] for _ in range(self._count)]
        for word, start, end in self._automaton.find_matches_as_indexes(
            text.shape(_FOLDED), overlapping=True
        ):
            found[self._lists[word]].append((start, end))
        return found
