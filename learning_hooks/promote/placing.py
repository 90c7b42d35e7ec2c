"""Putting a rule into an instruction file and taking it out again. Every other byte stays."""

import posixpath
import re
import zlib

from learning_hooks.agents.markers import Marker, Promoted, find_promoted, promoted_from
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused

HEADING = "## Learned rules"
_AGENTS_IMPORT = r"(?:@[./]*AGENTS\.md\s*)?"


def as_item(text: str) -> str:
    """`text` is defused as flat."""
    return "- " + text.replace("\n", "\n  ").removeprefix("- ")


def with_rule(document: Document | None, marker: Marker, text: str, preamble: str = "") -> Document:
    """`preamble` opens the file if there is none yet."""
    target = document or Document(preamble)
    # A file with no final line break is edited as if it had one, and then left without again.
    open_ended = bool(target.text) and not target.text.endswith("\n")
    if open_ended:
        target = Document(target.source + target.newline, target.bom)
    start, end, lines = _placement(
        target, marker._replace(added="file") if document is None else marker, as_item(text)
    )
    result = target.edited([Edit(start, end, lines.replace("\n", target.newline))])
    in_comment = any(not target.text.endswith("-->", 0, end) for _, end in target.markdown.comments())
    if in_comment or not promoted_from(result, marker.path):
        raise Refused("the instruction file ends inside a code fence or a comment; close it first")
    return Document(result.source.removesuffix(result.newline), result.bom) if open_ended else result


def _placement(document: Document, marker: Marker, item: str) -> Edit:
    present = find_promoted(document)
    if own := promoted_from(document, marker.path):
        return Edit(own.start, own.end, f"{own.marker._replace(digest=marker.digest)}\n{item}\n")
    if present:
        later = next((each for each in present if _order(each.marker) > _order(marker)), None)
        at = later.start if later else present[-1].end
        return Edit(
            at, at, f"{marker._replace(added=present[0].marker.added.replace('whole', ''))}\n{item}\n"
        )
    if heading := _heading(document):
        # Below what a person wrote there, which would otherwise read as part of the rule.
        following = (
            block.start
            for block in document.markdown.blocks
            if block.kind == "heading" and block.start >= heading.end()
        )
        written = document.text[heading.end() : next(following, None)].rstrip()
        at = document.next_line(heading.end() + len(written)) if written else heading.end()
        return Edit(at, at, f"{marker}\n{item}\n")
    at, gap = len(document.text), "\n" if document.text else ""
    return Edit(at, at, f"{gap}{HEADING}\n\n{marker._replace(added=marker.added or 'heading')}\n{item}\n")


def _order(marker: Marker) -> int:
    # Not by name: names start with the date, so every new rule would land last and conflict there.
    return zlib.crc32(posixpath.basename(marker.path).encode(errors="replace"))


def _heading(document: Document) -> re.Match[str] | None:
    headings = re.finditer(rf"(?im)^#{{1,6}} {HEADING.lstrip('# ')}[ \t]*\r?\n(?:\r?\n)?", document.text)
    real = {block.start for block in document.markdown.blocks if block.kind == "heading"}
    return next((each for each in headings if each.start() in real), None)


def without_rule(document: Document, promoted: Promoted) -> Document | None:
    """None if nothing would be left of a file that promotions made."""
    text, added, start = document.text, promoted.marker.added, promoted.start
    was_last = len(find_promoted(document)) == 1
    around = text[document.body_start : start] + text[promoted.end :]
    if added == "whole" and was_last and (promoted.marker.wrote or not around.strip()):
        return None
    section_ends = re.compile(r"\s*+(?:\Z|#{1,2} )").match(text, promoted.end)
    heading = _heading(document)
    if added and was_last and section_ends and heading and heading.end() == start:
        start = heading.start()
        start -= len(document.newline) if text.endswith(("\n\n", "\n\r\n"), 0, start) else 0
    if promoted.end == len(text) and not text.endswith("\n") and start:
        start -= len(document.newline)
    result = document.edited([Edit(start, promoted.end, "")])
    return None if added == "file" and re.fullmatch(_AGENTS_IMPORT, result.text) else result
