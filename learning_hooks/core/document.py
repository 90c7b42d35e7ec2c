"""A file's text with positions. Broken files are documents too; structure is parsed on first use."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.lazy import cached_property
from learning_hooks.core.light_typing import TYPE_CHECKING
from learning_hooks.core.yaml_tree import Node, YamlProblem, YamlTooBig, parse_yaml

_OPENING = re.compile(r"\s*+(-{3,}+)[ \t]*(?=\r?\n|\Z)")
_CLOSING = re.compile(r"\n-{3,}+[ \t]*(?:\r?\n|\Z)")
if TYPE_CHECKING:
    from learning_hooks.core.markdown import Markdown
    from learning_hooks.core.yaml_repair import Repair

_FILE_MANAGERS_OWN = ("desktop.ini", "thumbs.db", ".ds_store")  # Explorer and Finder leave these in folders
_BOM = b"\xef\xbb\xbf"


class Frontmatter:
    def __init__(self, text: str, opening: re.Match[str]) -> None:
        self.opening = opening.span(1)
        self.start = opening.end()  # of the YAML, at the line break after the dashes
        self.end = self.body_start = self.start
        self.root: Node | None = None
        self.nodes: list[Node] = []
        self.problem: YamlProblem | None = None
        self.closed = False
        if closing := _CLOSING.search(text, self.start):
            self._read(text, closing)

    def _read(self, text: str, closing: re.Match[str]) -> None:
        source = text[self.start : closing.start() + 1]
        nodes: list[Node] = []
        root = problem = None
        try:
            root, nodes = parse_yaml(source, self.start)
        except YamlProblem as error:
            problem = error
        if "\n#" in source and _holds_body(source, broken=problem is not None):
            return
        self.closed, self.end, self.body_start = True, closing.start() + 1, closing.end()
        self.root, self.nodes, self.problem = root, nodes, problem

    @property
    def is_mapping(self) -> bool:
        """True for an empty block too."""
        return self.closed and not self.problem and (self.root is None or self.root.kind == "mapping")

    def pairs(self) -> list[tuple[Node, Node]]:
        return self.root.pairs() if self.root else []


def find_frontmatter(text: str) -> Frontmatter | None:
    opening = _OPENING.match(text)
    return Frontmatter(text, opening) if opening else None


def _holds_body(source: str, broken: bool) -> bool:
    """Whether the closing dashes are really a rule further down: YAML takes a heading for a comment."""
    after_heading = r"\s*+" if broken else r"[ \t]*\r?\n\s*+"
    not_yaml = r"(?![a-z_][\w-]*:|# |- )" + (r"\S" if broken else "")
    before = r"\n" if broken else r"\n\r?\n"
    return bool(re.search(rf"{before}#{{1,6}} [^\n]*\n{after_heading}{not_yaml}", source))


class Document:
    def __init__(self, source: str, bom: bool = False) -> None:
        self.source = source
        self.bom = bom
        # A lone CR ends a line too. The length is kept, so offsets hold for `source`.
        self.text = re.sub(r"\r(?!\n)", "\n", source)

    @classmethod
    def decode(cls, data: bytes) -> "Document":
        try:
            source = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            if data.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise Unreadable("is UTF-16 text, not UTF-8", "save it as UTF-8") from None
            line = error.object.count(b"\n", 0, error.start) + 1
            reason = f"is not UTF-8 text (byte 0x{error.object[error.start]:02X} on line {line})"
            raise Unreadable(reason, "save it as UTF-8", line) from None
        if "\0" in source:
            raise Unreadable("holds NUL bytes, so it is binary or UTF-16", "save it as UTF-8 text")
        return cls(source, data.startswith(_BOM))

    @classmethod
    def of_any_bytes(cls, data: bytes) -> "Document":
        """For files that need not be text. Encoding it again may not give the same bytes."""
        return cls(data.decode("utf-8-sig", "replace"), data.startswith(_BOM))

    @classmethod
    def of_attachment(cls, path: str, data: bytes) -> "Document":
        """Raises Unreadable for text whose secrets could not be seen."""
        if path.rpartition("/")[2].lower() in _FILE_MANAGERS_OWN:
            # Nobody can save these otherwise. Without its NUL bytes, the ASCII in UTF-16 can be scanned.
            is_utf16 = data.startswith(b"\xff\xfe")
            return cls.of_any_bytes(data.replace(b"\0", b"") if is_utf16 else data)
        # Without a byte order mark, it opens with such text, or lacks the padding that a binary file has.
        is_unmarked = b"\0" in data and (
            re.match(rb"\0{0,3}(?:[\t-~]\0){8}|\0{0,3}(?:[\t-~]\0\0\0){8}", data)
            or (b"\0\0\0" not in data and re.search(rb"(?:[\t-~]\0){8}", data))
        )
        if is_unmarked or data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")):
            raise Unreadable("is UTF-16 text, which cannot be scanned for secrets", "save it as UTF-8")
        return cls.of_any_bytes(data)

    def encode(self) -> bytes:
        return self.source.encode("utf-8-sig" if self.bom else "utf-8")

    def edited(self, edits: Iterable[Edit]) -> "Document":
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
        """What would make broken frontmatter parse; empty if it is sound or beyond repair."""
        block = self.frontmatter
        if not block or not block.problem or isinstance(block.problem, YamlTooBig):
            return []
        from learning_hooks.core.yaml_repair import find_repairs

        return find_repairs(self.text[block.start : block.end], block.start)

    @property
    def body_start(self) -> int:
        return self.frontmatter.body_start if self.frontmatter else 0

    @cached_property
    def body(self) -> str:
        return self.text[self.body_start :]

    @cached_property
    def markdown(self) -> "Markdown":
        from learning_hooks.core.markdown import Markdown

        return Markdown(self.text, self.body_start)

    def in_code(self, offset: int) -> bool:
        return offset >= self.body_start and self.markdown.in_code(offset)

    @cached_property
    def _line_starts(self) -> list[int]:
        """Where each line starts, and where one after the last would."""
        return list(accumulate((len(line) + 1 for line in self.text.split("\n")), initial=0))

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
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
        """The numbers of the lines that a span lies on."""
        return range(self.position(start)[0], self.position(end - 1)[0] + 1)

    def next_line(self, offset: int) -> int:
        return min(self._line_starts[self.position(offset)[0]], len(self.text))
