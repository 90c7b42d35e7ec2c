"""The part of an instruction file that holds promoted rules. The rest of the file is not ours to judge."""

import re
from bisect import bisect_right
from typing import NamedTuple

from learning_hooks.agents.markers import MARKER_START, find_promoted, span_of
from learning_hooks.check.lint import Hit
from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.document import Document
from learning_hooks.core.edits import merge_spans

RULES_TITLE = "Learned rules"
_CONFLICT_DIVIDER = "======="  # which Markdown takes for the line under a heading
_TOP_LEVEL = 1


class _Heading(NamedTuple):
    start: int
    level: int
    title: str


def lines_of_rules(document: Document) -> set[int]:
    """Return the lines of each promoted rule, and of the whole section that it stands in."""
    spans = {span_of(document, promoted) for promoted in find_promoted(document)}
    # A marker that an edit has damaged still shows where the rules are.
    mentions = [match.start() for match in re.finditer(MARKER_START, document.text)]
    markers = [start for start in mentions if not document.in_code(start)]
    if not markers:
        return set()
    headings = _list_headings(document)
    starts = [heading.start for heading in headings]
    holders = {bisect_right(starts, marker) - 1 for marker in markers}
    for index, heading in enumerate(headings):
        if index in holders or heading.title.lower() == RULES_TITLE.lower():
            spans.add((heading.start, _end_of_section(document, headings, index)))
    lines: set[int] = set()
    for start, end in merge_spans(spans):
        lines.update(document.lines_of(start, end))
    return lines


def _list_headings(document: Document) -> list[_Heading]:
    """List the headings. An empty one comes first, so that the text above the first is a section too."""
    markdown = document.markdown
    headings = [_Heading(0, _TOP_LEVEL, "")]
    for block in markdown.blocks:
        if block.kind != "heading" or block.depth:
            continue
        last_line = document.text[block.start : block.end].strip().rpartition("\n")[2]
        if last_line != _CONFLICT_DIVIDER:
            headings.append(_Heading(block.start, *markdown.heading(block)))
    return headings


def _end_of_section(document: Document, headings: list[_Heading], index: int) -> int:
    """Return where a section ends. It takes in its subsections, unless it has the title of the whole file."""
    level = headings[index].level
    for later in range(index + 1, len(headings)):
        following = headings[later]
        if level == _TOP_LEVEL or following.level <= level:
            return following.start
    return len(document.text)


def hits_about_rules(subject: Subject, hits: list[Hit]) -> list[Hit]:
    """Drop the secrets and hidden characters that lie elsewhere in the file."""
    if not hits:
        return []
    lines = lines_of_rules(subject.document)

    def is_about_rules(hit: Hit) -> bool:
        if hit.rule.group == "promotion":
            return True
        # A conflict can open far above the rules that it takes in.
        if hit.violation.span is None or hit.rule.name == "conflict-marker":
            return bool(lines)
        return subject.document.position(hit.violation.span[0])[0] in lines

    return [hit for hit in hits if is_about_rules(hit)]


def secrets_among_rules(subject: Subject) -> list[str]:
    secrets = subject.scan.secrets
    if not secrets:
        return []
    lines = lines_of_rules(subject.document)
    values = []
    for secret in secrets:
        line, _ = subject.document.position(secret.start)
        if line in lines:
            values.append(subject.text[secret.start : secret.end])
    return values
