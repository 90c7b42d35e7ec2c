"""The author's own prose, sorted by the kind of its section: what a rule is drafted from."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from learning_hooks.core.learning import Learning, title_block
from learning_hooks.core.markdown import Block, Markdown, visible_text
from learning_hooks.prose.outline import Heading
from learning_hooks.prose.passages import PassageKind, parse_visible_body, read_passages
from learning_hooks.prose.sentences import plain
from learning_hooks.prose.word_lists import METADATA_LABELS, SectionKind, section_kind

# These bound the work on a hostile file. Real learnings are far smaller.
BODY_CHARACTERS = 100_000
STATEMENT_CHARACTERS = 2000

_LONGEST_NAMING_LEAD_IN = 39  # a longer one is a sentence, and does not name a section
_LABEL = re.compile(r"\*\*([^*`:]{2,40})(?::\*\*|\*\*:)\s*|([A-Z][a-z]+(?: [a-z]+){0,3}):\s+")
# What a template puts before every title: the kind of note, or its number.
_TITLE_PREFIX = (
    r"(?i)^(?:(?:learning|lesson(?: learned)?|rule|gotcha|til|note|tip|pattern|troubleshooting|solution"
    r"|best practice):|0\d+ [-–—]) +"
)


class Statement(NamedTuple):
    """A paragraph, or a list item's own text, with what stands around it."""

    written: str  # one line of Markdown, without list marker or label
    label: str  # `Rule` of `**Rule:** ...`
    headings: tuple[str, ...]  # the outermost first, without the title
    lead_in: str  # the paragraph that introduces its list, or the item that holds it


class Prose(NamedTuple):
    title: str
    by_kind: dict[SectionKind, list[Statement]]  # "rule", "answer" and "other", in that order

    @property
    def statements(self) -> list[Statement]:
        return [*self.by_kind["rule"], *self.by_kind["answer"], *self.by_kind["other"]]


@lru_cache(maxsize=2)  # the rule of one learning and its links ask in turn
def read_prose(learning: Learning) -> Prose:
    body = visible_body(learning)
    rules: list[Statement] = []
    answers: list[Statement] = []
    others: list[Statement] = []
    is_titled = bool(learning.declared_title)
    for statement in _read_statements(body, None if is_titled else title_block(body)):
        names = [*statement.headings, statement.label]
        if len(statement.lead_in) <= _LONGEST_NAMING_LEAD_IN:
            names.append(statement.lead_in)
        kinds = set(map(section_kind, names))
        if "foreign" in kinds or statement.label.lower() in METADATA_LABELS:
            continue
        if "rule" in kinds:
            rules.append(statement)
        elif "answer" in kinds:
            answers.append(statement)
        else:
            others.append(statement)
    if not rules and not any(statement.headings for statement in others + answers):
        rules, others = others, []  # a note without sections is all lesson
    return Prose(visible_title(learning, body), {"rule": rules, "answer": answers, "other": others})


def visible_body(learning: Learning) -> Markdown:
    """Parse the visible text of a learning, or the first part of a huge one."""
    body = learning.document.body
    if len(body) <= BODY_CHARACTERS:
        return parse_visible_body(learning.document)
    return Markdown(visible_text(body[:BODY_CHARACTERS].rpartition("\n\n")[0]))


def visible_title(learning: Learning, body: Markdown) -> str:
    """Return the title. Unlike `Learning.topic`, it is never a hidden heading or the file's name."""
    title = learning.declared_title
    if not title:
        block = title_block(body)
        title = body.heading(block)[1] if block else ""
    line = plain(" ".join(visible_text(title[:STATEMENT_CHARACTERS]).split()))
    return re.sub(_TITLE_PREFIX, "", line)


def _read_statements(body: Markdown, title_heading: Block | None) -> Iterator[Statement]:
    """Yield paragraphs and list items, but no code, tables, raw HTML or quotations."""

    def is_title(heading: Heading) -> bool:
        return heading.block == title_heading or (heading.level == 1 and heading.block == body.blocks[0])

    latest_at_depth: dict[int, str] = {}
    for passage in read_passages(body):
        written = passage.line if passage.kind in (PassageKind.PARAGRAPH, PassageKind.ITEM) else ""
        latest_at_depth[passage.depth] = written
        if not written or len(written) > STATEMENT_CHARACTERS or "~~" in written:
            continue
        lead_in = latest_at_depth.get(passage.depth - 1, "")[-STATEMENT_CHARACTERS:]
        if passage.depth == 1 and not lead_in.rstrip("*").endswith((":", "：")):
            lead_in = ""
        headings = tuple(heading.text for heading in passage.headings if not is_title(heading))
        label = _LABEL.match(written)
        if label:
            yield Statement(written[label.end() :], label[1] or label[2], headings, lead_in)
        else:
            yield Statement(written, "", headings, lead_in)
