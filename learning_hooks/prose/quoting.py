"""Quoting one section a sentence or an item at a time, so that a quotation can stop after any step."""

import html
import re
from collections.abc import Iterable, Iterator
from enum import Enum
from textwrap import dedent
from typing import NamedTuple

from learning_hooks.core.edits import Edit, splice
from learning_hooks.prose.passages import Passage, PassageKind
from learning_hooks.prose.sections import Entry
from learning_hooks.prose.sentences import blank_out_code, close_bold_opening, remove_markup, split_sentences

_PASSAGE_CHARACTERS = 4000  # no excerpt gets further into one passage
_SENTENCE_CHARACTERS = 500
_WHOLE_LISTING = 240  # characters; a longer listing is cut to its opening
_LISTING_OPENING = 110
_TERSE = 45  # characters; such a sentence is a caption for the next
_MOST_ROWS = 500
_LONGEST_STEP = 10  # pieces
_ESCAPE = re.compile(r"\\[*_\[\]<>#|~$]")  # as formatters write them
_CELL_BORDER = re.compile(r"(?<!\\)\|")
# A listing often shows the mistake first. Its opening alone would then recommend that.
_RIGHT_WAY = re.compile(
    r"(?im)^[ \t]*(?:#|//|--|/\*|<!--)\W*(?:after|good|correct|right|fixed|new)\b|^.{0,6}✅"
)


class LineKind(Enum):
    HEADING = "heading"
    TEXT = "text"
    ITEM = "item"
    CODE = "code"


class Line(NamedTuple):
    """A subheading, a paragraph, a list item or a listing, in the author's words but without markup."""

    kind: LineKind
    text: str
    depth: int = 0  # how many list items hold it; an item counts itself
    marker: str = ""  # of an item


class Piece(NamedTuple):
    """One sentence of a line, or the whole of a subheading or a listing."""

    line_number: int
    sentence_number: int


class Quotation:
    """The lines of a section, and which of their sentences have been taken so far."""

    def __init__(self, entries: list[Entry], keep_whole: bool = False) -> None:
        self.lines: list[Line] = []
        self.entry_of_line: list[Entry] = []
        self.taken: set[Piece] = set()
        self._sentences: dict[int, list[str]] = {}
        self._keep_whole = keep_whole
        above: tuple[str, ...] = ()
        for entry in entries:
            lines = read_lines(entry.passage)
            if lines:
                lines = [*_new_subheadings(above, entry.subheadings), *lines]
                above = entry.subheadings
            self.lines += lines
            self.entry_of_line += [entry] * len(lines)

    def sentences_of(self, line_number: int) -> list[str]:
        if line_number not in self._sentences:
            line = self.lines[line_number]
            if line.kind is LineKind.CODE:
                sentences = [line.text if self._keep_whole else self._shorten_listing(line.text)]
            elif line.kind is LineKind.HEADING:
                sentences = [line.text]
            elif self._keep_whole:
                sentences = [_remove_markup_of(line.text)]
            else:
                sentences = split_sentences(_remove_markup_of(line.text))
                sentences = [shorten_sentence(sentence) for sentence in sentences]
            self._sentences[line_number] = sentences
        return self._sentences[line_number]

    def pieces_of(self, line_numbers: Iterable[int]) -> Iterator[Piece]:
        for line_number in line_numbers:
            for sentence_number in range(len(self.sentences_of(line_number))):
                yield Piece(line_number, sentence_number)

    def text_of(self, piece: Piece) -> str:
        return self.sentences_of(piece.line_number)[piece.sentence_number]

    def plan_step(self, piece: Piece) -> list[Piece]:
        """Return `piece` with all that has to go along, less what is taken already.

        What stands above it goes along: its subheading, its lead-in and the item that holds it. So does what
        it leads to. The step is empty if it would end in a lead-in to nothing.
        """
        step = [*self._find_introductions(piece.line_number), piece]
        has_caption = False
        while True:
            if not self._leads_on(step[-1]):
                if has_caption or not self._is_caption(step[-1]):
                    break
                has_caption = True
            following = self._find_following(step[-1])
            if following is None or len(step) >= _LONGEST_STEP:
                return []
            step.append(following)
        return [piece for piece in step if piece not in self.taken]

    def leads_to_listing(self, piece: Piece) -> bool:
        """Say whether a piece is a paragraph's lead-in to a listing, which takes much room to say little."""
        following = self._find_following(piece)
        if following is None or self.lines[piece.line_number].depth or not self._is_lead_in(piece):
            return False
        return self.lines[following.line_number].kind is LineKind.CODE

    def cost_of(self, step: list[Piece]) -> int:
        return sum(len(self.text_of(piece)) + 2 for piece in step)

    def taken_lines(self) -> list[Line]:
        """Return the lines that were taken, each with an ellipsis where a sentence was passed over."""
        sentences: dict[int, list[str]] = {}
        for piece in sorted(self.taken):
            so_far = sentences.setdefault(piece.line_number, [])
            if so_far and Piece(piece.line_number, piece.sentence_number - 1) not in self.taken:
                so_far.append("…")
            so_far.append(self.text_of(piece))
        lines: list[Line] = []
        only_named = []
        for number, texts in sentences.items():
            line = self.lines[number]._replace(text=" ".join(texts))
            if line.kind is LineKind.HEADING and not self._has_taken_under(number):
                only_named.append(self.name_point(number))
            elif self._runs_on(number):
                lines[-1] = line._replace(text=f"{lines[-1].text} {line.text}")
            else:
                lines.append(line)
        if only_named:
            if lines and lines[-1].kind is LineKind.ITEM:
                lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} …")  # its list may go on
            lines.append(Line(LineKind.TEXT, f"Further points: {' · '.join(only_named)}."))
        return lines

    def name_point(self, number: int) -> str:
        """Return the outermost subheading that opens at this line, or nothing if only an inner one does."""
        outermost = self.entry_of_line[number].subheadings[:1]
        if number > 0 and self.entry_of_line[number - 1].subheadings[:1] == outermost:
            return ""
        return re.sub(r"^\d+[.)] ", "", outermost[0]).rstrip(".:：")

    def _runs_on(self, number: int) -> bool:
        """Say whether a paragraph is joined to the one before it, since a run of short ones reads badly."""
        if self._keep_whole or number == 0 or self.lines[number].text.startswith("**"):
            return False
        if {self.lines[number - 1].kind, self.lines[number].kind} != {LineKind.TEXT}:
            return False
        end_of_previous = Piece(number - 1, len(self.sentences_of(number - 1)) - 1)
        return {end_of_previous, Piece(number, 0)} <= self.taken

    def _has_taken_under(self, heading_number: int) -> bool:
        later = [piece.line_number for piece in self.taken if piece.line_number > heading_number]
        return bool(later) and self.lines[min(later)].kind is not LineKind.HEADING

    def is_list_cut(self) -> bool:
        """Say whether the quotation stops inside a list, or before a further subheading."""
        last = max(self.taken).line_number
        rest = self.lines[last + 1 :]
        if self.lines[last].depth and rest and rest[0].depth:
            return True
        has_subheadings = any(self.lines[piece.line_number].kind is LineKind.HEADING for piece in self.taken)
        return has_subheadings and any(line.kind is LineKind.HEADING for line in rest)

    def _shorten_listing(self, listing: str) -> str:
        if len(listing) <= _WHOLE_LISTING:
            return listing
        right_way = _RIGHT_WAY.search(listing)
        if right_way and right_way.start():
            listing = "…\n" + listing[right_way.start() :]
            if len(listing) <= _WHOLE_LISTING:
                return listing
        is_all_there_is = len(self.lines) == 1
        opening = listing[: _WHOLE_LISTING if is_all_there_is else _LISTING_OPENING]
        return (opening.rpartition("\n")[0] or opening).rstrip() + "\n…"

    def _find_introductions(self, line_number: int) -> list[Piece]:
        line = self.lines[line_number]
        introductions: list[Piece] = []
        if line.kind is LineKind.HEADING:
            return introductions
        # A listing is introduced by the line before it, an item by the nearest line that is less deep.
        depth = line.depth + 1 if line.kind is LineKind.CODE else line.depth
        needs_subheading = bool(self.entry_of_line[line_number].subheadings)
        for number in reversed(range(line_number)):
            above = self.lines[number]
            if above.kind is LineKind.HEADING:
                return [Piece(number, 0), *introductions] if needs_subheading else introductions
            if above.depth < depth:
                depth = above.depth
                last = Piece(number, len(self.sentences_of(number)) - 1)
                if above.kind is LineKind.ITEM:
                    introductions.insert(0, Piece(number, 0))
                elif self._is_lead_in(last):
                    introductions.insert(0, last)
            if depth == 0 and not needs_subheading:
                break
        return introductions

    def _leads_on(self, piece: Piece) -> bool:
        return self.lines[piece.line_number].kind is LineKind.HEADING or self._is_lead_in(piece)

    def _is_caption(self, piece: Piece) -> bool:
        is_last = piece.sentence_number == len(self.sentences_of(piece.line_number)) - 1
        return not is_last and len(self.text_of(piece)) < _TERSE

    def _is_lead_in(self, piece: Piece) -> bool:
        is_prose = self.lines[piece.line_number].kind is not LineKind.CODE
        return is_prose and self.text_of(piece).endswith((":", "："))

    def _find_following(self, piece: Piece) -> Piece | None:
        if piece.sentence_number + 1 < len(self.sentences_of(piece.line_number)):
            return Piece(piece.line_number, piece.sentence_number + 1)
        following = piece.line_number + 1
        if following == len(self.lines):
            return None
        if self.lines[piece.line_number].kind is LineKind.HEADING:
            # The prose of a subsection says more than a listing that opens it.
            for number in range(following, len(self.lines)):
                if self.lines[number].kind is LineKind.HEADING:
                    break
                if self.lines[number].kind is not LineKind.CODE:
                    return Piece(number, 0)
        return Piece(following, 0)


def read_lines(passage: Passage) -> list[Line]:
    """Turn a passage into lines that still have their markup. Each row of a table becomes an item."""
    match passage.kind:
        case PassageKind.CODE:
            lines = [Line(LineKind.CODE, _read_listing(passage.source), passage.depth)]
        case PassageKind.TABLE:
            lines = _read_table(passage)
        case PassageKind.ITEM:
            marker = passage.marker if passage.marker[0].isdigit() else "-"
            text = re.sub(r"^\[[ xX]\] ", "", passage.line)
            lines = [Line(LineKind.ITEM, text, passage.depth, marker)]
        case PassageKind.QUOTE:
            text = re.sub(r"(?m)^[ \t>]+(?:\[![A-Z]+\]|#+ |```\w*)?", "", passage.source)
            lines = [Line(LineKind.TEXT, " ".join(text.split()), passage.depth)]
        case PassageKind.HTML:
            text = html.unescape(re.sub(r"<[^<>]*>", " ", passage.source))
            lines = [Line(LineKind.TEXT, " ".join(text.split()), passage.depth)]
        case _:
            lines = [Line(LineKind.TEXT, passage.line, passage.depth)]
    return [line for line in lines if re.search(r"[^\W_]", line.text)]


def _new_subheadings(above: tuple[str, ...], subheadings: tuple[str, ...]) -> list[Line]:
    """Return the one line that opens a new subsection, if these subheadings do."""
    shared = 0
    while shared < min(len(above), len(subheadings)) and above[shared] == subheadings[shared]:
        shared += 1
    if shared == len(subheadings):
        return []
    return [Line(LineKind.HEADING, ": ".join(subheadings[shared:]))]


def _read_listing(source: str) -> str:
    lines = source.rstrip().split("\n")
    fence = re.match(r"\s*(```|~~~)", lines[0])
    if not fence:
        return dedent("    " + source).strip("\n")
    is_closed = len(lines) > 1 and lines[-1].strip().startswith(fence[1])
    return dedent("\n".join(lines[1:-1] if is_closed else lines[1:])).strip("\n")


def _read_table(table: Passage) -> list[Line]:
    rows = []
    for row in table.source.strip().split("\n")[:_MOST_ROWS]:
        cells = [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(row)]
        rows.append(" · ".join(filter(None, cells)))
    header = Line(LineKind.TEXT, f"{rows[0]}:", table.depth)
    return [header, *(Line(LineKind.ITEM, row, table.depth + 1, "-") for row in rows[2:])]


def _remove_markup_of(text: str) -> str:
    bare = remove_markup(close_bold_opening(text[:_PASSAGE_CHARACTERS]))
    # What the author struck out is no longer said.
    bare = re.sub(r"~~[^~]+~~", "…", bare)
    escapes = _ESCAPE.finditer(blank_out_code(bare))
    return splice(bare, [Edit(escape.start(), escape.start() + 1, "") for escape in escapes]) or "…"


def shorten_sentence(sentence: str) -> str:
    """Cut a very long sentence, at a space outside code if there is one."""
    if len(sentence) <= _SENTENCE_CHARACTERS:
        return sentence
    end = blank_out_code(sentence).rfind(" ", _SENTENCE_CHARACTERS // 2, _SENTENCE_CHARACTERS)
    if end < 0:
        end = _SENTENCE_CHARACTERS - 1
    return sentence[:end].rstrip(",;: ") + "…"
