"""Tell machine-made strings from words, and from filler that was typed by hand."""

from functools import lru_cache
from itertools import pairwise

from learning_hooks.secrets.text import regex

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
_LONGEST_JUDGED = 200


def split_pieces(value: str) -> list[str]:
    """Split into words and numbers: `getHTTPToken_2` has get, HTTP, Token and 2."""
    return regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+").findall(value)


def split_stretches(value: str) -> list[str]:
    """Split at everything but letters and digits: `getHTTPToken_2` has getHTTPToken and 2."""
    return regex(r"[A-Za-z0-9]+").findall(value)


def is_hex(value: str) -> bool:
    return not value.strip("0123456789abcdef") or not value.strip("0123456789ABCDEF")


def is_uuid(value: str) -> bool:
    return len(value) == 36 and value[8:24:5] == "----" and is_hex(value.replace("-", ""))


def has_both_cases(value: str) -> bool:
    return value not in (value.lower(), value.upper())


def reads_as_word(piece: str) -> bool:
    """Tell whether letters could be a word, or two run together."""
    word = piece.lower()
    if len(word) < 3 or not word.isalpha() or not any(vowel in word for vowel in "aeiouy"):
        return False
    odd_pairs = [first + second for first, second in pairwise(word) if second not in _FOLLOWERS[first]]
    return len(odd_pairs) <= len(word) // 6


@lru_cache(maxsize=256)
def looks_random(value: str) -> bool:
    """Tell whether a generator, and not a person, chose these characters."""
    value = value[:_LONGEST_JUDGED]
    if len(value) < _SHORTEST_JUDGED or value.isdigit():
        return False
    if is_uuid(value) or (len(value) >= 16 and is_hex(value)):
        return True
    pieces = split_pieces(value)
    size = sum(map(len, pieces))
    if size < _SHORTEST_JUDGED or _count_letters_in_words(pieces) * 2 > size:
        return False
    stretches = split_stretches(value)
    if len(stretches) == 1:
        return True
    # Dates, versions and model names have few words too, but only short stretches between separators.
    jumbled_size = 0
    for stretch in stretches:
        if len(stretch) > 3 and not stretch.isdigit() and not reads_as_word(stretch):
            jumbled_size += len(stretch)
    return jumbled_size >= _SHORTEST_JUDGED and jumbled_size * 5 >= size * 2


def _count_letters_in_words(pieces: list[str]) -> int:
    count = 0
    for word in filter(reads_as_word, pieces):
        # Three letters make a word by chance too often to count in full.
        count += len(word) if len(word) > 3 else 2
    return count


def is_jumbled(value: str) -> bool:
    """Tell whether letters, capitals and digits alternate too often for a name, as in `k8Zq3xWp`."""
    pieces = split_pieces(value)
    return len(pieces) * 3 >= sum(map(len, pieces)) and looks_random(value)


def is_filler(value: str) -> bool:
    """Tell whether most of a value repeats or counts: `xxxx`, `abcd1234`, `a1b2c3`, `beefbeefbeefbeef`."""
    codes = value[:_LONGEST_JUDGED].lower().encode("ascii", "ignore")
    # Each character is compared with the next, the second next and the third next.
    for distance, least_fifths in ((1, 3), (2, 4), (3, 4)):
        steps = [later - code for code, later in zip(codes, codes[distance:], strict=False)]
        if (steps.count(0) + steps.count(1)) * 5 >= (len(codes) - distance) * least_fifths:
            return True
    return len(codes) >= 16 and codes.count(codes[-4:]) * 8 > len(codes) + 4
