"""The learnings that match a text: a query, a prompt, or the output of a command that failed."""

from collections.abc import Callable, Iterable
from itertools import islice

from learning_hooks.prose.sentences import split_sentences
from learning_hooks.prose.terms import terms
from learning_hooks.search import ranking
from learning_hooks.search.collection import Collection
from learning_hooks.search.error_text import Output, Quote
from learning_hooks.search.record import Record

_MOST_TERMS = 64
_RERANKED = 25
_PROMPT_CHARACTERS = 4000
_MOST_JOINED = 2  # if more learnings name both pieces of an error, the pieces single none out
_OCCASION = 0.75  # of the terms of an `applies_when`


class WordSearch:
    def __init__(self, collection: Collection, query: str) -> None:
        self.terms = terms(query)[:_MOST_TERMS]
        self._collection, self._index = collection, collection.index_words()
        self.statistics = self._index.read_statistics(self.terms)

    @property
    def importance(self) -> dict[str, float]:
        return ranking.weigh_terms(self.terms, self.statistics)

    def best(self, wanted: Callable[[Record], bool], at_least: int = _RERANKED) -> list[tuple[Record, float]]:
        """With their scores, best first. SQLite picks the candidates, and our own ranking orders them."""
        paths = filter(self._collection.locations.__contains__, self._index.search_terms(self.terms))
        candidates = islice(filter(wanted, map(self._collection.record, paths)), at_least)
        scored = ((record, self.score(record)) for record in candidates)
        return sorted(scored, key=lambda each: (-each[1], each[0].path))

    def score(self, record: Record) -> float:
        return ranking.score_parts(self.terms, self._index.read_parts(record.path), self.statistics)

    def overlap(self, record: Record) -> ranking.Overlap:
        return ranking.Overlap(self.terms, self._index.read_parts(record.path), self.statistics)

    def share_in(self, text: str) -> float:
        """Of the query, in a text that is not in the index."""
        lines = "\n".join(" ".join(terms(paragraph)) for paragraph in text.split("\n\n"))
        return ranking.Overlap(self.terms, ranking.Parts("", "", "", lines, ""), self.statistics).share


def for_prompt(collection: Collection, prompt: str) -> list[Record]:
    """The current learnings whose `applies_when` the prompt names, then the one that it matches strongly."""
    prompt = prompt[:_PROMPT_CHARACTERS]
    # Sentence by sentence, since a long prompt holds nearly any few words somewhere.
    sentences = []
    for line in prompt.split("\n"):
        sentences += [set(terms(sentence)) for sentence in split_sentences(line)]
    said = set().union(*sentences)

    def is_named(occasion: str) -> bool:
        words = set(terms(occasion))
        return bool(words & said) and any(len(words & each) >= _OCCASION * len(words) for each in sentences)

    named = (each for each in collection.find_with("applies_when") if any(map(is_named, each.applies_when)))
    found = sorted(
        (each for each in named if not each.retired),
        key=lambda each: (each.tie_breakers, each.date),
        reverse=True,
    )
    if len(said) >= ranking.STRONG_TERMS:
        search = WordSearch(collection, prompt)
        best = search.best(lambda record: not record.retired, _RERANKED // 3)[:1]
        found += [record for record, _ in best if record not in found and search.overlap(record).is_strong]
    return found


def for_error(collection: Collection, output: str) -> list[Record]:
    """The current learnings that quote an error in `output`, the fullest quote first."""
    printed = Output(output)

    def repeated(record: Record) -> int:
        return max(printed.repeats(Quote(*each)) for each in record.errors)

    if quoting := _strongest(collection.find_with("errors"), repeated):
        return quoting
    joined = _strongest(
        collection.find_with("error_pieces"), lambda record: printed.joins(*record.error_pieces)
    )
    return joined if len(joined) <= _MOST_JOINED else []


def _strongest(records: Iterable[Record], strength: Callable[[Record], int]) -> list[Record]:
    found = [(value, each) for each in records if (value := strength(each)) and not each.retired]
    found.sort(key=lambda each: (each[0], each[1].tie_breakers, each[1].date, each[1].path), reverse=True)
    return [record for _, record in found]
