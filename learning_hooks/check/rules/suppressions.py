"""`learning-lint: ignore[rule] reason` comments: what each covers, and the rules about them.

The marks by which gitleaks and detect-secrets are told to pass a line are suppressions too.
"""

import re
from bisect import bisect_left
from enum import Enum, auto
from typing import NamedTuple

from learning_hooks.check.rules.body import BODY
from learning_hooks.core.document import Document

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
LEAK_RULES = ("credential", "local-secret", "payment-card")

_NAMES_FOR_LEAKS = (*LEAK_RULES, "secrets")
# `<!-- learning-lint: ignore[rule] reason -->`, or the same words after `#`, `//`, `--` or `;`.
_COMMENT = (
    r"(?m)(?P<opener><!--|#|//|--|;)[ \t]{0,8}learning-lint:[ \t]{0,8}(?:ignore|disable)\b"
    r"(?:\[(?P<names>[^\]\n]{0,500})\])?(?P<reason>[^\r\n]{0,500}?)(?:-->|(?=\r?$))"
)
# In a code span of its own, a mark is only being talked about.
_OTHER_SCANNERS_MARK = (
    r"(?<!`)(?<!`# )(?<!`// )(?:gitleaks:allow|pragma: ?allowlist[ -](?P<next>nextline[ -])?secret)\b"
)
_MOST_PADDING = 200  # around a comment that stands alone on its line


class Form(Enum):
    COMMENT = auto()  # a comment of Markdown, or of the frontmatter
    IN_CODE = auto()  # It may be a sample of a comment, so it counts only for leaks, and may go unused.
    OTHER_SCANNERS = auto()  # It needs no reason, and may be there for that scanner alone.


class Suppression(NamedTuple):
    names: tuple[str, ...]  # rules or groups
    reason: str
    span: tuple[int, int]  # of the comment
    covers: tuple[int, int]
    form: Form
    is_above_a_block: bool = False

    def allows(self, missing: str) -> bool:
        """Tell whether it excuses the lack of a key or heading. A reason may end "only `owner`"."""
        _, only, listed = self.reason.rpartition("only `")
        if not missing or not only or not self.reason.endswith("`"):
            return True
        return f"`{missing}`" in f"`{listed}"


def find_suppressions(document: Document) -> list[Suppression]:
    return [*_find_our_comments(document), *_find_other_scanners_marks(document)]


def _find_other_scanners_marks(document: Document) -> list[Suppression]:
    if "gitleaks:allow" not in document.text and "pragma:" not in document.text:
        return []
    by_line = {}
    for mark in re.finditer(_OTHER_SCANNERS_MARK, document.text):
        covered = document.next_line(mark.start()) if mark["next"] else mark.start()
        line = document.line_span(covered)
        by_line[line] = Suppression(("credential",), "", mark.span(), line, Form.OTHER_SCANNERS)
    return list(by_line.values())


def _find_our_comments(document: Document) -> list[Suppression]:
    if "learning-lint:" not in document.text:
        return []
    nodes = document.frontmatter.nodes if document.frontmatter else []
    yaml_values = [(node.start, node.end) for node in nodes if "learning-lint:" in node.text]
    comments = []
    suppressions = []
    for comment in re.finditer(_COMMENT, document.text):
        if _is_real_comment(document, comment, yaml_values):
            comments.append(comment)
        elif not _is_in_a_code_span(document, comment.start()):
            suppressions.append(_read_comment_in_code(document, comment))

    alone = {comment.start() for comment in comments if _stands_alone(document, comment)}
    blocks = []
    if alone:  # Only then is the Markdown parser needed.
        blocks = _list_blocks(document, alone)
    for comment in comments:
        suppression = _read_comment(document, comment)
        if comment.start() in alone:
            suppression = _extend_to_next_block(document, suppression, blocks)
        suppressions.append(suppression)
    return sorted(suppressions, key=lambda suppression: suppression.span)


def _is_real_comment(document: Document, comment: re.Match[str], yaml_values: list[tuple[int, int]]) -> bool:
    at = comment.start()
    if at < document.body_start:
        return comment["opener"] == "#" and not any(start <= at < end for start, end in yaml_values)
    return comment["opener"] == "<!--" and not document.in_code(at)


def _is_in_a_code_span(document: Document, at: int) -> bool:
    """Tell whether the offset is between backticks, where a comment is only being talked about."""
    if at < document.body_start:
        return document.text.endswith("`", 0, at)
    return document.in_code(at) and not document.markdown.in_code_block(at)


def _read_comment(document: Document, comment: re.Match[str]) -> Suppression:
    written = (comment["names"] or "").split(",")
    names = tuple(name.strip().lower() for name in written if name.strip())
    line = document.line_span(comment.start())
    return Suppression(names, comment["reason"].strip(" :-"), comment.span(), line, Form.COMMENT)


def _read_comment_in_code(document: Document, comment: re.Match[str]) -> Suppression:
    """Read a comment in a listing. It covers its own line, or the next one if it stands alone."""
    suppression = _read_comment(document, comment)
    covers = suppression.covers
    if _stands_alone(document, comment):
        covers = document.line_span(document.next_line(comment.start()))
    names = tuple(name for name in suppression.names if name in _NAMES_FOR_LEAKS)
    return suppression._replace(names=names, covers=covers, form=Form.IN_CODE)


def _stands_alone(document: Document, comment: re.Match[str]) -> bool:
    start, end = document.line_span(comment.start())
    if end - start > len(comment[0]) + _MOST_PADDING:
        return False
    before = document.text[start : comment.start()]
    after = document.text[comment.end() : end]
    return not before.strip(" \t>") and not after.strip()


def _extend_to_next_block(
    document: Document, suppression: Suppression, blocks: list[tuple[int, int]]
) -> Suppression:
    comment_start, comment_end = suppression.span
    index = bisect_left(blocks, (comment_end, 0))
    if index == len(blocks):
        return suppression
    block_start, block_end = blocks[index]
    if comment_start < document.body_start <= block_start:
        return suppression  # A comment in the frontmatter says nothing about the body.
    return suppression._replace(covers=(suppression.covers[0], block_end), is_above_a_block=True)


def _list_blocks(document: Document, comment_starts: set[int]) -> list[tuple[int, int]]:
    """List what a comment on its own line can cover, in order. Of two with one start, the outer counts."""
    ends: dict[int, int] = {}
    nodes = document.frontmatter.nodes if document.frontmatter else []
    for node in nodes:
        entries = node.pairs() or [(item, item) for item in node.children]
        for first, last in entries:
            _, line_end = document.line_span(max(last.end - 1, first.start))
            ends.setdefault(first.start, line_end)
    for block in document.markdown.blocks:
        if document.text.find("<", block.start, block.start + 8) not in comment_starts:
            ends.setdefault(block.start, block.end)
    return sorted(ends.items())
