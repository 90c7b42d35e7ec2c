import pytest

from learning_hooks.core.config import Config
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.renames import pair_by_title
from tests.notes import SHARED
from tests.repository import Repository

FILES = {
    "a.md": "# Retries",
    "b.md": "# Retries",
    "c.md": "# Retries",
    "README.md": "# Retries",
    "other.md": "# Caches",
    "broken.md": b"\xff",
}


@pytest.mark.parametrize(
    ("deleted", "added", "is_paired"),
    [
        (["a.md"], ["broken.md", "README.md", "other.md", "b.md"], True),
        (["a.md"], ["other.md"], False),
        (["a.md"], ["b.md", "c.md"], False),
        (["a.md", "c.md"], ["b.md"], False),
    ],
)
def test_learnings_are_paired_only_if_no_other_has_their_title(tmp_path, deleted, added, is_paired):
    for name, content in FILES.items():
        Repository(tmp_path).write(f"{SHARED}/{name}", content)
    deleted, added = ([f"{SHARED}/{name}" for name in names] for names in (deleted, added))
    disk = Disk(str(tmp_path))
    assert pair_by_title(Config(), disk, disk, deleted, added) == (
        {deleted[0]: added[-1]} if is_paired else {}
    )
