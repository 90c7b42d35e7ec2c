"""See through base64 and hex: what a run encodes is scanned too."""

import binascii
import re
from collections.abc import Callable, Iterator

from learning_hooks.secrets.randomness import is_hex
from learning_hooks.secrets.text import Secret, Span, Text, regex

ScanFunction = Callable[[str], list[Secret]]

_STANDARD_ALPHABET = str.maketrans("-_", "+/")
_ENCODED = r"""(?x)
    [A-Za-z0-9+/_-]{20,}+
    (?:\r?\n[ \t>]{0,12}(?:[A-Za-z0-9+/]{20,}+|[A-Za-z0-9+/]{1,19}+(?==|\r?\n```)))*+  # wrapped rows
    ={0,2}
"""
_USER_AND_PASSWORD = r"[a-z][\w.@-]{1,40}:(?![0-9a-f-]+$)[^\s:]{8,64}\s?$"  # as Basic authentication has it


def decode_text(value: str) -> str:
    """Return the text that a value encodes, or nothing if it encodes bytes or is no encoding at all."""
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


def find_encoded(text: Text, runs: list[Span], scan: ScanFunction) -> Iterator[Secret]:
    done = 0
    for start, end in runs:
        while True:
            head = regex(r"[\w+/-]{20}").search(text.raw, max(start, done), end)
            if not head:
                break
            rows = regex(_ENCODED).match(text.raw, head.start()) or head
            done = rows.end()
            yield from _find_in_rows(rows, scan)


def _find_in_rows(rows: re.Match[str], scan: ScanFunction) -> Iterator[Secret]:
    """Read the rows as one wrapped value. If they encode nothing together, read each on its own."""
    plain = decode_text("".join(rows[0].replace(">", "").split()))
    if plain:
        yield from _find_within(rows.span(), plain, scan)
    elif "\n" in rows[0]:
        for row in regex(r"[\w+/=-]{20,}").finditer(rows.string, rows.start(), rows.end()):
            yield from _find_within(row.span(), decode_text(row[0]), scan)


def _find_within(span: Span, plain: str, scan: ScanFunction) -> Iterator[Secret]:
    """The whole of `span` is a secret if `plain`, which it encodes, holds one."""
    if not plain:
        return
    secrets = scan(plain)
    if not secrets and regex(_USER_AND_PASSWORD).match(plain):
        secrets = scan(f"login {plain}")
    if secrets:
        yield Secret(*span, f"encoded {secrets[0].kind.removeprefix('encoded ')}")
