"""How well a learning answers a query: BM25 over weighted parts, plus words that stand together."""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from math import log
from typing import NamedTuple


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


WEIGHTS = (2.0, 2.0, 2.0, 1.0, 0.4)  # of each part
_LENGTH_NORMS = (0.75, 0.75, 0.25, 0.9, 0.5)
_SATURATION = 2.0
_ADJACENT = 0.5
_NEARBY = 0.2
_PASSAGE = 0.7
_UNSEEN_TEXTS = 20  # without them, in a small collection a shared word would count as a common one
ENOUGH = 0.45  # of a query, for a match that is not weak
# What a strong match has in its title, frontmatter and opening: terms, their rarity, and their share.
STRONG_TERMS, _STRONG_RARITY, _STRONG_SHARE = 3, 5.5, 0.3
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


def importance(term: str, statistics: Statistics) -> float:
    """Rare terms count more, and so do those that recur where they appear: they are what a text is about."""
    holders, occurrences = statistics.uses.get(term, (0, 0))
    rarity = log(1 + (statistics.learnings - holders + 0.5) / (holders + 0.5))
    recurrence = min((occurrences + 3) / (holders + 2), 6)
    return float(rarity**0.7 * recurrence**0.4)


def score(query: Sequence[str], parts: Parts, statistics: Statistics) -> float:
    worth = {term: importance(term, statistics) for term in query}
    pairs = set(pairwise(query))
    frequency = dict.fromkeys(worth, 0.0)
    closeness: dict[tuple[str, str], float] = {}
    best_passage = 0.0
    for text, weight, norm, mean in zip(parts, WEIGHTS, _LENGTH_NORMS, statistics.mean_lengths, strict=True):
        per_use = weight / (1 - norm + norm * len(text) / (mean or 1))
        for passage in text.split("\n"):
            words = passage.split()
            found = worth.keys() & words
            for term in found:
                frequency[term] += per_use * words.count(term)
            best_passage = max(best_passage, sum(map(worth.__getitem__, found)))
            if len(found) > 1:
                nearby = chain(zip(words, words[2:], strict=False), pairwise(reversed(words)))
                closeness = dict.fromkeys(pairs.intersection(nearby), _NEARBY) | closeness
                closeness |= dict.fromkeys(pairs.intersection(pairwise(words)), _ADJACENT)
    single = sum(
        worth[term] * uses * (_SATURATION + 1) / (uses + _SATURATION) for term, uses in frequency.items()
    )
    together = sum(
        weight * (worth[first] + worth[second]) / 2 for (first, second), weight in closeness.items()
    )
    return single + together + _PASSAGE * best_passage


class Overlap:
    """How much of a query is in a learning. The rarer a term is, the more it counts."""

    def __init__(self, query: Sequence[str], parts: Parts, statistics: Statistics) -> None:
        texts = statistics.learnings + _UNSEEN_TEXTS
        holders = {term: statistics.uses.get(term, (0, 0))[0] for term in query}
        self._rarity = {term: log(1 + (texts - count) / (count + 1)) for term, count in holders.items()}
        self._whole, self._parts = sum(self._rarity.values()), parts

    def shared(self, *texts: str) -> set[str]:
        return self._rarity.keys() & " ".join(texts).split()

    def _weight(self, *texts: str) -> float:
        return sum(map(self._rarity.__getitem__, self.shared(*texts)))

    @property
    def share(self) -> float:
        """From 0 to 1. A long text holds many words by chance, so those in one passage count twice."""
        parts = self._parts
        title, rarity = self.shared(parts.title), self._rarity
        shared = {frozenset(rarity.keys() & passage.split()) for passage in "\n".join(parts).split("\n")}
        together = max(sum(map(rarity.__getitem__, title | each)) for each in shared)
        return (sum(map(rarity.__getitem__, title.union(*shared))) + together) / 2 / self._whole

    @property
    def is_whole(self) -> bool:
        return len(self.shared(*self._parts)) == len(self._rarity)

    @property
    def is_strong(self) -> bool:
        """Enough to speak up unasked."""
        head = self._parts.title, self._parts.summary, self._parts.lead
        return (
            len(self.shared(*head)) >= STRONG_TERMS
            and self._weight(*head) >= max(_STRONG_RARITY, _STRONG_SHARE * self._whole)
            and self._weight(self._parts.title) >= _RARITY_IN_TITLE
        )
