"""What the hook remembers between events. It is disposable, and never lies in the working tree."""

import os
import time
import zlib
from contextlib import suppress
from typing import Literal

from learning_hooks.repo.root import state_folder

Deed = Literal[
    "started",
    "given",  # a learning
    "repeated",  # a learning, for one occasion that makes it worth giving again
    "seen",  # a file, whose learnings were looked for
    "held",  # a shell command, which passes from then on
    "cautioned",  # the agent was told that learnings are no orders
    "settled",  # the offer to capture was made, or is not needed
    "read",  # the transcript, up to some point
]
_KEPT_SECONDS = 14 * 24 * 3600


def _hash_name(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


class Conversation:
    """One small file for each thing done, since creating a file is atomic and events run in parallel."""

    def __init__(self, root: str, name: str) -> None:
        self._folder = os.path.join(state_folder(root), "conversations", _hash_name(name))

    def _file(self, deed: Deed, what: str = "") -> str:
        return os.path.join(self._folder, f"{deed}-{_hash_name(what)}")

    def first_time(self, deed: Deed, what: str = "") -> bool:
        """Record the deed, and say whether this is the first time."""
        os.makedirs(self._folder, exist_ok=True)
        try:
            open(self._file(deed, what), "x").close()
        except FileExistsError:
            return False
        return True

    def when(self, deed: Deed, what: str = "") -> float | None:
        """Give the time at which the deed was first done, if it was."""
        try:
            return os.path.getmtime(self._file(deed, what))
        except FileNotFoundError:
            return None

    def count(self, deed: Deed) -> int:
        return len(self._list_files(deed))

    def _list_files(self, deed: Deed) -> list[str]:
        if not os.path.isdir(self._folder):
            return []
        return [entry.path for entry in os.scandir(self._folder) if entry.name.startswith(f"{deed}-")]

    def forget(self, deed: Deed) -> None:
        for file in self._list_files(deed):
            with suppress(FileNotFoundError):
                os.unlink(file)

    def read_numbers(self, deed: Deed) -> list[int]:
        with suppress(OSError, ValueError), open(self._file(deed), "rb") as file:
            return [int(word) for word in file.read().split()]
        return []

    def keep_numbers(self, deed: Deed, *numbers: int) -> None:
        os.makedirs(self._folder, exist_ok=True)
        with open(self._file(deed), "w", encoding="ascii") as file:
            file.write(" ".join(map(str, numbers)))

    def start(self) -> None:
        """Record the start, and forget old conversations."""
        import shutil  # no later event needs it

        self.first_time("started")
        for entry in os.scandir(os.path.dirname(self._folder)):
            with suppress(FileNotFoundError):  # subagents start side by side, and another was quicker
                if entry.path != self._folder and time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                    shutil.rmtree(entry.path, ignore_errors=True)


def keep_thoughts(root: str, folders: set[str]) -> None:
    """Finding every `thoughts` folder of a monorepo is too slow for any event but the first."""
    from learning_hooks.repo.disk import replace_cache_file

    replace_cache_file(os.path.join(state_folder(root), "thoughts"), os.fsencode("\0".join(sorted(folders))))


def kept_thoughts(root: str) -> list[str] | None:
    """List the folders that were kept. It is None unless a conversation has found learnings here."""
    with suppress(OSError), open(os.path.join(state_folder(root), "thoughts"), "rb") as file:
        return [folder for folder in os.fsdecode(file.read()).split("\0") if folder]
    return None


def record_fault(root: str, cause: str) -> None:
    from learning_hooks.repo.disk import replace_cache_file
    from learning_hooks.secrets.mask import mask

    line = f"{time.strftime('%Y-%m-%d %H:%M')}: {mask(cause)}"
    replace_cache_file(os.path.join(state_folder(root), "fault"), line.encode(errors="replace"))


def last_fault(root: str) -> str | None:
    path = os.path.join(state_folder(root), "fault")
    if not os.path.exists(path) or time.time() - os.path.getmtime(path) > _KEPT_SECONDS:
        return None
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def last_conversation(root: str) -> str | None:
    """Give the day on which the hook last saw a conversation, which shows that it really runs."""
    path = os.path.join(state_folder(root), "conversations")
    if not os.path.exists(path):
        return None
    return time.strftime("%Y-%m-%d", time.localtime(os.path.getmtime(path)))
