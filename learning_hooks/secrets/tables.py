"""Find secrets in tables, where the column's header or the row's first cells name the value.

A table is Markdown, a database client's output, CSV, or columns aligned with spaces.
"""

from bisect import bisect_left
from collections.abc import Iterator

from learning_hooks.secrets.cues import Cue, Expect, expectation, is_translated
from learning_hooks.secrets.judge import Tie, is_a_credential_key, is_real, names_something_else
from learning_hooks.secrets.text import Secret, Text, read_value, regex

Cell = tuple[int, int]

_LONGEST_NAME = 60
# The pattern of a cell, by what separates it from the next.
_CELLS = {
    "|": r"((?:\\\||[^|])*+)\|?",
    ",": r"([^,]*+),?",
    ";": r"([^;]*+);?",
    "\t": r"([^\t]*+)\t?",
    "  ": r" *+((?:[^ ]| (?! ))*+)",
}
_RULE = r"[ \t>|:+]{0,20}-[-:+| \t]{3,2000}\r?\n"
_PLAIN_HEADER = r"""(?x)
    \ {0,8}"?[\w?]{1,30}"?(?:(?:[,;\t]|\ {2,60})"?[\w?]{1,30}(?:\ [\w?]{1,30}){0,2}"?){1,40}\ {0,60}\r?\n
"""


def find_in_tables(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    done = 0
    for cue_start, _, _ in cues:
        if cue_start < done:
            continue
        start = text.raw.rfind("\n", 0, cue_start) + 1
        done = text.line_end(start, len(text.raw)) + 1
        separator = next((mark for mark in _CELLS if mark in text.raw[start:done]), "|")
        if separator != "|" and not regex(_PLAIN_HEADER).match(text.lower, start):
            continue
        cells, _ = _row(text, start, separator)
        text.allowance.spend(6 * len(cells))
        names = [_cell_expectation(text, cues, a, b) for a, b in cells]
        if not any(names):
            continue
        rule = regex(_RULE).match(text.raw, done)
        if rule or separator != "|":
            yield from _in_columns(text, names, rule.end() if rule else done, separator)
        if separator == "|":
            yield from _in_row(text, names, cells)


def _row(text: Text, start: int, separator: str) -> tuple[list[Cell], int]:
    """The cells of the line at `start`, and where the next line starts."""
    end = text.line_end(start, len(text.raw))
    if text.raw.find(separator, start, end) < 0:
        return [], end + 1
    if opening := regex(r"[ \t>]{0,20}\|").match(text.raw, start):
        start = opening.end()
    cells = regex(_CELLS[separator]).finditer(text.raw, start, end)
    return [cell.span(1) for cell in cells if cell[0].strip("\r")], end + 1


def _expectation(cell: str) -> str | None:
    name = cell.partition("(")[0].partition(" for ")[0].partition(" de ")[0].strip(' *`:"\r')
    # What comes before a pipe in a template or a command is no heading.
    is_heading = len(name) <= _LONGEST_NAME and name.count(" ") < 5 and not regex(r"[{$=]").search(name)
    expect = expectation(name) if is_heading else None
    is_pair = expect == Expect.PASSWORD and "/" in name and name.lower().startswith(("user", "login"))
    return Expect.LOGIN if is_pair else expect


def _cell_expectation(text: Text, cues: list[Cue], start: int, end: int) -> str | None:
    within = cues[bisect_left(cues, (start,)) : bisect_left(cues, (end,))]
    if not within:
        return None
    if expect := _expectation(text.raw[start:end]):
        return expect
    if end - start > _LONGEST_NAME:
        return None
    expected = [expect for a, b, expect in within if is_translated(text.raw[a:b])]
    return next((expect for expect in expected if expect != Expect.KEY), expected[0] if expected else None)


def _in_row(text: Text, names: list[str | None], cells: list[Cell]) -> Iterator[Secret]:
    for index, expect in enumerate(names[:-1]):
        if expect:
            yield from _in_cell(text, cells[index + 1], expect, Tie.STATED)
            # The row of a variable may describe it first. Only a long word further on is surely its value.
            is_variable = "_" in text.raw[slice(*cells[index])] and text.raw[slice(*cells[index])].isupper()
            for start, end in cells[index + 2 : index + 5]:
                is_value = is_variable and regex(r"[ `]*[\w+/=-]{24,}[ `\r]*").fullmatch(text.raw, start, end)
                if names_something_else(text.before(start, 30).rstrip(" |`*")):
                    continue
                if is_value or (start, end) == cells[index + 2]:
                    yield from _in_cell(text, (start, end), expect, Tie.STATED if is_value else Tie.NEARBY)


def _in_columns(text: Text, names: list[str | None], start: int, separator: str) -> Iterator[Secret]:
    while start < len(text.raw):
        is_rule = regex(_RULE).match(text.raw, start)
        cells, start = _row(text, start, separator)
        text.allowance.spend(len(cells) * (1 if separator == "|" else 4))
        # A rule or a header starts another table, which has a cue in its turn.
        if not cells or is_rule:
            return
        if separator != "|" and any(_expectation(text.raw[a:b]) for a, b in cells):
            return
        for cell, expect in zip(cells, names, strict=False):
            if expect and (separator == "|" or len(cells) == len(names)):
                yield from _in_cell(text, cell, expect, Tie.STATED)


def _in_cell(text: Text, cell: Cell, expect: str, tie: int) -> Iterator[Secret]:
    content = text.raw[cell[0] : cell[1]]
    start = cell[1] - len(content.lstrip())
    if expect == Expect.LOGIN:
        user = regex(r"[\w.@`\\-]{1,60}(?: / |[/:](?!/))").match(text.raw, start, cell[1])
        start, expect = (user.end(), Expect.PASSWORD) if user else (start, Expect.SECRET)
        tie = tie if not user or user[0].endswith(" ") else Tie.NEARBY
    if cell[1] - start < 4:
        return
    start, end, _ = read_value(text, start, "|" if "\\|" not in content else "")
    if end > cell[1] and text.raw[cell[1]] in ",;":
        end = cell[1]
    rest = text.raw[end : cell[1]].strip(" `*\"'\r")
    value = text.raw[start:end]
    if end > cell[1] or not is_real(value, expect, Tie.NEARBY if rest[:1].isalpha() else tie):
        return
    if expect != Expect.KEY or is_a_credential_key(text, start, end):
        yield Secret(start, end, expect)
