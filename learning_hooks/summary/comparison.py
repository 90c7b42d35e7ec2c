"""The two commits that a report compares, and which learnings moved between them."""

from collections.abc import Callable
from typing import NamedTuple

from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.locations import Location
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import FileChange
from learning_hooks.repo.git_tree import Blobs, GitTree
from learning_hooks.repo.renames import pair_by_title
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record
from learning_hooks.search.similarity import Gist, Neighbours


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
    """Compare so as to see what `head` adds to `base`, whatever happened on `base` meanwhile."""
    base, head = git.commit_id(base), git.commit_id(head)
    return Comparison(git.merge_base(base, head), head, [head, f"^{base}"])


def correct_moves(repository: Repository, base: str, changes: list[FileChange]) -> list[FileChange]:
    """Split git's renames of unlike learnings, and pair the moves that it missed since `base`."""
    changes = _split_false_moves(repository, changes)
    changes = _join_moves(changes, _pair_with_archive(repository, changes))
    in_folders = [change for change in changes if repository.config.locate(change.path)]
    deleted = [change.path for change in in_folders if change.status == "D"]
    added = [change.path for change in in_folders if change.status == "A"]
    if not deleted or not added:
        return changes  # This spares most reports a listing of the base.
    before = GitTree(repository.git, base)
    return _join_moves(changes, pair_by_title(repository.config, before, repository.tree, deleted, added))


def _pair_with_archive(repository: Repository, changes: list[FileChange]) -> dict[str, str]:
    """Return the new path of each file that went to the archive, or came back from it."""
    deleted = {change.path for change in changes if change.status == "D"}
    new_paths: dict[str, str] = {}
    for change in changes:
        location = repository.config.locate(change.path) if change.status == "A" else None
        if location:
            counterpart = location.active_path if location.archived else location.archived_path
            if counterpart in deleted:
                new_paths.setdefault(counterpart, change.path)
    return new_paths


def _join_moves(changes: list[FileChange], new_paths: dict[str, str]) -> list[FileChange]:
    """Make one rename of each deletion in `new_paths` and the addition that it names."""
    origins = {new_paths[change.path]: change for change in changes if change.path in new_paths}
    joined = []
    for change in changes:
        origin = origins.get(change.path)
        if origin:
            joined.append(change._replace(status="R", old_path=origin.path, old_blobs=origin.old_blobs))
        elif change.path not in new_paths:
            joined.append(change)
    return joined


def _split_false_moves(repository: Repository, changes: list[FileChange]) -> list[FileChange]:
    """Git takes two short learnings for one, because their frontmatter is most of their text."""
    doubtful = {}
    for change in changes:
        is_edited_move = change.status == "R" and change.blob and change.old_blobs not in ((), (change.blob,))
        location = repository.config.locate(change.path) if is_edited_move else None
        if location:
            doubtful[change] = location
    blobs = Blobs(repository.git)
    blobs.load([change.blob for change in doubtful] + [change.old_blobs[0] for change in doubtful])
    result = []
    for change in changes:
        if change in doubtful and not _are_alike(doubtful[change], change, blobs):
            result.append(FileChange("D", change.old_path, change.old_path, "", change.old_blobs))
            result.append(FileChange("A", change.path, change.path, change.blob, ()))
        else:
            result.append(change)
    return result


def _are_alike(location: Location, move: FileChange, blobs: Blobs) -> bool:
    old = Record(location, make_reader(blobs, move.old_blobs[0]))
    new = Record(location, make_reader(blobs, move.blob))
    return bool(Neighbours([("old", Gist(*old.gist))]).find_near(Gist(*new.gist)))


def make_reader(blobs: Blobs, blob: str) -> Callable[[str], bytes]:
    """Return the function with which a Record reads one version of its file."""
    return lambda _path: blobs.read(blob, LEARNING_BYTES)
