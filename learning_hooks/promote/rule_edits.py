"""Putting a new rule or skill into a file. Each edit is read back, and refused unless it only adds ours."""

import posixpath
import re
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from learning_hooks.agents.digests import digest_frontmatter, digest_rule, digest_skill
from learning_hooks.agents.managed_blocks import find_block_at, find_managed_blocks
from learning_hooks.agents.markers import Added, Marker, Promoted, find_copies, find_promoted, is_as_written
from learning_hooks.check.rule_section import RULES_TITLE
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.markdown import hidden_spans

HEADING = f"## {RULES_TITLE}"

Blocks = list[tuple[int, int]]


class Rendering(NamedTuple):
    """A promotion as one file spells it, without its marker."""

    body: str  # a list item, or the text of a skill
    frontmatter: str = ""  # only for a file of its own


class Layout(NamedTuple):
    preamble: str = ""  # opens the file if there is none yet
    spaced: bool = False  # with blank lines around a marker, as a formatter would put them
    early: bool = False  # a new section comes before the file's others, and not last


def make_item(text: str) -> str:
    """Make a list item of `text`, which is defused as flat."""
    return "- " + text.replace("\n", "\n  ").removeprefix("- ") + "\n"


def with_digests(marker: Marker, rendering: Rendering) -> Marker:
    """Return the marker as it stands above `rendering`, with the digests of the marker's own format."""
    if marker.added is Added.SKILL:
        return marker._replace(wrote=digest_skill(rendering.frontmatter + rendering.body, marker.format))
    marker = marker._replace(wrote=digest_rule(rendering.body, marker.format))
    if marker.added is Added.WHOLE:
        return marker._replace(front=digest_frontmatter(Document(rendering.frontmatter), marker.format))
    return marker


def make_own_file(marker: Marker, rendering: Rendering) -> Document:
    """Make a skill, or a file for this rule alone."""
    return Document(f"{rendering.frontmatter}{with_digests(marker, rendering)}\n\n{rendering.body}")


def with_rule(document: Document | None, marker: Marker, item: str, layout: Layout) -> Document:
    """Return the shared file with one more rule. `document` is None if there is no such file yet."""
    marker = with_digests(marker._replace(added=Added.HEADING), Rendering(item))
    if document is None:
        document = Document(layout.preamble)
        marker = marker._replace(added=Added.FILE)
    edited = edit_lines(document, lambda closed: _choose_place(closed, marker, item, layout))
    _read_back(document, edited, marker.path)
    return edited


def edit_lines(document: Document, make_edit: Callable[[Document], Edit]) -> Document:
    """Apply an edit of whole lines, in the file's own line ends. A missing last line break stays missing."""
    is_open_ended = bool(document.text) and not document.text.endswith("\n")
    closed = document
    if is_open_ended:
        closed = Document(document.source + document.newline, document.bom)
    start, end, lines = make_edit(closed)
    edited = closed.apply_edits([Edit(start, end, re.sub(r"\r?\n", closed.newline, lines))])
    if is_open_ended:
        return Document(edited.source.removesuffix(closed.newline), edited.bom)
    return edited


def _read_back(before: Document, after: Document, path: str) -> None:
    """Refuse unless agents will read the new rule, it will last, and the other rules are as they were."""
    copies = find_copies(after, path)
    if not copies or _ends_hidden(after.text[: copies[0].start]):
        raise Refused("the instruction file ends inside a code fence or a comment; close it first")
    if find_block_at(find_managed_blocks(after), copies[0].start):
        raise Refused(
            f"another tool manages that part of the instruction file; put a `{HEADING}` heading outside it"
        )
    if not is_as_written(after, copies[0]):
        raise Refused("the rule would not read back as it was written; word it with --text")
    refuse_if_others_changed(before, after, path)


@lru_cache(maxsize=16)  # Many rules are tried at the same place.
def _ends_hidden(lines: str) -> bool:
    """Tell whether these whole lines leave a comment or a hidden element open."""
    return any(end == len(lines) for _, end in hidden_spans(lines, comments_only=True))


def refuse_if_others_changed(before: Document, after: Document, *paths: str) -> None:
    """Refuse an edit for the learnings at `paths` that costs another learning its marker or its text."""
    rules_before = _list_other_rules(before, set(paths))
    rules_after = _list_other_rules(after, set(paths))
    # A person's lines can come to follow another rule, so that rule may grow.
    is_kept = len(rules_before) == len(rules_after) and all(map(str.startswith, rules_after, rules_before))
    if not is_kept:
        raise Refused("the edit would damage another promoted rule in the instruction file")


def _list_other_rules(document: Document, paths: set[str]) -> list[str]:
    rules = [promoted for promoted in find_promoted(document) if promoted.marker.path not in paths]
    return [document.text[promoted.start : promoted.end].rstrip() for promoted in rules]


def _choose_place(document: Document, marker: Marker, item: str, layout: Layout) -> Edit:
    """Place a rule among the others, else under their heading, else in a new section."""
    blocks = find_managed_blocks(document)
    rules = [promoted for promoted in find_promoted(document) if not find_block_at(blocks, promoted.start)]
    if rules:
        return _place_among(document, rules, marker, item)
    gap = "\n" if layout.spaced else ""
    for heading in find_headings(document):
        if not find_block_at(blocks, heading.end() - 1):
            lines = f"{marker._replace(added=Added.RULE)}\n{gap}{item}"
            return _place_under(document, heading, blocks, lines, gap)
    offset = _find_section_start(document, blocks, layout.early)
    above = "\n" if document.text and offset else ""
    return Edit(offset, offset, f"{above}{HEADING}\n\n{marker}\n{gap}{item}")


def _place_among(document: Document, rules: list[Promoted], marker: Marker, item: str) -> Edit:
    added = rules[0].marker.added
    if added not in (Added.HEADING, Added.FILE):
        added = Added.RULE
    marker = marker._replace(added=added)
    gap = read_gap(document, rules[0])
    for promoted in rules:
        if _rank(promoted.marker) > _rank(marker):
            return Edit(promoted.start, promoted.start, f"{marker}\n{gap}{item}{gap}")
    return Edit(rules[-1].end, rules[-1].end, f"{gap}{marker}\n{gap}{item}")


def _rank(marker: Marker) -> int:
    # Not by name: names start with the date, so every new rule would land last and conflict there.
    return zlib.crc32(posixpath.basename(marker.path).encode(errors="replace"))


def _place_under(document: Document, heading: re.Match[str], blocks: Blocks, lines: str, gap: str) -> Edit:
    """Place `lines` below what a person wrote there, which would otherwise read as part of the rule."""
    starts = [block.start for block in document.markdown.blocks if block.kind == "heading"]
    starts += [start for start, _ in blocks]
    section_end = min((start for start in starts if start >= heading.end()), default=len(document.text))
    written = document.text[heading.end() : section_end].rstrip()
    if written:
        offset = document.next_line(heading.end() + len(written))
        return Edit(offset, offset, gap + lines)
    if heading.end() < len(document.text):
        lines += gap
    return Edit(heading.end(), heading.end(), lines)


def _find_section_start(document: Document, blocks: Blocks, early: bool) -> int:
    """Return the end of the file, or with `early` its first section, but never a place in another's block."""
    offset = len(document.text)
    if early:
        for block in document.markdown.blocks:
            is_section = block.kind == "heading" and document.text.startswith("## ", block.start)
            if is_section and block.start and not block.depth:
                offset = block.start
                break
    managed = find_block_at(blocks, offset)
    if managed:
        start, end = managed
        if start == document.body_start and end < len(document.text):
            return document.next_line(end)  # a tool may count on its block opening the file
        if start == document.body_start:
            return end  # all of the file is managed, which reading back refuses
        offset = start
    if offset == len(document.text):
        return offset
    return find_blank_line_above(document.text, offset)


def find_blank_line_above(text: str, start: int) -> int:
    """Return the start of the line before `start` if that is empty, else `start`."""
    blank = re.search(r"\n(\r?\n)\Z", text[max(start - 3, 0) : start])
    if blank is None:
        return start
    return start - len(blank[1])


def read_gap(document: Document, promoted: Promoted) -> str:
    """Return the blank line that a formatter has put between markers and rules, or nothing."""
    if document.text.count("\n", promoted.marker_end, promoted.item) > 1:
        return "\n"
    return ""


def find_headings(document: Document) -> list[re.Match[str]]:
    """Return the headings of promoted rules, in any style, each with the blank line below it."""
    styles = rf"#{{1,6}} +{RULES_TITLE}(?: +#+)?|{RULES_TITLE}[ \t]*\r?\n[-=]+"
    matches = re.finditer(rf"(?im)^(?:{styles})[ \t]*\r?\n(?:\r?\n)?", document.text)
    starts = {block.start for block in document.markdown.blocks if block.kind == "heading"}
    return [match for match in matches if match.start() in starts]
