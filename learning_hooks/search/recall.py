"""Searching the learnings by words or by subject, locally and through the back ends."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from posixpath import basename
from typing import NamedTuple

from learning_hooks.core.markdown import visible_text
from learning_hooks.core.schema import category_name
from learning_hooks.core.wording import shortened
from learning_hooks.prose.terms import terms
from learning_hooks.repo.revision import revision
from learning_hooks.search import ranking
from learning_hooks.search.backends.backend import Hit
from learning_hooks.search.backends.enabled import ask_backends, without_failures
from learning_hooks.search.collection import Collection, record_outside
from learning_hooks.search.passages import best_passage
from learning_hooks.search.record import Record
from learning_hooks.search.relevance import related
from learning_hooks.secrets.mask import mask

_MOST_TERMS = 64
_RERANKED = 25
_TIE = 0.95  # of the better score
# On the scale of a cited file, which scores from 2 for its bare name to 6 for `applies_to`.
_TAGGED, _INSIDE_FOLDER, _MENTIONED = 4.0, 2.0, 1.0


class Question(NamedTuple):
    query: str = ""
    about: str | None = None
    category: str | None = None
    type: str | None = None
    tags: tuple[str, ...] = ()
    limit: int = 5
    archived: bool = False


class Result(NamedTuple):
    path: str
    line: int
    topic: str
    snippet: str
    score: float
    backend: str
    revision: str | None = None


class Recaller:
    def __init__(self, collection: Collection, question: Question) -> None:
        self.collection, self.question = collection, question
        self._terms = terms(question.query)[:_MOST_TERMS]
        self._about = scores_about(collection, question.about) if question.about else None
        self._importance: dict[str, float] = {}

    def results(self) -> list[Result]:
        question, repository = self.question, self.collection.repository
        self.collection.word_index()  # before any thread starts, since indexing may fork
        answers = ask_backends(
            repository, lambda backend: backend.search(question.query, question.limit) if self._terms else []
        )
        ranked = self._with_ties_broken(self._local())[: question.limit]
        local = [self._result(record, score, "local") for record, score in ranked]
        remote = [
            list(self._remote(name, hits)) for name, hits in without_failures(repository, answers()).items()
        ]
        known = {result.path for result in local}
        added = [[each for each in results if each.path not in known] for results in remote]
        merged = {each.path: each for row in zip_longest(local, *added) for each in row if each}
        return list(merged.values())[: question.limit]

    def _local(self) -> list[tuple[Record, float]]:
        collection, query = self.collection, self.question.query.strip()
        if self._terms:
            statistics = collection.word_index().statistics(self._terms)
            self._importance = {term: ranking.importance(term, statistics) for term in self._terms}
            best = islice(
                self._wanted(collection.word_index().matching(self._terms)),
                max(_RERANKED, self.question.limit),
            )
            return [
                (record, ranking.score(self._terms, collection.word_index().parts(record.path), statistics))
                for record in best
            ]
        records = self._wanted(collection.locations if self._about is None else self._about)
        if query:  # only punctuation or the commonest words, so look for the very text
            records = (
                record for record in records if query.casefold() in record.unmasked.document.text.casefold()
            )
        return [(record, self._about[record.path] if self._about else 1.0) for record in records]

    def _wanted(self, paths: Iterable[str]) -> Iterator[Record]:
        collection = self.collection
        for path in filter(collection.locations.__contains__, paths):
            is_listed = self.question.archived or collection.is_current(path)
            is_on_subject = self._about is None or path in self._about
            if is_listed and is_on_subject and self._passes_filters(collection.record(path)):
                yield collection.record(path)

    def _passes_filters(self, record: Record) -> bool:
        question = self.question
        # Some repositories write a category as its folder's whole path.
        if question.category and basename(record.category) != basename(category_name(question.category)):
            return False
        if question.type and record.type != question.type.lower():
            return False
        return all(category_name(tag) in map(category_name, record.tags) for tag in question.tags)

    @staticmethod
    def _with_ties_broken(scored: list[tuple[Record, float]]) -> list[tuple[Record, float]]:
        """Nearly equal scores count as one, within which priority and confirmations decide."""
        ranked, level = [], float("inf")
        for record, score in sorted(scored, key=lambda each: (-each[1], each[0].path)):
            level = level if score >= _TIE * level else score
            ranked.append((level, record.tie_breakers, score, record.date, record))
        ranked.sort(key=lambda each: each[:4], reverse=True)
        return [(record, level) for level, *_, record in ranked]

    def _result(self, record: Record, score: float, backend: str) -> Result:
        about = self.question.about
        literal = basename(about.rstrip("/")) if about else self.question.query.strip()
        line, snippet = best_passage(record.shown, self._importance, literal)
        return Result(
            record.shown.path,
            line,
            record.topic,
            snippet,
            round(score, 3),
            backend,
            revision(self.collection.repository.root, record.path, record.unmasked.document.encode()),
        )

    def _remote(self, backend: str, hits: list[Hit]) -> Iterator[Result]:

        question, repository = self.question, self.collection.repository
        filtered = question.about or question.category or question.type or question.tags
        for hit in hits:
            path = repository.relative(hit.location) if hit.on_disk else hit.location
            if path in self.collection.locations:
                yield from (self._result(record, 0, backend) for record in self._wanted([path]))
            elif filtered or ("/archive/" in path and not question.archived):
                continue
            elif not hit.on_disk:
                yield Result(path, 1, hit.topic, shortened(visible_text(mask(hit.snippet)), 240), 0, backend)
            # A file on this machine is read afresh: an excerpt can cut a secret so that it is not recognised.
            elif path.startswith("../") and (record := record_outside(repository, path)).readable:
                yield self._result(record, 0, backend)


def scores_about(collection: Collection, subject: str) -> dict[str, float]:
    repository = collection.repository
    path = (
        repository.relative(subject)
        if os.path.lexists(repository.absolute(subject))
        else subject.replace("\\", "/")
    )
    path = path.removeprefix("./").rstrip("/")
    scores = {each.record.path: each.score for each in related(collection, [path], weak_too=True)}
    concept = category_name(subject.strip("[]#"))
    for record in collection.records():
        if concept in map(category_name, (*record.tags, *record.wikilinks)):
            scores[record.path] = scores.get(record.path, 0) + _TAGGED
        elif inside := sum(f"/{path}/" in f"/{each}/" for each in (*record.cited, *record.applies_to)):
            scores.setdefault(record.path, _INSIDE_FOLDER + min(inside, 5) / 5)
    is_path = "/" in path or repository.tree.exists(path)
    return scores if scores or is_path else dict.fromkeys(_mentioning(collection, subject), _MENTIONED)


def _mentioning(collection: Collection, subject: str) -> list[str]:
    words, index = set(terms(subject)), collection.word_index()
    candidates = index.matching(sorted(words)) if words else ()
    return [path for path in candidates if words.issubset(" ".join(index.parts(path)).split())]
