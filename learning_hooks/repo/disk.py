"""Reading the working tree, and finding the learnings in it."""

import errno
import os
import posixpath
import stat
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property

from learning_hooks.core.config import Config
from learning_hooks.core.errors import CannotRun, Missing, Unreadable
from learning_hooks.core.limits import refuse_over
from learning_hooks.core.locations import Location, is_like_thoughts
from learning_hooks.core.schema import SCAN_ONLY
from learning_hooks.core.tree import LINK_NOT_FOLLOWED, by_folded_case, with_folders
from learning_hooks.repo.git import Git, GitFailed, Listed
from learning_hooks.repo.root import absolute_path, git_directory, is_outside

_NEVER_SEARCHED = {".git", "node_modules", "__pycache__"}
# What marks another repository, a virtual environment or a tool's cache.
_FOREIGN_MARKS = {".git", "pyvenv.cfg", "CACHEDIR.TAG"}
# Windows logs in to the host of such a path as soon as it is asked about it, and a learning may name one.
_ON_ANOTHER_MACHINE = ("//", "\\\\", "/\\", "\\/")
_THOUGHTS_DEPTH = 4  # as in `thoughts/repos/shop/shared/learnings`
_HUMANLAYER_FOLDERS = ("repos", "global", "shared")  # at the top of a repository that is all thoughts
_WINDOWS_INVALID_NAME = 123


class Entry(Enum):
    """What the disk has at a path."""

    NOTHING = auto()
    FILE = auto()  # or a link
    HIDDEN = auto()  # in a folder that we may not enter
    FOLDER = auto()


class Disk:
    """The `Tree` of the files on disk. Listings are kept until `forget_listings`."""

    commit: str | None = None

    def __init__(self, root: str) -> None:
        self.root = root
        self.unreachable: dict[str, str] = {}  # what a search could not enter, and why
        self._thoughts: dict[tuple[str, ...], list[str]] = {}
        self._git_files: dict[str, Listed] | None = None
        self._sparse_paths: set[str] | None = None
        self._spellings: dict[str, dict[str, list[str]]] = {}

    def absolute(self, path: str) -> str:
        return absolute_path(self.root, path)

    def read(self, path: str, limit: int) -> bytes:
        absolute = self.absolute(path)
        try:
            status = os.lstat(absolute)
            if stat.S_ISLNK(status.st_mode):
                raise Unreadable(*LINK_NOT_FOLLOWED)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("is not a regular file")
            refuse_over(limit, status.st_size)
            with open(absolute, "rb", buffering=0) as file:
                return file.read()
        except OSError as error:
            if _means_nothing_is_there(error):
                raise Missing("is not on disk") from None
            raise Unreadable(f"cannot be read: {error.strerror}") from None

    def preload(self, paths: Iterable[str]) -> None:
        pass

    def signature(self, path: str) -> str:
        return signature(f"{self.root}/{path}")

    def exists(self, path: str) -> bool:
        if path.startswith(_ON_ANOTHER_MACHINE):
            return False
        if os.path.lexists(self.absolute(path)):
            return True
        # A sparse checkout always has the top folder's files, and a hook asks for nothing else.
        if "/" not in path or path.startswith("~"):
            return False
        return path.rstrip("/") in self.paths_outside_sparse_checkout()

    def paths_outside_sparse_checkout(self) -> set[str]:
        """Return the files and folders that the repository has, though they are not on disk."""
        if self._sparse_paths is None:
            self._sparse_paths = set()
            git_folder = git_directory(self.root)
            if git_folder and os.path.exists(os.path.join(git_folder, "info", "sparse-checkout")):
                self._sparse_paths = with_folders(self.files_outside_sparse_checkout())
        return self._sparse_paths

    def files_outside_sparse_checkout(self) -> set[str]:
        skipped = (path for path, kind in self.git_files().items() if kind is Listed.SKIPPED)
        return {path for path in skipped if self.entry_at(path) is Entry.NOTHING}

    def entry_at(self, path: str) -> Entry:
        try:
            status = os.lstat(os.path.join(self.root, path))
        except OSError as error:
            if _means_nothing_is_there(error):
                return Entry.NOTHING
            return Entry.HIDDEN
        return Entry.FOLDER if stat.S_ISDIR(status.st_mode) else Entry.FILE

    def git_files(self) -> dict[str, Listed]:
        """Return the files that git tracks or would add. If git fails, `unreachable` says so."""
        if self._git_files is None:
            git = Git(self.root)
            self._git_files = {}
            try:
                if git.has_repository():
                    self._git_files = git.listed_files()
            except GitFailed as error:
                self._note_failure(error)
        return self._git_files

    def ignored_files(self, paths: list[str]) -> set[str]:
        """Return those that git ignores. If git fails, none is passed over, and `unreachable` says so."""
        try:
            return Git(self.root).list_ignored(paths)
        except GitFailed as error:
            self._note_failure(error)
            return set()

    def _note_failure(self, error: GitFailed) -> None:
        self.unreachable[".git"] = f"files that only the index in .git lists, since {error.cause}"

    def own_files(self) -> Iterable[str]:
        """Return every file of the repository, as git lists them or else as the disk has them."""
        if self.git_files():
            return self.git_files()
        paths = []
        for folder, entries in self.walk(depth=None):
            paths += [posixpath.join(folder, entry.name) for entry in entries if entry.is_file()]
        return paths

    def names_in(self, folder: str) -> list[str]:
        return [entry.name for entry in self._entries(folder)]

    def is_link(self, path: str) -> bool:
        return os.path.islink(self.absolute(path))

    def resolve(self, path: str) -> str | None:
        if "\0" in path or path.startswith(_ON_ANOTHER_MACHINE):
            return None
        if path.startswith("~/") or os.path.isabs(path):
            return path  # a file of the user's own, named as such
        real = os.path.realpath(self.absolute(path))
        root = os.path.join(os.path.realpath(self.root), "")
        if not real.startswith(root):
            return None
        return self.respell(real.removeprefix(root).replace(os.sep, "/"))

    def respell(self, path: str, settled: Container[str] = ()) -> str:
        """Return `path` in the letter case that the disk has, apart from the folders in `settled`.

        macOS and Windows open a file under any case, but git and a teammate's Linux know only one.
        """
        if is_outside(path):
            return path
        spelt = ""
        for name in path.split("/"):
            if posixpath.join(spelt, name) not in settled:
                name = self._respell_name(spelt, name)
            spelt = posixpath.join(spelt, name)
        return spelt

    def _respell_name(self, folder: str, name: str) -> str:
        try:
            on_disk = self.spellings(folder).get(name.casefold(), [name])
        except CannotRun:
            return name
        # Where case matters, a name that is not listed opens nothing, and means another file.
        if name in on_disk or not os.path.lexists(os.path.join(self.root, folder, name)):
            return name
        return on_disk[0]

    def spellings(self, folder: str) -> dict[str, list[str]]:
        if folder.startswith(_ON_ANOTHER_MACHINE):
            return {}
        if folder not in self._spellings:
            self._spellings[folder] = by_folded_case(entry.name for entry in self._entries(folder))
        return self._spellings[folder]

    def forget_listings(self) -> None:
        self._spellings.clear()
        self._thoughts.clear()
        self._git_files = None

    def files(self, folder: str) -> list[str]:
        files = []
        pending = [folder]
        while pending:
            current = pending.pop()
            entries = self._entries(current)
            if not entries and current in self._submodules:
                self._note_absent_submodule(current)
            prefix = f"{current}/" if current else ""
            for entry in entries:
                if entry.name in _NEVER_SEARCHED:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    pending.append(prefix + entry.name)
                else:
                    files.append(prefix + entry.name)
        return files

    def _note_absent_submodule(self, folder: str) -> None:
        self.unreachable[folder] = f"{folder} is a submodule that is not checked out"

    def learning_files(self, config: Config) -> list[str]:
        return self.files_in(self._find_scanned_folders(config, None))

    def files_in(self, folders: list[str]) -> list[str]:
        """Return every file at any depth under these folders, sorted."""
        paths = set()
        for folder in folders:
            paths.update(self.files(folder))
        return sorted(paths)

    def learning_folders(self, config: Config, thoughts: list[str] | None = None) -> list[str]:
        """Return the learnings folders that exist. Naming the `thoughts` folders spares a search for them."""
        folders = []
        for folder in self._find_scanned_folders(config, thoughts):
            location = _locate_folder(config, folder)
            if location and location.preset is not SCAN_ONLY:
                folders.append(folder)
        return folders

    def _find_scanned_folders(self, config: Config, thoughts: list[str] | None) -> list[str]:
        """Return the learnings folders that exist, and those that are only scanned for secrets."""
        configured = config.listed_folders()
        for other in config.also_scanning:
            configured += other.listed_folders()
        if thoughts is None:
            thoughts = self._find_thoughts(configured)
        folders = list(configured)
        if config.root_is_thoughts:
            folders += self._search_below("", config, in_thoughts=True)
        else:
            for start in [*sorted(thoughts), *_HUMANLAYER_FOLDERS]:
                folders += self._search_below(start, config, in_thoughts=start in (*thoughts, ""))
        return [folder for folder in dict.fromkeys(folders) if self._check_folder(folder)]

    def _find_thoughts(self, skipped: list[str]) -> list[str]:
        """Search the whole repository, once, for the folders named `thoughts` or nearly so."""
        key = tuple(skipped)
        if key not in self._thoughts:
            folders = self.folders(skipped)
            self._thoughts[key] = [path for path in folders if is_like_thoughts(posixpath.basename(path))]
        return self._thoughts[key]

    def _search_below(
        self, folder: str, config: Config, in_thoughts: bool, depth: int = _THOUGHTS_DEPTH
    ) -> Iterator[str]:
        """Yield the learnings folders, and near misses, at or a few levels under `folder`, following links.

        Only `in_thoughts`, where learnings are expected, is what cannot be entered noted in `unreachable`.
        """
        if in_thoughts:
            if not self._check_folder(folder):
                return
            if folder in self._submodules and not self._entries(folder):
                self._note_absent_submodule(folder)
                return
        elif not os.path.isdir(self.absolute(folder)):
            return
        location = _locate_folder(config, folder)
        if location and location.folder == folder:
            yield folder
            return
        if depth == 0 or folder.endswith("/searchable"):
            return
        try:
            names = {entry.name for entry in self._entries(folder) if not entry.is_file()}
        except CannotRun as error:
            if in_thoughts:
                self.unreachable[folder] = str(error)
            return
        for name in sorted(names - _NEVER_SEARCHED):
            yield from self._search_below(posixpath.join(folder, name), config, in_thoughts, depth - 1)

    @cached_property
    def _submodules(self) -> set[str]:
        """The paths that `.gitmodules` lists."""
        try:
            with open(self.absolute(".gitmodules"), encoding="utf-8", errors="replace") as file:
                pairs = [line.partition("=") for line in file]
        except OSError:
            return set()
        return {value.strip().strip('"') for key, _, value in pairs if key.strip() == "path"}

    def _check_folder(self, path: str) -> bool:
        """Tell whether `path` is a folder. If it is a broken link to one, note that in `unreachable`."""
        absolute = self.absolute(path)
        is_broken_link = os.path.islink(absolute) and not os.path.exists(absolute)
        has_extension = "." in posixpath.basename(path)[1:]
        if is_broken_link and not has_extension:
            self.unreachable[path] = f"{path} is a symbolic link that leads nowhere"
        elif path == "thoughts" and os.path.isfile(absolute):
            self.unreachable[path] = "thoughts is a file, as git leaves a link where `core.symlinks` is off"
        return os.path.isdir(absolute)

    def folders(self, skipped: list[str]) -> Iterator[str]:
        """Yield the repository's own folders. A `thoughts` is yielded even as a link, but is not entered."""
        pending = [""]
        while pending:
            folder = pending.pop()
            prefix = f"{folder}/" if folder else ""
            for entry in self._own_entries(folder):
                if entry.name != "thoughts" and not entry.is_dir(follow_symlinks=False):
                    continue
                path = prefix + entry.name
                if entry.name in _NEVER_SEARCHED or path in skipped:
                    continue
                yield path
                if entry.name != "thoughts":
                    pending.append(path)

    def walk(self, depth: int | None) -> Iterator[tuple[str, list[os.DirEntry[str]]]]:
        """Yield the repository's own folders, to `depth` levels below the root, each with its entries."""
        pending = [("", 0)]
        while pending:
            folder, level = pending.pop()
            entries = self._own_entries(folder)
            yield folder, entries
            if level == depth:
                continue
            for entry in entries:
                if entry.name not in _NEVER_SEARCHED and entry.is_dir(follow_symlinks=False):
                    pending.append((posixpath.join(folder, entry.name), level + 1))

    def _own_entries(self, folder: str) -> list[os.DirEntry[str]]:
        """List a folder, unless it belongs to another repository, a virtual environment or a tool."""
        try:
            entries = self._entries(folder)
        except CannotRun:
            return []  # A container's data folder, say. Nothing of ours is kept where we may not look.
        if folder and any(entry.name in _FOREIGN_MARKS for entry in entries):
            return []
        return entries

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            return list(os.scandir(self.absolute(folder)))
        except OSError as error:
            if _means_nothing_is_there(error):
                return []
            raise CannotRun(f"cannot list {folder or '.'}: {error.strerror}") from None


def _locate_folder(config: Config, folder: str) -> Location | None:
    """Return the location that a file directly in `folder` would have."""
    return config.locate(f"{folder}/_")


def _means_nothing_is_there(error: OSError) -> bool:
    """Tell whether no such file exists. None has a name that the system refuses, as Windows does `*`."""
    if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG):
        return True
    return getattr(error, "winerror", None) == _WINDOWS_INVALID_NAME


def fingerprint_file(path: str) -> str:
    """Return a text that changes with a write, even one that keeps the file's size and modification time."""
    return _fingerprint(path, os.lstat(path))


def _fingerprint(path: str, status: os.stat_result) -> str:
    if os.name == "nt":  # where `st_ctime` is the time of creation
        import hashlib  # slow to import, and needed only here

        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def signature(path: str) -> str:
    """Return the file's fingerprint, or nothing if it cannot be read or is too fresh to have a sure one."""
    try:
        status = os.lstat(path)
        if os.name != "nt" and _is_within_one_tick(status.st_ctime_ns):
            return ""
        return _fingerprint(path, status)
    except OSError:
        return ""


def _is_within_one_tick(changed_ns: int) -> bool:
    """Tell whether another write could still leave the file's times unchanged."""
    has_coarse_times = changed_ns % 10**7 == 0
    tick_ns = 2 * 10**9 if has_coarse_times else 2 * 10**7
    return time.time_ns() - changed_ns < tick_ns


def replace_cache_file(path: str, content: bytes) -> bool:
    """Write a file atomically, and tell whether that worked. A read-only or full disk costs only speed."""
    draft = f"{path}.{os.urandom(4).hex()}"
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(draft, "wb") as file:
            file.write(content)
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            os.unlink(draft)
        return False
    return True
