"""Running git and reading its history. The only module that imports GitPython, which it does on first use."""

import codecs
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from enum import Enum, auto
from functools import cache, cached_property
from typing import Any, NamedTuple

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.tree import with_folders
from learning_hooks.repo.root import ancestors, is_outside

LEAST_GIT = "2.31"  # the first that takes settings from the environment
_ENVIRONMENT = {"GIT_LITERAL_PATHSPECS": "1", "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0"}
# Settings that would change the output we parse.
_SETTINGS = (
    "log.showSignature=false",
    "log.follow=false",
    "log.showRoot=true",
    "diff.relative=false",
    "color.ui=false",
)
_NO_GIT = "this needs git, which is not on PATH"
# Git answers no with exit code 1, apart from these. One older than 2.54 cannot list hooks, and has none.
_OTHER_CODES_FOR_NO = {("remote", 2), ("symbolic-ref", 128), ("hook", 129)}
_RAW = ("--raw", "--no-abbrev", "--no-ext-diff", "--ignore-submodules=none")
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
_PATCH = (
    *("--unified=0", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv"),
    *("--ignore-submodules", "--src-prefix=a/", "--dst-prefix=b/"),
)


class GitFailed(CannotRun):
    """Git gave no answer. Let this stop the command, or tell the user what is unknown because of it."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code  # None if git could not be started

    @property
    def cause(self) -> str:
        """The first line of the message, for use inside a sentence."""
        return str(self).partition("\n")[0]


class Listed(Enum):
    """How git knows a file of the working tree."""

    TRACKED = auto()
    UNTRACKED = auto()
    SKIPPED = auto()  # outside a sparse checkout, or marked `--skip-worktree`
    ASSUMED_UNCHANGED = auto()


_LISTED_TAGS = {
    "?": Listed.UNTRACKED,
    "S": Listed.SKIPPED,
    "s": Listed.SKIPPED,
    "h": Listed.ASSUMED_UNCHANGED,
}


@cache
def _git_version(command: Any) -> tuple[int, ...]:
    return tuple(command().version_info)


class Git:
    def __init__(self, root: str) -> None:
        self.root = root
        self.kept_blobs: dict[str, bytes] = {}  # so that all who read one share a single copy

    @cached_property
    def _command(self) -> Any:
        try:
            import git
        except ImportError:  # how GitPython says that it found no git
            raise GitFailed(_NO_GIT) from None
        command = git.Git(self.root)
        if _git_version(git.Git) < tuple(map(int, LEAST_GIT.split("."))):
            found = ".".join(map(str, _git_version(git.Git)))
            raise CannotRun(f"this needs git {LEAST_GIT} or later, and the one on PATH is {found}")
        command.set_persistent_git_options(c=_SETTINGS)
        command.update_environment(**_ENVIRONMENT)
        return command

    def run(self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None) -> str:
        """Git's output, decoded as file names are. Raises GitFailed with git's own words."""
        return self.run_bytes(*arguments, env=env, stdin=stdin).decode(errors="surrogateescape")

    def run_bytes(
        self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None
    ) -> bytes:
        from tempfile import TemporaryFile

        with nullcontext() if stdin is None else TemporaryFile() as given:
            if given and stdin:
                given.write(stdin)
                given.seek(0)
            code, output, errors = getattr(self._command, arguments[0])(
                *arguments[1:],
                istream=given,
                env=env,
                with_extended_output=True,
                with_exceptions=False,
                stdout_as_string=False,
                strip_newline_in_stdout=False,
            )
        return _output(arguments[0], code, output, errors)

    def ask(self, *arguments: str) -> str | None:
        """Return git's output, or None where its answer is no or there is no repository.

        Any other failure raises GitFailed, so that it is never taken for an empty answer.
        """
        try:
            return self.run(*arguments).strip()
        except GitFailed as error:
            self._raise_unless_no(arguments[0], error)
            return None

    def _ask_directly(self, *arguments: str) -> bytes:
        """Do as `ask` does, without importing GitPython. The answer no is empty."""
        try:
            return self.run_directly(*arguments)
        except GitFailed as error:
            self._raise_unless_no(arguments[0], error)
            return b""

    def _raise_unless_no(self, verb: str, error: GitFailed) -> None:
        # `git grep` also exits 1 when it found nothing because it could not read an object.
        is_plain_no = error.code == 1 and "error:" not in str(error)
        is_no = is_plain_no or (verb, error.code) in _OTHER_CODES_FOR_NO
        if not is_no and self.has_repository():
            raise error

    def has_repository(self) -> bool:
        """Tell whether there is a repository here, even a damaged one or one that git refuses to read."""
        marks = (os.path.join(folder, ".git") for folder in ancestors(self.root))
        return "GIT_DIR" in os.environ or any(map(os.path.lexists, marks))

    def records(self, *arguments: str) -> list[str]:
        """The output of a command run with `-z`."""
        return self.run(arguments[0], "-z", *arguments[1:]).split("\0")[:-1]

    def commit_id(self, revision: str) -> str:
        if found := self.ask(
            "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
        ):
            return found
        self.run("rev-parse", "--git-dir")  # with no git or no repository, say that instead
        raise CannotRun(f'"{revision}" is not a commit here; if it is on a remote, fetch it first')

    def has_commits(self) -> bool:
        return self.ask("rev-parse", "--verify", "--quiet", "HEAD") is not None

    def shallow_boundary(self) -> set[str]:
        """The commits whose parents were not fetched."""
        path = os.path.join(self.root, self.run("rev-parse", "--git-path", "shallow").strip())
        if not os.path.exists(path):
            return set()
        with open(path, encoding="ascii") as file:
            return set(file.read().split())

    def merge_base(self, base: str, head: str) -> str:
        if found := self.ask("merge-base", base, head):
            return found
        remedy = (
            "run `git fetch --unshallow`" if self.shallow_boundary() else "name a commit from this history"
        )
        raise CannotRun(f"{base[:12]} and {head[:12]} have no common ancestor here; {remedy}")

    def ignored(self, paths: list[str]) -> set[str]:
        """Return those of `paths` that git ignores and does not track."""
        own_paths = [path for path in paths if self._is_in_own_folders(path)]
        if not own_paths or not self.has_repository():
            return set()
        listed = b"".join(os.fsencode(f"./{path}\0") for path in own_paths)
        options = ("-z", "--stdin", "--no-index")
        try:
            output = self.run_directly(
                "check-ignore", *options, stdin=listed, env={"GIT_LITERAL_PATHSPECS": "0"}
            )
        except GitFailed as error:
            self._raise_unless_no("check-ignore", error)
            return set()
        matched = {path.removeprefix("./") for path in os.fsdecode(output).split("\0")[:-1]}
        tracked = with_folders(self.tracked_files())
        return {path for path in matched if path.rstrip("/") not in tracked}

    def _is_in_own_folders(self, path: str) -> bool:
        """Git refuses a question about a path behind a link, and has no say in another repository."""
        if is_outside(os.path.normpath(path).replace(os.sep, "/")):
            return False
        folder = self.root
        for name in path.split("/")[:-1]:
            folder = os.path.join(folder, name)
            if os.path.islink(folder) or os.path.lexists(os.path.join(folder, ".git")):
                return False
        return True

    def blobs(self, ids: list[str]) -> dict[str, bytes]:
        """The content of many objects, from one process."""
        output, at, found = self.run_bytes("cat-file", "--batch", stdin="\n".join(ids).encode()), 0, {}
        for object_id in ids:
            start = output.index(b"\n", at) + 1
            size = self._size(output[at:start])
            found[object_id], at = output[start : start + size], start + size + 1
        return found

    def blobs_at_hand(self, ids: Iterable[str], limit: int) -> Iterator[tuple[str, bytes]]:
        """Those that are in this clone and within `limit`, of which little more is ever in memory."""
        wanted = "\n".join(dict.fromkeys(ids)).encode()
        try:
            listed = wanted and self.run_bytes(
                "cat-file", "--batch-check", "--buffer", stdin=wanted, env={"GIT_NO_LAZY_FETCH": "1"}
            )
        except GitFailed:
            if not self.is_partial():
                raise
            return
        batch, room = list[str](), limit
        for object_id, kind, *size in map(str.split, listed.decode().splitlines()):
            if kind == "blob" and int(size[0]) <= limit:
                batch.append(object_id)
                room -= int(size[0])
            if room < 0:
                yield from self.blobs(batch).items()
                batch, room = [], limit
        yield from self.blobs(batch).items() if batch else ()

    def is_partial(self) -> bool:
        """Whether it was cloned with `--filter`, so that blobs are fetched when first read."""
        return self.ask("config", "--get-regexp", r"^remote\..*\.promisor$") is not None

    def sizes(self, ids: list[str]) -> dict[str, int]:
        lines = self.run_bytes("cat-file", "--batch-check", stdin="\n".join(ids).encode()).splitlines()
        return dict(zip(ids, map(self._size, lines), strict=True))

    @staticmethod
    def _size(header: bytes) -> int:
        object_id, *_, size = header.decode().split()
        if not size.isdecimal():
            raise CannotRun(f"git has no object {object_id}; fetch it, or run `git fsck`")
        return int(size)

    def user_name(self) -> str:
        return self._ask_directly("config", "user.name").decode(errors="replace").strip()

    def head(self) -> str:
        """Return the id of the current commit, or nothing if there is none."""
        return self.object_id("HEAD")

    def object_id(self, name: str) -> str:
        """Return the id of an object such as `HEAD:path`, or nothing if there is none."""
        return self._ask_directly("rev-parse", "--verify", "--quiet", name).decode().strip()

    def tracked_files(self) -> list[str]:
        return os.fsdecode(self._ask_directly("ls-files", "-z")).split("\0")[:-1]

    def listed_files(self) -> dict[str, Listed]:
        """Return the files of the index, and the others that git does not ignore."""
        output = self._ask_directly("ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")
        records = os.fsdecode(output).split("\0")[:-1]
        return {record[2:]: _LISTED_TAGS.get(record[0], Listed.TRACKED) for record in records}

    def uses_sha256(self) -> bool:
        return self._ask_directly("rev-parse", "--show-object-format").strip() == b"sha256"

    def files_holding(self, text: str, where: list[str], patterns: list[str]) -> list[str]:
        """`where` is a commit, `--cached` or `--untracked`, as `git grep` takes them."""
        output = self._ask_directly(
            "--no-literal-pathspecs", "grep", "--no-color", "-zlF", "-e", text, *where, "--", *patterns
        )
        return [name.removeprefix(f"{where[0]}:") for name in os.fsdecode(output).split("\0")[:-1]]

    def run_directly(
        self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None
    ) -> bytes:
        """For hooks, whose time would double if they imported GitPython for one question."""
        import subprocess

        settings = (part for each in _SETTINGS for part in ("-c", each))
        command, env = ["git", *settings, *arguments], {**os.environ, **_ENVIRONMENT, **(env or {})}
        try:
            done = subprocess.run(
                command, cwd=self.root, env=env, input=stdin, capture_output=True, check=False
            )
        except FileNotFoundError:
            raise GitFailed(_NO_GIT) from None
        return _output(arguments[0], done.returncode, done.stdout, done.stderr.decode(errors="replace"))


def _output(verb: str, code: int, output: bytes, errors: str) -> bytes:
    if code:
        reason = errors.strip().removeprefix("fatal: ") or f"exit {code}"
        raise GitFailed(f"git {verb} failed: {reason}", code)
    return output


class FileChange(NamedTuple):
    status: str  # A, M, D, R or T
    path: str
    old_path: str
    blob: str  # empty if there is no file afterwards
    old_blobs: tuple[str, ...]  # one for each parent that had the file
    likeness: int = 100  # of a renamed file to what it was, in percent
    is_pointer: bool = False  # a link or a submodule afterwards


class Commit(NamedTuple):
    id: str
    date: str
    author: str
    subject: str
    changes: list[FileChange]


def changes_between(git: Git, *revisions: str) -> list[FileChange]:
    """As `git diff` takes them: two commits, one and the working tree, or `--cached`."""
    records = iter(git.records("diff", *_RAW, "--find-renames", *revisions, "--"))
    return [_change(record, records) for record in records]


class FileDiff(NamedTuple):
    """The lines that a change adds to a text file and removes from it, by their number after and before."""

    path: str
    old_path: str
    added: dict[int, str]
    removed: dict[int, str]


def diffs_between(git: Git, *revisions: str, outside: Iterable[str] = ()) -> list[FileDiff]:
    """`revisions` as for `changes_between`. The folders in `outside` are left out."""
    excluded = (f":(exclude,literal){folder}" for folder in outside)
    patch = git.run_directly("diff", *_PATCH, *revisions, "--", *excluded, env={"GIT_LITERAL_PATHSPECS": "0"})
    return read_patch(patch.decode(errors="surrogateescape"))


def read_patch(patch: str) -> list[FileDiff]:
    """Git's patch format. Binary files, and files that only moved, have no entry."""
    diffs = []
    # Every line of content has a prefix, so none can pass for a header.
    for section in patch.split("\ndiff --git "):
        header, *hunks = section.split("\n@@ -")
        if not hunks:
            continue
        old_path, path = map(_patch_path, header.split("\n")[-2:])
        diff = FileDiff(path or old_path, old_path or path, {}, {})
        for hunk in hunks:
            ranges, *lines = hunk.split("\n")
            old, new = (int(each.partition(",")[0]) for each in ranges.split(" ", 2)[:2])
            for line in lines:
                mark = line[:1]
                if mark == "+":
                    diff.added[new] = line[1:].removesuffix("\r")
                elif mark == "-":
                    diff.removed[old] = line[1:].removesuffix("\r")
                old, new = old + (mark in "- "), new + (mark in "+ ")
        diffs.append(diff)
    return diffs


def _patch_path(line: str) -> str:
    """Of `+++ b/path`; empty for /dev/null."""
    name = line[4:].removesuffix("\t")
    if name.startswith('"'):
        escaped = name[1:-1].encode(errors="surrogateescape")
        name = codecs.decode(escaped, "unicode_escape").encode("latin-1").decode(errors="surrogateescape")
    return "" if name == "/dev/null" else name[2:]


def untracked_files(git: Git) -> list[str]:
    return git.records("ls-files", "--others", "--exclude-standard")


def log(git: Git, *arguments: str) -> list[Commit]:
    """Newest first. A merge lists only what differs from all of its parents, and only with `-c`."""
    commits: list[Commit] = []
    records = iter(git.records("log", *_RAW, "--format=%H %as %aN%x00%s", *arguments))
    for record in records:
        record = record.lstrip("\n")
        if record.startswith(":"):
            commits[-1].changes.append(_change(record, records))
        elif record:
            commit_id, day, author = record.split(" ", 2)
            commits.append(Commit(commit_id, day, author, next(records), []))
    return commits


def _change(record: str, records: Iterator[str]) -> FileChange:
    parents = len(record) - len(record.lstrip(":"))
    *details, status = record.lstrip(":").split()
    modes, ids = details[: parents + 1], details[parents + 1 :]
    blobs = [
        each if mode.startswith(("10", "12")) and each.strip("0") else ""
        for mode, each in zip(modes, ids, strict=True)
    ]
    old_path = next(records)
    path = next(records) if parents == 1 and status[0] in "RC" else old_path
    likeness = int(status[1:]) if status[1:].isdecimal() else 100
    old_blobs = tuple(filter(None, blobs[:-1]))
    is_pointer = modes[-1] in (LINK_MODE, SUBMODULE_MODE)
    return FileChange(status[0], path, old_path, blobs[-1], old_blobs, likeness, is_pointer)


def touched_paths(changes: Iterable[FileChange]) -> set[str]:
    """Both names of a file that moved."""
    return {path for change in changes for path in (change.path, change.old_path)}
