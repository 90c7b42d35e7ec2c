import os

import pytest


@pytest.fixture
def tools(home, monkeypatch):
    """A folder at the front of PATH."""
    monkeypatch.setenv("PATH", f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}")
    return home / "bin"
