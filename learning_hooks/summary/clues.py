"""A quick search of a learning's text for what a change to the code could mean to it.

It may find too much, but never too little. Only the learnings in which it finds something are parsed.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from urllib.parse import quote

from learning_hooks.core.references import is_identifier, names_in, split_words
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.staleness.source_words import find_in_code
from learning_hooks.triggers.related_guess import changed_text

_SPEAKING_KEY = re.compile(r"(?i)[\n{,]\W{0,9}(?:applies.?to|watch.?for|supersede[sd](?:.?by)?)[\"' \t]*:")
_GOES_ON = re.compile(r"(?<=\w)\w", re.ASCII)  # so the clue is only the start of another name


class Clue(Enum):
    TIE = auto()  # It names a changed file, or quotes a name of the changed lines.
    LOSS = auto()  # It names something that the change takes away, or has a key that may.


class ClueSearch:
    def __init__(
        self, files: set[str], diffs: list[FileDiff], exists: Callable[[str], bool], scripts: set[str]
    ) -> None:
        """`scripts` are those that the change takes out."""
        self._lost = {name.partition("%")[0] for name in scripts}  # A pattern rule is cited by its start.
        places: set[str] = set()
        for file in files:
            folder, _, name = file.rpartition("/")
            places.update(_list_spellings(name))
            if "/" in folder:
                places.update((f"{folder}`", f"{folder}/`"))
            parts = file.split("/")
            for depth, part in enumerate(parts, 1):
                if not exists("/".join(parts[:depth])):
                    self._lost.update(_list_spellings(part))
        self._search = WordSearch(places | self._lost)
        # A change has thousands of names, so each word of a learning is looked up among them.
        self._changed_names: set[bytes] = set()
        self._dropped_names: set[bytes] = set()
        for diff in diffs:
            self._changed_names.update(_find_names(changed_text(diff)))
            self._dropped_names.update(_list_dropped_names(diff))
        self._changed_names |= self._dropped_names  # of a long diff, `changed_text` is only the start

    def find_in(self, text: str) -> Clue | None:
        places = set()
        for start, word in self._search.find_all(text):
            if not _GOES_ON.match(text, start + len(word)):
                places.add(word)
        names = self._changed_names.intersection(split_words(text.encode(errors="replace")))
        has_a_dropped_name = any(_is_code(name.decode(), text) for name in names & self._dropped_names)
        if has_a_dropped_name or not places.isdisjoint(self._lost) or _has_a_speaking_key(text):
            return Clue.LOSS
        if places or _quotes_an_identifier(text, names):
            return Clue.TIE
        return None


def _find_names(code: str) -> set[bytes]:
    return {name.encode() for name in names_in(code)}


def _is_code(name: str, text: str) -> bool:
    """Tell whether the name cannot be a plain word: by its spelling, or since `text` calls it."""
    return is_identifier(name) or f"{name}(" in text


def _quotes_an_identifier(text: str, names: set[bytes]) -> bool:
    """Tell whether a code span holds one of the `names` that is no plain word."""
    identifiers = {name for name in names if is_identifier(name.decode())}
    if not identifiers:
        return False
    code_spans = " ".join(re.findall(r"`[^`\n]+`", text))
    return not identifiers.isdisjoint(_find_names(code_spans))


def _list_spellings(name: str) -> tuple[str, str]:
    """Return a file's name as it is, and as a link would have it."""
    return name, quote(name, errors="replace")


def _list_dropped_names(diff: FileDiff) -> set[bytes]:
    """Return the names of the removed lines that no added line has, except in a comment."""
    removed = _find_names("\n".join(diff.removed.values()))
    return removed - find_in_code(removed, "\n".join(diff.added.values()).encode(errors="replace"))


def _has_a_speaking_key(text: str) -> bool:
    """Tell whether it may have a key that ties it to code or to another learning."""
    lower = text.lower()
    has_the_word = any(word in lower for word in ("applies", "watch", "supersede"))
    return has_the_word and bool(_SPEAKING_KEY.search(text))
