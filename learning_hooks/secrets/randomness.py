"""Tell machine-made strings from words and from filler typed by hand, and find the long ones in a text.

Most notes have no such run, and so skip every token check.
"""

from functools import lru_cache
from itertools import pairwise

from learning_hooks.core.edits import merged_spans
from learning_hooks.secrets.text import ALPHANUMERIC, LOWER, Span, Text, regex

# The letters that commonly follow each letter in English and in identifiers.
# Half of all pairs are missing, so random letters seldom form a long stretch of them.
_FOLLOWERS = {
    "a": "bcdfgiklmnprstuvwxyz", "b": "aeijlorsuy", "c": "acehiklortuy", "d": "abdegilorsuy",
    "e": "abcdefgilmnopqrstuvwxy", "f": "aefilortuy", "g": "aeghilnorsu", "h": "aeiortuy",
    "i": "abcdefgklmnoprstvxz", "j": "aeosu", "k": "aeisu", "l": "adefilopstuvy", "m": "abeilmopsuy",
    "n": "acdefgiklnopstuvy", "o": "abcdfgijklmnoprstuvwxy", "p": "adehiloprstuy", "q": "lu",
    "r": "abcdefgiklmnoprstuvy", "s": "acehiklmnopqstuwy", "t": "acehilmoprstuwy",
    "u": "abcdefgilmnprst", "v": "aeio", "w": "aehinors", "x": "acepit", "y": "elmnopst", "z": "aeio",
}  # fmt: skip
_SHORTEST_JUDGED = 8
_SHORTEST_RUN = "a" * 20
_WIDE_ALPHABET = ALPHANUMERIC + "_-+/=.~:$"
# Short words and numbers joined by marks, as in most paths and long names: no token, and no label.
PLAIN_NAME = (
    r"(?:[/._-]{0,2}+"
    r"(?:[a-z]{1,18}+|\d{1,15}+|[A-Z]{1,15}+"
    r"|[a-z]{0,12}+(?:[A-Z][a-z]{2,14}+)++|[a-z]{1,4}+\d\d?[a-z]{0,3}+)"  # camelCase, i18n
    r"(?![^\W_])){1,60}+(?![\w+-])|-++(?![\w+])"
)
# In tokens that are short, or whose dots and tildes may leave no long stretch.
RUN_MARKS = ("8Q~", "xoxs-", "xoxo-", "tfp_", "pscale_", "FLWSECK")
_WIDEST_HEAD = 120
_WITHOUT_WORD_CHARACTERS = (LOWER + "_-").encode()


def pieces(value: str) -> list[str]:
    """Split into words and numbers: `getHTTPToken_2` has get, HTTP, Token and 2."""
    return regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+").findall(value)


def is_hex(value: str) -> bool:
    return not value.strip("0123456789abcdef") or not value.strip("0123456789ABCDEF")


def has_both_cases(value: str) -> bool:
    return value not in (value.lower(), value.upper())


def is_uuid(value: str) -> bool:
    return len(value) == 36 and value[8:24:5] == "----" and is_hex(value.replace("-", ""))


def reads_as_word(piece: str) -> bool:
    """Whether letters could be a word, or two run together."""
    word = piece.lower()
    if len(word) < 3 or not word.isalpha() or not any(vowel in word for vowel in "aeiouy"):
        return False
    odd_pairs = sum(second not in _FOLLOWERS[first] for first, second in pairwise(word))
    return odd_pairs <= len(word) // 6


@lru_cache(maxsize=256)
def looks_random(value: str) -> bool:
    """Whether a generator, not a person, chose these characters."""
    value = value[:200]
    if len(value) < _SHORTEST_JUDGED:
        return False
    if is_uuid(value) or (len(value) >= 16 and is_hex(value)):
        return not value.isdigit()
    parts = pieces(value)
    size = sum(map(len, parts))
    # Three letters make a word by chance too often to count in full.
    in_words = sum(
        len(part) if len(part) > 3 else 2 for part in parts if len(part) > 2 and reads_as_word(part)
    )
    if size < _SHORTEST_JUDGED or in_words * 2 > size:
        return False
    # Dates, versions and model names have few words too, but only short stretches between separators.
    stretches = regex(r"[A-Za-z0-9]+").findall(value)
    if len(stretches) == 1:
        return not value.isdigit()
    jumbled = sum(len(s) for s in stretches if len(s) > 3 and not s.isdigit() and not reads_as_word(s))
    return jumbled >= _SHORTEST_JUDGED and jumbled * 5 >= size * 2


def is_jumbled(value: str) -> bool:
    """Whether letters, capitals and digits alternate too often for a name: `k8Zq3x`, not `ed25519Seed`."""
    parts = pieces(value)
    return len(parts) * 3 >= sum(map(len, parts)) and looks_random(value)


def is_filler(value: str) -> bool:
    """Whether most of a value repeats or counts: `xxxx`, `abcd1234`, `a1b2c3`, `deadbeefdeadbeef`."""
    codes = value[:200].lower().encode("ascii", "ignore")
    for step in (1, 2, 3):
        expected = sum(0 <= later - code <= 1 for code, later in zip(codes, codes[step:], strict=False))
        if expected * 5 >= (len(codes) - step) * (3 if step == 1 else 4):
            return True
    return len(codes) >= 16 and codes.count(codes[-4:]) * 8 > len(codes) + 4


def find_runs(text: Text, marks: list[Span]) -> list[Span]:
    """Each stretch of the characters that tokens are made of which has a random part, or one of the marks."""
    runs: list[Span] = []
    plain_name = regex(PLAIN_NAME).match
    end = 0
    while (start := text.outline.find(_SHORTEST_RUN, end)) >= 0:
        if name := plain_name(text.raw, start):
            end = name.end()
            continue
        word = regex("a+").match(text.outline, start)
        end = word.end() if word else start + len(_SHORTEST_RUN)
        if _has_random_part(text.raw[start:end]):
            text.allowance.spend(5)
            runs.append(_widened(text, start, end, runs))
            end = runs[-1][1]
    marked: list[Span] = []
    for start, end in marks:
        if not marked or start >= marked[-1][1]:
            marked.append(_widened(text, start, end, marked))
    return merged_spans([*runs, *(run for run in marked if run[1] - run[0] >= 24)]) if marked else runs


def _widened(text: Text, start: int, end: int, earlier: list[Span]) -> Span:
    floor = max(start - _WIDEST_HEAD, earlier[-1][1] if earlier else 0)
    tail = regex(r"[\w+/=.~:-]+").match(text.raw, end)
    return floor + len(text.raw[floor:start].rstrip(_WIDE_ALPHABET)), tail.end() if tail else end


def _has_random_part(word: str) -> bool:
    # A cheap refusal first, for names in camel case.
    marks = word.encode().translate(None, _WITHOUT_WORD_CHARACTERS)
    if len(marks) < 3 or (len(marks) * 4 < len(word) and marks.isalpha() and len(word) < 60):
        return False
    parts = word.replace("_", "-").split("-")
    longest = max(parts, key=len)
    if len(longest) == 20 and longest.isupper() and longest[0] == "A" and not longest.isalpha():
        return True  # In the id of an AWS key, capitals spell words by chance.
    if len(longest) < 16 and sum(len(p) for p in parts if not p.isdigit() and not _is_plain_word(p)) < 10:
        return False
    return looks_random(longest if len(longest) >= 16 else word[-40:]) or looks_random(word)


def _is_plain_word(part: str) -> bool:
    return part.isalpha() and (part.isupper() or part[1:].islower())
