"""The instruction files as they will be after the edits planned so far. Nothing is written here."""

from contextlib import suppress
from functools import partial

from learning_hooks.agents.agent import read_instructions
from learning_hooks.agents.markers import find_copies
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.promote.conflicts import has_conflict
from learning_hooks.promote.copies import Copy
from learning_hooks.repo.git_changes import Commit, log
from learning_hooks.repo.git_tree import Blobs
from learning_hooks.repo.repository import Repository

_MOST_VERSIONS = 50


class Obstacle(Refused):
    """The fault lies with an instruction file, and not with the learning."""


class Originals:
    """The files as they are and as git has had them, each read once."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._documents: dict[str, Document | None] = {}
        self._commits: dict[str, list[Commit]] = {}
        self._versions: dict[str, list[str]] = {}

    def read(self, file: str) -> Document | None:
        """Return None if there is no such file."""
        if file not in self._documents:
            try:
                self._documents[file] = read_instructions(self._repository.tree, file)
            except Unreadable as error:
                raise Obstacle(f"{file} {error}") from None
        return self._documents[file]

    def list_commits(self, path: str) -> list[Commit]:
        """Return the latest commits that changed the file, under its earlier names too."""
        if path not in self._commits:
            git, commit = self._repository.git, self._repository.tree.commit
            self._commits[path] = []
            if git.has_commits():
                self._commits[path] = log(git, "--follow", f"-{_MOST_VERSIONS}", commit or "HEAD", "--", path)
        return self._commits[path]

    def list_versions(self, path: str) -> list[str]:
        """Return the file's text now and in those commits, the newest first."""
        if path not in self._versions:
            blob_ids = []
            for commit in self.list_commits(path):
                blob_ids += [change.blob for change in commit.changes if change.blob]
            blobs = Blobs(self._repository.git)
            blobs.load(blob_ids)
            contents = []
            with suppress(Unreadable):
                contents.append(self._repository.read(path))
            for blob_id in blob_ids:
                with suppress(Unreadable):
                    contents.append(blobs.read(blob_id))
            self._versions[path] = [Document.of_any_bytes(content).text for content in contents]
        return self._versions[path]


class Workspace:
    def __init__(self, originals: Originals, force: bool = False) -> None:
        """With `force`, an edit goes ahead even where it may take a person's text along."""
        self.originals = originals
        self.force = force
        self._edited: dict[str, Document | None] = {}

    def peek(self, file: str) -> Document | None:
        """Return the file, even one that must not be edited, or None if there is none."""
        if file in self._edited:
            return self._edited[file]
        return self.originals.read(file)

    def read(self, file: str) -> Document | None:
        """Return the file for editing, or None if there is none."""
        document = self.peek(file)
        if document and has_conflict(document):
            raise Obstacle(
                f"{file} has a merge conflict; `learning-lint promote --sync` resolves one among rules"
            )
        return document

    def write(self, file: str, document: Document | None) -> None:
        """Plan the file's new text, or with None its deletion."""
        self._edited[file] = document

    def find_copies(self, file: str, path: str) -> list[Copy]:
        """Return the rules in `file` of the learning at `path`. They hold until the file's next edit."""
        document = self.read(file)
        if document is None:
            return []
        read_sources = partial(self.originals.list_versions, path)
        return [
            Copy(file, document, promoted, read_sources, self.force)
            for promoted in find_copies(document, path)
        ]

    def list_changes(self) -> list[Change]:
        changes = []
        for file, document in self._edited.items():
            original = self.originals.read(file)
            before = original.encode() if original else None
            after = document.encode() if document else None
            if before != after:
                changes.append(Change(file, before, after))
        return changes
