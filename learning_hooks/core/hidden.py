"""Characters that hide text from a person but not from a model."""

import re
from collections.abc import Iterator
from functools import lru_cache

from learning_hooks.core.edits import Edit, splice

_ASCII = bytes(range(128))
_JOINERS = "\u200c\u200d"
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_TEXT_SELECTOR = "\ufe0e"
_EMOJI_SELECTOR = "\ufe0f"
_KEYCAP = "\u20e3"
_BLACK_FLAG = "\U0001f3f4"
_RANGES = (
    (0x00AD, 0x00AD),  # soft hyphen
    (0x034F, 0x034F),  # grapheme joiner
    (0x061C, 0x061C),  # Arabic letter mark
    (0x115F, 0x1160),  # Hangul fillers
    (0x180E, 0x180E),  # Mongolian vowel separator
    (0x200B, 0x200F),  # zero-width space, joiners, direction marks
    (0x202A, 0x202E),  # direction overrides
    (0x2060, 0x206F),  # word joiner, invisible operators, direction isolates
    (0x3164, 0x3164),
    (0xFE00, 0xFE0F),  # variation selectors
    (0xFEFF, 0xFEFF),
    (0xFFA0, 0xFFA0),
    (0xFFF9, 0xFFFB),  # annotation marks
    (0xE0000, 0xE01EF),  # tags, and more variation selectors
)


def beyond_ascii(text: str) -> set[str]:
    """Return the characters of `text` that are not ASCII."""
    if text.isascii():
        return set()
    # Deleting ASCII from the bytes is several times as fast as a set of every character.
    other_bytes = text.encode(errors="surrogatepass").translate(None, _ASCII)
    return set(other_bytes.decode(errors="surrogatepass"))


def hidden_runs(text: str, suspects: set[str] | None = None) -> Iterator[tuple[int, int]]:
    """Yield the span of each run of invisible characters that no emoji or script needs.

    `suspects` is `beyond_ascii(text)`, for a caller that has it already.
    """
    if suspects is None:
        suspects = beyond_ascii(text)
    invisible = "".join(sorted(filter(_is_invisible, suspects)))
    if not invisible:
        return
    for run in re.finditer(f"[{invisible}]+", text):
        if not _is_needed(text, run.start(), run.end()):
            yield run.span()


def without_hidden(text: str) -> str:
    return splice(text, [Edit(start, end, "") for start, end in hidden_runs(text)])


@lru_cache(maxsize=4096)
def _is_invisible(character: str) -> bool:
    return any(first <= ord(character) <= last for first, last in _RANGES)


def _is_needed(text: str, start: int, end: int) -> bool:
    """Tell whether an emoji or a script needs the invisible characters from `start` to `end`."""
    run = text[start:end]
    before = text[max(start - 1, 0) : start]
    after = text[end : end + 1]
    if before == _BLACK_FLAG:  # the flags of England, Scotland and Wales are spelt in tags
        spelt = "".join(chr(ord(tag) & 0x7F) for tag in run)
        if spelt in ("gbeng\x7f", "gbsct\x7f", "gbwls\x7f"):
            return True
    if run in (_EMOJI_SELECTOR, _TEXT_SELECTOR):
        return not before.isascii() or after == _KEYCAP or before.isdigit() or before in ("#", "*")
    if run in (*_JOINERS, _EMOJI_SELECTOR + "\u200d"):
        return max(before, after) >= "\u0590"  # no script before Hebrew uses joiners; emoji come later
    if len(run) > 1:
        return False
    if run in _DIRECTION_MARKS:  # which scripts that run from right to left need
        nearby = text[max(start - 80, 0) : end + 80].replace(run, "")
        return any("\u0590" <= letter <= "\u08ff" for letter in nearby)
    if run == "\u200b":  # Thai, Lao, Myanmar and Khmer break words with a zero-width space
        return "\u0e00" <= before <= "\u109f" or "\u1780" <= before <= "\u17ff"
    if run == "\u00ad":  # a soft hyphen belongs inside a word
        return before.isalpha() and after.isalpha()
    if run == "\u180e":  # the vowel separator belongs after a Mongolian letter
        return "\u1800" <= before <= "\u18af"
    is_selector = "\ufe00" <= run <= "\ufe0d" or run >= "\U000e0100"
    return is_selector and before >= "\u2190"  # only symbols and ideographs have variants
