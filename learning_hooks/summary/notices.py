"""What in a change breaks no rule, but deserves a reviewer's eye."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.check.instruction_files import holders_among
from learning_hooks.check.rules.suppressions import find_suppressions
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.markdown import hidden_spans, may_hide
from learning_hooks.repo.git_changes import FileChange, list_blobs
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.summary.contents import Notice

_SECRET_RULES = {"secrets", "credential", "local-secret"}
_LONGEST_REASON = 80  # a suppression with a longer one counts as hidden text
_RECONFIGURES = "the configuration changed; this report follows the new one, and both for secrets"
_SUPPRESSES = "a new suppression turns off the check for secrets"
_HIDES = "hidden text, such as an HTML comment: agents read it, but the rendered page does not show it"


class _Oddity(NamedTuple):
    message: str
    line: int
    text: str  # by which the same one is known in an earlier version


def find_notices(repository: Repository, changes: list[FileChange]) -> list[Notice]:
    """Point out a changed configuration, and each file's first new suppression and new hidden text."""
    config_paths = {CONFIG_FILE, repository.tree.resolve(CONFIG_FILE)}
    notices = []
    for change in changes:
        if change.path in config_paths or change.old_path in config_paths:
            notices.append(Notice(change.old_path, 1, _RECONFIGURES))
    with_rules = set(holders_among(repository, [change.path for change in changes]))
    edited = [change for change in changes if change.blob and repository.config.locate(change.path)]
    edited += [change for change in changes if change.path in with_rules]
    blobs = Blobs(repository.git)
    blobs.load(list_blobs(edited))
    for change in edited:
        first_lines: dict[str, int] = {}
        for oddity in _find_new_oddities(blobs, change):
            # Among promoted rules, hidden text is mostly our own markers.
            if oddity.message == _SUPPRESSES or change.path not in with_rules:
                first_lines.setdefault(oddity.message, oddity.line)
        notices += [Notice(change.path, line, message) for message, line in first_lines.items()]
    return notices


def _find_new_oddities(blobs: Blobs, change: FileChange) -> Iterator[_Oddity]:
    earlier: Counter[str] = Counter()
    for blob in change.old_blobs:
        earlier.update(oddity.text for oddity in _find_oddities(blobs, blob, change.path))
    for oddity in _find_oddities(blobs, change.blob, change.path):
        earlier[oddity.text] -= 1
        if earlier[oddity.text] < 0:
            yield oddity


def _find_oddities(blobs: Blobs, blob: str, path: str) -> Iterator[_Oddity]:
    try:
        document = Document.of_any_bytes(blobs.read(blob))
    except Unreadable:
        return
    suppressions = find_suppressions(document)
    for suppression in suppressions:
        if _SECRET_RULES.intersection(suppression.names):
            line, _ = document.position(suppression.span[0])
            yield _Oddity(_SUPPRESSES, line, document.text[slice(*suppression.covers)])
    if not is_markdown(path) or not may_hide(document.text):
        return
    harmless = {
        suppression.span for suppression in suppressions if len(suppression.reason) <= _LONGEST_REASON
    }
    for start, end in hidden_spans(document.body, comments_only=True):
        span = (start + document.body_start, end + document.body_start)
        if span not in harmless:
            line, _ = document.position(span[0])
            yield _Oddity(_HIDES, line, document.text[slice(*span)])
