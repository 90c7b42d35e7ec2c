"""Recognise a token or a private key by its own shape.

A service that the table lacks is guessed from a short prefix and plenty of randomness. The ids of objects
have that shape too, so the prefix, the length or the line has to speak for a token.
"""

import re
from collections.abc import Iterator

from learning_hooks.secrets.cues import Expect
from learning_hooks.secrets.judge import Tie, is_real, names_an_id, speaks_of_access, speaks_of_data
from learning_hooks.secrets.lookalikes import (
    SECRET_PREFIX_WORDS,
    is_generated_name,
    is_object_id,
    is_published,
    is_stand_in,
)
from learning_hooks.secrets.providers import CAPITALS, HEX, MARKED_FORMATS, PREFIXED_FORMATS
from learning_hooks.secrets.randomness import (
    has_both_cases,
    is_hex,
    is_jumbled,
    is_uuid,
    looks_random,
    reads_as_word,
)
from learning_hooks.secrets.text import Secret, Span, Text, regex

_LONGEST_TOKEN = 16000
_ELISIONS = ("...", "…", "***", "•", "[...]")
_WEAK_PREFIXES = ("cio", "oy2", "sk", "LTAI", "AKID", "BSA", "EXO", "4b1d", "s.")
_WRAP = r"[ \\]?\r?\n[ \t>]{0,16}"

_BY_FIRST_LETTERS: dict[str, list[tuple[str, str, str, int]]] = {}
for _kind, _prefixes, _alphabet, _least in PREFIXED_FORMATS:
    for _prefix in _prefixes.split():
        _BY_FIRST_LETTERS.setdefault(_prefix[:2], []).append((_prefix, _kind, _alphabet, _least))

_UNKNOWN_TOKEN = r"""(?x)
    (?<![\w+/.\#-])_{0,2}
    (?![A-Za-z][_-])
    ((?:[a-z][a-z0-9]{0,14}[_-]){1,3} | (?:[A-Z][A-Z0-9]{0,14}[_-]){1,3} | [a-z][a-z0-9]{1,5}\.(?:v\d\.)?
      | [a-z]{2,20}(?:SECRET|TOKEN|KEY)[_-])
    ((?:[A-Za-z0-9]{6,40}\.)?[A-Za-z0-9][\w-]{18,400}[A-Za-z0-9])
"""

_IN_A_LINK = r"""(?:[?&][\w.-]{1,40}=|https?://[^\s"'`()<>@]*+(?<!:))$"""

_OPENING = r"BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?[ -]{0,6}|Private-Lines: \d{1,3}"
# Between rows: line ends, real or escaped, and whatever quotes, indents or concatenates them.
_GAP = r"""(?:\\{1,4}[nr]|<br ?/?>|[\s>"'`,#*|\\]|\+(?=\s)){0,80}+"""
_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}"
_ROW = r"[A-Za-z0-9+/=]{1,20000}+"
_SHORTEST_KEY = 40


def find_tokens(text: Text, runs: list[Span]) -> Iterator[Secret]:
    done = 0
    for start, end in runs:
        if end <= done:
            continue
        start = max(_start_on_line_above(text, start), done)
        found = [*_prefixed(text, start, end), *_marked(text, start, end)] or [*_unknown(text, start, end)]
        for secret in found:
            done = max(done, secret.end)
            yield secret
            if secret.kind == "AWS access key":
                yield from _aws_secret_near(text, secret)


def _start_on_line_above(text: Text, start: int) -> int:
    """Where a token would begin if it were wrapped so early that its first line is no run."""
    above = text.raw[max(start - 40, 0) : start]
    if "\n" in above and (head := regex(rf"[\w.-]{{3,20}}(?={_WRAP}\Z)").search(above)):
        return start - len(above) + head.start()
    return start


def _prefixed(text: Text, start: int, end: int) -> Iterator[Secret]:
    done = start
    # In a long stretch of base64, a short prefix turns up after a slash by chance.
    is_blob = end - start > 300 and text.raw.count("/", start, end) * 25 < end - start
    boundary = r"(?<![A-Za-z0-9+/])[A-Za-z0-9]{2}" if is_blob else r"(?<![A-Za-z0-9])[A-Za-z0-9][\w/.]"
    for word in regex(f"(?=({boundary}))").finditer(text.raw, start, end):
        at = word.start()
        rows = [row for row in _BY_FIRST_LETTERS.get(word[1], ()) if text.raw.startswith(row[0], at)]
        if at < done or not rows:
            continue
        for prefix, kind, alphabet, least in sorted(rows, reverse=True):
            text.allowance.spend(6)
            body, body_end = _body(text, at, at + len(prefix), alphabet, least)
            if len(body) > 200:
                done = body_end
            if _is_issued(text, prefix, body, body_end, alphabet, least) and not _is_web_key(
                text, prefix, at
            ):
                done = body_end
                yield Secret(
                    _start_of_brand(text, at) if prefix.startswith(("sk_", "secret_")) else at, body_end, kind
                )
                break


def _start_of_brand(text: Text, at: int) -> int:
    """Many services put their own name before `sk_` or `secret_`, and it is part of the token."""
    brand = regex(r"[a-z][a-z0-9]{1,14}_$").search(text.raw, max(at - 16, 0), at)
    return brand.start() if brand else at


def _body(text: Text, token_start: int, start: int, alphabet: str, least: int) -> tuple[str, int]:
    """What follows a prefix, joined across wrapped lines, and where it ends."""
    characters = regex(f"[{alphabet}]{{0,{_LONGEST_TOKEN}}}")
    body, end = "", start
    if first := characters.match(text.raw, start):
        body, end = first[0], first.end()
    while len(body) < _LONGEST_TOKEN and (wrap := regex(_WRAP).match(text.raw, end)):
        more = characters.match(text.raw, wrap.end())
        if not more or not _continues_a_token(text, more, body, least):
            break
        body, end = body + more[0], more.end()
    trimmed = body.partition("...")[0].removesuffix(".md").rstrip(".")
    if text.raw[token_start - 1 : token_start] == "_":  # emphasis
        trimmed = trimmed.removesuffix("_").removesuffix("_")
    if trimmed.endswith("--") and text.raw.startswith(">", end):  # an HTML comment
        trimmed = trimmed[:-2]
    return trimmed, end - (len(body) - len(trimmed))


def _continues_a_token(text: Text, line: re.Match[str], body: str, least: int) -> bool:
    more = line[0].rstrip(".=")
    if text.raw.startswith(("=", ":", "_", "-"), line.end()) or "=" in more:
        return False
    if any(len(row[0]) > 2 and more.startswith(row[0]) for row in _BY_FIRST_LETTERS.get(more[:2], ())):
        return False
    # After a token that could be whole, `python3` or a commit's id is the next line of a script.
    if len(body) >= least and not has_both_cases(more) and (has_both_cases(body) or len(more) < 16):
        return False
    if len(more) >= 8:
        return looks_random(more)
    return (
        more.isalnum()
        and not more.isdigit()
        and not (more.isalpha() and (more.isupper() or more[1:] == more[1:].lower()))
    )


def _is_issued(text: Text, prefix: str, body: str, end: int, alphabet: str, least: int) -> bool:
    if len(body) < least or text.lower[end : end + 1].isalnum():
        return False
    if text.raw.startswith(_ELISIONS, end) and len(body) < 32:
        return False
    # A prefix of a few letters proves little, so the length has to be close as well.
    if prefix.isalnum() and len(prefix) <= 4 and alphabet in (HEX, CAPITALS) and len(body) > least:
        return False
    if prefix in _WEAK_PREFIXES and len(body) > least + 4:
        return False
    if prefix in _WEAK_PREFIXES:
        return looks_random(body) and not is_stand_in(body) and (prefix != "s." or is_jumbled(body))
    is_numbered = sum(map(str.isdigit, body)) >= 24 or (len(prefix) > 8 and is_hex(body))
    is_random = (
        alphabet == CAPITALS
        or is_numbered
        or looks_random(body)
        or (len(body) > 40 and looks_random(body[-32:]))
    )
    return is_random and not is_stand_in(body)


def _is_web_key(text: Text, prefix: str, at: int) -> bool:
    """A Firebase web configuration is public, although its key has the shape of any other from Google."""
    if prefix != "AIza":
        return False
    around = text.lower[max(at - 200, 0) : at + 240]
    return "authdomain" in around or "firebaseconfig" in around or "public_firebase" in around


def _marked(text: Text, start: int, end: int) -> Iterator[Secret]:
    reach = text.raw[max(start - 20, 0) : end]
    for kind, mark, pattern in MARKED_FORMATS:
        if mark in reach:
            boundary = r"(?<![A-Za-z0-9])"
            for match in regex(boundary + pattern).finditer(text.raw, max(start - 20, 0), end):
                if not is_stand_in(match[0]) and not is_published(match[0]):
                    yield Secret(*match.span(), kind)


def _aws_secret_near(text: Text, key_id: Secret) -> Iterator[Secret]:
    """An AWS secret key has no prefix, but seldom travels far from its id."""
    forty = regex(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40}(?![A-Za-z0-9+/=])")
    end = key_id.end + 200
    for match in forty.finditer(text.raw, key_id.end, end):
        if match.end() < end and not is_hex(match[0]) and is_real(match[0], Expect.TOKEN, Tie.STATED):
            yield Secret(*match.span(), "AWS secret key")
            return


def _unknown(text: Text, start: int, end: int) -> Iterator[Secret]:
    for match in regex(_UNKNOWN_TOKEN).finditer(text.raw, start, end):
        text.allowance.spend(40)
        prefix, body = match.groups()
        words = regex("[a-z0-9]+").findall(prefix.lower())
        value, span = prefix + body, (match.start(1), match.end())
        is_part_of_more = regex(r"[/+=…]|\.[\w.]").match(text.raw, match.end())
        is_public = not {"pk", "pub", "public", "publishable"}.isdisjoint(words)
        # Links are full of ids, and the readers of labels and URLs know the parts that are none.
        is_in_link = not any(map(_is_telling, words)) and regex(_IN_A_LINK).search(text.before(span[0], 300))
        is_id = is_object_id(value) or is_object_id(f"{words[-1]}_") or is_generated_name(body)
        if is_part_of_more or is_public or is_in_link or is_id or not _has_evidence(text, span, words, body):
            continue
        if is_real(value, Expect.TOKEN, Tie.STATED) and not names_an_id(text, span[0]):
            yield Secret(*span, "token of an unknown service")


def _has_evidence(text: Text, span: tuple[int, int], words: list[str], body: str) -> bool:
    longest = max(body.replace("_", "-").split("-"), key=len)
    is_one_case = body in (body.lower(), body.upper())
    joint = text.raw[span[1] - len(body) - 1]
    is_hyphenated = joint == "-"
    if is_uuid(text.raw[span[1] - 36 : span[1]]):
        return not SECRET_PREFIX_WORDS.isdisjoint(words)
    if not looks_random(body) or (joint == "." and (is_one_case or len(longest) < 32)):
        return False
    # `auth-gateway-…` and `api-build-…` name deployments: there the telling word has to come last.
    if any(map(_is_telling, words[-1:] if is_hyphenated and is_one_case else words)):
        is_commit = is_hyphenated and words == ["api"] and len(body) == 40 and is_hex(body)
        return (len(longest) >= 16 or not is_one_case) and not is_commit
    if len(body) < 30 or len(longest) < 16 or speaks_of_data(text, *span):
        return False
    if _spells_out(text.raw[text.line_start(span[0], 24) : span[0]], words[0]):
        return False
    if not is_one_case:  # URL-safe base64 opens with two letters and a joint now and then.
        return len(words[0]) > 2 or longest == body
    if is_hyphenated and (is_hex(longest) or any(len(word) > 4 and reads_as_word(word) for word in words)):
        return False  # a digest in a name
    is_word = len(words[0]) > 4 and reads_as_word(words[0])
    # Thirty-two hex digits are a UUID more often than a token.
    return (len(body) > 32 and not is_word) or speaks_of_access(text, *span)


def _is_telling(word: str) -> bool:
    return word in SECRET_PREFIX_WORDS or word.endswith(("key", "token", "secret"))


def _spells_out(lead: str, prefix: str) -> bool:
    """Whether the noun before a value is what its prefix shortens, as in "shipment `shp_…`"."""
    noun = lead.rstrip(" `\"'*:=(").removesuffix(" is").removesuffix(" was").rpartition(" ")[2]
    letters = iter(noun)
    is_common_noun = noun.isalpha() and noun.islower()
    return is_common_noun and noun[0] == prefix[0] and all(letter in letters for letter in prefix)


def find_private_keys(text: Text) -> Iterator[Secret]:
    for opening in regex(_OPENING).finditer(text.raw):
        first = regex(rf"(?:{_GAP}{_HEADER}){{0,4}}{_GAP}({_ROW})").match(text.raw, opening.end())
        if not first or len(first[1]) < 16:
            continue
        rows, end = [first[1]], first.end()
        while row := regex(rf"{_GAP}({_ROW})").match(text.raw, end):
            is_last = text.lower.find("--end", row.end(), row.end() + 40) >= 0
            if row[1] == "BEGIN" or (len(row[1]) < 16 and not is_last):
                break
            rows.append(row[1])
            end = row.end()
        material = "".join(rows)
        # The first row is mostly a header that every key of its type shares.
        is_cut_short = len(material) < 100 and "..." in text.raw[end : end + 20].replace("…", "...")
        if len(material) >= _SHORTEST_KEY and not is_cut_short and _is_real(material):
            yield Secret(first.start(1), end, "private key")


def _is_real(material: str) -> bool:
    middle = material[len(material) // 2 - 20 :][:120]
    return looks_random(middle) and not is_stand_in(middle.replace("A", ""))
