"""The learnings that a prompt calls for: by `applies_when`, or by a strong match with a title."""

import re
from itertools import islice

from learning_hooks.prose.terms import terms
from learning_hooks.search import ranking
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_MOST_CHARACTERS = 4000
_MOST_SENTENCES = 20
_MOST_TERMS = 64
_CANDIDATES = 5
_OF_THE_TASK = 0.75  # of the terms in `applies_when`
_OF_THE_PROMPT = 0.5
_LEAST_TERMS, _LEAST_IN_TITLE = 4, 2


def called_for(collection: Collection, prompt: str) -> list[Record]:
    prompt = prompt[:_MOST_CHARACTERS]
    # Sentence by sentence, since a long prompt holds nearly any few words somewhere.
    sentences = [set(terms(each)) for each in re.split(r"[.!?]\s|\n|。", prompt)[:_MOST_SENTENCES]]
    tasks = (
        (max(_share(terms(task), each) for task in record.applies_when for each in sentences), record)
        for record in collection.having("applies_when")
        if record.applies_when
    )
    declared = sorted(
        (each for each in tasks if each[0] >= _OF_THE_TASK),
        key=lambda each: (each[0], each[1].tie_breakers),
        reverse=True,
    )
    return [record for _, record in declared] or _strong_match(collection, terms(prompt))


def _share(task: list[str], sentence: set[str]) -> float:
    return len(sentence.intersection(task)) / len(set(task)) if task else 0


def _strong_match(collection: Collection, words: list[str]) -> list[Record]:
    """At most one: the learning whose title is in the prompt, and whose opening holds much of the rest."""
    query = list(dict.fromkeys(words))[:_MOST_TERMS]
    if len(query) < _LEAST_TERMS:
        return []
    index = collection.word_index()
    statistics = index.statistics(query)
    worth = {term: ranking.importance(term, statistics) for term in query}
    for path in islice(filter(collection.locations.__contains__, index.matching(query)), _CANDIDATES):
        parts = index.parts(path)
        in_title = worth.keys() & parts.title.split()
        in_opening = in_title | (worth.keys() & f"{parts.summary} {parts.lead}".split())
        share = sum(map(worth.__getitem__, in_opening)) / sum(worth.values())
        if len(in_title) >= _LEAST_IN_TITLE and len(in_opening) >= _LEAST_TERMS and share >= _OF_THE_PROMPT:
            return [collection.record(path)]
    return []
