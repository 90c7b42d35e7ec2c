"""Quoted names that the repository itself defined, and that are gone or in another file.

Reading every old version of every file would take most of a review. So a name is looked for only in the files
as they were when the learning was written or edited.
"""

import re
from bisect import bisect_right
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor
from learning_hooks.core.references import is_identifier, split_words
from learning_hooks.repo.removals import Removals, Revision
from learning_hooks.staleness.citations import Citations
from learning_hooks.staleness.losses import LossKind, Suspicion
from learning_hooks.staleness.lost_definitions import (
    Departure,
    find_lost_anchors,
    find_new_homes,
    read_definition,
)
from learning_hooks.staleness.source_words import find_absent, find_in_code, is_source, is_test

_MOST_QUOTES = 300  # of one learning that are followed up, since each means parsing a file
_CALL = re.compile(rb"\b(\w++)\(")


class _Quote(NamedTuple):
    """A learning's reliance on a name that some file has dropped."""

    citations: Citations
    place: Anchor  # that file, and the name
    lines: list[int]


def find_lost_names(learnings: list[Citations], removals: Removals) -> dict[str, list[Suspicion]]:
    """Return, by learning, the names that it quotes and that have left the file which defined them."""
    search = _NameSearch(learnings, removals)
    quotes, absent_names = search.find_quotes()
    departures = find_lost_anchors(search.keep_definitions({quote.place for quote in quotes}), removals)
    maybe_moved = [departure for place, departure in departures.items() if place.name not in absent_names]
    new_homes = find_new_homes(maybe_moved, removals, in_same_commit=True)
    if not removals.is_complete:
        return {}
    suspicions: dict[str, dict[str, Suspicion]] = {}
    quotes = [quote for quote in quotes if quote.place in departures]
    for citations, place, lines in sorted(quotes, key=lambda quote: _rank_as_home(departures[quote.place])):
        departure = departures[place]
        if place.name in absent_names or departure in new_homes:
            suspicion = Suspicion(LossKind.IDENTIFIER, place.name, place.name, lines, departure.age)
            suspicion = suspicion._replace(held_by=departure.anchor.path, moved_to=new_homes.get(departure))
            suspicions.setdefault(citations.learning.path, {}).setdefault(place.name, suspicion)
    return {path: list(by_name.values()) for path, by_name in suspicions.items()}


def _rank_as_home(departure: Departure) -> tuple[bool, int, str]:
    """Of several files that defined a name, the one to report is no test, and had it last."""
    return is_test(departure.anchor.path), departure.age, departure.anchor.path


class _NameSearch:
    def __init__(self, learnings: list[Citations], removals: Removals) -> None:
        self._learnings = learnings
        self._removals = removals
        self._old_blobs: dict[Anchor, str] = {}  # for each dropped name, a version of the file that had it

    def find_quotes(self) -> tuple[list[_Quote], set[str]]:
        """Return the quotes of names that are gone or may have moved, and the names that are gone."""
        quotes = self._search_cited_files()
        central_names: set[str] = set()
        for citations in self._learnings:
            central_names.update(citations.central_names)
        # One commit is less to read than the head's files, and a history is more.
        if len(self._removals.commits) == 1:
            quotes += self._search_all_files(central_names)
            absent_names = find_absent({quote.place.name for quote in quotes}, self._removals)
        else:
            absent_names = find_absent(central_names | {quote.place.name for quote in quotes}, self._removals)
            quotes += self._search_all_files(central_names & absent_names)
        kept = []
        counts = Counter[str]()  # by learning
        for quote in quotes:
            counts[quote.citations.learning.path] += 1
            if counts[quote.citations.learning.path] > _MOST_QUOTES:
                continue
            if quote.place.name in absent_names:
                kept.append(quote)
            # If the whole file went, that is the item.
            elif (
                quote.place.path in self._removals.files and quote.place.name in quote.citations.central_names
            ):
                lines = _list_lines_with_file(quote)
                if lines:
                    kept.append(quote._replace(lines=lines))
        return kept, absent_names

    def _search_cited_files(self) -> list[_Quote]:
        """Find the names that a learning quotes and that a file which it cites has dropped."""
        ages_by_file: dict[str, set[int]] = {}
        words_by_file: dict[str, set[bytes]] = {}
        citing: dict[str, list[Citations]] = {}
        for citations in self._learnings:
            files = self._list_cited_files(citations)
            if not files:
                continue
            ages = self._list_ages(citations)
            words = _list_name_like_words(citations)
            for file in files:
                ages_by_file.setdefault(file, set()).update(ages)
                words_by_file.setdefault(file, set()).update(words)
                citing.setdefault(file, []).append(citations)
        sorted_ages = {file: sorted(ages) for file, ages in ages_by_file.items()}
        quotes = []
        for place in self._find_dropped_words(sorted_ages, words_by_file):
            quotes += _list_quotes(place, citing[place.path])
        return quotes

    def _search_all_files(self, names: set[str]) -> list[_Quote]:
        """Find those of the learnings' central `names` that any file has dropped."""
        ages: set[int] = set()
        quoting: dict[str, list[Citations]] = {}
        for citations in self._learnings:
            for name in citations.central_names & names:
                if name in citations.names:
                    ages.update(self._list_ages(citations))
                    quoting.setdefault(name, []).append(citations)
        if not quoting:
            return []
        files = [path for path in self._removals.revisions if is_source(path, self._removals)]
        words = {name.encode() for name in quoting}
        quotes = []
        for place in self._find_dropped_words(
            dict.fromkeys(files, sorted(ages)), dict.fromkeys(files, words)
        ):
            quotes += _list_quotes(place, quoting[place.name])
        return quotes

    def _list_cited_files(self, citations: Citations) -> set[str]:
        files: set[str] = set()
        for cited in citations.paths:
            files.update(self._removals.list_revised_ending(cited))
        return {file for file in files if is_source(file, self._removals)}

    def _list_ages(self, citations: Citations) -> list[int]:
        """Return the commits at which the learning was written or edited, by git and by its own date."""
        learning = citations.learning
        ages = [revision.age for revision in self._removals.revisions.get(learning.path, ())]
        return [*ages, self._removals.find_age_on(str(learning.date or ""))]

    def _find_dropped_words(
        self, ages_by_file: dict[str, list[int]], words_by_file: dict[str, set[bytes]]
    ) -> list[Anchor]:
        """Return the words that each file had at one of its ages, and does not have now."""
        head = self._removals.files
        files_by_blob: dict[str, list[str]] = {}
        for file, ages in ages_by_file.items():
            for blob in _list_blobs_at(self._removals.revisions[file], ages) - {head.get(file, "")}:
                files_by_blob.setdefault(blob, []).append(file)
        old_words: dict[str, dict[bytes, str]] = {}  # by file, each word with a blob that had it
        for blob, content in self._removals.read_blobs(files_by_blob):
            for file in files_by_blob[blob]:
                for word in find_in_code(words_by_file[file], content):
                    old_words.setdefault(file, {}).setdefault(word, blob)
        contents = dict(self._removals.read_blobs(head.get(file, "") for file in old_words))
        dropped = []
        for file, blobs_by_word in old_words.items():
            if file in head and head[file] not in contents:
                continue  # it is too large to read, or no longer text
            kept_words = find_in_code(set(blobs_by_word), contents.get(head.get(file, ""), b""))
            for word in sorted(blobs_by_word.keys() - kept_words):
                place = Anchor(file, word.decode())
                self._old_blobs[place] = blobs_by_word[word]
                dropped.append(place)
        return dropped

    def keep_definitions(self, places: set[Anchor]) -> list[Anchor]:
        """Leave out the files that only used the name, so that their other versions need not be read."""
        texts = self._removals.read_texts(self._old_blobs[place] for place in places)
        return [place for place in places if read_definition(place, texts.get(self._old_blobs[place], ""))]


def _list_quotes(place: Anchor, learnings: list[Citations]) -> list[_Quote]:
    quotes = []
    for citations in learnings:
        if place.name in citations.learning.document.text:  # which spares most learnings the parser
            lines = citations.list_name_lines(place.name)
            if lines:
                quotes.append(_Quote(citations, place, lines))
    return quotes


def _list_name_like_words(citations: Citations) -> set[bytes]:
    """Return all that the learning could quote as a name, without parsing its Markdown."""
    content = citations.learning.document.text.encode(errors="replace")
    words = set(split_words(content))
    called = set(_CALL.findall(content))
    return {word for word in words if word in called or is_identifier(word.decode())}


def _list_blobs_at(revisions: list[Revision], ages: list[int]) -> set[str]:
    """Return a file's blobs just after the commits of these ages. A file that came later gives its first."""
    blobs = set()
    for newer, older in zip_longest(revisions, revisions[1:]):
        position = bisect_right(ages, newer.age)
        if position == len(ages):
            break
        if older is None:
            blobs.add(newer.before or newer.after)
        elif ages[position] <= older.age:
            blobs.update((newer.before, older.after))  # they differ where branches ran side by side
    return blobs


def _list_lines_with_file(quote: _Quote) -> list[int]:
    """Return the lines that give the name together with the file that had it."""
    file_lines = set()
    for cited, lines in quote.citations.paths.items():
        if f"/{quote.place.path}".endswith(f"/{cited}"):
            file_lines.update(lines)
    return [line for line in quote.lines if line in file_lines]
