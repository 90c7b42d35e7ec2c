"""What somebody already wrote as a lesson: a `remember:` line, a decision, a line of the queue."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from learning_hooks.agents.session import Json, as_text, json_object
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
_TEXT_FIELDS = (
    "content",
    "text",
    "learning",
    "lesson",
    "insight",
    "fact",
    "summary",
    "body",
    "note",
    "message",
)
_LONGEST_TITLE = 200


class Candidate(NamedTuple):
    text: str
    category: str
    signal: Literal["remember", "decisions", "queue"]
    where: str
    topic: str = ""
    queue_lines: tuple[str, ...] = ()  # raw, so never printed
    tags: tuple[str, ...] = ()
    is_shared: bool = False  # it asks to be captured for the team
    agent: str = ""  # the subagent for which it asks to be captured


def find_remembered(text: str, where: str) -> list[Candidate]:
    """Find each `remember:` line, which runs to the end of its paragraph."""
    paragraphs = re.findall(_REMEMBER, text)
    return [Candidate(" ".join(said.split()), "human-nudges", "remember", where) for said in paragraphs]


def find_decisions(text: str, where: str) -> Iterator[Candidate]:
    """Find the entries of each Decisions section: subsections, list items, a table's rows, or paragraphs."""
    markdown = Markdown(text)
    for title, blocks in _list_decision_sections(markdown):
        for topic, entry in _list_entries(markdown, blocks):
            if len(entry.split()) > 1 and not re.match(_NO_DECISION, entry):
                yield Candidate(entry, "product-decisions", "decisions", f"{where}, under {title}", topic)


def _list_decision_sections(markdown: Markdown) -> list[tuple[str, list[Block]]]:
    """List the title and the blocks of each."""
    sections: list[tuple[str, list[Block]]] = []
    open_level = None  # of the heading of the section that is being read
    for block in markdown.blocks:
        if block.kind == "heading" and not block.depth:
            level, title = markdown.heading(block)
            title = title[:_LONGEST_TITLE]
            if open_level is None or level <= open_level:
                open_level = None
                if re.match(_DECISIONS, title) and not re.search(rf"(?i)\b{_NOT_TAKEN}", title):
                    open_level = level
                    sections.append((title, []))
                continue
        if open_level is not None:
            sections[-1][1].append(block)
    return sections


def _list_entries(markdown: Markdown, blocks: list[Block]) -> Iterator[tuple[str, str]]:
    """List the topic and the text of each entry of one section."""
    levels = {at: markdown.heading(block)[0] for at, block in enumerate(blocks) if block.kind == "heading"}
    outermost = min(levels.values(), default=0)
    subsection_edges = [at for at, level in levels.items() if level == outermost] + [len(blocks)]
    # Beside other entries, a paragraph only introduces them.
    has_entries = bool(levels) or any(block.kind in ("list", "table") for block in blocks)
    for block in blocks[: subsection_edges[0]]:
        source = markdown.text[text_start(markdown, block) : block.end]
        is_item = block.kind == "item" and block.depth == 1
        if block.kind == "table":
            for row in _list_rows(source):
                yield "", row
        elif (is_item or (block.kind == "paragraph" and not has_entries)) and not source.startswith("[ ]"):
            yield "", _write_as_prose(source)
    for start, end in pairwise(subsection_edges):
        title = _write_as_prose(markdown.heading(blocks[start])[1][:_LONGEST_TITLE])
        passages = [
            _write_as_prose(markdown.text[block.start : block.end])
            for block in blocks[start + 1 : end]
            if block.kind in ("paragraph", "list") and not block.depth
        ]
        if passages:
            yield title.rstrip("."), " ".join([title, *passages])


def _list_rows(table: str) -> Iterator[str]:
    rows = [re.split(r"(?<!\\)\|", line.strip().strip("|")) for line in table.splitlines()]
    for row in rows[2:]:
        cells = {name.strip(" *").lower(): cell.strip() for name, cell in zip(rows[0], row, strict=False)}
        if not re.match(rf"(?i)\W*{_NOT_TAKEN}", cells.get("status", "")):
            told = [cell.replace("\\|", "|") for name, cell in cells.items() if name not in _BOOKKEEPING]
            yield _write_as_prose("\n\n".join([": ".join(told[:2]), *told[2:]]))


def _write_as_prose(source: str) -> str:
    """Make one line, in which each paragraph, nested item and labelled line is a sentence."""
    sentences = []
    for part in re.split(r"\n[ \t]*+(?:\n|[-*+] |\d+[.)] |(?=\*\*))", f"\n{source}"):
        sentence = re.sub(_NUMBERING, "", plain(" ".join(part.split())))
        if sentence.endswith((".", ":", "?", "!", "。")):
            sentences.append(sentence)
        elif sentence:
            sentences.append(f"{sentence}.")
    return " ".join(sentences)


def read_queue(text: str, read: Callable[[str], str]) -> Iterator[Candidate]:
    """Read the JSON Lines of the queue. `read` is given each text as it is decoded."""
    # Not `splitlines`: a JSON string may hold other line separators.
    for number, line in enumerate(text.split("\n"), 1):
        entry = json_object(line)
        content = _find_content(entry)
        if not content or "breadcrumb" in (entry.get("kind"), entry.get("type")):
            continue
        topic = " ".join(as_text(entry.get("title") or entry.get("topic")).split())
        # They are read as one, since either may label a secret in the other.
        topic, _, content = read(f"{topic}\n{content}").partition("\n")
        if " " not in topic:  # one word is the name of the agent that wrote the line
            topic = ""
        category = entry["category"] if entry.get("category") in CATEGORIES else "patterns"
        tags = entry["tags"] if isinstance(entry.get("tags"), list) else []
        tier, _, agent = as_text(entry.get("target_tier")).partition(":")
        tier = tier.strip().lower()
        yield Candidate(
            content,
            category,
            "queue",
            f"queue line {number}",
            topic,
            queue_lines=(line.rstrip("\r"),),
            tags=tuple(read(as_text(tag)) for tag in tags),
            is_shared=tier == "shared",
            agent=read(agent.strip()) if tier == "agent" else "",
        )


def _find_content(entry: Json) -> str:
    for name in _TEXT_FIELDS:
        content = as_text(entry.get(name)).strip()
        if content:
            return content
    return ""
