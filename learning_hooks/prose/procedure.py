"""Recognising a learning that is a repeatable procedure, and taking out its steps."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.core.markdown import Block, Markdown
from learning_hooks.prose.defuse import defused
from learning_hooks.prose.prescriptive import commands
from learning_hooks.prose.sentences import BODY_CHARACTERS, plain, text_start, visible_body, visible_title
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
    sections = list(_sections(body))
    if not declared and any(is_incident(section.heading) for section in sections):
        return None  # the account of one fix
    usable = [section for section in sections if section_kind(section.heading) != "foreign"]
    named = [section for section in usable if re.search(_STEPS_HEADING, section.heading)]
    is_how_to = declared or re.search(_HOW_TO_TITLE, visible_title(learning, body))
    for section in named + (usable if is_how_to else []):
        steps = _steps(body, section)
        if len(steps) >= 2 if declared else _are_commands(steps):
            return _text(body, section)
    return _text(body, named[0]) if declared and named else None


def _sections(body: Markdown) -> Iterator[_Section]:
    """Innermost first, and last the text that is under no heading but the title."""
    open_sections = [_Section("", 0, body.blocks[0].start if body.blocks else len(body.text), 0, [])]
    for block in body.blocks:
        level, heading = body.heading(block) if block.kind == "heading" and not block.depth else (0, "")
        while level and open_sections[-1].level >= level:
            yield open_sections.pop()._replace(end=block.start)
        for section in open_sections:
            section.blocks.append(block)
        if level:
            open_sections.append(_Section(heading[:200], level, block.end, 0, []))
    for section in reversed(open_sections):
        yield section._replace(end=len(body.text))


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


def _text(body: Markdown, section: _Section) -> str | None:
    text = defused(body.text[section.start : section.end])
    return text if text and text.count("\n") < _MAX_LINES else None
