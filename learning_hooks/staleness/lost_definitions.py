"""Definitions that have left their file: when that happened, and where they are now."""

from collections.abc import Iterable
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor
from learning_hooks.core.definitions import find_definitions
from learning_hooks.core.languages import find_language
from learning_hooks.core.locations import is_markdown
from learning_hooks.repo.removals import Removals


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


def find_new_homes(departures: list[Departure], removals: Removals) -> dict[Departure, str]:
    """Return, for each definition that has moved, the one file that has it now."""
    arrivals: dict[Departure, list[str]] = {departure: [] for departure in departures}
    paths_by_blob: dict[str, list[str]] = {}
    kinds_of_file = {_describe_file(departure.anchor.path) for departure in departures}
    for path in removals.revisions:
        if path in removals.files and _describe_file(path) in kinds_of_file and not removals.is_note(path):
            paths_by_blob.setdefault(removals.files[path], []).append(path)
    for blob, content in removals.read_blobs(paths_by_blob):
        text = content.decode("utf-8-sig", "replace")
        for path in paths_by_blob[blob]:
            for departure in departures:
                if _has_arrived(departure, path, text, removals):
                    arrivals[departure].append(path)
    return {departure: paths[0] for departure, paths in arrivals.items() if len(paths) == 1}


def _describe_file(path: str) -> tuple[object, bool]:
    return find_language(path), is_markdown(path)


def _has_arrived(departure: Departure, path: str, text: str, removals: Removals) -> bool:
    """Tell whether the file has gained this definition, and not merely another of the same name."""
    if _describe_file(path) != _describe_file(departure.anchor.path):
        return False
    here = Anchor(path, departure.anchor.name)
    opening = read_opening(here, text)
    if not opening:
        return False
    revisions = removals.revisions[path]
    in_same_commit = [revision for revision in revisions if revision.age == departure.age]
    if not in_same_commit and opening != departure.opening:
        return False
    earlier_blob = revisions[-1].before
    return not read_opening(here, removals.read_texts([earlier_blob]).get(earlier_blob, ""))
