"""Quoted names that the repository itself defined, and that are gone or in another file.

Reading every old version of every file would take most of a review. So a name is looked for only in the files
as they were when the learning was written or edited.
"""

import re
from bisect import bisect_right
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor
from learning_hooks.core.references import is_identifier
from learning_hooks.repo.removals import Removals, Revision
from learning_hooks.staleness.citations import Citations
from learning_hooks.staleness.losses import LossKind, Suspicion
from learning_hooks.staleness.lost_definitions import Departure, find_departures, find_new_homes, read_opening

_NOT_SOURCE = re.compile(
    r"(?i)\.(?:md|mdx|mdc|markdown|txt|rst|adoc|org|log|lock|jsonl|snap|map|patch|diff"
    r"|png|jpe?g|gif|webp|ico|svg|pdf|mp[34]|woff2?|ttf|zip|gz|wasm)$|-lock\.\w+$"
)
_TEST = re.compile(r"(?i)(?<![a-z])(?:tests?|specs?|fixtures?)(?![a-z])")
_COMMENT_LINE = re.compile(rb"[ \t]*(?:#[ \t]|//|/\*|\*[ \t]|--[ \t])")
_WORD_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_BLANK_OUT_THE_REST = bytes(byte if byte in _WORD_CHARACTERS else ord(" ") for byte in range(256))


class _Search(NamedTuple):
    """Where one learning's names are looked for."""

    citations: Citations
    files: set[str] | None  # None: in all
    ages: list[int]  # of the commits at which the files are read


def find_lost_names(learnings: list[Citations], removals: Removals) -> dict[str, list[Suspicion]]:
    """Return, by learning, the names that it quotes and that have left the file which defined them."""
    searches = [_plan_search(citations, removals) for citations in learnings]
    searches = [search for search in searches if search.files is None or search.files]
    words = {search.citations.learning.path: _list_name_like_words(search.citations) for search in searches}
    versions = _list_old_versions(searches, removals)
    blobs_by_place = _find_dropped_words(versions, set().union(*words.values()), removals)
    places_by_name: dict[str, list[Anchor]] = {}
    for place in blobs_by_place:
        places_by_name.setdefault(place.name, []).append(place)

    quotes: list[tuple[Citations, Anchor]] = []
    for citations, files, _ in searches:
        for name in sorted(words[citations.learning.path] & places_by_name.keys()):
            places = [place for place in places_by_name[name] if files is None or place.path in files]
            if places and name in citations.names:
                quotes += [(citations, place) for place in places]

    absent_names = _find_absent({place.name for _, place in quotes}, removals)
    quotes = [quote for quote in quotes if quote[1].name in absent_names or _list_lines_with_file(*quote)]
    defined_places = _keep_definitions({place: blobs_by_place[place] for _, place in quotes}, removals)
    departures = find_departures(defined_places, removals)
    maybe_moved = [departure for place, departure in departures.items() if place.name not in absent_names]
    new_homes = find_new_homes(maybe_moved, removals)
    if not removals.is_complete:
        return {}

    suspicions: dict[str, dict[str, Suspicion]] = {}
    quotes = [(citations, place) for citations, place in quotes if place in departures]
    for citations, place in sorted(quotes, key=lambda quote: _rank_as_home(departures[quote[1]])):
        departure = departures[place]
        if place.name in absent_names:
            lines = citations.names[place.name]
        elif departure in new_homes:
            lines = _list_lines_with_file(citations, place)
        else:
            continue
        suspicion = Suspicion(
            LossKind.IDENTIFIER,
            place.name,
            place.name,
            lines,
            departure.age,
            place.path,
            new_homes.get(departure),
        )
        suspicions.setdefault(citations.learning.path, {}).setdefault(place.name, suspicion)
    return {path: list(by_name.values()) for path, by_name in suspicions.items()}


def _plan_search(citations: Citations, removals: Removals) -> _Search:
    learning = citations.learning
    ages = [revision.age for revision in removals.revisions.get(learning.path, ())]
    ages.append(removals.find_age_on(str(learning.date or "")))
    if learning.is_brief:
        return _Search(citations, None, ages)
    files: set[str] = set()
    for cited in citations.paths:
        files.update(path for path in removals.list_revised_ending(cited) if _is_source(path, removals))
    return _Search(citations, files, ages)


def _is_source(path: str, removals: Removals) -> bool:
    return not _NOT_SOURCE.search(path) and not removals.is_note(path)


def _list_name_like_words(citations: Citations) -> set[str]:
    """Return all that the learning could quote as a name, without parsing its Markdown."""
    content = citations.learning.document.text.encode(errors="replace")
    words = [word.decode() for word in _split_words(content) if len(word) >= 4]
    called = {word.decode() for word in re.findall(rb"(?<!\w)(\w++)\(", content)}
    return {word for word in words if word in called or is_identifier(word)}


def _list_old_versions(searches: list[_Search], removals: Removals) -> dict[str, set[str]]:
    """Return the blobs to read, each with the paths that had it."""
    ages_for_all_files: set[int] = set()
    ages_by_file: dict[str, set[int]] = {}
    for search in searches:
        if search.files is None:
            ages_for_all_files.update(search.ages)
        for path in search.files or ():
            ages_by_file.setdefault(path, set()).update(search.ages)
    paths = set(ages_by_file)
    if ages_for_all_files:
        paths.update(path for path in removals.revisions if _is_source(path, removals))
    common_ages = sorted(ages_for_all_files)
    versions: dict[str, set[str]] = {}
    for path in paths:
        revisions = removals.revisions[path]
        blobs = _list_blobs_at(revisions, common_ages) | _list_blobs_at(
            revisions, sorted(ages_by_file.get(path, ()))
        )
        for blob in blobs - {"", removals.files.get(path)}:
            versions.setdefault(blob, set()).add(path)
    return versions


def _list_blobs_at(revisions: list[Revision], ages: list[int]) -> set[str]:
    """Return a file's blobs just after the commits of these ages. A file that came later gives its first."""
    blobs = set()
    for newer, older in zip(revisions, [*revisions[1:], None], strict=True):
        position = bisect_right(ages, newer.age)
        if position == len(ages):
            break
        if older is None:
            blobs.add(newer.before or newer.after)
        elif ages[position] <= older.age:
            blobs.update((newer.before, older.after))  # they differ where branches ran side by side
    return blobs


def _find_dropped_words(
    versions: dict[str, set[str]], words: set[str], removals: Removals
) -> dict[Anchor, list[str]]:
    """Return each file with a word that it has dropped, and the old blobs that had the word."""
    if not words:
        return {}
    wanted = {word.encode() for word in words}
    paths = set().union(*versions.values())
    current_blobs = [removals.files.get(path, "") for path in paths]
    current_words = {
        blob: _find_in_code(wanted, content) for blob, content in removals.read_blobs(current_blobs)
    }
    dropped: dict[Anchor, list[str]] = {}
    for blob, content in removals.read_blobs(versions):
        old_words = wanted.intersection(content.translate(_BLANK_OUT_THE_REST).split())
        for path in versions[blob]:
            current_blob = removals.files.get(path)
            if current_blob and current_blob not in current_words:
                continue  # it is too large to read, or no longer text
            for word in old_words.difference(current_words.get(current_blob or "", ())):
                dropped.setdefault(Anchor(path, word.decode()), []).append(blob)
    return dropped


def _keep_definitions(blobs_by_place: dict[Anchor, list[str]], removals: Removals) -> set[Anchor]:
    """Return the places where a file defined the name, and did not only use it."""
    places_by_blob: dict[str, list[Anchor]] = {}
    for place, blobs in blobs_by_place.items():
        for blob in blobs:
            places_by_blob.setdefault(blob, []).append(place)
    defined = set()
    for blob, content in removals.read_blobs(places_by_blob):
        text = content.decode("utf-8-sig", "replace")
        defined.update(
            [place for place in places_by_blob[blob] if place not in defined and read_opening(place, text)]
        )
    return defined


def _find_absent(names: set[str], removals: Removals) -> set[str]:
    """Return the names that no source file of the head holds."""
    if not names:
        return set()
    absent = {name.encode() for name in names}
    blobs = [blob for path, blob in removals.files.items() if _is_source(path, removals)]
    for _, content in removals.read_blobs(blobs):
        absent -= _find_in_code(absent, content)
        if not absent:
            break
    return {name.decode() for name in absent}


def _split_words(content: bytes) -> set[bytes]:
    return set(content.translate(_BLANK_OUT_THE_REST).split())


def _find_in_code(words: set[bytes], content: bytes) -> set[bytes]:
    """Return those of `words` that source code holds. A comment that still tells of one does not count."""
    blanked = content.translate(_BLANK_OUT_THE_REST)
    padded = b" " + blanked + b" "
    in_code = set()
    for word in words.intersection(blanked.split()):
        offset = padded.find(b" " + word + b" ")
        while offset >= 0 and _COMMENT_LINE.match(content, content.rfind(b"\n", 0, offset) + 1):
            line_end = content.find(b"\n", offset)
            offset = padded.find(b" " + word + b" ", line_end) if line_end >= 0 else -1
        if offset >= 0:
            in_code.add(word)
    return in_code


def _list_lines_with_file(citations: Citations, place: Anchor) -> list[int]:
    """Return the lines that quote the name together with the file that had it."""
    file_lines = set()
    for cited in citations.paths:
        if f"/{place.path}".endswith(f"/{cited}"):
            file_lines.update(citations.list_current_lines(cited))
    return [line for line in citations.names[place.name] if line in file_lines]


def _rank_as_home(departure: Departure) -> tuple[bool, int, str]:
    """Of several files that defined a name, the one to report is no test, and had it last."""
    return bool(_TEST.search(departure.anchor.path)), departure.age, departure.anchor.path
