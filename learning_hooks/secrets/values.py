"""Read one value: where it starts and ends, whether it is quoted, and what it encodes."""

import binascii
from itertools import takewhile

from learning_hooks.secrets.randomness import is_hex
from learning_hooks.secrets.text import Text, is_gap, regex

Value = tuple[int, int, bool]  # start, end, and whether quotes delimit it

LONGEST_VALUE = 8000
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
_STANDARD_ALPHABET = str.maketrans("-_", "+/")


def read_value(text: Text, start: int, stops: str = "") -> Value:
    """The quoted string or the bare word at `start`. A bare word also ends at any of `stops`."""
    if text.raw.startswith(_OPENING_QUOTES, start) and (quoted := _read_quoted(text, start)):
        return quoted
    word = regex(rf"""[^\s"`{stops}]{{0,{LONGEST_VALUE}}}""").match(text.raw, start)
    bare = word[0].partition("](")[0] if word else ""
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
    end = text.raw.find(_QUOTES[opening], start, start + LONGEST_VALUE)
    for _ in range(8):
        if opening == '"' and end > 0 and text.raw[end - 1] == "\\":
            end = text.raw.find('"', end + 1, start + LONGEST_VALUE)
    if end < 0 or text.raw.find("\n", start, end) >= 0:
        return None
    if opening == "**" and text.raw.startswith("*", end + 2):
        end += 1
    inner = text.raw[start:end]
    if len(inner) > 2 and inner[0] == inner[-1] and inner[0] in "\"'`":
        return start + 1, end - 1, True
    if opening == "«" and inner.strip():
        return end - len(inner.lstrip()), start + len(inner.rstrip()), True
    return start, end, True


def _without_punctuation(word: str) -> str:
    """Drop what closes the sentence, the bracket or the tag around a word."""
    if word.endswith("..."):
        return word
    word = (
        word.removesuffix("'s").partition("</")[0].partition("<br")[0].partition("\\n")[0].removesuffix("-->")
    )
    for _ in range(8):
        last = word[-1:]
        if word.endswith("**") and not word.endswith("***"):
            word = word[:-2]
        elif last and (last in ".,;:'\\|”“’" or (last in _BRACKETS and _BRACKETS[last] not in word)):
            word = word[:-1]
        else:
            break
    return word


def decoded_text(value: str) -> str:
    """The text that a value encodes, or nothing if it encodes bytes or is no encoding at all."""
    try:
        if len(value) % 2 == 0 and is_hex(value):
            data = binascii.a2b_hex(value)
        else:
            digits = value.rstrip("=").translate(_STANDARD_ALPHABET)
            data = binascii.a2b_base64(digits + "=" * (-len(digits) % 4), strict_mode=True)
        if len(data) > 16 and not data[1::2].strip(b"\0"):  # UTF-16, as PowerShell encodes commands
            data = data[::2]
        text = data.decode("ascii")
    except ValueError:
        return ""
    return text if "".join(text.split()).isprintable() else ""
