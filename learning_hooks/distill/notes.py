"""Candidates from what was written down on purpose: a Markdown file, or the queue."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from learning_hooks.core.document import find_frontmatter
from learning_hooks.core.markdown import Markdown
from learning_hooks.core.schema import CATEGORIES
from learning_hooks.distill.candidate import LOOK_FOR, Candidate, Criteria, best
from learning_hooks.distill.decisions import decision_sections
from learning_hooks.distill.explanations import REASON
from learning_hooks.distill.json_lines import as_text, json_object
from learning_hooks.distill.lesson import Cue, Lesson, prose, wanted_cue
from learning_hooks.distill.noise import is_ignored
from learning_hooks.distill.procedures import find_procedure
from learning_hooks.distill.redaction import redacted
from learning_hooks.distill.speech import paragraphs
from learning_hooks.distill.statements import Message, find_lessons

MOST_ENTRIES = 2000  # blocks of a Markdown file, or candidate lines of the queue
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
# A heading or a queue line's type that says what is under it.
_LABELS = (
    (r"gotcha|pitfall|caveat|trap|work-?around|known issue|lesson|learn(?:ing|ed|t)", "workarounds"),
    (r"root cause|\bfix(?:es)?\b", "fixes"),
    (r"convention|pattern|guideline", "conventions"),
)
_QUEUE_LABELS = ((r"decision", "decisions"), (r"correction|nudge", "corrections"), *_LABELS)


def distill_markdown(
    text: str, source: str, criteria: Criteria, decisions_only: bool = False
) -> list[Candidate]:
    text, source = redacted(text.removeprefix("\ufeff")), " ".join(redacted(source).split())
    frontmatter = find_frontmatter(text)
    markdown = Markdown(text, frontmatter.body_start if frontmatter else 0)
    sections = list(decision_sections(markdown))
    found = []
    for decision in islice((each for section in sections for each in section.decisions), MOST_ENTRIES):
        cue = Cue("decisions", 0.8 if REASON.search(decision.text) else 0.7, "recorded as a decision")
        wanted = wanted_cue([cue], decision.text, criteria)
        if wanted and not is_ignored(decision.text, criteria):
            found.append(Lesson(decision.text, wanted, decision.title).candidate(source))
    if not decisions_only:
        for heading, start, block in islice(_blocks(markdown), MOST_ENTRIES):
            if not any(section.start <= start < section.end for section in sections):
                found += [lesson.candidate(source) for lesson in _noted(block, heading, criteria)]
    return best(found)


def distill_queue(text: str, criteria: Criteria) -> list[Candidate]:
    # Not `splitlines`: a JSON string may hold other line separators.
    lines = (line.removesuffix("\r") for line in text.split("\n"))
    entries = ((number, line, json_object(line)) for number, line in enumerate(lines, 1))
    proposed = (each for each in entries if _content(each[2]))
    return best(
        candidate._replace(queue_lines=(line,))
        for number, line, entry in islice(proposed, MOST_ENTRIES)
        if (candidate := _queued(entry, f"queue line {number}", criteria))
    )


def _blocks(markdown: Markdown) -> Iterator[tuple[str, int, str]]:
    """Each paragraph or list with its heading and offset. A list keeps the line that introduces it."""
    heading = introduction = ""
    for block in markdown.blocks:
        text = markdown.text[block.start : block.end].strip()
        if block.kind == "heading":
            heading = markdown.heading(block)[1]
            introduction = f"{heading}:"
        elif block.depth == 0 and block.kind == "paragraph" and text.endswith(":"):
            introduction = text
        elif block.depth == 0 and block.kind in ("paragraph", "list"):
            yield heading, block.start, f"{introduction}\n\n{text}" if text[:1].isdigit() else text
            introduction = ""


def _noted(block: str, heading: str, criteria: Criteria) -> list[Lesson]:
    lessons = find_lessons(Message(0, "the note", block), criteria)
    signal = _labelled(heading, _LABELS)
    if signal in criteria.look_for and not any(each.cue.signal == "procedures" for each in lessons):
        texts = (prose(sentences) for sentences in paragraphs(block) if sentences != [f"{heading}:"])
        cue = Cue(signal, 0.6, "listed under a heading for such notes")
        return [
            Lesson(text, cue) for text in texts if len(text.split()) > 3 and not is_ignored(text, criteria)
        ]
    # Recorded decisions come first.
    return [
        each._replace(cue=each.cue._replace(confidence=min(each.cue.confidence, 0.6))) for each in lessons
    ]


def _labelled(label: str, labels: tuple[tuple[str, str], ...]) -> str:
    return next((signal for pattern, signal in labels if re.search(pattern, label.lower())), "")


def _content(entry: dict[str, Any]) -> str:
    if "breadcrumb" in (entry.get("kind"), entry.get("type")):
        return ""
    return next((text for name in _TEXT_FIELDS if (text := as_text(entry.get(name)).strip())), "")


def _queued(entry: dict[str, Any], where: str, criteria: Criteria) -> Candidate | None:
    """Somebody already judged the line worth keeping, so it needs no cue."""
    # One scan for both, since either may label a secret in the other.
    topic = " ".join(as_text(entry.get("title") or entry.get("topic")).split())
    topic, _, content = redacted(f"{topic}\n{_content(entry)}").partition("\n")
    text = prose([sentence for sentences in paragraphs(content) for sentence in sentences])
    label = " ".join(as_text(entry.get(name)) for name in ("kind", "type", "source_type", "category"))
    stated = find_lessons(Message(0, "the note", content), criteria._replace(look_for=LOOK_FOR))
    signal = _labelled(label, _QUEUE_LABELS) or (stated[0].cue.signal if stated else "conventions")
    if procedure := find_procedure(content, "the note"):
        text, signal = procedure.text, "procedures"
    confidence = entry.get("confidence")
    if not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
        confidence = 0.6
    cue = wanted_cue([Cue(signal, round(float(confidence), 2), "queued as a candidate")], text, criteria)
    if not cue or len(text.split()) < 3 or is_ignored(text, criteria):
        return None
    # A topic of one word is the name of the agent that wrote the line.
    candidate = Lesson(text, cue, topic if " " in topic else "").candidate(where)
    return (
        candidate._replace(category=entry["category"]) if entry.get("category") in CATEGORIES else candidate
    )
