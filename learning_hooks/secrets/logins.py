"""Find the password that goes with a user's name: "log in as ops with X", `connect("ops", "X")`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.names import Cue, Expect
from learning_hooks.secrets.text import Secret, Span, Text, regex
from learning_hooks.secrets.values import Value, read_value

SIGNING_IN = (
    "log in", "log on", "logs in", "logged in", "logged on", "logging in", "sign in", "sign-in", "sign on",
    "signs in", "signed in", "signing in", "got in", "connect as", "ssh in",
    "connect(", "connection(", "pdo(", "mysqli(", "bind_s(", "directoryentry(",
)  # fmt: skip
OPENING = ("unlock", "decrypt")

_USER = r"""[`"'*]{0,2}[A-Za-z][\w.@+\\-]{0,60}+[`"'*]{0,2}"""
_WORDS = r"(?:[^\s.]{1,40}+ ){0,7}?"
_PAIR = rf"""(?x)
    [\w*`"']{{0,12}}+(?:\ ?[:,])?\*{{0,2}}\s{{1,4}}{_WORDS.replace(" ", "[ ]")}\(?
    (?: (?:as|user|username)\ {_USER},?\ (?:with|using|and)\ (?:the\ )?
      | (?:with\ |using\ |are\ |is\ |(?<=\ )(?=`)(?P<listed>)){_USER}\ and[ ]
      | {_USER}(?P<joined>\ /\ |/|:(?![/:])(?=\S))
    )
"""
_PAIR_BEFORE = rf"(?<!\S){_USER}(?: / |:(?!/))(?=\S{{6,80}} (?:to|for|as|when|are|is) )"
_NUMBERED = r"[A-Za-z][a-z]{1,5}\d{1,2}$"  # Room42
_ISSUE = r"[\w.-]+#\d+"  # of owner/name#12
_OPENS_WITH = rf"\w{{0,3}} {_WORDS}(?:with|using) (?=[`\"']|\S{{0,30}}[!#@*])"
_ARGUMENTS = r"""(?x)
    (?:(?<=\()|\w{0,20}\ ?[=:]?\ ?\w{0,20}[(\[])(?:(?:["'][^"'\n]{1,90}["']|\w{1,30}),\ ?){1,2}(?=["'])
  | [=:]\ ?["']?\w{1,40}:
"""


def find_logins(text: Text, verbs: list[Span], cues: list[Cue]) -> Iterator[Secret]:
    """`verbs` are the places of SIGNING_IN and OPENING. A cue such as "credentials" counts as one too."""
    word_ends = [end for _, end in verbs]
    for cue in cues:
        if cue.expect is Expect.LOGIN or text.lower.endswith(("auth", "credential"), 0, cue.end):
            word_ends.append(cue.end)

    previous = 0
    for at, following in pairwise([*sorted(word_ends), len(text.raw)]):
        text.allowance.spend(3)
        before = _read_pair_before(text, max(previous, text.line_start(at, 120)), at)
        after = _read_password_after(text, at, min(following + 12, at + 240))
        previous = at
        for password in (before, after):
            if password:
                yield Secret(password.start, password.end, Expect.PASSWORD)


def _read_pair_before(text: Text, start: int, end: int) -> Value | None:
    """Read "use ops / X to log in"."""
    pair = regex(_PAIR_BEFORE).search(text.spaced, start, end)
    if not pair:
        return None
    value = read_value(text, pair.end())
    return value if is_real(value.text, Expect.PASSWORD, Tie.NEARBY) else None


def _read_password_after(text: Text, at: int, end: int) -> Value | None:
    if text.lower.endswith(OPENING, 0, at):
        link = regex(_OPENS_WITH).match(text.spaced, at, end)
    else:
        link = regex(_ARGUMENTS).match(text.spaced, at, end) or regex(_PAIR).match(text.spaced, at, end)
    if not link:
        return None
    value = read_value(text, link.end())
    if _is_a_name(text, link, value.text) or not is_real(
        value.text, Expect.PASSWORD, _choose_tie(text, link)
    ):
        return None
    return value


def _is_tight(link: re.Match[str]) -> bool:
    """`docs/Setup2024` and `host:port` are such pairs too."""
    return link.groupdict().get("joined") in ("/", ":")


def _is_a_name(text: Text, link: re.Match[str], word: str) -> bool:
    if link[0].endswith("/") and regex(_ISSUE).fullmatch(word):
        return True
    is_argument = text.raw.endswith("(", 0, link.start())
    return (_is_tight(link) or is_argument) and ("/" in word or bool(regex(_NUMBERED).match(word)))


def _choose_tie(text: Text, link: re.Match[str]) -> Tie:
    is_mere_list = link.groupdict().get("listed") is not None  # `a` and `b`
    if is_mere_list or text.lower.endswith(OPENING, 0, link.start()):
        return Tie.NEARBY
    follows_credentials = text.lower.endswith(("creds", "credentials"), 0, link.start())
    is_announced = follows_credentials and link[0].endswith(":") and "\n" not in link[0]
    if _is_tight(link) and not is_announced:
        return Tie.NEARBY
    return Tie.STATED
