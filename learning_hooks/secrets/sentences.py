"""Find secrets that prose gives away: "the password is X", "X is the key for staging".

There are no templates. Any word of a cue's sentence that could be a value goes to the judge,
and the words between the two decide how firmly they are tied. Logins and recovery phrases are read here too.
"""

from collections.abc import Iterator

from learning_hooks.secrets.cues import ONLY_RANDOM, Cue, Expect, is_translated
from learning_hooks.secrets.judge import (
    Tie,
    has_symbol,
    is_a_credential_key,
    is_among_digests,
    is_real,
    is_versioned_name,
    names_an_id,
    names_something_else,
)
from learning_hooks.secrets.languages import in_english
from learning_hooks.secrets.randomness import is_hex, is_jumbled, is_uuid, looks_random
from learning_hooks.secrets.text import Secret, Text, Value, read_value, regex

_REACH_AHEAD = 160
_REACH_BACK = 140
_SENTENCE_END = r"""(?x)
    [.!?](?=[*)]{0,2}\s{1,3}(?:[A-Z\#`*|>-]|[^\0-\x7f])) | \|[ ]
  | \{[\s"'] | \}[,;\r\n] | [)\]"'][,;]\r?\n | 。
  | \n(?:\s{0,8}\n | \ {4} | \ {0,8}(?:[-+*|\#\[]|\d\.|```|│|├|└|"?(?!value)[a-z][\w-]{2,30}"?:\ ))
"""
# A name in code has its own value, which the reader of labels has seen. So has a part of a path or a call.
_IS_CODE = (
    r"""(?x)["'\]]{0,2}(?:\ ?=|:\ ?["'$<{\[]) | ["'][)\]}]?, | /[a-z]{2,30}[A-Z/] | \(["'\w]{0,30}[.,)]"""
)
# Skips the words that no judge would accept: short ones, and plain ones outside quotes.
_CANDIDATE = r"""(?x)
    (?<![^\s(])(?<!\S\()
    (?=["'`]|“|‘|\*\*|[!-~]{16}|\S{0,15}(?:[\d!\#$%&*@^]|[a-z][A-Z])|\w{1,12}[.-]\w{1,12}[.-])[^\s(]
"""
_PROMPT = r"[\w.-]{1,40}@[\w.-]{1,60}(?::[~/]\S{0,100}| \S{1,100})? ?[%$#]\s"  # a shell's
_NO_FOREIGN_QUOTES = str.maketrans("«„「\xa0\u202f", "     ")
_PUNCTUATED_WORD = r"\*+[A-Za-z]+(?:-\d+)?|[A-Za-z][a-z_-]+[*?]|(?:[a-z-]+|[A-Z-]+)!"
_FOREIGN_WORD = r"[A-Za-z]+|[A-Z][A-Za-z-]+"
_STATES_THE_VALUE = r"""(?x)
    (?:^|\b(?:is|was|are|were|be|to|now|still|currently|remains|stays|becomes|became|reads|of|it's|namely
          |just|literally|simply|always|use|using|try|enter|type)|:)[\s*,>]*$
  | ^(?:(?:\S*\s){0,4}|\ (?:for|of|on)\ (?:[\w.-]+\ ){1,8})(?:[=—–→]|-?>|-)[\s*]*$
"""
_OFFERS_THE_VALUE = r"(?:^|[,;]|\b(?:with|as|one|it|me|us|being|typed|entered|tried|used|set))[\s*]*$"
# A noun after the cue makes the sentence about something else: "the password policy is ...".
_ANOTHER_SUBJECT = r"""(?x)
    ['?]s\ (?!value|now|still|been|just)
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
    (?:[^\n.]{0,80}(?::|：))?\*{0,2}[ \t]{0,8}\r?\n\s{0,12}
    (?:(?:```|~~~)\w{0,12}\r?\n[ \t]{0,12}|[>-]\ )?
    (?=\S{1,8000}+[ \t\r]{0,8}(?:\n|$|\#\ learning-lint|<!--))
"""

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

_PHRASE = r"(?<![\w-])[a-z]{3,8}(?:,?[ \n]{1,2}[a-z]{3,8}\b){11,27}"
_REACH = 400
# A sentence of twelve words can hardly avoid these, and the wallet word list has none of them.
_GRAMMAR = frozenset(
    ["the", "and", "for", "are", "was", "not", "but", "with", "from", "has", "its", "should"]
)


def find_in_sentences(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    """The cues must expect the same thing, so that each need read only as far as the next."""
    for index, cue in enumerate(cues):
        start, end, expect = cue
        if regex(_ANOTHER_SUBJECT).match(text.lower, end):
            continue
        floor = cues[index - 1][1] if index else 0
        ceiling = cues[index + 1][0] if index + 1 < len(cues) else len(text.raw)
        if ceiling - end > 4 and not regex(_IS_CODE).match(text.raw, end):
            yield from _in_block(text, end, expect)
            yield from _after(text, cue, min(ceiling, end + _REACH_AHEAD))
        if start - floor > 6:
            yield from _before(text, max(floor, start - _REACH_BACK), cue)


def _in_block(text: Text, at: int, expect: str) -> Iterator[Secret]:
    """The value that stands alone under a heading, or after a colon at the end of a line."""
    block = regex(_INTRODUCES_A_BLOCK).match(text.raw, at)
    if block and (
        ":" in block[0] or "：" in block[0] or text.before(at, 40).lstrip().startswith(("#", "- ", "**"))
    ):
        start, end, _ = read_value(text, block.end())
        if _is_secret(text, start, end, expect, Tie.STATED):
            yield Secret(start, end, expect)


def _after(text: Text, cue: Cue, end: int) -> Iterator[Secret]:
    cue_start, start, expect = cue
    if text.before(cue_start, 120).lstrip().startswith(("#", "//")):  # A heading or a comment has one line.
        end = text.line_end(start, end - start)
    if stop := regex(_SENTENCE_END).search(text.raw, start, end):
        end = stop.start()
    for word_start, (value_start, value_end, is_quoted) in _candidates(text, start + 1, end):
        value, between = text.raw[value_start:value_end], text.raw[start:word_start].lstrip("`*\"'}")
        is_next_argument = text.raw.endswith(("$", "${"), 0, cue_start) and not between.strip(" \\\r\n")
        if is_next_argument or not _could_be_secret(value, expect):
            continue
        text.allowance.spend(8)
        is_foreign = is_translated(text.raw[cue_start:start]) or any(c.isalpha() for c in between if c > "~")
        tie = _tie(value, is_quoted, in_english(between.translate(_NO_FOREIGN_QUOTES)), expect, is_foreign)
        if tie and _is_secret(text, value_start, value_end, expect, tie):
            yield Secret(value_start, value_end, expect)


def _tie(value: str, is_quoted: bool, between: str, expect: str, is_foreign: bool) -> int | None:
    """How firmly the words between a cue and a value, put into English, tie the two."""
    if not is_quoted and regex(_PUNCTUATED_WORD).fullmatch(value):
        return None
    if expect == Expect.DOUBTFUL and not is_foreign and len(between.split()) > 1:
        return None
    is_changed = is_foreign and "changed" in between
    is_stated = is_changed or regex(_STATES_THE_VALUE).search(between)
    # A sentence may be wrapped, but the next line of a log or a script is about something else.
    if "\n" in between and ("=" in between or not (is_stated or is_quoted or len(value) >= 20)):
        return None
    if names_something_else(between) and not is_changed:
        return None
    if is_stated and len(between.split()) <= 10:
        if between.count(")") > between.count("(") and not between.startswith(") is "):
            return Tie.NEARBY
        is_said = between.rstrip().endswith((" is", " was", ":"))
        if is_hex(value) and len(value) < 12 and expect != Expect.PIN and not is_said:
            return None  # a commit
        if is_quoted:  # In quotes right after "the password is", even a plain word is the password.
            is_plain = is_said and expect == Expect.PASSWORD and value.islower() and not is_foreign
            return Tie.LITERAL if is_plain and "\n" not in between else Tie.STATED
        is_foreign_word = is_foreign and regex(_FOREIGN_WORD).fullmatch(value)
        is_versioned = is_versioned_name(value) and (value[-1].isdigit() or not value.islower())
        could_be_name = not is_said and (value.isalpha() or is_versioned)
        return Tie.NEARBY if is_foreign_word or could_be_name else Tie.STATED
    if looks_random(value) and (not between.strip(" ,(") or not _could_be_an_id(value, between)):
        return Tie.STATED if len(value) >= 20 and not between.strip(" ,(") else Tie.NEARBY
    is_aside = between.rstrip().endswith(("(", "=", "—", "→")) and len(between.split()) <= 10
    is_aside = is_aside and not is_hex(value.replace("-", ""))
    if has_symbol(value) or is_aside or regex(_OFFERS_THE_VALUE).search(between[-20:]):
        return Tie.NEARBY
    # After any other word, `Infra2026` or a UUID is the name of something. But we know few foreign words.
    return Tie.NEARBY if is_foreign and not is_uuid(value) and len(between.split()) <= 6 else None


def _could_be_an_id(value: str, between: str) -> bool:
    """In "the token for staging X" the value is still the token. After a verb or another noun it is not."""
    is_still_the_cue = regex(r" (?:for|of|on|from|in|we|i|they) [^,;]{1,40}$").match(between)
    return is_uuid(value) or (not is_still_the_cue and (is_hex(value) or len(value) < 12))


def _before(text: Text, start: int, cue: Cue) -> Iterator[Secret]:
    end, _, expect = cue
    for word_start, (value_start, value_end, _) in _candidates(text, max(start, text.line_start(end)), end):
        value = text.raw[value_start:value_end]
        if value_end >= end or regex(_SENTENCE_END).search(text.raw, value_end, end + 1):
            continue
        if not _could_be_secret(value, expect) or regex(_PUNCTUATED_WORD).fullmatch(value):
            continue
        text.allowance.spend(8)
        if names_something_else(in_english(text.raw[text.line_start(word_start, 30) : word_start])):
            continue
        between = regex("  +").sub(" ", in_english(text.raw[value_end:end].replace("」", " ")))
        if regex(_IS_THE_SECRET).match(between):
            is_offered = between.lstrip("`'\"* ").startswith(("as ", "is the ", "was the "))
            is_commit_or_word = (len(value) == 40 and is_hex(value)) or (value.isalpha() and value.islower())
            tie = Tie.STATED if (is_offered or looks_random(value)) and not is_commit_or_word else Tie.NEARBY
        elif len(value) >= 24 and not value.islower() and not value.isupper() and is_jumbled(value):
            tie = Tie.NEARBY
        else:
            continue
        if _is_secret(text, value_start, value_end, expect, tie):
            yield Secret(value_start, value_end, expect)


def _candidates(text: Text, start: int, end: int) -> Iterator[tuple[int, Value]]:
    text.allowance.spend(2 + (end - start) // 12)
    done = start
    for word in regex(_CANDIDATE).finditer(text.spaced, start, min(end + 16, len(text.raw))):
        if done <= word.start() < end:
            value = read_value(text, word.start())
            done = value[1]
            yield word.start(), value


def _could_be_secret(value: str, expect: str) -> bool:
    """Whether the firmest tie would do. If not, the words around the value need no reading."""
    if expect in (*ONLY_RANDOM, Expect.LOGIN):
        return len(value) >= 16 and looks_random(value)
    return is_real(value, expect, Tie.STATED) or (
        expect == Expect.PASSWORD and is_real(value, expect, Tie.LITERAL)
    )


def _is_secret(text: Text, start: int, end: int, expect: str, tie: int) -> bool:
    text.allowance.spend(20)
    value = text.raw[start:end]
    # `name=value`, `name:value`, prefixed strings and links have readers of their own.
    if regex(
        r"""[&?]?[A-Za-z_.-]{2,40}(?:=(?!=)|:)|!?\[|[Nbr]['"]|[\w.-]+,[\w.-]+,|[a-z.-]{3,20}[,;]"""
    ).match(value):
        return False
    if "@" in value and regex(_PROMPT).match(text.raw, start):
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
        text.allowance.spend(3)
        ceiling = min(ceiling + 12, at + 240)
        floor, previous = max(previous, text.line_start(at, 120)), at
        is_joined = " / " in text.raw[floor:at] or ":" in text.raw[floor:at].replace(": ", "")
        if is_joined and (pair := regex(_PAIR_BEFORE).search(text.spaced, floor, at)):
            start, end, _ = read_value(text, pair.end())
            if is_real(text.raw[start:end], Expect.PASSWORD, Tie.NEARBY):
                yield Secret(start, end, Expect.PASSWORD)
        opens = text.lower.endswith(("unlock", "decrypt"), 0, at)
        patterns = (_OPENS_WITH,) if opens else (_ARGUMENTS, _PAIR)
        links = (regex(pattern).match(text.spaced, at, ceiling) for pattern in patterns)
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
        is_loose = opens or link.groupdict().get("listed") == "" or (is_tight and not is_announced)
        value = text.raw[start:end]
        is_name = (is_tight or text.raw[at - 1] == "(") and ("/" in value or regex(_NUMBERED).match(value))
        is_name = is_name or (link[0].endswith("/") and regex(_ISSUE).fullmatch(value))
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
