"""Recognise the token of a known service by its own shape."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.lookalikes import is_published, is_stand_in
from learning_hooks.secrets.names import Expect
from learning_hooks.secrets.providers import CAPITALS, HEX, MARKED_FORMATS, PREFIXED_FORMATS
from learning_hooks.secrets.randomness import has_both_cases, is_hex, is_jumbled, looks_random
from learning_hooks.secrets.text import Secret, Span, Text, regex
from learning_hooks.secrets.unknown_tokens import find_unknown_tokens

_LONGEST_TOKEN = 16000
_ELISIONS = ("...", "…", "***", "•", "[...]")
_WEAK_PREFIXES = ("cio", "oy2", "sk", "LTAI", "AKID", "BSA", "EXO", "4b1d", "s.")
_WRAP = r"[ \\]?\r?\n[ \t>]{0,16}"
_START_OF_A_WORD = r"(?<![A-Za-z0-9])(?=([A-Za-z0-9][\w/.]))"
# In a long stretch of base64, a short prefix turns up after a slash by chance.
_START_OF_A_WORD_IN_BASE64 = r"(?<![A-Za-z0-9+/])(?=([A-Za-z0-9]{2}))"
_AWS_SECRET_KEY = r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40}(?![A-Za-z0-9+/=])"


class _Format(NamedTuple):
    prefix: str
    kind: str
    alphabet: str
    least_length: int  # of what follows the prefix


@cache
def _index_formats() -> dict[str, list[_Format]]:
    """Group the formats by their first two characters. Of two prefixes that agree, the longer is first."""
    formats = []
    for kind, prefixes, alphabet, least_length in PREFIXED_FORMATS:
        formats += [_Format(prefix, kind, alphabet, least_length) for prefix in prefixes.split()]
    index: dict[str, list[_Format]] = {}
    for form in sorted(formats, reverse=True):
        index.setdefault(form.prefix[:2], []).append(form)
    return index


def _list_formats_at(raw: str, at: int) -> list[_Format]:
    candidates = _index_formats().get(raw[at : at + 2], [])
    return [form for form in candidates if raw.startswith(form.prefix, at)]


def find_tokens(text: Text, runs: list[Span]) -> Iterator[Secret]:
    done = 0
    for start, end in runs:
        if end <= done:
            continue
        start = max(_find_start_on_line_above(text, start), done)
        tokens = [*_find_prefixed(text, start, end), *_find_marked(text, start, end)]
        if not tokens:
            tokens = list(find_unknown_tokens(text, start, end))
        for token in tokens:
            done = max(done, token.end)
            yield token
            if token.kind == "AWS access key":
                yield from _find_aws_secret(text, token)


def _find_start_on_line_above(text: Text, start: int) -> int:
    """Return where a token would begin if it were wrapped so early that its first line is no run."""
    head = regex(rf"[\w.-]{{3,20}}(?={_WRAP}\Z)").search(text.raw, max(start - 40, 0), start)
    return head.start() if head else start


def _find_prefixed(text: Text, start: int, end: int) -> Iterator[Secret]:
    is_base64 = end - start > 300 and text.raw.count("/", start, end) * 25 < end - start
    word_start = _START_OF_A_WORD_IN_BASE64 if is_base64 else _START_OF_A_WORD
    done = start
    for word in regex(word_start).finditer(text.raw, start, end):
        at = word.start()
        if at < done:
            continue
        for form in _list_formats_at(text.raw, at):
            text.allowance.spend(6)
            body, body_end = _read_body(text, at, form)
            if len(body) > 200:
                done = body_end  # Rereading so long a body would be slow.
            if _is_issued(text, form, body, body_end) and not _is_web_key(text, form, at):
                done = body_end
                yield Secret(_find_start_of_brand(text, form, at), body_end, form.kind)
                break


def _find_start_of_brand(text: Text, form: _Format, at: int) -> int:
    """Many services put their own name before `sk_` or `secret_`, and it is part of the token."""
    if not form.prefix.startswith(("sk_", "secret_")):
        return at
    brand = regex(r"[a-z][a-z0-9]{1,14}_$").search(text.raw, max(at - 16, 0), at)
    return brand.start() if brand else at


def _read_body(text: Text, token_start: int, form: _Format) -> tuple[str, int]:
    """Return what follows the prefix, joined across wrapped lines, and where it ends."""
    characters = regex(f"[{form.alphabet}]{{0,{_LONGEST_TOKEN}}}")
    body = ""
    end = token_start + len(form.prefix)
    line = characters.match(text.raw, end)
    while line:
        body += line[0]
        end = line.end()
        wrap = regex(_WRAP).match(text.raw, end)
        if not wrap or len(body) >= _LONGEST_TOKEN:
            break
        line = characters.match(text.raw, wrap.end())
        if line and not _continues_a_token(text, line, body, form):
            break

    trimmed = body.partition("...")[0].removesuffix(".md").rstrip(".")
    if text.raw.endswith("_", 0, token_start):  # emphasis
        trimmed = trimmed.removesuffix("_").removesuffix("_")
    if text.raw.startswith(">", end):  # an HTML comment
        trimmed = trimmed.removesuffix("--")
    return trimmed, end - (len(body) - len(trimmed))


def _continues_a_token(text: Text, line: re.Match[str], body: str, form: _Format) -> bool:
    """Tell whether the start of the next line is the rest of the token whose `body` has been read so far."""
    rest = line[0].rstrip(".=")
    is_a_name = text.raw.startswith(("=", ":", "_", "-"), line.end()) or "=" in rest
    is_another_token = any(len(other.prefix) > 2 for other in _list_formats_at(rest, 0))
    if is_a_name or is_another_token:
        return False
    # After a token that could be whole, `python3` or a commit's id is the next line of a script.
    is_in_style = has_both_cases(rest) or (not has_both_cases(body) and len(rest) >= 16)
    if len(body) >= form.least_length and not is_in_style:
        return False
    if len(rest) >= 8:
        return looks_random(rest)
    is_a_word = rest.isalpha() and (rest.isupper() or rest[1:] == rest[1:].lower())
    return rest.isalnum() and not rest.isdigit() and not is_a_word


def _is_issued(text: Text, form: _Format, body: str, end: int) -> bool:
    """Tell whether a service could have issued this body, and it is whole."""
    prefix, _, alphabet, least_length = form
    is_cut_short = text.raw.startswith(_ELISIONS, end) and len(body) < 32
    if len(body) < least_length or text.lower[end : end + 1].isalnum() or is_cut_short or is_stand_in(body):
        return False
    # A prefix of a few letters proves little, so the length has to be close as well.
    if prefix.isalnum() and len(prefix) <= 4 and alphabet in (HEX, CAPITALS) and len(body) > least_length:
        return False
    if prefix in _WEAK_PREFIXES:
        return len(body) <= least_length + 4 and looks_random(body) and (prefix != "s." or is_jumbled(body))
    digit_count = len(regex(r"\d").findall(body))
    if alphabet == CAPITALS or digit_count >= 24 or (len(prefix) > 8 and is_hex(body)):
        return True
    return looks_random(body) or (len(body) > 40 and looks_random(body[-32:]))


def _is_web_key(text: Text, form: _Format, at: int) -> bool:
    """A Firebase web configuration is public, although its key has the shape of any other from Google."""
    if form.prefix != "AIza":
        return False
    around = text.lower[max(at - 200, 0) : at + 240]
    return "authdomain" in around or "firebaseconfig" in around or "public_firebase" in around


def _find_marked(text: Text, start: int, end: int) -> Iterator[Secret]:
    start = max(start - 20, 0)
    stretch = text.raw[start:end]
    for kind, mark, pattern in MARKED_FORMATS:
        if mark not in stretch:
            continue
        for token in regex(rf"(?<![A-Za-z0-9]){pattern}").finditer(text.raw, start, end):
            if not is_stand_in(token[0]) and not is_published(token[0]):
                yield Secret(token.start(), token.end(), kind)


def _find_aws_secret(text: Text, key_id: Secret) -> Iterator[Secret]:
    """An AWS secret key has no prefix, but seldom travels far from its id."""
    end = key_id.end + 200
    for key in regex(_AWS_SECRET_KEY).finditer(text.raw, key_id.end, end):
        if key.end() < end and not is_hex(key[0]) and is_real(key[0], Expect.TOKEN, Tie.STATED):
            yield Secret(key.start(), key.end(), "AWS secret key")
            return
