"""Running git, and asking it about files and objects."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.limits import MIB
from learning_hooks.core.tree import with_folders
from learning_hooks.repo.root import ancestors, is_outside

LEAST_GIT = "2.31"  # the first that takes settings from the environment
_ENVIRONMENT = {
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    # Git's messages are read, so they must be in English.
    "LANGUAGE": "C",
    "LC_ALL": "C",
}
PATHS_ARE_PATTERNS = {"GIT_LITERAL_PATHSPECS": "0"}
# Settings that would change the output we parse.
_SETTINGS = (
    "log.showSignature=false",
    "log.follow=false",
    "log.showRoot=true",
    "diff.relative=false",
    "color.ui=false",
)
# Git answers no with exit code 1, apart from these. One older than 2.54 cannot list hooks, and has none.
_OTHER_CODES_FOR_NO = {("remote", 2), ("symbolic-ref", 128), ("hook", 129)}
_MOST_KEPT_BYTES = 32 * MIB  # of the blobs that are only searched
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class GitFailed(CannotRun):
    """Git gave no answer. Let this stop the command, or tell the user what is unknown because of it."""

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code  # None if git could not be started

    @property
    def cause(self) -> str:
        """Return the first line of the message, for use inside a sentence."""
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


class _Outcome(NamedTuple):
    """How one git command ended."""

    verb: str
    code: int
    output: bytes
    errors: str

    def is_no(self) -> bool:
        """Tell whether git understood the question and answered no."""
        # `git grep` also exits 1 when it found nothing because it could not read an object.
        if self.code == 1 and "error:" not in self.errors:
            return True
        return (self.verb, self.code) in _OTHER_CODES_FOR_NO


class Git:
    """The git commands of the repository whose top folder is `root`."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.kept_blobs: dict[str, bytes] = {}  # so that all who read one share a single copy
        self._room_for_blobs = _MOST_KEPT_BYTES
        self.kept_listings: dict[str | None, dict[str, tuple[str, str]]] = {}  # by commit

    def run(self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None) -> str:
        """Return git's output, decoded as file names are. Raises GitFailed with git's own words."""
        return self.run_bytes(*arguments, env=env, stdin=stdin).decode(errors="surrogateescape")

    def run_bytes(
        self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None
    ) -> bytes:
        """Return git's output as it is. Raises GitFailed with git's own words."""
        outcome = self._execute(*arguments, env=env, stdin=stdin)
        if outcome.code != 0:
            raise self._explain_failure(outcome)
        return outcome.output

    def ask(self, *arguments: str) -> str | None:
        """Return git's output, or None where its answer is no or there is no repository.

        Any other failure raises GitFailed, so that it is never taken for an empty answer.
        """
        output = self._ask_bytes(*arguments)
        if output is None:
            return None
        return output.decode(errors="surrogateescape").strip()

    def _ask_paths(
        self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None
    ) -> list[str]:
        """Return the paths that a command lists with `-z`, or none where `ask` would return None."""
        output = self._ask_bytes(*arguments, env=env, stdin=stdin) or b""
        return os.fsdecode(output).split("\0")[:-1]

    def _ask_bytes(
        self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None
    ) -> bytes | None:
        try:
            outcome = self._execute(*arguments, env=env, stdin=stdin)
        except GitFailed:
            if self.has_repository():
                raise
            return None  # without a repository, git need not be installed
        if outcome.code == 0:
            return outcome.output
        if outcome.is_no() or not self.has_repository():
            return None
        raise self._explain_failure(outcome)

    def _execute(
        self, *arguments: str, env: Mapping[str, str] | None = None, stdin: bytes | None = None
    ) -> _Outcome:
        """Run git to its end. Raises GitFailed only if there is no git to run."""
        import subprocess  # slow to import, and many checks and agent events never run git

        if sys.platform == "win32":
            # Windows would otherwise run a git.exe in the current folder, which a repository can bring.
            # It reads this from the environment of the calling process, so `env` below would not do.
            os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
        command = ["git"]
        for setting in _SETTINGS:
            command += ["-c", setting]
        # `os.environ` is read for each command, since the Action puts its credentials there.
        environment = {**os.environ, **_ENVIRONMENT, **(env or {})}
        try:
            process = subprocess.run(
                [*command, *arguments],
                cwd=self.root,
                env=environment,
                input=stdin or b"",  # so that git never reads ours
                capture_output=True,
                check=False,
            )
        except FileNotFoundError:
            raise GitFailed("this needs git, which is not on PATH") from None
        return _Outcome(
            arguments[0], process.returncode, process.stdout, process.stderr.decode(errors="replace")
        )

    def _explain_failure(self, outcome: _Outcome) -> GitFailed:
        """Return the error for a failed command. It names git's version if that is the likely cause."""
        reason = outcome.errors.strip().removeprefix("fatal: ") or f"exit {outcome.code}"
        message = self._describe_old_version() or f"git {outcome.verb} failed: {reason}"
        return GitFailed(message, outcome.code)

    def refuse_old_version(self) -> None:
        """Raise CannotRun if git is too old. This costs a process, so most commands wait for a failure."""
        complaint = self._describe_old_version()
        if complaint:
            raise CannotRun(complaint)

    def _describe_old_version(self) -> str | None:
        """Return what to tell the user if git is older than LEAST_GIT, or else None."""
        # For example "git version 2.39.5 (Apple Git-154)" or "git version 2.47.1.windows.2".
        match = re.search(r"\d+(\.\d+)+", self._execute("version").output.decode(errors="replace"))
        if match is None or _parse_version(match[0]) >= _parse_version(LEAST_GIT):
            return None
        return f"this needs git {LEAST_GIT} or later, and the one on PATH is {match[0]}"

    def has_repository(self) -> bool:
        """Tell whether there is a repository here, even a damaged one or one that git refuses to read."""
        if "GIT_DIR" in os.environ:
            return True
        return any(os.path.lexists(os.path.join(folder, ".git")) for folder in ancestors(self.root))

    def records(self, verb: str, *arguments: str) -> list[str]:
        """Run a command with `-z`, and return the records of its output."""
        return self.run(verb, "-z", *arguments).split("\0")[:-1]

    def commit_id(self, revision: str) -> str:
        """Return the full id of the commit that `revision` names. Raises CannotRun if it names none."""
        commit = self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        if commit:
            return commit
        self.run("rev-parse", "--git-dir")  # with no git or no repository, say that instead
        self.refuse_old_version()  # which answers no to `--end-of-options`
        raise CannotRun(f'"{revision}" is not a commit here; if it is on a remote, fetch it first')

    def has_commits(self) -> bool:
        return bool(self.head())

    def shallow_boundary(self) -> set[str]:
        """Return the commits whose parents were not fetched."""
        path = os.path.join(self.root, self.run("rev-parse", "--git-path", "shallow").strip())
        if not os.path.exists(path):
            return set()
        with open(path, encoding="ascii") as file:
            return set(file.read().split())

    def merge_base(self, base: str, head: str) -> str:
        """Return the newest common ancestor of two commits. Raises CannotRun if this clone has none."""
        ancestor = self.ask("merge-base", base, head)
        if ancestor:
            return ancestor
        remedy = "name a commit from this history"
        if self.shallow_boundary():
            remedy = "run `git fetch --unshallow`"
        raise CannotRun(f"{base[:12]} and {head[:12]} have no common ancestor here; {remedy}")

    def list_ignored(self, paths: list[str]) -> set[str]:
        """Return those of `paths` that git ignores and does not track."""
        own_paths = [path for path in paths if self._is_in_own_folders(path)]
        if not own_paths or not self.has_repository():
            return set()
        question = b"".join(os.fsencode(f"./{path}\0") for path in own_paths)
        answer = self._ask_paths(
            "check-ignore", "-z", "--stdin", "--no-index", stdin=question, env=PATHS_ARE_PATTERNS
        )
        if not answer:
            return set()
        matched = {path.removeprefix("./") for path in answer}
        tracked = with_folders(self.tracked_files())
        return {path for path in matched if path.rstrip("/") not in tracked}

    def _is_in_own_folders(self, path: str) -> bool:
        """Tell whether git can be asked about `path`: not behind a link, nor in another repository."""
        if is_outside(os.path.normpath(path).replace(os.sep, "/")):
            return False
        folder = self.root
        for name in path.split("/")[:-1]:
            folder = os.path.join(folder, name)
            if os.path.islink(folder) or os.path.lexists(os.path.join(folder, ".git")):
                return False
        return True

    def blobs(self, ids: list[str]) -> dict[str, bytes]:
        """Return the content of many objects by their ids, from one process."""
        # Each object is a line `ID TYPE SIZE`, then its content, then a line break.
        output = self.run_bytes("cat-file", "--batch", stdin="\n".join(ids).encode())
        contents = {}
        header_start = 0
        for object_id in ids:
            content_start = output.index(b"\n", header_start) + 1
            content_end = content_start + _read_size(output[header_start:content_start])
            contents[object_id] = output[content_start:content_end]
            header_start = content_end + 1
        return contents

    def blobs_at_hand(self, ids: Iterable[str], limit: int) -> Iterator[tuple[str, bytes]]:
        """Yield the id and content of each blob that is in this clone and has at most `limit` bytes.

        They are read in batches, so memory holds those that are kept and little more than `limit`.
        """
        unread = []
        for object_id in dict.fromkeys(ids):
            if object_id not in self.kept_blobs:
                unread.append(object_id)
            elif len(self.kept_blobs[object_id]) <= limit:
                yield object_id, self.kept_blobs[object_id]
        batch = []
        batch_bytes = 0
        for object_id, size in self._measure_local_blobs(unread).items():
            if size > limit:
                continue
            batch.append(object_id)
            batch_bytes += size
            if batch_bytes > limit:
                yield from self._read_and_keep(batch).items()
                batch = []
                batch_bytes = 0
        if batch:
            yield from self._read_and_keep(batch).items()

    def _read_and_keep(self, ids: list[str]) -> dict[str, bytes]:
        """Read the blobs, and keep them while there is room, since most searches come back to them."""
        contents = self.blobs(ids)
        size = sum(map(len, contents.values()))
        if size <= self._room_for_blobs:
            self._room_for_blobs -= size
            self.kept_blobs.update(contents)
        return contents

    def _measure_local_blobs(self, ids: list[str]) -> dict[str, int]:
        """Return the size of each blob that can be read without fetching it."""
        question = "\n".join(ids).encode()
        if not question:
            return {}
        try:
            answer = self.run(
                "cat-file", "--batch-check", "--buffer", stdin=question, env={"GIT_NO_LAZY_FETCH": "1"}
            )
        except GitFailed:
            if not self.is_partial():
                raise
            return {}
        sizes = {}
        for line in answer.splitlines():
            fields = line.split()  # `ID blob SIZE`, or `ID missing`
            if fields[1] == "blob":
                sizes[fields[0]] = int(fields[2])
        return sizes

    def is_partial(self) -> bool:
        """Tell whether this was cloned with `--filter`, so that blobs are fetched when first read."""
        return self.ask("config", "--get-regexp", r"^remote\..*\.promisor$") is not None

    def sizes(self, ids: list[str]) -> dict[str, int]:
        """Return the size of each object in bytes."""
        headers = self.run_bytes("cat-file", "--batch-check", stdin="\n".join(ids).encode()).splitlines()
        return dict(zip(ids, map(_read_size, headers), strict=True))

    def user_name(self) -> str:
        name = self._ask_bytes("config", "user.name") or b""
        return name.decode(errors="replace").strip()

    def head(self) -> str:
        """Return the id of the current commit, or nothing if there is none."""
        return self.object_id("HEAD")

    def object_id(self, name: str) -> str:
        """Return the id of an object such as `HEAD:path`, or nothing if there is none."""
        return self.ask("rev-parse", "--verify", "--quiet", name) or ""

    def read_staged(self, path: str) -> bytes:
        """Return a file as the index has it, or nothing if it is not there."""
        blob = self.object_id(f":0:./{path}")
        if not blob:
            return b""
        return self.blobs([blob])[blob]

    def tracked_files(self) -> list[str]:
        return self._ask_paths("ls-files", "-z")

    def listed_files(self) -> dict[str, Listed]:
        """Return the files of the index, and the others that git does not ignore."""
        # Each record is a letter, a space and the path.
        records = self._ask_paths("ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")
        return {record[2:]: _LISTED_TAGS.get(record[0], Listed.TRACKED) for record in records}

    def uses_sha256(self) -> bool:
        return self.ask("rev-parse", "--show-object-format") == "sha256"

    def files_holding(self, text: str, where: list[str], patterns: list[str]) -> list[str]:
        """Return the files that match a pattern and hold `text`.

        `where` is a commit, `--cached` or `--untracked`, as `git grep` takes them.
        """
        names = self._ask_paths(
            "grep", "--no-color", "-zlF", "-e", text, *where, "--", *patterns, env=PATHS_ARE_PATTERNS
        )
        return [name.removeprefix(f"{where[0]}:") for name in names]


def _parse_version(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]


def _read_size(header: bytes) -> int:
    """Return the size in a header of `git cat-file`. Raises CannotRun for a missing object."""
    object_id, *_, size = header.decode().split()
    if not size.isdecimal():
        raise CannotRun(f"git has no object {object_id}; fetch it, or run `git fsck`")
    return int(size)
