"""See through what hides a secret from a plain reading: encodings, escapes, emphasis, concatenation.

Each disguise is undone, the result is scanned again, and what is found is mapped back.
"""

import binascii
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate

from learning_hooks.secrets.randomness import is_hex
from learning_hooks.secrets.text import Secret, Span, Text, regex

Scan = Callable[[str], list[Secret]]

_ESCAPE = r"""(?x)
    (?![\w\ ])(?:  # a quick way past plain text
    %(?:25)?(?P<percent>[0-9A-Fa-f]{2}) | \\{1,2}(?:u00|x)(?P<escape>[0-9A-Fa-f]{2})
  | &\#[xX](?P<hex>[0-9A-Fa-f]{1,4}); | &\#(?P<decimal>\d{1,5});
  | &(?P<entity>amp|quot|apos|lt|gt|lowbar|hyphen|period|equals|colon|shy|zwnj|zwj);
  | \\{1,7}(?P<literal>[!-/:-@\[\]-`{-~]) | \\{1,4}(?P<space>[nrt])
  | (?<=[\w-])(?:\*{1,3}|~~|`{1,2}|</?(?:b|i|em|strong|code|span|wbr)>|<!--\ ?-->)(?=[\w-])
  | (?<=[\w-])["'](?:\s{0,20}(?:\+|\.\.?|\|\|)\s{0,20})?["'](?=[\w-])
    # Side by side, two strings are one in Python but two arguments in a shell. Only a token is split so.
  | (?<=[\w-]{3})["']\s{0,20}\\?\s{0,20}["'](?=[\w+/=-]{8,400}+["'])(?![a-z_/-]*+\d{0,4}["'])
  | (?P<foreign>[^\x00-\x7f])
    )
"""
_ENTITIES = {
    "amp": "&", "quot": '"', "apos": "'", "lt": "<", "gt": ">", "lowbar": "_", "hyphen": "-", "period": ".",
    "equals": "=", "colon": ":",
}  # fmt: skip
_STANDARD_ALPHABET = str.maketrans("-_", "+/")
_ENCODED = r"""(?x)
    [A-Za-z0-9+/_-]{20,}+
    (?:\r?\n[ \t>]{0,12}(?:[A-Za-z0-9+/]{20,}+|[A-Za-z0-9+/]{1,19}+(?==|\r?\n```)))*+  # wrapped rows
    ={0,2}
"""


def find_escaped(text: Text, lines: list[Span], invisible: set[str], scan: Scan) -> Iterator[Secret]:
    # The plain text is kept in parts; `sources` holds the span that each part stands for.
    parts: list[str] = []
    sources: list[Span] = []
    for start, end in lines:
        marks = regex(_ESCAPE).finditer(text.raw, start, end)
        disguising = [mark for mark in marks if mark.lastgroup != "foreign" or mark[0] in invisible]
        text.allowance.spend(len(disguising) // 2)
        if not disguising:
            continue  # These lines have been read as they stand.
        for mark in disguising:
            parts += text.raw[start : mark.start()], _meaning(mark)
            sources += (start, mark.start()), mark.span()
            start = mark.end()
        parts += text.raw[start:end], "\n\n"
        sources += (start, end), (end, end)
    offsets = [0, *accumulate(map(len, parts))]
    for secret in scan("".join(parts)) if parts else ():
        first, last = bisect_right(offsets, secret.start) - 1, bisect_left(offsets, secret.end) - 1
        start = sources[first][0] + (0 if first % 2 else secret.start - offsets[first])
        end = sources[last][1] - (0 if last % 2 else offsets[last + 1] - secret.end)
        yield Secret(start, end, secret.kind)


def _meaning(mark: re.Match[str]) -> str:
    if not mark.lastgroup or mark.lastgroup == "foreign":
        return ""
    code = mark[mark.lastgroup]
    if mark.lastgroup == "entity":
        return _ENTITIES.get(code, "")
    if mark.lastgroup in ("literal", "space"):
        return "\n" if mark.lastgroup == "space" else code
    character = chr(int(code, 10 if mark.lastgroup == "decimal" else 16))
    return character if character.isprintable() or character == "\n" else ""


def decoded_text(value: str) -> str:
    """The text that a value encodes, or nothing if it encodes bytes or is no encoding at all."""
    try:
        if len(value) % 2 == 0 and is_hex(value):
            data = binascii.a2b_hex(value)
        else:
            digits = value.rstrip("=").translate(_STANDARD_ALPHABET)
            data = binascii.a2b_base64(digits + "=" * (-len(digits) % 4), strict_mode=True)
        if len(data) > 16 and not data[1::2].strip(b"\0"):  # UTF-16, as PowerShell encodes commands
            data = data[::2]
        text = data.decode("ascii")
    except ValueError:
        return ""
    return text if "".join(text.split()).isprintable() else ""


def find_encoded(text: Text, runs: list[Span], scan: Scan) -> Iterator[Secret]:
    done = 0
    for start, end in runs:
        while (start := max(start, done)) < end and (
            head := regex(r"[\w+/-]{20}").search(text.raw, start, end)
        ):
            encoded = regex(_ENCODED).match(text.raw, head.start()) or head
            plain = decoded_text("".join(encoded[0].replace(">", "").split()))
            if not plain and "\n" in encoded[0]:  # The rows may be separate values after all.
                yield from _each_row(encoded, scan)
            done = encoded.end()
            if kind := _kind_within(plain, scan):
                yield Secret(*encoded.span(), kind)


def _each_row(rows: re.Match[str], scan: Scan) -> Iterator[Secret]:
    for row in regex(r"[\w+/=-]{20,}").finditer(rows.string, *rows.span()):
        if kind := _kind_within(decoded_text(row[0]), scan):
            yield Secret(*row.span(), kind)


def _kind_within(plain: str, scan: Scan) -> str | None:
    if not plain:
        return None
    # "user:password" is what Basic authentication encodes.
    is_pair = regex(r"[a-z][\w.@-]{1,40}:(?![0-9a-f-]+$)[^\s:]{8,64}\s?$").match(plain)
    found = scan(plain) or (scan(f"login {plain}") if is_pair else [])
    return f"encoded {found[0].kind.removeprefix('encoded ')}" if found else None
