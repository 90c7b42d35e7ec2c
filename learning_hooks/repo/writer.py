"""The one writer: a set of changes happens whole or not at all, and never over somebody else's."""

import os
import signal
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun, Refused
from learning_hooks.repo.root import absolute_path, find_root, git_directory

_LOCK_WAIT_SECONDS = 60
_OPEN_FILE_WAIT_SECONDS = 2
# What Windows answers while an editor, an indexer or a virus scanner has the file open.
_WINDOWS_ACCESS_DENIED = 5
_WINDOWS_SHARING_VIOLATION = 32
_held: set[tuple[int, str]] = set()  # thread and root


@contextmanager
def hold_lock(root: str) -> Iterator[None]:
    """Keep other processes and threads of ours from writing under `root`. It may be nested."""
    holder = threading.get_ident(), os.path.realpath(root)
    if holder in _held:
        yield
        return
    release = _wait_for_lock(root)
    _held.add(holder)
    try:
        yield
    finally:
        _held.discard(holder)
        release()


def _wait_for_lock(root: str) -> Callable[[], None]:
    """Take the lock as soon as it is free, and return the function that releases it."""
    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            return _take_lock(root)
        except OSError as error:
            is_held_by_another = isinstance(error, (_BUSY, FileExistsError))
            if not is_held_by_another or time.monotonic() > deadline:
                message = f"cannot take the write lock: {error.strerror}; nothing was changed"
                raise CannotRun(message) from None
        time.sleep(0.01)


# Either lock dies with its process, and neither depends on the user, HOME or TMPDIR.
if sys.platform == "win32":
    import msvcrt

    _BUSY = PermissionError

    def _take_lock(root: str) -> Callable[[], None]:
        descriptor = os.open(_lock_path(root), os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(descriptor)
            raise
        return partial(os.close, descriptor)

else:
    import fcntl

    _BUSY = BlockingIOError

    def _take_lock(root: str) -> Callable[[], None]:
        """Lock the folder itself, since an agent's sandbox may keep `.git` read-only.

        NFS locks a folder on this machine only, and so does not ask for it to be open for writing.
        """
        descriptor = os.open(root, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(descriptor)
            if isinstance(error, _BUSY):
                raise
            return _take_lock_folder(_lock_path(root))
        return partial(os.close, descriptor)


def _lock_path(root: str) -> str:
    return os.path.join(git_directory(root) or root, ".learning-lint.lock")


def _take_lock_folder(path: str) -> Callable[[], None]:
    """Lock by making a folder, on a mount that has no real locks. A kill leaves the folder behind."""
    try:
        os.mkdir(path)
    except FileExistsError as error:
        raise FileExistsError(error.errno, f"if no other learning-lint is running, delete {path}") from None
    return partial(os.rmdir, path)


def apply_changes(root: str, changes: Sequence[Change]) -> list[str]:
    """Make all the changes or none. Raises Refused if a file is not as expected, or else CannotRun.

    Return the files that had hard links, whose other names keep the old text. Callers must say so.
    """
    changes = [change for change in changes if change.before != change.after]
    if not changes:
        return []
    staged: dict[Change, str] = {}
    with ExitStack() as stack:
        for folder in (root, *_find_reached_roots(root, changes)):
            stack.enter_context(hold_lock(folder))
        stack.enter_context(_defer_signals())
        try:
            for change in changes:
                _verify(root, change)
                if change.after is not None:
                    staged[change] = _stage(root, change, change.after)
            split_links = [change.path for change in staged if _has_other_names(root, change)]
            _commit(root, changes, staged)
        except OSError as error:
            paths = ", ".join(change.path for change in changes[:3])
            cause = error.strerror
            if _may_be_open_elsewhere(error):
                cause = "a file is read-only, or open in another program"
            raise CannotRun(f"cannot write {paths}: {cause}; nothing was changed") from None
        finally:
            for temporary in staged.values():
                with suppress(OSError):
                    _retry_while_open(os.unlink, temporary)
    return split_links


def split_link_warning(path: str) -> str:
    return f"{path} was a hard link; its other names keep the old text"


def _find_reached_roots(root: str, changes: list[Change]) -> list[str]:
    """Return the repositories that the changes reach, as through a `thoughts` link that checkouts share."""
    folders = {os.path.dirname(absolute_path(root, change.path)) for change in changes}
    return sorted(filter(None, {find_root(os.path.realpath(folder)) for folder in folders}))


def _has_other_names(root: str, change: Change) -> bool:
    if change.before is None and not change.moved_from:
        return False
    return os.stat(absolute_path(root, change.moved_from or change.path)).st_nlink > 1


def _verify(root: str, change: Change) -> None:
    """Raise Refused unless the file is still as the change expects it."""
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
    """Tell whether the new name is the old file, as on a file system that ignores case."""
    old = absolute_path(root, change.moved_from or "")
    new = absolute_path(root, change.path)
    return old.casefold() == new.casefold() and os.path.exists(new) and os.path.samefile(old, new)


def _stage(root: str, change: Change, content: bytes) -> str:
    """Write `content` beside its target, where renaming it cannot fail for want of space."""
    folder = os.path.dirname(absolute_path(root, change.path))
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".learning-lint-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            _copy_mode(absolute_path(root, change.moved_from or change.path), temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
        raise
    return temporary


def _copy_mode(source: str, target: str) -> None:
    # The only mode that Windows has is "read-only", and a draft with it could not be removed again.
    if os.name != "nt":
        with suppress(FileNotFoundError):
            os.chmod(target, stat.S_IMODE(os.stat(source).st_mode))


def _commit(root: str, changes: list[Change], staged: dict[Change, str]) -> None:
    """Put each staged file in its place, and delete what is to go. If one step fails, undo the others."""
    done: list[Change] = []
    renamed = set()
    try:
        for change in changes:
            path = absolute_path(root, change.path)
            if change.after is None:
                if change.path not in renamed:
                    _retry_while_open(os.unlink, path)
            elif change.moved_from and _is_case_change(root, change):
                _retry_while_open(os.rename, absolute_path(root, change.moved_from), path)
                _retry_while_open(os.replace, staged[change], path)
                renamed.add(change.moved_from)
                continue
            elif change.before is None:
                _create(staged[change], path)
            else:
                _retry_while_open(os.replace, staged[change], path)
            done.append(change)
    except OSError:
        _roll_back(root, done)
        raise


def _roll_back(root: str, done: list[Change]) -> None:
    for change in reversed(done):
        path = absolute_path(root, change.path)
        if change.before is None:
            _retry_while_open(os.unlink, path)
        else:
            _retry_while_open(os.replace, _stage(root, change, change.before), path)


def _create(temporary: str, path: str) -> None:
    try:
        os.link(temporary, path)  # unlike a rename, it fails if the name was taken meanwhile
    except OSError:
        if os.path.lexists(path):
            raise
        # FAT, and many shared or mounted folders, have no hard links.
        _retry_while_open(os.rename, temporary, path)


def _retry_while_open(operation: Callable[..., None], *paths: str) -> None:
    """Rename or remove a file. Windows does neither while another program has it open."""
    deadline = time.monotonic() + _OPEN_FILE_WAIT_SECONDS
    while True:
        try:
            operation(*paths)
            return
        except OSError as error:
            if not _may_be_open_elsewhere(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _may_be_open_elsewhere(error: OSError) -> bool:
    return getattr(error, "winerror", None) in (_WINDOWS_ACCESS_DENIED, _WINDOWS_SHARING_VIOLATION)


@contextmanager
def _defer_signals() -> Iterator[None]:
    """Make Ctrl-C and its kin wait until the files agree again."""
    if threading.current_thread() is not threading.main_thread():  # only that one is ever interrupted
        yield
        return
    received: list[int] = []
    old_handlers = {}
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # Windows has no SIGHUP
            number = getattr(signal, name)
            old_handlers[number] = signal.signal(number, lambda arrived, _frame: received.append(arrived))
    try:
        yield
    finally:
        for number, handler in old_handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
