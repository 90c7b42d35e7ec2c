"""A project without git, on a machine with only the programs that a test names. It starts no process."""

import os

from learning_hooks.repo.repository import Repository
from tests import repository


class PlainFolder(repository.Repository):
    def __init__(self, parent, monkeypatch):
        super().__init__(parent / "plain")
        self._programs = parent / "programs"
        self.root.mkdir()
        self._programs.mkdir()
        monkeypatch.setenv("PATH", str(self._programs))
        for variable in ("SKIP", "HUSKY", "LEFTHOOK", "LEFTHOOK_BIN"):
            monkeypatch.delenv(variable, raising=False)
        self.install("learning-lint")

    def install(self, *names):
        for name in names:
            self._program(name).touch(0o755)

    def uninstall(self, name):
        self._program(name).unlink()

    def _program(self, name):
        return self._programs / (f"{name}.exe" if os.name == "nt" else name)

    def open(self, files=None):
        """Write `files`, and give the folder as a command would see it then."""
        for path, content in (files or {}).items():
            self.write(path, content)
        return Repository(str(self.root))


def texts(changes):
    return {change.path: change.after.decode() for change in changes}
