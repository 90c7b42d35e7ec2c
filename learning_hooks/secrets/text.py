"""A text prepared for quick searching, and the reading of one value from it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from learning_hooks.core.hidden import beyond_ascii
from learning_hooks.core.lazy import cached_property
from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.limits import MIB, SCAN_STEPS_PER_MIB

DIGITS = "0123456789"
LOWER = "abcdefghijklmnopqrstuvwxyz"
UPPER = LOWER.upper()
ALPHANUMERIC = DIGITS + LOWER + UPPER

Span = tuple[int, int]
Value = tuple[int, int, bool]  # start, end, and whether quotes delimit it

_LONGEST_VALUE = 8000
_STEPS_TO_JUDGE = 18
_REMEMBERED = 500  # well within the judge's cache
_QUOTES = {
    '""': '""',
    '"': '"',
    "'": "'",
    "`": "`",
    "“": "”",
    "「": "」",
    "«": "»",
    "„": "“",
    "‘": "’",
    '\\"': '\\"',
    "**": "**",
    "&quot;": "&quot;",
}
# A link's target, a tag, an escaped line end, the next setting of a list, or the quote that closes a string.
_END_OF_A_VALUE = r"\]\(|</|<br|\\n|(?:[&;,]|&amp;)[A-Za-z][a-z_]{1,30}(?:[A-Z][a-z]+){0,4}=(?!=)|'[,;)\]}]"
_OPENING_QUOTES = tuple(_QUOTES)
_GAPS = "\xa0\u202f«»„—：，「"
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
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
    return is_unspaced(character) or character in _GAPS


def shape_table(classes: dict[str, str]) -> bytes:
    """A table for `Text.shape` that maps each class's characters to its name, and the rest to a space."""
    table = bytearray(b" " * 256)
    for name, members in classes.items():
        for member in members.encode():
            table[member] = ord(name)
    return bytes(table)


_OUTLINE = shape_table({"a": ALPHANUMERIC + "_-+", "!": "*`~\\%&#;<\"'", "+": ".|", "x": "(),=:/[]{}@$?"})


class TooDense(Exception):
    """A text holds so many words for secrets and so many values that reading them all would take too long."""


class Allowance:
    """The steps that the scan of one text may still take. One is about the work of reading a short name."""

    def __init__(self, size: int) -> None:
        self.steps = SCAN_STEPS_PER_MIB * max(size, MIB) // MIB
        self._judged: set[str] = set()

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooDense

    def spend_on(self, value: str) -> None:
        """A value that recurs, as in a log, is judged once."""
        if len(self._judged) > _REMEMBERED:
            self._judged.clear()
        judging = 0 if value in self._judged else _STEPS_TO_JUDGE + min(len(value), 200) // 2
        self._judged.add(value)
        self.spend(3 + len(value) // 100 + judging)


class Text:
    """Views of one text in which every character keeps its offset."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.allowance = Allowance(len(raw))
        self.hints: dict[str, list[Span]] = {}  # kept by `find_hints`
        self._ascii = raw.encode("ascii", "replace")
        # "a" for what tokens are made of, "!" for escapes, emphasis and quotes, "+" for joints.
        self.outline = self.shape(_OUTLINE).decode()
        self.unusual = beyond_ascii(raw) - _TYPOGRAPHY

    @cached_property
    def lower(self) -> str:
        """With a question mark for each character beyond ASCII."""
        return self._ascii.lower().decode()

    def shape(self, table: bytes) -> bytes:
        """Each character replaced by its class, so that a plain search can do a slow pattern's work."""
        return self._ascii.translate(table)

    @cached_property
    def spaced(self) -> str:
        """With a space before each word that touches Chinese, Japanese or Korean text."""
        if not any(each.isalpha() or each in _GAPS for each in self.unusual):
            return self.raw
        return regex(r"[^\0-\x7f](?=[!-~]|“)").sub(lambda last: " " if is_gap(last[0]) else last[0], self.raw)

    @cached_property
    def fences(self) -> list[int]:
        """The offsets of the lines that open or close a block of code."""
        return [fence.start() for fence in regex(r"(?m)^[ \t>]{0,20}(?:```|~~~)").finditer(self.raw)]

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


def read_value(text: Text, start: int, stops: str = "") -> Value:
    """The quoted string or the bare word at `start`. A bare word also ends at any of `stops`."""
    quoted = _read_quoted(text, start) if text.raw.startswith(_OPENING_QUOTES, start) else None
    value = quoted or _read_bare(text, start, stops)
    text.allowance.spend_on(text.raw[value[0] : value[1]])
    return value


def _read_bare(text: Text, start: int, stops: str) -> Value:
    word = regex(rf"""[^\s"`{stops}]{{0,{_LONGEST_VALUE}}}""").match(text.raw, start)
    text.allowance.spend(len(word[0]) // 60 if word else 0)
    bare = regex(_END_OF_A_VALUE).split(word[0], maxsplit=1)[0] if word else ""
    if not bare.isascii():
        bare = "".join(takewhile(lambda character: not is_gap(character), bare))
    bare = _without_punctuation(bare)
    if text.raw[start - 1 : start] == "(":
        bare = bare.removesuffix(")")
    if len(bare) > 2 and bare[0] == bare[-1] == "_" and bare[1] != "_":  # emphasis
        start, bare = start + 1, bare[1:-1]
    return start, start + len(bare), False


def _read_quoted(text: Text, start: int) -> Value | None:
    opening = next(quote for quote in _OPENING_QUOTES if text.raw.startswith(quote, start))
    if opening == '""' and not text.raw[start + 2 : start + 3].isalnum():
        opening = '"'  # an empty string, not the doubled quotes of CSV
    start += len(opening)
    end = text.raw.find(_QUOTES[opening], start, start + _LONGEST_VALUE)
    for _ in range(8):
        if opening == '"' and end > 0 and text.raw[end - 1] == "\\":
            end = text.raw.find('"', end + 1, start + _LONGEST_VALUE)
    if end < 0 or text.raw.find("\n", start, end) >= 0:
        return None
    if opening == "**" and text.raw.startswith("*", end + 2):
        end += 1
    inner = text.raw[start:end]
    if (
        opening == '"'
        and inner.startswith(("+", " ", ",", "."))
        and text.before(start, 200).count('"') % 2 == 0
    ):
        return start, start, True  # This quote closes a string, and code follows it.
    if len(inner) > 2 and inner[0] == inner[-1] and inner[0] in "\"'`":
        return start + 1, end - 1, True
    if opening == "«" and inner.strip():
        return end - len(inner.lstrip()), start + len(inner.rstrip()), True
    return start, end, True


def _without_punctuation(word: str) -> str:
    """Drop what closes the sentence, the bracket or the tag around a word."""
    if word.endswith("..."):
        return word
    word = word.removesuffix("'s").removesuffix("-->")
    for _ in range(8):
        last = word[-1:]
        if word.endswith("**") and not word.endswith("***"):
            word = word[:-2]
        elif last and (last in ".,;:'\\|”“’" or (last in _BRACKETS and _BRACKETS[last] not in word)):
            word = word[:-1]
        else:
            break
    return word
