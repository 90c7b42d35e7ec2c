"""Text as the terms that search and similarity compare."""

import re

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
    """In order: stems, the parts of `camelCase` names, and pairs of characters for unspaced scripts."""
    return spaced_terms(text).split()


def spaced_terms(text: str) -> str:
    return "".join(map(_KNOWN.__getitem__, text.encode(errors="replace").translate(_SEPARATORS).split()))[1:]


class _Known(dict[bytes, str]):
    """Each word's terms, each after a space. A word seen before costs no Python code, and nearly all were."""

    def __missing__(self, word: bytes) -> str:
        if len(self) > _MOST_KNOWN:
            self.clear()
        found = self[word] = "".join(f" {term}" for term in _word_terms(word.decode()))
        return found


_KNOWN = _Known()


def _word_terms(word: str) -> tuple[str, ...]:
    if not word.isascii():
        return _unicode_terms(word)
    lower = word.lower()
    if lower in _STOP_WORDS or len(word) > _LONGEST_WORD:
        return ()
    if word[1:] == lower[1:] or word.isupper():
        return (_stem(lower),)
    parts = [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", word)]
    return (_stem(lower), *(_stem(part) for part in parts if part not in _STOP_WORDS))


def _unicode_terms(word: str) -> tuple[str, ...]:
    import unicodedata

    kept = "".join(
        c if unicodedata.category(c)[0] in "LNM" else " " for c in unicodedata.normalize("NFKC", word)
    )
    found: list[str] = []
    for at, piece in enumerate(re.split(f"({_UNSPACED})", kept) if not kept.isascii() else [kept]):
        if at % 2:
            found += [piece[start : start + 2] for start in range(len(piece))]
            continue
        for part in piece.split():
            bare = "".join(c for c in unicodedata.normalize("NFD", part) if not "\u0300" <= c <= "\u036f")
            found += _word_terms(bare) if bare.isascii() else [bare.casefold()[:_LONGEST_WORD]]
    return tuple(found)


def _stem(word: str) -> str:
    if not word.isalpha():
        return word
    # It loads every language, which a command that finds all its terms in the index never needs.
    import snowballstemmer

    # A stemmer may not be shared between threads, and `_KNOWN` remembers each answer anyway.
    stem = str(snowballstemmer.stemmer("english").stemWord(word))
    if stem == "failur":
        return "fail"  # It is the one pair that the stemmer keeps apart and that every note uses.
    return stem
