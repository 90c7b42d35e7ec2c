"""The learnings about a file, a definition, a folder or a tag: `recall --about`."""

import os
import re
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor, list_anchors, parse_anchor
from learning_hooks.core.schema import category_name
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record
from learning_hooks.search.words import QuerySearch
from learning_hooks.triggers.related_guess import guess_related

# On the scale of `guess_related`
_TAGGED = 4.0
_INSIDE_FOLDER = 2.0
_ANCHORED = 8.0  # above the best of the others


class Relevance(NamedTuple):
    score: float
    is_weak: bool = False


def find_about(collection: Collection, subject: str) -> dict[Record, Relevance]:
    """Return the learnings about `subject`. If it is only a word and none is, return those that say it."""
    repository = collection.repository
    anchor = parse_anchor(subject)
    if anchor and "." not in anchor.path and not repository.tree.exists(anchor.path):
        anchor = None  # such as `std::fs`, or the tag `area:billing`
    path = _read_path(repository, anchor.path if anchor else subject)
    results = {}
    for guess in guess_related(collection, [path], weak_too=True):
        results[guess.record] = Relevance(guess.score, is_weak=not guess.is_strong)

    concept = category_name(subject.strip("[]#"))
    for record in collection.records():
        guessed = results.get(record, Relevance(0)).score
        inside = [entry for entry in (*record.cited, *record.applies_to) if f"/{path}/" in f"/{entry}"]
        if concept in map(category_name, (*record.tags, *record.wikilinks)):
            results[record] = Relevance(guessed + _TAGGED)
        elif inside:
            results[record] = Relevance(max(guessed, _INSIDE_FOLDER + min(len(inside), 5) / 5))
    if not results and "/" not in path and not repository.tree.exists(path):
        results = _find_mentions(collection, subject)

    top_score = _ANCHORED + max((result.score for result in results.values()), default=0)
    for record in collection.find_with("applies_to"):
        if anchor:
            is_anchored = _is_anchored_at(record, Anchor(path, anchor.name))
        else:
            is_anchored = _is_anchored_in(record, path) or _is_anchored_at(record, Anchor("", subject))
        if is_anchored:
            results[record] = Relevance(top_score)
    return results


def _read_path(repository: Repository, typed: str) -> str:
    """A path that exists is read from the working directory, and any other from the repository's top."""
    if os.path.lexists(repository.absolute(typed)):
        typed = repository.relative(typed)
    return typed.replace("\\", "/").removeprefix("./").rstrip("/")


def _find_mentions(collection: Collection, subject: str) -> dict[Record, Relevance]:
    """Return the learnings that hold every word of `subject`."""
    search = QuerySearch(collection, subject)
    matches = search.find_best(
        lambda record: search.measure_overlap(record).is_whole, len(collection.locations)
    )
    return {record: Relevance(score) for record, score in matches}


def _is_anchored_in(record: Record, path: str) -> bool:
    return any(anchor.path == path for anchor in list_anchors(record.applies_to))


def _is_anchored_at(record: Record, wanted: Anchor) -> bool:
    """Tell whether it has that anchor. `Gateway` and `refund` both find `Gateway.refund`, and the reverse.

    An empty path stands for any file.
    """
    wanted_names = set(re.split(r"[.:]+", wanted.name))
    for anchor in list_anchors(record.applies_to):
        names = set(re.split(r"[.:]+", anchor.name))
        if wanted.path in ("", anchor.path) and (names <= wanted_names or wanted_names <= names):
            return True
    return False
