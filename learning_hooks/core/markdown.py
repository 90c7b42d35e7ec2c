"""The structure of a Markdown body, and the part of it that a person sees when it is rendered."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import Any, Literal, NamedTuple

import pyromark

from learning_hooks.core.edits import Edit, merge_spans, splice
from learning_hooks.core.hidden import without_hidden

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_DEEPEST = 32  # blocks inside more than this count as their container's text
BlockKind = Literal["heading", "paragraph", "list", "item", "quote", "table", "code", "fence", "html"]
_BLOCKS: dict[str, BlockKind] = {
    "Heading": "heading",
    "Paragraph": "paragraph",
    "List": "list",
    "Item": "item",
    "BlockQuote": "quote",
    "Table": "table",
    "CodeBlock": "code",
    "HtmlBlock": "html",
}
# `<script`, or a tag such as `<div hidden` or `<p style="display: none`.
_HIDING_TAG = r"(?i)<(script|style|template)\b|<([a-z]\w{0,9})\s[^<>]{0,300}?(?:\bhidden\b|display: ?none)"
# `[//]: # (text)`
_COMMENT_DEFINITION = r"(?m)^ {0,3}\[[^\]\n]{1,200}\]:[ \t]*(?:#|<>)[ \t][^\n]*"
# The end of a tool call, which a model sometimes writes into the file.
_TOOL_CALL_END = (
    r"</((?:\w{1,10}:)?(?:content|invoke|parameter|function|function_calls|file_text|new_str|new_string|old_str"
    r"|old_string|write_to_file|write_file|tool_calls?|tool_use|arg_value))>"
)
_NEVER_SHOWN = (
    r"(?m)^ {0,3}\[[^\]\n]{1,200}\]:[ \t]*\S[^\n]*"  # a link definition, also used as a comment
    r"|!\[[^\[\]\n]{0,999}\]\([^()\n]{0,999}\)"  # an image's description
    r"""|(?<=\S) ["'][^"'\n]{0,999}["'](?=\))"""  # a link's title
)
# A quick sign of each thing that can hide text, and the pattern that then confirms it.
_SIGNS_OF_HIDING = (
    ("</", _TOOL_CALL_END),
    ("]:", r"(?m)^ {0,3}\[[^\]\n]{1,200}\]:"),
    ("](", r""" ["'][^"'\n]{0,999}+["']\)"""),
    ("<", _HIDING_TAG),
)
_REFERENCE_LINK = r"\[(?P<text>[^\[\]\n]{1,200})\]\[(?P<label>[^\[\]\n]{0,200})\]"


class Block(NamedTuple):
    kind: BlockKind  # "code" is an indented block
    start: int
    end: int
    depth: int  # how many blocks enclose it


class Link(NamedTuple):
    target: str
    start: int  # of the target
    end: int


class Markdown:
    """The blocks, code and links of `text` from the offset `start` on. Positions count in all of `text`."""

    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self.code: list[tuple[int, int]] = []  # spans, fences and indented blocks
        self._code_blocks: set[tuple[int, int]] = set()
        self.links: list[Link] = []  # images and reference definitions too
        self._block_events: list[tuple[str, Any, Any]] = []  # each block's tag, details and span
        self._start = start
        # The parser counts bytes. One neutral byte a character makes its ranges ours.
        self._ascii = text[start:]
        if not self._ascii.isascii():
            self._ascii = re.sub(r"[^\x00-\x7f]", ",", self._ascii)
        self._walk()
        if "]:" in self._ascii:
            for definition in pyromark.reference_definitions(self._ascii).values():
                self._add_link(definition["dest"], definition["span"])

    def _walk(self) -> None:
        """Collect the blocks, code and inline links from the parser's events."""
        events: Any = _PARSER.events_with_range(self._ascii, merge_text=True)
        for event, span in events:
            if "Start" in event:
                tag, details = split_event(event["Start"])
                if tag in _BLOCKS:
                    self._block_events.append((tag, details, span))
                if tag == "CodeBlock":
                    self.code.append(self._place(span))
                    self._code_blocks.add(self._place(span))
                elif tag in ("Link", "Image") and details["link_type"] == "Inline":
                    self._add_link(details["dest_url"], span)
            elif "Code" in event:
                self.code.append(self._place(span))

    def _place(self, span: Any) -> tuple[int, int]:
        """Return where one of the parser's spans starts and ends in the whole text."""
        return span["start"] + self._start, span["end"] + self._start

    @cached_property
    def blocks(self) -> list[Block]:
        """The blocks in order, an outer one before those inside it."""
        blocks = []
        enclosing_ends: list[int] = []  # of the blocks that are open, the outermost first
        for tag, details, span in self._block_events:
            start, end = self._place(span)
            while enclosing_ends and enclosing_ends[-1] <= start:
                enclosing_ends.pop()
            kind = _BLOCKS[tag]
            if kind != "code" and len(enclosing_ends) >= _DEEPEST:
                continue
            if kind == "code" and details != "Indented":
                kind = "fence"
            blocks.append(Block(kind, start, end, len(enclosing_ends)))
            enclosing_ends.append(end)
        return blocks

    def _add_link(self, destination: str, span: Any) -> None:
        at = self._ascii.rfind(destination, span["start"], span["end"])
        if destination and at >= 0:
            start = at + self._start
            end = start + len(destination)
            self.links.append(Link(self.text[start:end], start, end))

    def in_code(self, offset: int) -> bool:
        return self.find_code(offset) is not None

    def in_code_block(self, offset: int) -> bool:
        """Tell whether `offset` is in a fence or an indented block, and not just in a code span."""
        return self.find_code(offset) in self._code_blocks

    def find_code(self, offset: int) -> tuple[int, int] | None:
        """Return the start and end of the code span or code block that holds `offset`."""
        at = bisect_right(self.code, (offset, len(self.text) + 1))
        if at > 0 and offset < self.code[at - 1][1]:
            return self.code[at - 1]
        return None

    def comments(self) -> list[tuple[int, int]]:
        """Return the HTML comments outside code. One that is never closed hides the rest of the file."""
        spans = []
        start = self.text.find("<!--", self._start)
        while start >= 0:
            end = start + len("<!--")
            if not self.in_code(start):
                closing = self.text.find("-->", start + 2)  # `<!-->` is a whole comment
                end = closing + len("-->") if closing >= 0 else len(self.text)
                spans.append((start, end))
            start = self.text.find("<!--", end)
        return spans

    def find_outside_code(self, pattern: str) -> list[re.Match[str]]:
        """Return the matches of `pattern` that do not start in code."""
        return [match for match in re.finditer(pattern, self.text) if not self.in_code(match.start())]

    def stray_tags(self) -> list[tuple[int, int]]:
        """Return the closing tags of a tool call, outside code, that nothing opened."""
        closing_tags = self.find_outside_code(_TOOL_CALL_END)
        if not closing_tags:
            return []
        open_counts = Counter(tag[1] for tag in self.find_outside_code(r"<([\w:]+)[ =>]"))
        stray = []
        for tag in closing_tags:
            if open_counts[tag[1]] > 0:
                open_counts[tag[1]] -= 1
            else:
                stray.append(tag.span())
        return stray

    def outer_headings(self) -> list[Block]:
        """Return the headings that are in no list or quote."""
        return [block for block in self.blocks if block.kind == "heading" and block.depth == 0]

    def heading(self, block: Block) -> tuple[int, str]:
        """Return the level and text of a heading block."""
        lines = self.text[block.start : block.end].strip().splitlines() or [""]
        *above, last_line = lines
        if above:  # it is underlined, with `===` or `---`
            level = 1 if "=" in last_line else 2
            return level, " ".join(line.strip() for line in above)
        title = last_line.lstrip("#")
        level = len(last_line) - len(title)
        if title.rstrip("#").endswith(" "):  # as in `## Title ##`, but not `## C#`
            title = title.rstrip("#")
        return level, title.strip()


def split_event(event: Any) -> tuple[str, Any]:
    """Return the name and value of an event or tag, which pyromark gives as a name or as `{name: value}`."""
    if isinstance(event, str):
        return event, None
    [(name, value)] = event.items()
    return name, value


def with_links_inline(excerpt: str, whole: str) -> str:
    """Rewrite `[text][label]` as `[text](address)`, since the definition in `whole` does not go along."""
    if "][" not in excerpt:
        return excerpt
    definitions = pyromark.reference_definitions(whole)
    addresses = {label.casefold(): definition["dest"] for label, definition in definitions.items()}
    markdown = Markdown(excerpt)

    def write_inline(link: re.Match[str]) -> str:
        label = link["label"] or link["text"]
        address = addresses.get(label.casefold(), "")
        if markdown.in_code(link.start()) or not re.fullmatch(r"[^\s<>()`]{1,999}", address):
            return link[0]
        return f"[{link['text']}]({address})"

    return re.sub(_REFERENCE_LINK, write_inline, excerpt)


def visible_text(text: str, keep_lines: bool = False) -> str:
    """Return `text` with LF line ends, and without comments, hidden elements or invisible characters.

    Code is kept. With `keep_lines`, every line keeps its number.
    """
    text = without_hidden(text).replace("\r\n", "\n")
    edits = []
    for start, end in hidden_spans(text):
        line_breaks = text.count("\n", start, end) if keep_lines else 0
        edits.append(Edit(start, end, "\n" * line_breaks))
    return splice(text, edits)


def hidden_spans(text: str, comments_only: bool = False) -> list[tuple[int, int]]:
    """Return the spans that are not shown when `text` is rendered, in order and without overlap.

    `comments_only` leaves out what links and images ordinarily carry.
    """
    if not may_hide(text):
        return []
    markdown = Markdown(text)
    spans = markdown.comments() + _find_hidden_elements(markdown)
    if not comments_only:
        spans += markdown.stray_tags()
    link_ends = {link.end for link in markdown.links}
    pattern = _COMMENT_DEFINITION if comments_only else _NEVER_SHOWN
    for match in markdown.find_outside_code(pattern):
        # Quoted text before a bracket is a title only if it follows a link's address.
        is_quoted = not match[0].lstrip().startswith(("[", "!"))
        if not is_quoted or match.start() in link_ends:
            spans.append(match.span())
    return merge_spans(spans)


def may_hide(text: str) -> bool:
    """Tell cheaply whether `text` could hide anything, which spares nearly every note the parser."""
    if "<!--" in text or "![" in text:
        return True
    return any(sign in text and re.search(pattern, text) for sign, pattern in _SIGNS_OF_HIDING)


def _find_hidden_elements(markdown: Markdown) -> list[tuple[int, int]]:
    """Return the HTML elements that a browser hides. One that is never closed hides the rest of the file."""
    spans = []
    end = 0
    for tag in markdown.find_outside_code(_HIDING_TAG):
        if tag.start() < end:
            continue
        name = tag[1] or tag[2]
        closing = re.compile(rf"(?i)</{name}\s*>").search(markdown.text, tag.end())
        end = closing.end() if closing else len(markdown.text)
        spans.append((tag.start(), end))
    return spans
