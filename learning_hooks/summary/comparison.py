"""Two commits compared: which learnings moved, and what passes every rule but deserves a reviewer's eye."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from learning_hooks.check.instruction_files import holders_among
from learning_hooks.check.rules.suppressions import find_suppressions
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.markdown import hidden_spans
from learning_hooks.repo.git import FileChange, Git
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import CONFIG_FILE
from learning_hooks.search.record import Record
from learning_hooks.search.similarity import Gist, Neighbours
from learning_hooks.summary.contents import Notice

_SECRET_RULES = {"secrets", "credential", "local-secret"}
_SUPPRESSES = "a new suppression turns off the check for secrets"
_HIDES = "hidden text, such as an HTML comment: agents read it, but the rendered page does not show it"


class Comparison(NamedTuple):
    base: str  # a commit, or the empty tree
    head: str
    revisions: list[str]  # the commits to search for secrets, as `git log` takes them

    @property
    def own_tip(self) -> str:
        """The change's last commit. `head` may be a merge of it, whose parents a shallow clone hides."""
        return self.revisions[0] if self.revisions else self.head

    @property
    def has_base(self) -> bool:
        return len(self.revisions) > 1

    @property
    def base_tip(self) -> str:
        """The commit that the change would join. `base` may be where it branched off."""
        return self.revisions[1].lstrip("^") if self.has_base else self.base


def between(git: Git, base: str, head: str) -> Comparison:
    """What `head` adds to `base`, whatever happened on `base` meanwhile."""
    base, head = git.commit_id(base), git.commit_id(head)
    return Comparison(git.merge_base(base, head), head, [head, f"^{base}"])


def true_moves(repository: Repository, changes: list[FileChange]) -> list[FileChange]:
    """`changes` with unlike learnings parted, and moves to or from the archive paired by name."""
    changes = list(_parted(repository, changes))
    deleted = {change.path: change for change in changes if change.status == "D"}
    paired = []
    for change in changes:
        location = repository.config.locate(change.path) if change.status == "A" else None
        origin = location and deleted.pop(
            location.active_path if location.archived else location.archived_path, None
        )
        paired.append(
            change._replace(status="R", old_path=origin.path, old_blobs=origin.old_blobs)
            if origin
            else change
        )
    return [change for change in paired if change.status != "D" or change.path in deleted]


def _parted(repository: Repository, changes: list[FileChange]) -> Iterator[FileChange]:
    edited_moves = (
        each
        for each in changes
        if each.status == "R" and each.blob and each.old_blobs not in ((), (each.blob,))
    )
    doubtful = {
        change: location for change in edited_moves if (location := repository.config.locate(change.path))
    }
    blobs = Blobs(repository.git)
    blobs.load(blob for change in doubtful for blob in (change.blob, *change.old_blobs))
    for change in changes:
        location = doubtful.get(change)
        if location is None or _are_alike(
            *(Record(location, reader(blobs, blob)) for blob in (*change.old_blobs, change.blob))
        ):
            yield change
        else:
            yield FileChange("D", change.old_path, change.old_path, "", change.old_blobs)
            yield FileChange("A", change.path, change.path, change.blob, ())


def _are_alike(*records: Record) -> bool:
    old, new = (Gist(*record.gist) for record in records)
    return bool(Neighbours([("old", old)]).near(new))


def reader(blobs: Blobs, blob: str) -> Callable[[str], bytes]:
    """For a Record of an earlier version."""
    return lambda _: blobs.read(blob, LEARNING_BYTES)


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
    with_rules = set(holders_among(repository, (change.path for change in changes)))
    edited += [change for change in changes if change.path in with_rules]
    blobs = Blobs(repository.git)
    blobs.load(blob for change in edited for blob in (change.blob, *change.old_blobs))
    for change in edited:
        before = Counter(
            text for blob in change.old_blobs for _, _, text in _noteworthy(blobs, blob, change.path)
        )
        new: dict[str, int] = {}
        for message, line, text in _noteworthy(blobs, change.blob, change.path):
            before[text] -= 1
            if before[text] < 0 and (message == _SUPPRESSES or change.path not in with_rules):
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
