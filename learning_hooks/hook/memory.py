"""What the hook remembers between events. It is disposable, and never lies in the working tree."""

import os
import time
import zlib
from contextlib import suppress

from learning_hooks.repo.root import state_folder

STARTED = "started"
_KEPT_SECONDS = 14 * 24 * 3600


def _key(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


class Conversation:
    """One small file for each thing done, since creating a file is atomic and events run in parallel."""

    def __init__(self, root: str, name: str) -> None:
        self._folder = os.path.join(state_folder(root), "conversations", _key(name))

    def _file(self, kind: str, what: str = "") -> str:
        return os.path.join(self._folder, f"{kind}-{_key(what)}")

    def first_time(self, kind: str, what: str = "") -> bool:
        os.makedirs(self._folder, exist_ok=True)
        try:
            open(self._file(kind, what), "x").close()
        except FileExistsError:
            return False
        return True

    def when(self, kind: str, what: str = "") -> float | None:
        """The time of the first time, if there was one."""
        return os.path.getmtime(file) if os.path.exists(file := self._file(kind, what)) else None

    def done(self, kind: str) -> list[str]:
        names = os.listdir(self._folder) if os.path.isdir(self._folder) else []
        return [name for name in names if name.startswith(f"{kind}-")]

    def forget(self, kind: str) -> None:
        for name in self.done(kind):
            with suppress(FileNotFoundError):
                os.unlink(os.path.join(self._folder, name))

    def numbers(self, name: str) -> list[int]:
        with suppress(OSError, ValueError), open(self._file(name), "rb") as file:
            return [int(word) for word in file.read().split()]
        return []

    def keep_numbers(self, name: str, *numbers: int) -> None:
        os.makedirs(self._folder, exist_ok=True)
        with open(self._file(name), "w", encoding="ascii") as file:
            file.write(" ".join(map(str, numbers)))

    def start(self) -> None:
        """Old conversations are forgotten."""
        self.first_time(STARTED)
        for entry in os.scandir(os.path.dirname(self._folder)):
            if entry.path != self._folder and time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                import shutil

                shutil.rmtree(entry.path, ignore_errors=True)


def keep_thoughts(root: str, folders: set[str]) -> None:
    """Finding every `thoughts` folder of a monorepo is too slow for any event but the first."""
    from learning_hooks.repo.disk import replace_cache_file

    replace_cache_file(os.path.join(state_folder(root), "thoughts"), os.fsencode("\0".join(sorted(folders))))


def kept_thoughts(root: str) -> list[str] | None:
    """None unless a conversation has found learnings here."""
    with suppress(OSError), open(os.path.join(state_folder(root), "thoughts"), "rb") as file:
        return list(filter(None, os.fsdecode(file.read()).split("\0")))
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
    """The day on which the hook last saw one, which shows that it really runs."""
    path = os.path.join(state_folder(root), "conversations")
    return time.strftime("%Y-%m-%d", time.localtime(os.path.getmtime(path))) if os.path.exists(path) else None
