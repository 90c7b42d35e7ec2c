"""What a search takes from a learning's passages: the terms to index, and the text that a result shows."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from learning_hooks.core.document import Document
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.schema import KEYS
from learning_hooks.core.wording import shorten
from learning_hooks.prose.passages import (
    PassageKind,
    parse_visible_body,
    read_numbered_passages,
    read_passages,
)
from learning_hooks.prose.terms import spaced_terms, terms
from learning_hooks.search.ranking import Parts
from learning_hooks.secrets.shown import Shown

_LEAD_TERMS = 80
_SNIPPET = 240
_TERSE = 0.6  # a heading, or a line of code, a table or the frontmatter, says less than a paragraph
_STRETCH = 100  # words
_HOLDS_THE_LITERAL = 100  # it outweighs any terms
_LINE_MARKUP = r"^(?:#+ |>|(?:[-*+]|\d{1,9}[.)])[ \t]|\s)+"  # such as `## `, `> ` or `1. `


class _Candidate(NamedTuple):
    """Something that a result could show."""

    line: int
    text: str
    weight: float  # how well it reads out of its place


def split_into_parts(learning: Shown) -> Parts:
    """Return its terms, sorted into the parts that the ranking weighs differently."""
    title = terms(visible_text(learning.topic))
    other_names = terms(f"{learning.heading} {learning.location.name.slug}")
    title += [term for term in other_names if term not in title]
    summary = []
    for key, field in learning.fields.items():
        if key not in KEYS or KEYS[key].searched:
            for node in field.value.children or [field.value]:
                summary.append(spaced_terms(visible_text(node.text)))
    summary = [line for line in summary if line]
    lead = []
    rest = []
    code = []
    room = _LEAD_TERMS
    for passage in read_passages(parse_visible_body(learning.document)):
        words = spaced_terms(passage.source)
        if not words:
            continue
        if passage.kind is PassageKind.CODE:
            code.append(words)
        elif room > 0:
            lead.append(words)
            room -= words.count(" ") + 1
        else:
            rest.append(words)
    return Parts(" ".join(title), "\n".join(summary), "\n".join(lead), "\n".join(rest), "\n".join(code))


def list_openings(learning: Shown, count: int) -> list[str]:
    """Return its title, then the first stretches of its summary and prose, each led by the title."""
    title = visible_text(learning.topic)
    own_words = [learning.rule, learning.description, *learning.symptoms, *learning.applies_when]
    summary = visible_text(" ".join(own_words)).split()
    stretches: list[list[str]] = [summary, []] if summary else [[]]
    for passage in read_passages(parse_visible_body(learning.document)):
        if passage.kind not in (PassageKind.CODE, PassageKind.HEADING, PassageKind.TABLE):
            stretches[-1] += f"{passage.marker} {passage.source}".split()
            if len(stretches[-1]) >= _STRETCH // 2:
                stretches.append([])
    openings = [title]
    for words in stretches[: count - 1]:
        if words:
            openings.append(f"{title}. {' '.join(words[:_STRETCH])}")
    return openings


def find_best_passage(learning: Shown, importance: Mapping[str, float], literal: str = "") -> tuple[int, str]:
    """Return the line and text that best match the query's terms or hold `literal`, else the opening."""

    @cache
    def weigh(text: str) -> float:
        total = sum(importance[term] for term in importance.keys() & terms(text))
        if literal and literal in text:
            total += _HOLDS_THE_LITERAL
        return total

    def rank(candidate: _Candidate) -> tuple[float, float, bool]:
        # The title is shown anyway, so any other passage that matches says more.
        if learning.topic in candidate.text and len(candidate.text) < len(learning.topic) + 12:
            return 0, candidate.weight, False
        return weigh(candidate.text) * candidate.weight, candidate.weight, True

    best = max(_list_candidates(learning.document), key=rank, default=_Candidate(1, "", 0))
    return _cut_snippet(best, weigh)


def _cut_snippet(candidate: _Candidate, weigh: Callable[[str], float]) -> tuple[int, str]:
    """Start a long passage at its best line, and a long line shortly before its first match."""
    lines = candidate.text.split("\n")
    first = 0
    if len(candidate.text) > _SNIPPET:
        first = max(range(len(lines)), key=lambda index: weigh(lines[index]))
    words = re.sub(_LINE_MARKUP, "", " ".join(lines[first:])).split()
    if len(lines[first]) > _SNIPPET:
        words = _skip_to_first_match(words, weigh)
    return candidate.line + first, shorten(" ".join(words[:_SNIPPET]), _SNIPPET)


def _skip_to_first_match(words: list[str], weigh: Callable[[str], float]) -> list[str]:
    for position, word in enumerate(words):
        if weigh(word):
            if position > 12:
                return ["…", *words[position - 8 :]]
            break
    return words


def _list_candidates(document: Document) -> Iterator[_Candidate]:
    for line, passage in read_numbered_passages(document):
        if passage.kind in (PassageKind.CODE, PassageKind.TABLE):
            yield from _list_lines(line, passage.source)
        elif passage.source.strip("#-=*_ \n"):
            yield _Candidate(line, passage.source, _TERSE if passage.kind is PassageKind.HEADING else 1)
    yield from _list_lines(1, visible_text(document.text[: document.body_start], keep_lines=True))


def _list_lines(first: int, text: str) -> Iterator[_Candidate]:
    for number, line in enumerate(text.split("\n"), first):
        if line.strip("-|: \t\r") and not line.lstrip().startswith(("```", "~~~")):
            yield _Candidate(number, line, _TERSE)
