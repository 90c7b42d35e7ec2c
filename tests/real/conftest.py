"""These tests drive other people's programs, which `make test-real` installs."""

import os
import shutil

import pytest

from tests.repository import PROJECT

INSTALLED = PROJECT / ".venv/real"
FOLDERS = os.pathsep.join(str(INSTALLED / each) for each in ("bin", "node_modules/.bin", "pypi/bin"))


@pytest.fixture(scope="session")
def program():
    """Gives a program's path. A missing one fails the test, since a skipped test would prove nothing."""

    def find(name):
        return shutil.which(name, path=FOLDERS) or pytest.fail(f"{name} is missing; run `make test-real`")

    return find


@pytest.fixture(autouse=True)
def programs_on_path(home, monkeypatch):
    monkeypatch.setenv("PATH", f"{FOLDERS}{os.pathsep}{os.environ['PATH']}")
