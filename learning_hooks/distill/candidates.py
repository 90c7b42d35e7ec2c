"""What somebody already wrote as a lesson: a `remember:` line, a decision, a line of the queue."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from learning_hooks.agents.session import as_text, json_object
from learning_hooks.core.markdown import Block, Markdown
from learning_hooks.core.schema import CATEGORIES
from learning_hooks.prose.passages import text_start
from learning_hooks.prose.sentences import plain

_REMEMBER_LABEL = r"[ \t]*+(?:[-*] )?\**+remember(?: this)?\**+[:：]\**+"
_REMEMBER = rf"(?im)^{_REMEMBER_LABEL}\s*+(.+(?:\n(?!{_REMEMBER_LABEL})[ \t]*+\S.*)*)"
_DECISIONS = r"(?i)[\W\d]*+(?:[\w-]+ ){0,2}decisions?(?: (?:log|made|taken|records?|(?:and|&) .*|\(.*))?\W*$"
_NOT_TAKEN = r"(?:open|pending|proposed|deferred|rejected|superseded)\b"
_NO_DECISION = rf"(?i)\W*(?:none|n/a|tbd|todo)\b|.*\?$|.*\bstatus: {_NOT_TAKEN}"
_NUMBERING = r"(?i)^(?:(?:decision|adr|dd?)[ -]?\d{0,4}|\d{1,2}(?:\.\d{1,2})?)(?:[.:)]| [-–—]) +"
_BOOKKEEPING = ("#", "id", "no", "date", "owner", "by", "status")
_TEXT_FIELDS = "content text learning lesson insight fact summary body note message"
_LONGEST_TITLE = 200


class Candidate(NamedTuple):
    text: str
    category: str
    signal: str  # remember, decisions or queue
    where: str
    topic: str = ""
    queue_lines: tuple[str, ...] = ()  # raw, so never printed


def remembered(text: str, where: str) -> list[Candidate]:
    """Each runs to the end of its paragraph."""
    said = (" ".join(each.split()) for each in re.findall(_REMEMBER, text))
    return [Candidate(each, "human-nudges", "remember", where) for each in said]


def decisions(text: str, where: str) -> Iterator[Candidate]:
    """The entries of each Decisions section: subsections, list items, a table's rows, or else paragraphs."""
    markdown = Markdown(text)
    for title, blocks in _decision_sections(markdown):
        for topic, entry in _entries(markdown, blocks):
            if len(entry.split()) > 1 and not re.match(_NO_DECISION, entry):
                yield Candidate(entry, "product-decisions", "decisions", f"{where}, under {title}", topic)


def _decision_sections(markdown: Markdown) -> Iterator[tuple[str, list[Block]]]:
    section: list[Block] = []
    level, title = 0, ""
    for block in markdown.blocks:
        heading = markdown.heading(block) if block.kind == "heading" and not block.depth else None
        if level and not (heading and heading[0] <= level):
            section.append(block)
        elif heading:
            yield title, section
            section, title = [], heading[1][:_LONGEST_TITLE]
            is_wanted = re.match(_DECISIONS, title) and not re.search(rf"(?i)\b{_NOT_TAKEN}", title)
            level = heading[0] if is_wanted else 0
    yield title, section


def _entries(markdown: Markdown, blocks: list[Block]) -> Iterator[tuple[str, str]]:
    """Topic and text."""
    levels = {at: markdown.heading(block)[0] for at, block in enumerate(blocks) if block.kind == "heading"}
    outermost = min(levels.values(), default=0)
    edges = [*(at for at, level in levels.items() if level == outermost), len(blocks)]
    # Beside other entries, a paragraph only introduces them.
    has_entries = levels or any(block.kind in ("list", "table") for block in blocks)
    for block in blocks[: edges[0]]:
        source = markdown.text[text_start(markdown, block) : block.end]
        if block.kind == "table":
            yield from (("", row) for row in _rows(source))
        elif (block.kind, block.depth) == ("item", 1) or (block.kind == "paragraph" and not has_entries):
            yield "", "" if source.startswith("[ ]") else _prose(source)
    for first, end in pairwise(edges):
        title = _prose(markdown.heading(blocks[first])[1][:_LONGEST_TITLE])
        body = (block for block in blocks[first + 1 : end] if block.kind in ("paragraph", "list"))
        if told := [_prose(markdown.text[block.start : block.end]) for block in body if not block.depth]:
            yield title.rstrip("."), " ".join([title, *told])


def _rows(table: str) -> Iterator[str]:
    rows = [re.split(r"(?<!\\)\|", line.strip().strip("|")) for line in table.splitlines()]
    for row in rows[2:]:
        cells = {name.strip(" *").lower(): cell.strip() for name, cell in zip(rows[0], row, strict=False)}
        if not re.match(rf"(?i)\W*{_NOT_TAKEN}", cells.get("status", "")):
            told = [cell.replace("\\|", "|") for name, cell in cells.items() if name not in _BOOKKEEPING]
            yield _prose("\n\n".join([": ".join(told[:2]), *told[2:]]))


def _prose(source: str) -> str:
    """One line, in which each paragraph, nested item and labelled line is a sentence."""
    parts = re.split(r"\n[ \t]*+(?:\n|[-*+] |\d+[.)] |(?=\*\*))", f"\n{source}")
    texts = (re.sub(_NUMBERING, "", plain(" ".join(part.split()))) for part in parts)
    return " ".join(text if text[-1] in ".:?!。" else f"{text}." for text in texts if text)


def queued(text: str, read: Callable[[str], str]) -> Iterator[Candidate]:
    """`read` is given each text as it is decoded."""
    # Not `splitlines`: a JSON string may hold other line separators.
    for number, line in enumerate(text.split("\n"), 1):
        entry = json_object(line)
        content = next(filter(None, (as_text(entry.get(name)).strip() for name in _TEXT_FIELDS.split())), "")
        if content and "breadcrumb" not in (entry.get("kind"), entry.get("type")):
            topic = " ".join(as_text(entry.get("title") or entry.get("topic")).split())
            # Read as one, since either may label a secret in the other.
            topic, _, content = read(f"{topic}\n{content}").partition("\n")
            category = entry["category"] if entry.get("category") in CATEGORIES else "patterns"
            # A topic of one word is the name of the agent that wrote the line.
            topic = topic if " " in topic else ""
            yield Candidate(content, category, "queue", f"queue line {number}", topic, (line.rstrip("\r"),))
