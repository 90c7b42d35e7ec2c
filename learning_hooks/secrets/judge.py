"""The one judge of whether a value is a real secret.

A reader finds a value and says what its context promises (`Expect`) and how firmly (`Tie`).
The looser the tie, the more the value has to look the part.
"""

from enum import IntEnum
from functools import lru_cache

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.encoded import decode_text
from learning_hooks.secrets.languages import translate_name
from learning_hooks.secrets.lookalikes import (
    NAMING_WORDS,
    ORDINARY_WORDS,
    SECRET_PREFIX_WORDS,
    STAND_IN_WORDS,
    has_a_counted_stretch,
    has_words_between_separators,
    is_code_or_location,
    is_generated_name,
    is_object_id,
    is_published,
    is_reference,
    is_stand_in,
)
from learning_hooks.secrets.names import ONLY_RANDOM, Expect
from learning_hooks.secrets.randomness import (
    has_both_cases,
    is_filler,
    is_hex,
    is_jumbled,
    is_uuid,
    looks_random,
    split_pieces,
    split_stretches,
)
from learning_hooks.secrets.text import DIGITS, is_unspaced, regex


class Tie(IntEnum):
    """How firmly the context binds a value to the word that names it."""

    LITERAL = 3  # syntax leaves no doubt: a quoted assignment, a URL's password, a command's argument
    STATED = 2  # "password: X", "the password is X": X may still be the start of a remark
    NEARBY = 1  # only in the same sentence


_LONGEST_PASSWORD = 128
_PASSWORD_SYMBOLS = frozenset("!#$%&*+?@^~")
# What holds paths, links, calls and settings together. People leave these out of the passwords they make up.
_SYNTAX = frozenset("/\\()[]{}<>:=,;|\"'`")
# Other words of two letters would spell anything: es-pre-sso.
_SHORT_PARTS = word_set("my me db pg pw id in is it to no on ci qa sa md hs rs")
_LOOK_ALIKE_LETTERS = str.maketrans("@0$3", "aose")
_NOUNS = word_set("password key token secret")
_TECHNICAL_NUMBERS = word_set("16 32 64 128 192 256 384 512 1024 2048 4096 25519")

_WORD_AND_NUMBER = r"(?u:[^\W\d]){4,20}[!#@_]?\d{2,4}[!#@]?"  # in any alphabet
_LENGTH_OF_A_COMMIT = 40


@lru_cache(maxsize=2048)
def is_real(value: str, expect: Expect, tie: Tie) -> bool:
    return _looks_the_part(value, expect, tie) and not _is_foreign_stand_in(value)


def _looks_the_part(value: str, expect: Expect, tie: Tie) -> bool:
    if not value.isascii() or not value.isprintable():
        if expect is Expect.PASSWORD and tie > Tie.NEARBY and _is_foreign_word_and_number(value):
            return True
        # Invisible characters start at the soft hyphen. Control characters stay, as a sign of binary data.
        value = "".join(character for character in value if character.isprintable() or character < "\xad")
        if _is_prose_or_binary(value):
            return False
    if expect is Expect.PIN:
        return value.isdigit() and 4 <= len(value) <= 12 and tie > Tie.NEARBY and not is_filler(value)
    if len(value) < 6 or _is_just_a_word(value, tie):
        return False
    if expect is Expect.DOUBTFUL:
        return _is_real_despite_doubt(value, tie)
    if _is_something_else(value, expect):
        return False

    plain = _decode_readable(value)
    if plain:
        return _is_real_when_decoded(plain, expect, tie)
    if looks_random(value) and (len(value) >= 20 or tie is Tie.LITERAL or not _is_odd_name(value)):
        return _is_real_random(value, expect, tie)
    return len(value) <= _LONGEST_PASSWORD and _is_real_human_made(value, expect, tie)


def _is_odd_name(value: str) -> bool:
    """Names of products look random too: `Web3Auth`, `kong-proxy-tls`."""
    is_joined_words = not value.isalnum() and not _has_digit(value) and not is_jumbled(value)
    return is_joined_words or is_versioned_name(value)


def _is_foreign_word_and_number(value: str) -> bool:
    return not is_unspaced(max(value)) and bool(regex(_WORD_AND_NUMBER).fullmatch(value))


def _is_prose_or_binary(value: str) -> bool:
    """An accent or two may be part of a password, if that has digits or symbols too."""
    foreign = [character for character in value if not " " <= character <= "~"]
    if foreign and not has_symbol(value) and not _has_digit(value):
        return True
    are_letters_or_money = all(character.isalpha() or character in "£€§" for character in foreign)
    return len(foreign) * 5 > len(value) or not are_letters_or_money


def _is_just_a_word(value: str, tie: Tie) -> bool:
    if tie is Tie.LITERAL:
        return False
    if value.isalpha() and value[1:].islower() and len(value) < 16:
        return True
    # The words of other languages look random, so at the loosest tie their spelling has to decide.
    is_letters = value.replace("-", "").isalpha()
    return tie is Tie.NEARBY and is_letters and all(map(_is_spelt_as_word, value.split("-")))


def _is_spelt_as_word(letters: str) -> bool:
    return letters[1:] == letters[1:].lower() or (letters.isupper() and len(letters) < 8)


def _is_real_despite_doubt(value: str, tie: Tie) -> bool:
    """After a word such as "pass", only what is plainly a password counts."""
    if regex(r"[a-z]{4,}\d{2,4}").fullmatch(value):
        return is_real(value, Expect.PASSWORD, min(tie, Tie.STATED))
    if value.count("_") > 1 and not is_jumbled(value):
        return False  # the name of a test that passed
    is_mixed = has_both_cases(value) and not value.isalpha()
    return (is_mixed or has_symbol(value) or is_jumbled(value)) and is_real(
        value, Expect.PASSWORD, Tie.NEARBY
    )


def _is_something_else(value: str, expect: Expect) -> bool:
    if is_reference(value) or is_published(value) or is_stand_in(value):
        return True
    return expect is not Expect.PASSWORD and has_a_counted_stretch(value)


def _is_foreign_stand_in(value: str) -> bool:
    """Tell whether a value would be no secret in English, as `votre_mot_de_passe` would not."""
    if len(value) > 60 or is_jumbled(value):
        return False
    words = translate_name(value).split()
    translated = {word for word in words if word not in value.lower()}
    if _has_digit(value.replace("123", "")):
        return not translated.isdisjoint(_NOUNS) and not STAND_IN_WORDS.isdisjoint(words)
    if not translated.isdisjoint((*_NOUNS, "replace", "example")):
        return True
    is_about_itself = not _NOUNS.isdisjoint(words) and not STAND_IN_WORDS.isdisjoint(translated)
    return is_about_itself or (bool(translated) and ORDINARY_WORDS.issuperset(words))


def _decode_readable(value: str) -> str:
    """Return the text that a value encodes, unless it is so short that it may decode by chance."""
    if len(value) < 8:
        return ""
    plain = decode_text(value).strip()
    if len(plain) > 12 or plain.replace(":", "").isalnum():
        return plain
    return ""


def _is_real_when_decoded(plain: str, expect: Expect, tie: Tie) -> bool:
    if plain.startswith(("{", "[")):
        is_cursor = any(word in plain for word in ("page", "offset", "after"))
        return expect is not Expect.KEY and tie is Tie.LITERAL and not is_cursor
    if plain.count(" ") > 2 and expect is not Expect.PASSWORD:
        return False  # prose
    if len(plain) >= 32 and ":" not in plain and looks_random(plain) and tie is Tie.LITERAL:
        return not is_stand_in(plain)
    _, _, password = plain.partition(":")
    if password.startswith("//"):
        return False  # An encoded URL is read as a URL, with the other disguises.
    if expect in ONLY_RANDOM:
        return is_real(plain, expect, tie)
    return is_real(password or plain.rstrip(":"), Expect.PASSWORD, tie)


def _is_real_random(value: str, expect: Expect, tie: Tie) -> bool:
    if " " in value or _is_random_only_as_code_is(value, tie):
        return False
    if expect is Expect.PASSWORD and tie > Tie.NEARBY:
        return tie is Tie.LITERAL or not _is_ordinary(value)
    if is_object_id(value) and (tie is Tie.NEARBY or expect is Expect.KEY):
        return False
    if is_hex(value) and value.isupper() and len(value) in (16, 40) and tie < Tie.LITERAL:
        return False  # the id or fingerprint of a PGP key
    if expect is Expect.KEY:
        return _is_opaque(value) and not (_has_the_form_of_an_id(value) and len(value) < 32)
    has_secret_prefix = not SECRET_PREFIX_WORDS.isdisjoint(split_pieces(value)[:3])
    if tie < Tie.LITERAL and is_generated_name(value) and not has_secret_prefix:
        return False
    if tie is Tie.NEARBY:
        return _is_convincing_alone(value, expect)
    shortest = 16 if expect in ONLY_RANDOM else 10
    return len(value) >= shortest and (_has_the_form_of_an_id(value) or not _is_ordinary(value))


def _has_the_form_of_an_id(value: str) -> bool:
    is_ulid = len(value) == 26 and value.startswith("01")
    return is_uuid(value) or is_hex(value) or is_ulid


def _is_convincing_alone(value: str, expect: Expect) -> bool:
    """Judge a random value that only shares a sentence with its cue."""
    if _has_the_form_of_an_id(value):
        return is_hex(value) and len(value) >= 32 and not is_commit(value)
    if len(value) >= 20:
        return True
    return expect is Expect.PASSWORD and len(value) >= 10 and not value.isupper() and not _is_ordinary(value)


def is_commit(value: str) -> bool:
    return len(value) == _LENGTH_OF_A_COMMIT and is_hex(value)


def _is_random_only_as_code_is(value: str, tie: Tie) -> bool:
    """Paths, calls and versions have few words in them too, but those that they have stand whole."""
    has_syntax = tie < Tie.LITERAL and not _SYNTAX.isdisjoint(value.rstrip("="))
    if not has_syntax and not is_code_or_location(value):
        return False
    is_base64 = regex(r"[A-Za-z0-9+/]{20,}=*").fullmatch(value)
    is_jumble = is_jumbled(value) or any(len(stretch) >= 16 for stretch in split_stretches(value))
    return has_words_between_separators(value) or (has_syntax and not is_base64 and not is_jumble)


def _is_opaque(value: str) -> bool:
    """Tell whether a value is one long string in a token's alphabet. Keys to data have parts and words."""
    is_scoped = regex(r"(?:[a-z][a-z0-9]{1,15}[-/]){2}").match(value) and not is_uuid(value)
    if is_scoped or is_generated_name(value):
        return False
    return bool(regex(r"[\w+/.~-]{20,}={0,2}").fullmatch(value))


def _is_real_human_made(value: str, expect: Expect, tie: Tie) -> bool:
    if expect in ONLY_RANDOM:
        return False
    if value.isalpha() and value.islower() and value.endswith(("password", "pass", "secret")):
        return False  # It only says what goes here: `shoppassword`.
    must_be_a_password = expect is Expect.PASSWORD and tie is Tie.LITERAL
    if value.isdigit():
        return must_be_a_password or (expect is not Expect.PASSWORD and len(value) >= 32 and tie > Tie.NEARBY)
    if _is_ordinary(value):
        return must_be_a_password and _is_numbered_word(value)
    is_code = is_code_or_location(value) or (tie < Tie.LITERAL and not _SYNTAX.isdisjoint(value))
    if not _list_words(value) or (is_code and not _is_dotted_phrase(value)):
        return False
    if " " in value:
        return must_be_a_password and _is_spaced_passphrase(value)
    if expect in (Expect.TOKEN, Expect.SECRET):
        return _is_weak_token(value, expect, tie)
    return _is_chosen_password(value, tie)


def _is_spaced_passphrase(value: str) -> bool:
    words = _list_words(value)
    is_message = value[0].isupper() and value.replace(" ", "").rstrip(".?:").isalpha()
    is_phrase = len(words) >= 3 and _count_ordinary_words(value) * 4 <= len(words)
    return is_phrase and not is_message and _SYNTAX.isdisjoint(value)


def _is_weak_token(value: str, expect: Expect, tie: Tie) -> bool:
    """Names of secrets and of a parser's tokens are far more common here than values that a person chose."""
    has_ordinary_word = _count_ordinary_words(value) > 0
    if expect is Expect.TOKEN:
        if is_versioned_name(value):
            return False
        could_be_name = has_ordinary_word or value.islower()
    else:
        if tie is Tie.LITERAL and value.isalnum() and not has_ordinary_word:
            return _count_habits(value) >= 1
        could_be_name = is_versioned_name(value)
    loosest = Tie.LITERAL if could_be_name else Tie.STATED
    return tie >= loosest and _count_habits(value) >= 2


def _is_chosen_password(value: str, tie: Tie) -> bool:
    habits = _count_habits(value)
    if tie is Tie.LITERAL:
        is_caption = value.isalpha() and value.istitle()  # as in a file of translations
        return habits >= 1 or (_count_ordinary_words(value) == 0 and not is_caption)
    if value.islower() and value.replace("_", "").isalpha() and "_" in value:
        return False  # a variable
    if tie is Tie.STATED:
        return habits >= 1
    return habits >= 2 and not is_versioned_name(value)


def _count_habits(value: str) -> int:
    """Count the habits by which people make a password, and seldom a name."""
    if not has_symbol(value) and _is_a_name(value):
        return 0
    ordinary_count = _count_ordinary_words(value)
    is_phrase = len(_list_words(value)) >= 3 and ordinary_count == 0 and not value.isalnum()
    is_long_word = len(value) >= 20 and value.isalpha() and value.islower()
    is_mixed = has_both_cases(value) and _has_digit(value) and ordinary_count < 2
    return [_has_digit(value), has_symbol(value), is_phrase, is_long_word, is_mixed].count(True)


def _is_a_name(value: str) -> bool:
    """Tell whether a value is like `orders-db-2026`, `ledger-tls-3` or `RefreshTokenStore2`."""
    words = _list_words(value)
    if len(words) > 1 and not value.isalnum() and not NAMING_WORDS.isdisjoint(words):
        return True
    ordinary_count = _count_ordinary_words(value)
    if has_both_cases(value):
        return ordinary_count >= 2 and ordinary_count * 3 >= len(words) * 2
    return len(words) > 1 and ordinary_count * 2 >= len(words)


def _list_words(value: str) -> list[str]:
    return [piece.lower() for piece in split_pieces(value) if not piece.isdigit()]


def _count_ordinary_words(value: str) -> int:
    return len([word for word in _list_words(value) if word in ORDINARY_WORDS])


def _has_digit(value: str) -> bool:
    return any(character.isdigit() for character in value)


def has_symbol(value: str) -> bool:
    """A symbol at the very start is mostly a sigil, and a last question mark belongs to the sentence."""
    return not _PASSWORD_SYMBOLS.isdisjoint(value[1:].rstrip("?"))


def is_versioned_name(value: str) -> bool:
    """Tell whether a value's numbers are versions or sizes, as in `Web3Auth`, and replace no letter."""
    if has_symbol(value) or is_jumbled(value) or regex(r"[a-z][01345][a-z]").search(value):
        return False
    if regex(r"(?:[A-Za-z][a-z]{2,11}[.-]){2,}[A-Za-z][a-z]{2,11}-?\d").fullmatch(value):
        return False  # what the generators of passphrases make
    numbers = regex(r"\d+").findall(value)
    return bool(numbers) and all(len(number) == 1 or number in _TECHNICAL_NUMBERS for number in numbers)


def _is_dotted_phrase(value: str) -> bool:
    """Tell whether a value is like `plum.anvil.gecko7`. An attribute would hold a word that code uses."""
    if not regex(r"(?:[A-Za-z][a-z]{2,11}\.){2,7}[A-Za-z][a-z]{2,11}\d{1,4}").fullmatch(value):
        return False
    words = value.lower().rstrip(DIGITS).split(".")
    return ORDINARY_WORDS.isdisjoint(words) and words[0] not in ("self", "this")


def _is_numbered_word(value: str) -> bool:
    """Tell whether a value is like `Postgres2026`: a name in prose, but a password where one must stand."""
    return "123" not in value and bool(regex(r"[A-Z][a-z]{3,20}[_-]?\d{3,6}").fullmatch(value))


def _is_ordinary(value: str) -> bool:
    """Tell whether a value is only everyday words and small numbers, as defaults and technical terms are."""
    if regex(r"\d\d").search(value) and not _PASSWORD_SYMBOLS.isdisjoint(value) and "123" not in value:
        return False  # Welcome2026! is weak, but somebody chose it.
    for spelling in (value.lower(), value.lower().translate(_LOOK_ALIKE_LETTERS)):
        stretches = regex(r"[a-z]+").findall(spelling)
        words = [stretch for stretch in stretches if len(stretch) > 1]
        lone_letters = len(stretches) - len(words)
        if words and lone_letters <= 1 and all(map(_is_compound, words)):
            return True
    return False


def _is_compound(letters: str) -> bool:
    """Tell whether letters are ordinary words run together, as in `mysecretpassword`."""
    if letters in ORDINARY_WORDS or letters in STAND_IN_WORDS:
        return True
    if len(letters) > 40:
        return False
    word_ends = [0]  # the offsets up to which the letters split into words
    for end in range(2, len(letters) + 1):
        last_words = (letters[start:end] for start in word_ends)
        if any(word in ORDINARY_WORDS and (len(word) > 2 or word in _SHORT_PARTS) for word in last_words):
            word_ends.append(end)
    return word_ends[-1] == len(letters)
