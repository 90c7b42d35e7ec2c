"""Apply fixes until none is left, and turn them into changes to files."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from learning_hooks.check import lint
from learning_hooks.check.checker import Checker
from learning_hooks.check.redaction import compile_copies, redact_copies
from learning_hooks.check.rules.rule import Fix, Reads, Subject
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit, move
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import Location

_MOST_PASSES = 12


class Repair(NamedTuple):
    """What `--fix` or `--add-ignores` would do to one file."""

    location: Location  # after any rename
    changes: list[Change]
    fixes: int
    redacted: frozenset[str] = frozenset()  # the secrets that it takes out


def repair_all(
    checker: Checker, locations: Sequence[Location], unsafe: bool, content: bytes | None = None
) -> list[Repair]:
    """Work out each file's repair. Given `content`, the file is not read and keeps its name."""
    repairs = []
    taken_paths = set()
    for location in locations:
        repair = _repair_file(checker, location, unsafe, content)
        if repair.location != location and repair.location.path.casefold() in taken_paths:
            # Two files want one name, and the second keeps its own.
            old_content = repair.changes[-1].before
            repair = _repair_file(checker, location, unsafe, old_content)
        taken_paths.add(repair.location.path.casefold())
        repairs.append(repair)
    return repairs


def _repair_file(checker: Checker, location: Location, unsafe: bool, content: bytes | None) -> Repair:
    try:
        before = checker.subject(location, content)
    except Unreadable:
        return Repair(location, [], 0)
    reads = lint.choose_reads(location)
    if content is not None:
        reads = reads - {"name"}
    after, count = _apply_fixes(before, checker.selection.severities(location), reads, unsafe)
    if count == 0:
        return Repair(location, [], 0)

    # A plain word stays inside longer names, so a redacted value need not be gone altogether.
    redacted = [
        value for value in before.secret_values() if after.text.count(value) < before.text.count(value)
    ]
    old_content = before.document.encode()
    new_content = after.document.encode()
    if after.location.path == location.path:
        changes = [Change(location.path, old_content, new_content)]
    else:
        changes = move(location.path, after.location.path, old_content, new_content)
    return Repair(after.location, changes, count, frozenset(redacted))


def _apply_fixes(
    subject: Subject, severities: dict[str, str], reads: frozenset[Reads], unsafe: bool
) -> tuple[Subject, int]:
    """Return the file as it would be after every allowed fix, and how many were applied."""
    total = 0
    for _ in range(_MOST_PASSES):
        fixes = _choose_fixes(lint.apply_rules(subject, severities, reads), unsafe)
        document, count = _edit_text(subject.document, [fix for fix in fixes if fix.edits])
        if count > 0:
            subject = Subject(subject.location, document, subject.around)
            total += count
            continue
        # The name comes last, since it is made from the mended text.
        location = _rename_file(subject, [fix.new_name for fix in fixes if fix.new_name])
        if location.path == subject.location.path:
            break
        subject = Subject(location, subject.document, subject.around)
        total += 1
    return subject, total


def _choose_fixes(hits: list[lint.Hit], unsafe: bool) -> list[Fix]:
    allowed = []
    edits_for_errors = []
    for rule, violation in hits:
        fix = violation.fix
        if fix is None or not (fix.safe or unsafe):
            continue
        allowed.append(fix)
        if rule.severity == "error" and fix.edits:
            edits_for_errors.append(fix)
    # An error may mean that the value which a warning would respell is not yet whole.
    return edits_for_errors or allowed


def _edit_text(document: Document, fixes: list[Fix]) -> tuple[Document, int]:
    """Apply those fixes that do not touch each other. Return the new text and how many were applied."""
    redactions = [fix for fix in fixes if fix.redacts]
    if redactions:
        fixes = redactions  # They go first and alone: another fix could reword what gives the value away.
    chosen = _drop_touching_fixes(fixes)
    edits: list[Edit] = []
    for fix in chosen:
        edits += fix.edits
    edited = document.apply_edits(edits)
    if _has_sound_frontmatter(document) and not _has_sound_frontmatter(edited):
        return document, 0
    if redactions:
        edited = redact_copies(edited, compile_copies({fix.redacts for fix in chosen if fix.redacts}))
    if edited.source == document.source:
        return document, 0
    return edited, len(chosen)


def _drop_touching_fixes(fixes: list[Fix]) -> list[Fix]:
    kept: list[Fix] = []
    for fix in sorted(fixes, key=lambda fix: (fix.edits[0].start, fix.edits[0].end)):
        if not kept or fix.edits[0].start > kept[-1].edits[-1].end:
            kept.append(fix)
    return kept


def _has_sound_frontmatter(document: Document) -> bool:
    return document.frontmatter is not None and document.frontmatter.is_mapping


def _rename_file(subject: Subject, names: list[str]) -> Location:
    """Return the file's location under the first of `names` that is free, or as it is if none is."""
    # A slug made from a secret would carry it into a name where it is no longer recognised.
    if subject.secret_values():
        return subject.location
    folder, old_name = posixpath.split(subject.location.path)
    for name in names:
        namesakes = subject.tree.spellings(folder).get(name.casefold(), [])
        if all(namesake == old_name for namesake in namesakes):
            return subject.location._replace(path=posixpath.join(folder, name))
    return subject.location
