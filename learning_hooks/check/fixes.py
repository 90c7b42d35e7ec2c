"""Applying fixes until none is left, and turning them into changes to files."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.markers import with_rules_edited
from learning_hooks.check import lint
from learning_hooks.check.checker import Checker
from learning_hooks.check.finding import Finding
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.check.lint import apply_rules
from learning_hooks.check.rules.rule import Fix, Subject
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit, move
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.locations import Location, slugify
from learning_hooks.repo.repository import Repository
from learning_hooks.secrets.mask import REDACTED, Masker, is_distinctive, mask

_MOST_PASSES = 12
_SHORTEST_COPY = 4
_SHORTEST_COPY_INSIDE_A_WORD = 8
_MOST_REDACTED_VALUES = 1000


class Repaired(NamedTuple):
    location: Location  # after any rename
    changes: list[Change]
    fixes: int
    redacted: frozenset[str] = frozenset()


def _repair(checker: Checker, location: Location, unsafe: bool, content: bytes | None = None) -> Repaired:
    """Given `content`, the file is not read, and keeps its name."""
    try:
        before = checker.subject(location, content)
    except Unreadable:
        return Repaired(location, [], 0)
    reads = tuple(kind for kind in lint.reads_of(location) if kind != "name" or content is None)
    after, count = fixed(before, checker.selection.severities(location), reads, unsafe)
    old, new = before.document.encode(), after.document.encode()
    redacted = frozenset(value for value in before.secret_values() if _is_redacted(value, before, after))
    if after.location.path != location.path:
        return Repaired(after.location, move(location.path, after.location.path, old, new), count, redacted)
    return Repaired(location, [Change(location.path, old, new)] if count else [], count, redacted)


def _is_redacted(value: str, before: Subject, after: Subject) -> bool:
    # A plain word stays inside longer names, so it need not be gone altogether.
    return after.text.count(value) < before.text.count(value)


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
    if values := {fix.redacts for fix in chosen if fix.redacts}:
        document = _redacted(document, _copies_of(values))
    return document, len(chosen) if document.source != subject.document.source else 0


def _copies_of(values: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted((value for value in values if len(value) >= _SHORTEST_COPY), key=len, reverse=True)
    patterns = [_write_pattern_of_copies(value) for value in longest_first[:_MOST_REDACTED_VALUES]]
    return re.compile("|".join(patterns) or "(?!)", re.I)


def _write_pattern_of_copies(value: str) -> str:
    literal = re.escape(value)
    if not is_distinctive(value):
        # A plain word is a copy only in the same letter case, and not as a part of a name or a path.
        return rf"(?<![\w/\\])(?<!\w[.-])(?-i:{literal})(?![\w/\\]|[.-]\w)"
    if len(value) < _SHORTEST_COPY_INSIDE_A_WORD:
        return rf"(?<![^\W_]){literal}(?![^\W_])"
    return literal


def _redacted(document: Document, copies: re.Pattern[str]) -> Document:
    return document.edited(Edit(*copy.span(), REDACTED) for copy in copies.finditer(document.text))


def without_copies(
    repository: Repository, changes: list[Change], values: Iterable[str], may_edit: Callable[[str], bool]
) -> list[Change]:
    """`changes`, and those that take redacted values out of the learnings folders and of promoted rules.

    Nothing there says that they are secrets, so they would never be found again. A plain word stays.
    """
    gone = set(filter(is_distinctive, values))
    if not gone:
        return changes
    copies, by_path = _copies_of(gone), {change.path: change for change in changes}
    for path in filter(may_edit, (location.path for location in repository.locations())):
        with suppress(Unreadable):
            before = repository.tree.read(path, ATTACHMENT_BYTES)
            by_path.setdefault(path, Change(path, before, before))
    for path, change in by_path.items():
        with suppress(Unreadable):
            if change.after:
                by_path[path] = change._replace(
                    after=_redacted(Document.decode(change.after), copies).encode()
                )
    for path in files_with_rules(repository):
        if path not in by_path and (document := readable_instructions(repository.tree, path)):
            redacted = with_rules_edited(document, lambda text: copies.sub(REDACTED, text))
            by_path[path] = Change(path, document.encode(), redacted.encode())
    return [change for change in by_path.values() if change.before != change.after]


def left_under_other_names(split: list[str], changes: list[Change], repairs: list[Repaired]) -> list[Finding]:
    """An error for each of the `split` hard links whose old text, still there, held a redacted value."""
    copies = _copies_of(value for each in repairs for value in each.redacted)
    before = {change.path: change.before or b"" for change in changes}
    message = "the redacted value is still under this file's other name, as it was a hard link"
    advice = "delete or redact that file too"
    return [
        Finding(mask(change.path), 1, 1, 1, 1, "credential", "secrets", "error", message, advice)
        for change in changes
        if change.path in split
        and copies.search(before[change.moved_from or change.path].decode(errors="replace"))
    ]


def left_in_place(repository: Repository, repairs: list[Repaired]) -> list[Finding]:
    """An error for each copy that redaction could not take: in a name, in binary data, or not in our text."""
    gone = {value for each in repairs for value in each.redacted if is_distinctive(value)}
    if not gone:
        return []
    spellings = gone | set(filter(is_distinctive, map(slugify, gone)))
    in_text, in_name, hide, found = _copies_of(gone), _copies_of(spellings), Masker(spellings).hide, []
    for path in [*(each.path for each in repository.locations()), *files_with_rules(repository)]:
        with suppress(Unreadable):
            if in_name.search(path):
                line, where, advice = 1, "this file's name", "rename the file"
            elif copy := in_text.search(
                text := Document.of_any_bytes(repository.tree.read(path, ATTACHMENT_BYTES)).text
            ):
                line, where, advice = (
                    text.count("\n", 0, copy.start()) + 1,
                    "this file",
                    "take it out by hand",
                )
            else:
                continue
            message = f"a redacted value is still in {where}"
            found.append(
                Finding(hide(mask(path)), line, 1, line, 1, "credential", "secrets", "error", message, advice)
            )
    return found


def _is_sound(document: Document) -> bool:
    return document.frontmatter is not None and document.frontmatter.is_mapping


def _renamed(subject: Subject, names: list[str]) -> Location:
    folder, old_name = posixpath.split(subject.location.path)
    # A slug made from a secret would carry it into a name where it is no longer recognised.
    if subject.secret_values():
        return subject.location
    for name in names:
        if set(subject.tree.spellings(folder).get(name.casefold(), ())) <= {old_name}:
            return subject.location._replace(path=posixpath.join(folder, name))
    return subject.location
