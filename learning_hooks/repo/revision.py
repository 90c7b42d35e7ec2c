"""A short name for a file's exact content: the start of what `git hash-object` gives. It needs no commit."""

import hashlib
import os
from functools import cache

from learning_hooks.repo.git import Git, GitFailed
from learning_hooks.repo.root import find_root, relative_path


def holder_of(root: str, path: str) -> tuple[Git, str]:
    """Return the repository with the file's history, and its path there. A link may lead to another."""
    real = os.path.realpath(os.path.join(root, path))
    top = find_root(os.path.dirname(real)) or os.path.realpath(root)
    return Git(top), relative_path(top, real)


def full_revision(root: str, path: str, content: bytes) -> str:
    """Return the id that git gives `content` as the file at `path`."""
    git, inner = holder_of(root, path)
    try:
        # Whether git stores a carriage return depends on its settings and attributes.
        if b"\r" in content:
            return git.run("hash-object", "--stdin", f"--path={inner}", stdin=content).strip()
        algorithm = _find_hash_algorithm(git.root)
    except GitFailed:
        algorithm = "sha1"  # The name still tells one content from another, which is all that it is for.
    blob = b"blob %d\0%b" % (len(content), content)
    return hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest()


def revision(root: str, path: str, content: bytes) -> str:
    """Return the start of `full_revision`, which is what users see."""
    return full_revision(root, path, content)[:12]


@cache
def _find_hash_algorithm(root: str) -> str:
    return "sha256" if Git(root).uses_sha256() else "sha1"
