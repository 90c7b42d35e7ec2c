"""Recognising a learning that is a repeatable procedure, and taking out its steps."""

import re
from typing import NamedTuple

from learning_hooks.core.markdown import Block, Markdown, with_links_inline
from learning_hooks.prose.defuse import defused
from learning_hooks.prose.outline import Heading, outline
from learning_hooks.prose.own_prose import BODY_CHARACTERS, visible_body, visible_title
from learning_hooks.prose.passages import text_start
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
    """The steps of a repeatable procedure, as defused Markdown."""
    declared = learning.type == "workflow"
    if len(learning.document.body) > BODY_CHARACTERS:
        return None  # its last steps would go unread
    body = visible_body(learning)
    sections = _sections(body)
    if not declared and any(is_incident(section.heading) for section in sections):
        return None  # the account of one fix
    usable = [section for section in sections if section_kind(section.heading) != "foreign"]
    named = [section for section in usable if re.search(_STEPS_HEADING, section.heading)]
    is_how_to = declared or re.search(_HOW_TO_TITLE, visible_title(learning, body))
    for section in named + (usable if is_how_to else []):
        steps = _steps(body, section)
        if len(steps) >= 2 if declared else _are_commands(steps):
            return _text(learning, body, section)
    return _text(learning, body, named[0]) if declared and named else None


def _sections(body: Markdown) -> list[_Section]:
    """In the order in which they end, an inner one first, and last the whole text."""
    members: dict[Heading, list[Block]] = {}
    for block, above in outline(body):
        for heading in above:
            members.setdefault(heading, []).append(block)
    sections = [
        _Section(heading.text, heading.level, heading.block.end, max(each.end for each in blocks), blocks[1:])
        for heading, blocks in members.items()
    ]
    whole = _Section("", 0, body.blocks[0].start if body.blocks else 0, len(body.text), body.blocks)
    return [*sorted(sections, key=lambda each: (each.end, -each.level)), whole]


def _steps(body: Markdown, section: _Section) -> list[str]:
    """The first line of each numbered subheading, else of each numbered item before any subheading."""
    headings = [block for block in section.blocks if block.kind == "heading"]
    titles = [title for level, title in map(body.heading, headings) if level == section.level + 1]
    steps = [re.sub(_STEP_NUMBER, "", title) for title in titles if re.match(_STEP_NUMBER, title)]
    end = headings[0].start if headings else section.end
    return steps or [
        body.text[text_start(body, block) : block.end].partition("\n")[0]
        for block in section.blocks
        if block.kind == "item"
        and block.depth == 1
        and block.start < end
        and body.text[block.start : block.end].lstrip()[:1].isdigit()
    ]


def _are_commands(steps: list[str]) -> bool:
    openings = [plain(step[:200]) for step in steps[:_MAX_LINES]]
    actions = sum(commands(step) and not re.match(_ADVICE, step) for step in openings)
    return actions >= _MIN_STEPS and actions >= 0.6 * len(openings)


def _text(learning: Shown, body: Markdown, section: _Section) -> str | None:
    text = defused(with_links_inline(body.text[section.start : section.end], learning.document.body))
    return text if text and text.count("\n") < _MAX_LINES else None
