"""The one place where secrets are hidden from output.

Masking keeps a text's length and lines, so positions hold and masked Markdown or YAML still parses.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from learning_hooks.core.edits import Edit, merged_spans, splice
from learning_hooks.core.lazy import cached_property
from learning_hooks.secrets.privacy import may_hold_a_card, private_spans
from learning_hooks.secrets.scan import UNSCANNED, Secret, find_secrets, is_plain_name
from learning_hooks.secrets.text import Text

MASK = "•"
REDACTED = "REDACTED"  # stands for a value that is taken out for good
_FRAGMENT = 8
_SHORTEST_COPY = 4
_LONGEST_PHRASE = 64
_FEW = 300  # so few that looking for each is quicker than looking at each character
# Only pieces that look random count: those of plain words would hide the prose around a passphrase too.
_RANDOM_AHEAD = r"(?s)(?=.{0,6}(?:[A-Za-z][0-9A-Z]|[0-9][A-Za-z])|[0-9]{8})"


class Masker:
    """Hides known values wherever they recur: whole, in another letter case, or as a random-looking piece."""

    def __init__(self, values: Iterable[str]) -> None:
        self._fragments: set[str] = set()
        self._values: set[str] = set()
        self._lengths: dict[str, set[int]] = {}  # of the values, by how they start
        for value in values:
            lower = _lower(value)
            last = len(value) - _FRAGMENT
            starts = (
                range(last + 1)
                if len(value) > _LONGEST_PHRASE
                else (piece.start() for piece in re.finditer(_RANDOM_AHEAD, value))
            )
            self._fragments.update(lower[at : at + _FRAGMENT] for at in starts if at <= last)
            if _SHORTEST_COPY <= len(value) <= _LONGEST_PHRASE:
                self._values.add(lower)
                self._lengths.setdefault(lower[:_SHORTEST_COPY], set()).add(len(lower))

    def __bool__(self) -> bool:
        return bool(self._fragments or self._values)

    def hide(self, text: str) -> str:
        return _covered(text, self._spans(text)) if self and self.may_hide(text) else text

    def may_hide(self, text: str) -> bool:
        """False only if `hide` would change neither `text` nor any part of it."""
        if len(self._fragments) + len(self._values) > _FEW:
            return True
        return any(map(_lower(text).__contains__, (*self._fragments, *self._values)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        lower = _lower(text)
        start = end = 0  # of the latest stretch of fragments
        for at in range(len(lower)):
            if (piece := lower[at : at + _FRAGMENT]) in self._fragments and piece.strip(" \t\r\n>-"):
                if at > end:
                    yield start, end
                    start = at
                end = at + _FRAGMENT
            for length in self._lengths.get(piece[:_SHORTEST_COPY], ()):
                if lower[at : at + length] in self._values:
                    yield at, at + length
        yield start, end


def _lower(text: str) -> str:
    """Only A to Z, since `str.lower` can change a length."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


class Scan:
    """One text, scanned once, and the means to show it or anything taken from it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._views: Text | None = None

    def views(self) -> Text:
        self._views = self._views or Text(self.text)
        return self._views

    @cached_property
    def secrets(self) -> list[Secret]:
        return [] if is_plain_name(self.text) else find_secrets(self.views())

    def private_spans(self, rule: str) -> list[tuple[int, int]]:
        return private_spans(self.views(), rule)

    @property
    def is_unscanned(self) -> bool:
        """Then nothing of the text may be shown, and none of its values is known."""
        return bool(self.secrets) and self.secrets[0].kind == UNSCANNED

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        cards = self.private_spans("payment-card") if may_hold_a_card(self.text) else []
        return [secret[:2] for secret in self.secrets] + cards

    @property
    def values(self) -> list[str]:
        if not self._spans:
            return []
        # Whoever asks must not take it for clean, nor for the same as another such text.
        if self.is_unscanned:
            return [f"\0{hash(self.text):x}"]
        return [self.text[start:end] for start, end in self._spans]

    @cached_property
    def masked(self) -> str:
        return self.masked_by(Masker(self.values))

    def masked_by(self, masker: Masker) -> str:
        """`masker` knows this text's values, and perhaps those of others."""
        text = masker.hide(self.text)
        return _covered(text, self._spans) if self._spans else text


def is_distinctive(value: str) -> bool:
    """Whether a copy elsewhere must be the secret too. As the password `postgres` shows, a word need not."""
    return not re.fullmatch(r"[A-Z]?[a-z]*|[A-Z]+|\d{1,7}", value)


def mask(text: str) -> str:
    return Scan(text).masked


def masked_together(*texts: str) -> list[str]:
    scans = [Scan(text) for text in texts]
    masker = Masker(value for scan in scans for value in scan.values)
    return [scan.masked_by(masker) for scan in scans]


def _covered(text: str, spans: Iterable[tuple[int, int]]) -> str:
    return splice(
        text,
        (
            Edit(start, end, re.sub(r"[^ \t\r\n]+", lambda word: MASK * len(word[0]), text[start:end]))
            for start, end in merged_spans(spans)
        ),
    )


def masked_data(data: object, hide: Callable[[str], str] = mask) -> object:
    if isinstance(data, dict):
        return {key: masked_data(value, hide) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [masked_data(item, hide) for item in data]
    return hide(data) if isinstance(data, str) else data
