"""What every back end offers, and running another program under a time limit."""

import json
import os
import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from learning_hooks.core.wording import shorten
from learning_hooks.secrets.mask import Masker, mask

_DEFAULT_SECONDS = 5.0


class BackendFailed(Exception):
    """A back end gave no answer. The message says why, and holds no secret."""


class Hit(NamedTuple):
    location: str  # a path on this machine, or the back end's own name for the file
    on_disk: bool
    topic: str
    snippet: str


class Backend(ABC):
    name: str
    takes_personal: bool

    def __init__(self, settings: Mapping[str, Any], root: str) -> None:
        self.settings = settings
        self.root = root
        self.seconds = _DEFAULT_SECONDS
        limit = settings.get("timeoutSeconds")
        if isinstance(limit, int | float) and limit > 0:
            self.seconds = float(limit)

    @abstractmethod
    def set_up(self, folders: list[str]) -> dict[str, Any]:
        """Make it ready for these learnings folders, and return the settings to store."""

    @abstractmethod
    def list_files(self) -> list[str]: ...


class Program(Backend):
    """A back end that is a command of its name, and that must be told of our changes."""

    @abstractmethod
    def write(self, files: Mapping[str, bytes]) -> None: ...

    @abstractmethod
    def delete(self, paths: list[str]) -> None: ...

    @abstractmethod
    def search(self, query: str, limit: int) -> list[Hit]: ...

    def list_variables(self) -> dict[str, str]:
        """Return the variables to add to the command's environment."""
        return {}

    def run(self, *arguments: str, stdin: bytes = b"", patience: float = 1) -> str:
        """Return what the command prints. It may take `patience` times the time limit."""
        command = shutil.which(self.name)
        seconds = self.seconds * patience
        if command is None:
            raise BackendFailed(f"`{self.name}` is not on PATH")
        if command.lower().endswith((".cmd", ".bat")):  # as npm installs a command on Windows
            # There Python 3.11 looks in the working directory first, and cmd.exe reads the arguments.
            if not os.path.isabs(command):
                raise BackendFailed(f"{command} is in the working directory, so it is not run")
            if re.search(r"[&|<>^%!\r\n]", "".join(arguments)):
                raise BackendFailed("a name holds a character that cmd.exe would take for a command")
        environment = os.environ | self.list_variables()
        try:
            done = subprocess.run(
                [command, *arguments],
                input=stdin,
                capture_output=True,
                timeout=seconds,
                cwd=self.root,
                env=environment,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise BackendFailed(f"no answer within {seconds:g} s") from None
        except OSError as error:
            raise BackendFailed(f"cannot be started: {error.strerror}") from None
        hide = Masker([str(self.settings.get("apiKey") or "")]).hide
        if done.returncode:
            said = mask(hide((done.stderr or done.stdout)[:10_000].decode(errors="replace")))
            raise BackendFailed(shorten(said, 200) or f"exit {done.returncode}")
        return hide(done.stdout.decode(errors="replace"))

    def run_for_list(
        self, *arguments: str, under: str | None = None, patience: float = 1
    ) -> list[dict[str, Any]]:
        """Run the command, and return the JSON list of objects that it prints, or that at key `under`."""
        try:
            data = json.loads(self.run(*arguments, patience=patience))
            if under:
                data = data[under]
            return [dict(item) for item in data]
        except (ValueError, KeyError, TypeError):
            raise BackendFailed("its answer was not the JSON we expect") from None


def keep_plain_words(query: str) -> str:
    """Leave out whatever a command could take for an option, an operator or shell syntax."""
    return " ".join(re.findall(r"\w+", query)[:32])
