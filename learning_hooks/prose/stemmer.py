"""Reduce an English word to its stem by Martin Porter's second algorithm, known as Snowball English.

The compiled library has no wheel for some machines, and the pure one slows a report by a third.
The tests compare this module with the pure one.

The algorithm's region 1 starts after the first consonant that follows a vowel, and region 2 after the next
such consonant. Most suffixes go only if they lie inside one of the two. `Y` is a `y` that is a consonant.
"""

import re

_IRREGULAR = {
    "skis": "ski",
    "skies": "sky",
    "idly": "idl",
    "gently": "gentl",
    "ugly": "ugli",
    "early": "earli",
    "only": "onli",
    "singly": "singl",
}
_UNCHANGED = {"andes", "atlas", "bias", "cosmos", "howe", "news", "sky"}
_KEEPS_EED = {"succ", "proc", "exc"}
_KEEPS_ING = {"even", "cann", "inn", "earr", "herr", "out"}
_DOUBLES = ("bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt")

_VOWEL = re.compile("[aeiouy]")
_CONSONANT_Y = re.compile("(^|[aeiouy])y")
_BEFORE_A_REGION = "[^aeiouy]*[aeiouy]+[^aeiouy]"
_BEFORE_REGIONS = re.compile(
    f"(arsen|commun|emerg|gener|inter|later|organ|past|univers|{_BEFORE_A_REGION})({_BEFORE_A_REGION})?"
)
_SHORT_SYLLABLE = re.compile("(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$")

# In each table, a suffix stands before the shorter ones that it ends with.
_VERB_ENDINGS = ("eedly", "ingly", "edly", "eed", "ing", "ed")
_COMPOUND_SUFFIXES = {
    "ational": "ate",
    "fulness": "ful",
    "iveness": "ive",
    "ization": "ize",
    "ousness": "ous",
    "biliti": "ble",
    "lessli": "less",
    "tional": "tion",
    "alism": "al",
    "aliti": "al",
    "ation": "ate",
    "entli": "ent",
    "fulli": "ful",
    "iviti": "ive",
    "ogist": "og",
    "ousli": "ous",
    "abli": "able",
    "alli": "al",
    "anci": "ance",
    "ator": "ate",
    "enci": "ence",
    "izer": "ize",
    "bli": "ble",
    "ogi": "og",
    "li": "",
}
_ADJECTIVE_SUFFIXES = {
    "ational": "ate",
    "tional": "tion",
    "alize": "al",
    "ative": "",
    "icate": "ic",
    "iciti": "ic",
    "ical": "ic",
    "ness": "",
    "ful": "",
}
_LAST_SUFFIXES_IN_ORDER = "ement able ance ence ible ment ant ate ent ion ism iti ive ize ous al er ic"
_LAST_SUFFIXES = dict.fromkeys(_LAST_SUFFIXES_IN_ORDER.split(), "")
# These suffixes go only after one of the given letters.
_ONLY_AFTER = {"ogi": "l", "li": "cdeghkmnrt", "ion": "st"}
_COMPOUND_ENDINGS = tuple(_COMPOUND_SUFFIXES)
_ADJECTIVE_ENDINGS = tuple(_ADJECTIVE_SUFFIXES)
_LAST_ENDINGS = tuple(_LAST_SUFFIXES)


def stem(word: str) -> str:
    """Return the stem of a word of the letters a to z."""
    if len(word) < 3 or word in _UNCHANGED:
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if "y" in word:
        word = _CONSONANT_Y.sub(r"\1Y", word)
    region_1, region_2 = _find_regions(word)

    word = _remove_plural(word)
    if word.endswith(_VERB_ENDINGS):
        word = _remove_verb_ending(word, region_1)
    if word[-1] in "yY" and len(word) > 2 and not _VOWEL.match(word[-2]):
        word = word[:-1] + "i"
    if word.endswith(_COMPOUND_ENDINGS):
        word = _replace_suffix(word, _COMPOUND_SUFFIXES, region_1)
    if word.endswith(_ADJECTIVE_ENDINGS):
        region = region_2 if word.endswith("ative") else region_1
        word = _replace_suffix(word, _ADJECTIVE_SUFFIXES, region)
    if word.endswith(_LAST_ENDINGS):
        word = _replace_suffix(word, _LAST_SUFFIXES, region_2)
    if word.endswith(("e", "ll")):
        word = _remove_last_letter(word, region_1, region_2)
    return word.replace("Y", "y")


def _find_regions(word: str) -> tuple[int, int]:
    before = _BEFORE_REGIONS.match(word)
    if before is None:
        return len(word), len(word)
    if before[2] is None:
        return before.end(1), len(word)
    return before.end(1), before.end(2)


def _remove_plural(word: str) -> str:
    if word.endswith("sses"):
        return word[:-2]
    if word.endswith(("ied", "ies")):
        return word[:-2] if len(word) > 4 else word[:-1]
    if word.endswith("s") and not word.endswith(("us", "ss")) and _VOWEL.search(word[:-2]):
        return word[:-1]
    return word


def _remove_verb_ending(word: str, region_1: int) -> str:
    ending = next(filter(word.endswith, _VERB_ENDINGS))
    base = word.removesuffix(ending)
    if ending.startswith("eed"):
        if len(base) >= region_1 and base not in _KEEPS_EED:
            return base + "ee"
        return word
    if ending == "ing" and re.fullmatch("[^aeiouy]y", base):
        return base[0] + "ie"
    if (ending == "ing" and base in _KEEPS_ING) or not _VOWEL.search(base):
        return word
    if base.endswith(("at", "bl", "iz")):
        return base + "e"
    if base.endswith(_DOUBLES):
        keeps_both = len(base) == 3 and base[0] in "aeo"  # add, egg, off
        return base if keeps_both else base[:-1]
    if len(base) == region_1 and _SHORT_SYLLABLE.search(base):
        return base + "e"
    return base


def _replace_suffix(word: str, replacements: dict[str, str], region: int) -> str:
    """Replace the longest of the table's suffixes that the word has, if it starts at or after `region`."""
    suffix = next(filter(word.endswith, replacements))
    base = word.removesuffix(suffix)
    if len(base) < region or (suffix in _ONLY_AFTER and base[-1] not in _ONLY_AFTER[suffix]):
        return word
    return base + replacements[suffix]


def _remove_last_letter(word: str, region_1: int, region_2: int) -> str:
    base = word[:-1]
    if word.endswith("ll") and len(base) >= region_2:
        return base
    if word.endswith("e") and len(base) >= region_2:
        return base
    if word.endswith("e") and len(base) >= region_1 and not _SHORT_SYLLABLE.search(base):
        return base
    return word
