"""Changes as unified diffs, with secrets masked on both sides."""

import difflib
from collections.abc import Sequence

from learning_hooks.core.edits import Change
from learning_hooks.secrets.mask import masked_together

_MOST_COMPARED_LINES = 3000  # difflib can take quadratic time


def unified_diff(changes: Sequence[Change], context: int = 3) -> str:
    """Return one diff of all the changes. A move is shown once, from its old name to its new."""
    contents = {change.path: change.before for change in changes}
    moved = {change.moved_from for change in changes}
    lines: list[str] = []
    for change in changes:
        if change.path not in moved and change.before != change.after:
            old_path = change.moved_from or change.path
            lines += _diff_file(old_path, contents.get(old_path), change.path, change.after, context)
    return "\n".join(lines)


def _diff_file(
    old_path: str, before: bytes | None, path: str, after: bytes | None, context: int
) -> list[str]:
    old_path, path, old_text, new_text = masked_together(old_path, path, _decode(before), _decode(after))
    old_name = "/dev/null" if before is None else f"a/{old_path}"
    new_name = "/dev/null" if after is None else f"b/{path}"
    hunks = _write_hunks(_split_lines(old_text), _split_lines(new_text), context)
    return [f"--- {old_name}", f"+++ {new_name}", *hunks]


def _decode(content: bytes | None) -> str:
    return (content or b"").decode("utf-8-sig", "replace")


def _split_lines(text: str) -> list[str]:
    *lines, unfinished_line = text.split("\n")
    if unfinished_line:
        lines.append(f"{unfinished_line}\n\\ No newline at end of file")
    return lines


def _write_hunks(old: list[str], new: list[str], context: int) -> list[str]:
    if _is_quick_to_compare(old, new):
        lines = list(difflib.unified_diff(old, new, n=context, lineterm=""))
        return lines[2:]  # without difflib's own header
    removed = [f"-{line}" for line in old]
    added = [f"+{line}" for line in new]
    return [f"@@ -1,{len(old)} +1,{len(new)} @@", *removed, *added]


def _is_quick_to_compare(old: list[str], new: list[str]) -> bool:
    """Tell whether few lines differ in place, or else whether most that differ have only moved."""
    differing = [old_line for old_line, new_line in zip(old, new, strict=False) if old_line != new_line]
    if len(differing) <= _MOST_COMPARED_LINES:
        return True
    return len(set(old) ^ set(new)) < _MOST_COMPARED_LINES // 10
