"""What a change does that passes every rule and still deserves a reviewer's eye."""

from collections import Counter
from collections.abc import Iterator

from learning_hooks.check.rules.suppressions import find_suppressions
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.markdown import hidden_spans
from learning_hooks.repo.git import FileChange
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.summary.contents import Notice

_SECRET_RULES = {"secrets", "credential"}
_SUPPRESSES = "a new suppression turns off the check for secrets"
_HIDES = "hidden text, such as an HTML comment: agents read it, but the rendered page does not show it"


def notices(repository: Repository, changes: list[FileChange]) -> list[Notice]:
    config = {CONFIG_FILE, repository.tree.resolve(CONFIG_FILE)}
    found = [
        Notice(
            change.old_path,
            1,
            "the configuration changed; this report follows the new one, and both for secrets",
        )
        for change in changes
        if config & {change.path, change.old_path}
    ]
    edited = [change for change in changes if change.blob and repository.config.locate(change.path)]
    blobs = Blobs(repository.git)
    blobs.load(blob for change in edited for blob in (change.blob, *change.old_blobs))
    for change in edited:
        before = Counter(
            text for blob in change.old_blobs for _, _, text in _noteworthy(blobs, blob, change.path)
        )
        new: dict[str, int] = {}
        for message, line, text in _noteworthy(blobs, change.blob, change.path):
            before[text] -= 1
            if before[text] < 0:
                new.setdefault(message, line)
        found += [Notice(change.path, line, message) for message, line in new.items()]
    return found


def _noteworthy(blobs: Blobs, blob: str, path: str) -> Iterator[tuple[str, int, str]]:
    """The message, the line, and the text by which the same thing is known in an earlier version."""
    try:
        document = Document.of_any_bytes(blobs.read(blob))
    except Unreadable:
        return
    suppressions = find_suppressions(document)
    for suppression in suppressions:
        if _SECRET_RULES.intersection(suppression.names):
            yield (
                _SUPPRESSES,
                document.position(suppression.span[0])[0],
                document.text[slice(*suppression.covers)],
            )
    if not path.lower().endswith(".md"):
        return
    # A suppression's reason is hidden text too, once it is longer than a reason needs to be.
    brief = {each.span for each in suppressions if len(each.reason) <= 80}
    for start, end in hidden_spans(document.body, comments_only=True):
        span = (start + document.body_start, end + document.body_start)
        if span not in brief:
            yield _HIDES, document.position(span[0])[0], document.text[slice(*span)]
