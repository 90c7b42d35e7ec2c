"""Answering a question by words, by subject and by meaning, and through other programs."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from posixpath import basename, dirname
from typing import NamedTuple

from learning_hooks.core.locations import Location, thoughts_location
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.schema import PLAIN, category_name
from learning_hooks.core.wording import shorten
from learning_hooks.recall.about import find_about
from learning_hooks.repo.revision import revision
from learning_hooks.repo.root import repository_name
from learning_hooks.search.backends.backend import BackendFailed, Hit
from learning_hooks.search.backends.enabled import (
    PendingAnswers,
    list_enabled_backends,
    list_enabled_programs,
    warn_of_failure,
)
from learning_hooks.search.backends.semantic import Nearness, Semantic
from learning_hooks.search.collection import Collection
from learning_hooks.search.passages import find_best_passage
from learning_hooks.search.ranking import ENOUGH
from learning_hooks.search.record import Record
from learning_hooks.search.words import QuerySearch
from learning_hooks.staleness.marks import stale_marks

_CANDIDATES = 25  # by words, and as many by meaning
_TIE = 0.95  # of the better score
# What the best match by words adds to a cosine: little if it is weak, since meaning then knows better.
_WEAK_WORDS = 0.2
_FULL_WORDS = 4.0
_NEAR = 0.46  # the least cosine of a real answer
_NEAR_BY_WORDS = 0.2  # what the query's words add to that cosine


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
    project: str | None = None  # the name of its repository, unless only another program knows it


class Match(NamedTuple):
    record: Record
    score: float
    weak: bool | None = False  # None if it is left to be worked out for the few that are shown
    backend: str = "local"


class Recaller:
    """Answers one question from one repository. Making it brings that repository's index up to date."""

    def __init__(self, collection: Collection, question: Question) -> None:
        self.collection = collection
        self.question = question
        self._about = find_about(collection, question.about) if question.about else None
        self.words: QuerySearch | None = None  # None if the query has no word to search for
        if question.query.strip():
            words = QuerySearch(collection, question.query)
            if words.terms:
                self.words = words

    def results(self) -> list[Result]:
        """Search with every back end that is on."""
        question = self.question
        repository = self.collection.repository
        if not self.words:
            return self.describe_matches(rank_matches(self.list_matches())[: question.limit])
        pending = PendingAnswers(
            list_enabled_programs(repository), lambda program: program.search(question.query, question.limit)
        )
        matches = self._add_meaning(self.words, self.list_matches())
        local = self.describe_matches(rank_matches(matches)[: question.limit])
        local_paths = {result.path for result in local}
        rankings = [local]
        for backend, hits in pending.wait_and_warn(repository).items():
            remote = self._describe_hits(self.words, backend, hits)
            rankings.append([result for result in remote if result.path not in local_paths])
        # Their scores cannot be compared, so the back ends take turns.
        merged: dict[str, Result] = {}
        for results_at_rank in zip_longest(*rankings):
            for result in results_at_rank:
                if result:
                    merged.setdefault(result.path, result)
        return list(merged.values())[: question.limit]

    def list_matches(self) -> list[Match]:
        """List what the index alone finds, in no order."""
        if self.words:
            best = self.words.find_best(self._is_wanted, max(_CANDIDATES, self.question.limit))
            return [Match(record, score, weak=None) for record, score in best]
        if self._about is None:
            matches = [Match(record, 1.0) for record in self.collection.records()]
        else:
            matches = [Match(record, score, is_weak) for record, (score, is_weak) in self._about.items()]
        matches = [match for match in matches if self._is_wanted(match.record)]
        query = self.question.query.strip().casefold()
        if not query:
            return matches
        # It has only punctuation or the commonest words, so look for the very text.
        return [
            match
            for match in matches
            if query in visible_text(match.record.copy().shown.document.text).casefold()
        ]

    def _add_meaning(self, words: QuerySearch, by_words: list[Match]) -> list[Match]:
        """Fuse the scores by words with the nearness in meaning, if the semantic back end is on."""
        nearness = self._measure_nearness()
        if not nearness:
            return by_words
        weight = 0.0  # of a score by words
        if by_words:
            best_share = words.measure_overlap(by_words[0].record).share
            weight = _WEAK_WORDS if best_share < ENOUGH else _FULL_WORDS * best_share
            weight /= by_words[0].score or 1
        scores = {match.record: match.score for match in by_words}
        records = self.collection.records(nearness)
        records.sort(key=lambda record: nearness[record.path], reverse=True)
        nearest = (record for record in records if self._is_wanted(record))
        for record in islice(nearest, max(_CANDIDATES, self.question.limit)):
            if record not in scores:
                scores[record] = words.score(record)
        matches = []
        for record, score in scores.items():
            near = nearness.get(record.path, Nearness(0, 0))
            share = words.measure_overlap(record).share
            is_weak = share < ENOUGH and near.plain + _NEAR_BY_WORDS * share < _NEAR
            fused = max(near.distinct + weight * score, 0)
            backend = "local" if score else Semantic.name
            matches.append(Match(record, fused, is_weak, backend))
        return matches

    def _measure_nearness(self) -> dict[str, Nearness]:
        repository = self.collection.repository
        for backend in list_enabled_backends(repository):
            if isinstance(backend, Semantic) and self.collection.locations:
                try:
                    return backend.measure_nearness(self.collection, self.question.query)
                except BackendFailed as error:
                    warn_of_failure(repository, backend.name, error)
        return {}

    def _is_wanted(self, record: Record) -> bool:
        question = self.question
        if self._about is not None and record not in self._about:
            return False
        if record.retired and not question.archived:
            return False
        # Some repositories write a category as its folder's whole path.
        if question.category and basename(record.category) != basename(category_name(question.category)):
            return False
        if question.type and record.type != question.type.lower():
            return False
        return all(category_name(tag) in map(category_name, record.tags) for tag in question.tags)

    def describe_matches(self, matches: list[Match]) -> list[Result]:
        marks = stale_marks(self.collection.repository, [match.record for match in matches])
        return [self._describe_match(match, marks.get(match.record.path, "")) for match in matches]

    def _describe_match(self, match: Match, stale_mark: str = "") -> Result:
        record = match.record
        repository = self.collection.repository
        literal = self.question.query.strip()
        if self.question.about:
            literal = basename(self.question.about.rstrip("/"))
        importance = self.words.importance if self.words else {}
        line, snippet = find_best_passage(record.shown, importance, literal)
        is_weak = match.weak
        if is_weak is None and self.words:
            is_weak = self.words.measure_overlap(record).share < ENOUGH
        return Result(
            record.shown.path,
            line,
            record.topic,
            snippet,
            round(match.score, 3),
            match.backend,
            revision(repository.root, record.path, record.unmasked.document.encode()),
            bool(is_weak),
            repository.secrets.hide(stale_mark.removeprefix("stale: ")) or None,
            repository.secrets.hide(record.retired) or None,
            repository_name(repository.root),
        )

    def _describe_hits(self, words: QuerySearch, backend: str, hits: list[Hit]) -> Iterator[Result]:
        """Turn what another program found into results. It may know files of other repositories."""
        collection = self.collection
        repository = collection.repository
        for hit in hits:
            path = repository.relative(hit.location) if hit.on_disk else hit.location
            if path in collection.locations:
                record = collection.record(path)
            elif not self._may_show(path):
                continue
            elif not hit.on_disk:
                path, topic, text = map(repository.secrets.mask, (path, hit.topic, hit.snippet))
                weak = words.measure_share_in(f"{topic}\n{text}") < ENOUGH
                yield Result(path, 1, topic, shorten(visible_text(text), 240), 0, backend, weak=weak)
                continue
            elif path.startswith("../"):
                # It is read afresh: an excerpt can cut a secret so that it is not recognised.
                record = collection.make_record(Location(path, dirname(path), PLAIN), repository.read)
            else:
                continue
            if record.readable and self._is_wanted(record):
                weak = words.measure_share_in(record.shown.document.text) < ENOUGH
                result = self._describe_match(Match(record, 0, weak, backend))
                if path not in collection.locations:
                    result = result._replace(project=None)
                yield result

    def _may_show(self, path: str) -> bool:
        """Judge a file of another repository by its path alone."""
        question = self.question
        location = thoughts_location(path)
        if question.about or question.category or question.type or question.tags:
            return False
        if location and self.collection.leaves_out(location):
            return False
        return question.archived or not (location or Location(path, "", PLAIN)).archived


def rank_matches(matches: list[Match]) -> list[Match]:
    """Sort them. Nearly equal scores count as one, within which priority and confirmations decide."""
    rows = []
    level = float("inf")  # the best score of those that count as one
    for match in sorted(matches, key=lambda match: (-match.score, match.record.path)):
        if match.score < _TIE * level:
            level = match.score
        order = (level, match.record.tie_breakers, match.score, match.record.date)
        rows.append((order, match._replace(score=level)))
    rows.sort(key=lambda row: row[0], reverse=True)
    return [match for _, match in rows]
