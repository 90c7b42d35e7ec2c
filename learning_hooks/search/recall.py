"""Answering a question by words, by subject and by meaning, and through other programs."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, zip_longest
from posixpath import basename, dirname
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor, parse_anchor
from learning_hooks.core.locations import Location, thoughts_location
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.schema import PLAIN, category_name
from learning_hooks.core.wording import shortened
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.revision import revision
from learning_hooks.search.anchored import is_anchored_at, is_anchored_in
from learning_hooks.search.backends.backend import BackendFailed, Hit
from learning_hooks.search.backends.enabled import ask_programs, enabled_backends, without_failures
from learning_hooks.search.backends.semantic import Nearness, Semantic
from learning_hooks.search.collection import Collection
from learning_hooks.search.matching import WordSearch
from learning_hooks.search.passages import best_passage
from learning_hooks.search.ranking import ENOUGH
from learning_hooks.search.record import Record
from learning_hooks.search.related_guess import guess_related
from learning_hooks.search.stale_marks import stale_marks

_CANDIDATES = 25  # by words, and as many by meaning
_TIE = 0.95  # of the better score
# What the best match by words adds to a cosine: little if it is weak, since meaning then knows better.
_WEAK_WORDS, _FULL_WORDS = 0.2, 4.0
_NEAR, _NEAR_BY_WORDS = 0.46, 0.2  # the least cosine of a real answer, and what the query's words add to it
# On the scale of `guess_related`.
_TAGGED, _INSIDE_FOLDER = 4.0, 2.0
_ANCHORED = 8.0  # above the best of the others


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
    weak: bool = False  # little of the question is in it, so it may be no answer
    stale: str | None = None  # what it relies on that is gone
    retired: str | None = None  # why it no longer counts


class _Found(NamedTuple):
    record: Record
    score: float
    weak: bool = False
    backend: str = "local"


class Recaller:
    def __init__(self, collection: Collection, question: Question) -> None:
        self.collection, self.question = collection, question
        self._about = _found_about(collection, question.about) if question.about else None

    @cached_property
    def _words(self) -> WordSearch | None:
        search = WordSearch(self.collection, self.question.query) if self.question.query.strip() else None
        return search if search and search.terms else None

    def results(self) -> list[Result]:
        question, repository = self.question, self.collection.repository
        words = self._words  # before any thread starts, since indexing may fork
        answers = (
            ask_programs(repository, lambda each: each.search(question.query, question.limit))
            if words
            else dict
        )
        ranked = _with_ties_broken(self._by_query(words) if words else self._listed())[: question.limit]
        stale = stale_marks(repository, (each.record for each in ranked))
        local = [self._result(each, stale.get(each.record.path)) for each in ranked]
        known = {result.path for result in local}
        added = [
            [each for each in self._remote(name, hits) if each.path not in known]
            for name, hits in without_failures(repository, answers()).items()
        ]
        merged = {each.path: each for row in zip_longest(local, *added) for each in row if each}
        return list(merged.values())[: question.limit]

    def _listed(self) -> list[_Found]:
        found = (
            self._about.values()
            if self._about is not None
            else (_Found(each, 1.0) for each in self.collection.records())
        )
        wanted = [each for each in found if self._is_wanted(each.record)]
        if not (query := self.question.query.strip().casefold()):
            return wanted
        # Only punctuation or the commonest words, so look for the very text.
        return [
            each
            for each in wanted
            if query in visible_text(each.record.afresh().shown.document.text).casefold()
        ]

    def _by_query(self, words: WordSearch) -> list[_Found]:
        count = max(_CANDIDATES, self.question.limit)
        scores = dict(words.best(self._is_wanted, count))
        shares = {record: words.overlap(record).share for record in scores}
        if not (nearness := self._nearness()):
            return [_Found(record, score, shares[record] < ENOUGH) for record, score in scores.items()]
        nearest = map(self.collection.record, sorted(nearness, key=nearness.__getitem__, reverse=True))
        best = next(iter(scores), None)
        weight = best and (_WEAK_WORDS if shares[best] < ENOUGH else _FULL_WORDS * shares[best]) / (
            scores[best] or 1
        )
        found = []
        for record in dict.fromkeys([*scores, *islice(filter(self._is_wanted, nearest), count)]):
            near = nearness.get(record.path, Nearness(0, 0))
            score = scores[record] if record in scores else words.score(record)
            share = shares[record] if record in shares else words.overlap(record).share
            is_weak = share < ENOUGH and near.plain + _NEAR_BY_WORDS * share < _NEAR
            fused = max(near.distinct + (weight or 0) * score, 0)
            found.append(_Found(record, fused, is_weak, "local" if score else Semantic.name))
        return found

    def _nearness(self) -> dict[str, Nearness]:
        repository = self.collection.repository
        for backend in enabled_backends(repository):
            if isinstance(backend, Semantic) and self.collection.locations:
                try:
                    return backend.nearness(self.collection, self.question.query)
                except BackendFailed as error:
                    without_failures(repository, {backend.name: error})
        return {}

    def _is_wanted(self, record: Record) -> bool:
        question = self.question
        if (self._about is not None and record.path not in self._about) or (
            record.retired and not question.archived
        ):
            return False
        # Some repositories write a category as its folder's whole path.
        if question.category and basename(record.category) != basename(category_name(question.category)):
            return False
        if question.type and record.type != question.type.lower():
            return False
        return all(category_name(tag) in map(category_name, record.tags) for tag in question.tags)

    def _result(self, found: _Found, stale: str | None = None) -> Result:
        record, about, hide = found.record, self.question.about, self.collection.repository.secrets.hide
        literal = basename(about.rstrip("/")) if about else self.question.query.strip()
        line, snippet = best_passage(record.shown, self._words.importance if self._words else {}, literal)
        return Result(
            record.shown.path,
            line,
            record.topic,
            snippet,
            round(found.score, 3),
            found.backend,
            revision(self.collection.repository.root, record.path, record.unmasked.document.encode()),
            found.weak,
            stale and hide(stale.removeprefix("stale: ")),
            hide(record.retired) or None,
        )

    def _remote(self, backend: str, hits: list[Hit]) -> Iterator[Result]:
        collection, repository, words = self.collection, self.collection.repository, self._words
        assert words, "a program is asked only for words"
        for hit in hits:
            path = repository.relative(hit.location) if hit.on_disk else hit.location
            if path in collection.locations:
                record = collection.record(path)
            elif not self._may_show(path):
                continue
            elif not hit.on_disk:
                path, topic, text = (
                    collection.repository.secrets.mask(each) for each in (path, hit.topic, hit.snippet)
                )
                weak = words.share_in(f"{topic}\n{text}") < ENOUGH
                yield Result(path, 1, topic, shortened(visible_text(text), 240), 0, backend, weak=weak)
                continue
            elif path.startswith("../"):
                # It is read afresh: an excerpt can cut a secret so that it is not recognised.
                record = collection.record_of(Location(path, dirname(path), PLAIN), repository.read)
            else:
                continue
            if record.readable and self._is_wanted(record):
                weak = words.share_in(record.shown.document.text) < ENOUGH
                yield self._result(_Found(record, 0, weak, backend))

    def _may_show(self, path: str) -> bool:
        """For a file of another repository, going by its path alone."""
        question, location = self.question, thoughts_location(path)
        if question.about or question.category or question.type or question.tags:
            return False
        if location and self.collection.leaves_out(location):
            return False
        return question.archived or not (location or Location(path, "", PLAIN)).archived


def _with_ties_broken(found: list[_Found]) -> list[_Found]:
    """Nearly equal scores count as one, within which priority and confirmations decide."""
    ranked, level = [], float("inf")
    for each in sorted(found, key=lambda each: (-each.score, each.record.path)):
        level = level if each.score >= _TIE * level else each.score
        ranked.append((level, each.record.tie_breakers, each.score, each.record.date, each))
    ranked.sort(key=lambda row: row[:4], reverse=True)
    return [each._replace(score=level) for level, *_, each in ranked]


def _found_about(collection: Collection, subject: str) -> dict[str, _Found]:
    """Return by path the learnings about a file, a definition, a folder or a tag, or else that say it."""
    repository = collection.repository
    anchor = parse_anchor(subject)
    if anchor and "." not in anchor.path and not repository.tree.exists(anchor.path):
        anchor = None  # such as `std::fs`, or the tag `area:billing`
    path = _read_path(repository, anchor.path if anchor else subject)
    results = {}
    for guess in guess_related(collection, [path], weak_too=True):
        results[guess.record.path] = _Found(guess.record, guess.score, not guess.is_strong)
    concept = category_name(subject.strip("[]#"))
    for record in collection.records():
        earlier = results[record.path].score if record.path in results else 0
        inside = [entry for entry in (*record.cited, *record.applies_to) if f"/{path}/" in f"/{entry}"]
        if concept in map(category_name, (*record.tags, *record.wikilinks)):
            results[record.path] = _Found(record, earlier + _TAGGED)
        elif inside:
            results[record.path] = _Found(record, max(earlier, _INSIDE_FOLDER + min(len(inside), 5) / 5))
    if not results and "/" not in path and not repository.tree.exists(path):
        search = WordSearch(collection, subject)
        mentioning = search.best(lambda record: search.overlap(record).is_whole, len(collection.locations))
        results = {record.path: _Found(record, score) for record, score in mentioning}
    top_score = _ANCHORED + max((result.score for result in results.values()), default=0)
    for record in collection.having("applies_to"):
        if anchor:
            is_anchored = is_anchored_at(record, Anchor(path, anchor.name))
        else:
            is_anchored = is_anchored_in(record, path) or is_anchored_at(record, Anchor("", subject))
        if is_anchored:
            results[record.path] = _Found(record, top_score)
    return results


def _read_path(repository: Repository, typed: str) -> str:
    """A path that exists is read from the working directory, and any other from the repository's top."""
    if os.path.lexists(repository.absolute(typed)):
        typed = repository.relative(typed)
    return typed.replace("\\", "/").removeprefix("./").rstrip("/")
