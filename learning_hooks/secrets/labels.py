"""Find values that a name labels: assignments, headers, cookies, config files, flags and calls."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.judge import Tie, is_real
from learning_hooks.secrets.names import Cue, Expect
from learning_hooks.secrets.surroundings import is_a_credential_key, is_among_digests, speaks_of_data
from learning_hooks.secrets.text import Secret, Text, regex
from learning_hooks.secrets.values import Value, read_value

# What may come between a name and its value. Each group is named after a member of _Syntax.
_LINK = r"""(?x)
    (?:\\{0,3}["'`]|&quot;|\*\*|__?|\]){0,3}
    (?: (?:\ \([^()\n]{1,40}\))?\*{0,2}(?::\ ?[\w&\[\]]{2,12})??[ \t\xa0]{0,40}
        (?:(?P<DEFAULT>:-) | (?P<OTHER>:=|=>|<-(?=\ )|[?.]=(?!=)) | (?P<EQUALS>=(?!=))
          | (?P<COLON>[:：](?!:))
        )(?:\*\*(?=\s))?
      | (?P<TAG>>\s{0,40}+(?=[^<\n]{1,400}+\s{0,40}+</)|><!\[CDATA\[|\ value=|</key>\s{0,40}<string>)
      | (?P<ARGUMENT>\ --(?:value|body)[=\ ] | \)?\ (?:\|\||\?\?|or)\ (?=["'])
          | \)\.(?:fill|type|send_?[kK]eys)\((?=["']) | (?<="),\s{1,40}"params":\ ?\[\s{0,40}(?="))
      | (?P<CALL>(?<=["']),|\((?=["']))
    )[ \t]{0,40}
"""
_ON_A_LATER_LINE = r"(?:[|>]-?)?\r?\n\s{0,40}(?:(?:```|~~~)\w{0,12}\r?\n[ \t]{0,12})?"
_SCHEME = r"(?i)(?:bearer|basic|token|bot|api-?key|key|ssws|splunk|dsn|pat)[ \t]{1,4}|[brn](?=[\"'])"
_VALUE_OF_PAIR = r"""["']?(?:,\s{0,40}|\s{1,40})["']?(?i:(?:parameter)?value)["']? ?[:=] ?"""
_VALUE_IN_BLOCK = r'":? \{[^{}]{0,200}?\b(?:default|value)"? {0,20}[:=] (?=")'
_FALLBACK = (
    r"""(?:[\w.]{1,40}(?:\[[^\]\n]{1,60}\]|\([^)\n]{1,60}\))? (?:\|\||\?\?|or) """
    r"""|[\w.\[\]]{1,30}[(:])(?=["'])"""
)
_DIRECTIVES = word_set("KEY ACCESS Bearer requirepass masterauth bindpw rootpw AUTH PASSWORD")
_END_OF_LINE = r"""["'`]?[ \t]*\r?(?:\n|$|(?<= )(?:#|<!--))"""
_VERBS_THAT_TAKE_A_NAME = ("get", "read", "load", "fetch", "require", "find", "has", "delete")
_LONGEST_REREAD = 1000

_FIRST_COOKIE = r"(?<=[ \"'`:])[\w.-]+=[^=\s]"
_COOKIE = r"""[ "'`]{0,3}([\w.-]{1,80}+)="?([^\s;"'`]{0,8000}+)"?(;)?"""
_SESSION_WORDS = ("sess", "sid", "auth", "token", "jwt", "remember", "login", "logged", "identity", "access")
_MOST_COOKIES = 30


class _Syntax(Enum):
    """How a name is linked to its value."""

    EQUALS = auto()
    COLON = auto()
    DEFAULT = auto()  # ${NAME:-value}
    OTHER = auto()  # another sign of assignment, such as :=
    TAG = auto()  # <name>value</name>
    PAIR = auto()  # {name: NAME, value: value}
    CALL = auto()  # setName("value"), or ("NAME", "value")
    ARGUMENT = auto()  # --name value, or NAME || "value"


class _Link(NamedTuple):
    syntax: _Syntax
    end: int  # where the value would start


class _Reading(NamedTuple):
    start: int  # of the value, or of its quote
    value: Value
    is_in_code_quotes: bool  # those of a string, and not of Markdown or prose
    scheme: str  # such as the "Bearer " before it, or nothing


def find_labelled(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    done = 0
    for cue in cues:
        if cue.start < done:
            continue
        if cue.expect is Expect.SESSION:
            first_cookie = regex(_FIRST_COOKIE).search(text.raw, cue.end, cue.end + 60)
            if first_cookie:
                done = first_cookie.start()
                yield from _find_session_cookies(text, done)
                continue
        link = _read_link(text, cue)
        if not link:
            continue
        reading = _read_labelled_value(text, cue, link)
        if not reading:
            continue
        secret = _judge_reading(text, cue, link, reading)
        if secret:
            yield secret
        # Cues inside a short value that was refused may still label something. Rereading a long one is slow.
        if secret or reading.value.end - cue.end > _LONGEST_REREAD:
            done = reading.value.end


def _read_link(text: Text, cue: Cue) -> _Link | None:
    """Read what joins a name to its value, if it has one."""
    lead = text.before(cue.start, 14)
    ends_the_clause = text.raw.startswith((". ", ", ", ".\n", "`,", "`.", "`)", "/"), cue.end)
    if ends_the_clause or lead.endswith(".svg?"):  # A status badge's token shows only the badge.
        return None

    pair = None
    if lead.rstrip("\"' ").endswith(("name:", 'name":', "name =", "key:", 'key":', "key=")):
        pair = regex(_VALUE_OF_PAIR).match(text.raw, cue.end)
    pair = pair or regex(_VALUE_IN_BLOCK).match(text.raw, cue.end)
    if pair:
        return _Link(_Syntax.PAIR, pair.end())
    link = regex(_LINK).match(text.raw, cue.end)
    if link and link.lastgroup:
        return _Link(_Syntax[link.lastgroup], link.end())
    spaces = regex(r"[ \t]{1,44}").match(text.raw, cue.end)
    if spaces and _takes_an_argument(text.raw[cue.start : cue.end], lead):
        return _Link(_Syntax.ARGUMENT, spaces.end())
    return None


def _takes_an_argument(name: str, lead: str) -> bool:
    """A flag, a directive at the start of a line and a setting in a command need no sign before the value."""
    if name.startswith("-") or name in _DIRECTIVES:
        return True
    return (not name.isalpha() and lead.strip() in ("", "env")) or lead.endswith(("set ", "setx ", "setenv "))


def _read_labelled_value(text: Text, cue: Cue, link: _Link) -> _Reading | None:
    """Read past a line break, a fallback and a scheme to the value itself."""
    at = link.end
    later_line = regex(_ON_A_LATER_LINE).match(text.raw, at)
    if later_line and link.syntax is _Syntax.COLON:
        at = later_line.end()
    else:
        fallback = regex(_FALLBACK).match(text.raw, at)
        if fallback:
            at = fallback.end()
    after_quote = at + 1 if text.raw.startswith(("'", '"', "`"), at) else at
    scheme = regex(_SCHEME).match(text.raw, after_quote)
    if scheme:
        at = scheme.end()

    value = read_value(text, at, _choose_stops(text, cue.start, link.syntax))
    if cue.expect is not Expect.PASSWORD and value.text.endswith("&"):  # a form's fields, one on each line
        value = value._replace(end=value.end - 1, text=value.text[:-1])
    if later_line and not regex(_END_OF_LINE).match(text.raw, value.end):
        return None
    if link.syntax is _Syntax.CALL and not (value.is_quoted and _passes_a_secret(text, cue)):
        return None
    is_in_code_quotes = value.is_quoted and text.raw[at] in "\"'\\&"
    return _Reading(at, value, is_in_code_quotes, scheme[0] if scheme else "")


def _choose_stops(text: Text, name_start: int, syntax: _Syntax) -> str:
    """Return the characters that end a value inside a query, a connection string, a tag or a default."""
    if syntax is _Syntax.TAG:
        return "<"
    if syntax is _Syntax.DEFAULT:
        return "}"
    if syntax is not _Syntax.EQUALS:
        return ""
    if text.raw.endswith(("?", "&"), 0, name_start):
        return "&#)'"
    other_setting = regex(r"; ?[A-Za-z ]{2,30}=").search(
        text.raw, text.line_start(name_start, 60), name_start + 140
    )
    if other_setting or text.raw.endswith(";", 0, name_start):
        return ";"
    return ""


def _passes_a_secret(text: Text, cue: Cue) -> bool:
    if text.raw[cue.end] == "(":
        # `setPassword("…")` is given a secret, but `getSecret("…")` is given its name.
        function = text.lower[cue.start : cue.end].rpartition(".")[2]
        return not function.startswith(_VERBS_THAT_TAKE_A_NAME)
    # A name and its value open a call or a pair. Further on, they are items of a list.
    return text.raw[cue.start] == "-" or text.before(cue.start, 12).rstrip("\"' ").endswith(("(", "[", "{"))


def _judge_reading(text: Text, cue: Cue, link: _Link, reading: _Reading) -> Secret | None:
    value = reading.value
    expect = _refine_expectation(text, cue, reading)
    if not expect or not is_real(value.text, expect, _choose_tie(text, cue, link, reading)):
        return None
    if not _fits_its_place(text, cue, value):
        return None
    return Secret(value.start, value.end, expect)


def _refine_expectation(text: Text, cue: Cue, reading: _Reading) -> Expect | None:
    """Return what this value would be, now that it can be seen. None leaves it to other readers."""
    name = text.raw[cue.start : cue.end]
    is_pair = ":" in reading.value.text
    expect = cue.expect
    if expect is Expect.LOGIN or (expect is Expect.TOKEN and name.lower().endswith("auth") and is_pair):
        if is_pair or "login" in name.lower():
            return None  # It is a user's name or a pair, which `logins.py` reads.
        expect = Expect.SECRET
    is_quoted_name = text.raw[cue.start - 1 : cue.start] in "\"'`"
    if is_quoted_name and text.raw[cue.start : reading.value.start] == "secret:":
        return None  # the scheme of a URI that names a secret
    if name == "AUTH" or reading.scheme.lower().startswith("basic"):
        return Expect.PASSWORD
    return expect


def _choose_tie(text: Text, cue: Cue, link: _Link, reading: _Reading) -> Tie:
    if link.syntax is _Syntax.CALL:
        return Tie.STATED
    if reading.is_in_code_quotes or link.syntax in (_Syntax.TAG, _Syntax.PAIR):
        return Tie.LITERAL
    # In `NAME=value` and `--name=value` the value is a literal. In `name=value` it may be a variable.
    name = text.raw[cue.start : cue.end]
    is_tight = link.syntax is _Syntax.EQUALS and reading.start == cue.end + 1
    if is_tight and (name.isupper() or not name.isidentifier()):
        return Tie.LITERAL
    return Tie.STATED


def _fits_its_place(text: Text, cue: Cue, value: Value) -> bool:
    if cue.expect is not Expect.KEY:
        return not is_among_digests(text, value.start)
    # A variable such as MAPS_KEY or `maps_key=`, or `?key=` in a URL, is evidence enough.
    name = text.raw[cue.start : cue.end]
    is_variable = "_" in name and (name.isupper() or "=" in text.raw[cue.end : value.start])
    is_parameter = name.lower() == "key" and text.raw.endswith(("?", "&"), 0, cue.start)
    if is_variable or is_parameter or name == "KEY":
        return not speaks_of_data(text, value.start, value.end)
    return is_a_credential_key(text, value.start, value.end)


def _find_session_cookies(text: Text, start: int) -> Iterator[Secret]:
    """Read the `name=value; name=value` list at `start`."""
    for _ in range(_MOST_COOKIES):
        cookie = regex(_COOKIE).match(text.raw, start)
        if not cookie or "cookie=" in cookie[0].lower():
            return
        name = cookie[1].lower()
        value = cookie[2].rstrip(".,)")
        is_session = any(word in name for word in _SESSION_WORDS) and "srf" not in name
        if is_session and is_real(value, Expect.SESSION, Tie.LITERAL):
            yield Secret(cookie.start(2), cookie.start(2) + len(value), Expect.SESSION)
        if not cookie[0].endswith(";"):
            return
        start = cookie.end()
