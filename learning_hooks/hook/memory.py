"""What the hook remembers between events. It is disposable, and never lies in the working tree."""

import os
import time
import zlib

from learning_hooks.repo.root import cache_folder

_KEPT_SECONDS = 14 * 24 * 3600


def _key(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def _folder(root: str) -> str:
    return cache_folder(root) or os.path.join(os.path.expanduser("~"), ".cache", "learning-lint", _key(root))


class Conversation:
    """One empty file for each thing done, since creating a file is atomic and events run in parallel."""

    def __init__(self, root: str, name: str) -> None:
        self._folder = os.path.join(_folder(root), "conversations", _key(name))

    def first_time(self, what: str, kind: str = "done") -> bool:
        os.makedirs(self._folder, exist_ok=True)
        try:
            open(os.path.join(self._folder, f"{kind}-{_key(what)}"), "x").close()
        except FileExistsError:
            return False
        return True

    def has_done(self, what: str) -> bool:
        return os.path.exists(os.path.join(self._folder, f"done-{_key(what)}"))

    def give(self, path: str) -> bool:
        return self.first_time(path, "given")

    def given(self) -> int:
        names = os.listdir(self._folder) if os.path.isdir(self._folder) else []
        return sum(name.startswith("given") for name in names)

    def forget_old_ones(self) -> None:
        import shutil

        self.first_time("start")
        for entry in os.scandir(os.path.dirname(self._folder)):
            if entry.path != self._folder and time.time() - entry.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(entry.path, ignore_errors=True)


def record_fault(root: str, cause: str) -> None:
    from learning_hooks.secrets.mask import mask

    os.makedirs(_folder(root), exist_ok=True)
    with open(os.path.join(_folder(root), "fault"), "w", encoding="utf-8", errors="replace") as file:
        file.write(f"{time.strftime('%Y-%m-%d %H:%M')}: {mask(cause)}")


def last_fault(root: str) -> str | None:
    path = os.path.join(_folder(root), "fault")
    if not os.path.exists(path) or time.time() - os.path.getmtime(path) > _KEPT_SECONDS:
        return None
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def last_conversation(root: str) -> str | None:
    """The day on which the hook last saw one, which shows that it really runs."""
    path = os.path.join(_folder(root), "conversations")
    return time.strftime("%Y-%m-%d", time.localtime(os.path.getmtime(path))) if os.path.exists(path) else None
