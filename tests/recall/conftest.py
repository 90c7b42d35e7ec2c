import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from tests import repository
from tests.notes import path_of


@pytest.fixture
def collect(tmp_path):
    """Makes a collection in `shop`, outside git, from the text of each learning by its slug."""

    def make(**texts):
        folder = repository.Repository(tmp_path / "shop")
        for slug, text in texts.items():
            folder.write(path_of(slug), text)
        return Collection(Repository(str(folder.root)))

    return make
