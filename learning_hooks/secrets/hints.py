"""Find, in one pass, every word that sends a reader to a place in a text.

Most notes hold few, and so are spared most readers. A hint proves nothing: letter case is ignored, all digits
are alike, and most marks count as a space. Its reader checks.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from learning_hooks.secrets import cues
from learning_hooks.secrets.commands import COMMAND_MARKS
from learning_hooks.secrets.randomness import RUN_MARKS
from learning_hooks.secrets.text import DIGITS, LOWER, Span, Text, shape_table

_KEPT = "-(:="
_FOLDED = shape_table(
    {**{each: each + each.upper() for each in LOWER + _KEPT}, "0": DIGITS, '"': "\"'", "/": "/\\"}
)


class Hints(NamedTuple):
    """Where the words stand, by the reader that wants them, in the order of their ends."""

    english: list[Span]
    foreign: list[Span]
    commands: list[Span]
    logins: list[Span]
    phrases: list[Span]
    runs: list[Span]
    links: list[Span]
    urls: list[Span]
    homes: list[Span]
    long_numbers: list[Span]
    accounts: list[Span]
    environments: list[Span]


def _words() -> dict[str, Iterable[str]]:
    return {
        "english": cues.english_hints(ends=f' 0"/{_KEPT}'),
        "foreign": cues.foreign_hints(),
        "commands": COMMAND_MARKS,
        "logins": cues.SIGNING_IN + cues.OPENING,
        "phrases": cues.RECOVERY_PHRASES,
        "runs": RUN_MARKS,
        "links": ("://",),
        "urls": ("hooks.slack", "hooks.zapier", "thingsboard", "@tcp(", "jdbc:oracle"),  # with no long run
        "homes": ("/users/", "/home/"),
        "long_numbers": ("0" * 12, "0000 0000", "0000-0000"),
        "accounts": (
            "subscriptions/",
            "subscriptionid",
            "subscription id",
            "subscription-id",
            "azure tenant",
            "azure-tenant",
        ),
        "environments": ("path=", "home=", "shell="),
    }


@cache
def _automaton() -> tuple[BytesAhoCorasick, tuple[int, ...]]:
    """With, for each of its words, the field of `Hints` that the word belongs to."""
    entries = {
        (word.encode().translate(_FOLDED), Hints._fields.index(field))
        for field, words in _words().items()
        for word in words
    }
    words, fields = zip(*entries, strict=True)
    return BytesAhoCorasick(words, implementation=Implementation.DFA), fields


@lru_cache(maxsize=4)
def find_hints(text: Text) -> Hints:
    automaton, fields = _automaton()
    hints = Hints._make([[] for _ in Hints._fields])
    for word, start, end in automaton.find_matches_as_indexes(text.shape(_FOLDED), overlapping=True):
        hints[fields[word]].append((start, end))
    return hints
