"""A learning's visible text in pieces: what is indexed, and the passage that a result shows."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from learning_hooks.core.document import Document
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.schema import KEYS
from learning_hooks.core.wording import shortened
from learning_hooks.prose.terms import spaced_terms, terms
from learning_hooks.search.ranking import Parts
from learning_hooks.secrets.shown import Shown

_LEAD_TERMS = 80
_SNIPPET = 240
_TERSE = 0.6  # a heading, or a line of code, a table or the frontmatter, says less than a paragraph
_STRETCH = 100  # words
_ITEM = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_PASSAGE = re.compile(  # each starts with the line break before it
    rf"""(?x) \n [ \t]*+ (?:
        (?: >[ \t]*+ )* (?P<fence> `{{3,}}+ (?![^\n]*`) | ~{{3,}}+ ) .*+
            (?: \n (?! [ \t>]*+ (?P=fence) [`~]*+ [ \t]*+ (?:\n|\Z) ) .*+ )*+ (?: \n .*+ )?
      | \#{{1,6}} [ \t] .*+
      | (?P<item> {_ITEM} )? .++ (?: \n (?! [ \t]*+ (?: \n | {_ITEM} | \#{{1,6}} [ \t] | ``` | ~~~ ) ) .*+ )*+
    )?"""
)


def index_parts(learning: Shown) -> Parts:
    title = terms(visible_text(learning.topic))
    title += [
        term for term in terms(f"{learning.heading} {learning.location.name.slug}") if term not in title
    ]
    nodes = [field.value for key, field in learning.fields.items() if key not in KEYS or KEYS[key].searched]
    values = (each.text for node in nodes for each in node.children or [node])
    summary = [spaced_terms(visible_text(text)) for text in values]
    lead: list[str] = []
    rest: list[str] = []
    code: list[str] = []
    room = _LEAD_TERMS
    for _, text, is_code in passages_of(learning.document):
        if found := spaced_terms(text):
            (code if is_code else lead if room > 0 else rest).append(found)
            room -= 0 if is_code else found.count(" ") + 1
    return Parts(" ".join(title), *("\n".join(filter(None, part)) for part in (summary, lead, rest, code)))


def openings(learning: Shown, count: int) -> list[str]:
    """Its title, then the first stretches of its summary and prose, each led by the title."""
    title = visible_text(learning.topic)
    said = (learning.rule, learning.read("description") or learning.read("summary") or "")
    summary = visible_text(" ".join([*said, *learning.symptoms, *learning.applies_when])).split()
    stretches = [summary, []] if summary else [[]]
    for _, text, is_code in passages_of(learning.document):
        if not is_code and text[0] not in "#|":
            stretches[-1] += text.split()
            stretches += [[]] * (len(stretches[-1]) >= _STRETCH // 2)
    return [title, *(f"{title}. {' '.join(words[:_STRETCH])}" for words in stretches[: count - 1] if words)]


def best_passage(learning: Shown, importance: Mapping[str, float], literal: str = "") -> tuple[int, str]:
    """The line and text that best match the query's terms or hold `literal`; else the opening."""

    @cache
    def worth(text: str) -> float:
        holds_literal = bool(literal) and literal in text
        return sum(map(importance.__getitem__, importance.keys() & terms(text))) + 100 * holds_literal

    def rank(piece: tuple[int, str, float]) -> tuple[float, float, bool]:
        # The title is shown anyway, so any other passage that matches says more.
        _, text, weight = piece
        says_more = not (learning.topic in text and len(text) < len(learning.topic) + 12)
        return worth(text) * weight * says_more, weight, says_more

    line, text, _ = max(_pieces(learning.document), key=rank, default=(1, "", 0))
    lines = text.split("\n")
    first = max(range(len(lines)), key=lambda at: worth(lines[at])) if len(text) > _SNIPPET else 0
    words = re.sub(rf"^(?:#+ |>|{_ITEM}|\s)+", "", " ".join(lines[first:])).split()
    skipped = (
        next((at for at, word in enumerate(words) if worth(word)), 0) if len(lines[first]) > _SNIPPET else 0
    )
    if skipped > 12:
        words = ["…", *words[skipped - 8 :]]
    return line + first, shortened(" ".join(words[:_SNIPPET]), _SNIPPET)


def _pieces(document: Document) -> Iterator[tuple[int, str, float]]:
    """What a result could show, each with its line and with how well it reads out of its place."""
    for line, text, is_code in passages_of(document):
        if is_code or text[0] == "|":
            yield from _lines(line, text)
        elif text.strip("#-=*_ \n"):
            yield line, text, _TERSE if text[0] == "#" else 1
    yield from _lines(1, visible_text(document.text[: document.body_start], keep_lines=True))


def _lines(first: int, text: str) -> Iterator[tuple[int, str, float]]:
    for line, piece in enumerate(text.split("\n"), first):
        if piece.strip("-|: \t") and not piece.lstrip().startswith(("```", "~~~")):
            yield line, piece, _TERSE


def passages_of(document: Document) -> list[tuple[int, str, bool]]:
    """Line, text and whether it is code, for each paragraph, list item, heading or block of code.

    It goes by how lines start. The Markdown parser would also read every span, which is a quarter of what
    a new index costs, and a boundary that is a line off costs nothing here.
    """
    text = "\n" + visible_text(document.body, keep_lines=True)
    line, passages = document.text.count("\n", 0, document.body_start) + 1, []
    in_list = False
    for found in _PASSAGE.finditer(text):
        piece = found[0]
        if stripped := piece.strip():
            is_indented = piece.startswith(("\n    ", "\n\t"))
            if not piece.startswith(("\n ", "\n\t")):
                in_list = bool(found["item"])
            passages.append((line, stripped, bool(found["fence"]) or (is_indented and not in_list)))
        line += piece.count("\n")
    return passages
