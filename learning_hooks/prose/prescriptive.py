"""Whether words tell a reader what to do, and whether they do so out of their context."""

import re
from functools import lru_cache
from itertools import dropwhile

from learning_hooks.prose import word_lists
from learning_hooks.prose.sentences import blank_out_code

_TOKEN = r"`0*`|\w[\w'/+-]*(?:\.\w+)*|[,;:—–(]|(?<= )--?(?= )"
_BREAKS = frozenset((";", ":", "—", "–", "-", "--"))
_ENDS_OF_A_SUBJECT = word_lists.CLAUSE_OPENERS | word_lists.OBJECT_OPENERS | _BREAKS | {",", "("}
_VERB_PREFIX = r"^(?:re|pre|double|cross|sanity|spot|smoke|unit|hard)-"
_CHINESE_OR_KOREAN = r"[\u4e00-\u9fff\uac00-\ud7a3]"
_CHINESE_OR_KOREAN_COMMAND = (
    r"必须|必須|不要|务必|務必|应该|應該|应当|禁止|不得|避免|确保|切勿|优先使用"
    r"|야 (?:한다|합니다|함)|[하마]세요|하라\W*$|말 것|[할쓸둘] 것\W*$|금지|지 않는다|반드시"
)
_POINTS_BACK = (
    r"(?:this|that|these|those|it|its|it's|they|their|then|also|and|but|or|so|instead|otherwise|however|both"
    r"|such|here|there|now|next|finally|second|third|again|therefore|thus|hence|same|either|neither|which"
    r"|similarly|likewise|additionally|alternatively|because|see|e\.g|for example|in other words|in short"
    r"|is|are|was|were|has"  # the subject is in the line that leads in
    r"|the (?:same|other|latter|former|rest)|if (?:so|not|yes|no(?=,)|true|false|it|they|that)"
    r"|if any(?: \w+)?(?=,)|(?:after|for|in) that|only then"
    r"|(?:when|once) (?:it|they|that|done))\b(?!-)|[这那该此它]|이[는것를] |그[것래러리]"
)
_REFERS_ELSEWHERE = (
    r"\b(?:here|these|those|aforementioned|the (?:above|following|latter|former)|as follows|do(?:ing)? so"
    r"|(?:above|below)(?! (?:the|an?|its|\d|`))|(?:step|option|phase|case|rule|issue|layer) #?[\da-d]"
    r"|this(?! (?:repo|repository|project|codebase|monorepo)\b)|such(?! as)|the same way(?! as)"
    r"|(?:in|of|for|to|on|at|from|with|through|like|into|as|by|under|behind|inside|around) that)\b"
    r"|上述|以下|如下"
)
_NARRATES = (
    r"\b(?:i|my|we (?:\w+ed|had|found|saw|ran)|(?:should|must|would|could)(?: not)? have (?:\w+ed|been)"
    r"|turned out|this time|todo|tbd)\b(?![/.-]\w)"
)
# The past tense, a time or an issue's number, one person's machine, or what is left of markup.
_OF_THE_MOMENT = (
    r"\b(?i:was|were|had|did|didn't|we|(?-i:us)|our|today|now|currently|yet|soon|consider|maybe|probably)\b(?!-)"
    r"|#\d|\b20\d\d\b|[|→✓…]|\*\*|\]\(|\.\.\.|(?<!0)`(?!0)"
)
_PRONOUNS = frozenset(("it", "them", "they", "its", "their"))


@lru_cache(maxsize=64)  # each sentence is asked several questions in a row
def _tokens(text: str) -> list[str]:
    return re.findall(_TOKEN, blank_out_code(text).lower().replace("’", "'"))


def _commands_in_chinese_or_korean(text: str) -> bool:
    return not text.isascii() and bool(re.search(_CHINESE_OR_KOREAN_COMMAND, text))


def _is_adverb(word: str) -> bool:
    return word in word_lists.ADVERBS or (word.endswith("ly") and word not in word_lists.VERBS)


def _is_command(words: list[str]) -> bool:
    words = list(dropwhile(_is_adverb, words))
    if len(words) < 2:
        return False
    verb, second = re.sub(_VERB_PREFIX, "", words[0]), words[1]
    if verb not in word_lists.VERBS:
        return False
    if verb in ("always", "never"):
        return not re.search(r"[^e]ed$|[^su]s$", second)
    if second in word_lists.OBJECT_OPENERS or second == "not":
        return True
    if second == "of" or second in _BREAKS:
        return False
    for word in words[1:8]:
        if word in word_lists.FINITE_VERBS:
            return False  # the first word was a subject
        if word in _ENDS_OF_A_SUBJECT:
            break
    return verb in word_lists.PLAIN_VERBS or not second.endswith("ing")


def _main_clauses(words: list[str]) -> list[list[str]]:
    """Return the words from each place where a command could start: the beginning, or after "When X,"."""
    if not words or words[0] not in word_lists.SCOPES:
        return [words]
    starts = [index + 1 for index, word in enumerate(words) if word == "," or word in _BREAKS]
    # In "When you add, rename or move X", the comma continues the condition.
    return [
        words[start:] for start in starts if start > 2 and words[start + 1 : start + 2] not in ([","], ["or"])
    ]


def commands(sentence: str) -> bool:
    """Say whether a sentence has the form "Do Y", or "When X, do Y"."""
    return any(map(_is_command, _main_clauses(_tokens(sentence))))


@lru_cache(maxsize=64)
def prescribes(sentence: str) -> bool:
    """Say whether a sentence commands, in any of its clauses, or says what must be."""
    if _commands_in_chinese_or_korean(sentence) or commands(sentence):
        return True
    words = _tokens(re.sub(r" \([^()]*\)", "", blank_out_code(sentence)))  # an aside does not count
    starts = [index + 1 for index, word in enumerate(words) if word in _BREAKS or word == "so"]
    if any(start > 3 and _is_command(words[start:]) for start in starts):
        return True  # "X is cached; run Y"
    for clause in _main_clauses(words):
        for word in clause:
            if word in word_lists.MODALS:
                return True
            if word in ("that", "which", "what", "whether", "how", "why", "because"):
                break
    return False


def is_scope(lead_in: str) -> bool:
    """Say whether the words before a list only tell where it applies: "When editing the parser:"."""
    words = _tokens(lead_in)
    if len(words) <= 2 or words[0] not in word_lists.SCOPES:
        return False
    if re.search(r"\b(?:that|which|who|is|are):?$", lead_in):
        return False  # the list ends the condition
    if re.search(r"[.;] |, (?!(?:[^,]+,)* ?(?:[\w`-]+ ){0,3}(?:and|or) )", blank_out_code(lead_in)):
        return False  # a second clause follows the condition
    return word_lists.MODALS.isdisjoint(words) and not prescribes(lead_in)


def opens_with_scope(sentence: str) -> bool:
    """Say whether a sentence tells for itself when it applies: "When a test hangs, ..."."""
    opening, comma, _ = blank_out_code(sentence).partition(", ")
    return bool(comma) and is_scope(opening) and _PRONOUNS.isdisjoint(_tokens(opening))


def points_back(sentence: str) -> bool:
    return bool(re.match(_POINTS_BACK, sentence.lower()))


def stands_alone(text: str) -> bool:
    """Say whether a reader who has not seen the learning could follow a text, and learn something."""
    prose = blank_out_code(text).lower()
    if points_back(prose) or re.search(_REFERS_ELSEWHERE, prose) or re.search(_NARRATES, prose):
        return False
    if not re.match(r"""[\w`"“@.]""", prose) or re.search(r"(?:[:：,;?？—(]|\b(?:and|or|the|to))\W?$", prose):
        return False
    if not prose.isascii() and re.search(_CHINESE_OR_KOREAN, prose):
        return len(prose) >= 8
    words = _tokens(text)
    if _PRONOUNS.intersection(words[:3]) and not text.startswith("`") and commands(text):
        return False
    return len(words) >= 3 and ("`" in text or len(word_lists.specific_words(text)) >= 2)


def has_condition(text: str) -> bool:
    words = _tokens(text)
    return bool(words) and (words[0] in word_lists.SCOPES or not word_lists.CONDITIONS.isdisjoint(words))


def is_absolute(text: str) -> bool:
    return not {"always", "never"}.isdisjoint(_tokens(text)) or _commands_in_chinese_or_korean(text)


def is_emphatic(text: str) -> bool:
    """Say whether it rules something out, as a standing rule does and a task does not."""
    return not word_lists.CONTRASTS.isdisjoint(_tokens(text)) or _commands_in_chinese_or_korean(text)


def names_a_task(text: str) -> bool:
    """Say whether it asks for one piece of work, as "Fix flaky uploads after restart" does."""
    words = _tokens(text)
    return (
        bool(words)
        and words[0] in word_lists.TASK_VERBS
        and {"every", "when", "whenever", "before"}.isdisjoint(words)
    )


def qualifies(sentence: str) -> bool:
    """Say whether the sentence before would mislead without this one."""
    return bool(re.match(r"Instead|Otherwise|But|However|Unless|Except|The (?:only )?exception", sentence))


def is_of_the_moment(text: str) -> bool:
    """Say whether it tells of one occasion, or would have to be tidied before it could be a standing rule."""
    prose = blank_out_code(text)
    return is_personal(text) or bool(re.search(_NARRATES, prose.lower()) or re.search(_OF_THE_MOMENT, prose))


def is_personal(text: str) -> bool:
    """Say whether it names one person's folder or network."""
    return bool(re.search(r"[/\\](?:Users|home)[/\\]|\b(?:10|192)(?:\.\d+){3}", text))
