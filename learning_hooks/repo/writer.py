"""The one writer: a set of changes happens whole or not at all, and never over somebody else's."""

import os
import signal
import sqlite3
import stat
import tempfile
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.repo.root import absolute_path

_LOCK_WAIT_SECONDS = 60
_held: set[tuple[int, str]] = set()  # thread and root


@contextmanager
def locked(root: str) -> Iterator[None]:
    """Keeps other processes and threads of ours from writing under `root`. It may be nested."""
    holder = threading.get_ident(), root
    if holder in _held:
        yield
        return
    owner_and_root = os.fsencode(os.path.expanduser("~") + os.path.realpath(root))
    # SQLite's lock works on every platform and dies with its process.
    try:
        path = os.path.join(tempfile.gettempdir(), f"learning-lint-{zlib.crc32(owner_and_root):08x}.lock")
        connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except (sqlite3.Error, OSError) as error:
        raise CannotRun(f"cannot take the write lock: {error}; nothing was changed") from None
    with closing(connection):
        _held.add(holder)
        try:
            yield
        finally:
            _held.discard(holder)


def apply_changes(root: str, changes: Sequence[Change]) -> None:
    changes = [change for change in changes if change.before != change.after]
    if not changes:
        return
    staged: dict[Change, str] = {}
    with locked(root), _uninterrupted():
        try:
            for change in changes:
                _verify(root, change)
                if change.after is not None:
                    staged[change] = _stage(root, change, change.after)
            _commit(root, changes, staged)
        except OSError as error:
            paths = ", ".join(change.path for change in changes[:3])
            raise CannotRun(f"cannot write {paths}: {error.strerror}; nothing was changed") from None
        finally:
            for temporary in staged.values():
                with suppress(FileNotFoundError):
                    os.unlink(temporary)


def _verify(root: str, change: Change) -> None:
    path = absolute_path(root, change.path)
    if change.before is None:
        if os.path.lexists(path) and not _is_case_change(root, change):
            raise Refused(f"{change.path} already exists; nothing was changed")
        return
    with suppress(FileNotFoundError), open(path, "rb") as file:
        if file.read() == change.before:
            return
    raise Refused(f"{change.path} was changed by someone else meanwhile; nothing was written")


def _is_case_change(root: str, change: Change) -> bool:
    """Whether the new name is the old file, as on a file system that ignores case."""
    old, new = absolute_path(root, change.moved_from or ""), absolute_path(root, change.path)
    return old.casefold() == new.casefold() and os.path.exists(new) and os.path.samefile(old, new)


def _stage(root: str, change: Change, content: bytes) -> str:
    """Write `content` beside its target, where renaming it cannot fail for want of space."""
    folder = os.path.dirname(absolute_path(root, change.path))
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".learning-lint-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(
                    temporary,
                    stat.S_IMODE(os.stat(absolute_path(root, change.moved_from or change.path)).st_mode),
                )
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
        raise
    return temporary


def _commit(root: str, changes: list[Change], staged: dict[Change, str]) -> None:
    done: list[Change] = []
    renamed = set()
    try:
        for change in changes:
            path = absolute_path(root, change.path)
            if change.after is None:
                if change.path not in renamed:
                    os.unlink(path)
            elif change.moved_from and _is_case_change(root, change):
                os.rename(absolute_path(root, change.moved_from), path)
                os.replace(staged[change], path)
                renamed.add(change.moved_from)
                continue
            elif change.before is None:
                os.link(staged[change], path)  # unlike a rename, it fails if the name was taken meanwhile
            else:
                os.replace(staged[change], path)
            done.append(change)
    except OSError:
        for change in reversed(done):
            path = absolute_path(root, change.path)
            if change.before is None:
                os.unlink(path)
            else:
                os.replace(_stage(root, change, change.before), path)
        raise


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and its kin wait until the files agree again."""
    if threading.current_thread() is not threading.main_thread():  # only that one is ever interrupted
        yield
        return
    received: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {
        number: signal.signal(number, lambda number, _: received.append(number)) for number in numbers
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
