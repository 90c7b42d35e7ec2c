"""The error messages that a learning quotes, and whether a command's output repeats one.

Paths and numbers differ from run to run, so they are left out of the comparison. A name that a message
puts in quotes says which thing failed, so it must agree. A learning may also quote an error in two pieces,
as in "fails with `TS2307` for `pump/static`": its kind, and what it is about.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from learning_hooks.core.wording import shortened

if TYPE_CHECKING:
    from learning_hooks.secrets.shown import Shown

# How programs word a failure, in lower case.
_FAILURE = (
    r"error|exception|fail|fatal|panic|warn|n't\b|\b(?:cannot|no|not|unable|invalid|unknown|missing|must"
    r"|denied|refused|unexpected|expected|undefined|unsupported|exceeded|timed out"
    r"|e(?:noent|acces|perm|exist|conn\w+|addr\w+|notdir|pipe|mfile))\b"
)
# Every failure has one. Only an unusual number says something.
_EXIT_STATUS = (
    r"(?:\b(?:command|process|script) [a-z]{2,9}ed )?(?:\bwith )?"
    r"\bexit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status):? \d\b"
)
# So many things end in these that they say nothing alone.
_STOCK = (
    r"(?i)\W*(?:\w+:? )?(?:no such file or directory|command not found|operation not permitted"
    r"|internal server error|connection (?:refused|timed out))\W*"
)
_STATUS = r"(?i)\b(?:code|status|http):? (\d{2,3})\b"
_CODE = r"\b(?:[A-Z]{1,4}\d{3,5}|ERR_[A-Z_]{4,})\b"
_EXCEPTION = r"(?:[\w.]{1,80}(?:Error|Exception|Warning):|(?:E[A-Z_]{4,40}|FATAL):?) "
_KIND = rf"{_CODE}|\b[A-Z]\w{{1,60}}(?:Error|Exception)\b"
_PLACEHOLDER = r"<[\w -]{1,30}>"
_NAME = r"""(?<!\w)(?:'([^'\s]{1,200})'|"([^"\s]{1,200})"|`([^`\s]{1,200})`)"""
_TELLING_NAME = r"(?=.*(?:\w[/_-]\w|[a-z][A-Z]))[\w@./-]{6,200}(?:\(\))?"
_SPAN = r'``(.{4,400}?)``|`([^`]+)`|"([^"`]+)"|“([^“”]+)”'
_SENTENCE_IN_QUOTES = r"""(?<!\w)['"]((?:[^'"\s]{1,80}+ ){2,40}+[^'"\s]{1,80}+)['"](?!\w)"""
_RAISED = r"""\b(?:throw new|raise) [\w.]{1,80}\(\s*+f?["'`]([^"'`{$\n]{1,400})"""
_SOURCE_FENCE = r"[`~]+ *(?!(?:te?xt|plain\w*|console|log|out\w*|err\w*|\w*sh|shell\S*|terminal)\b)\w"
_LEAST_WORDS = 3
_MOST_QUOTES = 40
_LONGEST_LINE = 600
_OUTPUT_ENDS = 20_000  # characters read from each end of a long output
_SHORT = 6  # words, none of which may differ
_AGREEMENT = 0.75  # of a quote's pairs of neighbouring words


class Quote(NamedTuple):
    text: str
    words: str  # those that are the same every time, separated by spaces
    names: str  # the words in its own quotes
    is_declared: bool  # by `symptoms` or the title, and not merely found in the text


def quoted_errors(learning: "Shown") -> list[Quote]:
    declared = [*re.findall(_CODE, learning.topic), *(each[:_LONGEST_LINE] for each in learning.symptoms)]
    pieces = (piece for text in _quoted(learning) for piece in re.split(r" (?:\.\.\.|…) ", text))
    pieces = (each for piece in pieces for each in (piece, _without_labels(piece)))
    found = sorted(filter(_reads_as_a_message, pieces), key=lambda text: not _says_failure(text))
    quotes = [_quote(text, text in declared) for text in dict.fromkeys([*declared[:_MOST_QUOTES], *found])]
    return [quote for quote in quotes[:_MOST_QUOTES] if len(quote.words) > 3]


def _without_labels(text: str) -> str:
    """A log's level, time and source differ from run to run."""
    message = text.rpartition(": ")[2]
    return message if len(message.split()) >= _SHORT - 1 else re.sub(r"^\W*[A-Z]{4,7}\W* ", "", text)


def quoted_pieces(learning: "Shown") -> list[list[str]]:
    """The kinds of error that it names, and the names in its code spans; nothing if it names no kind."""
    from learning_hooks.core.markdown import visible_text

    text = visible_text(learning.document.text)
    prose = re.sub(r"(?ms)^[ \t]*+(```|~~~).*?(?:^[ \t]*+\1|\Z)", "", text)
    spans = [span.strip() for span in re.findall(r"`([^`\n]{1,200})`", prose)]
    phrases = (span.partition(":")[0] for span in spans)
    kinds = [*re.findall(_KIND, prose), *(each for each in phrases if " " in each and _says_failure(each))]
    names = [
        _stem(span) for span in spans if re.fullmatch(_TELLING_NAME, span) and not re.search(_KIND, span)
    ]
    # Beside the kind, even a plain word tells.
    beside = (line for line in prose.split("\n") if any(kind in line for kind in kinds[:_MOST_QUOTES]))
    names += [name for line in beside for name in re.findall(r"`([a-z]{5,40})`", line)]
    found = [list(dict.fromkeys(filter(None, each)))[: 2 * _MOST_QUOTES] for each in (kinds, names)]
    return found if all(found) else []


def _stem(name: str) -> str:
    """Of a path, the end that is the same on every machine."""
    parts = name.strip("./").removesuffix("()").split("/")
    return "/".join(parts[-2:])


def _quoted(learning: "Shown") -> Iterator[str]:
    from learning_hooks.search.passages import passages_of  # a hook that only compares needs no Markdown

    def spans(text: str) -> Iterator[str]:
        for span in map("".join, re.findall(_SPAN, text.replace("\n", " "))):
            yield from (span, *re.findall(_SENTENCE_IN_QUOTES, span))
        yield from re.findall(_SENTENCE_IN_QUOTES, text)

    for text in (learning.topic, *learning.symptoms):
        yield from spans(text)
    yield from (symptom.partition(": ")[2] for symptom in learning.symptoms)
    for _, text, is_code in passages_of(learning.document):
        if is_code and re.match(_SOURCE_FENCE, text):
            yield from re.findall(rf"(?m)^[^\w\n]*+({_EXCEPTION}.*)", text)
            yield from re.findall(_RAISED, text)
        elif is_code:
            yield from (line for line in text.split("\n") if _says_failure(line) or _is_sentence(line))
        elif text[0] == ">" and _says_failure(text):
            yield from text.split("\n")
        else:
            yield from spans(text)


def _says_failure(text: str) -> bool:
    return bool(re.search(_FAILURE, text.lower()))


def _is_sentence(line: str) -> bool:
    """As a program's message is, and a command is not."""
    return bool(re.match(r"[A-Z][a-z]+ [a-z]", line))


def _reads_as_a_message(text: str) -> bool:
    if len(text) > _LONGEST_LINE or " " not in text or re.fullmatch(_STOCK, text):
        return False
    plain = len(re.findall(r"(?<!\S)[^\W\d_]+(?:['-][^\W\d_]+)?[.,:;!]*(?!\S)", text))
    is_long_enough = min(plain + _says_failure(text), len(_words(text))) >= _LEAST_WORDS
    return is_long_enough or bool(re.match(_EXCEPTION, text))


def _quote(text: str, is_declared: bool) -> Quote:
    names = " ".join("".join(name) for name in re.findall(_NAME, re.sub(_PLACEHOLDER, "", text)))
    return Quote(shortened(text, 120), " ".join(_words(text)), " ".join(_name_words(names)), is_declared)


def _words(text: str) -> list[str]:
    """The part of a message that is the same every time."""
    tokens = re.sub(rf"{_PLACEHOLDER}|{_EXIT_STATUS}", " ", _lower(text)).split()
    kept = (token for token in tokens if not re.search(r"[/\\]|\.\w{1,4}[:(]\d", token))
    return [word for word in re.findall(r"[^\W_]+", " ".join(kept)) if not word[0].isdigit()]


def _lower(text: str) -> str:
    return text.lower().replace("can't", "cannot")


def _name_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _spelt(text: str) -> str:
    """Every word and number, for finding one text in another whatever their punctuation."""
    return " ".join(["", *re.findall(r"[^\W_]+", _lower(text)), ""])


class _Line(NamedTuple):
    text: str
    words: list[str]
    pairs: set[tuple[str, str]]


class Output:
    def __init__(self, text: str) -> None:
        if len(text) > 2 * _OUTPUT_ENDS:
            text = f"{text[:_OUTPUT_ENDS]}\n{text[-_OUTPUT_ENDS:]}"
        text = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)
        self._spelt = _spelt(text)
        self._vocabulary = set(self._spelt.split())
        self._text = text

    @cached_property
    def _lines(self) -> list[_Line]:
        lines = dict.fromkeys(line[:_LONGEST_LINE] for line in self._text.splitlines())
        worded = ((line, _words(line)) for line in lines)
        return [_Line(line, words, set(pairwise(words))) for line, words in worded]

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for line in self._lines for pair in line.pairs}

    def repeats(self, quote: Quote) -> int:
        """How many of its words the output repeats; 0 if it does not hold that message."""
        words, names = quote.words.split(), quote.names.split()
        known = sum(map(self._vocabulary.__contains__, words))
        if known < _AGREEMENT * len(words):
            return self._line_within(quote) if known >= _SHORT else 0
        if quote.is_declared and _spelt(quote.text) in self._spelt:
            return len(words) + len(names) + _SHORT  # the author's own word outweighs our guess
        pairs = set(pairwise(words))
        needed = len(pairs) * (_AGREEMENT if len(words) > _SHORT else 1)
        lines = (
            line
            for line in self._lines
            if len(pairs & line.pairs) >= needed and (pairs or words[0] in line.words)
        )
        return max(
            (len(pairs & line.pairs) + 1 + len(names) for line in lines if _is_the_same(quote, line)),
            default=0,
        )

    def joins(self, kinds: list[str], names: list[str]) -> bool:
        """Whether one line reports an error of one of these kinds about one of these names."""
        kinds = [kind for kind in kinds if kind in self._text]
        messages = (line.text.partition(kind)[2] for kind in kinds for line in self._lines)
        return any(
            re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", message)
            for message in filter(None, messages)
            for name in names
            if name in message
        )

    def _line_within(self, quote: Quote) -> int:
        """A symptom may tell more than the message, as in "the build fails with ... on Mondays"."""
        pairs = set(pairwise(quote.words.split()))
        for line in self._lines if len(pairs & self._pairs) >= _SHORT - 1 else ():
            if len(shared := pairs & line.pairs) >= max(_SHORT - 1, _AGREEMENT * len(line.pairs)):
                names = _quote(line.text, False).names.split()
                if _says_failure(line.text) and set(_name_words(quote.words)).issuperset(names):
                    return len(shared) + 1
        return 0


def _is_the_same(quote: Quote, line: _Line) -> bool:
    """For a line that has the quote's words."""
    words, names, spelt = quote.words.split(), quote.names.split(), _spelt(quote.text)
    if any(status not in line.text for status in re.findall(_STATUS, quote.text)):
        return False
    if not _says_failure(quote.text) and len(words) <= _SHORT:
        # Output also echoes commands and source. A message is a sentence, or follows a label.
        label, _, message = line.text.partition(": ")
        is_labelled = _says_failure(label) or re.search(r"\d$", label)
        opening = _words(message) if is_labelled else line.words if _is_sentence(line.text) else []
        if opening[: len(words)] != words:
            return False
    if names:
        return 2 * sum(map(set(_name_words(line.text)).__contains__, names)) > len(names)
    if len(words) > _LEAST_WORDS or f'"{quote.text}"' in line.text:  # all of a message in JSON
        return True
    # "Module not found" is the start of many errors.
    is_most_of_it = 2 * len(words) >= len(line.words) and not re.search(_NAME, line.text)
    return spelt in _spelt(line.text) and (is_most_of_it or len(spelt.split()) > _LEAST_WORDS)
