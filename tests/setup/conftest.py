import pytest

from learning_hooks.repo.repository import Repository


@pytest.fixture
def opened(repo):
    """Gives the repository as a command would see it now."""
    return lambda: Repository(str(repo.root))
