"""Find the words of other languages that announce a secret, such as `Kennwort` or `密码`."""

from collections.abc import Iterator
from functools import cache

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.languages import list_spellings, translate, translate_name
from learning_hooks.secrets.names import Cue, Expect, expect_from, qualify_by_neighbours
from learning_hooks.secrets.text import Span, Text, find_occurrences, is_unspaced

_TRANSLATED = ("password", "pass", "pin", "secret", "token", "key", "credentials", "login")
# Beside one of these, a foreign noun names no secret.
_OTHER_SUBJECTS = word_set(
    "hash policy length algorithm field format name id fingerprint file version manager"
)
_SHORTEST_IN_A_COMPOUND = 6


def list_foreign_hints() -> list[str]:
    """List the nouns that are written in ASCII. The others are looked for here."""
    return [noun for noun in _map_nouns_to_meanings() if noun.isascii()]


@cache
def _map_nouns_to_meanings() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for meaning in _TRANSLATED:
        for word in list_spellings(meaning):
            meanings.setdefault(word.rstrip("*"), []).append(meaning)
    return meanings


def find_foreign_cues(text: Text, ascii_hints: list[Span]) -> Iterator[Cue]:
    hints = [*ascii_hints, *_find_nouns_beyond_ascii(text)]
    text.allowance.spend(5 * len(hints))
    done = 0
    longest_first = sorted(hints, key=lambda hint: (hint[0], -hint[1]))
    for start, end in longest_first:
        if start < done or (end - start < _SHORTEST_IN_A_COMPOUND and _is_inside_a_word(text, start)):
            continue
        meanings = _map_nouns_to_meanings().get(text.raw[start:end].lower().replace("_", " "), [])
        start, end, words = _read_name(text, start, end)
        if set(meanings).isdisjoint(words):
            continue
        done = end
        qualifiers = []
        if not is_unspaced(text.raw[start]):
            qualifiers = [word for word in words if word not in meanings]
        if not _OTHER_SUBJECTS.isdisjoint([*qualifiers, *_read_subject(text, start, end)]):
            continue
        for noun in meanings:
            expect = expect_among_foreign_words(text, (start, end), noun, qualifiers)
            if expect:
                yield Cue(start, end, expect)


def _find_nouns_beyond_ascii(text: Text) -> Iterator[Span]:
    letters = {letter.lower() for letter in text.unusual if letter.isalpha()}
    if not letters:
        return
    lower = text.raw.replace("İ", "I").lower()  # That is the one letter that lower() lengthens.
    for noun in _map_nouns_to_meanings():
        if max(noun) in letters:
            for start in find_occurrences(lower, noun):
                yield start, start + len(noun)


def _is_inside_a_word(text: Text, at: int) -> bool:
    return text.raw[at].islower() and text.raw[at - 1 : at].islower()


def _read_name(text: Text, start: int, end: int) -> tuple[int, int, list[str]]:
    """Return the start, the end and the English words of the name that holds a noun."""
    if is_unspaced(text.raw[start]):
        # Its neighbours may make it part of another word: 패키지 is no 키.
        return start, end, translate(text.raw[max(start - 2, 0) : end + 2]).split()
    behind = text.raw[max(start - 30, 0) : start]
    start -= _count_name_characters(behind[::-1])
    end += _count_name_characters(text.raw[end : end + 30])
    return start, end, translate_name(text.raw[start:end]).split()


def _count_name_characters(characters: str) -> int:
    for count, character in enumerate(characters):
        if is_unspaced(character) or not (character.isalnum() or character in "_-"):
            return count
    return len(characters)


def _read_subject(text: Text, start: int, end: int) -> list[str]:
    """Return the word, if any, that a noun may only describe: "hash du mot de passe", "密码长度"."""
    if is_unspaced(text.raw[start]):
        return _list_telling_words(translate(text.raw[end : text.line_end(end, 10)]))[:1]
    lead = text.raw[text.line_start(start, 32) : start]
    if lead[-2:-1].isalpha() or lead.endswith("'"):
        return _list_telling_words(translate(lead))[-1:]
    return []


def _list_telling_words(english: str) -> list[str]:
    return [word.strip("*`:,.()") for word in english.split() if word not in ("of", "the")]


def expect_among_foreign_words(text: Text, span: Span, noun: str, qualifiers: list[str]) -> Expect | None:
    """Return what the English `noun` means at `span`, as in "clé publique" or "token de paginación"."""
    expect = expect_from(noun)
    if expect is None or expect not in (Expect.KEY, Expect.TOKEN, Expect.SECRET, Expect.DOUBTFUL):
        return expect
    text.allowance.spend(6)
    start, end = span
    before = translate(text.raw[text.line_start(start, 16) : start]).replace("-", " ")
    after = translate(text.raw[end : text.line_end(end, 24)].replace(" d'", " de "))
    neighbours = {*qualifiers, *_list_telling_words(before)[-1:]}
    # An English verb after the noun is no qualifier.
    is_english = text.raw[start:end].lower() == noun and after.split()[:1] != ["of"]
    if not is_english and not is_unspaced(text.raw[start]):
        neighbours.update(_list_telling_words(after)[:1])
    return qualify_by_neighbours(expect, neighbours)
