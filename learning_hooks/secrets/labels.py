"""Find values that a name labels: assignments, headers, cookies, config files, flags and calls."""

from collections.abc import Iterator

from learning_hooks.core.wording import word_set
from learning_hooks.secrets.cues import Cue, Expect
from learning_hooks.secrets.text import Secret, Text, read_value, regex

# What may come between a name and its value. The group says which kind of syntax matched.
_LINK = r"""(?x)
    (?:\\{0,3}["'`]|&quot;|\*\*|__?|\]){0,3}
    (?: (?:\ \([^()\n]{1,40}\))?\*{0,2}(?::\ ?[\w&\[\]]{2,12})??[ \t\xa0]{0,40}
        (?P<assign>:=|=>|<-(?=\ )|:-|[?.]?=(?!=)|[:：](?!:))(?:\*\*(?=\s))?
      | (?P<tag>>\s{0,40}+(?=[^<\n]{1,400}+\s{0,40}+</)|><!\[CDATA\[|\ value=|</key>\s{0,40}<string>)
      | (?P<argument>\ --(?:value|body)[=\ ]|\)?\ (?:\|\||\?\?|or)\ (?=["']))
      | (?P<typed>\)\.(?:fill|type|send_?[kK]eys)\((?=["']))
      | (?P<params>(?<="),\s{1,40}"params":\ ?\[\s{0,40}(?="))
      | (?P<call>(?<=["']),|\((?=["']))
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
_SYNTAX_AHEAD = frozenset("\"'`*_]\\:=>()<?&.|-：\xa0")

_COOKIE = r"""[ "'`]{0,3}([\w.-]{1,80}+)="?([^\s;"'`]{0,8000}+)"?(;)?"""
_SESSION_WORDS = ("sess", "sid", "auth", "token", "jwt", "remember", "login", "logged", "identity", "access")
_MOST_COOKIES = 30


def find_labelled(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    done = 0
    for cue in cues:
        start, end, expect = cue
        if start < done:
            continue
        if expect == Expect.SESSION and (
            first := regex(r"(?<=[ \"'`:])[\w.-]+=[^=\s]").search(text.raw, end, end + 60)
        ):
            yield from _cookies(text, first.start())
            done = first.start()
            continue
        if not (position := _value_position(text, start, end)):
            continue
        secret, value_end = _read(text, cue, *position)
        if secret:
            yield secret
        # Cues inside a short value that was refused may still label something; rereading a long one is slow.
        if secret or value_end - end > 1000:
            done = value_end


def _value_position(text: Text, start: int, end: int) -> tuple[int, str] | None:
    """Where the value of a name would start, and the syntax that says so."""
    if text.raw.startswith((". ", ", ", ".\n", "`,", "`.", "`)", "/"), end):
        return None
    lead = text.before(start, 14)
    if lead.endswith(".svg?"):  # A status badge's token shows only the badge.
        return None
    is_in_pair = lead.rstrip("\"' ").endswith(("name:", 'name":', "name =", "key:", 'key":', "key="))
    if is_in_pair and (pair := regex(_VALUE_OF_PAIR).match(text.raw, end)):
        return pair.end(), "pair"
    if text.raw.startswith(('" {', '": {'), end) and (inner := regex(_VALUE_IN_BLOCK).match(text.raw, end)):
        return inner.end(), "pair"
    ahead = text.raw[end : end + 44].lstrip(" \t")
    may_be_linked = ahead[:1] in _SYNTAX_AHEAD or ahead.startswith("value=")
    if may_be_linked and (link := regex(_LINK).match(text.raw, end)):
        return link.end(), link["assign"] or str(link.lastgroup)
    if text.raw.startswith((" ", "\t"), end) and _takes_an_argument(text.raw[start:end], lead):
        return end + len(text.raw[end : end + 44]) - len(ahead), "argument"
    return None


def _takes_an_argument(name: str, lead: str) -> bool:
    """A flag, a directive at the start of a line, or a setting in a command: no sign links the value."""
    if name.startswith("-") or name in _DIRECTIVES:
        return True
    return (not name.isalpha() and lead.strip() in ("", "env")) or lead.endswith(("set ", "setx ", "setenv "))


def _read(text: Text, cue: Cue, at: int, syntax: str) -> tuple[Secret | None, int]:
    name_start, name_end, expect = cue
    ahead = text.raw[at : at + 16].partition(" ")[0].strip()
    if expect == Expect.KEY and ahead and len(ahead) < 16:
        return None, at  # The commonest cue, and too short a value to need the judge.
    from learning_hooks.secrets.judge import Tie, is_real

    name = text.raw[name_start:name_end]
    later_line = regex(_ON_A_LATER_LINE).match(text.raw, at) if len(ahead) < 3 or "\n" in ahead else None
    if later_line and syntax in (":", "："):
        at = later_line.end()
    elif fallback := regex(_FALLBACK).match(text.raw, at):
        at = fallback.end()
    quote = 1 if text.raw.startswith(("'", '"', "`"), at) else 0
    if scheme := regex(_SCHEME).match(text.raw, at + quote):
        at = scheme.end()
    start, end, is_quoted = read_value(text, at, _stops(text, name_start, syntax))
    if expect != Expect.PASSWORD and text.raw.endswith("&", start, end):  # a form's fields, one on each line
        end -= 1
    value = text.raw[start:end]
    if later_line and not regex(r"""["'`]?[ \t]*\r?(?:\n|$|(?<= )(?:#|<!--))""").match(text.raw, end):
        return None, at
    if syntax == "call" and not (is_quoted and _passes_a_secret(text, name_start, name_end)):
        return None, at

    is_setting = syntax == "=" and at == name_end + 1 and (name.isupper() or not name.isidentifier())
    is_literal = (is_quoted and text.raw[at] in "\"'\\&") or is_setting or syntax in ("tag", "pair")
    tie = Tie.LITERAL if is_literal and syntax != "call" else Tie.STATED
    if expect == Expect.LOGIN or (expect == Expect.TOKEN and name.lower().endswith("auth") and ":" in value):
        if ":" in value or "login" in name.lower():
            return None, at  # A user's name or a pair, which `sentences.py` reads.
        expect = Expect.SECRET
    if (
        name == "secret"
        and text.raw[name_end:start] == ":"
        and text.raw[name_start - 1 : name_start] in "\"'`"
    ):
        return None, at  # the scheme of a URI that names a secret
    if name == "AUTH" or (scheme and scheme[0].lower().startswith("basic")):
        expect = Expect.PASSWORD
    is_secret = is_real(value, expect, tie) and _fits_its_place(text, cue, start, end)
    return (Secret(start, end, expect) if is_secret else None), end


def _fits_its_place(text: Text, cue: Cue, start: int, end: int) -> bool:
    from learning_hooks.secrets.judge import is_a_credential_key, is_among_digests, speaks_of_data

    name = text.raw[cue[0] : cue[1]]
    if cue[2] != Expect.KEY:
        return not is_among_digests(text, start)
    # A variable such as MAPS_KEY or `maps_key=`, or `?key=` in a URL, is evidence enough.
    is_variable = "_" in name and (name.isupper() or "=" in text.raw[cue[1] : start])
    if is_variable or name == "KEY" or (name.lower() == "key" and text.raw.endswith(("?", "&"), 0, cue[0])):
        return not speaks_of_data(text, start, end)
    return is_a_credential_key(text, start, end)


def _passes_a_secret(text: Text, start: int, end: int) -> bool:
    if text.raw[end] != "(":  # A name and its value open a call or a pair. Further on, they are a list.
        return text.raw[start] == "-" or text.before(start, 12).rstrip("\"' ").endswith(("(", "[", "{"))
    # `setPassword("…")` is given a secret; `getSecret("…")` is given its name.
    function = text.lower[start:end].rpartition(".")[2]
    return not function.startswith(("get", "read", "load", "fetch", "require", "find", "has", "delete"))


def _stops(text: Text, name_start: int, syntax: str) -> str:
    """The characters that end a value inside a query, a connection string, a tag or a default."""
    before = text.raw[name_start - 1 : name_start]
    if syntax == "tag":
        return "<"
    if syntax == ":-":
        return "}"
    if syntax == "=" and before in ("?", "&"):
        return "&#)'"
    is_in_list = regex(r"; ?[A-Za-z ]{2,30}=").search(
        text.raw, text.line_start(name_start, 60), name_start + 140
    )
    return ";" if syntax == "=" and (before == ";" or is_in_list) else ""


def _cookies(text: Text, start: int) -> Iterator[Secret]:
    """Read the `name=value; name=value` list at `start`."""
    from learning_hooks.secrets.judge import Tie, is_real

    for _ in range(_MOST_COOKIES):
        cookie = regex(_COOKIE).match(text.raw, start)
        if not cookie or "cookie=" in cookie[0].lower():
            return
        name, value = cookie[1].lower(), cookie[2].rstrip(".,)")
        is_session = any(word in name for word in _SESSION_WORDS) and "srf" not in name
        if is_session and is_real(value, Expect.SESSION, Tie.LITERAL):
            yield Secret(cookie.start(2), cookie.start(2) + len(value), Expect.SESSION)
        if not cookie[3]:
            return
        start = cookie.end()
