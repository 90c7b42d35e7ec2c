"""A quick search of a learning's text for what a change to the code could mean to it.

It may find too much, but never too little. Only the learnings in which it finds something are parsed.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from urllib.parse import quote

from learning_hooks.core.references import is_identifier, names_in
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
        self._changed_names: set[str] = set()
        for diff in diffs:
            self._changed_names.update(names_in(changed_text(diff)))
            for name in _list_dropped_names(diff):
                self._lost.add(name if is_identifier(name) else f"{name}(")
        self._search = WordSearch(places | self._lost)

    def find_in(self, text: str) -> Clue | None:
        words = set()
        for start, word in self._search.find_all(text):
            if not _GOES_ON.match(text, start + len(word)):
                words.add(word)
        if not words.isdisjoint(self._lost) or _has_a_speaking_key(text):
            return Clue.LOSS
        if words or self._quotes_a_changed_name(text):
            return Clue.TIE
        return None

    def _quotes_a_changed_name(self, text: str) -> bool:
        if not self._changed_names:
            return False
        code_spans = " ".join(re.findall(r"`[^`\n]+`", text))
        return any(map(is_identifier, names_in(code_spans) & self._changed_names))


def _list_spellings(name: str) -> tuple[str, str]:
    """Return a file's name as it is, and as a link would have it."""
    return name, quote(name, errors="replace")


def _list_dropped_names(diff: FileDiff) -> set[str]:
    """Return the names of the removed lines that no added line has, except in a comment."""
    removed = {name.encode() for name in names_in("\n".join(diff.removed.values()))}
    kept = find_in_code(removed, "\n".join(diff.added.values()).encode(errors="replace"))
    return {name.decode() for name in removed - kept}


def _has_a_speaking_key(text: str) -> bool:
    """Tell whether it may have a key that ties it to code or to another learning."""
    lower = text.lower()
    has_the_word = any(word in lower for word in ("applies", "watch", "supersede"))
    return has_the_word and bool(_SPEAKING_KEY.search(text))
