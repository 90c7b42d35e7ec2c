"""The learnings that a person's prompt brings up."""

from learning_hooks.prose.sentences import split_sentences
from learning_hooks.prose.terms import terms
from learning_hooks.search.collection import Collection
from learning_hooks.search.ranking import STRONG_TERMS
from learning_hooks.search.record import Record, sort_by_priority
from learning_hooks.search.words import QuerySearch

_PROMPT_CHARACTERS = 4000
_CANDIDATES = 8
_OCCASION = 0.75  # of the terms of an `applies_when`


def find_for_prompt(collection: Collection, prompt: str) -> list[Record]:
    """Return the current learnings whose `applies_when` it names, then the one that it matches strongly."""
    prompt = prompt[:_PROMPT_CHARACTERS]
    # Sentence by sentence, since a long prompt holds nearly any few words somewhere.
    sentences = []
    for line in prompt.split("\n"):
        sentences += [set(terms(sentence)) for sentence in split_sentences(line)]
    records = []
    for record in collection.find_with("applies_when"):
        if not record.retired and any(_is_named(occasion, sentences) for occasion in record.applies_when):
            records.append(record)
    records = sort_by_priority(records)
    if len(set().union(*sentences)) >= STRONG_TERMS:
        strong_match = _find_strong_match(collection, prompt)
        if strong_match and strong_match not in records:
            records.append(strong_match)
    return records


def _is_named(occasion: str, sentences: list[set[str]]) -> bool:
    words = set(terms(occasion))
    return bool(words) and any(len(words & sentence) >= _OCCASION * len(words) for sentence in sentences)


def _find_strong_match(collection: Collection, prompt: str) -> Record | None:
    search = QuerySearch(collection, prompt)
    matches = search.find_best(lambda record: not record.retired, _CANDIDATES)
    if not matches:
        return None
    best, _ = matches[0]
    return best if search.measure_overlap(best).is_strong else None
