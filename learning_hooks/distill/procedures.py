"""Steps that are given for every time, as against a to-do list for this time."""

import re

from learning_hooks.distill.candidate import LONGEST_TEXT
from learning_hooks.distill.lead_ins import without_lead_ins
from learning_hooks.distill.lesson import Cue, Lesson, prose
from learning_hooks.distill.speech import own_lines, paragraphs, unquoted
from learning_hooks.prose.sentences import sentences

_FEWEST_STEPS = 3
_REPEATABLE = re.compile(
    r"(?i)\b(?:whenever|every time|each time|any time|always|procedure|runbook|checklist|routine|how (?:we"
    r"|to)|(?:process|workflow|steps) (?:is|are|for|to)|(?:release|deploy\w*|our) (?:process|workflow|steps)"
    r"|the way we|for (?:every|each|any|future))\b|^to (?!do\b|be\b|sum)\w+\b|^when (?:you|we|\w+ing)\b"
)
_ONE_TIME = re.compile(
    r"(?i)\b(?:repro\w*|plan|I'll|I will|I did|verify|test (?:it|this)|try|next steps|bug)\b"
)
_STEP = re.compile(r"(?:\d{1,2}[.)]|[-*]) +(?=\S)")
_NUMBER = re.compile(r"(?:^|[,;]? )\(?\d[.)] ")
_THEN = re.compile(r"(?i)[,;.]? (?:and )?(?:then|finally|after that|lastly),? |[,;] (?:and )?")


def find_procedure(message: str, speaker: str) -> Lesson | None:
    # The agent lists steps all the time, mostly its plan or advice for this task.
    for purpose, steps in (*_listed(message), *_run_on(message)):
        is_general = speaker != "the agent" or re.search(r"(?i)whenever|every time|future|procedure", purpose)
        if (
            len(steps) >= _FEWEST_STEPS
            and is_general
            and _REPEATABLE.search(purpose)
            and not _ONE_TIME.search(purpose)
        ):
            numbered = [f"{number}. {prose([step])}" for number, step in enumerate(steps, 1)]
            text = "\n".join([f"{purpose.rstrip('.:, ')}:", *numbered])
            if len(text) > LONGEST_TEXT:
                text = text[: LONGEST_TEXT - 2].rpartition("\n")[0] + "\n…"
            return Lesson(text, Cue("procedures", 0.75, f"{speaker} gave repeatable steps"), purpose)
    return None


def _listed(message: str) -> list[tuple[str, list[str]]]:
    lists: list[tuple[str, list[str]]] = []
    for line in filter(None, own_lines(message)):
        if not (marker := _STEP.match(line)):
            lists.append((_purpose(line), []))
        # Bullets are more often rules than steps.
        elif lists and (line[0].isdigit() or re.search(r"(?i)steps|process|order", lists[-1][0])):
            lists[-1][1].extend(" ".join(each) for each in paragraphs(line[marker.end() :]))
    return lists


def _run_on(message: str) -> list[tuple[str, list[str]]]:
    """Steps in prose: "To release: bump the version, then tag it, then push the tag"."""
    lists = []
    for paragraph in paragraphs(message):
        text = without_lead_ins(" ".join(paragraph))[0]
        blanked = unquoted(text)
        opening = re.search(r": |[,.]? (?=first\b|1[.)] )", blanked[:200]) or re.search(", ", blanked[:200])
        separator = _NUMBER if re.search(r" \(?2[.)] ", blanked) else _THEN
        if not opening or (separator is _THEN and " then " not in blanked.lower()) or text.endswith("?"):
            continue
        text, blanked, purpose = text[opening.end() :], blanked[opening.end() :], text[: opening.start()]
        cuts = [0, *(edge for found in separator.finditer(blanked) for edge in found.span()), len(text)]
        steps = [
            re.sub(r"(?i)^first,? ", "", text[start:end])
            for start, end in zip(cuts[::2], cuts[1::2], strict=True)
        ]
        lists.append((_purpose(purpose), [first for step in steps for first in sentences(step)[:1]]))
    return lists


def _purpose(introduction: str) -> str:
    return without_lead_ins("".join(sentences(introduction)[-1:]))[0]
