"""Suppressing today's findings in place, so that a stricter rule can be adopted at once."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress

from learning_hooks.check import lint
from learning_hooks.check.checker import Checker
from learning_hooks.check.fixes import Repaired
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
    *("case-collision", "conflict-marker", "empty-body", "hidden-character", "template-placeholder"),
    *("stray-tag", "unclosed-fence", "payment-card", "invalid-suppression", "unused-suppression"),
}
_MOST_TRIED_ALONE = 20


def ignore_all(checker: Checker, locations: Sequence[Location]) -> list[Repaired]:
    repairs = []
    for location in locations:
        with suppress(Unreadable):
            before = checker.subject(location)
            after, count = _ignored(before, checker.selection.severities(location))
            changes = [Change(location.path, before.document.encode(), after.encode())] if count else []
            repairs.append(Repaired(location, changes, count))
    return repairs


def _ignored(subject: Subject, severities: dict[str, str]) -> tuple[Document, int]:
    """The document with its comments, and the number of findings that they cover."""
    document, block = subject.document, subject.document.frontmatter
    if not subject.location.is_learning or (block and not block.is_mapping):
        return document, 0  # a comment could not be placed safely, and would hide that no reader can use it
    hits = lint.apply_rules(subject, severities, lint.LEARNING)
    starts = _entry_starts(document)
    by_place: dict[int | None, list[lint.Hit]] = {}
    for hit in hits:
        if _may_suppress(document, hit):
            by_place.setdefault(_place_of(hit, starts), []).append(hit)

    def works(places: list[int | None]) -> bool:
        edited = document.edited(_comment(document, at, by_place[at]) for at in places)
        left = lint.apply_rules(Subject(subject.location, edited, subject.around), severities, lint.LEARNING)
        covered = sum(len(by_place[at]) for at in places)
        return len(left) == len(hits) - covered and _values(edited) == _values(document)

    places = list(by_place)
    if not works(places):
        places = [at for at in places[:_MOST_TRIED_ALONE] if works([at])]
    edits = [_comment(document, at, by_place[at]) for at in places]
    return document.edited(edits), sum(len(by_place[at]) for at in places)


def _may_suppress(document: Document, hit: lint.Hit) -> bool:
    if hit.rule.name == "missing-frontmatter":
        return find_astray_frontmatter(document) is None
    return hit.rule.group != "secrets" and hit.rule.name not in _NEVER_SUPPRESSED


def _place_of(hit: lint.Hit, entry_starts: list[int]) -> int | None:
    """Return where the comment for a finding goes, or None if it is about the file as a whole."""
    span = hit.violation.span
    if span is None or lint.is_about_the_file(hit.rule, hit.violation):
        return None
    entries_before = bisect_right(entry_starts, span[0])
    return entry_starts[entries_before - 1] if entries_before else None


def _entry_starts(document: Document) -> list[int]:
    """The line of each top-level key and block. A comment above one covers it whole."""
    keys = [key.start for key, _ in document.frontmatter.pairs()] if document.frontmatter else []
    blocks = [each.start for each in document.markdown.blocks if not each.depth]
    return [document.line_span(at)[0] for at in (*keys, *blocks)]


def _comment(document: Document, at: int | None, hits: list[lint.Hit]) -> Edit:
    """Above the line at `at`; for the file as a whole, at the end of the frontmatter or of the text."""
    rules, block = ", ".join(dict.fromkeys(hit.rule.name for hit in hits)), document.frontmatter
    missing = [f"`{each}`" for each in map(lint.what_is_missing, hits) if each and at is None]
    words = f"learning-lint: ignore[{rules}] {_REASON}" + (f"; only {', '.join(missing)}" if missing else "")
    if at is None and not block:
        return lines_after(document, len(document.text), ["", f"<!-- {words} -->"])
    at = block.end if block and at is None else at or 0
    return Edit(
        at, at, (f"# {words}" if at < document.body_start else f"<!-- {words} -->") + document.newline
    )


def _values(document: Document) -> object:
    block = document.frontmatter
    return block and block.root and block.root.as_json()
