"""The branch of the promotion pull request, whose commits are made without touching the checkout."""

import os
import tempfile
from collections.abc import Sequence

from learning_hooks.core.edits import Change
from learning_hooks.repo.git import Git

_NAME = "learning-lint"
_EMAIL = "41898282+github-actions[bot]@users.noreply.github.com"
_IDENTITY = {
    "GIT_AUTHOR_NAME": _NAME,
    "GIT_AUTHOR_EMAIL": _EMAIL,
    "GIT_COMMITTER_NAME": _NAME,
    "GIT_COMMITTER_EMAIL": _EMAIL,
}
_PLAIN_FILE_MODE = "100644"


def commit_changes(git: Git, parent: str, changes: Sequence[Change], message: str) -> str:
    """Return the id of a new commit on top of `parent`."""
    with tempfile.TemporaryDirectory() as folder:
        env = {"GIT_INDEX_FILE": os.path.join(folder, "index"), **_IDENTITY}
        git.run("read-tree", parent, env=env)
        for change in changes:
            entry = git.run("ls-files", "--stage", "--", change.path, env=env)
            mode = entry.partition(" ")[0] or _PLAIN_FILE_MODE
            blob = git.run("hash-object", "-w", "--stdin", stdin=change.after).strip()
            git.run("update-index", "--add", "--cacheinfo", mode, blob, change.path, env=env)
        tree = git.run("write-tree", env=env).strip()
        return git.run("commit-tree", "--no-gpg-sign", "-p", parent, "-m", message, tree, env=env).strip()


def has_only_our_commits(git: Git, tip: str, base: str) -> bool:
    """Tell whether every commit that `tip` adds to `base` is one of ours, not amended by anybody."""
    people = git.run("log", "--format=%an <%ae>%n%cn <%ce>", tip, f"^{base}", "--").splitlines()
    return all(person == f"{_NAME} <{_EMAIL}>" for person in people)


def push_branch(git: Git, branch: str, old_tip: str | None, new_tip: str) -> None:
    """Move the remote's `branch`, unless its files would stay the same. It fails if the branch has moved."""
    if old_tip and git.object_id(f"{old_tip}^{{tree}}") == git.object_id(f"{new_tip}^{{tree}}"):
        return
    lease = f"--force-with-lease=refs/heads/{branch}:{old_tip or ''}"
    git.run("push", "--quiet", "--no-verify", lease, "origin", f"{new_tip}:refs/heads/{branch}")
