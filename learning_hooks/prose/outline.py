"""Which headings each block of a learning stands under."""

from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.core.markdown import Block, Markdown

_HEADING_CHARACTERS = 200


class Heading(NamedTuple):
    block: Block
    level: int
    text: str


def outline(body: Markdown) -> Iterator[tuple[Block, tuple[Heading, ...]]]:
    """Yield each block with its headings, the outermost first. A heading stands in its own section."""
    above: tuple[Heading, ...] = ()
    for block in body.blocks:
        if block.kind == "heading" and not block.depth:  # one in a list or a quotation opens no section
            level, text = body.heading(block)
            outer = [heading for heading in above if heading.level < level]
            above = (*outer, Heading(block, level, text[:_HEADING_CHARACTERS]))
        yield block, above
