"""See through what breaks into a secret: escapes, emphasis, invisible characters and joined strings.

The lines that hold such marks are written plainly and scanned again, and what is found is mapped back.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from learning_hooks.core.hidden import hidden_runs
from learning_hooks.secrets.text import Secret, Span, Text, find_occurrences, regex

# In a text's outline: a mark within a long word, or the seam between two strings.
_INTERRUPTION = (
    r"!(?<=a!)(?![ +]{1,2}aa)"  # a quick way past the end of a code span or a quotation
    r"(?:(?=!{0,3}a)(?:(?<=[^ ]{10})|(?=[^ ]{10}))|(?<=aa!)[ +]{0,24}+(?:[a!] {0,24})?!aaa)"
)
_SEAM = r"""["']\s{0,24}+(?:\+|\.\.?|\|\||\\)?\s{0,24}+["'][\w+-]{3}"""
_DIGITS_OR_CAPITALS = r"\D*+\d\D*+\d|(?:[^A-Z]*+[A-Z]){9}"
_ESCAPE = r"""(?x)
    (?![\w\ ])(?:  # a quick way past plain text
    %(?:25)?(?P<percent>[0-9A-Fa-f]{2}) | \\{1,2}(?:u00|x)(?P<escape>[0-9A-Fa-f]{2})
  | &\#[xX](?P<hex>[0-9A-Fa-f]{1,4}); | &\#(?P<decimal>\d{1,5});
  | &(?P<entity>amp|quot|apos|lt|gt|lowbar|hyphen|period|equals|colon|shy|zwnj|zwj);
  | \\{1,7}(?P<literal>[!-/:-@\[\]-`{-~]) | \\{1,4}(?P<space>[nrt])
  | (?<=[\w-])(?:\*{1,3}|~~|`{1,2}|</?(?:b|i|em|strong|code|span|wbr)>|<!--\ ?-->)(?=[\w-])
  | (?<=[\w-])["'](?:\s{0,20}(?:\+|\.\.?|\|\|)\s{0,20})?["'](?=[\w-])
    # Side by side, two strings are one in Python but two arguments in a shell. Only a token is split so.
  | (?<=[\w-]{3})["']\s{0,20}\\?\s{0,20}["'](?=[\w+/=-]{8,400}+["'])(?![a-z_/-]*+\d{0,4}["'])
  | (?P<foreign>[^\x00-\x7f])
    )
"""
_ENTITIES = {
    "amp": "&", "quot": '"', "apos": "'", "lt": "<", "gt": ">", "lowbar": "_", "hyphen": "-", "period": ".",
    "equals": "=", "colon": ":",
}  # fmt: skip
_SOFT_HYPHEN = "\xad"  # Prose may need one between two letters, but a token does not.


class _PlainText:
    """A text that is put together from parts, each of which stands for a span of the original."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._offsets = [0]  # where each part starts, and where the last one ends
        self._sources: list[Span] = []
        self._replacements: set[int] = set()  # the indexes of the parts that are no copies

    def copy(self, raw: str, start: int, end: int) -> None:
        self._append(raw[start:end], (start, end))

    def replace(self, source: Span, meaning: str) -> None:
        self._replacements.add(len(self._parts))
        self._append(meaning, source)

    def _append(self, part: str, source: Span) -> None:
        self._parts.append(part)
        self._offsets.append(self._offsets[-1] + len(part))
        self._sources.append(source)

    def join(self) -> str:
        return "".join(self._parts)

    def map_back(self, secret: Secret) -> Secret:
        """Give a secret its span in the original. An escape at either end is taken in whole."""
        first = bisect_right(self._offsets, secret.start) - 1
        last = bisect_left(self._offsets, secret.end) - 1
        start, _ = self._sources[first]
        _, end = self._sources[last]
        if first not in self._replacements:
            start += secret.start - self._offsets[first]
        if last not in self._replacements:
            end -= self._offsets[last + 1] - secret.end
        return Secret(start, end, secret.kind)


def find_escaped(text: Text, scan: Callable[[str], list[Secret]]) -> list[Secret]:
    hidden = _find_hidden(text)
    offsets = [*_find_interruptions(text), *(start for start, _ in hidden)]
    if not offsets:
        return []

    invisible = set("".join(text.raw[start:end] for start, end in hidden))
    plain = _PlainText()
    for start, end in text.find_lines(offsets, join_neighbours=True):
        marks = regex(_ESCAPE).finditer(text.raw, start, end)
        disguising = [mark for mark in marks if mark.lastgroup != "foreign" or mark[0] in invisible]
        text.allowance.spend(len(disguising) // 2)
        if not disguising:
            continue  # These lines have been read as they stand.
        for mark in disguising:
            plain.copy(text.raw, start, mark.start())
            plain.replace(mark.span(), _unescape(mark))
            start = mark.end()
        plain.copy(text.raw, start, end)
        plain.replace((end, end), "\n\n")
    joined = plain.join()
    if not joined:
        return []
    return [plain.map_back(secret) for secret in scan(joined)]


def _find_hidden(text: Text) -> list[Span]:
    if not text.unusual:
        return []
    soft_hyphens = [(at, at + 1) for at in find_occurrences(text.raw, _SOFT_HYPHEN)]
    return [*soft_hyphens, *hidden_runs(text.raw, text.unusual)]


def _find_interruptions(text: Text) -> Iterator[int]:
    """Yield the offsets where an escape, emphasis or a seam between strings breaks into a word."""
    done = 0
    for mark in regex(_INTERRUPTION).finditer(text.outline):
        at = mark.start()
        if text.raw[at] in "\"'":
            seam = regex(_SEAM).match(text.raw, at)
            if seam:
                yield from seam.span()  # Its two ends may be on different lines.
        elif at >= done and len(mark[0]) == 1:
            word_start = max(text.outline.rfind(" ", max(at - 40, 0), at) + 1, at - 40)
            done = at + len(text.outline[at : at + 40].partition(" ")[0])
            # Code and prose are full of such marks, but seldom within a long word that holds digits.
            if done - word_start >= 20 and regex(_DIGITS_OR_CAPITALS).match(text.raw, word_start, done):
                yield at


def _unescape(mark: re.Match[str]) -> str:
    """Return what a match of _ESCAPE stands for. Emphasis, a seam and an invisible character are nothing."""
    kind = mark.lastgroup
    if kind is None or kind == "foreign":
        return ""
    if kind == "space":
        return "\n"
    if kind == "literal":
        return mark[kind]
    if kind == "entity":
        return _ENTITIES.get(mark[kind], "")
    base = 10 if kind == "decimal" else 16
    character = chr(int(mark[kind], base))
    return character if character.isprintable() or character == "\n" else ""
