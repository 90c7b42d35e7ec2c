"""The parts of a conversation from which an agent can write its lessons.

Parts are chosen by where they stand, never by their words: what a sentence means is for the agent to judge.
"""

import heapq
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from learning_hooks.agents.session import Turn
from learning_hooks.core.wording import counted
from learning_hooks.distill.attempts import Attempts, Failure
from learning_hooks.distill.redaction import Redactor

MESSAGE_CHARACTERS = 16_000
_LONG_CODE = r"(?m)^([ \t]*+```\w+\n(?:(?![ \t]*+```).*\n){2})(?:(?![ \t]*+```).*\n){3,}+([ \t]*+```)$"
_MOST_KEPT = 400
_LABEL_CHARACTERS = 20
_SHORTEST = 160  # below this, a cut part says too little
# How much of the room a part gets, beside the others.
_PROMPT, _CONCLUSION, _MENDED, _FAILURE, _DIAGNOSIS, _REMARK = 4.0, 4.0, 2.0, 1.0, 2.0, 1.0


class Evidence(NamedTuple):
    kind: str  # prompt, failure, conclusion, remark, note or learning
    text: str


class _Part(NamedTuple):
    weight: float
    order: int
    kind: str
    content: str | Failure


class Digest:
    """Takes a conversation turn by turn, in bounded memory."""

    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._attempts = Attempts()
        self._parts: list[_Part] = []
        self._count = 0
        self._reply = ""  # what follows it tells what it was
        self._after_failure = False

    def add(self, turn: Turn) -> None:
        turn = turn._replace(text=clipped(self._redactor.read(turn.text), MESSAGE_CHARACTERS))
        if turn.kind == "reply":
            self._reply = clipped(f"{self._reply}\n\n{turn.text}".strip(), MESSAGE_CHARACTERS)
        elif turn.kind in ("prompt", "rejection"):
            self._redactor.read_answer(self._reply, turn.text)
            self._end_reply("conclusion", _CONCLUSION)
            self._keep("prompt", _PROMPT, turn.text)
        elif turn.kind in ("command", "edit"):
            self._end_reply("remark", _DIAGNOSIS if self._after_failure or turn.kind == "edit" else _REMARK)
        failure = self._attempts.add(turn)
        if failure and not failure.remedy:
            self._keep("failure", _FAILURE, failure)
        if turn.kind in ("output", "error"):
            self._after_failure = turn.kind == "error" or bool(failure)

    def add_note(self, text: str) -> None:
        """A section of a file, which the redactor has read."""
        self._keep("note", _CONCLUSION, clipped(text, MESSAGE_CHARACTERS))

    def _end_reply(self, kind: str, weight: float) -> None:
        # A line or two between tool calls mostly announces the next one.
        self._keep(kind, weight * min(len(self._reply) / (2 * _SHORTEST), 1), self._reply)
        self._reply = ""

    def _keep(self, kind: str, weight: float, content: str | Failure) -> None:
        if content:
            self._count += 1
            heapq.heappush(self._parts, _Part(weight, self._count, kind, content))
            if len(self._parts) > _MOST_KEPT:
                heapq.heappop(self._parts)

    def evidence(self, room: int) -> tuple[list[Evidence], int]:
        """In the order of the conversation, and the number of parts for which there was no room."""
        self._end_reply("conclusion", _CONCLUSION)
        weights: dict[Evidence, float] = {}
        for weight, _, kind, content in sorted(self._parts, key=lambda part: part.order):
            if isinstance(content, Failure):
                weight, text = (_MENDED if content.took_work else weight), self._story(content)
            else:
                text = self._redactor.redacted(content).strip()
            if text:
                weights.setdefault(Evidence(kind, text), weight)
        found = _fitted(weights, room)
        return found, self._count - len(self._parts) + len(weights) - len(found)

    def _story(self, failure: Failure) -> str:
        def shown(text: str, limit: int) -> str:
            return clipped(" ".join(self._redactor.redacted(text).split()), limit)

        lines = [f"$ {shown(failure.command, 200)}", shown(failure.outputs[0], 500)]
        if len(failure.outputs) > 1:
            lines.append(f"It failed again: {shown(failure.outputs[-1], 200)}")
        if failure.remedy:
            steps = [
                f"edited {shown(text, 400).rpartition('/')[2]}" if kind == "edit" else shown(text, 100)
                for kind, text in dict.fromkeys(step[:2] for step in failure.steps[-6:])
            ]
            lines += [f"After {counted(len(failure.steps), 'step')}: {'; '.join(steps)}"] * bool(steps)
            lines.append(f"Then this worked: {shown(failure.remedy[0], 200)}")
        return "\n".join(filter(None, lines))


def _fitted(weights: dict[Evidence, float], room: int) -> list[Evidence]:
    """The weightiest that can have a useful share of `room`. Short ones stay whole, and long ones are cut."""
    kept, needed = set(), 0
    # Of equals, the short and then the later: a conversation ends knowing more than it began.
    for each in sorted(weights, key=lambda each: (weights[each], len(each.text) < _SHORTEST))[::-1]:
        needed += _printed_size(clipped(each.text, int(_SHORTEST * max(weights[each], 1))))
        if needed > room:
            break
        kept.add(each)

    def shares(unit: int) -> Iterable[tuple[Evidence, int]]:
        return ((each, int(unit * max(weight, 1))) for each, weight in weights.items() if each in kept)

    def size(unit: int) -> int:
        return sum(_printed_size(clipped(each.text, share)) for each, share in shares(unit))

    units = range(_SHORTEST, room + _SHORTEST + 1, 5)
    unit = units[bisect_right(units, room, key=size) - 1]
    return [Evidence(each.kind, clipped(each.text, share)) for each, share in shares(unit)]


def _printed_size(text: str) -> int:
    return len(text) + _LABEL_CHARACTERS + 2 * text.count("\n")


def clipped(text: str, limit: int) -> str:
    """Long blocks of code go first. Then it keeps its start and its end, cut between words."""
    if len(text) > limit:
        text = re.sub(_LONG_CODE, r"\1[…]\n\2", text)
    if len(text) <= limit:
        return text
    room = limit - len(" […] ")
    start, end = text[: room * 2 // 3], text[len(text) - room // 3 :]
    return " ".join([*start.rsplit(None, 1)[:1], "[…]", *end.split(None, 1)[-1:]])
