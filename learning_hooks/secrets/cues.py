"""Find the places where a text announces a secret, such as `password` or `STRIPE_API_KEY`.

A hint is a place where part of such a word stands. The hints are derived from the words in `names.py`, so a
new word needs no second entry.
"""

from collections.abc import Iterator

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.foreign_cues import expect_among_foreign_words, find_foreign_cues
from learning_hooks.secrets.names import (
    ENDINGS,
    NOUNS,
    PAIRS,
    Cue,
    Expect,
    expect_from,
    is_owner,
    is_qualifier,
)
from learning_hooks.secrets.text import ALPHANUMERIC, Span, Text, regex

_STARTS_OTHER_WORDS = ("pass", "auth", "pat", "pin", "cred")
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
_AFTER_A_USER = r"""(?:user(?:name)?["'`*]{0,2} ?[:=|].{1,50}\s{0,12}\W{0,4}|-pass(?:in|out)? )\Z"""
_LABEL_OF_A_RUN = (
    r"""(?<![\w.-])(?:[\w.-]*[_.-])?([a-z]+)(?=(?:["']? ?[:=] ?["']?|(?<=access) )[\w+/:-]{8})"""
)


def list_english_hints(marks: str) -> list[str]:
    """List the words to look for. Every English cue holds one. `marks` are what may follow a whole word."""
    words = [word for word in (*NOUNS, *ENDINGS, *PAIRS) if word not in _STARTS_OTHER_WORDS]
    for word in _STARTS_OTHER_WORDS:
        words += [word + mark for mark in marks]
    return words


def find_cues(text: Text, english: list[Span], foreign: list[Span], runs: list[Span]) -> list[Cue]:
    """Return the cues at the given hints and before the given random runs, in order."""
    if not (english or foreign or runs or text.unusual):
        return []
    cues = list(find_foreign_cues(text, foreign))
    translated: set[int] = set()
    for cue in cues:
        translated.update(range(cue.start, cue.end))
    cues += [cue for cue in _find_english_cues(text, english) if cue.start not in translated]
    cues += _find_faint_cues(text, runs)
    return sorted(cues)


def _find_english_cues(text: Text, hints: list[Span]) -> Iterator[Cue]:
    end = 0
    for hint_start, hint_end in hints:
        if hint_start < end:
            continue
        if not text.raw[hint_end - 1].isalpha():
            hint_end -= 1  # the mark after a whole word
        start, end = _widen_to_name(text.raw, hint_start, hint_end)
        name = text.raw[start:end].rstrip("._-")
        expect = expect_from(name)
        if not expect and name.count(".") > 3 and expect_from(text.raw[start:hint_end]) is Expect.TOKEN:
            expect = Expect.KEY  # A property may go on to say whose it is: fs.azure.account.key.HOST.
        if expect:
            expect = _expect_in_context(text, start, name, expect)
        if expect:
            yield Cue(start, start + len(name), expect)


def _widen_to_name(raw: str, start: int, end: int) -> Span:
    behind = raw[max(start - _LONGEST_NAME, 0) : start]
    ahead = raw[end : end + _LONGEST_NAME]
    start -= len(behind) - len(behind.rstrip(_NAME_CHARACTERS))
    end += len(ahead) - len(ahead.lstrip(_NAME_CHARACTERS))
    return start, end


def _expect_in_context(text: Text, start: int, name: str, expect: Expect) -> Expect | None:
    """Return what a name means beside its neighbours: "public key", "user: ops, pass:", "token de page"."""
    if expect in (Expect.KEY, Expect.TOKEN) and name.isalpha():
        return _expect_from_key(text, start, name, expect)
    if expect is Expect.DOUBTFUL:
        return _expect_from_pass(text, start, name)
    if expect is Expect.PIN and "PIN" not in name and not text.raw.startswith(":", start + len(name)):
        return None
    if _is_another_thing(text, start, name):
        return None
    return expect


def _expect_from_key(text: Text, start: int, name: str, expect: Expect) -> Expect | None:
    end = start + len(name)
    is_permission = name == "authorization" and not text.raw.startswith((":", "=", '"', "'", " header"), end)
    if is_permission or name in ("pat", "Pat"):
        return None
    is_among_foreign = bool(text.unusual) and not text.raw[max(start - 16, 0) : end + 16].isascii()
    if is_among_foreign or text.raw.startswith((" de ", " du ", " d'"), end):
        qualified = expect_among_foreign_words(text, (start, end), name.lower(), [])
        if qualified is not expect:
            return qualified
    word = _read_word_before(text, start)
    if is_qualifier(word.lower().replace("-", "")) or not word[1:].islower():
        return expect_from(f"{word} {name}")
    return expect


def _expect_from_pass(text: Text, start: int, name: str) -> Expect | None:
    """Without an owner or a user's name beside it, "pass" is mostly a verb, a verdict or a round of work."""
    lead = text.lower[max(start - 64, 0) : start]
    if name.isalpha() and regex(_AFTER_A_USER).search(lead):
        return Expect.PASSWORD
    end = start + len(name)
    ahead = text.raw[end : end + 40].lstrip(" *\"'`")
    starts_its_line = not text.before(start, 20).strip(" \t*")
    if name == "PASS" and not ahead.startswith("=") and not starts_its_line:
        return None
    if ahead.startswith((":", "=")) and is_owner(_read_word_before(text, start).lower()):
        return Expect.PASSWORD
    if ahead.startswith((":", "=", "|")):
        return Expect.DOUBTFUL

    words = ahead.split()
    if ahead.startswith(("is ", "was ")):
        words.pop(0)
    elif "user" not in lead:
        return None
    next_word = words[0].rstrip(".,") if words else ""
    if next_word.isalpha() and next_word.islower():
        return None
    return Expect.DOUBTFUL


def _is_another_thing(text: Text, start: int, name: str) -> bool:
    """Tell whether the name belongs to a product, a path or an address, and so announces nothing."""
    end = start + len(name)
    is_product = name.lower() == "1password"
    is_working_folder = name in ("PWD", "OLDPWD") and text.raw.startswith("=/", end)
    is_system_file = name.endswith("passwd") and text.raw.endswith(("etc/", "bin/", "etc%"), 0, start)
    is_image = name.endswith("auth") and text.raw.endswith("/", 0, start) and text.raw.startswith(":", end)
    is_in_arn = text.raw.endswith(":", 0, start) and "arn:aws" in text.before(start, 70).rpartition(" ")[2]
    # `checksum/secret` is the annotation that restarts a pod when a secret changes.
    is_digest = text.lower.endswith(("checksum/", "hash/"), 0, start)
    return is_product or is_working_folder or is_system_file or is_image or is_in_arn or is_digest


def _read_word_before(text: Text, start: int) -> str:
    """Return the "public" of "public key", or nothing."""
    if not text.raw.endswith(" ", 0, start):
        return ""
    lead = text.raw[max(start - 16, 0) : start - 1]
    word = lead.rpartition(" ")[2].rpartition("\n")[2].lstrip("*_(\"'")
    return word if word.replace("-", "").isalnum() else ""


def _find_faint_cues(text: Text, runs: list[Span]) -> Iterator[Cue]:
    """Find the labels of random runs that only hint at a secret: `postmark: …`, `maps_private=…`."""
    for start, end in runs:
        lead_start = text.line_start(start, 40)
        label = regex(_LABEL_OF_A_RUN).search(text.lower[lead_start : min(start + 40, end)])
        if label and (label[1] in _FAINT_LABELS or label[0].endswith(("sonar.login", "_sk"))):
            yield Cue(lead_start + label.start(), lead_start + label.end(), Expect.FAINT)
