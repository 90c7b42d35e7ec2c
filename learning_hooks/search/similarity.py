"""The one similarity measure: TF-IDF cosine of a text's main terms.

Duplicates and different lessons on one topic overlap in score, so similarity only ever advises.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate, chain, filterfalse, islice
from math import fsum, hypot, log
from typing import NamedTuple

from learning_hooks.prose.terms import terms

NEAR_DUPLICATE = 0.45
_LEAD = 2500  # characters of the body that count
_MAIN_TERMS = 50
_TELLING_TERMS = 12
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


class _Vector(NamedTuple):
    weights: dict[str, float]  # of length 1, the weightiest first
    reach: list[float]  # the length of its first weight, of its first two, and so on


class Neighbours:
    """A collection in which to look for texts like a given one."""

    def __init__(self, gists: Mapping[str, Gist]) -> None:
        self._gists = gists
        self._holders: dict[str, list[str]] = {}
        for key, each in gists.items():
            for term in each.whole:
                self._holders.setdefault(term, []).append(key)
        self._rarities: dict[str, float] = {}
        self._vectors: dict[str, tuple[_Vector, ...]] = {}

    def near(
        self, wanted: Gist, threshold: float = NEAR_DUPLICATE, covering: bool = False
    ) -> list[tuple[str, float]]:
        """Keys and scores, best first. With `covering`, a text must say all of `wanted`, not a part of it."""
        title, whole = map(self._vector, wanted)
        # Only texts that share some of its weightiest terms can score high.
        telling = dict.fromkeys(
            [*islice(whole.weights, _TELLING_TERMS), *islice(title.weights, _TELLING_TERMS // 2)]
        )
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in telling))
        scores = []
        for key in sorted(shared, key=shared.__getitem__, reverse=True)[:_MOST_COMPARED]:
            if key not in self._vectors:
                self._vectors[key] = tuple(map(self._vector, self._gists[key]))
            other_title, other_whole = self._vectors[key]
            titles = _TITLES_ALONE * _cosine(title, other_title, covering)
            scores.append((key, max(_cosine(whole, other_whole, covering), titles)))
        return sorted((each for each in scores if each[1] >= threshold), key=lambda each: (-each[1], each[0]))

    def _vector(self, counts: dict[str, int]) -> _Vector:
        for term in filterfalse(self._rarities.__contains__, counts):
            holders = len(self._holders.get(term, ())) or 1
            self._rarities[term] = 1 + log((len(self._gists) + _UNSEEN_TEXTS) / (1 + holders))
        raw = sorted(
            (((1 + log(count)) * self._rarities[term], term) for term, count in counts.items()), reverse=True
        )
        lengths = list(accumulate((weight for weight, _ in raw), hypot))
        return _Vector(
            {term: weight / lengths[-1] for weight, term in raw}, [each / lengths[-1] for each in lengths]
        )


def _cosine(one: _Vector, other: _Vector, covering: bool) -> float:
    a, b = one.weights, other.weights
    shared, fewest = a.keys() & b.keys(), min(len(a), len(b))
    # A word or two in common is a subject, not a lesson, unless there is hardly more to the text.
    if len(shared) < (3 if fewest > 3 else 2) and not (shared and a == b):
        return 0
    # One line can match only so much of a page, and is measured against that.
    longer = other if covering or len(b) > len(a) else one
    return min(fsum(a[term] * b[term] for term in shared) / longer.reach[fewest - 1], 1)
