"""Promoted rules inside an instruction file: each is a marker comment and the list item below it.

    <!-- learning-lint: promoted PATH LEARNING:TEXT[:FRONTMATTER] [NAME=VALUE]... -->

PATH is the learning's, percent-encoded. Then come digests of what the learning said and of what we wrote,
which tell later whether either was edited. The notes say what a person chose, and how to undo it exactly.

The digests show the format. Format 3 has two or three of eight digits, and format 2 as many of six.
Format 1 has one, of the learning, and for a skill a second in `wrote=`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from learning_hooks.agents.digests import (
    BULLET,
    CURRENT_FORMAT,
    LINK_TARGET,
    Format,
    digest_rule,
    digest_skill,
    has_digest,
)
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.learning import Learning

MARKER_START = "<!-- learning-lint: promoted"
_DIGESTS = r"[0-9a-f]{8}(?::[0-9a-f]{8}){0,2}|[0-9a-f]{6}(?::[0-9a-f]{6}){1,2}"
# A formatter may indent a marker, wrap it, and put a blank line below it.
_MARKER = rf"(?m)^[ \t]*+{MARKER_START}\s++(\S++)\s++({_DIGESTS})((?:\s++\w+=\S*+)*+)\s++-->(?=[ \t]*\r?$)"
_BLANK_LINES = r"(?:[ \t]*\r?\n)*+"
_NO_MARKER = rf"(?![ \t]*{MARKER_START})"
_PROSE = r"(?![-*+][ \t]|\d+[.)][ \t]|#|<(?!https?:)|```|~~~|[=|>]{7})\S"
# The list item below a marker, with its wrapped and indented lines. If the bullet was taken off, it is a
# paragraph, unless an underline makes that a heading.
_ITEM = (
    rf"(?m){_BLANK_LINES}((?:{BULLET}|(?![^\n]*\n[-=]+\s*$){_PROSE})[^\n]*\n?"
    rf"(?:{_NO_MARKER}(?:{_BLANK_LINES}{_NO_MARKER}[ \t]+\S|{_PROSE})[^\n]*\n?)*+)"
)
_MOST_LINES = 40  # over which a formatter can spread one rule


class Added(Enum):
    """What promotions made, and so what undoing a file's last rule removes."""

    RULE = "rule"  # only the rule
    HEADING = "heading"  # the heading above it too
    FILE = "file"  # a file that other rules may share
    WHOLE = "whole"  # a rule file of its own
    SKILL = "skill"


class Marker(NamedTuple):
    """What the comment above a promoted rule says."""

    path: str
    digest: str  # of the learning
    wrote: str = ""  # the digest of the rule; for a skill, of the file without this line
    front: str = ""  # the digest of a rule file's frontmatter
    added: Added = Added.HEADING
    was: str = "null"  # the source of `promoted_to` before, or "absent"
    has_own_text: bool = False  # a person gave the wording; formats 1 and 2 do not say
    format: Format = CURRENT_FORMAT
    is_for_all_files: bool = False  # a person chose so, though the learning has `applies_to`

    def __str__(self) -> str:
        """Write the comment. Format 1 is only ever read."""
        parts = [
            MARKER_START,
            _encode(self.path),
            ":".join(filter(None, [self.digest, self.wrote, self.front])),
        ]
        if self.has_own_text:
            parts.append("text=own")
        if self.is_for_all_files:
            parts.append("as=rule")
        if self.added is not Added.HEADING:
            parts.append(f"added={self.added.value}")
        if self.was != "null":
            parts.append(f"was={_encode(self.was)}")
        return " ".join([*parts, "-->"])


class Promoted(NamedTuple):
    """A marker, with where it and its rule stand in the file."""

    marker: Marker
    start: int  # of the marker's line
    marker_end: int  # before its line break
    item: int  # where the list item below it starts
    end: int  # of that item, with all that hangs on it; it equals `item` if there is none

    @property
    def is_skill(self) -> bool:
        return self.marker.added is Added.SKILL

    @property
    def has_text(self) -> bool:
        return self.is_skill or self.item < self.end


def _encode(text: str) -> str:
    """Percent-encode whatever could end the comment or split the word."""

    def encode_character(match: re.Match[str]) -> str:
        return quote(match[0], errors="surrogateescape").replace("-", "%2D")

    return re.sub(r"[^\w./~-]|(?<=-)-", encode_character, text)


def find_promoted(document: Document) -> list[Promoted]:
    """Return the file's promoted rules in order. A marker in code is only an example."""
    if MARKER_START not in document.text:
        return []
    return list(_find_in_text(document.text))


def find_copies(document: Document, path: str) -> list[Promoted]:
    """Return the rules whose marker names the learning at `path`. A merge can leave more than one."""
    return list(_group_by_learning(document.text).get(path, []))


def promoted_from(document: Document, path: str) -> Promoted | None:
    """Return the first rule whose marker names the learning at `path`."""
    copies = find_copies(document, path)
    return copies[0] if copies else None


# One file is asked about once for each of its rules, so the answers are kept.
@lru_cache(maxsize=16)
def _group_by_learning(text: str) -> dict[str, list[Promoted]]:
    groups: dict[str, list[Promoted]] = {}
    for promoted in _find_in_text(text):
        groups.setdefault(promoted.marker.path, []).append(promoted)
    return groups


@lru_cache(maxsize=16)
def _find_in_text(text: str) -> list[Promoted]:
    document = Document(text)
    matches = re.finditer(_MARKER, text)
    return [_read_rule(document, match) for match in matches if not document.in_code(match.end() - 1)]


def _read_rule(document: Document, match: re.Match[str]) -> Promoted:
    below = document.next_line(match.end())
    bare_marker = Promoted(_parse_marker(match), match.start(), match.end(), below, below)
    item = re.compile(_ITEM).match(document.text, below)
    if item is None:
        return bare_marker
    with_item = bare_marker._replace(item=item.start(1), end=item.end())
    # A paragraph with other words is more likely what followed a deleted rule.
    if re.match(BULLET, item[1]) or find_end_of_ours(document, with_item):
        return with_item
    return bare_marker


def _parse_marker(match: re.Match[str]) -> Marker:
    notes = {}
    for note in match[3].split():
        key, _, value = note.partition("=")
        notes[key] = unquote(value)
    path = unquote(match[1], errors="surrogateescape")
    was = notes.get("was", "null")
    digest, _, later_digests = match[2].partition(":")
    if not later_digests:
        wrote = notes.get("wrote", "")
        added = Added.SKILL if wrote else _parse_added(notes.get("added", "rule"))
        return Marker(path, digest, wrote, added=added, was=was, format=1)
    wrote, _, front = later_digests.partition(":")
    added = _parse_added(notes.get("added", "heading"))
    marker_format: Format = 2 if len(digest) == 6 else 3
    has_own_text = notes.get("text") == "own"
    is_for_all_files = notes.get("as") == "rule"
    return Marker(path, digest, wrote, front, added, was, has_own_text, marker_format, is_for_all_files)


def _parse_added(written: str) -> Added:
    try:
        return Added(written)
    except ValueError:
        return Added.RULE  # which removes least


def find_mentions(text: str, path: str) -> list[tuple[int, int]]:
    """Return where a marker spells `path`, whether or not the rest of it can be read."""
    return _index_mentions(text).get(_encode(path), [])


@lru_cache(maxsize=16)
def _index_mentions(text: str) -> dict[str, list[tuple[int, int]]]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for match in re.finditer(rf"{MARKER_START}\s++(\S++)\s", text):
        spans.setdefault(match[1], []).append(match.span(1))
    return spans


def find_damaged_markers(document: Document) -> dict[int, str]:
    """Return where each comment starts that opens like a marker but cannot be read, and the path in it."""
    sound = {document.text.index(MARKER_START, promoted.start) for promoted in find_promoted(document)}
    damaged = {}
    for match in re.finditer(rf"{MARKER_START}(?=\s*+(\S{{0,1000}}))", document.text):
        if match.start() not in sound and not document.in_code(match.start()):
            damaged[match.start()] = unquote(match[1], errors="surrogateescape")
    return damaged


def holds_a_marker(content: bytes) -> bool:
    """Tell whether a file has a marker, in whatever encoding it was saved."""
    return MARKER_START.encode() in content.replace(b"\0", b"")


def span_of(document: Document, promoted: Promoted) -> tuple[int, int]:
    """Return the span of all the text that stands for the learning, whoever wrote it."""
    if promoted.marker.added in (Added.WHOLE, Added.SKILL):
        return 0, len(document.text)
    item = re.compile(_ITEM).match(document.text, promoted.item)
    if item is None:
        return promoted.start, promoted.end
    return promoted.start, item.end()


def find_end_of_ours(document: Document, promoted: Promoted, sources: Sequence[str] = ()) -> int | None:
    """Return where the rule ends that we wrote, or None if the item below the marker does not start with it.

    Format 1 did not record the rule, so there its words must be found in `sources`, the learning's texts.
    """
    marker = promoted.marker
    if marker.format == 1:
        ends = [end for end, text in _list_openings(document, promoted) if is_quoted(text, sources)]
        return max(ends, default=None)
    for end, text in _list_openings(document, promoted):
        if digest_rule(text, marker.format) == marker.wrote:
            return end
    return None


def _list_openings(document: Document, promoted: Promoted) -> Iterator[tuple[int, str]]:
    """Yield the item's first line, then its first two, and so on, each time with where they end."""
    end = promoted.item
    lines = document.text[promoted.item : promoted.end].splitlines(keepends=True)
    for line in lines[:_MOST_LINES]:
        end += len(line)
        if line.strip():
            yield end, document.text[promoted.item : end]


def is_quoted(text: str, sources: Sequence[str]) -> bool:
    """Tell whether one of `sources` holds every clause of `text`, word for word."""
    clauses = [_keep_words(clause) for clause in re.split(r"[,:.;]\s", text)]
    for source in sources:
        words = _keep_words(source)
        if all(clause in words for clause in clauses):
            return True
    return False


def _keep_words(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(LINK_TARGET, "", text).casefold())
    return " ".join(["", *words, ""])


def find_stray_rule(document: Document, promoted: Promoted) -> tuple[int, int] | None:
    """Return the span of the item that we wrote, if an edit has parted it from its marker."""
    marked_items = {other.item for other in find_promoted(document)}
    for bullet in re.finditer(f"(?m)^{BULLET}", document.text):
        item = re.compile(_ITEM).match(document.text, bullet.start())
        if item is None or item.start() in marked_items:
            continue
        end = find_end_of_ours(document, promoted._replace(item=item.start(), end=item.end()))
        if end:
            return item.start(), end
    return None


def is_unchanged(marker: Marker, learning: Learning) -> bool:
    """Tell whether the learning still says what it said when the marker was written."""
    return has_digest(learning, marker.digest, marker.format)


def cut_marker_out(document: Document, promoted: Promoted) -> str:
    return document.text[: promoted.start] + document.text[promoted.marker_end :]


def is_as_written(document: Document, promoted: Promoted, sources: Sequence[str] = ()) -> bool:
    """Tell whether the skill, or the opening of the rule's item, still says what we wrote."""
    if promoted.is_skill:
        return promoted.marker.wrote == digest_skill(
            cut_marker_out(document, promoted), promoted.marker.format
        )
    return find_end_of_ours(document, promoted, sources) is not None


def with_learning_moved(document: Document, old: str, new: str) -> Document:
    """Point the markers that name the learning at `old` to `new`."""
    spans = [span for span in find_mentions(document.text, old) if not document.in_code(span[0])]
    return document.apply_edits(Edit(start, end, _encode(new)) for start, end in spans)


def with_rules_edited(document: Document, edit: Callable[[str], str]) -> Document:
    """Apply `edit`, which keeps the lines, to promoted text only. What was ours stays known as ours."""
    rules = find_promoted(document)
    number = 0
    while number < len(rules):
        edited = _edit_rule(document, rules[number], edit)
        if edited is not document:
            document = edited
            rules = find_promoted(document)
        number += 1
    return document


def _edit_rule(document: Document, promoted: Promoted, edit: Callable[[str], str]) -> Document:
    start, end = span_of(document, promoted)
    above = document.source[start : promoted.start]
    below = document.source[promoted.marker_end : end]
    new_above, new_below = edit(above), edit(below)
    if (new_above, new_below) == (above, below):
        return document
    marker = promoted.marker
    line = document.source[promoted.start : promoted.marker_end]
    if marker.format != 1 and is_as_written(document, promoted):
        if promoted.is_skill:
            wrote = digest_skill(new_above + new_below, marker.format)
        else:
            ours = document.text[promoted.item : find_end_of_ours(document, promoted)]
            wrote = digest_rule(edit(ours), marker.format)
        line = str(marker._replace(wrote=wrote))
    return document.apply_edits([Edit(start, end, new_above + line + new_below)])
