"""Anchors: the learnings whose definition a change adds a line to or removes one from."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple

from learning_hooks.core.anchors import Anchor, group_anchors_by_file
from learning_hooks.core.definitions import find_definitions
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.search.record import Record


class ChangedAnchor(NamedTuple):
    record: Record
    anchor: Anchor
    file: str  # where it is after the change, which may have renamed the anchor's file
    line: int  # the first that changed, counted after the change
    is_removed: bool


def find_changed_anchors(
    records: Iterable[Record], diffs: Iterable[FileDiff], read_after: Callable[[str], str]
) -> list[ChangedAnchor]:
    """Return the anchors that speak, by file and line.

    `read_after` gives a file's text after the change, and an empty one for a file that is gone.
    """
    holders_by_file = group_anchors_by_file(records)
    changes = []
    for diff in diffs:
        holders = holders_by_file.get(diff.old_path, {}) | holders_by_file.get(diff.path, {})
        if not holders:
            continue
        after = read_after(diff.path)
        before = _undo_diff(diff, after)
        for anchor, anchored in holders.items():
            line = find_changed_line(anchor, before, after)
            if line is None:
                continue
            is_removed = not find_definitions(anchor.path, after, anchor.name)
            for record in anchored:
                changes.append(ChangedAnchor(record, anchor, diff.path, line, is_removed))
    return sorted(changes, key=lambda change: (change.file, change.line, change.record.path))


def find_changed_line(anchor: Anchor, before: str, after: str) -> int | None:
    """Return the first line of `after` at which the anchor's definition differs, or None if it does not.

    The definition's own texts are compared, so neither spacing nor a move within the file counts.
    """
    old_lines = _read_definition(anchor, before)
    new_lines = _read_definition(anchor, after)
    if "".join(old_lines.values()) == "".join(new_lines.values()):
        return None
    if not new_lines:
        last_line = after.rstrip("\n").count("\n") + 1
        return min(*old_lines, last_line)
    for number, old_line in zip_longest(new_lines, old_lines.values()):
        if number is not None and new_lines[number] != old_line:
            return number
    return max(new_lines)  # only its last lines were removed


def _read_definition(anchor: Anchor, text: str) -> dict[int, str]:
    """Return the definition's lines by number, without any white space and without the empty ones."""
    lines = text.split("\n")
    squeezed_lines = {}
    for definition in find_definitions(anchor.path, text, anchor.name):
        for number in range(definition.first, definition.last + 1):
            squeezed = "".join(lines[number - 1].split())
            if squeezed:
                squeezed_lines[number] = squeezed
    return squeezed_lines


def _undo_diff(diff: FileDiff, after: str) -> str:
    """Rebuild the text before the change, which spares reading it from git."""
    lines: list[str] = []
    for number, line in enumerate([*after.split("\n"), ""], 1):
        while len(lines) + 1 in diff.removed:
            lines.append(diff.removed[len(lines) + 1])
        if number not in diff.added:
            lines.append(line)
    # A file's text comes without its byte order mark, and a patch keeps it.
    return "\n".join(lines).removeprefix("\ufeff")
