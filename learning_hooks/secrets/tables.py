"""Find secrets in tables, where the column's header or the row's first cells name the value.

A table is Markdown, a database client's output, CSV, or columns aligned with spaces.
"""

from bisect import bisect_left
from collections.abc import Iterator

from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.names import Cue, Expect, expect_from, is_translated
from learning_hooks.secrets.surroundings import is_a_credential_key, names_something_else
from learning_hooks.secrets.text import Secret, Span, Text, regex
from learning_hooks.secrets.values import read_value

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
_ONE_LONG_WORD = r"[ `]*[\w+/=-]{24,}[ `\r]*"
_USER_BEFORE_A_PASSWORD = r"[\w.@`\\-]{1,60}(?: / |[/:](?!/))"


def find_in_tables(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    """Read each line that holds a cue as a header, and as a row."""
    cues = [cue for cue in cues if _may_be_in_a_cell(text, cue)]
    next_line = 0
    for cue in cues:
        if cue.start < next_line:
            continue
        start = text.line_start(cue.start, len(text.raw))
        next_line = text.line_end(start, len(text.raw)) + 1
        separator = _choose_separator(text.raw[start:next_line])
        if separator != "|" and not regex(_PLAIN_HEADER).match(text.lower, start):
            continue
        cells = _split_row(text, start, next_line - 1, separator)
        text.allowance.spend(6 * len(cells))
        expects = [_expect_from_cell(text, cues, cell) for cell in cells]
        if not any(expects):
            continue
        rule = regex(_RULE).match(text.raw, next_line)
        if rule:
            yield from _find_in_columns(text, expects, rule.end(), separator)
        elif separator != "|":
            yield from _find_in_columns(text, expects, next_line, separator)
        if separator == "|":
            yield from _find_in_row(text, expects, cells)


def _may_be_in_a_cell(text: Text, cue: Cue) -> bool:
    is_near_a_pipe = "|" in text.raw[max(cue.start - 60, 0) : cue.end + 60]
    return is_near_a_pipe or text.raw.endswith((",", ";", "\t", "  ", ',"'), 0, cue.start)


def _choose_separator(line: str) -> str:
    for separator in _CELLS:
        if separator in line:
            return separator
    return "|"


def _split_row(text: Text, start: int, end: int, separator: str) -> list[Span]:
    if text.raw.find(separator, start, end) < 0:
        return []
    opening = regex(r"[ \t>]{0,20}\|").match(text.raw, start)
    if opening:
        start = opening.end()
    cells = regex(_CELLS[separator]).finditer(text.raw, start, end)
    return [cell.span(1) for cell in cells if cell[0].strip("\r")]


def _expect_from_cell(text: Text, cues: list[Cue], cell: Span) -> Expect | None:
    """Return what a cell announces. It must hold a cue, which a verdict such as PASS is not."""
    start, end = cell
    within = cues[bisect_left(cues, (start,)) : bisect_left(cues, (end,))]
    if not within:
        return None
    expect = _expect_from_heading(text.raw[start:end])
    if expect or end - start > _LONGEST_NAME:
        return expect
    translated = [cue.expect for cue in within if is_translated(text.raw[cue.start : cue.end])]
    # A word that means both "key" and something surer is taken as the latter.
    surer = [expect for expect in translated if expect is not Expect.KEY]
    return next(iter(surer or translated), None)


def _expect_from_heading(cell: str) -> Expect | None:
    name = cell.partition("(")[0].partition(" for ")[0].partition(" de ")[0].strip(' *`:"\r')
    # What comes before a pipe in a template or a command is no heading.
    if len(name) > _LONGEST_NAME or name.count(" ") >= 5 or regex(r"[{$=]").search(name):
        return None
    expect = expect_from(name)
    if expect is Expect.PASSWORD and "/" in name and name.lower().startswith(("user", "login")):
        return Expect.LOGIN
    return expect


def _find_in_row(text: Text, expects: list[Expect | None], cells: list[Span]) -> Iterator[Secret]:
    """Read the cells to the right of each one that names a secret."""
    for index, expect in enumerate(expects[:-1]):
        if not expect:
            continue
        yield from _find_in_cell(text, cells[index + 1], expect, Tie.STATED)
        # A description may come first. Only a long word in a variable's row is then surely the value.
        name_start, name_end = cells[index]
        name = text.raw[name_start:name_end]
        is_variable = "_" in name and name.isupper()
        for start, end in cells[index + 2 : index + 5]:
            if names_something_else(text.before(start, 30).rstrip(" |`*")):
                continue
            if is_variable and regex(_ONE_LONG_WORD).fullmatch(text.raw, start, end):
                yield from _find_in_cell(text, (start, end), expect, Tie.STATED)
            elif (start, end) == cells[index + 2]:
                yield from _find_in_cell(text, (start, end), expect, Tie.NEARBY)


def _find_in_columns(
    text: Text, expects: list[Expect | None], start: int, separator: str
) -> Iterator[Secret]:
    """Read the rows from `start` on. A rule or a header starts another table, which has its own cue."""
    is_markdown = separator == "|"
    steps_per_cell = 1 if is_markdown else 4
    while start < len(text.raw):
        end = text.line_end(start, len(text.raw))
        cells = _split_row(text, start, end, separator)
        text.allowance.spend(steps_per_cell * len(cells))
        if not cells or regex(_RULE).match(text.raw, start):
            return
        if not is_markdown and any(_expect_from_heading(text.raw[left:right]) for left, right in cells):
            return
        if is_markdown or len(cells) == len(expects):
            for cell, expect in zip(cells, expects, strict=False):
                if expect:
                    yield from _find_in_cell(text, cell, expect, Tie.STATED)
        start = end + 1


def _find_in_cell(text: Text, cell: Span, expect: Expect, tie: Tie) -> Iterator[Secret]:
    cell_start, cell_end = cell
    content = text.raw[cell_start:cell_end]
    start = cell_end - len(content.lstrip())
    if expect is Expect.LOGIN:
        expect = Expect.SECRET
        user = regex(_USER_BEFORE_A_PASSWORD).match(text.raw, start, cell_end)
        if user:
            start, expect = user.end(), Expect.PASSWORD
        if user and not user[0].endswith(" "):
            tie = Tie.NEARBY  # `docs/Setup2024` is such a pair too.
    if cell_end - start < 4:
        return

    stops = "" if "\\|" in content else "|"
    start, end, _, _ = read_value(text, start, stops)
    if end > cell_end:
        if text.raw[cell_end] not in ",;":
            return
        end = cell_end
    rest = text.raw[end:cell_end].strip(" `*\"'\r")
    if rest[:1].isalpha():
        tie = Tie.NEARBY  # The value is only the first word of a remark.
    if not is_real(text.raw[start:end], expect, tie):
        return
    if expect is not Expect.KEY or is_a_credential_key(text, start, end):
        yield Secret(start, end, expect)
