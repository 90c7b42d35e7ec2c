"""What a run of commits took out of a repository, and what the files held before."""

import math
import posixpath
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from learning_hooks.core.limits import ATTACHMENT_BYTES, MIB
from learning_hooks.core.locations import is_markdown
from learning_hooks.core.tree import with_folders
from learning_hooks.repo.git import Git, GitFailed
from learning_hooks.repo.git_changes import Commit, FileChange, changes_between
from learning_hooks.repo.git_tree import list_entries

_ALWAYS_READ = 2 * MIB  # so that a busy machine does not change the answer in a small repository
_SAME_FILE = 70  # percent


class Removal(NamedTuple):
    age: int  # of the commit
    path: str  # the file or folder that went, or the file that something was taken out of


class Revision(NamedTuple):
    """What one commit did to one file."""

    age: int
    before: str  # the blob, or nothing if there was no such file
    after: str


class Removals:
    """The history that leads to a head. A commit's age is its place in it, so the newest has the age 0."""

    def __init__(
        self,
        git: Git,
        head: str,
        commits: list[Commit],
        is_note: Callable[[str], object],
        deadline: float = math.inf,
    ) -> None:
        """Past the `time.monotonic` deadline, no more blobs are read."""
        self.commits = commits
        self.is_note = is_note
        self.lacks_blobs = False  # set once a partial clone proves not to have some that were needed
        self.is_late = False  # set once the deadline has cut a search short
        self._git = git
        self._deadline = deadline
        self._bytes_read = 0
        self._moves_by_age: dict[int, dict[str, str]] = {}
        self._origins_by_age: dict[int, dict[str, str]] = {}
        self.files = {path: blob for path, (_mode, blob) in list_entries(git, head).items()}
        self.revisions = _list_revisions(commits)  # by path, the newest first

    # Files and folders

    @cached_property
    def _present(self) -> set[str]:
        return with_folders(self.files)

    @cached_property
    def _gone(self) -> dict[str, int]:
        """The files and folders that the head lacks, each with the age of the last commit to delete there."""
        deleted = []
        for path, revisions in self.revisions.items():
            if path not in self.files and not self.is_note(path):
                deleted += [(revision.age, path) for revision in revisions if not revision.after]
        ages: dict[str, int] = {}
        for age, path in sorted(deleted):
            while path and path not in self._present and path not in ages:
                ages[path] = age
                path = posixpath.dirname(path)
        return ages

    @cached_property
    def _present_by_name(self) -> dict[str, list[str]]:
        return _group_by_name(self._present)

    @cached_property
    def _gone_by_name(self) -> dict[str, list[str]]:
        return _group_by_name(self._gone)

    @cached_property
    def _revised_by_name(self) -> dict[str, list[str]]:
        return _group_by_name(self.revisions)

    def find_gone(self, path: str) -> Removal | None:
        """Return the removal of exactly this file or folder."""
        if path in self._gone:
            return Removal(self._gone[path], path)
        return None

    def find_gone_ending(self, cited: str) -> Removal | None:
        """Return the removal of a path that ends in `cited`, unless `cited` could mean one that is there."""
        gone = _list_ending(self._gone_by_name, cited)
        if not gone or self.list_present_ending(cited):
            return None
        return min(Removal(self._gone[path], path) for path in gone)

    def list_gone_names(self) -> set[str]:
        """Return the last part of each path that is gone."""
        return set(self._gone_by_name)

    def list_present_ending(self, cited: str) -> list[str]:
        """Return the files and folders of the head that end in `cited`."""
        return _list_ending(self._present_by_name, cited)

    def list_revised_ending(self, cited: str) -> list[str]:
        """Return the files that end in `cited` and that some commit changed."""
        return _list_ending(self._revised_by_name, cited)

    def find_destination(self, path: str) -> str | None:
        """Return where a file or folder went, through any number of moves, if it is still there."""
        age = len(self.commits)
        while path in self._gone and self._gone[path] < age:
            age = self._gone[path]
            path = self._list_moves(age).get(path, "")
        if path in self._present:
            return path
        return None

    def _list_moves(self, age: int) -> dict[str, str]:
        """Return the new path of each file and folder that a commit moved."""
        if age not in self._moves_by_age:
            changes = self._pair_renames(self.commits[age])
            files = {change.old_path: change.path for change in changes if self._is_a_move(change)}
            deleted = [change.old_path for change in changes if change.status in "DR"]
            self._moves_by_age[age] = _list_folder_moves(files, deleted) | files
        return self._moves_by_age[age]

    def _pair_renames(self, commit: Commit) -> list[FileChange]:
        """Return a commit's changes with renames found, which is too slow to do for the whole history."""
        statuses = {change.status for change in commit.changes}
        if not commit.id or not {"A", "D"} <= statuses:
            return commit.changes
        try:
            return changes_between(self._git, f"{commit.id}^", commit.id)
        except GitFailed:
            # The clone lacks a blob. Files that are exactly the same can be paired without reading any.
            self.lacks_blobs = self.lacks_blobs or self._git.is_partial()
            return changes_between(self._git, "--find-renames=100%", f"{commit.id}^", commit.id)

    def _is_a_move(self, change: FileChange) -> bool:
        """Tell a move from a split, which git also calls a rename if half of a file went into a new one."""
        if change.status != "R":
            return False
        keeps_its_name = posixpath.basename(change.old_path) == posixpath.basename(change.path)
        return keeps_its_name or change.likeness >= _SAME_FILE or bool(self.is_note(change.path))

    # Earlier versions

    def find_age_on(self, day: str) -> int:
        """Return the age of the last commit by the end of that day, or an age before all if there is none."""
        for age, commit in enumerate(self.commits):
            if commit.date and commit.date <= day:
                return age
        return len(self.commits)

    def find_blob_before(self, path: str, age: int) -> str:
        """Return a Markdown file of the head as it was just before that commit, under whatever name.

        Return nothing if the file was added later.
        """
        blob = self.files[path]
        newest_age = 0
        while True:
            since = [
                revision for revision in self.revisions.get(path, ()) if newest_age <= revision.age <= age
            ]
            if not since:
                return blob
            oldest = since[-1]
            if oldest.before or path not in self._list_origins(oldest.age):
                return oldest.before
            path = self._list_origins(oldest.age)[path]
            newest_age = oldest.age

    def _list_origins(self, age: int) -> dict[str, str]:
        """Return the old path of each learning that a commit renamed, and of each page that it moved."""
        if age not in self._origins_by_age:
            changes = self.commits[age].changes
            new_names = {posixpath.basename(change.path) for change in changes if change.status in "AR"}
            pages = [
                change.old_path
                for change in changes
                if change.status in "DR" and is_markdown(change.old_path)
            ]
            origins = {}
            if any(self.is_note(page) or posixpath.basename(page) in new_names for page in pages):
                origins = {new: old for old, new in self._list_moves(age).items() if old in self.revisions}
            self._origins_by_age[age] = origins
        return self._origins_by_age[age]

    def read_blobs(self, blobs: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Yield the blobs that hold text. Afterwards, `is_complete` tells whether any had to be left out."""
        wanted = dict.fromkeys(filter(None, blobs))
        if self.is_late:
            return
        for blob, content in self._git.blobs_at_hand(list(wanted), ATTACHMENT_BYTES):
            del wanted[blob]
            self._bytes_read += len(content)
            if self._bytes_read > _ALWAYS_READ and time.monotonic() > self._deadline:
                self.is_late = True
                return
            if b"\0" not in content[:8000]:
                yield blob, content
        if wanted and self._git.is_partial():
            self.lacks_blobs = True

    def read_texts(self, blobs: Iterable[str]) -> dict[str, str]:
        return {blob: content.decode("utf-8-sig", "replace") for blob, content in self.read_blobs(blobs)}

    @property
    def is_complete(self) -> bool:
        """Whether every blob that was asked for could be read. If not, nothing can be said to be absent."""
        return not self.is_late and not self.lacks_blobs


def _list_revisions(commits: list[Commit]) -> dict[str, list[Revision]]:
    revisions: dict[str, list[Revision]] = {}
    for age, commit in enumerate(commits):
        for change in commit.changes:
            before = change.old_blobs[0] if change.old_blobs else ""
            if change.old_path != change.path:
                revisions.setdefault(change.old_path, []).append(Revision(age, before, ""))
                before = ""
            revisions.setdefault(change.path, []).append(Revision(age, before, change.blob))
    return revisions


def _list_folder_moves(file_moves: dict[str, str], deleted: list[str]) -> dict[str, str]:
    """Return the new path of each folder most of whose lost files went to one other, under their names."""
    sizes = Counter[str]()
    for path in deleted:
        sizes.update(with_folders([posixpath.dirname(path)]))
    votes = Counter[tuple[str, str]]()
    for old, new in file_moves.items():
        while "/" in old and "/" in new and posixpath.basename(old) == posixpath.basename(new):
            old, new = posixpath.dirname(old), posixpath.dirname(new)
            votes[old, new] += 1
    return {old: new for (old, new), count in votes.items() if 2 * count > sizes[old]}


def _group_by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in paths:
        groups.setdefault(path.rpartition("/")[2], []).append(path)
    return groups


def _list_ending(paths_by_name: dict[str, list[str]], cited: str) -> list[str]:
    same_name = paths_by_name.get(cited.rpartition("/")[2], [])
    return [path for path in same_name if path == cited or path.endswith(f"/{cited}")]
