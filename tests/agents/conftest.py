import pytest

from learning_hooks.repo.disk import Disk
from tests.repository import Repository


@pytest.fixture
def tree_of(tmp_path):
    """Makes a tree from files with their texts, or from names alone. A name that ends in `/` is a folder."""

    def make(files):
        for path in files:
            if path.endswith("/"):
                (tmp_path / path).mkdir(parents=True)
            else:
                Repository(tmp_path).write(path, files[path] if isinstance(files, dict) else "Text.\n")
        return Disk(str(tmp_path))

    return make
