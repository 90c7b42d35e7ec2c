"""A learning's past, from git, across renames."""

import posixpath
from typing import NamedTuple

from learning_hooks.check.moves import rebase_links
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.core.limits import LEARNING_BYTES, refuse_over
from learning_hooks.core.locations import Location
from learning_hooks.repo.git import log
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
        self.repository, self.location = repository, location
        self._git, self._path = holder_of(repository.root, location.path)

    def revisions(self) -> list[Revision]:
        """Newest first. A move into or out of the archive is followed before it is committed, too."""
        self._git.run("rev-parse", "--git-dir")
        if not self._git.has_commits():
            return []
        paths = dict.fromkeys((self.location.path, self.location.active_path, self.location.archived_path))
        trails = [
            self._trail(holder_of(self.repository.root, path)[1])
            for path in paths
            if path == self.location.path or not self.repository.disk.exists(path)
        ]
        return next((trail for trail in trails if trail and trail[0].blob), None) or next(
            filter(None, trails), []
        )

    def _trail(self, path: str) -> list[Revision]:
        trail = []
        for commit in log(self._git, "--follow", "--find-renames", "HEAD", "--", path):
            for change in commit.changes[:1]:
                trail.append(
                    Revision(*commit[:4], _ACTIONS.get(change.status, "changed"), change.path, change.blob)
                )
                if change.status == "C":  # git would go on with whichever learning this one resembled
                    return trail
        return trail

    def is_in_git(self) -> bool:
        """Whether git could bring the file back as it is now."""
        try:
            blobs = {revision.blob for revision in self.revisions()}
        except CannotRun:
            return False
        return self._git.ask("hash-object", "--", self._path) in blobs

    def restored(self, wanted: str | None) -> list[Change]:
        """The change that brings back a commit's or a revision's text; by default, the last one committed."""
        revisions = [revision for revision in self.revisions() if revision.blob]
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
        if found := next(
            (each for each in revisions if len(wanted) >= 7 and each.blob.startswith(wanted)), None
        ):
            return found
        reachable = set(self._git.run("rev-list", self._git.commit_id(wanted), "--").split())
        if found := next((each for each in revisions if each.commit in reachable), None):
            return found
        raise Refused(
            f"{self.location.path} did not exist at {wanted}; `learning-lint history` lists its revisions"
        )
