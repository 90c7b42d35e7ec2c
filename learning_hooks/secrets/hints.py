"""Find, in one search, every word that sends a reader to a place in a text.

Most notes hold few, and so are spared most readers. A hint proves nothing: letter case is ignored, all digits
are alike, and most marks count as a space. Its reader checks.
"""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache

from learning_hooks.core.word_search import WordSearch
from learning_hooks.secrets.commands import list_command_marks
from learning_hooks.secrets.cues import list_english_hints
from learning_hooks.secrets.foreign_cues import list_foreign_hints
from learning_hooks.secrets.generated import GENERATORS
from learning_hooks.secrets.logins import OPENING, SIGNING_IN
from learning_hooks.secrets.recovery_phrases import NAMES_OF_PHRASES
from learning_hooks.secrets.runs import RUN_MARKS
from learning_hooks.secrets.text import DIGITS, LOWER, Hints, Text, make_shape_table

_KEPT_MARKS = "-(:="
_MARKS = f' "/{_KEPT_MARKS}'  # all that folding leaves of them
_CLASSES = {character: character + character.upper() for character in LOWER + _KEPT_MARKS}
_FOLDED = make_shape_table({**_CLASSES, "0": DIGITS, '"': "\"'", "/": "/\\"})


class Hint(StrEnum):
    ENGLISH_CUE = auto()
    FOREIGN_CUE = auto()
    COMMAND = auto()
    LOGIN = auto()
    RECOVERY_PHRASE = auto()
    GENERATOR = auto()
    RUN = auto()
    LINK = auto()
    SECRET_URL = auto()  # one whose secret may be too short to be a run
    HOME = auto()
    LONG_NUMBER = auto()
    CLOUD_ACCOUNT = auto()
    ENVIRONMENT = auto()


def _list_words() -> dict[Hint, Iterable[str]]:
    return {
        Hint.ENGLISH_CUE: _drop_longer_forms(list_english_hints(f"0{_MARKS}")),
        Hint.FOREIGN_CUE: _drop_longer_forms(list_foreign_hints()),
        Hint.COMMAND: list_command_marks(),
        Hint.LOGIN: SIGNING_IN + OPENING,
        Hint.RECOVERY_PHRASE: NAMES_OF_PHRASES,
        Hint.GENERATOR: GENERATORS,
        Hint.RUN: RUN_MARKS,
        Hint.LINK: ["://"],
        Hint.SECRET_URL: ["hooks.slack", "hooks.zapier", "thingsboard", "@tcp(", "jdbc:oracle"],
        Hint.HOME: ["/users/", "/home/"],
        Hint.LONG_NUMBER: [mark + "0" * 12 for mark in _MARKS] + ["0000 0000", "0000-0000"],
        Hint.CLOUD_ACCOUNT: ["subscription", "azure_tenant", "azure-tenant"],
        Hint.ENVIRONMENT: ["path=", "home=", "shell="],
    }


def _drop_longer_forms(words: Iterable[str]) -> list[str]:
    """Remove each word that starts with another, since that one's hint is its hint too."""
    kept: list[str] = []
    for word in sorted(words):
        if not kept or not word.startswith(kept[-1]):
            kept.append(word)
    return kept


@cache
def _prepare_search() -> tuple[WordSearch, dict[str, set[Hint]]]:
    """Return the search for the folded words, and what each of those hints at."""
    hints_by_word: dict[str, set[Hint]] = {}
    for hint, words in _list_words().items():
        for word in words:
            folded = word.encode().translate(_FOLDED).decode()
            hints_by_word.setdefault(folded, set()).add(hint)
    return WordSearch(hints_by_word), hints_by_word


def find_hints(text: Text) -> Hints:
    """Return where the words of each kind stand, in order. A text is searched only once."""
    if text.hints is None:
        text.hints = defaultdict(list)
        search, hints_by_word = _prepare_search()
        # The space lets a word that must follow a mark be found at the very start.
        for shifted_start, word in search.find_all(" " + text.shape(_FOLDED)):
            start = shifted_start - 1
            span = (max(start, 0), start + len(word))
            for kind in hints_by_word[word]:
                text.hints[kind].append(span)
    return text.hints
