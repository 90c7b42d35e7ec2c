"""The learnings that quote an error: in `symptoms`, in a code span or block, or between quotation marks."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from learning_hooks.distill.attempts import PRINTED_FAILURE
from learning_hooks.prose.terms import terms
from learning_hooks.search.collection import Collection
from learning_hooks.search.record import Record

_EACH_END = 20_000  # characters of an output that are read
_LINE_CHARACTERS = 500
_MOST_LINES = 60
_LINES_SOUGHT_ALONE, _FOR_EACH_LINE, _FOR_ALL_LINES = 5, 6, 15  # candidates that the index gives
_SHORT, _TELLING, _LONG = 3, 5, 7  # plain words of a quotation
_MOST_OF_IT, _HALF_OF_IT = 0.75, 0.5

_COLOUR = r"\x1b\[[0-9;?]{0,30}[A-Za-z]"
# An echoed command, a stack frame with its line of source, an excerpt, or a test that passed.
_NO_MESSAGE = r"""(?m)^[ \t]*+(?:File ".*(?:\n {4}.*)?|(?:[>$✓✔√]|at |\d+ ?[|│]|\(pass\)|ok |PASS).*)"""
# What every program says, so that a note which quotes it is seldom about this failure.
_STOCK = (
    r"(?:(?:command|process|script) \w+ed )?(?:with (?:exit )?|exit )(?:code|status):? \d\b"
    r"|command not found|traceback \(most recent call last\)|no such file or directory|permission denied"
    r"|operation (?:not permitted|timed out)|connection (?:refused|timed out)|internal server error"
)
_FENCE = r"(?ms)^[ \t]*+(`{3,}+|~{3,}+)([^\n]*)\n(.*?)(?:^[ \t]*+\1|\Z)"
_OUTPUT_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "console", "log", "output")
_QUOTED = (
    r"(?<!`)`([^`\n]*+(?:\n[^`\n]++)?)`",
    r'(?<![\w=\\])["“]([^"“”\n]{1,400}+)["”]',
    r"(?m)^(?:> | {4}(?![-* ]))(.*)",
)
_GAP = r" (?:\.\.\.|…) "
_WORD = r"\w(?:[\w./\\@'-]*\w)?"
# What an error is about. With another, the same words are another error.
_SUBJECT = r"""(?<!\w)['"`‘]([^'"`‘’\s<>{}…]{2,200})['"`’]|\b([A-Z]{1,5}\d{3,5}|[1-5]\d\d(?![\w.:]))"""
_CODE = r"\b(?:[A-Z]{1,5}\d{3,5}|ERR_[A-Z_]+)\b"  # a note with one in its title is about that error
_ERROR_NAME = r"[a-z.]+(?:error|exception)|err_\w+|[a-z]{1,5}\d{3,5}"


class _Line(NamedTuple):
    text: str
    pairs: set[tuple[str, str]]
    is_error: bool


def quoting(collection: Collection, command: str, output: str) -> list[Record]:
    """The best match first."""
    output = re.sub(_COLOUR, "", output if len(output) < 2 * _EACH_END else _both_ends(output))
    whole = _spaced(output)
    declared = [
        record
        for record in collection.having("symptoms")
        if any(len(spaced := _spaced(each)) > 5 and spaced in whole for each in record.symptoms)
    ]
    lines, typed = _message_lines(output), set(_words(command))
    printed = {pair for line in lines for pair in line.pairs}
    codes = {code for line in lines for code in re.findall(_CODE, line.text)}
    fits = {
        record.path: max((_fit(each, lines, printed, typed) for each in _quotations(record)), default=0)
        or _SHORT * any(code in codes for code in re.findall(_CODE, record.topic))
        for record in map(collection.record, _candidates(collection, lines))
    }
    best = max(fits.values(), default=0)
    inferred = [path for path, fit in fits.items() if fit and fit >= best * _HALF_OF_IT]
    paths = [*(record.path for record in declared), *sorted(inferred, key=lambda path: -fits[path])]
    return [collection.record(path) for path in dict.fromkeys(paths)]


def _both_ends(output: str) -> str:
    return f"{output[:_EACH_END]}\n{output[-_EACH_END:]}"


def _spaced(text: str) -> str:
    """So that one text is in another whatever the case, punctuation and wrapping, but by whole words."""
    words = " ".join(re.findall(r"[a-z\d_]+|\w", text.lower()))
    return f" {words} "


def _words(text: str) -> list[str]:
    return re.findall(_WORD, text.lower())


def _message_lines(output: str) -> list[_Line]:
    """Those that look like errors come first, then the rest from the end."""
    texts = [line.strip()[:_LINE_CHARACTERS] for line in re.sub(_NO_MESSAGE, "", output).splitlines()]
    errors = dict.fromkeys(text for text in texts if re.search(PRINTED_FAILURE, text))
    kept = list(dict.fromkeys([*islice(errors, _MOST_LINES // 2), *filter(None, reversed(texts))]))
    return [
        _Line(text, set(pairwise(_words(re.sub(f"(?i){_STOCK}", " _ ", text)))), text in errors)
        for text in kept[:_MOST_LINES]
    ]


def _candidates(collection: Collection, lines: list[_Line]) -> list[str]:
    index, sought = collection.word_index(), [terms(line.text) for line in lines]
    queries = [([term for each in sought for term in each][:200], _FOR_ALL_LINES)]
    queries += [(each, _FOR_EACH_LINE) for each in sought[:_LINES_SOUGHT_ALONE] if len(each) > 1]
    found = (path for query, most in queries if query for path in islice(index.matching(query), most))
    return [path for path in dict.fromkeys(found) if path in collection.locations]


def _quotations(record: Record) -> Iterator[str]:
    """Read without parsing, which would take longer than the rest of the event."""
    text = record.unmasked.document.text
    blocks = (body for _, info, body in re.findall(_FENCE, text) if info.strip() in _OUTPUT_LANGUAGES)
    prose = re.sub(_FENCE, "", text)
    found = [line for block in blocks for line in block.split("\n")]
    found += [each for pattern in _QUOTED for each in re.findall(pattern, prose)]
    found += [part for symptom in record.symptoms for part in (symptom, *symptom.split(": ", 1)[1:])]
    # In source code and shell sessions, an error stands in a comment or after the command.
    found += [
        line
        for _, _, body in re.findall(_FENCE, text)
        for line in body.split("\n")
        if re.search(PRINTED_FAILURE, line)
    ]
    return (piece for each in dict.fromkeys(found) if " " in each for piece in re.split(_GAP, each[:400]))


def _fit(quotation: str, lines: Iterable[_Line], printed: set[tuple[str, str]], typed: set[str]) -> int:
    """How many of its words one line repeats, if that line is the error that it quotes; else 0."""
    words, best = _words(quotation), 0
    for line in () if printed.isdisjoint(pairwise(words)) else lines:
        starts = [at for at, pair in enumerate(pairwise(words)) if pair in line.pairs]
        shared = [words[at] for at in {*starts, *(at + 1 for at in starts)}]
        if (
            not typed.issuperset(shared)
            and _is_enough(words, shared, line)
            and _same_subject(quotation, line)
        ):
            best = max(best, len(shared))
    return best


def _is_enough(words: list[str], shared: list[str], line: _Line) -> bool:
    """Paths, numbers and names are in every output, so it is plain words that count."""
    plain, share = sum(word.replace("'", "").isalpha() for word in shared), len(shared) / len(words)
    if plain >= _TELLING:
        return share >= (_HALF_OF_IT if plain >= _LONG else _MOST_OF_IT)
    # As `Cannot find module` does, a few words may stop short of what the error is about.
    stops_short = re.search(rf"""(?i){re.escape(words[-1])} ['"`‘]""", line.text)
    is_message = line.is_error or plain > _SHORT or len(words) >= len(line.pairs)
    is_telling = (
        plain >= _SHORT or (plain > 1 and len(words) >= _SHORT) or re.fullmatch(_ERROR_NAME, words[0])
    )
    return share == 1 and is_message and bool(is_telling) and not stops_short


def _same_subject(quotation: str, line: _Line) -> bool:
    for quoted, code in re.findall(_SUBJECT, quotation):
        # A path differs from machine to machine, but not in every part.
        parts = re.split(r"[/\\]", quoted) if re.search(r"\\|^[/.~]", quoted) else [quoted or code]
        if not any(len(part) > 1 and part.lower() in line.text.lower() for part in parts):
            return False
    return True
