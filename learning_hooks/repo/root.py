"""Finding the repository without starting git. Imports next to nothing: the agent hook runs this first."""

import os
import zlib

CONFIG_FILE = ".learning-lint.yaml"


def ancestors(folder: str) -> list[str]:
    """Return `folder`, then each folder above it."""
    folder = os.path.abspath(folder)
    folders = [folder]
    while os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
        folders.append(folder)
    return folders


def find_root(folder: str) -> str | None:
    """Return the repository's top folder. Outside git, that is the one with the config or `thoughts`."""
    candidates = ancestors(folder)
    for mark in (".git", CONFIG_FILE):
        for candidate in candidates:
            if os.path.exists(os.path.join(candidate, mark)):
                return candidate
    for candidate in candidates:
        if os.path.basename(candidate) == "thoughts":
            return os.path.dirname(candidate)
    return None


def working_directory() -> str:
    """Return the current folder. Inside a linked `thoughts`, that is its path through the link.

    Its real path lies outside the repository, and only the shell's `PWD` tells how we got there.
    """
    real = os.getcwd()
    above, thoughts, inside = f"{os.environ.get('PWD', '')}/".partition("/thoughts/")
    if not thoughts:
        return real
    through_link = os.path.normpath(os.path.realpath(above) + thoughts + inside)
    return through_link if os.path.realpath(through_link) == real else real


def relative_path(root: str, path: str) -> str:
    """Return `path` in POSIX form from `root`. No link is followed, so a linked `thoughts` stays inside."""
    path = os.path.abspath(path)
    is_on_same_drive = os.path.splitdrive(path)[0].lower() == os.path.splitdrive(root)[0].lower()
    if is_on_same_drive:
        path = os.path.relpath(path, root)
    if path == ".":
        return ""
    return path.replace(os.sep, "/")


def absolute_path(root: str, path: str) -> str:
    """Return where a path from `root`, or from `~/`, is on disk."""
    if path.startswith("~/"):  # such files are often links to a dotfiles folder
        return os.path.realpath(os.path.expanduser(path))
    return os.path.join(root, path)


def is_outside(path: str) -> bool:
    return path == ".." or path.startswith("../") or os.path.isabs(path)


def git_directory(root: str) -> str | None:
    """Return this worktree's git folder, which `.git` is or, as a file, names."""
    git = os.path.join(root, ".git")
    if os.path.isfile(git):
        with open(git, "rb") as pointer:
            git = os.path.join(root, os.fsdecode(pointer.read(4096).removeprefix(b"gitdir:").strip()))
    return os.path.normpath(git) if os.path.isdir(git) else None


def cache_folder(root: str) -> str | None:
    """Return the folder for disposable state, which may not exist yet, or None if there is no safe one."""
    git = git_directory(root)
    if git is None:
        return None
    folder = os.path.join(git, "learning-lint")
    from_root = relative_path(os.path.realpath(root), os.path.realpath(folder))
    if is_outside(from_root) or from_root.startswith(".git/"):
        return folder
    return None  # it would be in the work tree, where others write


def state_folder(root: str) -> str:
    """Return `cache_folder`, or else one under the user's home, for what must be remembered somewhere."""
    name = f"{os.path.basename(root)[:100]}-{zlib.crc32(os.fsencode(root)):08x}"
    return cache_folder(root) or os.path.join(os.path.expanduser("~"), ".cache", "learning-lint", name)


def main_checkout(root: str) -> str:
    """Give the folder of the checkout from which a linked worktree was made, or else `root`."""
    main, linked, _ = (git_directory(root) or "").partition(os.path.join(".git", "worktrees"))
    return main.rstrip(os.sep) if linked else root


def repository_name(root: str) -> str:
    return os.path.basename(main_checkout(root))
