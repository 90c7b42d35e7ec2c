"""The three ways in which agents write a file: its whole text, replacements, and a patch."""

import os
import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from learning_hooks.agents.session import Write

PATCH_START = "*** Begin Patch"
_FILE_HEADER = r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)\n?"
_MOVE = "*** Move to:"
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Replacement(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


def write_whole(file: str, content: str, old_content: str = "") -> Write:
    return Write(
        file, lambda _: content, content.splitlines(), old_content.splitlines(), undo=lambda _: old_content
    )


def write_replacements(file: str, replacements: Sequence[Replacement]) -> Write:
    added: list[str] = []
    removed: list[str] = []
    for replacement in replacements:
        added += replacement.new.splitlines()
        removed += replacement.old.splitlines()
    return Write(
        file,
        partial(_apply_replacements, replacements),
        added,
        removed,
        undo=partial(_undo_replacements, replacements),
    )


def _apply_replacements(replacements: Sequence[Replacement], text: str) -> str | None:
    for old, new, everywhere in replacements:
        if old not in text:  # the agent sees LF, whatever the file has
            text = text.replace("\r\n", "\n")
        if old not in text:  # an edit matches straight and curly quotes alike
            start = text.translate(_STRAIGHT_QUOTES).find(old.translate(_STRAIGHT_QUOTES))
            if start < 0:
                return None
            old = text[start : start + len(old)]
        if text and not old:
            return None
        count = -1 if everywhere else 1
        text = text.replace(old, new, count)
    return text


def _undo_replacements(replacements: Sequence[Replacement], text: str) -> str:
    """Return the text as it was. Nothing says which copy of the new text was written, so all go back."""
    inverse = [Replacement(new, old, everywhere=True) for old, new, _ in reversed(replacements)]
    return _apply_replacements(inverse, text) or ""


def read_patch(patch: str, folder: str = "") -> list[Write]:
    """List the files that a patch in the format of `apply_patch` adds or changes."""
    patch = patch.replace("\r\n", "\n").partition("\n*** End Patch")[0]
    parts = re.split(_FILE_HEADER, patch)
    writes = []
    for action, name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        file = os.path.join(folder, name.strip())
        rows = body.removesuffix("\n").split("\n")
        added = [row[1:] for row in rows if row.startswith("+")]
        removed = [row[1:] for row in rows if row.startswith("-")]
        if action == "Add":
            writes.append(write_whole(file, _join_lines(added)))
        elif action == "Update" and rows[0].startswith(_MOVE):
            target = os.path.join(folder, rows[0].removeprefix(_MOVE).strip())
            writes.append(Write(target, partial(_apply_hunks, rows[1:], added), added, removed, source=file))
        elif action == "Update":
            undo = partial(_undo_hunks, rows)
            writes.append(Write(file, partial(_apply_hunks, rows, added), added, removed, undo=undo))
    return writes


def _join_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _apply_hunks(patch_rows: list[str], added: list[str], text: str) -> str:
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    # The text after each `@@` names a line above its hunk. The first hunk needs no `@@`.
    parts = ["", *re.split(r"(?m)^@@(.*)\n?", "\n".join(patch_rows))]
    position = 0
    for line_above, hunk in zip(parts[::2], parts[1::2], strict=True):
        if line_above.strip():
            above = _find_lines([line_above], lines, position)
            if above is not None:
                position = above + 1
        if not hunk:
            continue
        rows = hunk.rstrip("\n").split("\n")
        old = [row[1:] for row in rows if row[:1] in ("", " ", "-")]
        new = [row[1:] for row in rows if row[:1] in ("", " ", "+")]
        if "*** End of File" in rows:
            position = max(position, len(lines) - len(old))
        start = _find_lines(old, lines, position)
        if start is None:
            # The client matches context more loosely than we do, so these lines may still be written.
            return text.removesuffix("\n") + "\n" + _join_lines(added)
        lines[start : start + len(old)] = new
        position = start + len(new)
    return _join_lines(lines)


def _undo_hunks(patch_rows: list[str], text: str) -> str:
    opposite = {"+": "-", "-": "+"}
    inverse = [opposite.get(row[:1], row[:1]) + row[1:] for row in patch_rows]
    return _apply_hunks(inverse, [], text)


def _find_lines(wanted: list[str], lines: list[str], start: int) -> int | None:
    """Find where `wanted` stands in `lines`, whatever its indentation. No lines stand at the end."""
    if not wanted:
        return len(lines)
    text = "\n" + _join_lines([line.strip() for line in lines[start:]])
    offset = text.find("\n" + _join_lines([line.strip() for line in wanted]))
    if offset < 0:
        return None
    return start + text.count("\n", 0, offset)
