"""The one similarity measure: TF-IDF cosine of a text's main terms.

Duplicates and different lessons on one topic overlap in score, so similarity only ever advises.
"""

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from math import fsum, hypot, log
from typing import NamedTuple

from learning_hooks.prose.terms import terms
from learning_hooks.search.rarity import measure_rarity

NEAR_DUPLICATE = 0.45
_LEAD = 2500  # characters of the body that count
_MAIN_TERMS = 50
_TELLING_TERMS = 12
_MOST_VISITED = 600  # texts that share a term, so that one question costs the same in any collection
_MOST_COMPARED = 16
_TITLE_WEIGHT = 3
_TITLES_ALONE = 0.75  # how far two titles can speak for their learnings
_TEMPLATE_TERMS = frozenset(
    terms(
        "insight context related problem symptoms solution learning lesson date always never use need instead"
    )
)


class Gist(NamedTuple):
    """The main terms of a text, each with its count."""

    title: dict[str, int]
    whole: dict[str, int]


def make_gist(title: str, body: str = "") -> Gist:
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
    weights: "array[float]"  # Their squares add up to 1.


class Neighbours:
    """A collection in which to look for texts like a given one. Each text has a key."""

    def __init__(self, gists: Iterable[tuple[str, Gist]]) -> None:
        self._terms: dict[str, str] = {}  # one copy of each, to save memory
        self._holders: dict[str, list[str]] = {}  # the keys of the texts that have each term
        # The title and the whole of each text. They move to `_vectors` when the text is first compared.
        self._counts: dict[str, tuple[_Counts, _Counts]] = {}
        self._vectors: dict[str, tuple[_Vector, _Vector]] = {}
        self._term_weights: dict[str, float] = {}
        for key, gist in gists:
            whole = self._compact(gist.whole)
            self._counts[key] = self._compact(gist.title), whole
            for term in whole.terms:
                self._holders.setdefault(term, []).append(key)
        self._text_count = len(self._counts)

    def __contains__(self, key: str) -> bool:
        return key in self._counts or key in self._vectors

    def find_near(
        self, wanted: Gist | str, threshold: float = NEAR_DUPLICATE, covering: bool = False
    ) -> list[tuple[str, float]]:
        """Return the keys of the texts like `wanted`, with their scores, best first.

        `wanted` may itself be a key. With `covering`, a text must say all of it, and not only a part.
        """
        if isinstance(wanted, str):
            title, whole = self._load_vectors(wanted)
        else:
            title = self._make_vector(self._compact(wanted.title))
            whole = self._make_vector(self._compact(wanted.whole))
        title_scorer = _Scorer(title, covering)
        whole_scorer = _Scorer(whole, covering)
        telling_terms = [*whole.terms[:_TELLING_TERMS], *title.terms[: _TELLING_TERMS // 2]]
        scores = {}
        for key in self._list_candidates(telling_terms):
            other_title, other_whole = self._load_vectors(key)
            score = max(whole_scorer.score(other_whole), _TITLES_ALONE * title_scorer.score(other_title))
            if score >= threshold:
                scores[key] = score
        return [(key, scores[key]) for key in sorted(scores, key=lambda key: (-scores[key], key))]

    def _list_candidates(self, telling_terms: list[str]) -> list[str]:
        """Only texts that share some of the weightiest terms can score high. The rarest are tried first."""
        holders = [self._holders.get(term, []) for term in dict.fromkeys(telling_terms)]
        holders.sort(key=len)
        shared_terms = Counter(islice(chain.from_iterable(holders), _MOST_VISITED))
        return [key for key, _ in shared_terms.most_common()[:_MOST_COMPARED]]

    def _load_vectors(self, key: str) -> tuple[_Vector, _Vector]:
        if key not in self._vectors:
            title, whole = self._counts.pop(key)
            self._vectors[key] = self._make_vector(title), self._make_vector(whole)
        return self._vectors[key]

    def _make_vector(self, text: _Counts) -> _Vector:
        weights = []
        for term, count in zip(text.terms, text.counts, strict=True):
            if term not in self._term_weights:
                holders = len(self._holders.get(term, ())) or 1  # The text itself may be from elsewhere.
                # Even a word that every text has counts, or two equal texts could score nothing.
                self._term_weights[term] = 1 + measure_rarity(holders, self._text_count)
            weights.append((1 + log(count)) * self._term_weights[term])
        length = hypot(*weights)
        ranked = sorted(zip(weights, text.terms, strict=True), reverse=True)
        unit_weights = array("d", [weight / length for weight, _ in ranked])
        return _Vector(tuple(term for _, term in ranked), unit_weights)

    def _compact(self, counts: dict[str, int]) -> _Counts:
        shared_copies = [self._terms.setdefault(term, term) for term in counts]
        return _Counts(tuple(shared_copies), tuple(counts.values()))


class _Scorer:
    """Scores other vectors by how like one vector they are, from 0 to 1."""

    def __init__(self, wanted: _Vector, covering: bool) -> None:
        self._wanted = wanted
        self._covering = covering
        self._weights = dict(zip(wanted.terms, wanted.weights, strict=True))

    def score(self, other: _Vector) -> float:
        ours = self._weights
        pairs = zip(other.terms, other.weights, strict=True)
        products = [ours[term] * weight for term, weight in pairs if term in ours]
        if not products:
            return 0
        # A word or two in common is a subject, not a lesson, unless there is hardly more to the text.
        fewest_terms = min(len(other.terms), len(ours))
        least_shared = 3 if fewest_terms > 3 else 2
        if len(products) < least_shared and self._wanted != other:
            return 0
        # One line can match only so much of a page, and is measured against that.
        longer = self._wanted
        if self._covering or len(other.terms) > len(ours):
            longer = other
        return min(fsum(products) / hypot(*longer.weights[:fewest_terms]), 1)
