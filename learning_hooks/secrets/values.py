"""Read one value from a text: a quoted string, or a bare word without the punctuation around it.

A value's span is what redaction replaces, so it must not run into whatever follows.
"""

from itertools import takewhile
from typing import NamedTuple

from learning_hooks.secrets.text import Text, is_gap, regex

_LONGEST_VALUE = 8000
_MOST_ESCAPED_QUOTES = 8
_MOST_CLOSING_MARKS = 8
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
_OPENING_QUOTES = tuple(_QUOTES)
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
_SETTING = r"[A-Za-z][a-z_]{1,30}(?:[A-Z][a-z]+){0,4}=(?!=)"
# Each choice starts with a literal, which lets the search skip ahead.
_END_OF_A_BARE_VALUE = rf"""(?x)
    \]\( | </ | <br | \\n                              # a link's target, a tag, an escaped line end
  | &(?:amp;)?{_SETTING} | ;{_SETTING} | ,{_SETTING}   # the next setting of a list
  | '[,;)\]}}]                                         # the quote that closes a string
"""


class Value(NamedTuple):
    start: int
    end: int
    text: str
    is_quoted: bool


def read_value(text: Text, start: int, stops: str = "") -> Value:
    """Read the quoted string or the bare word at `start`. A bare word also ends at any of `stops`."""
    value = _read_quoted(text, start) or _read_bare(text, start, stops)
    text.allowance.spend_on(value.text)
    return value


def _read_quoted(text: Text, quote_start: int) -> Value | None:
    if not text.raw.startswith(_OPENING_QUOTES, quote_start):
        return None
    opening = next(quote for quote in _OPENING_QUOTES if text.raw.startswith(quote, quote_start))
    if opening == '""' and not text.raw[quote_start + 2 : quote_start + 3].isalnum():
        opening = '"'  # an empty string, not the doubled quotes of CSV
    start = quote_start + len(opening)
    end = _find_closing_quote(text.raw, start, opening)
    if end is None:
        return None

    inner = text.raw[start:end]
    if opening == '"' and inner.startswith(("+", " ", ",", ".")) and _closes_a_string(text, quote_start):
        end = start  # What follows is code.
    elif len(inner) > 2 and inner[0] == inner[-1] and inner[0] in "\"'`":
        start, end = start + 1, end - 1
    elif opening == "«" and inner.strip():
        start, end = end - len(inner.lstrip()), start + len(inner.rstrip())
    elif inner.rstrip() and " " not in inner.rstrip():
        end = start + len(inner.rstrip())  # A space is easily pasted along with a value.
    return Value(start, end, text.raw[start:end], is_quoted=True)


def _find_closing_quote(raw: str, start: int, opening: str) -> int | None:
    """Return where the string that starts at `start` ends, if it does on that line."""
    limit = start + _LONGEST_VALUE
    end = raw.find(_QUOTES[opening], start, limit)
    for _ in range(_MOST_ESCAPED_QUOTES):
        if opening == '"' and end > 0 and raw[end - 1] == "\\":
            end = raw.find('"', end + 1, limit)
    if end < 0 or raw.find("\n", start, end) >= 0:
        return None
    if opening == "**" and raw.startswith("*", end + 2):
        return end + 1  # The value itself ends in a star.
    return end


def _closes_a_string(text: Text, quote: int) -> bool:
    return text.before(quote, 200).count('"') % 2 == 1


def _read_bare(text: Text, start: int, stops: str) -> Value:
    match = regex(rf"""[^\s"`{stops}]{{0,{_LONGEST_VALUE}}}""").match(text.raw, start)
    word = match[0] if match else ""
    text.allowance.spend(len(word) // 60)
    word = regex(_END_OF_A_BARE_VALUE).split(word, maxsplit=1)[0]
    if not word.isascii():
        word = "".join(takewhile(lambda character: not is_gap(character), word))
    word = _strip_punctuation(word)
    if text.raw.endswith("(", 0, start):
        word = word.removesuffix(")")
    is_emphasised = len(word) > 2 and word[0] == word[-1] == "_" and word[1] != "_"
    if is_emphasised:
        start, word = start + 1, word[1:-1]
    return Value(start, start + len(word), word, is_quoted=False)


def _strip_punctuation(word: str) -> str:
    """Drop what closes the sentence, the bracket or the comment around a word."""
    if word.endswith("..."):
        return word
    word = word.removesuffix("'s").removesuffix("-->")
    for _ in range(_MOST_CLOSING_MARKS):
        last = word[-1:]
        closes_a_bracket = last in _BRACKETS and _BRACKETS[last] not in word
        if word.endswith("**") and not word.endswith("***"):
            word = word[:-2]
        elif closes_a_bracket or word.endswith(tuple(".,;:'\\|”“’")):
            word = word[:-1]
        else:
            break
    return word
