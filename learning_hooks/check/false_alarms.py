"""Tell the author of a leak that is a false alarm which comment to write, and where."""

from collections.abc import Iterable

from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.document import Document
from learning_hooks.core.locations import is_markdown

_REASON = "false alarm"  # It holds no word that announces a secret, so the comment draws no finding.


def describe_comment(subject: Subject, span: tuple[int, int], rules: Iterable[str], is_crowded: bool) -> str:
    """Say how to suppress the finding at `span`. Nothing of the value goes into the comment.

    `is_crowded` says that a comment above the block no longer covers it, since it holds several values.
    """
    document = subject.document
    start, end = span
    words = f"learning-lint: ignore[{', '.join(rules)}] {_REASON}"
    in_html = f"`<!-- {words} -->`"
    after_hash = f"`# {words}`"
    in_frontmatter = start < document.body_start
    is_in_body = is_markdown(subject.location.path) and not in_frontmatter

    if is_crowded or _can_take_a_comment(document, start, end):
        if is_in_body and not document.markdown.in_code_block(start):
            return f"end the line with {in_html}"
        return f"end the line with {after_hash}"
    if is_in_body:
        return f"put {in_html} above the block"
    if in_frontmatter:
        return f"put {after_hash} above the key"
    return f"put {after_hash} above the line"


def _can_take_a_comment(document: Document, start: int, end: int) -> bool:
    """Tell whether the line can end in a comment: its value, command or YAML string does not go on."""
    _, line_end = document.line_span(start)
    if end > line_end or document.text.endswith("\\", 0, line_end):
        return False
    if document.frontmatter is None or start >= document.body_start:
        return True
    for node in document.frontmatter.nodes:
        is_holder = not node.children and node.start <= start < node.end
        if is_holder and len(document.lines_of(node.start, node.end)) > 1:
            return False
    return True
