"""A short name for a file's exact content."""

import hashlib


def full_revision(content: bytes) -> str:
    """What `git hash-object` gives, so it needs no commit and no git."""
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def revision(content: bytes) -> str:
    return full_revision(content)[:12]
