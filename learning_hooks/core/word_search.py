"""Find many fixed strings in a text, in time that hardly depends on how many there are.

`re` is quick only while it skips to one literal character. So each word is looked for by a rare one, its
anchor, and the words that share an anchor share a pattern. The pattern holds only a few characters around the
anchor, which keeps it small however long the words are. The whole word is compared afterwards.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

# The commonest characters of notes and code come first. Any other counts as rarer than all of these.
_BY_FREQUENCY = ' etasorinlcdphum-gfb0wyvk_./:"x(='
_WINDOW = 9  # how many characters of a word its pattern holds
# Looking for each word in turn through this many characters takes about as long as compiling the patterns.
_WORTH_PATTERNS = 30_000

Branch = tuple[str, str]  # the characters that follow an anchor, and a pattern that then looks back


class WordSearch:
    """A set of words to look for in any number of texts. The patterns are made once enough text has come."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {word for word in words if word}
        self._characters_searched = 0

    def find_all(self, text: str) -> list[tuple[int, str]]:
        """Return the start and the word of every occurrence, in order. Occurrences may overlap."""
        # Even an empty text costs a call for each word.
        self._characters_searched += max(len(text), 100)
        if self._characters_searched < _WORTH_PATTERNS:
            return sorted(self._find_each_word(text))
        return sorted(self._patterns.find_words(text))

    def _find_each_word(self, text: str) -> Iterator[tuple[int, str]]:
        for word in self._words:
            start = text.find(word)
            while start >= 0:
                yield start, word
                start = text.find(word, start + 1)

    @cached_property
    def _patterns(self) -> "_Patterns":
        return _Patterns(self._words)


class _Patterns:
    def __init__(self, words: set[str]) -> None:
        self._anchors = _choose_anchors(words)
        # By the anchor and the character after it: how far into a word the anchor is, and the word's length.
        self._layouts: dict[str, set[tuple[int, int]]] = {}
        branches: dict[str, set[Branch]] = {}
        for word, anchor in self._anchors.items():
            self._layouts.setdefault(word[anchor : anchor + 2], set()).add((anchor, len(word)))
            branches.setdefault(word[anchor], set()).add(_cut_branch(word, anchor))
        for key, layouts in self._layouts.items():
            layouts.update(self._layouts.get(key[0], ()))  # After a word's last character, any may follow.
        self._patterns = [
            re.compile(re.escape(first) + _write_trie(rest)) for first, rest in branches.items()
        ]

    def find_words(self, text: str) -> list[tuple[int, str]]:
        occurrences = []
        for pattern in self._patterns:
            match = pattern.search(text)
            while match:
                at = match.start()
                for anchor, length in self._layouts.get(text[at : at + 2]) or self._layouts[text[at]]:
                    start = at - anchor
                    word = text[start : start + length]
                    if self._anchors.get(word) == anchor and start >= 0 and len(word) == length:
                        occurrences.append((start, word))
                match = pattern.search(text, at + 1)
        return occurrences


def _choose_anchors(words: set[str]) -> dict[str, int]:
    """Return the place of each word's anchor.

    Each different anchor costs a pass over the text, and a common one costs most. So characters are given up,
    the commonest first, for as long as every word has another.
    """
    choices = {word: set(word) for word in words}
    holders: dict[str, list[set[str]]] = {}
    for characters in choices.values():
        for character in characters:
            holders.setdefault(character, []).append(characters)
    for character in sorted(holders, key=_rank_rarity):
        if all(len(characters) > 1 for characters in holders[character]):
            for characters in holders[character]:
                characters.remove(character)
    return {word: word.index(max(characters, key=_rank_rarity)) for word, characters in choices.items()}


def _rank_rarity(character: str) -> int:
    if character in _BY_FREQUENCY:
        return _BY_FREQUENCY.index(character)
    return len(_BY_FREQUENCY) + ord(character)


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
