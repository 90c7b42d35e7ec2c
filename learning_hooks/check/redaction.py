"""Take the other copies of a redacted value out of the repository, and report those that stay."""

import re
from collections.abc import Callable, Iterable

from learning_hooks.agents.agent import readable_instructions
from learning_hooks.agents.markers import with_rules_edited
from learning_hooks.check.finding import Finding
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import ATTACHMENT_BYTES
from learning_hooks.core.locations import slugify
from learning_hooks.repo.repository import Repository
from learning_hooks.secrets.mask import REDACTED, is_distinctive

_SHORTEST_COPY = 4
_SHORTEST_COPY_INSIDE_A_WORD = 8
_MOST_REDACTED_VALUES = 1000
_NEVER_MATCHES = "(?!)"


def compile_copies(values: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern that matches a copy of any of the values."""
    long_enough = [value for value in values if len(value) >= _SHORTEST_COPY]
    longest_first = sorted(long_enough, key=len, reverse=True)
    patterns = [_write_pattern_of_copies(value) for value in longest_first[:_MOST_REDACTED_VALUES]]
    return re.compile("|".join(patterns) or _NEVER_MATCHES, re.IGNORECASE)


def _write_pattern_of_copies(value: str) -> str:
    literal = re.escape(value)
    if not is_distinctive(value):
        # A plain word is a copy only in the same letter case, and not as a part of a name or a path.
        return rf"(?<![\w/\\])(?<!\w[.-])(?-i:{literal})(?![\w/\\]|[.-]\w)"
    if len(value) < _SHORTEST_COPY_INSIDE_A_WORD:
        return rf"(?<![^\W_]){literal}(?![^\W_])"  # No letter or digit touches it.
    return literal


def redact_copies(document: Document, copies: re.Pattern[str]) -> Document:
    return document.apply_edits(Edit(*copy.span(), REDACTED) for copy in copies.finditer(document.text))


def redact_everywhere(
    repository: Repository, changes: list[Change], values: Iterable[str], may_edit: Callable[[str], bool]
) -> list[Change]:
    """Return `changes`, and those that take the values out of the learnings folders and of promoted rules.

    Nothing there says that they are secrets, so they would never be found again. A plain word stays.
    """
    distinctive = {value for value in values if is_distinctive(value)}
    if not distinctive:
        return changes
    copies = compile_copies(distinctive)
    by_path = {change.path: change for change in changes}
    for location in repository.locations():
        if location.path not in by_path and may_edit(location.path):
            content = _read_if_possible(repository, location.path)
            by_path[location.path] = Change(location.path, content, content)
    for path, change in by_path.items():
        by_path[path] = _redact_change(change, copies)

    for path in files_with_rules(repository):
        document = readable_instructions(repository.tree, path)
        if document and path not in by_path:
            redacted = with_rules_edited(document, lambda text: copies.sub(REDACTED, text))
            by_path[path] = Change(path, document.encode(), redacted.encode())
    return [change for change in by_path.values() if change.before != change.after]


def _read_if_possible(repository: Repository, path: str) -> bytes:
    try:
        return repository.tree.read(path, ATTACHMENT_BYTES)
    except Unreadable:
        return b""


def _redact_change(change: Change, copies: re.Pattern[str]) -> Change:
    if not change.after:
        return change
    try:
        document = Document.decode(change.after)
    except Unreadable:
        return change  # Splicing would damage a file that is not text.
    return change._replace(after=redact_copies(document, copies).encode())


def report_hard_links(
    repository: Repository, hard_links: list[str], changes: list[Change], values: Iterable[str]
) -> list[Finding]:
    """Return an error for each written file that was a hard link, and whose old text held one of `values`."""
    copies = compile_copies(values)
    old_contents = {change.path: change.before or b"" for change in changes}
    message = "the redacted value is still under this file's other name, as it was a hard link"
    leaks = []
    for change in changes:
        if change.path not in hard_links:
            continue
        old_content = old_contents[change.moved_from or change.path]
        if copies.search(old_content.decode(errors="replace")):
            leaks.append(_report_leak(repository, change.path, 1, message, "delete or redact that file too"))
    return leaks


def report_remaining_copies(repository: Repository, values: Iterable[str]) -> list[Finding]:
    """Return an error for each copy that is still there: in a name, in binary data, or not in our text."""
    distinctive = {value for value in values if is_distinctive(value)}
    if not distinctive:
        return []
    slugs = {slugify(value) for value in distinctive}
    spellings = distinctive | {slug for slug in slugs if is_distinctive(slug)}
    repository.secrets.add(spellings)  # The report must hide a value as a file's name spells it, too.
    in_name = compile_copies(spellings)
    in_text = compile_copies(distinctive)

    leaks = []
    paths = [location.path for location in repository.locations()] + files_with_rules(repository)
    for path in paths:
        if in_name.search(path):
            message = "a redacted value is still in this file's name"
            leaks.append(_report_leak(repository, path, 1, message, "rename the file"))
            continue
        document = Document.of_any_bytes(_read_if_possible(repository, path))
        copy = in_text.search(document.text)
        if copy:
            line, _ = document.position(copy.start())
            message = "a redacted value is still in this file"
            leaks.append(_report_leak(repository, path, line, message, "take it out by hand"))
    return leaks


def _report_leak(repository: Repository, path: str, line: int, message: str, advice: str) -> Finding:
    masked_path = repository.secrets.mask(path)
    return Finding(masked_path, line, 1, line, 1, "credential", "secrets", "error", message, advice)
