import pytest

from tests.repository import Repository


@pytest.fixture
def folder(tmp_path):
    """A project without git, for the tests that need only files."""
    (tmp_path / "shop").mkdir()
    return Repository(tmp_path / "shop")
