"""Changes as unified diffs, with secrets masked on both sides."""

import difflib
from collections.abc import Iterator, Sequence

from learning_hooks.core.edits import Change
from learning_hooks.secrets.mask import masked_together

_MOST_COMPARED_LINES = 3000  # difflib can take quadratic time


def unified_diff(changes: Sequence[Change], context: int = 3) -> str:
    contents = {change.path: change.before for change in changes}
    moved = {change.moved_from for change in changes}
    lines: list[str] = []
    for change in changes:
        if change.path not in moved and change.before != change.after:
            old_path = change.moved_from or change.path
            lines += _file_diff(old_path, contents.get(old_path), change.path, change.after, context)
    return "\n".join(lines)


def _file_diff(
    old_path: str, before: bytes | None, path: str, after: bytes | None, context: int
) -> Iterator[str]:
    texts = (
        old_path,
        path,
        *((content or b"").decode("utf-8-sig", "replace") for content in (before, after)),
    )
    old_path, path, old, new = masked_together(*texts)
    yield "--- /dev/null" if before is None else f"--- a/{old_path}"
    yield "+++ /dev/null" if after is None else f"+++ b/{path}"
    yield from _hunks(_lines(old), _lines(new), context)


def _lines(text: str) -> list[str]:
    lines = text.split("\n")
    return [*lines[:-1], f"{lines[-1]}\n\\ No newline at end of file"] if lines[-1] else lines[:-1]


def _hunks(old: list[str], new: list[str], context: int) -> list[str]:
    differing = sum(a != b for a, b in zip(old, new, strict=False))
    if (
        differing <= _MOST_COMPARED_LINES
        or len(set(old).symmetric_difference(new)) < _MOST_COMPARED_LINES // 10
    ):
        return list(difflib.unified_diff(old, new, n=context, lineterm=""))[2:]
    return [
        f"@@ -1,{len(old)} +1,{len(new)} @@",
        *(f"-{line}" for line in old),
        *(f"+{line}" for line in new),
    ]
