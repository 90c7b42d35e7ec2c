"""Tell from a name, such as `dbPassword` or `Admin API key`, what kind of secret its value would be."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.randomness import split_pieces
from learning_hooks.secrets.text import regex


class Expect(StrEnum):
    """What a name promises. Each value is also the word for it in a finding."""

    PASSWORD = "password"
    DOUBTFUL = "possible password"  # after a word that mostly means something else, as "pass" does
    PIN = "PIN"
    SECRET = "secret"
    TOKEN = "API key or token"
    KEY = "key"  # unqualified: most keys are not secret
    SESSION = "session cookie"
    FAINT = "key or token"  # after a label that says little, such as a service's name
    LOGIN = "credential"  # a user's name, and perhaps then a password


# No value that a person chose counts as one of these.
ONLY_RANDOM = (Expect.KEY, Expect.SESSION, Expect.FAINT)


class Cue(NamedTuple):
    """A name in a text that announces a secret."""

    start: int
    end: int
    expect: Expect


NOUNS = {
    **dict.fromkeys(["pw", "psk", "passcode", "pword", "masterauth"], Expect.PASSWORD),
    **dict.fromkeys(["auth", "authorization", "bearer", "pat", "apikey", "credential"], Expect.TOKEN),
    **dict.fromkeys(["credentials", "creds", "cred", "login", "logins"], Expect.LOGIN),
    **dict.fromkeys(["authenticate", "authenticates", "authenticated", "authenticating"], Expect.LOGIN),
    **dict.fromkeys(["key", "keys", "tokens"], Expect.KEY),
    **dict.fromkeys(["cookie", "cookies"], Expect.SESSION),
    "pass": Expect.DOUBTFUL,
    "pin": Expect.PIN,
}
# Nouns that count however a name runs into them: csrftoken, dbpassword.
ENDINGS = {
    **dict.fromkeys(["password", "passwords", "passwd", "passphrase", "pwd"], Expect.PASSWORD),
    **dict.fromkeys(["secret", "secrets"], Expect.SECRET),
    "token": Expect.TOKEN,
}
# Nouns that name a secret only after one certain word.
PAIRS = ("otp seed", "totp seed", "recovery code", "recovery codes", "backup code", "backup codes")

# Whose password a "pass" or a "pw" may be: storepass, db_pass, bindpw.
_OWNERS = (
    "require", "store", "key", "ssh", "db", "root", "admin", "user", "bind", "smtp", "pg", "sql", "mail",
    "ftp", "redis", "proxy", "auth", "wifi",
)  # fmt: skip
# Words that may follow the noun without changing what it names: DB_PASSWORD_PROD.
_SUFFIXES = word_set(
    """
    value val base hex prod production staging stage dev test live old new string str plain raw data
    primary secondary ci admin ro rw
    """
)
# Keys that people choose, as they do passwords.
_CHOSEN_KEY_QUALIFIERS = word_set("wpa wifi fi wlan wireless preshared tacacs radius")
_SECRET_KEY_QUALIFIERS = word_set(
    """
    api access secret private priv signing master encryption auth license licence account app application
    admin service role subscription client consumer hmac shared preshared deploy ingest write integration
    webhook jwt session unseal recovery functions server aes fernet crypto root
    """
)
# What makes any key or token no secret: NEXT_PUBLIC_API_KEY.
_PUBLIC_QUALIFIERS = word_set("public pub publishable anon")
_NEVER_SECRET_QUALIFIERS = word_set("csrf xsrf page next continuation idempotency checksum amz goog")
# These do so too, except in a variable such as CURSOR_TOKEN, where they name a product.
_HARMLESS_QUALIFIERS = _NEVER_SECRET_QUALIFIERS | word_set(
    """
    cache partition sort foreign row object s dedupe dedup lock flag site host pagination
    cursor sync resume design cancellation gpg pgp kms lookup issue file shard
    hash map sha digest recv restore unique correlation request existing pull authorized search
    fencing lease delta skip change consistency concurrency sequence paging scroll marker version revision
    grouping group aggregation range composite natural surrogate business entity record message
    event task translation locale index deduplication experiment variant
    artifact blob state memcached color colour theme semantic lexer contract ring
    socket authenticity forgery recipient verifying domain dkim
    """
)
_QUALIFIERS = _HARMLESS_QUALIFIERS | _PUBLIC_QUALIFIERS | _SECRET_KEY_QUALIFIERS | _CHOSEN_KEY_QUALIFIERS
_NOT_THE_SECRET_ITSELF = ("existing", "pull", "checksum", "non")
_VERSION_OR_ENCODING = r"[BbVv]\d+$"


@lru_cache(maxsize=2048)
def expect_from(name: str) -> Expect | None:
    """Return what the value of this name would be, or None if it would be no secret."""
    words = _split_name(name)
    if not words:
        return None
    if " ".join(words[-2:]) in PAIRS:
        return Expect.SECRET
    *qualifiers, noun = words
    qualifier = qualifiers[-1] if qualifiers else ""
    if noun in ("pw", "pwd") and name.isalnum() and 0 < len(qualifier) < 3 and qualifier != "db":
        return None  # So few letters turn up by chance in random text.

    expect = NOUNS.get(noun) or _expect_from_compound(noun)
    is_variable = name.isupper() and "_" in name
    if expect is Expect.DOUBTFUL and (qualifier.endswith(_OWNERS) or is_variable or name.startswith("-")):
        return Expect.PASSWORD
    if expect is Expect.SECRET:
        return None if qualifier in _NOT_THE_SECRET_ITSELF else expect
    if expect is Expect.KEY or expect is Expect.TOKEN:
        return _qualify_key(expect, qualifiers, is_variable)
    if "hashed" in qualifiers:
        return None
    return expect


def _split_name(name: str) -> list[str]:
    """Return a name's words in lower case, up to its noun."""
    pieces = split_pieces(regex(_VERSION_OR_ENCODING).sub("", name))
    words = [piece.lower() for piece in pieces if piece.isalpha()]
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    return words


def _expect_from_compound(noun: str) -> Expect | None:
    """Read words that are run together, such as `accesskey` or `dbpassword`."""
    if "csrf" in noun:
        return None
    if noun.endswith("key") and noun.removesuffix("key") in _SECRET_KEY_QUALIFIERS:
        return Expect.TOKEN
    if noun.endswith(("pass", "pw")) and noun.removesuffix("pass").removesuffix("pw").endswith(_OWNERS):
        return Expect.PASSWORD
    for ending, expect in ENDINGS.items():
        if noun.endswith(ending):
            return expect
    return None


def _qualify_key(expect: Expect, qualifiers: list[str], is_variable: bool) -> Expect | None:
    """Let the words before "key" or "token" say whether it is a secret, and of what kind."""
    qualifier = qualifiers[-1] if qualifiers else ""
    harmless = _HARMLESS_QUALIFIERS
    if is_variable and expect is Expect.TOKEN:
        harmless = _NEVER_SECRET_QUALIFIERS
    if qualifier in harmless or not _PUBLIC_QUALIFIERS.isdisjoint(qualifiers):
        return None
    if expect is Expect.TOKEN:
        return expect
    if qualifier in _CHOSEN_KEY_QUALIFIERS or qualifiers[-2:] == ["pre", "shared"]:
        return Expect.PASSWORD
    if qualifier == "secret":
        return Expect.SECRET
    if qualifier in _SECRET_KEY_QUALIFIERS:
        return Expect.TOKEN
    return expect


def qualify_by_neighbours(expect: Expect, neighbours: set[str]) -> Expect | None:
    """Do the same for a language in which those words may stand on either side of the noun."""
    if neighbours & _PUBLIC_QUALIFIERS:
        return None
    if neighbours & _SECRET_KEY_QUALIFIERS and not neighbours & _NEVER_SECRET_QUALIFIERS:
        return Expect.TOKEN if expect is Expect.KEY else expect
    if neighbours & _HARMLESS_QUALIFIERS or "primary" in neighbours:
        return None
    return expect


def is_qualifier(word: str) -> bool:
    return word in _QUALIFIERS


def is_owner(word: str) -> bool:
    return word in _OWNERS


def is_translated(name: str) -> bool:
    """Tell whether a cue's name is a word of another language."""
    return not name.isascii() or not expect_from(name)
