"""A text prepared for quick searching, and the limit on the work that its scan may take."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from learning_hooks.core.hidden import beyond_ascii
from learning_hooks.core.limits import MIB, SCAN_STEPS_PER_MIB

DIGITS = "0123456789"
LOWER = "abcdefghijklmnopqrstuvwxyz"
UPPER = LOWER.upper()
ALPHANUMERIC = DIGITS + LOWER + UPPER

Span = tuple[int, int]
Hints = defaultdict[str, list[Span]]  # by their kind

_STEPS_TO_JUDGE = 18
_MOST_REMEMBERED = 500  # well within the judge's cache
_GAPS = "\xa0\u202f«»„—：，「"
# Most English notes hold nothing beyond ASCII but these, which are neither letters nor invisible.
_TYPOGRAPHY = frozenset("—–‘’“”…·×→←↔⇒≥≤≈≠±§•✓✅❌─│┌┐└┘├┤┬┴┼▼►")
_FENCE = r"(?m)^[ \t>]{0,20}(?:```|~~~)"


class Secret(NamedTuple):
    start: int
    end: int
    kind: str  # what a finding calls it


@cache
def regex(pattern: str) -> re.Pattern[str]:
    """Compile a pattern on first use. Compiling every one would cost more than scanning a note."""
    return re.compile(pattern, re.ASCII)


def find_occurrences(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


def is_unspaced(character: str) -> bool:
    """Tell whether a character is Chinese, Japanese or Korean, which may touch a value with no space."""
    return character >= "\u2e80"


def is_gap(character: str) -> bool:
    """Tell whether a character beyond ASCII ends a word as a space does."""
    return is_unspaced(character) or character in _GAPS


def make_shape_table(classes: dict[str, str]) -> bytes:
    """Make a table for `Text.shape`. A class's characters become its name, and all others a space."""
    table = bytearray(b" " * 256)
    for name, members in classes.items():
        for member in members.encode():
            table[member] = ord(name)
    return bytes(table)


# "a" is what tokens are made of, "!" is an escape, emphasis or a quote, and "+" joins two strings.
_OUTLINE = make_shape_table(
    {"a": ALPHANUMERIC + "_-+", "!": "*`~\\%&#;<\"'", "+": ".|", "x": "(),=:/[]{}@$?"}
)


class TooDense(Exception):
    """A text holds so many words for secrets and so many values that reading them all would take too long."""


class Allowance:
    """The steps that the scan of one text may still take. One is about the work of reading a short name."""

    def __init__(self, size: int) -> None:
        self._steps = SCAN_STEPS_PER_MIB * max(size, MIB) // MIB
        self._judged: set[str] = set()

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise TooDense

    def spend_on(self, value: str) -> None:
        """Pay for reading a value and for judging it. One that recurs, as in a log, is judged only once."""
        self.spend(3 + len(value) // 100)
        if len(self._judged) > _MOST_REMEMBERED:
            self._judged.clear()
        if value not in self._judged:
            self._judged.add(value)
            self.spend(_STEPS_TO_JUDGE + min(len(value), 200) // 2)


class Text:
    """Views of one text, in each of which every character keeps its offset."""

    def __init__(self, raw: str, allowance: Allowance | None = None) -> None:
        """A text that was decoded from another shares that one's `allowance`."""
        self.raw = raw
        self.allowance = allowance or Allowance(len(raw))
        self.hints: Hints | None = None  # kept here by `find_hints`
        self.unusual = beyond_ascii(raw) - _TYPOGRAPHY  # the characters that plain English would not have
        self._ascii = raw.encode("ascii", "replace")
        self.lower = self._ascii.lower().decode()  # with "?" for each character beyond ASCII
        self.outline = self.shape(_OUTLINE)

    def shape(self, table: bytes) -> str:
        """Replace each character by its class, so that a plain search can do a slow pattern's work."""
        return self._ascii.translate(table).decode()

    @cached_property
    def spaced(self) -> str:
        """The text with a space before each word that touches Chinese, Japanese or Korean text."""
        if not any(map(is_gap, self.unusual)) and not any(map(str.isalpha, self.unusual)):
            return self.raw
        return regex(r"[^\0-\x7f](?=[!-~]|“)").sub(_replace_gap, self.raw)

    @cached_property
    def _fences(self) -> list[int]:
        return [fence.start() for fence in regex(_FENCE).finditer(self.raw)]

    def is_in_code(self, at: int) -> bool:
        """Tell whether an offset is in a code span or a fence. The text need not be whole Markdown."""
        is_in_span = self.before(at, 300).count("`") % 2 == 1
        return is_in_span or bisect_right(self._fences, at) % 2 == 1

    def line_start(self, at: int, reach: int = 300) -> int:
        """Look back at most `reach` characters, so that a walk along one huge line stays linear."""
        floor = max(at - reach, 0)
        return max(self.raw.rfind("\n", floor, at) + 1, floor)

    def line_end(self, at: int, reach: int = 300) -> int:
        """Look ahead at most `reach` characters."""
        end = self.raw.find("\n", at, at + reach)
        if end < 0:
            return min(at + reach, len(self.raw))
        return end

    def before(self, at: int, reach: int) -> str:
        """Return the text that leads up to an offset on its line, in lower case."""
        return self.lower[self.line_start(at, reach) : at]

    def find_lines(self, offsets: Iterable[int], join_neighbours: bool = False) -> list[Span]:
        """Return the lines that hold the offsets, each with those above it that end in a backslash."""
        lines: list[Span] = []
        done = 0
        for at in sorted(offsets):
            if at < done:
                continue
            start = self.line_start(at, len(self.raw))
            while start > done + 1 and self.raw.endswith(("\\\n", "\\\r\n"), 0, start):
                start = self.line_start(start - 1, len(self.raw))
            if lines and (start <= done or (join_neighbours and start == done + 1)):
                start, _ = lines.pop()
            done = self.line_end(at, len(self.raw))
            lines.append((start, done))
        return lines


def _replace_gap(character: re.Match[str]) -> str:
    return " " if is_gap(character[0]) else character[0]
