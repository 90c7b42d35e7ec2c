"""Find, in one pass, every word that sends a reader to a place in a text.

Most notes hold few, and so are spared most readers. A hint proves nothing: letter case is ignored, all digits
are alike, and most marks count as a space. Its reader checks.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from learning_hooks.core.word_search import WordSearch
from learning_hooks.secrets import cues
from learning_hooks.secrets.commands import COMMAND_MARKS
from learning_hooks.secrets.generated import GENERATORS
from learning_hooks.secrets.randomness import RUN_MARKS
from learning_hooks.secrets.text import DIGITS, LOWER, Span, Text, shape_table

_KEPT = "-(:="
_MARKS = f' "/{_KEPT}'  # all that is left of them
_FOLDED = shape_table(
    {**{each: each + each.upper() for each in LOWER + _KEPT}, "0": DIGITS, '"': "\"'", "/": "/\\"}
)


Hints = dict[str, list[Span]]  # by the keys of `_words`, in the order of their starts


def _words() -> dict[str, Iterable[str]]:
    return {
        "english": cues.english_hints(ends=f"0{_MARKS}"),
        "foreign": cues.foreign_hints(),
        "commands": COMMAND_MARKS,
        "logins": cues.SIGNING_IN + cues.OPENING,
        "phrases": cues.RECOVERY_PHRASES,
        "generators": GENERATORS,
        "runs": RUN_MARKS,
        "links": ("://",),
        "urls": ("hooks.slack", "hooks.zapier", "thingsboard", "@tcp(", "jdbc:oracle"),  # with no long run
        "homes": ("/users/", "/home/"),
        "long numbers": (*(start + "0" * 12 for start in _MARKS), "0000 0000", "0000-0000"),
        "accounts": ("subscription", "azure_tenant", "azure-tenant"),
        "environments": ("path=", "home=", "shell="),
    }


@cache
def _keys_by_word() -> dict[str, set[str]]:
    keys: dict[str, set[str]] = {}
    for key, words in _words().items():
        for word in words:
            keys.setdefault(word.encode().translate(_FOLDED).decode(), set()).add(key)
    return keys


@cache
def _search() -> WordSearch:
    return WordSearch(_keys_by_word())


def find_hints(text: Text) -> Hints:
    if not text.hints:
        text.hints = defaultdict(list)
        # The space lets a word that must follow a mark be found at the very start.
        for start, word in _search().find_all(" " + text.shape(_FOLDED).decode()):
            for key in _keys_by_word()[word]:
                text.hints[key].append((max(start - 1, 0), start - 1 + len(word)))
    return text.hints
