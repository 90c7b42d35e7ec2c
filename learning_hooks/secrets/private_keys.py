"""Find the body of a private key: PEM, OpenSSH, PGP or PuTTY."""

from collections.abc import Iterator

from learning_hooks.secrets.lookalikes import is_stand_in
from learning_hooks.secrets.randomness import looks_random
from learning_hooks.secrets.text import Secret, Text, regex

_OPENING = r"BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?[ -]{0,6}|Private-Lines: \d{1,3}"
# Between rows: line ends, real or escaped, and whatever quotes, indents or concatenates them.
_GAP = r"""(?:\\{1,4}[nr]|<br ?/?>|[\s>"'`,#*|\\]|\+(?=\s)){0,80}+"""
_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}"
_ROW = r"[A-Za-z0-9+/=]{1,20000}+"
_SHORTEST_KEY = 40
_SHORTEST_ROW = 16  # Only the last one may be shorter.


def find_private_keys(text: Text) -> Iterator[Secret]:
    for opening in regex(_OPENING).finditer(text.raw):
        first = regex(rf"(?:{_GAP}{_HEADER}){{0,4}}{_GAP}({_ROW})").match(text.raw, opening.end())
        if not first or len(first[1]) < _SHORTEST_ROW:
            continue
        later_rows, end = _read_rows(text, first.end())
        material = first[1] + later_rows
        # The first row is mostly a header that every key of its type shares.
        is_cut_short = len(material) < 100 and "..." in text.raw[end : end + 20].replace("…", "...")
        if len(material) >= _SHORTEST_KEY and not is_cut_short and _has_random_middle(material):
            yield Secret(first.start(1), end, "private key")


def _read_rows(text: Text, end: int) -> tuple[str, int]:
    """Return the rows that follow `end`, joined, and where the last of them ends."""
    rows = []
    while True:
        row = regex(rf"{_GAP}({_ROW})").match(text.raw, end)
        if not row or row[1] == "BEGIN":
            break
        is_last = "--end" in text.lower[row.end() : row.end() + 40]
        if len(row[1]) < _SHORTEST_ROW and not is_last:
            break
        rows.append(row[1])
        end = row.end()
    return "".join(rows), end


def _has_random_middle(material: str) -> bool:
    start = len(material) // 2 - 20
    middle = material[start : start + 120]
    # Zero bytes, which pad a key, are encoded as A.
    return looks_random(middle) and not is_stand_in(middle.replace("A", ""))
