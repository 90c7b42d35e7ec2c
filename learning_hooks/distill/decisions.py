"""The entries of a Decisions section: bullets, subsections, paragraphs or the rows of a table."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from learning_hooks.core.markdown import Block, Markdown
from learning_hooks.distill.candidate import LONGEST_TEXT
from learning_hooks.distill.lesson import prose
from learning_hooks.distill.speech import paragraphs
from learning_hooks.prose.sentences import plain

_DECISIONS = re.compile(
    r"(?i)[\W\d]*(?:[\w-]+ ){0,2}decisions?(?: (?:log|made|taken|records?|(?:and|&) .*|\(.*))?\W*$"
)
_NUMBERING = re.compile(r"(?i)(?:(?:decision|adr|dd?)[ -]?\d{0,4}|\d{1,2}(?:\.\d{1,2})?)(?:[.:)]| [-–—]) +")
_UNDECIDED = re.compile(
    r"(?i)\W*(?:none|n/a|tbd|todo|no decisions|\[ \])(?!\w)|.*(?:\btbd\b|\bundecided\b|\?$)"
)
_ASIDE = re.compile(
    r"(?i)(?:status|date|owner|deciders?|context|alternatives?(?: considered)?|options?)(?::|$)"
)
_NOT_TAKEN = re.compile(r"(?i)\b(?:open|pending|deferred|rejected|superseded)\b")
_LABEL = re.compile(r"(?i)(?:decision|choice|chosen):\s*")
_CHOICE_COLUMNS = ("choice", "chosen", "outcome", "selected", "decision")
_REASON_COLUMNS = ("rationale", "reason", "why", "because", "justification")


class Decision(NamedTuple):
    start: int
    text: str
    title: str = ""


class Section(NamedTuple):
    start: int
    end: int
    decisions: list[Decision]


def decision_sections(markdown: Markdown) -> Iterator[Section]:
    top = [block for block in markdown.blocks if block.depth == 0]
    items = _items_by_list(markdown)
    at = 0
    while at < len(top):
        heading, at = top[at], at + 1
        level, title = markdown.heading(heading) if heading.kind == "heading" else (0, "")
        if not _DECISIONS.match(title[:200]) or _NOT_TAKEN.search(title):
            continue
        first = at
        while at < len(top) and not (top[at].kind == "heading" and markdown.heading(top[at])[0] <= level):
            at += 1
        found = _decisions(markdown, top[first:at], items)
        taken = [each for each in found if len(each.text.split()) > 1 and not _UNDECIDED.match(each.text)]
        yield Section(heading.start, top[at - 1].end, taken)


def _items_by_list(markdown: Markdown) -> dict[Block, list[Block]]:
    items: dict[Block, list[Block]] = {}
    current: list[Block] = []
    for block in markdown.blocks:
        if block.depth == 0:
            current = items[block] = []
        elif block.depth == 1 and block.kind == "item":
            current.append(block)
    return items


def _decisions(
    markdown: Markdown, blocks: list[Block], items: dict[Block, list[Block]]
) -> Iterator[Decision]:
    levels = {at: markdown.heading(block)[0] for at, block in enumerate(blocks) if block.kind == "heading"}
    outermost = min(levels.values(), default=0)
    edges = [*(at for at, level in levels.items() if level == outermost), len(blocks)]
    has_entries = levels or any(block.kind in ("list", "table") for block in blocks)
    for block in blocks[: edges[0]]:
        if block.kind == "table":
            yield from _rows(markdown.text[block.start : block.end], block.start)
        # Beside a list, a paragraph only introduces it.
        for entry in [block] if block.kind == "paragraph" and not has_entries else items[block]:
            yield Decision(entry.start, _words(markdown.text[entry.start : entry.end]))
    for first, end in pairwise(edges):
        title = _unnumbered(plain(markdown.heading(blocks[first])[1][:LONGEST_TEXT]))
        body = markdown.text[blocks[first].end : blocks[end - 1].end]
        if _DECISIONS.match(title[:200]) or re.search(
            r"(?i)status\W{1,6}(?:rejected|superseded|proposed)", body
        ):
            continue
        if (words := _words(body)) and not _UNDECIDED.match(words) and not _ASIDE.match(title):
            yield Decision(
                blocks[first].start, words if title in words else f"{prose([title])} {words}", title
            )


def _rows(table: str, start: int) -> Iterator[Decision]:
    names: list[str] = []
    for number, line in enumerate(table.splitlines(keepends=True)):
        cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip().strip("|"))]
        row = dict(zip(names, cells, strict=False))
        if number == 0:
            names = [cell.lower().strip("* ") for cell in cells]
        elif number > 1 and not _NOT_TAKEN.search(row.get("status", "")):
            told = [name for name in row if not _ASIDE.match(name) and name not in ("#", "id", "no", "by")]
            reasons = [name for name in told if name.startswith(_REASON_COLUMNS)]
            rest = [name for name in told if name not in reasons]
            chosen = next((name for word in _CHOICE_COLUMNS for name in rest if word in name), None)
            subject = rest[: rest.index(chosen) + 1] if chosen else rest[:2]
            parts = [": ".join(row[name] for name in subject if row[name]), *(row[name] for name in reasons)]
            yield Decision(start, _words("\n\n".join(parts)))
        start += len(line)


def _words(source: str) -> str:
    lines = "\n".join(line.strip() for line in source.split("\n"))
    # A bold label starts a paragraph of its own.
    lines = re.sub(r"(?m)^(?=\*\*)", "\n", lines)
    told = (paragraph for paragraph in paragraphs(lines) if not _ASIDE.match(paragraph[0]))
    return prose(
        [
            _unnumbered(_LABEL.sub("", each, 1) if _LABEL.match(each) else each)
            for part in told
            for each in part
        ]
    )


def _unnumbered(text: str) -> str:
    numbering = _NUMBERING.match(text)
    return (text[numbering.end() :] if numbering else text).removeprefix("[x] ")
