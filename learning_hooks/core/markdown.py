"""The structure of a Markdown body, and the part of it that a person sees when it is rendered."""

import re
from bisect import bisect_right
from collections import Counter

import pyromark

from learning_hooks.core.edits import Edit, merged_spans, splice
from learning_hooks.core.hidden import without_hidden
from learning_hooks.core.light_typing import Any, NamedTuple

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_DEEPEST = 32  # blocks inside more than this count as their container's text
_BLOCKS = {
    "Heading": "heading",
    "Paragraph": "paragraph",
    "List": "list",
    "Item": "item",
    "BlockQuote": "quote",
    "Table": "table",
    "CodeBlock": "code",
    "HtmlBlock": "html",
}
_HIDING_TAG = r"(?i)<(script|style|template)\b|<([a-z]\w{0,9})\s[^<>]{0,300}?(?:\bhidden\b|display: ?none)"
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


class Block(NamedTuple):
    kind: str  # a value of _BLOCKS, or "fence"
    start: int
    end: int
    depth: int  # how many blocks enclose it


class Link(NamedTuple):
    target: str
    start: int  # of the target
    end: int


class Markdown:
    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self.blocks: list[Block] = []  # in order, an outer one before those inside it
        self.code: list[tuple[int, int]] = []  # spans, fences and indented blocks
        self._code_blocks: set[tuple[int, int]] = set()
        self.links: list[Link] = []  # images and reference definitions too
        self._start = start
        # The parser counts bytes. One neutral byte a character makes its ranges ours.
        self._ascii = text[start:] if text.isascii() else re.sub(r"[^\x00-\x7f]", ",", text[start:])
        self._walk()
        if "]:" in self._ascii:
            for definition in pyromark.reference_definitions(self._ascii).values():
                self._add_link(definition["dest"], definition["span"])

    def _walk(self) -> None:
        ends: list[int] = []
        events: Any = _PARSER.events_with_range(self._ascii, merge_text=True)
        for event, span in events:
            if "Start" in event:
                tag = event["Start"]
                name, detail = (tag, None) if type(tag) is str else next(iter(tag.items()))
                if name in _BLOCKS:
                    while ends and ends[-1] <= span["start"]:
                        ends.pop()
                    if len(ends) >= _DEEPEST and name != "CodeBlock":
                        continue
                    self._add_block(
                        "fence" if name == "CodeBlock" and detail != "Indented" else _BLOCKS[name],
                        span,
                        len(ends),
                    )
                    ends.append(span["end"])
                elif detail and name in ("Link", "Image") and detail["link_type"] == "Inline":
                    self._add_link(detail["dest_url"], span)
            elif "Code" in event:
                self.code.append((span["start"] + self._start, span["end"] + self._start))

    def _add_block(self, kind: str, span: Any, depth: int) -> None:
        block = Block(kind, span["start"] + self._start, span["end"] + self._start, depth)
        self.blocks.append(block)
        if kind in ("fence", "code"):
            self.code.append((block.start, block.end))
            self._code_blocks.add((block.start, block.end))

    def _add_link(self, destination: str, span: Any) -> None:
        at = self._ascii.rfind(destination, span["start"], span["end"])
        if destination and at >= 0:
            start, end = at + self._start, at + self._start + len(destination)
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
        """HTML comments outside code. One that is never closed hides the rest of the file."""
        spans = []
        at = self._start
        while (at := self.text.find("<!--", at)) >= 0:
            if self.in_code(at):
                at += 4
                continue
            closing = self.text.find("-->", at + 2)
            spans.append((at, closing + 3 if closing >= 0 else len(self.text)))
            at = spans[-1][1]
        return spans

    def stray_tags(self) -> list[tuple[int, int]]:
        """Closing tags of a tool call, outside code, that nothing opened."""
        closing = [each for each in re.finditer(_TOOL_CALL_END, self.text) if not self.in_code(each.start())]
        opened = Counter(
            each[1]
            for each in (re.finditer(r"<([\w:]+)[ =>]", self.text) if closing else ())
            if not self.in_code(each.start())
        )
        stray = []
        for tag in closing:
            opened[tag[1]] -= 1
            stray += [tag.span()] * (opened[tag[1]] < 0)
        return stray

    def heading(self, block: Block) -> tuple[int, str]:
        """The level and text of a heading block."""
        lines = self.text[block.start : block.end].strip().splitlines() or [""]
        if len(lines) > 1:
            return 1 if "=" in lines[-1] else 2, " ".join(line.strip() for line in lines[:-1])
        title = lines[0].lstrip("#")
        unclosed = title.rstrip("#")
        return len(lines[0]) - len(title), (unclosed if unclosed.endswith(" ") else title).strip()


def with_links_inline(excerpt: str, whole: str) -> str:
    """`[text][label]` as `[text](address)`, since the definition in `whole` does not go along."""
    if "][" not in excerpt:
        return excerpt
    defined = {
        label.casefold(): each["dest"] for label, each in pyromark.reference_definitions(whole).items()
    }
    markdown = Markdown(excerpt)

    def inline(link: re.Match[str]) -> str:
        address = defined.get((link[2] or link[1]).casefold(), "")
        is_plain = re.fullmatch(r"[^\s<>()`]{1,999}", address) and not markdown.in_code(link.start())
        return f"[{link[1]}]({address})" if is_plain else link[0]

    return re.sub(r"\[([^\[\]\n]{1,200})\]\[([^\[\]\n]{0,200})\]", inline, excerpt)


def visible_text(text: str, keep_lines: bool = False) -> str:
    """`text` with LF line ends, less comments, hidden elements and invisible characters. Code is kept."""
    text = without_hidden(text).replace("\r\n", "\n")
    spans = hidden_spans(text)
    return splice(
        text,
        (Edit(start, end, "\n" * text.count("\n", start, end) if keep_lines else "") for start, end in spans),
    )


def hidden_spans(text: str, comments_only: bool = False) -> list[tuple[int, int]]:
    """In order, without overlap. `comments_only` leaves out what links and images ordinarily carry."""
    if not _may_hide(text):
        return []
    markdown = Markdown(text)
    link_ends = {link.end for link in markdown.links}
    spans = markdown.comments() + _hidden_elements(markdown)
    spans += [] if comments_only else markdown.stray_tags()
    spans += [
        found.span()
        for found in re.finditer(_COMMENT_DEFINITION if comments_only else _NEVER_SHOWN, text)
        if not markdown.in_code(found.start())
        and (found[0].lstrip()[0] in "[!" or found.start() in link_ends)
    ]
    return merged_spans(spans)


def _may_hide(text: str) -> bool:
    """A cheap test that spares nearly every note the parser."""
    signs = (
        ("</", _TOOL_CALL_END),
        ("]:", r"(?m)^ {0,3}\[[^\]\n]{1,200}\]:"),
        ("](", r""" ["'][^"'\n]{0,999}+["']\)"""),
        ("<", _HIDING_TAG),
    )
    return (
        "<!--" in text or "![" in text or any(mark in text and re.search(sign, text) for mark, sign in signs)
    )


def _hidden_elements(markdown: Markdown) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for tag in re.finditer(_HIDING_TAG, markdown.text):
        if not markdown.in_code(tag.start()) and not (spans and tag.start() < spans[-1][1]):
            closing = re.compile(rf"(?i)</{tag[1] or tag[2]}\s*>").search(markdown.text, tag.end())
            spans.append((tag.start(), closing.end() if closing else len(markdown.text)))
    return spans
