"""The one reader of a Markdown text as passages: paragraphs, list items, headings, code and so on."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from learning_hooks.core.document import Document
from learning_hooks.core.markdown import Block, Markdown, visible_text
from learning_hooks.prose.outline import Heading, outline

_LIST_MARKER = re.compile(r"\s*([-*+]|\d+[.)])\s+")


class PassageKind(Enum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    CODE = "code"
    TABLE = "table"
    QUOTE = "quote"
    HTML = "html"


_KIND_OF_BLOCK = {kind.value: kind for kind in PassageKind} | {"fence": PassageKind.CODE}


class Passage(NamedTuple):
    kind: PassageKind
    start: int  # of `source` in the text
    source: str  # as written; of a list item, only its first paragraph, without the marker
    depth: int  # how many list items hold it; an item counts itself
    headings: tuple[Heading, ...]  # the outermost first; a heading is the last of its own
    marker: str = ""  # of an item, such as `-` or `2.`

    @property
    def line(self) -> str:
        """Its source on one line."""
        return " ".join(self.source.split())


@lru_cache(maxsize=2)  # the excerpt, the lesson and the rule of one learning ask in turn
def parse_visible_body(document: Document, keep_lines: bool = False) -> Markdown:
    """Parse the part of a body that a person sees. With `keep_lines`, each line keeps its number."""
    visible = visible_text(document.body, keep_lines)
    if visible == document.body:
        return document.markdown
    above = "\n" * document.text.count("\n", 0, document.body_start) if keep_lines else ""
    return Markdown(above + visible)


def read_passages(body: Markdown) -> Iterator[Passage]:
    """Yield the passages in order. A quotation is one passage, whatever it holds."""
    quoted_until = 0
    marker = ""  # of an item whose text is in the paragraph that follows
    item_ends: dict[int, int] = {}  # of the latest item at each depth
    for index, (block, headings) in enumerate(outline(body)):
        if block.start < quoted_until or block.kind == "list":
            continue
        kind = _KIND_OF_BLOCK[block.kind]
        if kind is PassageKind.ITEM:
            item = _read_item(body, index, headings)
            item_ends[item.depth] = block.end
            if not item.source.strip() and _opens_with_paragraph(body, index):
                marker = item.marker
            else:
                yield item
            continue
        if kind is PassageKind.QUOTE:
            quoted_until = block.end
        if marker:
            kind = PassageKind.ITEM
        depth = block.depth // 2  # a list and its item are a block each
        yield Passage(kind, block.start, body.text[block.start : block.end], depth, headings, marker)
        marker = ""
        if kind is PassageKind.CODE and depth in item_ends:
            # In a list without blank lines, the text after a listing is no block of its own.
            rest = body.text[block.end : min(item_ends[depth], _start_of_next(body, index))]
            if rest.strip():
                yield Passage(PassageKind.PARAGRAPH, block.end, rest, depth, headings)


def read_numbered_passages(document: Document) -> Iterator[tuple[int, Passage]]:
    """Yield each visible passage of a file, with the number of its first line."""
    body = parse_visible_body(document, keep_lines=True)
    line, counted_until = 1, 0
    for passage in read_passages(body):
        if passage.source.strip():
            start = passage.start + len(passage.source) - len(passage.source.lstrip())
            line += body.text.count("\n", counted_until, start)
            counted_until = start
            yield line, passage._replace(start=start, source=passage.source.strip())


def text_start(body: Markdown, block: Block) -> int:
    """Return where a block's text begins, after any list marker."""
    if block.kind != "item":
        return block.start
    marker = _LIST_MARKER.match(body.text, block.start, block.end)
    return marker.end() if marker else block.start


def _read_item(body: Markdown, index: int, headings: tuple[Heading, ...]) -> Passage:
    item = body.blocks[index]
    start, end = text_start(body, item), min(item.end, _start_of_next(body, index))
    marker = body.text[item.start : start].strip() or "-"
    return Passage(PassageKind.ITEM, start, body.text[start:end], (item.depth + 1) // 2, headings, marker)


def _start_of_next(body: Markdown, index: int) -> int:
    if index + 1 < len(body.blocks):
        return body.blocks[index + 1].start
    return len(body.text)


def _opens_with_paragraph(body: Markdown, index: int) -> bool:
    inner = body.blocks[index + 1 : index + 2]
    return bool(inner) and inner[0].kind == "paragraph" and inner[0].start < body.blocks[index].end
