"""What a run of commits took out of a repository: files, folders and words of source code."""

import math
import posixpath
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from learning_hooks.core.limits import ATTACHMENT_BYTES, MIB
from learning_hooks.core.references import names_in
from learning_hooks.core.tree import with_folders
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.git import Commit, FileChange, Git, GitFailed, changes_between

_NOT_SOURCE = re.compile(
    r"(?i)\.(?:md|mdx|mdc|markdown|txt|rst|adoc|org|log|lock|jsonl|snap|map|patch|diff"
    r"|png|jpe?g|gif|webp|ico|svg|pdf|mp[34]|woff2?|ttf|zip|gz|wasm)$|-lock\.\w+$"
)
_ALWAYS_READ = 2 * MIB  # so that a busy machine does not change the answer in a small repository
_SAME_FILE = 70  # percent
_PROGRAM = re.compile(r"\.(?:[cm]?[jt]sx?|py|rb|go|rs|sh|java|kt|swift|cs|c|h|cpp|php|lua)$")
_TEST = re.compile(r"(?i)(?<![a-z])(?:tests?|specs?|fixtures?)(?![a-z])")
_EDGE = re.compile(r"(?<!\w)|(?!\w)", re.ASCII)  # not inside a word


class Removal(NamedTuple):
    age: int  # of the commit: its place in `Removals.commits`
    path: str  # the file or folder that went, or the file that held the word
    blob: str = ""  # of that file, while it still held the word


class Finder:
    """Counts whole words, or paths, in one pass however many there are."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self._search = WordSearch(self.words)

    def count(self, content: bytes) -> Counter[str]:
        text = content.decode(errors="replace")
        return Counter(
            word
            for start, word in self._search.find_all(text)
            if _EDGE.match(text, start) and _EDGE.match(text, start + len(word))
        )


class Removals:
    def __init__(
        self,
        git: Git,
        head: str,
        commits: list[Commit],
        is_note: Callable[[str], object],
        deadline: float = math.inf,
    ) -> None:
        """`commits` lead to `head`, newest first. Past the `time.monotonic` deadline, no source is read."""
        self.commits = commits
        self.lacks_blobs = False  # set once a partial clone proves not to have some that were needed
        self.is_late = False  # set once the deadline has cut a search short
        self._bytes_read = 0
        self._git, self._head, self._is_note, self._deadline = git, head, is_note, deadline
        self._origins: dict[int, dict[str, FileChange]] = {}
        self._names: dict[str, set[str]] = {}
        self._moves: dict[int, dict[str, str]] = {}

    @cached_property
    def files(self) -> dict[str, str]:
        """Those of the head, each with its blob."""
        records = (each.partition("\t") for each in self._git.records("ls-tree", "-r", self._head))
        return {path: details.split()[2] for details, _, path in records}

    @cached_property
    def _at_head(self) -> set[str]:
        return with_folders(self.files)

    @cached_property
    def _present(self) -> dict[str, list[str]]:
        return _by_name(self._at_head)

    @cached_property
    def _gone(self) -> dict[str, int]:
        """Files and folders that the head lacks, each with the age of the last commit to delete there."""
        ages: dict[str, int] = {}
        for age, commit in enumerate(self.commits):
            deleted = (change.old_path for change in commit.changes if change.status in "DR")
            for path in with_folders(each for each in deleted if not self._is_note(each)):
                ages.setdefault(path, age)
        return {path: age for path, age in ages.items() if path not in self._at_head}

    @cached_property
    def gone_by_name(self) -> dict[str, list[str]]:
        return _by_name(self._gone)

    def of_path(self, cited: str) -> Removal | None:
        """`cited` may leave out leading folders. It is not gone while it could mean what is there."""
        if cited in self._gone:
            return Removal(self._gone[cited], cited)
        name, tail = posixpath.basename(cited), f"/{cited}"
        gone = [path for path in self.gone_by_name.get(name, ()) if path.endswith(tail)]
        if not gone or any(f"/{path}".endswith(tail) for path in self._present.get(name, ())):
            return None
        return min(Removal(self._gone[path], path) for path in gone)

    def destination(self, path: str) -> str | None:
        """Where a file or folder that is gone went, through any number of moves, if it is still there."""
        age = len(self.commits)
        while path in self._gone and self._gone[path] < age:
            age = self._gone[path]
            path = self.moves(age).get(path, "")
        return path if path in self._at_head else None

    def moves(self, age: int) -> dict[str, str]:
        """Of files and folders. Finding renames is slow, so it is done only for the commits that matter."""
        if age not in self._moves:
            commit = self.commits[age]
            changes = commit.changes
            if commit.id and {"A", "D"} <= {change.status for change in changes}:
                with suppress(GitFailed):  # a clone may lack the blobs
                    changes = changes_between(self._git, f"{commit.id}^", commit.id)
            files = {each.old_path: each.path for each in changes if self._is_a_move(each)}
            deleted = (each.old_path for each in changes if each.status in "DR")
            self._moves[age] = _folder_moves(files, deleted) | files
        return self._moves[age]

    def _is_a_move(self, change: FileChange) -> bool:
        """Git also calls it a rename when half of a file went into a new one, as in a split."""
        keeps_its_name = posixpath.basename(change.old_path) == posixpath.basename(change.path)
        is_the_same = keeps_its_name or change.likeness >= _SAME_FILE or bool(self._is_note(change.path))
        return change.status == "R" and is_the_same

    def of_words(self, words: set[str]) -> dict[str, Removal]:
        """Those of `words` that a commit took out of a source file, and that none holds now."""
        # One commit is less to read than the head's files, and a history is more.
        if len(self.commits) == 1:
            removed = self._removed(words)
            return {word: removed[word] for word in self._absent(set(removed), self.files)}
        return self._removed(self._absent(words, self.files))

    def names_beside(self, removal: Removal) -> set[str]:
        """All that the file had which held a removed word."""
        if removal.blob not in self._names:
            [content] = self._git.blobs([removal.blob]).values()
            self._names[removal.blob] = names_in(content.decode(errors="replace"))
        return self._names[removal.blob]

    def still_named(self, paths: set[str]) -> set[str]:
        """Those that source code, tests aside, still spells out. For a program that is only a leftover."""
        paths = paths - with_folders(filter(_PROGRAM.search, self._gone))
        return paths - self._absent(paths, (path for path in self.files if not _TEST.search(path)))

    def _removed(self, words: set[str]) -> dict[str, Removal]:
        edits = [
            (age, change)
            for age, commit in enumerate(self.commits if words else ())
            for change in commit.changes
            if change.old_blobs and self._is_source(change.old_path)
        ]
        finder = Finder(words)
        before = self._counts(finder, (change.old_blobs[0] for _, change in edits))
        edits = [(age, change) for age, change in edits if change.old_blobs[0] in before]
        after = self._counts(finder, (change.blob for _, change in edits if change.blob))
        if self.is_late:
            return {}
        # Of one commit's files, the likeliest home: not a test, and with the most mentions.
        ranked = sorted(
            (age, bool(_TEST.search(change.old_path)), -count, change.old_path, change.old_blobs[0], word)
            for age, change in edits
            for word, count in before[change.old_blobs[0]].items()
            if word not in after.get(change.blob, ())
        )
        return {word: Removal(age, path, blob) for age, _, _, path, blob, word in reversed(ranked)}

    def _counts(self, finder: Finder, blobs: Iterable[str]) -> dict[str, Counter[str]]:
        return {blob: found for blob, text in self._texts(blobs) if (found := finder.count(text))}

    def _absent(self, words: set[str], paths: Iterable[str]) -> set[str]:
        lacked, self.lacks_blobs = self.lacks_blobs, False
        absent, finder, repeats = set(words), Finder(words), 0
        for _, text in (
            self._texts(self.files[path] for path in paths if self._is_source(path)) if words else ()
        ):
            found = finder.count(text)
            absent.difference_update(found)
            if not absent:
                break
            # A common word would be found again in every file.
            if (repeats := repeats + found.total()) > 5 * len(absent):
                finder, repeats = Finder(absent), 0
        is_certain, self.lacks_blobs = not self.lacks_blobs, self.lacks_blobs or lacked
        return absent if is_certain and not self.is_late else set()

    def _texts(self, blobs: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        wanted = dict.fromkeys(blobs)
        missing = len(wanted)
        for blob, content in () if self.is_late else self._git.blobs_at_hand(wanted, ATTACHMENT_BYTES):
            missing, self._bytes_read = missing - 1, self._bytes_read + len(content)
            if self._bytes_read > _ALWAYS_READ and time.monotonic() > self._deadline:
                self.is_late = True
                return
            if b"\0" not in content[:8000]:
                yield blob, content
        self.lacks_blobs |= bool(missing) and not self.is_late and self._git.is_partial()

    def _is_source(self, path: str) -> bool:
        return not _NOT_SOURCE.search(path) and not self._is_note(path)

    @cached_property
    def _changes_by_path(self) -> dict[str, list[tuple[int, FileChange]]]:
        found: dict[str, list[tuple[int, FileChange]]] = {}
        for age, commit in enumerate(self.commits):
            for change in commit.changes:
                found.setdefault(change.path, []).append((age, change))
        return found

    def _deletions_by_new_path(self, age: int) -> dict[str, FileChange]:
        if age not in self._origins:
            moves, changes = self.moves(age), self.commits[age].changes
            self._origins[age] = {moves[each.path]: each for each in changes if each.path in moves}
        return self._origins[age]

    def blob_before(self, path: str, age: int) -> str | None:
        """A file of the head as it was just before that commit, under whatever name; None if it is newer."""
        blob: str | None = self.files[path]
        newer_than = -1
        while step := next(
            (each for each in self._changes_by_path.get(path, ()) if each[0] > newer_than), None
        ):
            newer_than, change = step
            if newer_than > age:
                break
            if change.status == "A":
                change = self._deletions_by_new_path(newer_than).get(path, change)
            path, blob = change.old_path, next(iter(change.old_blobs), None)
        return blob


def _folder_moves(files: dict[str, str], deleted: Iterable[str]) -> dict[str, str]:
    """A folder has moved if most of the files that left it went to one other, under the same names."""
    sizes = Counter(folder for path in deleted for folder in with_folders([posixpath.dirname(path)]))
    votes = Counter[tuple[str, str]]()
    for old, new in files.items():
        while "/" in old and "/" in new and posixpath.basename(old) == posixpath.basename(new):
            old, new = posixpath.dirname(old), posixpath.dirname(new)
            votes[old, new] += 1
    return {old: new for (old, new), count in votes.items() if 2 * count > sizes[old]}


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted(paths):
        found.setdefault(posixpath.basename(path), []).append(path)
    return found
