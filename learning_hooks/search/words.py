"""Searching a collection for the words of a query."""

from collections.abc import Callable

from learning_hooks.prose.terms import terms
from learning_hooks.search.collection import Collection
from learning_hooks.search.ranking import Overlap, Parts, score_parts, weigh_terms
from learning_hooks.search.record import Record

_MOST_TERMS = 64


class QuerySearch:
    """One query. Making it brings the collection's index of terms up to date."""

    def __init__(self, collection: Collection, query: str) -> None:
        self._collection = collection
        self._index = collection.index_words()
        self.terms = terms(query)[:_MOST_TERMS]
        self.statistics = self._index.read_statistics(self.terms)

    @property
    def importance(self) -> dict[str, float]:
        return weigh_terms(self.terms, self.statistics)

    def find_best(self, is_wanted: Callable[[Record], bool], most: int) -> list[tuple[Record, float]]:
        """Return records and scores, best first. SQLite picks the candidates, and our ranking orders them."""
        scores: dict[Record, float] = {}
        for path in self._index.search_terms(self.terms):
            if len(scores) == most:
                break
            if path in self._collection.locations:
                record = self._collection.record(path)
                if is_wanted(record):
                    scores[record] = self.score(record)
        ranked = sorted(scores, key=lambda record: (-scores[record], record.path))
        return [(record, scores[record]) for record in ranked]

    def score(self, record: Record) -> float:
        return score_parts(self.terms, self._index.read_parts(record.path), self.statistics)

    def measure_overlap(self, record: Record) -> Overlap:
        return Overlap(self.terms, self._index.read_parts(record.path), self.statistics)

    def measure_share_in(self, text: str) -> float:
        """Return the share of the query that is in a text from outside the index."""
        passages = "\n".join(" ".join(terms(paragraph)) for paragraph in text.split("\n\n"))
        parts = Parts(title="", summary="", lead="", rest=passages, code="")
        return Overlap(self.terms, parts, self.statistics).share
