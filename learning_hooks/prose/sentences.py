"""One line of Markdown as plain sentences."""

import re
from functools import lru_cache

from learning_hooks.core.edits import Edit, splice

_CODE_SPAN = re.compile(r"(?<![`\\])(`++).+?(?<!`)\1(?!`)")
# Links and emphasis. The first group of each is the text that stays.
_WRAPPERS = (
    r"(?<![\w\]])\[([^\[\]]+)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])",
    r"\[\[([^\[\]]+)\]\]",
    r"(?<![A-Za-z0-9/*\\])\*\*(?![\s/])((?:[^*]|\*(?!\*))+)(?<!\s)\*\*",
    r"(?<![\w/*\\])\*(?![\s/.])([^*]+)(?<![\s/])\*(?![\w*])",
    r"(?<!\w)__([^_ ]+ [^_]+)__(?!\w)",
    r"(?<![\w/])_(?!\s)([^_]+)(?<!\s)_(?!\w)",
)
_SENTENCE_END = re.compile(
    r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\.\.)(?!(?<=etc\.) [a-z`])[\"”')]* |[。！？] ?"
)


@lru_cache(maxsize=256)  # each sentence is asked several questions in a row
def blank_out_code(text: str) -> str:
    """Return `text` with each code span as one word of the same length, so that patterns see only prose."""
    if "`" not in text:
        return text
    return _CODE_SPAN.sub(lambda span: f"`{'0' * (len(span[0]) - 2)}`", text)


def plain(written: str) -> str:
    """Remove emphasis, link syntax, a checkbox and a leading symbol. Code spans are kept."""
    text = re.sub(r"^\[[ xX]\] ", "", written)
    if not text[:1].isascii():  # the pattern is slow to compile
        text = re.sub(r"^[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? ", "", text)
    return remove_markup(text)


def remove_markup(text: str) -> str:
    """Remove emphasis and link syntax. Code spans are kept."""
    prose = blank_out_code(text)
    for wrapper in _WRAPPERS:
        if "*" not in prose and "[" not in prose and "_" not in prose:
            break
        edits = []
        for match in re.finditer(wrapper, prose):
            edits += [Edit(match.start(), match.start(1), ""), Edit(match.end(1), match.end(), "")]
        if edits:
            text = splice(text, edits)
            prose = blank_out_code(text)
    return text.strip()


def sentences(written: str) -> list[str]:
    """Split a line of Markdown into sentences without markup."""
    return split_sentences(plain(close_bold_opening(written)))


def close_bold_opening(written: str) -> str:
    """Add the full stop that an author left out after a bold opening which is a sentence of its own."""
    return re.sub(r"^(\*\*[^*]+[\w`)]\*\*) (?=[A-Z][a-z]* )", r"\1. ", written)


def split_bold_opening(text: str) -> tuple[str, str]:
    """Return what is bold at the start, if anything, and the rest."""
    bold = re.match(r"\*\*([^*]+)\*\* ", text)
    if not bold:
        return "", text
    return bold[1], text[bold.end() :]


def split_sentences(text: str) -> list[str]:
    """Split one line into sentences, and keep its markup. Only this function knows where a sentence ends."""
    prose = blank_out_code(text)
    pieces = []
    start = counted_until = 0
    open_brackets = open_quotes = straight_quotes = 0
    for end in _SENTENCE_END.finditer(prose):
        stretch = prose[counted_until : end.end()]
        counted_until = end.end()
        open_brackets += stretch.count("(") - stretch.count(")")
        open_quotes += stretch.count("“") - stretch.count("”")
        straight_quotes += stretch.count('"')
        if open_brackets <= 0 and open_quotes <= 0 and straight_quotes % 2 == 0:
            pieces.append(text[start : end.end()].strip())
            start = end.end()
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]
