"""Recognising a learning that is a repeatable procedure, and taking out its steps."""

import re
from bisect import bisect_left
from typing import NamedTuple

from learning_hooks.core.markdown import Block, Markdown, with_links_inline
from learning_hooks.prose.defuse import defuse
from learning_hooks.prose.outline import Heading, outline
from learning_hooks.prose.own_prose import BODY_CHARACTERS, visible_body, visible_title
from learning_hooks.prose.passages import Passage, read_passages
from learning_hooks.prose.prescriptive import commands
from learning_hooks.prose.sentences import plain
from learning_hooks.prose.word_lists import is_incident, section_kind
from learning_hooks.secrets.shown import Shown

_MAX_LINES = 399
_MIN_STEPS = 3
_STEPS_HEADING = (
    r"(?i)^(?:the )?(?:steps\b(?! taken)|step[- ]by[- ]step|how[- ]to\b(?! avoid| prevent| apply))"
)
_STEPS_HEADING += (
    r"|\b(?:procedure|runbook|playbook|recipe)\b|^(?:the )?(?:workflow|instructions)\W*$|步骤|절차"
)
_HOW_TO_TITLE = r"(?i)^how[- ]to\b|\b(?:runbook|playbook)\b"
_STEP_NUMBER = r"(?i)^(?:step )?\d+[.):]?\s+(?:[-–—] )?"
_ADVICE = r"(?i)(?:always|never|avoid|prefer|do not|don['’]t|keep|treat|remember|be)\b"


class _Section(NamedTuple):
    heading: str
    level: int
    start: int  # after the heading
    end: int
    blocks: list[Block]  # those of its subsections too


def procedure(learning: Shown) -> str | None:
    """Return the steps of a repeatable procedure, as defused Markdown."""
    is_declared = learning.type == "workflow"
    if len(learning.document.body) > BODY_CHARACTERS:
        return None  # its last steps would go unread
    body = visible_body(learning)
    sections = _list_sections(body)
    if not is_declared and any(is_incident(section.heading) for section in sections):
        return None  # the account of one fix
    usable = [section for section in sections if section_kind(section.heading) != "foreign"]
    named = [section for section in usable if re.search(_STEPS_HEADING, section.heading)]
    candidates = list(named)
    if is_declared or re.search(_HOW_TO_TITLE, visible_title(learning, body)):
        candidates += usable
    if not candidates:
        return None
    numbered = [item for item in read_passages(body) if item.depth == 1 and item.marker[:1].isdigit()]
    for section in candidates:
        steps = _list_steps(body, section, numbered)
        has_steps = len(steps) >= 2 if is_declared else _are_commands(steps)
        if has_steps:
            return _copy_section(learning, body, section)
    if is_declared and named:
        return _copy_section(learning, body, named[0])
    return None


def _list_sections(body: Markdown) -> list[_Section]:
    """List them in the order in which they end, an inner one first, and last the whole text."""
    members: dict[Heading, list[Block]] = {}
    for block, above in outline(body):
        for heading in above:
            members.setdefault(heading, []).append(block)
    sections = []
    for heading, blocks in members.items():
        end = max(block.end for block in blocks)
        sections.append(_Section(heading.text, heading.level, heading.block.end, end, blocks[1:]))
    sections.sort(key=lambda section: (section.end, -section.level))
    start = body.blocks[0].start if body.blocks else 0
    return [*sections, _Section("", 0, start, len(body.text), body.blocks)]


def _list_steps(body: Markdown, section: _Section, numbered: list[Passage]) -> list[str]:
    """Return the first line of each numbered subheading, else of each numbered item before any subheading."""
    headings = [block for block in section.blocks if block.kind == "heading"]
    titles = [title for level, title in map(body.heading, headings) if level == section.level + 1]
    steps = [re.sub(_STEP_NUMBER, "", title) for title in titles if re.match(_STEP_NUMBER, title)]
    if steps:
        return steps
    end = headings[0].start if headings else section.end
    first, last = (bisect_left(numbered, at, key=lambda item: item.start) for at in (section.start, end))
    return [item.source.partition("\n")[0] for item in numbered[first:last]]


def _are_commands(steps: list[str]) -> bool:
    openings = [plain(step[:200]) for step in steps[:_MAX_LINES]]
    actions = [step for step in openings if commands(step) and not re.match(_ADVICE, step)]
    return len(actions) >= _MIN_STEPS and len(actions) >= 0.6 * len(openings)


def _copy_section(learning: Shown, body: Markdown, section: _Section) -> str | None:
    text = defuse(with_links_inline(body.text[section.start : section.end], learning.document.body))
    if not text or text.count("\n") >= _MAX_LINES:
        return None
    return text
