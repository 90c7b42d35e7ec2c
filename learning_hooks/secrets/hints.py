"""Find, in one pass, every word that sends a reader to a place in a text.

Most notes hold few, and so are spared most readers. A hint proves nothing: letter case is ignored, all digits
are alike, and most marks count as a space. Its reader checks.
"""

from collections.abc import Iterable
from functools import cache
from itertools import count

from ahocorasick_rs import BytesAhoCorasick, Implementation

from learning_hooks.secrets import cues
from learning_hooks.secrets.commands import COMMAND_MARKS
from learning_hooks.secrets.randomness import RUN_MARKS
from learning_hooks.secrets.text import DIGITS, LOWER, Span, Text, shape_table

_KEPT = "-(:="
_MARKS = f' "/{_KEPT}'  # all that is left of them
_FEW, _LONG = 20, 100_000  # texts, and characters
_SEARCHES = count()
_FOLDED = shape_table(
    {**{each: each + each.upper() for each in LOWER + _KEPT}, "0": DIGITS, '"': "\"'", "/": "/\\"}
)


Hints = dict[str, list[Span]]  # by the keys of `_words`, in the order of their ends


def _words() -> dict[str, Iterable[str]]:
    return {
        "english": cues.english_hints(ends=f"0{_MARKS}"),
        "foreign": cues.foreign_hints(),
        "commands": COMMAND_MARKS,
        "logins": cues.SIGNING_IN + cues.OPENING,
        "phrases": cues.RECOVERY_PHRASES,
        "runs": RUN_MARKS,
        "links": ("://",),
        "urls": ("hooks.slack", "hooks.zapier", "thingsboard", "@tcp(", "jdbc:oracle"),  # with no long run
        "homes": ("/users/", "/home/"),
        "long numbers": (*(start + "0" * 12 for start in _MARKS), "0000 0000", "0000-0000"),
        "accounts": ("subscription", "azure_tenant", "azure-tenant"),
        "environments": ("path=", "home=", "shell="),
    }


@cache
def _automaton(is_for_bulk: bool) -> tuple[BytesAhoCorasick, list[str], list[str]]:
    """With the key of each of its words, and all the keys."""
    words = _words()
    entries = list({(word.encode().translate(_FOLDED), key) for key in words for word in words[key]})
    # One searches three times as fast, and the other is built in a fifth of the time.
    kind = Implementation.DFA if is_for_bulk else Implementation.ContiguousNFA
    automaton = BytesAhoCorasick([word for word, _ in entries], implementation=kind)
    return automaton, [key for _, key in entries], list(words)


def find_hints(text: Text) -> Hints:
    if not text.hints:
        automaton, key_of, keys = _automaton(len(text.raw) > _LONG or next(_SEARCHES) > _FEW)
        # The space lets a word that must follow a mark be found at the very start.
        found = automaton.find_matches_as_indexes(b" " + text.shape(_FOLDED), overlapping=True)
        text.hints = {key: [] for key in keys}
        for word, start, end in found:
            text.hints[key_of[word]].append((start and start - 1, end - 1))
    return text.hints
