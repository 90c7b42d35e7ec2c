import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.repository import Repository

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

_INHERITED = (
    "GIT_",
    "GITHUB_",
    "CLAUDE_",
    "CODEX_",
    "INPUT_",
    "XDG_",
    "PRE_COMMIT",
    "NO_COLOR",
    "FORCE_COLOR",
    "PYTHONDONTWRITE",
)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A throwaway HOME, and the installed command on PATH."""
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(
        "[user]\nname = Ana\nemail = ana@example.com\n[init]\ndefaultBranch = main\n"
    )
    for name in [name for name in os.environ if name.startswith(_INHERITED) and "SSL" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return home


@pytest.fixture
def repo(tmp_path):
    return Repository.create(tmp_path / "shop")
