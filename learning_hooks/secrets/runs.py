"""Find the runs of a text: the long stretches of a token's characters that have a random part.

Most notes have none, and so skip every check for a token.
"""

from learning_hooks.core.edits import merge_spans
from learning_hooks.secrets.randomness import looks_random
from learning_hooks.secrets.text import ALPHANUMERIC, LOWER, Span, Text, regex

# Short words and numbers joined by marks, as in most paths and long names: no token, and no label.
PLAIN_NAME = (
    r"(?:[/._-]{0,2}+"
    r"(?:[a-z]{1,18}+|\d{1,15}+|[A-Z]{1,15}+"
    r"|[a-z]{0,12}+(?:[A-Z][a-z]{2,14}+)++|[a-z]{1,4}+\d\d?[a-z]{0,3}+)"  # camelCase, i18n
    r"(?![^\W_])){1,60}+(?![\w+-])|-++(?![\w+])"
)
# In tokens that are short, or whose dots and tildes may leave no long stretch.
RUN_MARKS = ("8Q~", "xoxs-", "xoxo-", "tfp_", "pscale_", "FLWSECK")

_SHORTEST_RUN = "a" * 20  # in a text's outline
_SHORTEST_MARKED_RUN = 24
_WIDE_ALPHABET = ALPHANUMERIC + "_-+/=.~:$"
_WIDEST_HEAD = 120
_WORD_CHARACTERS = (LOWER + "_-").encode()


def find_runs(text: Text, marks: list[Span]) -> list[Span]:
    """Return the runs in order. `marks` are the places of RUN_MARKS, which make a run of what holds them."""
    return merge_spans([*_find_random_runs(text), *_find_marked_runs(text, marks)])


def _find_random_runs(text: Text) -> list[Span]:
    runs: list[Span] = []
    floor = 0
    start = text.outline.find(_SHORTEST_RUN)
    while start >= 0:
        name = regex(PLAIN_NAME).match(text.raw, start)
        word = name or regex("a+").match(text.outline, start)
        end = word.end() if word else start + len(_SHORTEST_RUN)
        if not name and _has_random_part(text.raw[start:end]):
            text.allowance.spend(5)
            start, end = _widen(text, start, end, floor)
            runs.append((start, end))
            floor = end
        start = text.outline.find(_SHORTEST_RUN, end)
    return runs


def _find_marked_runs(text: Text, marks: list[Span]) -> list[Span]:
    runs = []
    floor = 0
    for start, end in marks:
        if start < floor:
            continue
        start, end = _widen(text, start, end, floor)
        floor = end
        if end - start >= _SHORTEST_MARKED_RUN:
            runs.append((start, end))
    return runs


def _widen(text: Text, start: int, end: int, floor: int) -> Span:
    """Take in the dots, slashes and the like on both sides, but nothing before `floor`."""
    floor = max(start - _WIDEST_HEAD, floor)
    start = floor + len(text.raw[floor:start].rstrip(_WIDE_ALPHABET))
    tail = regex(r"[\w+/=.~:-]+").match(text.raw, end)
    if tail:
        end = tail.end()
    return start, end


def _has_random_part(word: str) -> bool:
    capitals_and_digits = word.encode().translate(None, _WORD_CHARACTERS)
    is_camel_case = len(capitals_and_digits) * 4 < len(word) < 60 and capitals_and_digits.isalpha()
    if len(capitals_and_digits) < 3 or is_camel_case:
        return False
    parts = word.replace("_", "-").split("-")
    longest = max(parts, key=len)
    if len(longest) == 20 and longest.isupper() and longest[0] == "A" and not longest.isalpha():
        return True  # In the id of an AWS key, capitals spell words by chance.
    if len(longest) >= 16:
        return looks_random(longest) or looks_random(word)
    odd_parts = [part for part in parts if not part.isdigit() and not _is_plain_word(part)]
    return sum(map(len, odd_parts)) >= 10 and (looks_random(word[-40:]) or looks_random(word))


def _is_plain_word(part: str) -> bool:
    return part.isalpha() and (part.isupper() or part[1:].islower())
