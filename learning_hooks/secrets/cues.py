"""Find the words and names that announce a secret, such as `password` or `STRIPE_API_KEY`.

A hint is a place where part of such a word stands. The hints are derived from the words listed here, so a
new word needs no second entry.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.languages import in_english, spellings
from learning_hooks.secrets.randomness import pieces
from learning_hooks.secrets.text import ALPHANUMERIC, Span, Text, is_unspaced, occurrences, regex


class Expect:
    """What a cue promises. Each value is also the word for it in a finding."""

    PASSWORD = "password"
    DOUBTFUL = "possible password"  # after a word that mostly means something else, as "pass" does
    PIN = "PIN"
    SECRET = "secret"
    TOKEN = "API key or token"
    KEY = "key"  # unqualified: most keys are not secret
    SESSION = "session cookie"
    FAINT = "key or token"  # after a label that says little, such as a service's name
    LOGIN = "credential"  # a user's name, and perhaps then a password


ONLY_RANDOM = (
    Expect.KEY,
    Expect.SESSION,
    Expect.FAINT,
)  # No value that a person chose counts as one of these.
Cue = tuple[int, int, str]  # start, end, and what to expect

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
_STARTS_OTHER_WORDS = ("pass", "auth", "pat", "pin", "cred")
_TRANSLATED = ("password", "pass", "pin", "secret", "token", "key", "credentials", "login")
SIGNING_IN = (
    "log in", "log on", "logs in", "logged in", "logged on", "logging in", "sign in", "sign-in", "sign on",
    "signs in", "signed in", "signing in", "got in", "connect as", "ssh in",
    "connect(", "connection(", "pdo(", "mysqli(", "bind_s(", "directoryentry(",
)  # fmt: skip
OPENING = ("unlock", "decrypt")
RECOVERY_PHRASES = (
    "mnemonic", "seed phrase", "recovery phrase", "backup phrase", "wallet phrase", "secret phrase",
    "backup words", "recovery words", "wallet seed",
)  # fmt: skip
# Labels that say too little to be cues, except for a long random value. These services' keys have no prefix.
_FAINT_LABELS = word_set(
    """
    private access jwt algolia assemblyai bugsnag codecov cohere coveralls datadog deepgram deepl elevenlabs
    fastly heroku mailgun mistral newrelic opsgenie pagerduty postmark rollbar sendgrid snyk sparkpost twilio
    vultr
    """
)

_NAME_CHARACTERS = ALPHANUMERIC + "_-."
_LONGEST_NAME = 64
_VERSION_OR_ENCODING = r"[BbVv]\d+$"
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
_NEVER_SECRET_QUALIFIERS = word_set("csrf xsrf page next continuation idempotency checksum")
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
# Beside one of these, a foreign noun names no secret.
_OTHER_SUBJECTS = word_set(
    "hash policy length algorithm field format name id fingerprint file version manager"
)
_AFTER_A_USER = r"""(?:user(?:name)?["'`*]{0,2} ?[:=|].{1,50}\s{0,12}\W{0,4}|-pass(?:in|out)? )\Z"""
_LABEL_OF_A_RUN = (
    r"""(?<![\w.-])(?:[\w.-]*[_.-])?([a-z]+)(?=(?:["']? ?[:=] ?["']?|(?<=access) )[\w+/:-]{8})"""
)


@lru_cache(maxsize=2048)
def expectation(name: str) -> str | None:
    """What the value of a name such as `dbPassword` or `Admin API key` would be, if a secret at all."""
    bare = regex(_VERSION_OR_ENCODING).sub("", name) if name[-1:].isdigit() else name
    words = [piece.lower() for piece in pieces(bare) if piece.isalpha()]
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    if not words:
        return None
    if " ".join(words[-2:]) in PAIRS:
        return Expect.SECRET
    *qualifiers, noun = words
    qualifier = qualifiers[-1] if qualifiers else ""
    if noun in ("pw", "pwd") and name.isalnum() and 0 < len(qualifier) < 3 and qualifier != "db":
        return None  # So few letters turn up by chance in random text.
    expect = NOUNS.get(noun) or _run_together(noun)
    is_variable = name.isupper() and "_" in name
    if expect == Expect.DOUBTFUL and (qualifier.endswith(_OWNERS) or is_variable or name.startswith("-")):
        return Expect.PASSWORD
    if expect in (Expect.KEY, Expect.TOKEN, Expect.SECRET):
        return _qualified(expect, qualifiers, is_variable)
    return None if "hashed" in qualifiers else expect


def _run_together(noun: str) -> str | None:
    if "csrf" in noun:
        return None
    if noun.endswith("key") and noun[:-3] in _SECRET_KEY_QUALIFIERS:
        return Expect.TOKEN
    if noun.endswith(("pass", "pw")) and noun.removesuffix("pass").removesuffix("pw").endswith(_OWNERS):
        return Expect.PASSWORD
    return next((expect for ending, expect in ENDINGS.items() if noun.endswith(ending)), None)


def _qualified(expect: str, qualifiers: list[str], is_variable: bool) -> str | None:
    qualifier = qualifiers[-1] if qualifiers else ""
    if expect == Expect.SECRET:
        return None if qualifier in ("existing", "pull", "checksum", "non") else expect
    harmless = _NEVER_SECRET_QUALIFIERS if is_variable and expect == Expect.TOKEN else _HARMLESS_QUALIFIERS
    if qualifier in harmless or not _PUBLIC_QUALIFIERS.isdisjoint(qualifiers):
        return None
    if expect == Expect.KEY and (qualifier in _CHOSEN_KEY_QUALIFIERS or qualifiers[-2:] == ["pre", "shared"]):
        return Expect.PASSWORD
    if expect == Expect.KEY and qualifier in _SECRET_KEY_QUALIFIERS:
        return Expect.SECRET if qualifier == "secret" else Expect.TOKEN
    return expect


def _shortest(words: Iterable[str]) -> list[str]:
    """Without those that start with another, whose hint is theirs too."""
    kept: list[str] = []
    for word in sorted(words):
        if not kept or not word.startswith(kept[-1]):
            kept.append(word)
    return kept


def english_hints(ends: str) -> list[str]:
    """The words to look for. Every English cue holds one. `ends` are what may follow a whole word."""
    whole = [f"{word}{end}" for word in _STARTS_OTHER_WORDS for end in ends]
    return _shortest({*NOUNS, *ENDINGS, *PAIRS, *whole}.difference(_STARTS_OTHER_WORDS))


def foreign_hints() -> list[str]:
    """The same for the other languages, as far as they are written in ASCII."""
    return _shortest(filter(str.isascii, _foreign_nouns()))


@cache
def _foreign_nouns() -> dict[str, list[str]]:
    nouns: dict[str, list[str]] = {}
    for meaning in _TRANSLATED:
        for word in spellings(meaning):
            nouns.setdefault(word.rstrip("*"), []).append(meaning)
    return nouns


def _nouns_beyond_ascii(text: Text) -> Iterator[Span]:
    letters = {letter.lower() for letter in text.unusual if letter.isalpha()}
    words = [word for word in _foreign_nouns() if max(word) in letters]
    lower = text.raw.replace("İ", "I").lower() if words else ""  # the one letter that lower() lengthens
    for word in words:
        yield from ((start, start + len(word)) for start in occurrences(lower, word))


def find_cues(text: Text, english: list[Span], foreign: list[Span]) -> list[Cue]:
    """The cues at the given hints, in order. A cue's span is the whole name."""
    cues = [*_english_cues(text, english)] if english else []
    if any(map(str.isalpha, text.unusual)):
        foreign = [*foreign, *_nouns_beyond_ascii(text)]
    if foreign:
        text.allowance.spend(5 * len(foreign))
        translated = [*_foreign_cues(text, foreign)]
        covered = {at for start, end, _ in translated for at in range(start, end)}
        cues = sorted([*translated, *(cue for cue in cues if cue[0] not in covered)])
    return cues


def _english_cues(text: Text, hints: list[Span]) -> Iterator[Cue]:
    raw, end = text.raw, 0
    for at, hint_end in hints:
        if at < end:
            continue
        hint_end -= not raw[hint_end - 1].isalpha()
        ahead = raw[hint_end : hint_end + _LONGEST_NAME]
        end = hint_end + len(ahead) - len(ahead.lstrip(_NAME_CHARACTERS))
        behind = raw[at - _LONGEST_NAME if at > _LONGEST_NAME else 0 : at]
        start = at - len(behind) + len(behind.rstrip(_NAME_CHARACTERS))
        name = raw[start:end].rstrip("._-")
        expect = expectation(name)
        if not expect and name.count(".") > 3 and expectation(raw[start:hint_end]) == Expect.TOKEN:
            expect = Expect.KEY  # A property may go on to say whose it is: fs.azure.account.key.HOST.
        if expect and (expect := _in_context(text, start, name, expect)):
            yield start, start + len(name), expect


def _in_context(text: Text, start: int, name: str, expect: str) -> str | None:
    """What a name means beside its neighbours: "public key", "user: ops, pass:", "token de page"."""
    end = start + len(name)
    if expect in (Expect.KEY, Expect.TOKEN) and name.isalpha():
        if name in ("pat", "Pat"):
            return None
        is_among_foreign = text.unusual and not text.raw[max(start - 16, 0) : end + 16].isascii()
        if is_among_foreign or text.raw.startswith((" de ", " du ", " d'"), end):
            qualified = _among_foreign_words(text, (start, end), name.lower(), [])
            if qualified != expect:
                return qualified
        word = _word_before(text, start)
        return (
            expectation(f"{word} {name}") if word.lower() in _QUALIFIERS or not word[1:].islower() else expect
        )
    if expect == Expect.DOUBTFUL:
        return _sense_of_pass(text, start, name)
    if expect == Expect.PIN:
        return expect if "PIN" in name or text.raw.startswith(":", end) else None
    if name.lower() == "1password":
        return None
    if name in ("PWD", "OLDPWD") and text.raw.startswith("=/", end):
        return None
    if name.endswith("passwd") and text.raw.endswith(("etc/", "bin/", "etc%"), 0, start):
        return None
    if name.endswith("auth") and text.raw.endswith("/", 0, start) and text.raw.startswith(":", end):
        return None  # what follows is an image's tag
    if text.raw.endswith(":", 0, start) and "arn:aws" in text.before(start, 70).rpartition(" ")[2]:
        return None  # what follows is the secret's name
    # `checksum/secret` is the annotation that restarts a pod when a secret changes.
    return None if text.lower.endswith(("checksum/", "hash/"), 0, start) else expect


def _sense_of_pass(text: Text, start: int, name: str) -> str | None:
    """Without an owner or a user's name beside it, "pass" is mostly a verb, a verdict or a round of work."""
    lead = text.lower[max(start - 64, 0) : start]
    if name.isalpha() and ("user" in lead or "-pass" in lead) and regex(_AFTER_A_USER).search(lead):
        return Expect.PASSWORD
    ahead = text.raw[start + len(name) : start + len(name) + 40].lstrip(" *\"'`")
    if name == "PASS" and not ahead.startswith("=") and text.before(start, 20).strip(" \t*"):
        return None
    if ahead.startswith((":", "=")) and _word_before(text, start).lower() in _OWNERS:
        return Expect.PASSWORD
    if ahead.startswith((":", "=", "|")):
        return Expect.DOUBTFUL
    is_said = ahead.startswith(("is ", "was "))
    word = "".join(ahead.split()[is_said : is_said + 1]).rstrip(".,")
    return (
        Expect.DOUBTFUL if (is_said or "user" in lead) and not (word.isalpha() and word.islower()) else None
    )


def _word_before(text: Text, start: int) -> str:
    """The "public" of "public key"."""
    if text.raw[start - 1 : start] != " ":
        return ""
    word = text.raw[max(start - 16, 0) : start - 1].rpartition(" ")[2].rpartition("\n")[2].lstrip("*_(\"'")
    return word if word.replace("-", "").isalnum() else ""


def _foreign_cues(text: Text, hints: list[Span]) -> Iterator[Cue]:
    done = 0
    for start, end in sorted(hints, key=lambda hint: (hint[0], -hint[1])):
        if start < done or (end - start < 6 and _is_inside_a_word(text, start)):
            continue
        meanings = _foreign_nouns().get(text.raw[start:end].lower().replace("_", " "), [])
        if is_unspaced(text.raw[start]):
            name = in_english(text.raw[max(start - 2, 0) : end + 2]).split()  # 패키지 is no 키
        else:
            behind, ahead = text.raw[max(start - 30, 0) : start], text.raw[end : end + 30]
            start -= _length_of_name(behind[::-1])
            end += _length_of_name(ahead)
            name = name_in_english(text.raw[start:end]).split()
        if not set(meanings).isdisjoint(name):
            done = end
            others = [] if is_unspaced(text.raw[start]) else [word for word in name if word not in meanings]
            if _is_about_something_else(text, start, end, others):
                continue
            for noun in meanings:
                if expect := _among_foreign_words(text, (start, end), noun, others):
                    yield start, end, expect


def _is_inside_a_word(text: Text, at: int) -> bool:
    return text.raw[at].islower() and text.raw[at - 1 : at].islower()


def _is_about_something_else(text: Text, start: int, end: int, others: list[str]) -> bool:
    """As in "hash du mot de passe", "Passwort-Richtlinie" and "密码长度"."""
    if is_unspaced(text.raw[start]):
        neighbours = _telling(in_english(text.raw[end : text.line_end(end, 10)]))[:1]
    else:
        lead = text.raw[text.line_start(start, 32) : start]
        neighbours = _telling(in_english(lead))[-1:] if lead[-2:-1].isalpha() or lead.endswith("'") else []
    return not _OTHER_SUBJECTS.isdisjoint([*others, *neighbours])


def _telling(words: str) -> list[str]:
    return [word.strip("*`:,.()") for word in words.split() if word not in ("of", "the")]


def is_translated(name: str) -> bool:
    """Whether a cue is a word of another language."""
    return not name.isascii() or not expectation(name)


def _length_of_name(characters: str) -> int:
    return next(
        (at for at, c in enumerate(characters) if is_unspaced(c) or not (c.isalnum() or c in "_-")),
        len(characters),
    )


def name_in_english(name: str) -> str:
    """`DeinPasswort` is "your password", and `MOT_DE_PASSE` is "password"."""
    words = regex(r"(?<=[a-z])(?=[A-Z])|[_\d]").sub(" ", name)
    return in_english(in_english(words).replace("-", " "))


def _among_foreign_words(text: Text, span: Span, noun: str, qualifiers: list[str]) -> str | None:
    """What a noun means where the words that qualify it may follow it as well as come before."""
    expect = expectation(noun)
    if expect not in (Expect.KEY, Expect.TOKEN, Expect.SECRET, Expect.DOUBTFUL):
        return expect
    text.allowance.spend(6)
    start, end = span
    before = _telling(in_english(text.raw[text.line_start(start, 16) : start]).replace("-", " "))
    after = in_english(text.raw[end : text.line_end(end, 24)].replace(" d'", " de "))
    # "clé publique", "ключ API", "token de paginación". An English verb after the noun is no qualifier.
    is_english = text.raw[start:end].lower() == noun and after.split()[:1] != ["of"]
    following = [] if is_english or is_unspaced(text.raw[start]) else _telling(after)
    words = {*qualifiers, *before[-1:], *following[:1]}
    if words & _PUBLIC_QUALIFIERS:
        return None
    if words & _SECRET_KEY_QUALIFIERS and not words & _NEVER_SECRET_QUALIFIERS:
        return Expect.TOKEN if expect == Expect.KEY else expect
    return None if words & _HARMLESS_QUALIFIERS or "primary" in words else expect


def faint_cues(text: Text, runs: list[Span]) -> Iterator[Cue]:
    """The labels of random runs that only hint at a secret: `postmark: …`, `maps_private=…`."""
    for start, end in runs:
        lead = text.lower[text.line_start(start, 40) : min(start + 40, end)]
        if ("=" in lead or ":" in lead or "access " in lead) and (
            label := regex(_LABEL_OF_A_RUN).search(lead)
        ):
            at = text.line_start(start, 40)
            if label[1] in _FAINT_LABELS or label[0].endswith(("sonar.login", "_sk")):
                yield at + label.start(), at + label.end(), Expect.FAINT
