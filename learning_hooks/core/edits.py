"""Changes as data: to a stretch of text, and to a whole file."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """The replacement of the characters from `start` to `end` by `text`."""

    start: int
    end: int
    text: str


class Change(NamedTuple):
    """The replacement of a whole file, which must still hold `before` when it is written."""

    path: str
    before: bytes | None  # None: the file must not exist yet
    after: bytes | None  # None: delete it
    moved_from: str | None = None  # the file whose mode a new one takes


def splice(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap."""
    pieces = []
    done = 0
    for edit in sorted(edits):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


def move(old_path: str, new_path: str, before: bytes, after: bytes) -> list[Change]:
    """Return the changes that move a file. The new one comes first, so no moment is without a copy."""
    return [Change(new_path, None, after, moved_from=old_path), Change(old_path, before, None)]


def merge_spans(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the spans in order, with those that overlap joined."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            last_start, last_end = merged[-1]
            merged[-1] = (last_start, max(last_end, end))
        else:
            merged.append((start, end))
    return merged
