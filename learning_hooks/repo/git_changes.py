"""Reading git's changes, patches and history."""

import codecs
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from learning_hooks.repo.git import LINK_MODE, PATHS_ARE_PATTERNS, SUBMODULE_MODE, Git

_RAW_FORMAT = ("--raw", "--no-abbrev", "--no-ext-diff", "--ignore-submodules=none")
_PATCH_FORMAT = (
    *("--unified=0", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv"),
    *("--ignore-submodules", "--src-prefix=a/", "--dst-prefix=b/"),
)


class FileChange(NamedTuple):
    """What a commit or a diff does to one file."""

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
    """Return the files that differ. `revisions` are two commits, one for the working tree, or `--cached`."""
    records = iter(git.records("diff", *_RAW_FORMAT, "--find-renames", *revisions, "--"))
    return [_read_change(record, records) for record in records]


class FileDiff(NamedTuple):
    """The lines that a change adds to a text file and removes from it, by their number after and before."""

    path: str
    old_path: str
    added: dict[int, str]
    removed: dict[int, str]


def diffs_between(git: Git, *revisions: str, outside: Iterable[str] = ()) -> list[FileDiff]:
    """Return the lines that differ between `revisions`, except in the folders `outside`."""
    excluded = [f":(exclude,literal){folder}" for folder in outside]
    return read_patch(git.run("diff", *_PATCH_FORMAT, *revisions, "--", *excluded, env=PATHS_ARE_PATTERNS))


def read_patch(patch: str) -> list[FileDiff]:
    """Parse git's patch format. Binary files, and files that only moved, have no entry."""
    diffs = []
    # Every line of content has a prefix, so none can pass for a header.
    for section in patch.split("\ndiff --git "):
        header, *hunks = section.split("\n@@ -")
        if not hunks:
            continue
        *_, old_line, new_line = header.split("\n")
        old_path = _read_patch_path(old_line)
        path = _read_patch_path(new_line)
        diff = FileDiff(path or old_path, old_path or path, {}, {})
        for hunk in hunks:
            _add_hunk(diff, hunk)
        diffs.append(diff)
    return diffs


def _add_hunk(diff: FileDiff, hunk: str) -> None:
    """Enter the lines of one hunk in `diff`. The hunk starts with its ranges, as in `12,3 +14,5 @@`."""
    ranges, *lines = hunk.split("\n")
    old_range, new_range, _ = ranges.split(" ", 2)
    old_number = int(old_range.partition(",")[0])
    new_number = int(new_range.partition(",")[0])
    for line in lines:
        if line.startswith("+"):
            diff.added[new_number] = line[1:].removesuffix("\r")
            new_number += 1
        elif line.startswith("-"):
            diff.removed[old_number] = line[1:].removesuffix("\r")
            old_number += 1
        elif not line.startswith("\\"):  # which is git's note "\ No newline at end of file"
            old_number += 1
            new_number += 1


def _read_patch_path(line: str) -> str:
    """Return the path in a line such as `+++ b/path`, or nothing for /dev/null."""
    name = line[4:].removesuffix("\t")
    if name.startswith('"'):  # git quotes an unusual name, and escapes its bytes as C does
        escaped = name[1:-1].encode(errors="surrogateescape")
        name = codecs.decode(escaped, "unicode_escape").encode("latin-1").decode(errors="surrogateescape")
    return "" if name == "/dev/null" else name[2:]


def untracked_files(git: Git) -> list[str]:
    return git.records("ls-files", "--others", "--exclude-standard")


def log(git: Git, *arguments: str) -> list[Commit]:
    """Return commits, newest first. Only with `-c` does a merge list what differs from all parents."""
    commits: list[Commit] = []
    records = iter(git.records("log", *_RAW_FORMAT, "--format=%H %as %aN%x00%s", *arguments))
    for record in records:
        record = record.lstrip("\n")
        if record.startswith(":"):
            commits[-1].changes.append(_read_change(record, records))
        elif record:
            commit_id, day, author = record.split(" ", 2)
            commits.append(Commit(commit_id, day, author, next(records), []))
    return commits


def _read_change(record: str, records: Iterator[str]) -> FileChange:
    """Parse one entry of `--raw` output, taking its one or two paths from the `records` that follow.

    An entry reads `:100644 100644 OLD_ID NEW_ID R90`. A merge has a colon, a mode and an id for each parent.
    """
    parent_count = record.count(":")
    *details, status = record.lstrip(":").split()
    *old_modes, mode = details[: parent_count + 1]
    *old_ids, new_id = details[parent_count + 1 :]
    old_blobs = tuple(
        old_id for old_mode, old_id in zip(old_modes, old_ids, strict=True) if _is_blob(old_mode, old_id)
    )
    blob = new_id if _is_blob(mode, new_id) else ""
    old_path = path = next(records)
    if parent_count == 1 and status[0] in "RC":
        path = next(records)
    score = status[1:]
    likeness = int(score) if score.isdecimal() else 100
    is_pointer = mode in (LINK_MODE, SUBMODULE_MODE)
    return FileChange(status[0], path, old_path, blob, old_blobs, likeness, is_pointer)


def _is_blob(mode: str, object_id: str) -> bool:
    """Tell whether git stores content for an entry. The id is all zeros for a file of the working tree."""
    is_file_or_link = mode.startswith("10") or mode == LINK_MODE
    return is_file_or_link and object_id.strip("0") != ""


def touched_paths(changes: Iterable[FileChange]) -> set[str]:
    """Return the paths of the changes, with both names of a file that moved."""
    paths: set[str] = set()
    for change in changes:
        paths.update((change.path, change.old_path))
    return paths


def list_blobs(changes: Iterable[FileChange]) -> list[str]:
    """Return the ids of the files before and after the changes."""
    ids: list[str] = []
    for change in changes:
        ids += change.old_blobs
        if change.blob:
            ids.append(change.blob)
    return ids
