"""What git runs before a commit, and what every hook manager has to answer."""

import os
from abc import ABC, abstractmethod

from learning_hooks.core.errors import Refused
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.shell import strip_comments
from learning_hooks.setup.team_file import read_document
from learning_hooks.setup.wiring import NAME, Coverage, Offer, Wire

CHECK_COMMAND = f"{NAME} check --staged"
REMIND_COMMAND = f"{NAME} remind --staged"
REMIND_ID = "learning-remind"
NEEDS_PATH = f"Everyone who commits here needs `{NAME}` on PATH."


class GitHook:
    """Git's own side of the pre-commit hook."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.coverage = Coverage(repository)
        git = repository.git
        self.hooks_path = git.ask("config", "core.hooksPath") or ""
        self.path = git.ask("rev-parse", "--git-path", "hooks/pre-commit")  # None outside a repository
        self.active_script = ""
        if self.path and self.is_executable(self.path):
            self.active_script = self.read_without_comments(self.path)
        # Since 2.54, git also runs commands that its configuration names.
        self.scripts = [self.active_script]
        for name in (git.ask("hook", "list", "pre-commit") or "").splitlines():
            self.scripts.append(git.ask("config", f"hook.{name}.command") or "")

    def read_without_comments(self, path: str) -> str:
        """A file that is missing or is no text, such as a compiled hook, reads as empty."""
        try:
            document = read_document(self.repository, path)
        except Refused:
            return ""
        if document is None:
            return ""
        return strip_comments(document.text)

    def is_executable(self, path: str) -> bool:
        return os.access(self.repository.disk.absolute(path), os.X_OK)


class HookManager(ABC):
    """A program that git starts before a commit, and that starts our checks."""

    name: str
    call_pattern: str | None = None  # how a shell script starts it

    def __init__(self, git_hook: GitHook) -> None:
        self.git_hook = git_hook
        self.repository = git_hook.repository

    @abstractmethod
    def is_configured(self) -> bool:
        """Tell whether the repository has its files."""

    @abstractmethod
    def state(self) -> Wire | None:
        """Say what it would do once git starts it, or return None if it does not name us. Raises Refused."""

    @abstractmethod
    def install_command(self) -> str:
        """Return the command that makes git start it."""

    @abstractmethod
    def offer(self, origin: Origin | None) -> Offer:
        """Plan the changes that make it run our checks. Raises Refused."""


def unless_switched_off(variable: str, state: Wire | None) -> Wire | None:
    """Turn a working state into a failing one if the environment turns the manager off."""
    if state and state.wired and os.environ.get(variable) in ("0", "false"):
        return Wire.broken(f"{variable} is set to turn hooks off", f"unset {variable}")
    return state
