"""A file's text with positions. Broken files are documents too; structure is parsed on first use."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.yaml_tree import Node, YamlProblem, YamlTooBig, YamlTree, parse_yaml

if TYPE_CHECKING:
    from learning_hooks.core.markdown import Markdown
    from learning_hooks.core.yaml_repair import Repair

_OPENING = re.compile(r"\s*+(-{3,}+)[ \t]*(?=\r?\n|\Z)")
_CLOSING = re.compile(r"\n-{3,}+[ \t]*(?:\r?\n|\Z)")
_NO_YAML_AHEAD = r"(?![a-z_][\w-]*:|# |- )"
_HEADING_THEN_PROSE = r"\n#{1,6} [^\n]*\n\s*+" + _NO_YAML_AHEAD + r"\S"
_HEADING_BETWEEN_BLANK_LINES = r"\n\r?\n#{1,6} [^\n]*\n[ \t]*\r?\n\s*+" + _NO_YAML_AHEAD

_FILE_MANAGERS_OWN = ("desktop.ini", "thumbs.db", ".ds_store")  # Explorer and Finder leave these in folders
_BOM = b"\xef\xbb\xbf"
_UTF16_BOMS = (b"\xff\xfe", b"\xfe\xff")
_UTF32_BIG_ENDIAN_BOM = b"\0\0\xfe\xff"
# Eight ASCII characters in a row, each padded with NUL bytes.
_UTF16_TEXT = rb"(?:[\t-~]\0){8}"
_UTF32_TEXT = rb"(?:[\t-~]\0\0\0){8}"


class Frontmatter:
    """The YAML between two lines of dashes at the top of a file. If it is never closed, it is empty."""

    def __init__(self, text: str, opening: re.Match[str]) -> None:
        self.opening = opening.span(1)
        self.start = opening.end()  # of the YAML, at the line break after the dashes
        self.end = self.start
        self.body_start = self.start
        self.root: Node | None = None
        self.nodes: list[Node] = []
        self.problem: YamlProblem | None = None
        self.closed = False
        closing = _CLOSING.search(text, self.start)
        if closing:
            self._read(text, closing)

    def _read(self, text: str, closing: re.Match[str]) -> None:
        end = closing.start() + 1
        source = text[self.start : end]
        tree = YamlTree(None, [])
        problem = None
        try:
            tree = parse_yaml(source, self.start)
        except YamlProblem as error:
            problem = error
        if _holds_body(source, is_broken=problem is not None):
            return
        self.closed = True
        self.end = end
        self.body_start = closing.end()
        self.root, self.nodes = tree
        self.problem = problem

    @property
    def is_mapping(self) -> bool:
        """Tell whether it is sound and holds `key: value` entries. An empty block counts."""
        return self.closed and not self.problem and (self.root is None or self.root.kind == "mapping")

    def pairs(self) -> list[tuple[Node, Node]]:
        return self.root.pairs() if self.root else []


def find_frontmatter(text: str) -> Frontmatter | None:
    opening = _OPENING.match(text)
    return Frontmatter(text, opening) if opening else None


def _holds_body(source: str, is_broken: bool) -> bool:
    """Tell whether the closing dashes are really a rule further down, with part of the body above them.

    YAML takes a heading for a comment, so it may not notice. If it did not, a surer sign is needed.
    """
    if "\n#" not in source:
        return False
    sign = _HEADING_THEN_PROSE if is_broken else _HEADING_BETWEEN_BLANK_LINES
    return re.search(sign, source) is not None


def _is_wide_text(data: bytes) -> bool:
    """Tell whether `data` is UTF-16 or UTF-32 text, with a byte order mark or without."""
    if data.startswith((*_UTF16_BOMS, _UTF32_BIG_ENDIAN_BOM)):
        return True
    if b"\0" not in data:
        return False
    if re.match(rb"\0{0,3}(?:%b|%b)" % (_UTF16_TEXT, _UTF32_TEXT), data):
        return True
    # A binary file may hold such text further down too, but it also has padding.
    return b"\0\0\0" not in data and re.search(_UTF16_TEXT, data) is not None


class Document:
    """A file's text. `source` is what was read, and `text` is the same with a lone CR as a line break."""

    def __init__(self, source: str, bom: bool = False) -> None:
        self.source = source
        self.bom = bom
        self.text = source
        if "\r" in source:
            self.text = re.sub(r"\r(?!\n)", "\n", source)  # The length is kept, so offsets hold for both.

    @classmethod
    def decode(cls, data: bytes) -> "Document":
        """Read UTF-8 text. Raises Unreadable for anything else."""
        try:
            source = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            if data.startswith(_UTF16_BOMS):
                raise Unreadable("is UTF-16 text, not UTF-8", "save it as UTF-8") from None
            line = error.object.count(b"\n", 0, error.start) + 1
            reason = f"is not UTF-8 text (byte 0x{error.object[error.start]:02X} on line {line})"
            raise Unreadable(reason, "save it as UTF-8", line) from None
        if "\0" in source:
            raise Unreadable("holds NUL bytes, so it is binary or UTF-16", "save it as UTF-8 text")
        return cls(source, data.startswith(_BOM))

    @classmethod
    def of_any_bytes(cls, data: bytes) -> "Document":
        """Read a file that need not be text. Encoding it again may not give the same bytes."""
        return cls(data.decode("utf-8-sig", "replace"), data.startswith(_BOM))

    @classmethod
    def of_attachment(cls, path: str, data: bytes) -> "Document":
        """Read any file for the secret scan. Raises Unreadable for text whose secrets could not be seen."""
        if path.rpartition("/")[2].lower() in _FILE_MANAGERS_OWN:
            # Nobody can save these otherwise. Without its NUL bytes, the ASCII in UTF-16 can be scanned.
            if data.startswith(b"\xff\xfe"):
                data = data.replace(b"\0", b"")
        elif _is_wide_text(data):
            raise Unreadable("is UTF-16 text, which cannot be scanned for secrets", "save it as UTF-8")
        return cls.of_any_bytes(data)

    def encode(self) -> bytes:
        encoding = "utf-8-sig" if self.bom else "utf-8"
        return self.source.encode(encoding)

    def apply_edits(self, edits: Iterable[Edit]) -> "Document":
        """Return a new document with the edits applied."""
        return Document(splice(self.source, edits), self.bom)

    @cached_property
    def newline(self) -> str:
        first = re.search(r"\r\n?|\n", self.source)
        return first[0] if first else "\n"

    @cached_property
    def frontmatter(self) -> Frontmatter | None:
        return find_frontmatter(self.text)

    @cached_property
    def repairs(self) -> "list[Repair]":
        """The edits that make broken frontmatter parse. There are none if it is sound or beyond repair."""
        block = self.frontmatter
        if not block or not block.problem or isinstance(block.problem, YamlTooBig):
            return []
        from learning_hooks.core.yaml_repair import find_repairs  # few runs meet broken YAML

        return find_repairs(self.text[block.start : block.end], block.start)

    def repaired(self) -> "Document":
        """Return the document with its `repairs` applied."""
        if self.frontmatter and self.frontmatter.problem:
            return self.apply_edits(repair.edit for repair in self.repairs)
        return self

    @property
    def body_start(self) -> int:
        return self.frontmatter.body_start if self.frontmatter else 0

    @cached_property
    def body(self) -> str:
        return self.text[self.body_start :]

    @cached_property
    def markdown(self) -> "Markdown":
        from learning_hooks.core.markdown import Markdown  # pyromark is slow to import

        return Markdown(self.text, self.body_start)

    def in_code(self, offset: int) -> bool:
        return offset >= self.body_start and self.markdown.in_code(offset)

    @cached_property
    def _line_starts(self) -> list[int]:
        """Where each line starts, and where one after the last would."""
        lengths = [len(line) + 1 for line in self.text.split("\n")]
        return list(accumulate(lengths, initial=0))

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and column of `offset`, both counted from 1."""
        line = bisect_right(self._line_starts, min(offset, len(self.text)))
        return line, offset - self._line_starts[line - 1] + 1

    def line_span(self, offset: int) -> tuple[int, int]:
        """Return the start and end of the line that holds `offset`, without its line break."""
        return self.span_of_line(self.position(offset)[0])

    def span_of_line(self, line: int) -> tuple[int, int]:
        """Return the start and end of the line with that number, without its line break."""
        start, end = self._line_starts[line - 1], self._line_starts[line] - 1
        if self.text.endswith("\r", start, end):
            end -= 1
        return start, end

    def lines_of(self, start: int, end: int) -> range:
        """Return the numbers of the lines that a span lies on."""
        return range(self.position(start)[0], self.position(end - 1)[0] + 1)

    def next_line(self, offset: int) -> int:
        """Return where the line after that of `offset` starts, or else the end of the text."""
        return min(self._line_starts[self.position(offset)[0]], len(self.text))
