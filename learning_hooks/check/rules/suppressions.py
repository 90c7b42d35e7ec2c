"""`learning-lint: ignore[rule] reason` comments: what each covers, and the rules about them.

The marks by which gitleaks and detect-secrets are told to pass a line are suppressions too.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from learning_hooks.check.rules.body import BODY
from learning_hooks.core.document import Document
from learning_hooks.core.light_typing import NamedTuple

INVALID_SUPPRESSION = BODY.declare(
    "invalid-suppression",
    "warning",
    "A suppression names an unknown rule, or gives no reason.",
    why="A misspelt name suppresses nothing, and a reviewer cannot judge one that has no reason.",
    bad="<!-- learning-lint: ignore[broken-links] generated -->\nSee [the limits](limits.md).",
    good="<!-- learning-lint: ignore[broken-link] generated -->\nSee [the limits](limits.md).",
)
UNUSED_SUPPRESSION = BODY.declare(
    "unused-suppression",
    "warning",
    "A suppression covers no finding.",
    why="It would hide the next real one.",
    bad="<!-- learning-lint: ignore[credential] a sample -->\nCap retries at three.",
    good="Cap retries at three.",
)

STALE = "stale"  # not a rule of `check`: `review` and the report read it
_COMMENT = (
    r"(<!--|#)[ \t]{0,8}learning-lint:[ \t]{0,8}(?:ignore|disable)\b"
    r"(?:\[([^\]\n]{0,500})\])?([^\r\n]{0,500}?)(?:-->|(?=\r?$))"
)
# In a code span of its own, a mark is only being talked about.
_OTHER_SCANNERS_MARK = (
    r"(?<!`)(?<!`# )(?<!`// )(?:gitleaks:allow|pragma: ?allowlist[ -](nextline[ -])?secret)\b"
)


class Suppression(NamedTuple):
    names: tuple[str, ...]  # rules or groups
    reason: str
    span: tuple[int, int]  # of the comment
    covers: tuple[int, int]
    is_ours: bool = True  # Another scanner's mark needs no reason, and may be there for that scanner alone.

    def allows(self, missing: str) -> bool:
        """A reason that ends "only `owner`" excuses the lack of that key or heading, and of no other."""
        listed = self.reason.rpartition("only `")
        return not (missing and listed[1] and self.reason.endswith("`")) or f"`{missing}`" in f"`{listed[2]}"


def find_suppressions(document: Document) -> list[Suppression]:
    return [*our_suppressions(document), *_other_scanners_marks(document)]


def _other_scanners_marks(document: Document) -> list[Suppression]:
    if "gitleaks:allow" not in document.text and "pragma:" not in document.text:
        return []
    by_line = {
        document.line_span(document.next_line(mark.start()) if mark[1] else mark.start()): mark.span()
        for mark in re.finditer(_OTHER_SCANNERS_MARK, document.text)
    }
    return [Suppression(("credential",), "", span, line, is_ours=False) for line, span in by_line.items()]


def our_suppressions(document: Document) -> list[Suppression]:
    if "learning-lint:" not in document.text:
        return []
    comments = list(_comments(document))
    alone = {found.start() for found in comments if _is_alone(document, found)}
    blocks = _blocks(document, alone) if alone else []
    suppressions = []
    for found in comments:
        covers = document.line_span(found.start())
        at = bisect_left(blocks, (found.end(), 0))
        if found.start() in alone and at < len(blocks):
            start, end = blocks[at]
            if (start < document.body_start) == (found.start() < document.body_start):
                covers = (covers[0], end)
        names = tuple(name.strip().lower() for name in (found[2] or "").split(",") if name.strip())
        suppressions.append(Suppression(names, found[3].strip(" :-"), found.span(), covers))
    return suppressions


def _comments(document: Document) -> Iterator[re.Match[str]]:
    nodes = document.frontmatter.nodes if document.frontmatter else []
    values = [(node.start, node.end) for node in nodes if "learning-lint:" in node.text]
    for found in re.finditer(_COMMENT, document.text, re.M):
        in_frontmatter = found.start() < document.body_start
        in_value = in_frontmatter and any(start <= found.start() < end for start, end in values)
        if in_frontmatter == (found[1] == "#") and not in_value and not document.in_code(found.start()):
            yield found


def _is_alone(document: Document, comment: re.Match[str]) -> bool:
    start, end = document.line_span(comment.start())
    if end - start > len(comment[0]) + 200:
        return False
    return (
        not document.text[start : comment.start()].strip(" \t>")
        and not document.text[comment.end() : end].strip()
    )


def _blocks(document: Document, comments: set[int]) -> list[tuple[int, int]]:
    """What a comment on its own line can cover, by start; of two that start together, the outer."""
    ends: dict[int, int] = {}
    block = document.frontmatter
    for node in block.nodes if block else ():
        for first, last in node.pairs() or zip(node.children, node.children, strict=True):
            ends.setdefault(first.start, document.line_span(max(last.end - 1, first.start))[1])
    for each in document.markdown.blocks:
        if document.text.find("<", each.start, each.start + 8) not in comments:
            ends.setdefault(each.start, each.end)
    return sorted(ends.items())
