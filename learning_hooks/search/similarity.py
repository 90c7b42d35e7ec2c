"""The one similarity measure: TF-IDF cosine of a text's main terms.

Duplicates and different lessons on one topic overlap in score, so similarity only ever advises.
"""

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import chain, filterfalse, islice, repeat
from math import fsum, hypot, log
from operator import mul
from typing import NamedTuple

from learning_hooks.prose.terms import terms

NEAR_DUPLICATE = 0.45
_LEAD = 2500  # characters of the body that count
_MAIN_TERMS = 50
_TELLING_TERMS = 12
_MOST_VISITED = 600  # texts that share a term, so that one question costs the same in any collection
_MOST_COMPARED = 16
_TITLE_WEIGHT = 3
_TITLES_ALONE = 0.75  # how far two titles can speak for their learnings
_UNSEEN_TEXTS = 20  # without them, in a small collection a shared word would count as a common one
_TEMPLATE_TERMS = frozenset(
    terms(
        "insight context related problem symptoms solution learning lesson date always never use need instead"
    )
)


class Gist(NamedTuple):
    title: dict[str, int]
    whole: dict[str, int]


def gist(title: str, body: str = "") -> Gist:
    title_terms = [term for term in terms(title[:_LEAD]) if term not in _TEMPLATE_TERMS]
    whole = Counter(terms(body[:_LEAD]))
    for term in _TEMPLATE_TERMS:
        del whole[term]
    whole.update(title_terms * _TITLE_WEIGHT)
    return Gist(dict.fromkeys(title_terms, 1), dict(whole.most_common(_MAIN_TERMS)))


class _Counts(NamedTuple):
    """Half of a gist, in a tenth of a dictionary's memory."""

    terms: tuple[str, ...]
    counts: tuple[int, ...]


class _Vector(NamedTuple):
    terms: tuple[str, ...]  # the weightiest first
    weights: "array[float]"  # of length 1


class Neighbours:
    """A collection in which to look for texts like a given one."""

    def __init__(self, gists: Iterable[tuple[str, Gist]]) -> None:
        self._terms: dict[str, str] = {}  # one copy of each
        self._counts: dict[str, list[_Counts]] = {}
        self._holders: dict[str, list[str]] = {}
        for key, each in gists:
            self._counts[key] = list(map(self._compact, each))
            for term in self._counts[key][1].terms:
                self._holders.setdefault(term, []).append(key)
        self._texts = len(self._counts)
        self._rarities: dict[str, float] = {}
        self._vectors: dict[str, list[_Vector]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._counts or key in self._vectors

    def near(
        self, wanted: Gist | str, threshold: float = NEAR_DUPLICATE, covering: bool = False
    ) -> list[tuple[str, float]]:
        """Keys and scores, best first. `wanted` may be one of the keys.

        With `covering`, a text must say all of `wanted`, not a part of it.
        """
        title, whole = (
            self._vectors_of(wanted)
            if isinstance(wanted, str)
            else map(self._vector, map(self._compact, wanted))
        )
        like_title, like_whole = _Likeness(title, covering), _Likeness(whole, covering)
        scores = []
        for key in self._candidates([*whole.terms[:_TELLING_TERMS], *title.terms[: _TELLING_TERMS // 2]]):
            other_title, other_whole = self._vectors_of(key)
            scores.append((key, max(like_whole.of(other_whole), _TITLES_ALONE * like_title.of(other_title))))
        return sorted((each for each in scores if each[1] >= threshold), key=lambda each: (-each[1], each[0]))

    def _candidates(self, telling: list[str]) -> list[str]:
        """Only texts that share some of the weightiest terms can score high. The rarest are tried first."""
        holders = sorted((self._holders.get(term, []) for term in dict.fromkeys(telling)), key=len)
        shared = Counter(islice(chain.from_iterable(holders), _MOST_VISITED))
        return sorted(shared, key=shared.__getitem__, reverse=True)[:_MOST_COMPARED]

    def _vectors_of(self, key: str) -> list[_Vector]:
        if key not in self._vectors:
            self._vectors[key] = list(map(self._vector, self._counts.pop(key)))
        return self._vectors[key]

    def _vector(self, text: _Counts) -> _Vector:
        for term in filterfalse(self._rarities.__contains__, text.terms):
            holders = len(self._holders.get(term, ())) or 1
            self._rarities[term] = 1 + log((self._texts + _UNSEEN_TEXTS) / (1 + holders))
        weights = [(1 + log(count)) * self._rarities[term] for term, count in zip(*text, strict=True)]
        ranked, length = sorted(zip(weights, text.terms, strict=True), reverse=True), hypot(*weights)
        return _Vector(tuple(term for _, term in ranked), array("d", (each / length for each, _ in ranked)))

    def _compact(self, counted: dict[str, int]) -> _Counts:
        return _Counts(tuple(map(self._terms.setdefault, counted, counted)), tuple(counted.values()))


class _Likeness:
    def __init__(self, wanted: _Vector, covering: bool) -> None:
        self._wanted, self._covering = wanted, covering
        self._weights = dict(zip(*wanted, strict=True))

    def of(self, other: _Vector) -> float:
        ours = list(map(self._weights.get, other.terms, repeat(0.0)))
        shared, fewest = len(ours) - ours.count(0.0), min(len(ours), len(self._weights))
        # A word or two in common is a subject, not a lesson, unless there is hardly more to the text.
        if shared < (3 if fewest > 3 else 2) and not (shared and self._wanted == other):
            return 0
        # One line can match only so much of a page, and is measured against that.
        longer = other if self._covering or len(ours) > len(self._weights) else self._wanted
        return min(fsum(map(mul, ours, other.weights)) / hypot(*longer.weights[:fewest]), 1)
