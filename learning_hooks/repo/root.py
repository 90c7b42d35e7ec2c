"""Finding the repository without starting git. Imports next to nothing: the agent hook runs this first."""

import os

CONFIG_FILE = ".learning-lint.yaml"


def ancestors(folder: str) -> list[str]:
    """`folder`, then each folder above it."""
    found = [os.path.abspath(folder)]
    while (parent := os.path.dirname(found[-1])) != found[-1]:
        found.append(parent)
    return found


def find_root(folder: str) -> str | None:
    """The repository's top folder; outside git, the one that holds the config or `thoughts`."""
    above = ancestors(folder)
    for mark in (".git", CONFIG_FILE):
        for each in above:
            if os.path.exists(os.path.join(each, mark)):
                return each
    return next((os.path.dirname(each) for each in above if os.path.basename(each) == "thoughts"), None)


def working_directory() -> str:
    """As the shell names it inside a linked `thoughts`, whose real path lies outside the repository."""
    real = os.getcwd()
    above, thoughts, inside = f"{os.environ.get('PWD', '')}/".partition("/thoughts/")
    named = os.path.normpath(os.path.realpath(above) + thoughts + inside)
    return named if thoughts and os.path.realpath(named) == real else real


def relative_path(root: str, path: str) -> str:
    """`path` in POSIX form from `root`. Links are not followed, so a linked `thoughts` stays inside."""
    absolute = os.path.abspath(path)
    same_drive = os.path.splitdrive(absolute)[0].lower() == os.path.splitdrive(root)[0].lower()
    relative = (os.path.relpath(absolute, root) if same_drive else absolute).replace(os.sep, "/")
    return "" if relative == "." else relative


def absolute_path(root: str, path: str) -> str:
    """The inverse of `relative_path`. Files under `~/` are often links to a dotfiles folder."""
    return os.path.realpath(os.path.expanduser(path)) if path.startswith("~/") else os.path.join(root, path)


def is_outside(path: str) -> bool:
    return path == ".." or path.startswith("../") or os.path.isabs(path)


def git_directory(root: str) -> str | None:
    """This worktree's own."""
    git = os.path.join(root, ".git")
    if os.path.isfile(git):
        with open(git, "rb") as pointer:
            git = os.path.join(root, os.fsdecode(pointer.read(4096).removeprefix(b"gitdir:").strip()))
    return os.path.normpath(git) if os.path.isdir(git) else None


def cache_folder(root: str) -> str | None:
    """Where disposable state goes. It may not exist yet. Never in the work tree, where others write."""
    git = git_directory(root)
    folder = git and os.path.join(git, "learning-lint")
    inner = relative_path(os.path.realpath(root), os.path.realpath(folder)) if folder else ""
    return folder if is_outside(inner) or inner.startswith(".git/") else None


def state_folder(root: str) -> str:
    """`cache_folder`, or outside git one under the user's home, for what must be remembered somewhere."""
    import zlib

    name = f"{os.path.basename(root)[:100]}-{zlib.crc32(os.fsencode(root)):08x}"
    return cache_folder(root) or os.path.join(os.path.expanduser("~"), ".cache", "learning-lint", name)


def main_checkout(root: str) -> str:
    """Give the folder of the checkout from which a linked worktree was made, or else `root`."""
    main, linked, _ = (git_directory(root) or "").partition(os.path.join(".git", "worktrees"))
    return main.rstrip(os.sep) if linked else root


def repository_name(root: str) -> str:
    return os.path.basename(main_checkout(root))
