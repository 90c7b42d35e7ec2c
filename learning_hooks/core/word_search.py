"""Find many fixed strings in a text, in time that hardly depends on how many there are.

`re` is quick only while it skips to one literal character. So each word is looked for by its rarest one, its
anchor, and the words that share an anchor share a pattern. The pattern holds only a few characters around the
anchor, which keeps it small however long the words are. The whole word is compared afterwards.
"""

import re
from collections.abc import Iterable, Iterator

# The commonest characters of notes and code come first. Any other counts as rarer than all of these.
_BY_FREQUENCY = ' etasorinlcdphum-gfb0wyvk_./:"x(='
_WINDOW = 7  # how many characters of a word its pattern holds

Branch = tuple[str, str]  # the characters that follow an anchor, and a pattern that then looks back


class WordSearch:
    """A set of words that is prepared once and then looked for in any number of texts."""

    def __init__(self, words: Iterable[str]) -> None:
        self._anchors = {word: _choose_anchor(word) for word in words if word}
        # By the anchor and the character after it: how far into a word the anchor is, and the word's length.
        self._layouts: dict[str, set[tuple[int, int]]] = {}
        branches: dict[str, set[Branch]] = {}
        for word, anchor in self._anchors.items():
            self._layouts.setdefault(word[anchor : anchor + 2], set()).add((anchor, len(word)))
            branches.setdefault(word[anchor], set()).add(_cut_branch(word, anchor))
        self._patterns = [
            re.compile(re.escape(first) + _write_trie(rest)) for first, rest in branches.items()
        ]

    def find_all(self, text: str) -> list[tuple[int, str]]:
        """Return the start and the word of every occurrence, in order. Occurrences may overlap."""
        occurrences: list[tuple[int, str]] = []
        for pattern in self._patterns:
            match = pattern.search(text)
            while match:
                occurrences.extend(self._read_words_at(text, match.start()))
                match = pattern.search(text, match.start() + 1)
        return sorted(occurrences)

    def _read_words_at(self, text: str, at: int) -> Iterator[tuple[int, str]]:
        for key in {text[at], text[at : at + 2]}:
            for anchor, length in self._layouts.get(key, ()):
                start = at - anchor
                word = text[start : start + length]
                if start >= 0 and len(word) == length and self._anchors.get(word) == anchor:
                    yield start, word


def _choose_anchor(word: str) -> int:
    """Return the place of the word's rarest character. The last one is left out, so that another follows."""
    ranks = [_rank_rarity(character) for character in word[:-1] or word]
    return ranks.index(max(ranks))


def _rank_rarity(character: str) -> int:
    if character in _BY_FREQUENCY:
        return _BY_FREQUENCY.index(character)
    return len(_BY_FREQUENCY)


def _cut_branch(word: str, anchor: int) -> Branch:
    """Cut out the window that starts at the anchor. Near the word's end, the window reaches back instead."""
    end = min(anchor + _WINDOW, len(word))
    start = max(end - _WINDOW, 0)
    if start == anchor:
        return word[anchor + 1 : end], ""
    return word[anchor + 1 : end], f"(?<={re.escape(word[start:end])})"


def _write_trie(branches: set[Branch]) -> str:
    """Write a pattern that matches any of the branches, and tests each shared character once."""
    if ("", "") in branches:
        return ""
    choices: list[str] = []
    by_first: dict[str, set[Branch]] = {}
    for characters, look_back in branches:
        if characters:
            by_first.setdefault(characters[0], set()).add((characters[1:], look_back))
        else:
            choices.append(look_back)
    choices += [re.escape(first) + _write_trie(rest) for first, rest in by_first.items()]
    if len(choices) == 1:
        return choices[0]
    return f"(?:{'|'.join(choices)})"
