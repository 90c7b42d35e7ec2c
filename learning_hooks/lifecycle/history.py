"""A learning's past, from git, across renames."""

import posixpath
from typing import NamedTuple

from learning_hooks.check.moves import rebase_links
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.limits import LEARNING_BYTES, refuse_over
from learning_hooks.core.locations import Location
from learning_hooks.repo.git_changes import log
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.revision import holder_of

_ACTIONS = {"A": "added", "C": "added", "D": "deleted", "R": "moved"}


class Revision(NamedTuple):
    commit: str
    date: str
    author: str
    subject: str
    action: str
    path: str
    blob: str  # empty where it was deleted


class LearningHistory:
    def __init__(self, repository: Repository, location: Location) -> None:
        self.repository = repository
        self.location = location
        self._git, self._path = holder_of(repository.root, location.path)

    def list_revisions(self) -> list[Revision]:
        """Return the newest first. A move into or out of the archive is followed even before its commit."""
        self._git.run("rev-parse", "--git-dir")  # Outside a repository, this raises with the reason.
        if not self._git.has_commits():
            return []
        paths = dict.fromkeys((self.location.path, self.location.active_path, self.location.archived_path))
        trails = []
        for path in paths:
            if path == self.location.path or not self.repository.disk.exists(path):
                _, path_in_git = holder_of(self.repository.root, path)
                trails.append(self._follow(path_in_git))
        # Prefer the path at which git still has the file to one at which it was deleted.
        for trail in trails:
            if trail and trail[0].blob:
                return trail
        for trail in trails:
            if trail:
                return trail
        return []

    def _follow(self, path: str) -> list[Revision]:
        trail = []
        for commit in log(self._git, "--follow", "--find-renames", "HEAD", "--", path):
            if not commit.changes:
                continue
            change = commit.changes[0]
            action = _ACTIONS.get(change.status, "changed")
            trail.append(Revision(*commit[:4], action, change.path, change.blob))
            if change.status == "C":  # git would go on with whichever learning this one resembled.
                break
        return trail

    def is_in_git(self) -> bool:
        """Tell whether git could bring the file back as it is now."""
        try:
            blobs = {revision.blob for revision in self.list_revisions()}
        except CannotRun:
            return False
        return self._git.ask("hash-object", "--", self._path) in blobs

    def plan_restoring(self, wanted: str | None) -> list[Change]:
        """Plan to bring back the text of a commit or a revision; by default, the last one committed."""
        revisions = [revision for revision in self.list_revisions() if revision.blob]
        if not revisions:
            raise Refused(f"git has no revision of {self.location.path}")
        revision = self._find(revisions, wanted) if wanted else revisions[0]
        refuse_over(LEARNING_BYTES, self._git.sizes([revision.blob])[revision.blob])
        # As a checkout would write it, with this machine's line ends.
        content = self._git.run_bytes("cat-file", "--filters", f"--path={self._path}", revision.blob)
        if posixpath.dirname(revision.path) != posixpath.dirname(self._path):
            content = rebase_links(Document.decode(content), revision.path, self._path).encode()
        if not self.repository.disk.exists(self.location.path):
            return [Change(self.location.path, None, content)]
        present = self.repository.read(self.location.path)
        if present != content and not self.is_in_git():
            raise Refused(
                f"{self.location.path} has changes that git could not bring back; commit them first"
            )
        return [Change(self.location.path, present, content)]

    def _find(self, revisions: list[Revision], wanted: str) -> Revision:
        """Return the revision whose id starts with `wanted`, or else the one that held at that commit."""
        for revision in revisions:
            if len(wanted) >= 7 and revision.blob.startswith(wanted):
                return revision
        reachable = set(self._git.run("rev-list", self._git.commit_id(wanted), "--").split())
        for revision in revisions:
            if revision.commit in reachable:
                return revision
        raise Refused(
            f"{self.location.path} did not exist at {wanted}; `learning-lint history` lists its revisions"
        )
