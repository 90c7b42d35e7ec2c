"""The error messages that a learning quotes, and whether a command's output repeats one.

A message matches by its wording. Paths and numbers differ from run to run, so they are left out. A name
in quotes says which thing failed, so it must agree unless the wording is long enough to tell alone.

Some quotes are too common to tell alone: `TS2307`, "No such file or directory", a short message about
another name. Such a kind of error matches only together with a name that the learning gives.
"""

import builtins
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from learning_hooks.secrets.shown import Shown

# How programs word a failure, in lower case.
FAILURE_WORDS = (
    r"error|exception|fail|fatal|panic|warn|n't\b|\b(?:cannot|no|not|unable|invalid|unknown|missing|must"
    r"|denied|refused|unexpected|expected|undefined|unsupported|unrecogni[sz]ed|exceeded|timed out"
    r"|required|violat\w+|e(?:noent|acces|perm|exist|conn\w+|addr\w+|notdir|pipe|mfile))\b"
)
# Every failure has one. Only an unusual number says something.
_EXIT_STATUS = (
    r"(?:\b(?:command|process|script) [a-z]{2,9}ed )?(?:\bwith )?"
    r"\bexit(?:ed)?(?: with)?(?: non-zero)?(?: exit)? (?:code|status):? \d\b"
)
# So many things end in these that they say nothing alone.
_STOCK = (
    r"(?:e[a-z]+ )?(?:no such file or directory|file exists|(?:command )?not found|operation not permitted"
    r"|permission denied|internal server error|connection (?:refused|timed out))"
)
_STATUS = r"(?i)\b(?:code|status|http):? (\d{2,3})\b"
_HTTP_FAILURE = r"\b[45]\d\d\b"
_CODE = r"\b(?:[A-Z]{1,4}\d{3,5}|ERR_[A-Z_]{4,})\b"
_KIND = rf"{_CODE}|\b[A-Z]\w{{1,60}}(?:Error|Exception)\b|(?<=ERROR )\d{{4,5}}\b"
# A compiler or a runtime words every mistake of a sort alike, so only the name tells them apart.
_ABOUT_ANYTHING = (
    rf"{_CODE}|\b(?:Type|Attribute|Reference|Name|Key|Import|Assertion)Error\b"
    rf"|(?i:{_STOCK}|module\b|import\b)"
)
# An error's own name, which is rare enough to tell alone unless the language itself defines it.
_ERROR_NAME = r"(?=.{14})(?:(?:[A-Z][a-z]+){3,}|E[A-Z_]+|[a-z]+(?:-[a-z]+){2,})"
_NAMED_ERROR = r"(?m)(?i:error:|code) ([\w-]{1,80})\r?$|^(?:E +|Uncaught )?(?:[\w.]{1,200}\.)?(\w{1,80}): "
_LABEL = r"(?<![\w.])(?:[\w.]{0,80}(?:Error|Exception|Warning):|(?:E[A-Z_]{4,40}|FATAL):?) "
_PLACEHOLDER = r"<[\w -]{1,30}>|\$?\{[\w.]{1,40}\}|\$\w+|%[sdvq]\b"
_NAME = r"""(?<!\w)(?:'[^'\s]{1,200}'|"[^"\s]{1,200}"|`[^`\s]{1,200}`)"""
_PLACE = r"(?<!\S)\S{1,300}?[:(]\d+[:,]\d\S*"
_TELLING_NAME = r"(?=.*(?:\w[/_.-]\w|[a-z][A-Z]))[\w@./-]{6,200}"
_SPAN = r'``(.{4,400}?)``|`([^`]+)`|"([^"`]+)"|“([^“”]+)”'
_SENTENCE_IN_QUOTES = r"""(?<!\w)['"]((?:[^'"\s]{1,80}+ ){1,40}+[^'"\s]{1,80}+)['"](?!\w)"""
# Where the author speaks, or has left something out.
_REMARK = r"""(?:\.\.\.|…)(?: |$)| (?:\.\.\.|…)|—| (?:--?|–|→|->) | \((?=[^()'" ]* [^()'"]*\)$)"""
_SOURCE_FENCE = r"[`~]+ *(?!(?:te?xt|plain\w*|console|log|out\w*|err\w*|\w*sh|shell\S*|terminal)\b)\w"
_MOST_QUOTES = 80
_LONGEST_LINE = 600
_OUTPUT_ENDS = 20_000  # characters read from each end of a long output
_FEW = 3  # words, which must be all of a message
_SHORT = 5  # words, none of which may differ
_LONG = 8  # words, which two texts do not share by chance
_AGREEMENT = 0.75  # of a quote's words

_Pairs = set[tuple[str, str]]


class Quote(NamedTuple):
    words: str  # those that are the same every time, separated by spaces
    text: str
    is_declared: bool  # by `symptoms` or the title, and not merely found in the text


def quoted_errors(learning: "Shown") -> list[Quote]:
    symptoms = [each[:_LONGEST_LINE] for each in learning.symptoms]
    declared = [*re.findall(_CODE, learning.topic), *symptoms]
    parts = (part for text in (*symptoms, *_quoted(learning)) for part in _parts(text))
    found = sorted(filter(_reads_as_a_message, _distinct(parts)), key=lambda text: not says_failure(text))
    texts = _distinct([*declared, *found])[:_MOST_QUOTES] + _error_names(learning)
    quotes = (Quote(" ".join(_words(text)), text, text in declared) for text in texts)
    return [quote for quote in quotes if len(quote.words) > 3]


def _error_names(learning: "Shown") -> list[str]:
    words = (word for text in _quotations(learning) for word in (text, *_named_errors(text)))
    names = (word for word in words if re.fullmatch(_ERROR_NAME, word) and not hasattr(builtins, word))
    return _distinct(names)[:_MOST_QUOTES]


def _named_errors(text: str) -> list[str]:
    return list(map("".join, re.findall(_NAMED_ERROR, text)))


def quoted_pieces(learning: "Shown") -> list[list[str]]:
    """The kinds of error that it quotes, and the names that it gives; nothing if it lacks either."""
    from learning_hooks.core.markdown import visible_text

    prose = re.sub(r"(?ms)^[ \t]*+(```|~~~).*?(?:^[ \t]*+\1|\Z)", "", visible_text(learning.document.text))
    symptoms = [each[:_LONGEST_LINE] for each in learning.symptoms]
    failures = filter(says_failure, _quoted(learning))
    lines = _distinct([*symptoms, *failures])
    clauses = (clause.strip() for line in lines for clause in re.split(rf"{_REMARK}|{_NAME}|: ", line))
    phrases = (each for each in clauses if " " in each and says_failure(each) and len(_words(each)) > 1)
    with_kind = "\n".join(line for line in (*prose.split("\n"), *lines) if re.search(_KIND, line))
    kinds = [*re.findall(_KIND, with_kind), *re.findall(_HTTP_FAILURE, " ".join(symptoms)), *phrases]
    said = map(_stem, [*" ".join(lines).split(), *re.findall(r"`([^`\s]{1,200})`", prose)])
    names = [
        *re.findall(r"[`']([a-z]{5,40})[`']", with_kind),  # beside a kind, even a plain word tells
        *(each for each in said if len(each) <= 200 and re.fullmatch(_TELLING_NAME, each)),
    ]
    found = [
        _distinct(_spelt(kind).strip() for kind in kinds),
        [name for name in _distinct(names) if not (says_failure(name) or re.search(_CODE, name))],
    ]
    return [each[:_MOST_QUOTES] for each in found] if all(found) else []


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _stem(name: str) -> str:
    """Of a path, the end that is the same on every machine."""
    return "/".join(name.strip("./()`'\",:").split("/")[-2:])


def _quoted(learning: "Shown") -> list[str]:
    return [text for text in _quotations(learning) if " " in text]


@lru_cache(maxsize=1)  # the index asks for a learning's errors, then for its pieces
def _quotations(learning: "Shown") -> list[str]:
    return [text for text in _distinct(_in_quotes(learning)) if len(text) <= _LONGEST_LINE]


def _in_quotes(learning: "Shown") -> Iterator[str]:
    # A hook that only compares needs no Markdown.
    from learning_hooks.prose.passages import PassageKind, parse_visible_body, read_passages

    def spans(text: str) -> Iterator[str]:
        yield from map("".join, re.findall(_SPAN, text.replace("\n", " ")))
        yield from re.findall(_SENTENCE_IN_QUOTES, text)
        yield from re.findall(rf"""{_LABEL}[^`"\n]+$""", text, re.MULTILINE)

    for text in (learning.topic, *learning.symptoms):
        yield from spans(text)
    for passage in read_passages(parse_visible_body(learning.document)):
        text, is_code = passage.source.strip(), passage.kind is PassageKind.CODE
        if not is_code:
            yield from spans(text)
        if is_code or passage.kind is PassageKind.QUOTE:
            is_source = re.match(_SOURCE_FENCE, text)
            for line in (each.strip()[:_LONGEST_LINE] for each in text.split("\n")):
                is_failure = says_failure(line)
                yield from (each for each in spans(line) if is_failure or _is_sentence(each))
                if is_source:
                    yield from re.findall(r"(?:^| )(?://|#|--) (.*: .*)", line) if is_failure else ()
                elif is_failure or _is_sentence(line) or ": " in line:
                    yield line


def _parts(text: str) -> Iterator[str]:
    """The text, each stretch between remarks, and that without a log's level, time and source."""
    yield text
    for part in re.split(_REMARK, text):
        yield part.strip()
        message = re.split(r": |^\W*[A-Z]{4,7}\W* ", part)[-1]
        if len(message.split()) >= _FEW:
            yield message.strip()


def says_failure(text: str) -> bool:
    return bool(re.search(FAILURE_WORDS, text.lower()))


def _is_sentence(line: str) -> bool:
    """As a program's message is, and a command is not."""
    return bool(re.match(r"[A-Z]\w+ [a-z]", line))


def _reads_as_a_message(text: str) -> bool:
    if " " not in text:
        return False
    words = _words(text)
    if re.fullmatch(rf"{_STOCK}|\w+ failed", " ".join(words)) or (text[-1] == ":" and len(words) <= _FEW):
        return False
    plain = len(re.findall(r"(?<!\S)[^\W\d_]+(?:['-][^\W\d_]+)?[.,:;!]*(?!\S)", text))
    return len(words) > 1 and (plain + says_failure(text) > 1 or bool(re.match(_LABEL, text)))


def _words(text: str) -> list[str]:
    """The part of a message that is the same every time."""
    tokens = re.sub(rf"{_PLACEHOLDER}|{_EXIT_STATUS}", " ", _lower(text)).split()
    kept = (token for token in tokens if not re.search(r"[/\\]|\.\w{1,4}[:(]\d", token))
    return [word for word in re.findall(r"[^\W_]+", " ".join(kept)) if not word[0].isdigit()]


def _lower(text: str) -> str:
    return text.lower().replace("can't", "cannot")


def _names(text: str) -> list[str]:
    """The words that a message puts in quotes."""
    names = re.findall(_NAME, re.sub(_PLACEHOLDER, "", text))
    return _letters(" ".join(names))


def _letters(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _spelt(text: str) -> str:
    """Every word and number, for finding one text in another whatever their punctuation."""
    return " ".join(["", *re.findall(r"\w+", _lower(text)), ""])


def _shared(words: list[str], pairs: _Pairs) -> set[str]:
    """The words that stand beside the same neighbour in another text."""
    return {word for pair in pairwise(words) if pair in pairs for word in pair}


class _Message:
    """A quote, or a line of output."""

    def __init__(self, text: str) -> None:
        self.text, self.words = text, _words(text)
        self.wording = _words(bare) if (bare := re.sub(_NAME, " ", text)) != text else self.words
        self.pairs = {*pairwise(self.words), *pairwise(self.wording)}


class Output:
    def __init__(self, text: str) -> None:
        if len(text) > 2 * _OUTPUT_ENDS:
            text = f"{text[:_OUTPUT_ENDS]}\n{text[-_OUTPUT_ENDS:]}"
        self._text = re.sub(r"\x1b\[[\d;]*[A-Za-z]|\\(?=\")", "", text)
        self._spelt = _spelt(self._text)
        self._vocabulary = set(self._spelt.replace("_", " ").split())

    @cached_property
    def _lines(self) -> list[_Message]:
        return list(map(_Message, dict.fromkeys(line[:_LONGEST_LINE] for line in self._text.splitlines())))

    @cached_property
    def _error_names(self) -> set[str]:
        return set(_named_errors(self._text))

    @cached_property
    def _pairs(self) -> _Pairs:
        return {pair for line in self._lines for pair in line.pairs}

    def repeats(self, quote: Quote) -> int:
        """How many of its words the output repeats; 0 if it does not hold that message."""
        if " " not in quote.text and not quote.is_declared:
            return quote.text in self._error_names
        words = quote.words.split()
        if sum(map(self._vocabulary.__contains__, words)) < min(_SHORT, _AGREEMENT * len(words)):
            return 0
        if quote.is_declared and _spelt(quote.text) in self._spelt:
            return len(words) + _LONG  # the author's own word outweighs our guess
        # Too few pairs to cover the words that must agree. This spares most quotes the comparison by line.
        if 2 * sum(map(self._pairs.__contains__, pairwise(words))) < min(_SHORT, len(words)):
            return 0
        quoted = _Message(quote.text)
        lines = (line for line in self._lines if not line.pairs.isdisjoint(quoted.pairs))
        return max((_agreement(quoted, line) for line in lines), default=0)

    def joins(self, kinds: list[str], names: list[str]) -> int:
        """How strongly it reports one of these kinds of error about one of these names; 0 if it does not."""
        kinds = [f" {kind} " for kind in kinds if f" {kind} " in self._spelt]
        names = [name for name in names if kinds and _holds(self._text, name)]
        lines = (line for line in self._lines if any(name in line.text for name in names)) if names else ()
        reports = (line.text for line in lines if any(map(_spelt(line.text).__contains__, kinds)))
        # A name in the message itself is enough. One in its place or its stack needs a second.
        messages = re.sub(_PLACE, "", "\n".join(reports))
        strength = len(names) + sum(_holds(messages, name) for name in names)
        return strength if strength > 1 else 0


def _holds(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))


def _agreement(quote: _Message, line: _Message) -> int:
    """How many words they share, if they are the same message."""
    words = set(quote.words if len(quote.wording) < _FEW else quote.wording)
    shared = len(words & (_shared(quote.words, line.pairs) | _shared(quote.wording, line.pairs)))
    is_in_line = shared >= len(words) * (_AGREEMENT if len(words) > _SHORT else 1)
    # A symptom may tell more than the message, as in "the build fails with ... on Mondays".
    most_of_line = max(_SHORT, min(_LONG, _AGREEMENT * len(set(line.wording))))
    is_in_quote = shared >= most_of_line and says_failure(line.text)
    if not (is_in_line or is_in_quote):
        return 0
    if any(status not in line.text for status in re.findall(_STATUS, quote.text)):
        return 0
    if not says_failure(quote.text) and len(words) < _LONG and not _opens_a_message(quote, line):
        return 0
    names, other = (_names(quote.text), line) if is_in_line else (_names(line.text), quote)
    if 2 * sum(map(set(_letters(other.text)).__contains__, names)) > len(names):
        return shared + len(names)
    if names:
        return shared if shared > _SHORT and not re.search(_ABOUT_ANYTHING, line.text) else 0
    return shared if shared > _FEW or _is_all_of_a_message(quote, line) else 0


def _opens_a_message(quote: _Message, line: _Message) -> bool:
    """Output also echoes commands and source. A message is a sentence, or follows a label."""
    is_labelled = says_failure(line.text) or re.search(r"\d: ", line.text)
    is_worded_so = _is_sentence(quote.text) or (": " in quote.text and len(quote.words) > _FEW)
    openings = (_words(each)[:2] for each in _messages(line.text))
    return bool(is_labelled or is_worded_so) and quote.words[:2] in openings


def _is_all_of_a_message(quote: _Message, line: _Message) -> bool:
    """For few words: "Module not found" starts many errors, and "does not exist" ends many."""
    spelt = _spelt(quote.text)
    if spelt.split() != quote.words:  # its numbers and paths may tell the rest
        return spelt in _spelt(line.text)
    ends = (re.split(r"""(?<=\S)["'](?!\w)|[.,;] | [(\[]""", each)[0] for each in _messages(line.text))
    return spelt in map(_spelt, ends)


def _messages(line: str) -> list[str]:
    """The line from each place where a message may start."""
    return [line[found.end() :] for found in re.finditer(r"""^|[:\])] |:["']|^\W*[A-Z]+ """, line)]
