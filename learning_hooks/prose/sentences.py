"""A learning's visible prose, as passages and plain sentences."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.learning import Learning, title_block
from learning_hooks.core.markdown import Block, Markdown, visible_text
from learning_hooks.prose.outline import Heading, outline
from learning_hooks.prose.word_lists import METADATA_LABELS, section_kind

# These bound the work on a hostile file. Real learnings are far smaller.
BODY_CHARACTERS = 100_000
PASSAGE_CHARACTERS = 2000

_CODE_SPAN = re.compile(r"(?<![`\\])(`++).+?(?<!`)\1(?!`)")
_LIST_MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")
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
_LABEL = re.compile(r"\*\*([^*`:]{2,40})(?::\*\*|\*\*:)\s*|([A-Z][a-z]+(?: [a-z]+){0,3}):\s+")
# What a template puts before every title: the kind of note, or its number.
_TITLE_PREFIX = (
    r"(?i)^(?:(?:learning|lesson(?: learned)?|rule|gotcha|til|note|tip|pattern|troubleshooting|solution"
    r"|best practice):|0\d+ [-–—]) +"
)


class Passage(NamedTuple):
    """A paragraph, or a list item's own text."""

    written: str  # one line of Markdown, without list marker or label
    label: str  # `Rule` of `**Rule:** ...`
    headings: tuple[str, ...]  # the outermost first, without the title
    lead_in: str  # the paragraph that introduces its list, or the item that holds it


class Prose(NamedTuple):
    title: str
    by_kind: dict[str, list[Passage]]  # under "rule", "answer" and other ("") headings, in that order

    @property
    def passages(self) -> list[Passage]:
        return [passage for found in self.by_kind.values() for passage in found]


def read_prose(learning: Learning) -> Prose:
    body = visible_body(learning)
    kind_of = cache(section_kind)
    by_kind: dict[str, list[Passage]] = {"rule": [], "answer": [], "": []}
    is_titled = bool(learning.read("topic") or learning.read("title"))
    for passage in _passages(body, None if is_titled else title_block(body)):
        lead_in = passage.lead_in if len(passage.lead_in) < 40 else ""
        kinds = [kind_of(name) for name in (*passage.headings, lead_in, passage.label)]
        if "foreign" not in kinds and passage.label.lower() not in METADATA_LABELS:
            by_kind["rule" if "rule" in kinds else "answer" if "answer" in kinds else ""].append(passage)
    if not by_kind["rule"] and not any(passage.headings for passage in by_kind[""] + by_kind["answer"]):
        by_kind["rule"], by_kind[""] = by_kind[""], []  # a note without sections is all lesson
    return Prose(visible_title(learning, body), by_kind)


def visible_body(learning: Learning) -> Markdown:
    body = learning.document.body
    kept = body if len(body) <= BODY_CHARACTERS else body[:BODY_CHARACTERS].rpartition("\n\n")[0]
    visible = visible_text(kept)
    return learning.document.markdown if visible == body else Markdown(visible)


def visible_title(learning: Learning, body: Markdown) -> str:
    """Unlike `Learning.topic`, never a hidden heading or the file's name."""
    title = learning.read("topic") or learning.read("title")
    title = title or (body.heading(block)[1] if (block := title_block(body)) else "")
    line = plain(" ".join(visible_text(title[:PASSAGE_CHARACTERS]).split()))
    return re.sub(_TITLE_PREFIX, "", line)


def _passages(body: Markdown, title_heading: Block | None) -> Iterator[Passage]:
    """The author's own prose: no code, tables, raw HTML or quotations."""

    def is_title(heading: Heading) -> bool:
        return heading.block == title_heading or (heading.level == 1 and heading.block == body.blocks[0])

    introductions: dict[int, str] = {}  # by depth, the text of the latest block
    quoted_until = 0
    for at, (block, above) in enumerate(outline(body)):
        if block.start < quoted_until or block.kind == "list":
            continue
        if block.kind == "quote":
            quoted_until = block.end
        # A list and its item add a level each; the item's text counts as a block inside it.
        depth = block.depth + (block.kind == "item")
        written = _own_text(body, at) if block.kind in ("paragraph", "item") else ""
        introductions[depth] = written
        if written and len(written) <= PASSAGE_CHARACTERS and "~~" not in written:
            lead_in = introductions.get(depth - 2, "")[-PASSAGE_CHARACTERS:]
            if depth == 2 and not lead_in.rstrip("*").endswith((":", "：")):
                lead_in = ""
            label = _LABEL.match(written)
            yield Passage(
                written[label.end() :] if label else written,
                label[1] or label[2] if label else "",
                tuple(each.text for each in above if not is_title(each)),
                lead_in,
            )


def _own_text(body: Markdown, at: int) -> str:
    block = body.blocks[at]
    following = body.blocks[at + 1].start if at + 1 < len(body.blocks) else block.end
    start = text_start(body, block)
    return " ".join(body.text[start : min(block.end, following)].split())


def text_start(body: Markdown, block: Block) -> int:
    """Where a block's text begins, after any list marker."""
    marker = _LIST_MARKER.match(body.text, block.start, block.end) if block.kind == "item" else None
    return marker.end() if marker else block.start


def blanked_code(text: str) -> str:
    """`text` with each code span as one word of the same length, so that patterns see only prose."""
    return _CODE_SPAN.sub(lambda span: f"`{'0' * (len(span[0]) - 2)}`", text) if "`" in text else text


def plain(written: str) -> str:
    """Without emphasis, link syntax, a checkbox or a leading symbol. Code spans are kept."""
    text = re.sub(r"^\[[ xX]\] ", "", written)
    if not text[:1].isascii():  # the pattern is slow to compile
        text = re.sub(r"^[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? ", "", text)
    for wrapper in _WRAPPERS:
        if "*" not in text and "[" not in text and "_" not in blanked_code(text):
            break
        edits = []
        for found in re.finditer(wrapper, blanked_code(text)):
            edits += [Edit(found.start(), found.start(1), ""), Edit(found.end(1), found.end(), "")]
        text = splice(text, edits)
    return text.strip()


def sentences(written: str) -> list[str]:
    # A bold opening is a sentence of its own, even where the author left out the full stop.
    return split_sentences(plain(re.sub(r"^(\*\*[^*]+[\w`)]\*\*) (?=[A-Z][a-z]* )", r"\1. ", written)))


def split_bold_opening(text: str) -> tuple[str, str]:
    """What is bold at the start, if anything, and the rest."""
    bold = re.match(r"\*\*([^*]+)\*\* ", text)
    return (bold[1], text[bold.end() :]) if bold else ("", text)


def split_sentences(text: str) -> list[str]:
    """The one place that knows where a sentence ends. `text` is one line, and its markup is kept."""
    prose = blanked_code(text)
    ends = [end.end() for end in _SENTENCE_END.finditer(prose) if not _is_open(prose[: end.end()])]
    pieces = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def _is_open(prose: str) -> bool:
    return (
        prose.count("(") > prose.count(")") or prose.count("“") > prose.count("”") or prose.count('"') % 2 > 0
    )
