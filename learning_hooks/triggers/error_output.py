"""The learnings that quote an error which a command has just printed.

A message matches by its wording. Paths and numbers differ from run to run, so they are left out. A name
in quotes says which thing failed, so it must agree unless the wording is long enough to tell alone.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from learning_hooks.prose.error_messages import (
    ERROR_CODE,
    FEW_WORDS,
    LONGEST_LINE,
    PLACEHOLDER,
    QUOTED_NAME,
    STOCK_PHRASE,
    Quote,
    is_sentence,
    list_error_names,
    list_stable_words,
    says_failure,
    spell_out,
)
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_OUTPUT_ENDS = 20_000  # characters read from each end of a long output
_SHORT = 5  # words, none of which may differ
_LONG = 8  # words, which two texts do not share by chance
_AGREEMENT = 0.75  # of a quote's words
_MOST_BY_PIECES = 2  # If more learnings name both pieces of an error, the pieces single none out.

_STATUS = r"(?i)\b(?:code|status|http):? (\d{2,3})\b"  # status 404
# A compiler or a runtime words every mistake of a sort alike, so only the name tells them apart.
_ABOUT_ANYTHING = (
    rf"{ERROR_CODE}|\b(?:Type|Attribute|Reference|Name|Key|Import|Assertion)Error\b"
    rf"|(?i:{STOCK_PHRASE}|module\b|import\b)"
)
_PLACE = r"(?<!\S)\S{1,300}?[:(]\d+[:,]\d\S*"  # a.py:3:1 or a.ts(4,1)
_COLOUR_OR_BACKSLASH = r"\x1b\[[\d;]*[A-Za-z]|\\(?=\")"  # a terminal's code, or the escape of a quote
_BEFORE_A_MESSAGE = r"""^|[:\])] |:["']|^\W*[A-Z]+ """  # the start, a label's end, or a level such as WARN
_AFTER_A_MESSAGE = r"""(?<=\S)["'](?!\w)|[.,;] | [(\[]"""  # a closing quote, a stop, or an aside

_Pairs = set[tuple[str, str]]


def find_for_error(collection: Collection, text: str) -> list[Record]:
    """Return the current learnings that quote an error in `text`, the fullest quote first."""
    output = Output(text)

    def score_quotes(record: Record) -> int:
        return max(output.score_quote(Quote(*fields)) for fields in record.errors)

    def score_pieces(record: Record) -> int:
        kinds, names = record.error_pieces
        return output.score_pieces(kinds, names)

    by_quotes = _rank(collection.find_with("errors"), score_quotes)
    if by_quotes:
        return by_quotes
    by_pieces = _rank(collection.find_with("error_pieces"), score_pieces)
    return by_pieces if len(by_pieces) <= _MOST_BY_PIECES else []


def _rank(records: Iterable[Record], score: Callable[[Record], int]) -> list[Record]:
    """Return the current records that score anything, the best first."""
    scores = {record: score(record) for record in records}
    matches = [record for record in scores if scores[record] and not record.retired]
    matches.sort(key=lambda record: (scores[record], record.tie_breakers, record.date, record.path))
    return matches[::-1]


class _Message:
    """A quote, or a line of output."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = list_stable_words(text)
        self.wording = self.words  # the words without the names in quotes
        without_names = re.sub(QUOTED_NAME, " ", text)
        if without_names != text:
            self.wording = list_stable_words(without_names)
        self.pairs = {*pairwise(self.words), *pairwise(self.wording)}


class Output:
    """What a command printed."""

    def __init__(self, text: str) -> None:
        if len(text) > 2 * _OUTPUT_ENDS:
            text = f"{text[:_OUTPUT_ENDS]}\n{text[-_OUTPUT_ENDS:]}"
        self._text = re.sub(_COLOUR_OR_BACKSLASH, "", text)
        self._spelt = spell_out(self._text)
        self._vocabulary = set(self._spelt.replace("_", " ").split())

    @cached_property
    def _lines(self) -> list[_Message]:
        distinct_lines = dict.fromkeys(line[:LONGEST_LINE] for line in self._text.splitlines())
        return [_Message(line) for line in distinct_lines]

    @cached_property
    def _error_names(self) -> set[str]:
        return set(list_error_names(self._text))

    @cached_property
    def _pairs(self) -> _Pairs:
        pairs: _Pairs = set()
        for line in self._lines:
            pairs |= line.pairs
        return pairs

    def score_quote(self, quote: Quote) -> int:
        """Return how many of its words the output repeats, or 0 if it does not hold that message."""
        if " " not in quote.text and not quote.is_declared:
            return 1 if quote.text in self._error_names else 0
        words = quote.words.split()
        shared_words = [word for word in words if word in self._vocabulary]
        if len(shared_words) < min(_SHORT, _AGREEMENT * len(words)):
            return 0
        if quote.is_declared and spell_out(quote.text) in self._spelt:
            return len(words) + _LONG  # The author's own word outweighs our guess.
        # Too few pairs cannot cover the words that must agree. This spares most quotes the rest.
        shared_pairs = [pair for pair in pairwise(words) if pair in self._pairs]
        if 2 * len(shared_pairs) < min(_SHORT, len(words)):
            return 0
        message = _Message(quote.text)
        lines = [line for line in self._lines if not line.pairs.isdisjoint(message.pairs)]
        return max((_score_line(message, line) for line in lines), default=0)

    def score_pieces(self, kinds: list[str], names: list[str]) -> int:
        """Return how strongly it reports one of these kinds of error about one of these names, or 0."""
        kinds = [f" {kind} " for kind in kinds if f" {kind} " in self._spelt]
        if not kinds:
            return 0
        names = [name for name in names if _holds_name(self._text, name)]
        if not names:
            return 0
        reports = []
        for line in self._lines:
            if any(name in line.text for name in names):
                spelt = spell_out(line.text)
                if any(kind in spelt for kind in kinds):
                    reports.append(line.text)
        # A name in the message itself is enough. One in its place or its stack needs a second.
        messages = re.sub(_PLACE, "", "\n".join(reports))
        names_in_messages = [name for name in names if _holds_name(messages, name)]
        strength = len(names) + len(names_in_messages)
        return strength if strength > 1 else 0


def _holds_name(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text))


def _score_line(quote: _Message, line: _Message) -> int:
    """Return how many words they share if they are the same message, and else 0."""
    words = set(quote.wording)
    if len(quote.wording) < FEW_WORDS:
        words = set(quote.words)
    paired = _find_paired_words(quote.words, line.pairs) | _find_paired_words(quote.wording, line.pairs)
    shared = len(words & paired)

    is_in_line = _is_most_of_the_quote(shared, words)
    if not is_in_line and not _is_most_of_the_line(shared, line):
        return 0
    if any(status not in line.text for status in re.findall(_STATUS, quote.text)):
        return 0
    could_be_any_text = not says_failure(quote.text) and len(words) < _LONG
    if could_be_any_text and not _opens_a_message(quote, line):
        return 0

    # The names in quotes are taken from the one that lies inside the other.
    inner, outer = line, quote
    if is_in_line:
        inner, outer = quote, line
    names = _list_quoted_names(inner.text)
    if _has_most_of(names, outer):
        return shared + len(names)
    if names:  # They differ, so the wording must be long, and not one that fits any name.
        tells_alone = shared > _SHORT and not re.search(_ABOUT_ANYTHING, line.text)
    else:
        tells_alone = shared > FEW_WORDS or _is_all_of_a_message(quote, line)
    return shared if tells_alone else 0


def _is_most_of_the_quote(shared: int, words: set[str]) -> bool:
    """Tell whether so many of a quote's words put it inside a line. A short quote must be there whole."""
    needed_share = _AGREEMENT if len(words) > _SHORT else 1
    return shared >= needed_share * len(words)


def _is_most_of_the_line(shared: int, line: _Message) -> bool:
    """A symptom may tell more than the message, as in "the build fails with ... on Mondays"."""
    needed = max(_SHORT, min(_LONG, _AGREEMENT * len(set(line.wording))))
    return shared >= needed and says_failure(line.text)


def _has_most_of(names: list[str], message: _Message) -> bool:
    words = set(_list_letter_runs(message.text))
    agreeing_names = [name for name in names if name in words]
    return 2 * len(agreeing_names) > len(names)


def _find_paired_words(words: list[str], pairs: _Pairs) -> set[str]:
    """Return the words that stand beside the same neighbour in another text, which has these `pairs`."""
    paired: set[str] = set()
    for pair in pairs.intersection(pairwise(words)):
        paired.update(pair)
    return paired


def _list_quoted_names(text: str) -> list[str]:
    names = re.findall(QUOTED_NAME, re.sub(PLACEHOLDER, "", text))
    return _list_letter_runs(" ".join(names))


def _list_letter_runs(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _opens_a_message(quote: _Message, line: _Message) -> bool:
    """Output also echoes commands and source. A message is a sentence, or follows a label."""
    is_labelled = says_failure(line.text) or re.search(r"\d: ", line.text)
    is_worded_so = is_sentence(quote.text) or (": " in quote.text and len(quote.words) > FEW_WORDS)
    if not is_labelled and not is_worded_so:
        return False
    return any(list_stable_words(message)[:2] == quote.words[:2] for message in _list_messages(line.text))


def _is_all_of_a_message(quote: _Message, line: _Message) -> bool:
    """This is for few words: "Module not found" starts many errors, and "does not exist" ends many."""
    spelt = spell_out(quote.text)
    if spelt.split() != quote.words:  # Its numbers and paths may tell the rest.
        return spelt in spell_out(line.text)
    clauses = [re.split(_AFTER_A_MESSAGE, message)[0] for message in _list_messages(line.text)]
    return any(spell_out(clause) == spelt for clause in clauses)


def _list_messages(line: str) -> list[str]:
    """Return the line from each place where a message may start."""
    return [line[match.end() :] for match in re.finditer(_BEFORE_A_MESSAGE, line)]
