"""Promoted rules inside an instruction file: each is a marker comment and the list item below it.

    <!-- learning-lint: promoted PATH LEARNING:TEXT[:FRONTMATTER] [added=...] [was=...] -->

PATH is the learning's, percent-encoded. Then come digests of what the learning said and of what we wrote,
which tell later whether either was edited. The rest say how to undo the promotion exactly. A marker of
format 1 has one digest, of the learning, and for a skill a second in `wrote=`.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.learning import Learning
from learning_hooks.core.light_typing import NamedTuple

MARKER_START = "<!-- learning-lint: promoted"
_DIGESTS = r"[0-9a-f]{8}|[0-9a-f]{6}(?::[0-9a-f]{6}){1,2}"
# A formatter may indent a marker, wrap it, and put a blank line below it.
_MARKER = rf"(?m)^[ \t]*+{MARKER_START}\s++(\S++)\s++({_DIGESTS})((?:\s++\w+=\S*+)*+)\s++-->(?=[ \t]*\r?$)"
_BLANK_LINES = r"(?:[ \t]*\r?\n)*+"
_NO_MARKER = rf"(?![ \t]*{MARKER_START})"
_BULLET = r" {0,3}(?:[-*+]|\d{1,3}[.)])[ \t]"
_PROSE = r"(?![-*+][ \t]|\d+[.)][ \t]|#|<(?!https?:)|```|~~~)\S"
# Or a paragraph, if the bullet was taken off. A line that is underlined is a heading.
_ITEM = (
    rf"(?m){_BLANK_LINES}((?:{_BULLET}|(?![^\n]*\n[-=]+\s*$){_PROSE})[^\n]*\n?"
    rf"(?:{_NO_MARKER}(?:{_BLANK_LINES}{_NO_MARKER}[ \t]+\S|{_PROSE})[^\n]*\n?)*+)"
)
_OPPOSITES = {"Always": "Never", "Never": "Always", "always": "never", "never": "always"}
_MOST_LINES = 40  # over which a formatter can spread one rule
_LINK_TARGET = r"\]\([^()\s]{0,999}\)"
# As formatters write a bare address.
_AUTOLINK = r"<(https?://[^<>\s]{1,999})>|\[(https?://[^\[\]\s]{1,999})\]\(\2\)"
_SUPPRESSION = r"<!--[ \t]*learning-lint:[^\n]{0,999}?-->"


class Marker(NamedTuple):
    path: str
    digest: str  # of the learning
    wrote: str = ""  # the digest of the rule; for a skill, of the file without this line
    front: str = ""  # the digest of a rule file's frontmatter
    # What promotions made besides the rule: nothing, the "heading", the "file", a "whole" file, or a "skill".
    added: str = "heading"
    was: str = "null"  # the source of `promoted_to` before, or "absent"

    @property
    def is_format_1(self) -> bool:
        return len(self.digest) == 8

    def __str__(self) -> str:
        digests = ":".join(filter(None, [self.digest, self.wrote, self.front]))
        notes = [f"added={self.added or 'rule'}"] if self.added != "heading" else []
        notes += [f"was={_encoded(self.was)}"] if self.was != "null" else []
        return " ".join([MARKER_START, _encoded(self.path), digests, *notes, "-->"])


class Promoted(NamedTuple):
    marker: Marker
    start: int  # of the marker's line
    marker_end: int  # before its line break
    item: int  # where the list item below it starts
    end: int  # of that item, with all that hangs on it; it equals `item` if there is none


def _encoded(text: str) -> str:
    from urllib.parse import quote

    return re.sub(
        r"[^\w./~-]|(?<=-)-", lambda c: quote(c[0], errors="surrogateescape").replace("-", "%2D"), text
    )


def find_promoted(document: Document) -> list[Promoted]:
    found = []
    for match in re.finditer(_MARKER, document.text) if MARKER_START in document.text else ():
        if not document.in_code(match.end() - 1):
            below = document.next_line(match.end())
            promoted = Promoted(_parsed(match), *match.span(), below, below)
            if item := re.compile(_ITEM).match(document.text, below):
                whole = promoted._replace(item=item.start(1), end=item.end())
                # A paragraph with other words is more likely what followed a deleted rule.
                promoted = whole if re.match(_BULLET, item[1]) or end_of_ours(document, whole) else promoted
            found.append(promoted)
    return found


def _parsed(match: re.Match[str]) -> Marker:
    from urllib.parse import unquote

    notes = {key: unquote(value) for key, _, value in (note.partition("=") for note in match[3].split())}
    path, was = unquote(match[1], errors="surrogateescape"), notes.get("was", "null")
    if ":" not in match[2]:
        wrote = notes.get("wrote", "")
        return Marker(path, match[2], wrote, "", "skill" if wrote else notes.get("added", ""), was)
    digest, wrote, front = f"{match[2]}:".split(":")[:3]
    return Marker(path, digest, wrote, front, notes.get("added", "heading").removesuffix("rule"), was)


def names_in_a_marker(text: str, path: str) -> bool:
    """Quicker than `promoted_from`, since it does not ask whether the marker is only an example in code."""
    return bool(marker_mentions(text, path))


def marker_mentions(text: str, path: str) -> list[tuple[int, int]]:
    """Where a marker spells `path`, whether or not the rest of it can be read."""
    pattern = rf"{MARKER_START}\s+({re.escape(_encoded(path))})\s"
    return [each.span(1) for each in re.finditer(pattern, text)] if _encoded(path) in text else []


def holds_a_marker(content: bytes) -> bool:
    """In whatever encoding the file was saved."""
    return MARKER_START.encode() in content.replace(b"\0", b"")


def promoted_from(document: Document, path: str) -> Promoted | None:
    return next((each for each in find_promoted(document) if each.marker.path == path), None)


def span_of(document: Document, promoted: Promoted) -> tuple[int, int]:
    """All the text that stands for the learning, whoever wrote it."""
    if promoted.marker.added in ("whole", "skill"):
        return 0, len(document.text)
    item = re.compile(_ITEM).match(document.text, promoted.item)
    return promoted.start, item.end() if item else promoted.end


def with_learning_moved(document: Document, old: str, new: str) -> Document:
    spans = marker_mentions(document.text, old)
    return document.edited(Edit(*span, _encoded(new)) for span in spans if not document.in_code(span[0]))


def _said(learning: Learning) -> str:
    return " ".join([learning.topic, learning.rule, *learning.applies_to, "\n", learning.document.body])


def digest(learning: Learning) -> str:
    """Changes with what a learning says, and not with its bookkeeping, comments, layout or link targets."""
    said = "\n".join([*(f"`{each}`" for each in learning.applies_to), _said(learning)])
    return text_digest(re.sub(_LINK_TARGET, "", said))


def is_unchanged(marker: Marker, learning: Learning) -> bool:
    if not marker.is_format_1:
        return marker.digest == digest(learning)
    said = _said(learning)
    return marker.digest in map(_format_1_digest, (said, re.sub(_SUPPRESSION, "", said)))


def text_digest(text: str) -> str:
    """Of the words, links, inline code and comparisons in Markdown, which no formatter changes."""
    text = re.sub(_AUTOLINK, r"\1\2", text).replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">")
    text = re.sub(rf"(?m){_SUPPRESSION}|^[ \t>]*+(?:\d+[.)](?!\S)|=+[ \t\r]*$)", "", text)
    kept = []
    for at, piece in enumerate(re.split(r"(?m)^[ \t>]*+(?:```|~~~)[`~]*+", text)):
        kept += re.findall(r"[^\W_]+|[<=!&]" + ("" if at % 2 else r"|`[^`]{1,300}`"), piece)  # odd: fenced
    return _checksum(re.sub(r"[\s`\\]", "", "".join(kept)))[:6]


def frontmatter_digest(document: Document) -> str:
    """Of its keys and values, however they are quoted and listed."""
    return _checksum(re.sub(r"""[\s"',\[\]\\-]""", "", document.text[: document.body_start]))[:6]


def _format_1_digest(text: str) -> str:
    return _checksum(" ".join(re.sub(_LINK_TARGET, "]", text).split()))


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def end_of_ours(document: Document, promoted: Promoted, sources: Sequence[str] = ()) -> int | None:
    """Where the rule ends that we wrote, or None if the item below the marker does not start with it.

    Format 1 did not record the rule, so there the words must be found in `sources`, the learning's texts.
    """
    if not promoted.marker.is_format_1:
        return next(
            _ends_where(document, promoted, lambda text: text_digest(text) == promoted.marker.wrote), None
        )
    said = [_words(each) for each in sources]

    def is_quoted(text: str) -> bool:
        clauses = [_words(each) for each in re.split(r"[,:.;]\s", text)]
        return any(all(clause in each for clause in clauses) for each in said)

    return max(_ends_where(document, promoted, is_quoted), default=None)


def is_overwritten(document: Document, promoted: Promoted, learning: Learning) -> bool:
    """Whether the item below the marker is no rewording of the rule, but its opposite or another rule."""
    marker, item = promoted.marker, document.text[promoted.item : promoted.end]
    if not item or marker.added == "skill" or marker.is_format_1 or end_of_ours(document, promoted):
        return False
    from learning_hooks.prose.terms import terms

    turned = re.sub("|".join(_OPPOSITES), lambda word: _OPPOSITES[word[0]], item)
    return text_digest(turned) == marker.wrote or set(terms(item)).isdisjoint(terms(_said(learning)))


def stray_rule(document: Document, promoted: Promoted) -> tuple[int, int] | None:
    """The item that we wrote, if an edit has parted it from its marker."""
    for bullet in re.finditer(f"(?m)^{_BULLET}", document.text):
        item = re.compile(_ITEM).match(document.text, bullet.start())
        if item and (end := end_of_ours(document, promoted._replace(item=item.start(), end=item.end()))):
            return item.start(), end
    return None


def _ends_where(document: Document, promoted: Promoted, holds: Callable[[str], bool]) -> Iterator[int]:
    end = promoted.item
    for line in document.text[promoted.item : promoted.end].splitlines(keepends=True)[:_MOST_LINES]:
        end += len(line)
        if line.strip() and holds(document.text[promoted.item : end]):
            yield end


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", re.sub(_LINK_TARGET, "", text).casefold()), ""])


def is_skill_as_written(document: Document, promoted: Promoted) -> bool:
    rest = document.text[: promoted.start] + document.text[promoted.marker_end :]
    return promoted.marker.wrote == (_format_1_digest if promoted.marker.is_format_1 else text_digest)(rest)


def with_rules_edited(document: Document, edit: Callable[[str], str]) -> Document:
    """`edit`, which keeps the lines, applied to promoted text only. What was ours stays known as ours."""
    found = find_promoted(document)
    for at in range(len(found)):
        promoted = found[at]
        start, end = span_of(document, promoted)
        above, below = document.source[start : promoted.start], document.source[promoted.marker_end : end]
        if (edit(above), edit(below)) == (above, below):
            continue
        marker, line = promoted.marker, document.source[promoted.start : promoted.marker_end]
        if not marker.is_format_1 and marker.added == "skill" and is_skill_as_written(document, promoted):
            line = str(marker._replace(wrote=text_digest(edit(above) + edit(below))))
        elif ours := end_of_ours(document, promoted):
            line = str(marker._replace(wrote=text_digest(edit(document.text[promoted.item : ours]))))
        document = document.edited([Edit(start, end, edit(above) + line + edit(below))])
        found = find_promoted(document)
        if len(found) <= at + 1:
            break
    return document
