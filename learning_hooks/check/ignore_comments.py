"""Suppress today's findings in place, so that a stricter rule can be adopted at once."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check import lint
from learning_hooks.check.checker import Checker
from learning_hooks.check.fixes import Repair
from learning_hooks.check.rules.rule import Subject
from learning_hooks.check.rules.syntax import BROKEN_SYNTAX, find_astray_frontmatter
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location
from learning_hooks.core.yaml_edits import lines_after

_REASON = "older than the rule"
# Broken syntax, lost or hidden text and leaks are no convention that a team could adopt step by step.
_NEVER_SUPPRESSED = {
    *BROKEN_SYNTAX,
    "case-collision",
    "conflict-marker",
    "empty-body",
    "hidden-character",
    "template-placeholder",
    "stray-tag",
    "unclosed-fence",
    "payment-card",
    "invalid-suppression",
    "unused-suppression",
}
_MOST_TRIED_ALONE = 20


class _Comment(NamedTuple):
    edit: Edit  # which inserts it
    hits: int  # how many it is meant to cover


def ignore_all(checker: Checker, locations: Sequence[Location]) -> list[Repair]:
    """Work out, for each file, the comments that would suppress its findings."""
    repairs = []
    for location in locations:
        try:
            subject = checker.subject(location)
        except Unreadable:
            continue
        comments = _choose_comments(subject, checker.selection.severities(location))
        changes = []
        if comments:
            edited = subject.document.apply_edits(comment.edit for comment in comments)
            changes.append(Change(location.path, subject.document.encode(), edited.encode()))
        repairs.append(Repair(location, changes, sum(comment.hits for comment in comments)))
    return repairs


def _choose_comments(subject: Subject, severities: dict[str, str]) -> list[_Comment]:
    document = subject.document
    block = document.frontmatter
    if not subject.location.is_learning or (block and not block.is_mapping):
        return []  # A comment could not be placed safely, and would hide that no reader can use the file.
    hits = lint.apply_rules(subject, severities, lint.LEARNING)
    entry_starts = _list_entry_starts(document)
    hits_by_place: dict[int | None, list[lint.Hit]] = {}
    for hit in hits:
        if _may_suppress(document, hit):
            hits_by_place.setdefault(_place_comment(hit, entry_starts), []).append(hit)
    comments = []
    for place, covered in hits_by_place.items():
        comments.append(_Comment(_write_comment(document, place, covered), len(covered)))

    def works(tried: list[_Comment]) -> bool:
        """Tell whether the comments cover just their own hits, and change no value of the frontmatter."""
        edited = document.apply_edits(comment.edit for comment in tried)
        left = lint.apply_rules(Subject(subject.location, edited, subject.around), severities, lint.LEARNING)
        expected = len(hits) - sum(comment.hits for comment in tried)
        return len(left) == expected and _read_values(edited) == _read_values(document)

    if works(comments):
        return comments
    return [comment for comment in comments[:_MOST_TRIED_ALONE] if works([comment])]


def _may_suppress(document: Document, hit: lint.Hit) -> bool:
    if hit.rule.name == "missing-frontmatter":
        return find_astray_frontmatter(document) is None
    return hit.rule.group != "secrets" and hit.rule.name not in _NEVER_SUPPRESSED


def _place_comment(hit: lint.Hit, entry_starts: list[int]) -> int | None:
    """Return where the comment for a finding goes, or None if it is about the file as a whole."""
    span = hit.violation.span
    if span is None or lint.is_about_the_file(hit.rule, hit.violation):
        return None
    entries_before = bisect_right(entry_starts, span[0])
    if entries_before == 0:
        return None
    return entry_starts[entries_before - 1]


def _list_entry_starts(document: Document) -> list[int]:
    """Return the start of the line of each top-level key and block. A comment above one covers it whole."""
    offsets = []
    if document.frontmatter:
        offsets += [key.start for key, _ in document.frontmatter.pairs()]
    offsets += [block.start for block in document.markdown.blocks if block.depth == 0]
    return [document.line_span(offset)[0] for offset in offsets]


def _write_comment(document: Document, place: int | None, hits: list[lint.Hit]) -> Edit:
    """Insert a comment at `place`. One about the whole file ends the frontmatter, or else the text."""
    rules = ", ".join(dict.fromkeys(hit.rule.name for hit in hits))
    words = f"learning-lint: ignore[{rules}] {_REASON}"
    if place is None:
        names = [lint.name_what_is_missing(hit) for hit in hits]
        missing = [f"`{name}`" for name in names if name]
        if missing:
            words += f"; only {', '.join(missing)}"
        if document.frontmatter is None:
            return lines_after(document, len(document.text), ["", f"<!-- {words} -->"])
        place = document.frontmatter.end
    if place < document.body_start:
        return Edit(place, place, f"# {words}{document.newline}")
    return Edit(place, place, f"<!-- {words} -->{document.newline}")


def _read_values(document: Document) -> object:
    block = document.frontmatter
    if block is None or block.root is None:
        return None
    return block.root.as_json()
