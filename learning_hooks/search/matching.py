"""The learnings that match a text: a query, a prompt, or the output of a command that failed."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from learning_hooks.core.wording import shortened
from learning_hooks.prose.terms import terms
from learning_hooks.search import ranking
from learning_hooks.search.collection import Collection
from learning_hooks.search.error_text import Output, Quote
from learning_hooks.search.record import Record

_MOST_TERMS = 64
_RERANKED = 25
_PROMPT_CHARACTERS = 4000
_OCCASION = 0.75  # of the terms of an `applies_when`


class Match(NamedTuple):
    record: Record
    evidence: str  # why it is given, in words


class WordSearch:
    def __init__(self, collection: Collection, query: str) -> None:
        self.terms = terms(query)[:_MOST_TERMS]
        self._collection, self._index = collection, collection.word_index()
        self._statistics = self._index.statistics(self.terms)
        self.importance = {term: ranking.importance(term, self._statistics) for term in self.terms}

    def best(self, wanted: Callable[[Record], bool], at_least: int = _RERANKED) -> list[tuple[Record, float]]:
        """With their scores, best first. SQLite picks the candidates, and our own ranking orders them."""
        paths = filter(self._collection.locations.__contains__, self._index.matching(self.terms))
        candidates = islice(filter(wanted, map(self._collection.record, paths)), at_least)
        scored = ((record, self.score(record)) for record in candidates)
        return sorted(scored, key=lambda each: (-each[1], each[0].path))

    def score(self, record: Record) -> float:
        return ranking.score(self.terms, self._index.parts(record.path), self._statistics)

    def overlap(self, record: Record) -> ranking.Overlap:
        return ranking.Overlap(self.terms, self._index.parts(record.path), self._statistics)


def for_prompt(collection: Collection, prompt: str) -> list[Match]:
    """The current learnings whose `applies_when` the prompt names, then the one that it matches strongly."""
    prompt = prompt[:_PROMPT_CHARACTERS]
    said, found = set(terms(prompt)), {}
    for record in collection.having("applies_when") if said else ():
        for occasion in record.applies_when:
            words = set(terms(occasion))
            if words and len(words & said) >= _OCCASION * len(words) and not record.retired:
                found[record.path] = Match(record, f'it applies when "{shortened(occasion, 120)}"')
    matches = sorted(
        found.values(), key=lambda each: (each.record.tie_breakers, each.record.date), reverse=True
    )
    if len(said) >= ranking.STRONG_TERMS:
        search = WordSearch(collection, prompt)
        for record, _ in search.best(lambda record: not record.retired, _RERANKED // 3)[:1]:
            if record.path not in found and search.overlap(record).is_strong:
                matches.append(Match(record, "the prompt is about its subject"))
    return matches


def for_error(collection: Collection, output: str) -> list[Match]:
    """The current learnings that quote an error in `output`, the fullest quote first."""
    printed, found = Output(output), []
    for record in collection.having("errors"):
        quotes = (Quote(*each) for each in record.errors)
        strength, text = max((printed.repeats(quote), quote.text) for quote in quotes)
        if strength and not record.retired:
            found.append((strength, record.tie_breakers, record.date, record.path, text))
    return [
        Match(collection.record(path), f'it quotes "{text}"')
        for *_, path, text in sorted(found, reverse=True)
    ]
