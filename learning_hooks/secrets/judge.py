"""The one judge of whether a value is a real secret.

A reader finds a value and says what its context promises (`Expect`) and how firmly (`Tie`).
The looser the tie, the more the value has to look the part.
"""

from functools import lru_cache

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.cues import ONLY_RANDOM, Expect, name_in_english
from learning_hooks.secrets.disguises import decoded_text
from learning_hooks.secrets.languages import in_english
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
from learning_hooks.secrets.randomness import (
    is_filler,
    is_hex,
    is_jumbled,
    is_uuid,
    looks_random,
    pieces,
)
from learning_hooks.secrets.text import DIGITS, Text, is_unspaced, regex


class Tie:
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
_NAMES_AN_ID = r"""(?x)
    (?:(?<![a-z])[ks]?ids?|[ug]?uid|sha[\d-]*|hash|digest|checksum|integrity|fingerprint|thumbprint|etag|cursor
      |nonce|commit|revision|public|publishable|trace|request|idempotency|cache|serial|identifier|challenge
      |page|image|container|modulus|verification(?==))
    (?:[ _-]*(?:key|token))?(?:\W{1,4}\([^()]*\))?(?:\ +is|\ was)?\W{1,6}$
"""
_NAMES_SOMETHING_ELSE = r"""(?x)
    (?:\b(?:in|into|from|under|at|on|via|by|see|named|called|for|per|since|until|after|before|than|like
          |inside|user|username|account|role|host|file|path|branch|version|release|tag|ticket|item|entry
          |build|run|job|pod|image|prefix|variable|column|field|issue|pr|ssid|network|alias|merge|project
          |tenant|client|org|organi[sz]ation|workspace|app|application|subscription|customer|zone|device
          |session|order)
      |\b(?:name|label|format|pattern|hashed|stored|encrypted|begins|starts|ends)\b.{0,12}
    )\s*$
"""
_HEADS_DIGESTS = r"(?:checksums?|hashes|digests|fingerprints)\W{1,4}\n(?:[ \t][^\n]*+\n)*+[ \t][^\n]*+$"
_OF_ACCESS = r"""(?x)\b(?:
    api|auth|secret|credential|rotat|revok|leak|expir|issued|40[13]\b|unauthori|access|sign(?:ing|ed|s)\b
  | encrypt|decrypt|licen[cs]e|vault|dashboard|console|account|sandbox|scope|quota|billing|curl|header
  | works?\b|working|valid|pasted?\b|sent\b|gave\b|emailed|generated|new\b|old\b|prod|staging|live\b
)"""
_OF_DATA = r"""(?x)\b(?:
    cach|redis|memcache|bucket|s3\b|partition|shard|duplicate|constraint|index|rows?\b|lock\b|dedup
  | idempoten|fingerprint|thumbprint|gpg|pgp|public|publishable|known_hosts|hk(?:lm|cu|ey)|kafka|ttl
  | evict|etcd|dynamo|memo|primary\ key|kms|map\b|dict|lookup
)"""


@lru_cache(maxsize=2048)
def is_real(value: str, expect: str, tie: int) -> bool:
    return _has_the_looks(value, expect, tie) and not _is_foreign_stand_in(value)


def _has_the_looks(value: str, expect: str, tie: int) -> bool:  # noqa: C901
    if not value.isascii() or not value.isprintable():
        if expect == Expect.PASSWORD and tie > Tie.NEARBY and _is_foreign_word_and_number(value):
            return True
        value = "".join(c for c in value if c.isprintable() or c < "\xad")
        if _is_prose_or_binary(value):
            return False
    if expect == Expect.PIN:
        return value.isdigit() and 4 <= len(value) <= 12 and tie > Tie.NEARBY and not is_filler(value)
    if len(value) < 6 or (tie < Tie.LITERAL and value.isalpha() and value[1:].islower() and len(value) < 16):
        return False
    if (
        tie == Tie.NEARBY
        and value.replace("-", "").isalpha()
        and all(map(_is_spelt_as_word, value.split("-")))
    ):
        return False  # The words of other languages look random.
    if expect == Expect.DOUBTFUL:
        if regex(r"[a-z]{4,}\d{2,4}").fullmatch(value):
            return is_real(value, Expect.PASSWORD, min(tie, Tie.STATED))
        if value.count("_") > 1 and not is_jumbled(value):
            return False  # the name of a test that passed
        is_mixed = value not in (value.lower(), value.upper()) and not value.isalpha()
        return (is_mixed or has_symbol(value) or is_jumbled(value)) and is_real(
            value, Expect.PASSWORD, Tie.NEARBY
        )
    if _is_something_else(value, expect):
        return False
    if len(value) >= 8 and (plain := decoded_text(value).strip()) and _is_readable(plain):
        return _is_real_when_decoded(plain, expect, tie)
    if looks_random(value) and (len(value) >= 20 or tie == Tie.LITERAL or not is_versioned_name(value)):
        return _is_real_random(value, expect, tie)
    return len(value) <= _LONGEST_PASSWORD and _is_real_human_made(value, expect, tie)


def _is_foreign_word_and_number(value: str) -> bool:
    return not is_unspaced(max(value)) and bool(regex(_WORD_AND_NUMBER).fullmatch(value))


def _is_spelt_as_word(letters: str) -> bool:
    return letters[1:] == letters[1:].lower() or (letters.isupper() and len(letters) < 8)


def _is_prose_or_binary(value: str) -> bool:
    """An accent or two may be part of a password that has digits or symbols too."""
    foreign = [c for c in value if not " " <= c <= "~"]
    is_words = bool(foreign) and not has_symbol(value) and not any(map(str.isdigit, value))
    return is_words or len(foreign) * 5 > len(value) or not all(c.isalpha() or c in "£€§" for c in foreign)


def _is_something_else(value: str, expect: str) -> bool:
    if is_reference(value) or is_published(value) or is_stand_in(value):
        return True
    return expect != Expect.PASSWORD and has_a_counted_stretch(value)


def _is_foreign_stand_in(value: str) -> bool:
    """Such as `votre_mot_de_passe`, or the caption `Palavra-passe`: in English, it would be no secret."""
    if len(value) > 60 or is_jumbled(value):
        return False
    words = name_in_english(value).split()
    translated = {word for word in words if word not in value.lower()}
    if any(map(str.isdigit, value.replace("123", ""))):
        return not translated.isdisjoint(_NOUNS) and not STAND_IN_WORDS.isdisjoint(words)
    if not translated.isdisjoint((*_NOUNS, "replace", "example")):
        return True
    is_about_itself = not _NOUNS.isdisjoint(words) and not STAND_IN_WORDS.isdisjoint(translated)
    return is_about_itself or (bool(translated) and ORDINARY_WORDS.issuperset(words))


def _is_readable(plain: str) -> bool:
    # A short random string can decode to ASCII by chance.
    return len(plain) > 12 or plain.replace(":", "").isalnum()


def _is_real_when_decoded(plain: str, expect: str, tie: int) -> bool:
    if plain.startswith(("{", "[")):
        is_cursor = any(word in plain for word in ("page", "offset", "after"))
        return expect != Expect.KEY and tie == Tie.LITERAL and not is_cursor
    if plain.count(" ") > 2 and expect != Expect.PASSWORD:
        return False  # prose
    if len(plain) >= 32 and ":" not in plain and looks_random(plain) and tie == Tie.LITERAL:
        return not is_stand_in(plain)
    _user, colon, password = plain.partition(":")
    if colon and password.startswith("//"):
        return False  # An encoded URL is read as a URL, with the other disguises.
    if expect in ONLY_RANDOM:
        return is_real(plain, expect, tie)
    return is_real(password or plain.rstrip(":"), Expect.PASSWORD, tie)


def _is_real_random(value: str, expect: str, tie: int) -> bool:
    if " " in value or _is_random_only_as_code_is(value, tie):
        return False
    if expect == Expect.PASSWORD and tie > Tie.NEARBY:
        return tie == Tie.LITERAL or not _is_ordinary(value)
    if is_object_id(value) and (tie == Tie.NEARBY or expect == Expect.KEY):
        return False
    if is_hex(value) and value.isupper() and len(value) in (16, 40) and tie < Tie.LITERAL:
        return False  # the id or fingerprint of a PGP key
    could_be_id = is_uuid(value) or is_hex(value) or (len(value) == 26 and value.startswith("01"))
    if expect == Expect.KEY:
        return _is_opaque(value) and not (could_be_id and len(value) < 32)
    if tie < Tie.LITERAL and is_generated_name(value) and SECRET_PREFIX_WORDS.isdisjoint(pieces(value)[:3]):
        return False
    if tie == Tie.NEARBY:
        if could_be_id:  # 40 hex digits are a commit
            return is_hex(value) and len(value) >= 32 and len(value) != 40
        return len(value) >= 20 or (
            expect == Expect.PASSWORD and len(value) >= 10 and not value.isupper() and not _is_ordinary(value)
        )
    return len(value) >= (16 if expect in ONLY_RANDOM else 10) and (could_be_id or not _is_ordinary(value))


def _is_random_only_as_code_is(value: str, tie: int) -> bool:
    """Paths, calls and versions have few words in them too, but those that they have stand whole."""
    has_syntax = tie < Tie.LITERAL and not _SYNTAX.isdisjoint(value.rstrip("="))
    if not has_syntax and not is_code_or_location(value):
        return False
    is_base64 = regex(r"[A-Za-z0-9+/]{20,}=*").fullmatch(value)
    is_jumble = is_jumbled(value) or any(len(part) >= 16 for part in regex(r"[A-Za-z0-9]+").findall(value))
    return has_words_between_separators(value) or (has_syntax and not is_base64 and not is_jumble)


def _is_opaque(value: str) -> bool:
    """Whether a value is one long string in a token's alphabet. Keys to data have parts and words."""
    is_scoped = regex(r"(?:[a-z][a-z0-9]{1,15}[-/]){2}").match(value) and not is_uuid(value)
    is_name = is_scoped or is_generated_name(value)
    return not is_name and bool(regex(r"[\w+/.~-]{20,}={0,2}").fullmatch(value))


def _is_real_human_made(value: str, expect: str, tie: int) -> bool:
    if expect in ONLY_RANDOM:
        return False
    if value.isalpha() and value.islower() and value.endswith(("password", "pass", "secret")):
        return False  # It only says what goes here: `shoppassword`.
    if value.isdigit():
        return tie == Tie.LITERAL if expect == Expect.PASSWORD else len(value) >= 32 and tie > Tie.NEARBY
    if _is_ordinary(value):
        return expect == Expect.PASSWORD and tie == Tie.LITERAL and _is_numbered_word(value)
    is_code = is_code_or_location(value) or (tie < Tie.LITERAL and not _SYNTAX.isdisjoint(value))
    words = [piece for piece in pieces(value) if not piece.isdigit()]
    if not words or (is_code and not _is_dotted_phrase(value)):
        return False
    ordinary = sum(word.lower() in ORDINARY_WORDS for word in words)
    if " " in value:
        is_message = value[0].isupper() and value.replace(" ", "").rstrip(".?:").isalpha()
        is_phrase = len(words) >= 3 and ordinary * 4 <= len(words) and _SYNTAX.isdisjoint(value)
        return is_phrase and not is_message and expect == Expect.PASSWORD and tie == Tie.LITERAL
    return _has_enough_marks(value, words, ordinary, expect, tie)


def _has_enough_marks(value: str, words: list[str], ordinary: int, expect: str, tie: int) -> bool:
    marks = _marks_of_a_password(value, words, ordinary)
    if expect in (Expect.TOKEN, Expect.SECRET):
        # Names of secrets and of parser tokens are far more common here than weak values.
        if expect == Expect.TOKEN and is_versioned_name(value):
            return False
        could_be_name = is_versioned_name(value) or (expect == Expect.TOKEN and (ordinary or value.islower()))
        if expect == Expect.SECRET and tie == Tie.LITERAL and value.isalnum() and not ordinary:
            return marks >= 1
        return marks >= 2 and tie >= (Tie.LITERAL if could_be_name else Tie.STATED)
    if tie == Tie.LITERAL:
        is_caption = value.isalpha() and value.istitle()  # as in a file of translations
        return marks >= 1 or not (ordinary or is_caption)
    if value.islower() and value.replace("_", "").isalpha() and "_" in value:
        return False  # a variable
    return marks >= 1 if tie == Tie.STATED else marks >= 2 and not is_versioned_name(value)


def has_symbol(value: str) -> bool:
    return not _PASSWORD_SYMBOLS.isdisjoint(value[1:].rstrip("?"))


def _marks_of_a_password(value: str, words: list[str], ordinary: int) -> int:
    """Count the habits by which people make a password, and seldom a name."""
    has_digit = any(character.isdigit() for character in value)
    has_capital = value != value.lower() and value != value.upper()
    if not has_symbol(value) and _is_a_name(value, words, ordinary):
        return 0
    is_phrase = len(words) >= 3 and not ordinary and not value.isalnum()
    is_long_word = len(value) >= 20 and value.isalpha() and value.islower()
    is_mixed = has_capital and has_digit and ordinary < 2
    return has_digit + has_symbol(value) + is_phrase + is_long_word + is_mixed


def _is_a_name(value: str, words: list[str], ordinary: int) -> bool:
    """Such as `orders-db-2026`, `ledger-tls-3` or `RefreshTokenStore2`."""
    if len(words) > 1 and not value.isalnum() and any(word.lower() in NAMING_WORDS for word in words):
        return True
    if value in (value.lower(), value.upper()):
        return ordinary * 2 >= len(words) > 1
    return ordinary >= 2 and ordinary * 3 >= len(words) * 2


def is_versioned_name(value: str) -> bool:
    """Such as `Web3Auth` or `ed25519Seed`: its numbers are versions or sizes, and replace no letter."""
    if has_symbol(value) or is_jumbled(value) or regex(r"[a-z][01345][a-z]").search(value):
        return False
    if regex(r"(?:[A-Za-z][a-z]{2,11}[.-]){2,}[A-Za-z][a-z]{2,11}-?\d").fullmatch(value):
        return False  # what the generators of passphrases make
    numbers = regex(r"\d+").findall(value)
    return bool(numbers) and all(len(number) == 1 or number in _TECHNICAL_NUMBERS for number in numbers)


def _is_dotted_phrase(value: str) -> bool:
    """Whether a value is like `plum.anvil.gecko7`. An attribute would hold a word that code uses."""
    if not regex(r"(?:[A-Za-z][a-z]{2,11}\.){2,7}[A-Za-z][a-z]{2,11}\d{1,4}").fullmatch(value):
        return False
    words = value.lower().rstrip(DIGITS).split(".")
    return ORDINARY_WORDS.isdisjoint(words) and words[0] not in ("self", "this")


def _is_numbered_word(value: str) -> bool:
    """Whether a value is like `Postgres2026`: a name in prose, but a password where only one can stand."""
    return "123" not in value and bool(regex(r"[A-Z][a-z]{3,20}[_-]?\d{3,6}").fullmatch(value))


def _is_ordinary(value: str) -> bool:
    """Whether a value is only everyday words and small numbers, as defaults and technical terms are."""
    if regex(r"\d\d").search(value) and not _PASSWORD_SYMBOLS.isdisjoint(value) and "123" not in value:
        return False  # Welcome2026! is weak, but somebody chose it.
    for spelling in (value.lower(), value.lower().translate(_LOOK_ALIKE_LETTERS)):
        stretches = regex(r"[a-z]+").findall(spelling)
        long_stretches = [stretch for stretch in stretches if len(stretch) > 1]
        if (
            long_stretches
            and len(stretches) - len(long_stretches) <= 1
            and all(map(_is_compound, long_stretches))
        ):
            return True
    return False


def _is_compound(letters: str) -> bool:
    """Whether letters are ordinary words run together, as in `mysecretpassword`."""
    if letters in ORDINARY_WORDS or letters in STAND_IN_WORDS:
        return True
    if len(letters) > 40:
        return False
    ends = [0]
    for end in range(2, len(letters) + 1):
        words = (letters[start:end] for start in ends)
        if any(word in ORDINARY_WORDS and (len(word) > 2 or word in _SHORT_PARTS) for word in words):
            ends.append(end)
    return ends[-1] == len(letters)


def names_an_id(text: Text, start: int) -> bool:
    """Whether the words just before a value call it an id, a digest or the like."""
    lead = text.raw[text.line_start(start, 60) : start]
    return lead.rstrip("\"'`:= ").endswith("Id") or bool(regex(_NAMES_AN_ID).search(in_english(lead)))


def names_something_else(lead: str) -> bool:
    return bool(regex(_NAMES_SOMETHING_ELSE).search(lead[-30:]))


def is_among_digests(text: Text, start: int) -> bool:
    """Whether a value is indented under a heading such as a lock file's `CHECKSUMS:`."""
    is_indented = text.raw.startswith((" ", "\t"), text.line_start(start))
    return is_indented and bool(regex(_HEADS_DIGESTS).search(text.lower, max(start - 600, 0), start))


def speaks_of_access(text: Text, start: int, end: int) -> bool:
    return bool(regex(_OF_ACCESS).search(_around(text, start, end)))


def speaks_of_data(text: Text, start: int, end: int) -> bool:
    """Whether the line is about the keys that find data, or those that anyone may see."""
    return bool(regex(_OF_DATA).search(_around(text, start, end)))


def is_a_credential_key(text: Text, start: int, end: int) -> bool:
    """Whether a value that is called just a "key" grants access. Hex is an id unless the line says more."""
    if speaks_of_data(text, start, end):
        return False
    return not is_hex(text.raw[start:end].replace("-", "")) or speaks_of_access(text, start, end)


def _around(text: Text, start: int, end: int) -> str:
    """The rest of the line, without the hosts of its URLs, whose names prove nothing."""
    line = in_english(
        f"{text.raw[text.line_start(start, 100) : start]} {text.raw[end : text.line_end(end, 80)]}"
    )
    return regex(r"://[\w.-]+").sub(" ", line)
