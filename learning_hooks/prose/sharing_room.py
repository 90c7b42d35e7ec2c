"""Sharing a number of characters among sections, each of which becomes one part of an excerpt."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from learning_hooks.prose.quoting import Line, LineKind, Quotation
from learning_hooks.prose.reading_order import Step

A_SENTENCE = 100  # characters
MAIN_SHARE = 5  # each section with at least this share is quoted before any goes on
_SHORTEST_REPEAT = 25  # letters; two shorter sentences may agree by chance


class Part(NamedTuple):
    heading: str
    lines: tuple[Line, ...]
    is_cut: bool = False  # it stops inside a list, or before further subheadings

    @property
    def text(self) -> str:
        """The lines as simple Markdown."""
        text = ""
        for line in self.lines:
            if line.kind is LineKind.ITEM:
                text += f"\n{'  ' * (line.depth - 1)}{line.marker} {line.text}"
            elif line.kind is LineKind.CODE:
                text += f"\n\n```\n{line.text}\n```"
            elif line.kind is LineKind.HEADING:
                text += f"\n\n**{line.text}**"
            else:
                text += f"\n\n{line.text}"
        return text.strip("\n")

    def as_json(self) -> dict[str, Any]:
        return {"heading": self.heading, "text": self.text}


class Claim:
    """A section that asks for room, with the steps in which it would use it."""

    def __init__(self, heading: str, quotation: Quotation, steps: Iterator[Step], share: int) -> None:
        self.heading = heading
        self.quotation = quotation
        self.share = share
        self.used = 0
        self._steps = steps

    def find_next_step(self, said: "_Said") -> Step:
        """Return the next pieces to take, or none if the section has no more to say."""
        for step in self._steps:  # an iterator, so a step that is passed over or returned is used up
            # A step is judged by its last piece, since the earlier ones only lead to it.
            if not said.has(self.quotation.text_of(step[-1])):
                return step
        return []


class _Said:
    """What the title and the excerpt say so far, so that nothing is said twice."""

    def __init__(self, title: str) -> None:
        self._letters = letters_of(title)

    def add(self, text: str) -> None:
        self._letters += f" {letters_of(text)}"

    def has(self, text: str) -> bool:
        letters = letters_of(text)
        return len(letters) >= _SHORTEST_REPEAT and letters in self._letters


def fill_room(claims: list[Claim], room: int, title: str = "") -> tuple[Part, ...]:
    """Let the sections take a step in turns, each as its share allows, until the room is used."""
    said = _Said(title)
    waiting = list(claims)
    while waiting:
        claim = min(waiting, key=_rank_turn)
        step = claim.find_next_step(said)
        cost = claim.quotation.cost_of(step)
        if not claim.used:
            cost += len(claim.heading)
        if step and cost > room and not any(other.used for other in claims):
            continue  # a later passage is better than none
        if not step or cost > room:
            waiting.remove(claim)
            continue
        claim.quotation.taken.update(step)
        claim.used += cost
        room -= cost
        for piece in step:
            said.add(claim.quotation.text_of(piece))
    return tuple(
        Part(claim.heading, tuple(claim.quotation.taken_lines()), claim.quotation.is_list_cut())
        for claim in claims
        if claim.used
    )


def _rank_turn(claim: Claim) -> tuple[bool, float]:
    """The lowest goes next: first each main section once, then whichever has had least for its share."""
    has_to_wait = claim.used > 0 or claim.share < MAIN_SHARE
    return has_to_wait, (claim.used + A_SENTENCE) / claim.share


def letters_of(text: str) -> str:
    """Reduce a text to what tells whether it is a repeat."""
    return re.sub(r"[\W_]+", "", text.lower())
