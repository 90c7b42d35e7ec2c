"""Definitions that have left their file: when that happened, and where they are now."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor
from learning_hooks.core.definitions import find_definitions
from learning_hooks.core.languages import Language, find_language
from learning_hooks.core.locations import is_markdown
from learning_hooks.repo.removals import Removals
from learning_hooks.staleness.source_words import split_words


class Departure(NamedTuple):
    """A definition leaving a file."""

    anchor: Anchor
    age: int  # of the commit
    opening: str  # the definition's first line, as it was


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
    departures = find_departures({place for listed in places.values() for place in listed}, removals)
    lost: dict[Anchor, Departure] = {}
    for anchor, listed in places.items():
        for place in listed:
            if place in departures:
                lost.setdefault(anchor, departures[place])
    return lost


def find_departures(anchors: Iterable[Anchor], removals: Removals) -> dict[Anchor, Departure]:
    """For names that their file does not define now, find the last commit before which it did."""
    waiting = {anchor: list(removals.revisions.get(anchor.path, ())) for anchor in anchors}
    departures = {}
    step = 4
    # A busy file has hundreds of versions, so they are read a few at a time, the newest first.
    while waiting:
        texts = removals.read_texts(revision.before for left in waiting.values() for revision in left[:step])
        for anchor, revisions in waiting.items():
            for revision in revisions[:step]:
                opening = read_opening(anchor, texts.get(revision.before, ""))
                if opening:
                    departures[anchor] = Departure(anchor, revision.age, opening)
                    break
        waiting = {
            anchor: left[step:]
            for anchor, left in waiting.items()
            if anchor not in departures and left[step:]
        }
        step *= 2
    return departures


def read_opening(anchor: Anchor, text: str) -> str:
    """Return the line of `text` that defines the anchor's name, or nothing if none does."""
    definitions = find_definitions(anchor.path, text, anchor.name)
    if not definitions:
        return ""
    return text.split("\n")[definitions[0].first - 1].strip()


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
    arrivals = _find_arrivals(departures, paths, removals)
    earlier_texts = removals.read_texts(removals.revisions[path][-1].before for _, path in arrivals)
    homes: dict[Departure, list[str]] = {}
    for departure, path in arrivals:
        earlier_text = earlier_texts.get(removals.revisions[path][-1].before, "")
        if not read_opening(
            Anchor(path, departure.anchor.name), earlier_text
        ):  # else it had its own all along
            homes.setdefault(departure, []).append(path)
    return {departure: paths[0] for departure, paths in homes.items() if len(paths) == 1}


def _find_arrivals(
    departures: list[Departure], paths: set[str], removals: Removals
) -> list[tuple[Departure, str]]:
    """Return each departure with each file of the same language that now has such a definition."""
    by_word: dict[
        bytes, list[Departure]
    ] = {}  # by the longest word of the name, which its new file must hold
    for departure in departures:
        words = split_words(departure.anchor.name.lower().encode(errors="replace"))
        by_word.setdefault(max(words, key=len, default=b""), []).append(departure)
    kinds_of_file = {_describe_file(departure.anchor.path) for departure in departures}
    paths_by_blob: dict[str, list[str]] = {}
    for path in sorted(paths & removals.files.keys()):
        if _describe_file(path) in kinds_of_file and not removals.is_note(path):
            paths_by_blob.setdefault(removals.files[path], []).append(path)
    arrivals = []
    for blob, content in removals.read_blobs(paths_by_blob):
        text = content.decode("utf-8-sig", "replace")
        for word in by_word.keys() & {b"", *split_words(content.lower())}:
            for departure, path in product(by_word[word], paths_by_blob[blob]):
                if _is_the_same_definition(departure, path, text, removals):
                    arrivals.append((departure, path))
    return arrivals


def _describe_file(path: str) -> tuple[Language, bool]:
    return find_language(path), is_markdown(path)


def _is_the_same_definition(departure: Departure, path: str, text: str, removals: Removals) -> bool:
    """A name alone proves little, so the file must have changed in the same commit or have the same line."""
    if _describe_file(path) != _describe_file(departure.anchor.path):
        return False
    changed_together = any(revision.age == departure.age for revision in removals.revisions[path])
    if not changed_together and departure.opening not in text:
        return False
    return bool(read_opening(Anchor(path, departure.anchor.name), text))
