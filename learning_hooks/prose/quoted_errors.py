"""The error messages that a learning quotes.

Some quotes are too common to tell alone: `TS2307`, "No such file or directory", a short message about
another name. Such a kind of error is kept as a piece, to be matched together with a name that the learning
gives.
"""

import builtins
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from learning_hooks.core.markdown import visible_text
from learning_hooks.prose.error_messages import (
    ERROR_CODE,
    FEW_WORDS,
    LONGEST_LINE,
    QUOTED_NAME,
    STOCK_PHRASE,
    Quote,
    is_sentence,
    list_error_names,
    list_stable_words,
    says_failure,
    spell_out,
)
from learning_hooks.prose.passages import PassageKind, parse_visible_body, read_passages
from learning_hooks.secrets.shown import Shown

_MOST_QUOTES = 80
_HTTP_FAILURE = r"\b[45]\d\d\b"
# TS2307, SealError, or the number in MySQL's `ERROR 1064`
_KIND = rf"{ERROR_CODE}|\b[A-Z]\w{{1,60}}(?:Error|Exception)\b|(?<=ERROR )\d{{4,5}}\b"
# A long name in CamelCase, E_CAPITALS or with-three-parts. It tells alone, unless Python itself defines it.
_RARE_ERROR_NAME = r"(?=.{14})(?:(?:[A-Z][a-z]+){3,}|E[A-Z_]+|[a-z]+(?:-[a-z]+){2,})"
# `KeyError: `, `ENOENT: ` or `FATAL `
_LABEL = r"(?<![\w.])(?:[\w.]{0,80}(?:Error|Exception|Warning):|(?:E[A-Z_]{4,40}|FATAL):?) "
_TELLING_NAME = r"(?=.*(?:\w[/_.-]\w|[a-z][A-Z]))[\w@./-]{6,200}"  # pump/static, prime_pump or primePump
_SPAN = r'``(.{4,400}?)``|`([^`]+)`|"([^"`]+)"|“([^“”]+)”'  # in backticks or double quotes
_SENTENCE_IN_QUOTES = r"""(?<!\w)['"]((?:[^'"\s]{1,80}+ ){1,40}+[^'"\s]{1,80}+)['"](?!\w)"""
# Where the author speaks, or has left something out: an ellipsis, a dash, an arrow or a closing aside.
_REMARK = r"""(?:\.\.\.|…)(?: |$)| (?:\.\.\.|…)|—| (?:--?|–|→|->) | \((?=[^()'" ]* [^()'"]*\)$)"""
# A fence that names a language, other than those for a terminal's text.
_SOURCE_FENCE = r"[`~]+ *(?!(?:te?xt|plain\w*|console|log|out\w*|err\w*|\w*sh|shell\S*|terminal)\b)\w"
_FENCED_BLOCK = r"(?ms)^[ \t]*+(```|~~~).*?(?:^[ \t]*+\1|\Z)"
_MESSAGE_IN_COMMENT = r"(?:^| )(?://|#|--) (.*: .*)"  # f()  // TypeError: f is not a function
_LOG_PREFIX_END = r": |^\W*[A-Z]{4,7}\W* "  # after a source or a level such as [WARN]
_PLAIN_WORD = r"(?<!\S)[^\W\d_]+(?:['-][^\W\d_]+)?[.,:;!]*(?!\S)"  # letters, and perhaps a stop


def list_quoted_errors(learning: Shown) -> list[Quote]:
    """Return those that it declares, then the messages in its text, and then the rare names of errors."""
    symptoms = _list_symptoms(learning)
    declared = [*re.findall(ERROR_CODE, learning.topic), *symptoms]
    parts: list[str] = []
    for text in (*symptoms, *_list_quoted_phrases(learning)):
        parts += _split_into_parts(text)
    messages = [part for part in _drop_repeats(parts) if _reads_as_a_message(part)]
    messages.sort(key=says_failure, reverse=True)
    quotes = []
    for text in _drop_repeats([*declared, *messages])[:_MOST_QUOTES] + _list_rare_error_names(learning):
        words = " ".join(list_stable_words(text))
        if len(words) > 3:
            quotes.append(Quote(words, text, text in declared))
    return quotes


def list_error_pieces(learning: Shown) -> list[list[str]]:
    """Return the kinds of error that it quotes and the names that it gives, or nothing if it lacks either."""
    prose = re.sub(_FENCED_BLOCK, "", visible_text(learning.document.text))
    symptoms = _list_symptoms(learning)
    failures = _drop_repeats([*symptoms, *filter(says_failure, _list_quoted_phrases(learning))])
    lines_with_kind = "\n".join(line for line in (*prose.split("\n"), *failures) if re.search(_KIND, line))

    kinds = re.findall(_KIND, lines_with_kind) + re.findall(_HTTP_FAILURE, " ".join(symptoms))
    for failure in failures:
        kinds += _list_failure_clauses(failure)
    kinds = _drop_repeats(spell_out(kind).strip() for kind in kinds)

    names = re.findall(r"[`']([a-z]{5,40})[`']", lines_with_kind)  # Beside a kind, even a plain word tells.
    for word in " ".join(failures).split() + re.findall(r"`([^`\s]{1,200})`", prose):
        name = _trim_path(word)
        if len(name) <= 200 and re.fullmatch(_TELLING_NAME, name):
            names.append(name)
    names = [name for name in _drop_repeats(names) if not (says_failure(name) or re.search(ERROR_CODE, name))]

    if not kinds or not names:
        return []
    return [kinds[:_MOST_QUOTES], names[:_MOST_QUOTES]]


def _list_symptoms(learning: Shown) -> list[str]:
    return [symptom[:LONGEST_LINE] for symptom in learning.symptoms]


def _list_rare_error_names(learning: Shown) -> list[str]:
    words = []
    for text in _list_quotations(learning):
        words += [text, *list_error_names(text)]
    names = [word for word in words if re.fullmatch(_RARE_ERROR_NAME, word) and not hasattr(builtins, word)]
    return _drop_repeats(names)[:_MOST_QUOTES]


def _list_failure_clauses(line: str) -> Iterator[str]:
    for piece in re.split(rf"{_REMARK}|{QUOTED_NAME}|: ", line):
        clause = piece.strip()
        if " " in clause and says_failure(clause) and len(list_stable_words(clause)) > 1:
            yield clause


def _drop_repeats(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _trim_path(name: str) -> str:
    """Keep the last two parts of a path, which are the same on every machine."""
    return "/".join(name.strip("./()`'\",:").split("/")[-2:])


def _list_quoted_phrases(learning: Shown) -> list[str]:
    return [text for text in _list_quotations(learning) if " " in text]


@lru_cache(maxsize=1)  # The index asks for a learning's errors, and then for its pieces.
def _list_quotations(learning: Shown) -> list[str]:
    """Return all that it has in quotes, and the lines of its listings that could be a program's output."""
    texts: list[str] = []
    for text in (learning.topic, *learning.symptoms):
        texts += _list_spans(text)
    for passage in read_passages(parse_visible_body(learning.document)):
        source = passage.source.strip()
        if passage.kind is not PassageKind.CODE:
            texts += _list_spans(source)
        if passage.kind in (PassageKind.CODE, PassageKind.QUOTE):
            texts += _read_listing(source)
    return [text for text in _drop_repeats(texts) if len(text) <= LONGEST_LINE]


def _list_spans(text: str) -> list[str]:
    """Return what stands in quotes or backticks, and each message from its label to the end of its line."""
    spans = ["".join(groups) for groups in re.findall(_SPAN, text.replace("\n", " "))]
    spans += re.findall(_SENTENCE_IN_QUOTES, text)
    spans += re.findall(rf"""{_LABEL}[^`"\n]+$""", text, re.MULTILINE)
    return spans


def _read_listing(listing: str) -> Iterator[str]:
    is_source_code = re.match(_SOURCE_FENCE, listing)
    for whole_line in listing.split("\n"):
        line = whole_line.strip()[:LONGEST_LINE]
        is_failure = says_failure(line)
        for span in _list_spans(line):
            if is_failure or is_sentence(span):
                yield span
        if is_source_code:
            if is_failure:
                yield from re.findall(_MESSAGE_IN_COMMENT, line)
        elif is_failure or is_sentence(line) or ": " in line:
            yield line


def _split_into_parts(text: str) -> Iterator[str]:
    """Yield the text, each stretch between remarks, and that without a log's level, time and source."""
    yield text
    for part in re.split(_REMARK, text):
        yield part.strip()
        message = re.split(_LOG_PREFIX_END, part)[-1]
        if len(message.split()) >= FEW_WORDS:
            yield message.strip()


def _reads_as_a_message(text: str) -> bool:
    if " " not in text:
        return False
    words = list_stable_words(text)
    is_stock = re.fullmatch(rf"{STOCK_PHRASE}|\w+ failed", " ".join(words))
    is_only_a_label = text.endswith(":") and len(words) <= FEW_WORDS
    if len(words) < 2 or is_stock or is_only_a_label:
        return False
    least_plain_words = 1 if says_failure(text) else 2
    return len(re.findall(_PLAIN_WORD, text)) >= least_plain_words or bool(re.match(_LABEL, text))
