"""How well a learning answers a query: BM25 over weighted parts, plus words that stand together."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from learning_hooks.search.rarity import measure_rarity


class Parts(NamedTuple):
    """A learning's terms, separated by spaces, with one passage a line."""

    title: str
    summary: str  # the frontmatter's words
    lead: str  # the opening, where the problem is told
    rest: str
    code: str


class Statistics(NamedTuple):
    learnings: int
    uses: Mapping[str, tuple[int, int]]  # by term: the learnings that have it, and how often it occurs in all
    mean_lengths: Sequence[float]  # of each part, in characters


# BM25's parameters. The first two have a value for each of the `Parts`.
WEIGHTS = (2.0, 2.0, 2.0, 1.0, 0.4)
_LENGTH_NORMS = (0.75, 0.75, 0.25, 0.9, 0.5)  # how far a part's length counts against it
_SATURATION = 2.0  # how soon one more use of a term stops counting

# Bonuses, as shares of the importance of the terms
_ADJACENT = 0.5  # Two neighbours of the query stand side by side.
_NEARBY = 0.2  # They are swapped, or one word apart.
_PASSAGE = 0.7  # for the passage that holds most of the query

ENOUGH = 0.45  # of a query, for a match that is not weak

# What a strong match has in its title, frontmatter and opening
STRONG_TERMS = 3
_STRONG_RARITY = 5.5
_STRONG_SHARE = 0.3
_RARITY_IN_TITLE = 2.0


def pool_statistics(collections: Sequence[Statistics]) -> Statistics:
    """Count several collections as one, so that scores from each can be compared."""
    learnings = sum(collection.learnings for collection in collections)
    uses: dict[str, tuple[int, int]] = {}
    mean_lengths = [0.0] * len(Parts._fields)
    for collection in collections:
        for term, (holders, occurrences) in collection.uses.items():
            earlier_holders, earlier_occurrences = uses.get(term, (0, 0))
            uses[term] = (earlier_holders + holders, earlier_occurrences + occurrences)
        if collection.learnings:
            for part, mean in enumerate(collection.mean_lengths):
                mean_lengths[part] += mean * collection.learnings / learnings
    return Statistics(learnings, uses, mean_lengths)


def weigh_terms(query: Sequence[str], statistics: Statistics) -> dict[str, float]:
    """Return each term's importance.

    Rare terms count more, and so do those that recur where they appear: they are what a text is about.
    """
    importance = {}
    for term in query:
        holders, occurrences = statistics.uses.get(term, (0, 0))
        recurrence = min((occurrences + 3) / (holders + 2), 6)
        importance[term] = measure_rarity(holders, statistics.learnings) ** 0.7 * recurrence**0.4
    return importance


def score_parts(query: Sequence[str], parts: Parts, statistics: Statistics) -> float:
    """Add up BM25, a bonus for the query's pairs of words, and a bonus for the best passage."""
    importance = weigh_terms(query, statistics)
    query_pairs = set(pairwise(query))
    frequency = dict.fromkeys(importance, 0.0)
    adjacent_pairs: set[tuple[str, str]] = set()
    nearby_pairs: set[tuple[str, str]] = set()
    best_passage = 0.0
    for text, weight, norm, mean in zip(parts, WEIGHTS, _LENGTH_NORMS, statistics.mean_lengths, strict=True):
        worth_of_a_use = weight / (1 - norm + norm * len(text) / (mean or 1))
        for passage in text.split("\n"):
            words = passage.split()
            matched = importance.keys() & words
            for term in matched:
                frequency[term] += worth_of_a_use * words.count(term)
            best_passage = max(best_passage, sum(importance[term] for term in matched))
            if len(matched) > 1:
                adjacent_pairs |= query_pairs.intersection(pairwise(words))
                nearby_pairs |= query_pairs.intersection(pairwise(reversed(words)))
                nearby_pairs |= query_pairs.intersection(zip(words, words[2:], strict=False))

    total = _PASSAGE * best_passage
    for term, uses in frequency.items():
        total += importance[term] * uses * (_SATURATION + 1) / (uses + _SATURATION)
    for first, second in sorted(adjacent_pairs | nearby_pairs):
        bonus = _ADJACENT if (first, second) in adjacent_pairs else _NEARBY
        total += bonus * (importance[first] + importance[second]) / 2
    return total


class Overlap:
    """How much of a query is in a learning. The rarer a term is, the more it counts."""

    def __init__(self, query: Sequence[str], parts: Parts, statistics: Statistics) -> None:
        self._parts = parts
        self._rarity = {}
        for term in query:
            holders, _ = statistics.uses.get(term, (0, 0))
            self._rarity[term] = measure_rarity(holders, statistics.learnings)
        self._weight_of_query = self._weigh(self._rarity)

    def _find_terms(self, *texts: str) -> set[str]:
        """Return the query's terms that any of the texts holds."""
        return self._rarity.keys() & " ".join(texts).split()

    def _weigh(self, terms: Iterable[str]) -> float:
        return sum(self._rarity[term] for term in terms)

    @property
    def share(self) -> float:
        """From 0 to 1. A long text holds many words by chance, so those in one passage count twice."""
        in_title = self._find_terms(self._parts.title)
        anywhere = set(in_title)
        best_passage = self._weigh(in_title)
        for passage in "\n".join(self._parts).split("\n"):
            in_passage = self._find_terms(passage)
            if in_passage:
                anywhere |= in_passage
                best_passage = max(best_passage, self._weigh(in_title | in_passage))
        return (self._weigh(anywhere) + best_passage) / 2 / self._weight_of_query

    @property
    def is_whole(self) -> bool:
        return len(self._find_terms(*self._parts)) == len(self._rarity)

    @property
    def is_strong(self) -> bool:
        """Whether it is enough to speak up unasked."""
        in_head = self._find_terms(self._parts.title, self._parts.summary, self._parts.lead)
        return (
            len(in_head) >= STRONG_TERMS
            and self._weigh(in_head) >= max(_STRONG_RARITY, _STRONG_SHARE * self._weight_of_query)
            and self._weigh(self._find_terms(self._parts.title)) >= _RARITY_IN_TITLE
        )
