"""Hide secrets in text.

Masking keeps a text's length and lines, so positions hold and masked Markdown or YAML still parses.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from learning_hooks.core.edits import Edit, merge_spans, splice
from learning_hooks.secrets.lookalikes import ORDINARY_WORDS
from learning_hooks.secrets.privacy import may_hold_a_card, private_spans
from learning_hooks.secrets.randomness import reads_as_word
from learning_hooks.secrets.scan import UNSCANNED, Secret, find_secrets, is_plain_name
from learning_hooks.secrets.text import Span, Text

MASK = "•"
REDACTED = "REDACTED"  # stands for a value that is taken out for good

_ELLIPSIS = "…"
_FRAGMENT_LENGTH = 8
_SHORTEST_COPY = 4
_LONGEST_PHRASE = 64
_LONGEST_WORD = 15
_LONGEST_COMMON_NUMBER = 5  # such as a year or a port
_MOST_NEEDLES = 300  # Past this, looking at each character is quicker than looking for each value.
# Only pieces that look random count: those of plain words would hide the prose around a passphrase too.
_RANDOM_AHEAD = r"(?s)(?=.{0,6}(?:[A-Za-z][0-9A-Z]|[0-9][A-Za-z])|[0-9]{8})"
# What makes a word part of a longer name or of a path.
_JOINED_BEFORE = r"(?:\w|\w[.-]|[/\\])\Z"
_JOINED_AFTER = r"\w|[.-]\w|[/\\]"


def is_distinctive(value: str) -> bool:
    """Tell whether a copy elsewhere must be the secret too. A copy of the password `postgres` need not be."""
    if value.isdigit():
        return len(value) > _LONGEST_COMMON_NUMBER
    if re.fullmatch(r"[A-Z]?[a-z]+|[A-Z]+", value) and len(value) <= _LONGEST_WORD:
        return not (reads_as_word(value) or value.lower() in ORDINARY_WORDS)
    return len(value) >= _SHORTEST_COPY


class Masker:
    """Hides values wherever they recur: whole, in another letter case, or as a random-looking piece.

    A plain word or a number is hidden only where it stands alone, never inside a longer word or a path.
    """

    def __init__(self, values: Iterable[str]) -> None:
        self._fragments: set[str] = set()
        self._values: set[str] = set()
        self._whole_words: set[str] = set()
        self._lengths_by_start: dict[str, set[int]] = {}
        for value in values:
            self._add(value)

    def _add(self, value: str) -> None:
        lower = _lower(value)
        last_start = len(value) - _FRAGMENT_LENGTH
        if len(value) > _LONGEST_PHRASE:
            self._fragments.update(lower[start : start + _FRAGMENT_LENGTH] for start in range(last_start + 1))
            return
        if len(value) < _SHORTEST_COPY:
            return
        for piece in re.finditer(_RANDOM_AHEAD, value):
            if piece.start() <= last_start:
                self._fragments.add(lower[piece.start() : piece.start() + _FRAGMENT_LENGTH])
        self._values.add(lower)
        self._lengths_by_start.setdefault(lower[:_SHORTEST_COPY], set()).add(len(lower))
        if value.isdigit() or not is_distinctive(value):
            self._whole_words.add(lower)

    def __bool__(self) -> bool:
        return bool(self._fragments or self._values)

    def hide(self, text: str) -> str:
        if not self:
            return text
        return _cover(text, self.find(text))

    def find(self, text: str) -> list[Span]:
        """Give the stretches that `hide` covers, in order."""
        if not self:
            return []
        lower = _lower(text)
        spans = list(self._find_cut_values(lower))
        if self._may_hold_a_copy(lower):
            spans += self._find_copies(lower)
        return merge_spans(spans)

    def _may_hold_a_copy(self, lower: str) -> bool:
        if len(self._fragments) + len(self._values) > _MOST_NEEDLES:
            return True
        return any(needle in lower for needle in (*self._fragments, *self._values))

    def _find_copies(self, lower: str) -> Iterator[Span]:
        for start in range(len(lower)):
            piece = lower[start : start + _FRAGMENT_LENGTH]
            if piece in self._fragments and piece.strip(" \t\r\n>-"):
                yield start, start + _FRAGMENT_LENGTH
            for length in self._lengths_by_start.get(piece[:_SHORTEST_COPY], ()):
                end = start + length
                value = lower[start:end]
                if value not in self._values:
                    continue
                if value not in self._whole_words or _stands_alone(lower, start, end):
                    yield start, end

    def _find_cut_values(self, lower: str) -> Iterator[Span]:
        """Find what is left of a value where a long line was shortened before the value was known."""
        for ellipsis in re.finditer(_ELLIPSIS, lower):
            before, after = ellipsis.span()
            for start in range(max(before - _LONGEST_PHRASE, 0), before - _SHORTEST_COPY + 1):
                if lower[start:before] in self._beginnings:
                    yield start, before
            for end in range(after + _SHORTEST_COPY, min(after + _LONGEST_PHRASE, len(lower)) + 1):
                if lower[after:end] in self._endings:
                    yield after, end

    @cached_property
    def _beginnings(self) -> set[str]:
        beginnings: set[str] = set()
        for value in self._values - self._whole_words:
            beginnings.update(value[:end] for end in range(_SHORTEST_COPY, len(value)))
        return beginnings

    @cached_property
    def _endings(self) -> set[str]:
        endings: set[str] = set()
        for value in self._values - self._whole_words:
            endings.update(value[-length:] for length in range(_SHORTEST_COPY, len(value)))
        return endings


def _stands_alone(text: str, start: int, end: int) -> bool:
    is_joined_before = re.search(_JOINED_BEFORE, text[max(start - 2, 0) : start])
    is_joined_after = re.match(_JOINED_AFTER, text[end : end + 2])
    return not is_joined_before and not is_joined_after


def _lower(text: str) -> str:
    """Lower only A to Z, since `str.lower` can change a length."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


class Scan:
    """One text, scanned once, and the means to show it or anything taken from it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def views(self) -> Text:
        return Text(self.text)

    @cached_property
    def secrets(self) -> list[Secret]:
        if is_plain_name(self.text):
            return []
        return find_secrets(self.views)

    def private_spans(self, rule: str) -> list[Span]:
        return private_spans(self.views, rule)

    @property
    def is_unscanned(self) -> bool:
        """Then nothing of the text may be shown, and none of its values is known."""
        return bool(self.secrets) and self.secrets[0].kind == UNSCANNED

    @cached_property
    def spans(self) -> list[Span]:
        """Where the secrets and the payment cards stand."""
        spans = [(secret.start, secret.end) for secret in self.secrets]
        if may_hold_a_card(self.text):
            spans += self.private_spans("payment-card")
        return spans

    @property
    def values(self) -> list[str]:
        if self.is_unscanned:
            # Whoever asks must not take it for clean, nor for the same as another such text.
            return [f"\0{hash(self.text):x}"]
        return [self.text[start:end] for start, end in self.spans]

    @cached_property
    def masked(self) -> str:
        return self.masked_by(masker_for(self.values))

    def masked_by(self, masker: Masker) -> str:
        """`masker` knows this text's values, and perhaps those of others."""
        return _cover(self.text, [*self.spans, *masker.find(self.text)])


def find_spans(text: str) -> list[Span]:
    """Return where the secrets stand. A text too dense to scan gets one empty span: no value is known."""
    scan = Scan(text)
    if scan.is_unscanned:
        return [(0, 0)]
    return scan.spans


def masker_for(values: Iterable[str]) -> Masker:
    """Make a masker for the texts in which these values were found, such as a file's name and its content.

    It leaves out a default such as `postgres`, which is covered only where the scan found it.
    """
    return Masker(value for value in values if value.lower() not in ORDINARY_WORDS)


def mask(text: str) -> str:
    """Mask what `text` alone shows to be secret. `KnownSecrets.mask` knows the rest of a repository too."""
    return Scan(text).masked


def masked_together(*texts: str) -> list[str]:
    scans = [Scan(text) for text in texts]
    masker = masker_for(value for scan in scans for value in scan.values)
    return [scan.masked_by(masker) for scan in scans]


def _cover(text: str, spans: Iterable[Span]) -> str:
    edits = []
    for start, end in merge_spans(spans):
        edits.append(Edit(start, end, re.sub(r"[^ \t\r\n]", MASK, text[start:end])))
    return splice(text, edits)


def masked_data(data: object, hide: Callable[[str], str] = mask) -> object:
    """Copy JSON data with `hide` applied to each text in it."""
    if isinstance(data, dict):
        return {key: masked_data(value, hide) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [masked_data(item, hide) for item in data]
    if isinstance(data, str):
        return hide(data)
    return data
