"""Resolving a merge conflict among promoted rules, by keeping the rules of both sides."""

import re

from learning_hooks.agents.markers import find_promoted
from learning_hooks.core.document import Document
from learning_hooks.promote.rule_edits import HEADING

_OPENING = r"(?m)^<{7}(?: [^\n]*)?\r?$"
_LINES = r"(?:(?![<|=>]{7}(?: |\r?$))[^\n]*\n)*+"
# The part after the bars is the common ancestor's, which git shows with `merge.conflictStyle=diff3`.
_CONFLICT = (
    rf"{_OPENING}\n(?P<ours>{_LINES})(?:\|{{7}}[^\n]*\n{_LINES})?"
    rf"={{7}}\r?\n(?P<theirs>{_LINES})>{{7}}[^\n]*\n?"
)


def has_conflict(document: Document) -> bool:
    if "<<<<<<<" not in document.text:  # A sync asks several times for each rule.
        return False
    return any(not document.in_code(opening.start()) for opening in re.finditer(_OPENING, document.text))


def resolve_conflicts(document: Document) -> Document | None:
    """Keep both sides of every conflict. Return None if a side holds anything but whole promoted rules."""
    source = ""
    kept_spans = []
    done = 0
    for conflict in re.finditer(_CONFLICT, document.source):
        if document.in_code(conflict.start()):
            continue
        ours, theirs = conflict["ours"], conflict["theirs"]
        if HEADING in ours:
            theirs = re.sub(rf"\A\s*{HEADING}\s*\n", "", theirs)
        source += document.source[done : conflict.start()]
        kept_spans.append((len(source), len(source) + len(ours + theirs)))
        source += ours + theirs
        done = conflict.end()
    resolved = Document(source + document.source[done:], document.bom)
    if has_conflict(resolved) or not _holds_only_rules(resolved, kept_spans):
        return None
    return resolved


def _holds_only_rules(document: Document, spans: list[tuple[int, int]]) -> bool:
    """Tell whether each line of the spans is blank, the heading, a marker, or a rule that starts in them."""
    lines = document.text.split("\n")
    for start, end in spans:
        rule_lines: set[int] = set()
        for promoted in find_promoted(document):
            if start <= promoted.start < end:
                rule_end = promoted.marker_end if promoted.is_skill else promoted.end
                rule_lines.update(document.lines_of(promoted.start, rule_end))
        for number in document.lines_of(start, end):
            if number not in rule_lines and lines[number - 1].strip() not in ("", HEADING):
                return False
    return True
