"""Find secrets that prose gives away: "the password is X", "X is the key for staging".

There are no templates. Any word of a cue's sentence that could be a value goes to the judge,
and the words between the two decide how firmly they are tied.
"""

from collections.abc import Iterator

from learning_hooks.secrets.cues import Cue, Expect
from learning_hooks.secrets.judge import (
    Tie,
    has_symbol,
    is_a_credential_key,
    is_among_digests,
    is_real,
    names_an_id,
)
from learning_hooks.secrets.randomness import is_hex, is_uuid, looks_random
from learning_hooks.secrets.text import Secret, Text, regex
from learning_hooks.secrets.values import Value, read_value

_REACH_AHEAD = 160
_REACH_BACK = 140
_SENTENCE_END = r"""(?x)
    [.!?](?=[*)]{0,2}\s{1,3}[A-Z\#`*|-]) | \|[ ]
  | \n(?:\s{0,8}\n | \ {4} | \ {0,8}(?:[-*|\#]|\d\.|```|"?(?!value)[a-z][\w-]{2,30}"?:\ ))
"""
# Skips the words that no judge would accept: short ones, and plain ones outside quotes.
_CANDIDATE = r"""(?x)
    (?<![^\s(])(?<!\S\()(?=["'`“‘]|\*\*|\S{16}|\S{0,15}(?:[\d!\#$%&*@^]|[a-z][A-Z])|\w{1,12}[.-]\w{1,12}[.-])[^\s(]
"""
_STATES_THE_VALUE = r"""(?x)
    (?:^|\b(?:is|was|are|were|be|to|now|still|currently|remains|stays|becomes|became|reads|of|it's|namely
          |just|literally|simply|always|use|using|try|enter|type)|[:=(—–→]|->|\ -)[\s*,]*$
"""
_OFFERS_THE_VALUE = r"(?:^|[,;]|\b(?:with|as|one|it|me|us|being|typed|entered|tried|used|set))[\s*]*$"
_NAMES_SOMETHING_ELSE = r"""(?x)
    (?:\b(?:in|into|from|under|at|on|via|by|see|named|called|for|per|since|until|after|before|than|like
          |inside|user|username|account|role|host|file|path|branch|version|release|tag|ticket|item|entry
          |build|run|job|pod|image|prefix|variable|column|field|issue|pr|ssid|network|alias|merge|project
          |tenant|client|org|organi[sz]ation|workspace|app|application|subscription|customer|zone|device
          |session|order)
      |\b(?:name|label|format|pattern|hashed|stored|encrypted|begins|starts|ends)\b.{0,12}
    )\s*$
"""
# A noun after the cue makes the sentence about something else: "the password policy is ...".
_ANOTHER_SUBJECT = r"""(?x)
    ['’]s\ (?!value|now|still|been|just)
  | [\s`*]{1,3}(?:hash|polic|manager|reset|field|file|name|ids?\b|length|format|rule|prompt|rotation|expir
      |store|pair|fingerprint|count|budget|limit|usage|endpoint|page|form|flow|type|prefix|version|arn|path
      |column|lives|regex|strength|check|valid|digest|refresh|bucket|cache|scan|ref|bug|fix|change\b
      |dialog|screen|input|modal|button|test|contract|address|derivation|exchange|size|vault|ring|owner)
"""
_IS_THE_SECRET = r"""(?x)
    ["'`*)”]{0,3},?\s
    (?:\(|[—–-]\s|(?<=,\s)(?=the|our|my)|(?:is|was|as|remains)\s(?!an?\s)|(?:works|worked)\s(?:as|for)\s|for\s(?=the)|(?:at|when)\s)
    (?:[\w'’-]{1,20}\s){0,5}[`*]{0,2}$
"""
_INTRODUCES_A_BLOCK = r"""(?x)
    (?:[^\n.]{0,80}:)?\*{0,2}[ \t]{0,8}\r?\n\s{0,12}
    (?:(?:```|~~~)\w{0,12}\r?\n[ \t]{0,12}|[>-]\ )?
    (?=\S{1,8000}+[ \t\r]{0,8}(?:\n|$))
"""

_USER = r"""[`"'*]{0,2}[A-Za-z][\w.@+\\-]{0,60}+[`"'*]{0,2}"""
_WORDS = r"(?:[^\s.]{1,40}+ ){0,7}?"
_PAIR = rf"""(?x)
    [\w*`"']{{0,12}}+[:,]?\*{{0,2}}\s{{1,4}}{_WORDS.replace(" ", "[ ]")}\(?
    (?: (?:as|user|username)\ {_USER},?\ (?:with|using|and)\ (?:the\ )?
      | (?:with|using|are|is)\ {_USER}\ and[ ]
      | {_USER}(?P<joined>\ /\ |/|:(?![/:])(?=\S))
    )
"""
_PAIR_BEFORE = rf"(?<!\S){_USER}(?: / |:(?!/))(?=\S{{6,80}} (?:to|for|as|when|are|is) )"
_NUMBERED = r"[A-Za-z][a-z]{1,5}\d{1,2}$"  # Room42
_OPENS_WITH = rf"\w{{0,3}} {_WORDS}(?:with|using) (?=[`\"']|\S{{0,30}}[!#@*])"
_ARGUMENTS = r"""(?x)
    (?:(?<=\()|\w{0,20}\ ?[=:]?\ ?\w{0,20}[(\[])(?:(?:["'][^"'\n]{1,90}["']|\w{1,30}),\ ?){1,2}(?=["'])
  | [=:]\ ?["']?\w{1,40}:
"""

_PHRASE = r"(?<![\w-])[a-z]{3,8}(?:,?[ \n]{1,2}[a-z]{3,8}\b){11,27}"
_REACH = 400
# A sentence of twelve words can hardly avoid these, and the wallet word list has none of them.
_GRAMMAR = frozenset(
    ["the", "and", "for", "are", "was", "not", "but", "with", "from", "has", "its", "should"]
)


def find_in_sentences(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    """The cues must expect the same thing, so that each need read only as far as the next."""
    for index, (start, end, expect) in enumerate(cues):
        if regex(_ANOTHER_SUBJECT).match(text.lower, end):
            continue
        floor = cues[index - 1][1] if index else 0
        ceiling = cues[index + 1][0] if index + 1 < len(cues) else len(text.raw)
        if ceiling - end > 4:
            yield from _after(text, end, min(ceiling, end + _REACH_AHEAD), expect)
        if start - floor > 10:
            yield from _before(text, max(floor, start - _REACH_BACK), start, expect)


def _after(text: Text, start: int, end: int, expect: str) -> Iterator[Secret]:
    block = regex(_INTRODUCES_A_BLOCK).match(text.raw, start)
    if block and (":" in block[0] or text.before(start, 40).lstrip().startswith(("#", "- ", "**"))):
        value_start, value_end, _ = read_value(text, block.end())
        if _is_secret(text, value_start, value_end, expect, Tie.STATED):
            yield Secret(value_start, value_end, expect)
    if stop := regex(_SENTENCE_END).search(text.raw, start, end):
        end = stop.start()
    for word_start, (value_start, value_end, is_quoted) in _candidates(text, start + 1, end):
        between = text.raw[start:word_start].lower().lstrip("`*\"'")
        if regex(_NAMES_SOMETHING_ELSE).search(between[-30:]) or ("\n" in between and "=" in between):
            continue
        value = text.raw[value_start:value_end]
        if regex(_STATES_THE_VALUE).search(between[-20:]) and len(between.split()) <= 10:
            # In quotes right after "the password is", even a plain word is the password.
            is_plain = is_quoted and expect == Expect.PASSWORD and between.endswith((" is ", " was ", ": "))
            tie = Tie.LITERAL if is_plain and value.islower() else Tie.STATED
        elif looks_random(value) and (not between.strip(" ,") or not _could_be_an_id(value, between)):
            tie = Tie.STATED if len(value) >= 20 and not between.strip(" ,") else Tie.NEARBY
        elif has_symbol(value) or regex(_OFFERS_THE_VALUE).search(between[-20:]):
            tie = Tie.NEARBY
        else:
            continue  # After any other word, `Infra2026` or a UUID is the name of something.
        if _is_secret(text, value_start, value_end, expect, tie):
            yield Secret(value_start, value_end, expect)


def _could_be_an_id(value: str, between: str) -> bool:
    """In "the token for staging X" the value is still the token. After a verb or another noun it is not."""
    is_still_the_cue = regex(r" (?:for|of|on|from|in|we|i|they) [^,;]{1,40}$").match(between)
    return is_uuid(value) or (not is_still_the_cue and (is_hex(value) or len(value) < 12))


def _before(text: Text, start: int, end: int, expect: str) -> Iterator[Secret]:
    start = max(start, text.line_start(end))
    for word_start, (value_start, value_end, _) in _candidates(text, start, end):
        if value_end >= end or regex(_SENTENCE_END).search(text.raw, value_end, end + 1):
            continue
        if regex(_NAMES_SOMETHING_ELSE).search(text.before(word_start, 30)):
            continue
        value = text.raw[value_start:value_end]
        if regex(_IS_THE_SECRET).match(text.raw, value_end, end):
            is_offered = text.raw[value_end:end].lstrip("`'\"* ").startswith(("as ", "is the ", "was the "))
            is_commit = len(value) == 40 and is_hex(value)
            tie = Tie.STATED if (is_offered or looks_random(value)) and not is_commit else Tie.NEARBY
        elif len(value) >= 24 and not value.islower() and not value.isupper() and looks_random(value):
            tie = Tie.NEARBY
        else:
            continue
        if _is_secret(text, value_start, value_end, expect, tie):
            yield Secret(value_start, value_end, expect)


def _candidates(text: Text, start: int, end: int) -> Iterator[tuple[int, Value]]:
    done = start
    for word in regex(_CANDIDATE).finditer(text.raw, start, min(end + 16, len(text.raw))):
        if done <= word.start() < end:
            value = read_value(text, word.start())
            done = value[1]
            yield word.start(), value


def _is_secret(text: Text, start: int, end: int, expect: str, tie: int) -> bool:
    value = text.raw[start:end]
    # `name=value`, `name:value`, prefixed strings and links have readers of their own.
    if regex(r"""[A-Za-z_.-]{2,40}(?:=[^=]|:)|!?\[|[Nbr]['"]|[\w.-]+,[\w.-]+,""").match(value):
        return False
    if expect == Expect.LOGIN:  # "Authenticate with X". What follows "login" is often a user's name.
        expect, tie = Expect.KEY, Tie.NEARBY
    if not is_real(value, expect, tie) or names_an_id(text, start) or is_among_digests(text, start):
        return False
    return expect != Expect.KEY or is_a_credential_key(text, start, end)


def find_logins(text: Text, positions: list[int]) -> Iterator[Secret]:
    """Read around each position, which is just after a word such as "login" or "sign in"."""
    previous = 0
    for at, ceiling in zip(positions, [*positions[1:], len(text.raw)], strict=True):
        ceiling = min(ceiling + 12, at + 240)
        floor, previous = max(previous, text.line_start(at, 120)), at
        if pair := regex(_PAIR_BEFORE).search(text.raw, floor, at):
            start, end, _ = read_value(text, pair.end())
            if is_real(text.raw[start:end], Expect.PASSWORD, Tie.NEARBY):
                yield Secret(start, end, Expect.PASSWORD)
        opens = text.lower.endswith(("unlock", "decrypt"), 0, at)
        patterns = (_OPENS_WITH,) if opens else (_ARGUMENTS, _PAIR)
        links = (regex(pattern).match(text.raw, at, ceiling) for pattern in patterns)
        if not (link := next(filter(None, links), None)):
            continue
        start, end, _ = read_value(text, link.end())
        # `docs/Setup2024` and `host:port` are pairs too, so a tight pair needs a convincing password.
        is_tight = link.groupdict().get("joined") in ("/", ":")
        is_announced = (
            text.lower.endswith(("creds", "credentials"), 0, at)
            and link[0].endswith(":")
            and "\n" not in link[0]
        )
        is_loose = opens or (is_tight and not is_announced)
        value = text.raw[start:end]
        is_name = (is_tight or text.raw[at - 1] == "(") and ("/" in value or regex(_NUMBERED).match(value))
        if not is_name and is_real(value, Expect.PASSWORD, Tie.NEARBY if is_loose else Tie.STATED):
            yield Secret(start, end, Expect.PASSWORD)


def find_recovery_phrases(text: Text, hints: list[int]) -> Iterator[Secret]:
    done = 0
    for at in hints:
        start, end = max(at, done), at + _REACH
        if end - start < _REACH // 2:
            continue
        done = end - _REACH // 4
        if phrase := regex(_PHRASE).search(text.raw, start, end):
            words = phrase[0].replace(",", "").split()
            # Development chains publish phrases that repeat one word.
            if _GRAMMAR.isdisjoint(words[-12:]) and len(set(words)) >= 10:
                yield Secret(*phrase.span(), "recovery phrase")
