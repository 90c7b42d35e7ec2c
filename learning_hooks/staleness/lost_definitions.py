"""Definitions that have left their file: when that happened, and where they are now."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor
from learning_hooks.core.definitions import find_definitions
from learning_hooks.core.languages import Language, find_language
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.references import split_words
from learning_hooks.repo.removals import Removals


class Departure(NamedTuple):
    """A definition leaving a file."""

    anchor: Anchor
    age: int  # of the commit
    source: str  # the definition as it was, without its spacing


class _Namesake(NamedTuple):
    """A definition at the head with the name of one that has left its file."""

    departure: Departure
    path: str
    source: str


def find_lost_anchors(anchors: Iterable[Anchor], removals: Removals) -> dict[Anchor, Departure]:
    """Return the anchors whose file, wherever it is now, has stopped defining their name."""
    homes = {}
    for anchor in anchors:
        if anchor.path in removals.revisions:
            homes[anchor] = removals.find_destination(anchor.path) or anchor.path
    texts = removals.read_texts(removals.files.get(home, "") for home in homes.values())
    places: dict[Anchor, list[Anchor]] = {}  # where each may have been last, the latest first
    for anchor, home in homes.items():
        blob = removals.files.get(home)
        if blob is None or (blob in texts and not find_definitions(home, texts[blob], anchor.name)):
            places[anchor] = [Anchor(home, anchor.name), anchor]
    departures = _find_departures({place for listed in places.values() for place in listed}, removals)
    lost: dict[Anchor, Departure] = {}
    for anchor, listed in places.items():
        for place in listed:
            if place in departures:
                lost.setdefault(anchor, departures[place])
    return lost


def _find_departures(anchors: Iterable[Anchor], removals: Removals) -> dict[Anchor, Departure]:
    """For names that their file does not define now, find the last commit before which it did."""
    waiting = {anchor: list(removals.revisions.get(anchor.path, ())) for anchor in anchors}
    departures = {}
    step = 4
    # A busy file has hundreds of versions, so they are read a few at a time, the newest first.
    while waiting:
        texts = removals.read_texts(revision.before for left in waiting.values() for revision in left[:step])
        for anchor, revisions in waiting.items():
            for revision in revisions[:step]:
                source = read_definition(anchor, texts.get(revision.before, ""))
                if source:
                    departures[anchor] = Departure(anchor, revision.age, source)
                    break
        waiting = {
            anchor: left[step:]
            for anchor, left in waiting.items()
            if anchor not in departures and left[step:]
        }
        step *= 2
    return departures


def read_definition(anchor: Anchor, text: str) -> str:
    """Return the definition of the name in `text`, without its spacing, or nothing if there is none."""
    definitions = find_definitions(anchor.path, text, anchor.name)
    if not definitions:
        return ""
    lines = text.split("\n")[definitions[0].first - 1 : definitions[0].last]
    return " ".join(" ".join(lines).split())


def find_new_homes(
    departures: list[Departure], removals: Removals, in_same_commit: bool = False
) -> dict[Departure, str]:
    """Return, for each definition that has moved, the one file that has it now.

    With `in_same_commit`, look only at the files that changed as it left.
    """
    if not departures:
        return {}
    paths = set(removals.revisions)
    if in_same_commit:
        ages = {departure.age for departure in departures}
        paths = {change.path for age in ages for change in removals.commits[age].changes}
    namesakes = _find_namesakes(departures, paths, removals)
    texts_before = removals.read_texts(_find_blob_before(namesake, removals) or "" for namesake in namesakes)
    homes: dict[Departure, list[str]] = {}
    for namesake in namesakes:
        departure, path, source = namesake
        # A name alone proves little. The file must have the same code, or have gained it in the same commit.
        blob_before = _find_blob_before(namesake, removals)
        here = Anchor(path, departure.anchor.name)
        has_gained_it = blob_before is not None and not read_definition(
            here, texts_before.get(blob_before, "")
        )
        if has_gained_it or source == departure.source:
            homes.setdefault(departure, []).append(path)
    return {departure: paths[0] for departure, paths in homes.items() if len(paths) == 1}


def _find_blob_before(namesake: _Namesake, removals: Removals) -> str | None:
    """Return its file as it was before the commit of the departure, or None if that commit left it alone."""
    for revision in removals.revisions[namesake.path]:
        if revision.age == namesake.departure.age:
            return revision.before
    return None


def _find_namesakes(departures: list[Departure], paths: set[str], removals: Removals) -> list[_Namesake]:
    """Return what those of `paths` that are in the same language now define under the departures' names."""
    # They go by the longest word of the name, which its new file must hold.
    by_word: dict[bytes, list[Departure]] = {}
    for departure in departures:
        words = split_words(departure.anchor.name.lower().encode(errors="replace"))
        by_word.setdefault(max(words, key=len, default=b""), []).append(departure)
    kinds_of_file = {_describe_file(departure.anchor.path) for departure in departures}
    paths_by_blob: dict[str, list[str]] = {}
    for path in sorted(paths & removals.files.keys()):
        if _describe_file(path) in kinds_of_file and not removals.is_note(path):
            paths_by_blob.setdefault(removals.files[path], []).append(path)
    namesakes = []
    for blob, content in removals.read_blobs(paths_by_blob):
        text = content.decode("utf-8-sig", "replace")
        for word in by_word.keys() & {b"", *split_words(content.lower())}:
            for departure, path in product(by_word[word], paths_by_blob[blob]):
                if _describe_file(path) != _describe_file(departure.anchor.path):
                    continue
                source = read_definition(Anchor(path, departure.anchor.name), text)
                if source:
                    namesakes.append(_Namesake(departure, path, source))
    return namesakes


def _describe_file(path: str) -> tuple[Language, bool]:
    return find_language(path), is_markdown(path)
