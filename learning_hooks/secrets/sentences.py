"""Find secrets that prose gives away: "the password is X", "X is the key for staging".

There are no templates. Any word of a cue's sentence that could be a value goes to the judge,
and the words between the two decide how firmly they are tied.
"""

from collections.abc import Iterator

from learning_hooks.secrets.judge import Tie, has_symbol, is_commit, is_real, is_versioned_name
from learning_hooks.secrets.languages import translate
from learning_hooks.secrets.names import ONLY_RANDOM, Cue, Expect, is_translated
from learning_hooks.secrets.randomness import has_both_cases, is_hex, is_jumbled, is_uuid, looks_random
from learning_hooks.secrets.surroundings import (
    is_a_credential_key,
    is_among_digests,
    is_called_an_id,
    names_something_else,
)
from learning_hooks.secrets.text import Secret, Text, regex
from learning_hooks.secrets.values import Value, read_value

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
_STILL_ABOUT_THE_CUE = r" (?:for|of|on|from|in|we|i|they) [^,;]{1,40}$"
# `name=value`, `name:value`, prefixed strings, links and lists have readers of their own.
_HAS_ITS_OWN_READER = (
    r"""[&?]?[A-Za-z_.-]{2,40}(?:=(?!=)|:)|!?\[|[Nbr]['"]|[\w.-]+,[\w.-]+,|[a-z.-]{3,20}[,;]"""
)
_MOST_WORDS_BETWEEN = 10


def find_in_sentences(text: Text, cues: list[Cue]) -> Iterator[Secret]:
    """The cues must expect the same thing, so that each need read only as far as the next."""
    for index, cue in enumerate(cues):
        if regex(_ANOTHER_SUBJECT).match(text.lower, cue.end):
            continue
        floor = cues[index - 1].end if index > 0 else 0
        ceiling = cues[index + 1].start if index + 1 < len(cues) else len(text.raw)
        candidates: list[tuple[Value, Tie]] = []
        if ceiling - cue.end > 4 and not regex(_IS_CODE).match(text.raw, cue.end):
            candidates += _read_block_below(text, cue)
            candidates += _read_after(text, cue, min(ceiling, cue.end + _REACH_AHEAD))
        if cue.start - floor > 6:
            candidates += _read_before(text, cue, max(floor, cue.start - _REACH_BACK))
        for value, tie in candidates:
            if _is_secret(text, value, cue.expect, tie):
                yield Secret(value.start, value.end, cue.expect)


def _read_block_below(text: Text, cue: Cue) -> Iterator[tuple[Value, Tie]]:
    """Read the value that stands alone under a heading, or after a colon at the end of a line."""
    lead_in = regex(_INTRODUCES_A_BLOCK).match(text.raw, cue.end)
    if not lead_in:
        return
    is_heading = text.before(cue.end, 40).lstrip().startswith(("#", "- ", "**"))
    if is_heading or ":" in lead_in[0] or "：" in lead_in[0]:
        yield read_value(text, lead_in.end()), Tie.STATED


def _read_after(text: Text, cue: Cue, end: int) -> Iterator[tuple[Value, Tie]]:
    """Read the rest of the cue's sentence, but not past `end`."""
    if text.before(cue.start, 120).lstrip().startswith(("#", "//")):  # A heading or a comment has one line.
        end = text.line_end(cue.end, end - cue.end)
    sentence_end = regex(_SENTENCE_END).search(text.raw, cue.end, end)
    if sentence_end:
        end = sentence_end.start()
    name = text.raw[cue.start : cue.end]
    is_variable = text.raw.endswith(("$", "${"), 0, cue.start)
    for word_start, value in _read_candidates(text, cue.end + 1, end):
        between = text.raw[cue.end : word_start].lstrip("`*\"'}")
        is_next_argument = is_variable and not between.strip(" \\\r\n")
        if is_next_argument or not _could_be_secret(value.text, cue.expect):
            continue
        text.allowance.spend(8)
        has_foreign_letters = any(character.isalpha() and not character.isascii() for character in between)
        is_foreign = has_foreign_letters or is_translated(name)
        tie = _choose_tie(value, translate(between.translate(_NO_FOREIGN_QUOTES)), cue.expect, is_foreign)
        # A name from code is often just one item of a list, or the subject of the next word.
        if tie and not name.isalpha() and not is_foreign and not between.strip(" ,\r\n"):
            tie = Tie.NEARBY
        if tie:
            yield value, tie


def _choose_tie(value: Value, between: str, expect: Expect, is_foreign: bool) -> Tie | None:
    """Tell how firmly the words between a cue and a value, put into English, tie the two."""
    word_count = len(between.split())
    if not value.is_quoted and regex(_PUNCTUATED_WORD).fullmatch(value.text):
        return None
    if expect is Expect.DOUBTFUL and not is_foreign and word_count > 1:
        return None
    # In other languages, the word for "to" in "changed to" is often one that otherwise names a place.
    is_changed = is_foreign and "changed" in between
    if names_something_else(between) and not is_changed:
        return None
    is_stated = is_changed or bool(regex(_STATES_THE_VALUE).search(between))
    # A sentence may be wrapped, but the next line of a log or a script is about something else.
    may_be_wrapped = "=" not in between and (is_stated or value.is_quoted or len(value.text) >= 20)
    if "\n" in between and not may_be_wrapped:
        return None
    if is_stated and word_count <= _MOST_WORDS_BETWEEN:
        return _tie_stated_value(value, between, expect, is_foreign)
    return _tie_mentioned_value(value.text, between, is_foreign)


def _tie_stated_value(value: Value, between: str, expect: Expect, is_foreign: bool) -> Tie | None:
    """The value follows a word or a sign such as "is", "to" or a dash."""
    word = value.text
    if between.count(")") > between.count("(") and not between.startswith(") is "):
        return Tie.NEARBY  # The cue was in an aside, which has ended.
    is_said = between.rstrip().endswith((" is", " was", ":"))
    is_short_commit = is_hex(word) and len(word) < 12 and expect is not Expect.PIN and not is_said
    if is_short_commit or (is_commit(word) and "\n" in between.rstrip()):
        return None
    if value.is_quoted:
        # In quotes right after "the password is", even a plain word is the password.
        is_plain_password = expect is Expect.PASSWORD and word.islower() and not is_foreign
        return Tie.LITERAL if is_plain_password and is_said and "\n" not in between else Tie.STATED
    if is_foreign and regex(_FOREIGN_WORD).fullmatch(word):
        return Tie.NEARBY
    is_versioned = is_versioned_name(word) and (word[-1].isdigit() or not word.islower())
    if not is_said and (word.isalpha() or is_versioned):
        return Tie.NEARBY
    return Tie.STATED


def _tie_mentioned_value(word: str, between: str, is_foreign: bool) -> Tie | None:
    """Nothing says that the value is the cue's, so its own look has to."""
    word_count = len(between.split())
    if looks_random(word):
        follows_directly = not between.strip(" ,(")
        if follows_directly and len(word) >= 20:
            return Tie.STATED
        if follows_directly or not _could_be_an_id(word, between):
            return Tie.NEARBY
    follows_a_sign = between.rstrip().endswith(("(", "=", "—", "→")) and word_count <= _MOST_WORDS_BETWEEN
    if follows_a_sign and not is_hex(word.replace("-", "")):
        return Tie.NEARBY
    if has_symbol(word) or regex(_OFFERS_THE_VALUE).search(between[-20:]):
        return Tie.NEARBY
    # After any other word, `Infra2026` or a UUID is the name of something. But we know few foreign words.
    if is_foreign and not is_uuid(word) and word_count <= 6:
        return Tie.NEARBY
    return None


def _could_be_an_id(word: str, between: str) -> bool:
    """Tell whether `word` is a UUID, or is hex or short and not tied to the cue by the words `between` them.

    In "the token for staging X" the value is still the token. After a verb or another noun it is not.
    """
    if is_uuid(word):
        return True
    return not regex(_STILL_ABOUT_THE_CUE).match(between) and (is_hex(word) or len(word) < 12)


def _read_before(text: Text, cue: Cue, start: int) -> Iterator[tuple[Value, Tie]]:
    """Read the part of the cue's sentence that is before it on its line, but not before `start`."""
    for word_start, value in _read_candidates(text, max(start, text.line_start(cue.start)), cue.start):
        if value.end >= cue.start or regex(_SENTENCE_END).search(text.raw, value.end, cue.start + 1):
            continue
        if not _could_be_secret(value.text, cue.expect) or regex(_PUNCTUATED_WORD).fullmatch(value.text):
            continue
        text.allowance.spend(8)
        if names_something_else(translate(text.raw[text.line_start(word_start, 30) : word_start])):
            continue
        between = translate(text.raw[value.end : cue.start].replace("」", " "))
        tie = _tie_earlier_value(value.text, regex("  +").sub(" ", between))
        if tie:
            yield value, tie


def _tie_earlier_value(word: str, between: str) -> Tie | None:
    if not regex(_IS_THE_SECRET).match(between):
        is_convincing = len(word) >= 24 and has_both_cases(word) and is_jumbled(word)
        return Tie.NEARBY if is_convincing else None
    if is_commit(word) or (word.isalpha() and word.islower()):
        return Tie.NEARBY
    is_offered = between.lstrip("`'\"* ").startswith(("as ", "is the ", "was the "))
    return Tie.STATED if is_offered or looks_random(word) else Tie.NEARBY


def _read_candidates(text: Text, start: int, end: int) -> Iterator[tuple[int, Value]]:
    """Yield each word that could be a value, with where it starts. That is at its quote, if it has one."""
    text.allowance.spend(2 + (end - start) // 12)
    done = start
    for word in regex(_CANDIDATE).finditer(text.spaced, start, min(end + 16, len(text.raw))):
        if done <= word.start() < end:
            value = read_value(text, word.start())
            done = value.end
            yield word.start(), value


def _could_be_secret(word: str, expect: Expect) -> bool:
    """Tell whether the firmest tie that a sentence gives would do."""
    if expect in (*ONLY_RANDOM, Expect.LOGIN):
        return len(word) >= 16 and looks_random(word)
    if is_real(word, expect, Tie.STATED):
        return True
    return expect is Expect.PASSWORD and is_real(word, expect, Tie.LITERAL)


def _is_secret(text: Text, value: Value, expect: Expect, tie: Tie) -> bool:
    text.allowance.spend(20)
    is_prompt = "@" in value.text and regex(_PROMPT).match(text.raw, value.start)
    if is_prompt or regex(_HAS_ITS_OWN_READER).match(value.text):
        return False
    if expect is Expect.LOGIN:  # "Authenticate with X". What follows "login" is often a user's name.
        expect, tie = Expect.KEY, Tie.NEARBY
    if not is_real(value.text, expect, tie):
        return False
    if is_called_an_id(text, value.start) or is_among_digests(text, value.start):
        return False
    return expect is not Expect.KEY or is_a_credential_key(text, value.start, value.end)
