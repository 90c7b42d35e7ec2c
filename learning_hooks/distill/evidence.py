"""The parts of a conversation from which an agent can write its lessons.

Failures get their room first, then what the user and the agent said, and last the agent's remarks between
tool calls. What a part means is for the agent to judge.
"""

import re
from bisect import bisect_right
from collections import deque
from typing import Literal, NamedTuple

from learning_hooks.agents.session import Turn
from learning_hooks.core.wording import format_count
from learning_hooks.distill.attempts import Attempts, Failure
from learning_hooks.distill.commands import list_actions
from learning_hooks.distill.error_lines import MOST_LINES, find_error_lines
from learning_hooks.distill.redaction import Redactor
from learning_hooks.prose.sentences import split_sentences

MESSAGE_CHARACTERS = 16_000
_LONG_CODE = r"(?m)^([ \t]*+```\w+\n(?:(?![ \t]*+```).*\n){2})(?:(?![ \t]*+```).*\n){3,}+([ \t]*+```)$"
# A sentence that says what comes next: by its colon in any language, or by its first words in English.
_ANNOUNCEMENT = (
    r"(?i).*[:：]$|\W*(?:now|next)\b"
    r"|\W*(?:\w+,? )?(?:let me|let['’]s|I['’]ll|I will|I['’]m (?:now )?\w+ing|I need to)\b"
)
_MOST_KEPT = 300  # parts of each sort; the earliest go first
_MOST_TRIES = 8  # of one command, with different errors
_MOST_STEPS = 6
_LABEL_CHARACTERS = 20
_LINE_CHARACTERS = 300
_SHORTEST_SPEECH = 400  # below this, a cut part says too little
_LONGEST_REMARK = 600
_SHORTEST_ASIDE = 160  # of a remark that neither follows a failure nor comes before an edit
_REMARK_ROOM = 1000  # or, if that is more, a quarter of all else

Kind = Literal["prompt", "failure", "conclusion", "remark", "note", "learning"]


class Evidence(NamedTuple):
    kind: Kind
    text: str


class _Part(NamedTuple):
    order: int  # in the conversation
    kind: Kind
    text: str
    is_diagnosis: bool = False  # a remark after a failure or before an edit


class _Story(NamedTuple):
    order: int
    errors: list[list[str]]  # the lines of each try that failed in a new way


class Digest:
    """Takes a conversation turn by turn, in bounded memory."""

    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._attempts = Attempts()
        self._speeches: deque[_Part] = deque(maxlen=_MOST_KEPT)  # prompts, conclusions and notes
        self._remarks: deque[_Part] = deque(maxlen=_MOST_KEPT)
        self._stories: dict[Failure, _Story] = {}
        self._count = 0
        self._reply = ""  # what follows it tells what it was
        self._is_after_failure = False

    def add(self, turn: Turn) -> None:
        text = self._redactor.read(turn.text)
        if turn.kind in ("output", "error"):
            self._add_result(turn._replace(text=text))
            return
        text = clip_text(text, MESSAGE_CHARACTERS)
        if turn.kind == "reply":
            # With another reply after it, the earlier one was a remark before a tool that only reads.
            earlier = _drop_announcements(self._reply)
            self._reply = clip_text(f"{earlier}\n\n{text}".strip(), MESSAGE_CHARACTERS)
        elif turn.kind in ("prompt", "rejection"):
            self._redactor.read_answer(self._reply, text)
            self._end_with_conclusion()
            self._add_speech("prompt", text)
        else:
            self._end_with_remark(is_diagnosis=self._is_after_failure or turn.kind == "edit")
            self._attempts.add(turn._replace(text=text))

    def add_note(self, text: str) -> None:
        """Add a section of a file, which the redactor has read."""
        self._add_speech("note", clip_text(text, MESSAGE_CHARACTERS))

    def _add_speech(self, kind: Kind, text: str) -> None:
        if text:
            self._count += 1
            self._speeches.append(_Part(self._count, kind, text))

    def _end_with_conclusion(self) -> None:
        self._add_speech("conclusion", self._reply)
        self._reply = ""

    def _end_with_remark(self, is_diagnosis: bool) -> None:
        text = _drop_announcements(self._reply)
        shortest = _LABEL_CHARACTERS if is_diagnosis else _SHORTEST_ASIDE
        if len(text) >= shortest:
            self._count += 1
            self._remarks.append(_Part(self._count, "remark", text, is_diagnosis))
        self._reply = ""

    def _add_result(self, result: Turn) -> None:
        failure = self._attempts.add(result)
        self._is_after_failure = result.kind == "error" or failure is not None
        if failure is None or failure.remedy:
            return
        # Redacted whole, since a secret's label may stand on a line that is not kept.
        output = self._redactor.redacted(result.text)
        lines = [clip_text(line, 2 * _LINE_CHARACTERS) for line in find_error_lines(output)]
        if not lines and not list_actions(failure.command):
            return  # a search that found nothing
        if failure not in self._stories:
            self._count += 1
            self._stories[failure] = _Story(self._count, [])
        errors = self._stories[failure].errors
        if lines[:1] not in [earlier[:1] for earlier in errors]:
            del errors[_MOST_TRIES - 1 :]
            errors.append(lines)
        if len(self._stories) > _MOST_KEPT:
            del self._stories[next(iter(self._stories))]

    def evidence(self, room: int) -> tuple[list[Evidence], int]:
        """Give the parts in the order of the conversation, and the number for which there was no room."""
        self._end_with_conclusion()
        speeches = self._redact_parts(self._speeches)
        remarks = self._redact_parts(self._remarks)
        repeats = len(self._speeches) + len(self._remarks) - len(speeches) - len(remarks)
        parts = self._fit_failures(max(room // 2, room - _measure_parts(speeches)))
        parts += _fit_speeches(speeches, room - _measure_parts(parts))
        used = _measure_parts(parts)
        parts += _fit_remarks(remarks, min(room - used, max(used // 4, _REMARK_ROOM)))
        evidence = [Evidence(part.kind, part.text) for part in sorted(parts)]
        return evidence, self._count - repeats - len(evidence)

    def _redact_parts(self, parts: deque[_Part]) -> list[_Part]:
        """Redact each, and keep the first of any that say the same."""
        first_by_text: dict[str, _Part] = {}
        for part in parts:
            text = self._redactor.redacted(part.text).strip()
            if text:
                first_by_text.setdefault(text, part._replace(text=text))
        return list(first_by_text.values())

    def _fit_failures(self, room: int) -> list[_Part]:
        """Each keeps fewer lines before any is left out. Those that were mended, then the later, stay."""
        ranked = sorted(self._stories, key=lambda failure: (failure.took_work, self._stories[failure].order))
        for most_lines in range(MOST_LINES, 0, -1):
            parts = [self._tell_failure(failure, most_lines) for failure in reversed(ranked)]
            if _measure_parts(parts) <= room:
                break
        return _take_while_room(parts, room)

    def _tell_failure(self, failure: Failure, most_lines: int) -> _Part:
        story = self._stories[failure]
        command_characters = 50 + 40 * most_lines
        lines = [f"$ {self._show_line(failure.command, command_characters)}"]
        for number, error in enumerate(story.errors):
            if number:
                lines.append("It failed again:")
            lines += [self._show_line(line, _LINE_CHARACTERS) for line in error[:most_lines]]
        if failure.remedy and failure.steps and most_lines > 2:
            steps = dict.fromkeys(self._show_step(step) for step in failure.steps[-_MOST_STEPS:])
            lines.append(f"After {format_count(len(failure.steps), 'step')}: {'; '.join(steps)}")
        if failure.remedy:
            lines.append(f"Then this worked: {self._show_line(failure.remedy, command_characters)}")
        return _Part(story.order, "failure", "\n".join(lines))

    def _show_step(self, step: Turn) -> str:
        if step.kind == "edit":
            return "edited " + self._show_line(step.text, 400).rpartition("/")[2]
        return self._show_line(step.text, 100)

    def _show_line(self, text: str, limit: int) -> str:
        return clip_text(" ".join(self._redactor.redacted(text).split()), limit)


def _fit_speeches(speeches: list[_Part], room: int) -> list[_Part]:
    """Short ones stay whole, and long ones are cut to one length."""
    # Short ones first, and then the later: a conversation ends knowing more than it began.
    ranked = sorted(speeches, key=lambda part: (len(part.text) > _SHORTEST_SPEECH, -part.order))
    kept = ranked[: len(_take_while_room(_clip_parts(ranked, _SHORTEST_SPEECH), room))]
    limits = range(_SHORTEST_SPEECH, MESSAGE_CHARACTERS + _SHORTEST_SPEECH, 20)
    fitting = bisect_right(limits, room, key=lambda limit: _measure_parts(_clip_parts(kept, limit)))
    return _clip_parts(kept, limits[max(fitting - 1, 0)])


def _fit_remarks(remarks: list[_Part], room: int) -> list[_Part]:
    ranked = sorted(remarks, key=lambda part: (part.is_diagnosis, len(part.text)), reverse=True)
    return _take_while_room(_clip_parts(ranked, _LONGEST_REMARK), room)


def _drop_announcements(text: str) -> str:
    """Remove the closing sentences that only say what the agent does next."""
    lines = text.strip().split("\n")
    while lines:
        sentences = split_sentences(lines.pop())
        while sentences and re.match(_ANNOUNCEMENT, sentences[-1].strip()):
            sentences.pop()
        if sentences:
            return "\n".join([*lines, " ".join(sentences)]).strip()
    return ""


def _take_while_room(parts: list[_Part], room: int) -> list[_Part]:
    taken = []
    for part in parts:
        room -= _measure_parts([part])
        if room < 0:
            break
        taken.append(part)
    return taken


def _measure_parts(parts: list[_Part]) -> int:
    """Count the characters that they take when they are printed, with their labels and indentation."""
    return sum(len(part.text) + _LABEL_CHARACTERS + 2 * part.text.count("\n") for part in parts)


def _clip_parts(parts: list[_Part], limit: int) -> list[_Part]:
    return [part._replace(text=clip_text(part.text, limit)) for part in parts]


def clip_text(text: str, limit: int) -> str:
    """Long blocks of code go first. Then it keeps its start and its end, cut between words."""
    if len(text) > limit:
        text = re.sub(_LONG_CODE, r"\1[…]\n\2", text)
    if len(text) <= limit:
        return text
    room = limit - len(" […] ")
    start = text[: room * 2 // 3]
    end = text[len(text) - room // 3 :]
    return " ".join([*start.rsplit(None, 1)[:1], "[…]", *end.split(None, 1)[-1:]])
