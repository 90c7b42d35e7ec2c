"""Text as the terms that search and similarity compare."""

import re
import unicodedata
from functools import lru_cache

from learning_hooks.prose.stemmer import stem

_COMMONEST = """
a about after again all also am an and any are as at be because been before being both but by can could did
do does doing don each even for from had has have having he her here his how i if in into is it its itself
just me might more most must my no nor not of on once one only or other our s same she should so some still
such t than that the their them then there these they this those through to too until us very was we were
what when where which while who why will with would you your
"""
_STOP_WORDS = frozenset(_COMMONEST.split())
_SEPARATORS = bytes(code if chr(code).isalnum() or code > 127 else 32 for code in range(256))
_LONGEST_WORD = 60
_MOST_KNOWN = 1 << 16
_UNSPACED = r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+"


def terms(text: str) -> list[str]:
    """Return, in order: stems, the parts of `camelCase` names, and character pairs for unspaced scripts."""
    return spaced_terms(text).split()


def spaced_terms(text: str) -> str:
    """Return the terms of a text with spaces between them."""
    words = text.encode(errors="replace").translate(_SEPARATORS).split()
    return "".join(map(_spell_terms, words)).removeprefix(" ")


@lru_cache(maxsize=_MOST_KNOWN)  # nearly every word has been seen before
def _spell_terms(word: bytes) -> str:
    """Return the terms of one word, each after a space."""
    return " ".join(["", *_word_terms(word.decode())])


def _word_terms(word: str) -> list[str]:
    if not word.isascii():
        return _unicode_terms(word)
    lower = word.lower()
    if lower in _STOP_WORDS or len(word) > _LONGEST_WORD:
        return []
    if word[1:] == lower[1:] or word.isupper():
        return [_stem(lower)]
    parts = [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", word)]
    return [_stem(lower), *(_stem(part) for part in parts if part not in _STOP_WORDS)]


def _unicode_terms(word: str) -> list[str]:
    letters = "".join(map(_blank_if_symbol, unicodedata.normalize("NFKC", word)))
    # The pattern is slow to compile, and most such words only have a dash or a quotation mark in them.
    pieces = [letters] if letters.isascii() else re.split(f"({_UNSPACED})", letters)
    word_terms: list[str] = []
    for index, piece in enumerate(pieces):
        if index % 2 == 1:  # a run of an unspaced script, whose last character also stands alone
            word_terms += [piece[start : start + 2] for start in range(len(piece))]
            continue
        for part in piece.split():
            without_accents = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", part))
            if without_accents.isascii():
                word_terms += _word_terms(without_accents)
            else:
                word_terms.append(without_accents.casefold()[:_LONGEST_WORD])
    return word_terms


def _blank_if_symbol(character: str) -> str:
    is_letter_digit_or_mark = unicodedata.category(character)[0] in "LNM"
    return character if is_letter_digit_or_mark else " "


@lru_cache(maxsize=_MOST_KNOWN)  # one word comes back in each letter case, and as a part of many names
def _stem(word: str) -> str:
    if not word.isalpha():
        return word
    word_stem = stem(word)
    if word_stem == "failur":
        return "fail"  # It is the one pair that the stemmer keeps apart and that every note uses.
    return word_stem
