"""Guess the token of a service that the table lacks, from a short prefix and plenty of randomness.

The ids of objects have that shape too, so the prefix, the length or the line has to speak for a token.
"""

from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.secrets.judge import Tie, is_commit, is_real
from learning_hooks.secrets.lookalikes import (
    SECRET_PREFIX_WORDS,
    has_public_prefix,
    is_generated_name,
    is_object_id,
)
from learning_hooks.secrets.names import Expect
from learning_hooks.secrets.randomness import (
    has_both_cases,
    is_hex,
    is_uuid,
    looks_random,
    reads_as_word,
    split_stretches,
)
from learning_hooks.secrets.surroundings import is_called_an_id, speaks_of_access, speaks_of_data
from learning_hooks.secrets.text import Secret, Text, regex

_UNKNOWN_TOKEN = r"""(?x)
    (?<![\w+/.\#-])
    (?:(?<=\\)n)?  # the end of an escaped line break
    _{0,2}
    (?![A-Za-z][_-])
    ((?:[a-z][a-z0-9]{0,14}[_-]){1,3} | (?:[A-Z][A-Z0-9]{0,14}[_-]){1,3} | [a-z][a-z0-9]{1,5}\.(?:v\d\.)?
      | [a-z]{2,20}(?:SECRET|TOKEN|KEY)[_-])
    ((?:[A-Za-z0-9]{6,40}\.)?[A-Za-z0-9][\w-]{18,400}[A-Za-z0-9])
"""

_IN_A_LINK = r"""(?:[?&][\w.-]{1,40}=|https?://[^\s"'`()<>@]*+(?<!:))$"""


class _Candidate(NamedTuple):
    start: int
    end: int
    prefix: str  # with the mark that joins it to the body
    words: list[str]  # of the prefix, in lower case
    body: str


def find_unknown_tokens(text: Text, start: int, end: int) -> Iterator[Secret]:
    for match in regex(_UNKNOWN_TOKEN).finditer(text.raw, start, end):
        text.allowance.spend(40)
        prefix, body = match.groups()
        candidate = _Candidate(match.start(1), match.end(), prefix, split_stretches(prefix.lower()), body)
        if _is_something_else(text, candidate) or not _has_evidence(text, candidate):
            continue
        if is_real(prefix + body, Expect.TOKEN, Tie.STATED) and not is_called_an_id(text, candidate.start):
            yield Secret(candidate.start, candidate.end, "token of an unknown service")


def _is_something_else(text: Text, candidate: _Candidate) -> bool:
    start, end, prefix, words, body = candidate
    is_part_of_more = regex(r"[/+=…]|\.[\w.]").match(text.raw, end)
    if is_part_of_more or has_public_prefix(words):
        return True
    # Links are full of ids, and the readers of labels and URLs know the parts that are none.
    if not any(map(_is_telling, words)) and regex(_IN_A_LINK).search(text.before(start, 300)):
        return True
    return is_object_id(prefix + body) or is_object_id(f"{words[-1]}_") or is_generated_name(body)


def _has_evidence(text: Text, candidate: _Candidate) -> bool:
    _, end, prefix, words, body = candidate
    if is_uuid(text.raw[end - 36 : end]):
        return not SECRET_PREFIX_WORDS.isdisjoint(words)
    longest = max(body.replace("_", "-").split("-"), key=len)
    is_mixed = has_both_cases(body)
    if not looks_random(body) or (prefix.endswith(".") and (not is_mixed or len(longest) < 32)):
        return False
    # `auth-gateway-…` and `api-build-…` name deployments: there the telling word has to come last.
    if prefix.endswith("-") and not is_mixed:
        words = words[-1:]
    if any(map(_is_telling, words)):
        is_named_commit = prefix.lower() == "api-" and is_commit(body)
        return (len(longest) >= 16 or is_mixed) and not is_named_commit
    return _is_convincing_alone(text, candidate, longest)


def _is_convincing_alone(text: Text, candidate: _Candidate, longest: str) -> bool:
    """Judge a candidate whose prefix says nothing. `longest` is the longest part of its body."""
    start, end, prefix, words, body = candidate
    if len(body) < 30 or len(longest) < 16 or speaks_of_data(text, start, end):
        return False
    if _is_spelt_out(words[0], text.raw[text.line_start(start, 24) : start]):
        return False
    if has_both_cases(body):  # URL-safe base64 opens with two letters and a joint now and then.
        return len(words[0]) > 2 or longest == body
    if prefix.endswith("-") and (is_hex(longest) or any(map(_is_long_word, words))):
        return False  # a digest in a name
    # Thirty-two hex digits are a UUID more often than a token.
    return (len(body) > 32 and not _is_long_word(words[0])) or speaks_of_access(text, start, end)


def _is_telling(word: str) -> bool:
    return word in SECRET_PREFIX_WORDS or word.endswith(("key", "token", "secret"))


def _is_long_word(word: str) -> bool:
    return len(word) > 4 and reads_as_word(word)


def _is_spelt_out(prefix: str, lead: str) -> bool:
    """Tell whether the noun before a value is what its prefix shortens, as in "shipment `shp_…`"."""
    noun = lead.rstrip(" `\"'*:=(").removesuffix(" is").removesuffix(" was").rpartition(" ")[2]
    if not noun.isalpha() or not noun.islower() or noun[0] != prefix[0]:
        return False
    unread = iter(noun)  # Each test moves it on, so the letters must come in order.
    return all(letter in unread for letter in prefix)
