"""Applying fixes until none is left, and turning them into changes to files."""

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check import lint
from learning_hooks.check.checker import Checker
from learning_hooks.check.lint import apply_rules
from learning_hooks.check.rules.rule import Fix, Subject
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit, move
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location
from learning_hooks.secrets.mask import REDACTED

_MOST_PASSES = 12
_SHORTEST_REDACTED_COPY = 8
_MOST_REDACTED_VALUES = 1000


class Repaired(NamedTuple):
    location: Location  # after any rename
    changes: list[Change]
    fixes: int


def _repair(checker: Checker, location: Location, unsafe: bool, content: bytes | None = None) -> Repaired:
    """Given `content`, the file is not read, and keeps its name."""
    try:
        before = checker.subject(location, content)
    except Unreadable:
        return Repaired(location, [], 0)
    reads = tuple(kind for kind in lint.reads_of(location) if kind != "name" or content is None)
    after, count = fixed(before, checker.selection.severities(location), reads, unsafe)
    old, new = before.document.encode(), after.document.encode()
    if after.location.path != location.path:
        return Repaired(after.location, move(location.path, after.location.path, old, new), count)
    return Repaired(location, [Change(location.path, old, new)] if count else [], count)


def repair_all(
    checker: Checker, locations: Sequence[Location], unsafe: bool, content: bytes | None = None
) -> list[Repaired]:
    repairs, taken = [], set()
    for location in locations:
        repaired = _repair(checker, location, unsafe, content)
        if repaired.location != location and repaired.location.path.casefold() in taken:
            # Two files want one name; the second keeps its own.
            repaired = _repair(checker, location, unsafe, repaired.changes[-1].before)
        taken.add(repaired.location.path.casefold())
        repairs.append(repaired)
    return repairs


def fixed(
    subject: Subject, severities: dict[str, str], reads: tuple[str, ...], unsafe: bool
) -> tuple[Subject, int]:
    """The file as it would be after every allowed fix, and how many were applied."""
    applied = 0
    for _ in range(_MOST_PASSES):
        offered = [(hit.rule, hit.violation.fix) for hit in apply_rules(subject, severities, reads)]
        allowed = [(rule, fix) for rule, fix in offered if fix and (fix.safe or unsafe)]
        # An error may mean that the value which a warning would respell is not yet whole.
        fixes = [fix for rule, fix in allowed if rule.severity == "error" and fix.edits] or [
            fix for _, fix in allowed
        ]
        location = subject.location
        document, count = _edited(subject, [fix for fix in fixes if fix.edits])
        if not count:
            location = _renamed(subject, [fix.new_name for fix in fixes if fix.new_name])
            count = int(location.path != subject.location.path)
        if not count:
            break
        subject, applied = Subject(location, document, subject.around), applied + count
    return subject, applied


def _edited(subject: Subject, fixes: list[Fix]) -> tuple[Document, int]:
    # Redactions go first and alone: another fix could reword what makes the value recognisable.
    fixes = [fix for fix in fixes if fix.redacts] or fixes
    chosen: list[Fix] = []
    for fix in sorted(fixes, key=lambda fix: fix.edits[0][:2]):
        if not chosen or fix.edits[0].start > chosen[-1].edits[-1].end:
            chosen.append(fix)
    document = subject.document.edited(edit for fix in chosen for edit in fix.edits)
    if _is_sound(subject.document) and not _is_sound(document):
        return subject.document, 0
    values = sorted({fix.redacts for fix in chosen if fix.redacts}, key=len, reverse=True)
    for value in values[:_MOST_REDACTED_VALUES]:
        if len(value) >= _SHORTEST_REDACTED_COPY and value in document.text:
            document = document.edited(
                Edit(*copy.span(), REDACTED) for copy in re.finditer(re.escape(value), document.text)
            )
    return document, len(chosen) if document.source != subject.document.source else 0


def _is_sound(document: Document) -> bool:
    return document.frontmatter is not None and document.frontmatter.is_mapping


def _renamed(subject: Subject, names: list[str]) -> Location:
    folder, old_name = posixpath.split(subject.location.path)
    # A slug made from a secret would carry it into a name where it is no longer recognised.
    if subject.path_scan.values or subject.scan.values:
        return subject.location
    for name in names:
        if set(subject.tree.spellings(folder).get(name.casefold(), ())) <= {old_name}:
            return subject.location._replace(path=posixpath.join(folder, name))
    return subject.location
