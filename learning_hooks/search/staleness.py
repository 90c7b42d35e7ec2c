"""Learnings that cite a file which git saw deleted or moved. A missing path alone proves nothing."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from learning_hooks.core.tree import Tree
from learning_hooks.repo.git import Commit, FileChange, log
from learning_hooks.repo.repository import Repository
from learning_hooks.search.record import Record
from learning_hooks.search.relevance import Files, is_folder_match

_RECENT_COMMITS = 300
_OFTEN = 5  # changes among the recent commits


class Loss(NamedTuple):
    file: str
    moved_to: str | None

    def __str__(self) -> str:
        return f"{self.file} moved to {self.moved_to}" if self.moved_to else f"{self.file} was deleted"


class Losses:
    """Files that are gone from `tree`, given the changes that removed them, newest first."""

    def __init__(self, changes: Iterable[tuple[FileChange, str]], tree: Tree) -> None:
        self._tree = tree
        self._gone: dict[str, tuple[str | None, str]] = {}  # where to, and when
        for change, day in reversed(list(changes)):
            if change.status in "DR":
                self._gone[change.old_path] = (change.path if change.status == "R" else None, day)
        self.files = Files((path for path in self._gone if not tree.exists(path)), folders_up=99)

    def of(self, record: Record, present: "PresentFiles") -> list[Loss]:
        losses = {}
        for citation in record.cited:
            for path, strength in self.files.named_by(citation, self._tree.exists)[:1]:
                # One written after the file went is telling its history.
                if self._gone[path][1] < record.date or self._tree.exists(citation):
                    continue
                if is_folder_match(strength):
                    moved, inner = self._destination(path) or "", path.removeprefix(citation)
                    losses[citation] = Loss(
                        citation, moved.removesuffix(inner) if moved.endswith(inner) else None
                    )
                elif citation == path or not present.files.named_by(citation, self._tree.exists):
                    losses[path] = Loss(path, self._destination(path))
        return list(losses.values())

    def _destination(self, path: str) -> str | None:
        for _ in self._gone:
            moved = self._gone[path][0]
            if moved is None or self._tree.exists(moved) or moved not in self._gone:
                return moved
            path = moved
        return None


class PresentFiles:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    @cached_property
    def files(self) -> Files:
        repository = self._repository
        return Files(
            repository.git.records("ls-files")
            if repository.tree is repository.disk
            else repository.tree.files("")
        )


class CodeHistory:
    """What git knows of the files that learnings cite. Without git or commits it knows nothing."""

    def __init__(self, repository: Repository, head: str = "HEAD", recent_only: bool = False) -> None:
        self._repository, self._head, self._recent_only = repository, head, recent_only
        self.present = PresentFiles(repository)

    @cached_property
    def available(self) -> bool:
        return self._head != "HEAD" or self._repository.git.has_commits()

    @cached_property
    def _recent(self) -> list[Commit]:
        return (
            log(self._repository.git, "--no-renames", f"-{_RECENT_COMMITS}", self._head, "--")
            if self.available
            else []
        )

    @cached_property
    def changes_by_file(self) -> Counter[str]:
        return Counter(
            change.path for commit in self._recent for change in commit.changes if change.status == "M"
        )

    @cached_property
    def often_changed(self) -> Files:
        return Files(path for path, count in self.changes_by_file.most_common(50) if count >= _OFTEN)

    @cached_property
    def _losses(self) -> Losses:
        commits = self._recent
        if self.available and not self._recent_only:
            commits = log(self._repository.git, "--find-renames", "--diff-filter=DR", self._head, "--")
        return Losses(
            ((change, commit.date) for commit in commits for change in commit.changes), self._repository.tree
        )

    def losses(self, record: Record) -> list[Loss]:
        return self._losses.of(record, self.present)
