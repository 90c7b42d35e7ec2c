"""The order in which the sentences of a section are worth quoting."""

from collections.abc import Iterable, Iterator
from itertools import islice

from learning_hooks.prose.prescriptive import prescribes
from learning_hooks.prose.quoting import LineKind, Piece, Quotation
from learning_hooks.prose.sections import ADVICE, Role

Step = list[Piece]  # pieces that are taken together or not at all

FEWEST_WORDS_OF_A_POINT = 3  # a shorter heading says nothing without its text
_MOST_SENTENCES_SEARCHED = 20
_MOST_CHANGED_LINES = 500


def plan_in_order(quotation: Quotation) -> Iterator[Step]:
    """Plan a section from its start to its end."""
    return _plan(quotation, quotation.pieces_of(range(len(quotation.lines))))


def plan_by_points(quotation: Quotation, role: Role, seek_advice: bool) -> Iterator[Step]:
    """Plan a section's start, then the start of each of its points, then the rest.

    With `seek_advice`, a sentence that tells the reader what to do comes second.
    """
    numbers = range(len(quotation.lines))
    prose = [number for number in numbers if quotation.lines[number].kind is not LineKind.CODE]
    subheadings = [number for number in prose if quotation.lines[number].kind is LineKind.HEADING]
    yield from _plan(quotation, [Piece(number, 0) for number in prose[:1]])
    if role not in ADVICE:
        advice = [number for number in prose if quotation.entry_of_line[number].role in ADVICE]
        advice = [number for number in advice if number not in subheadings]
        yield from _plan(quotation, quotation.pieces_of(advice[:2]))
        if seek_advice and not advice:
            yield from _plan(quotation, _find_instructions(quotation, prose))
    else:
        # Authors state their points in subheadings, so all are named before any is explained.
        for number in subheadings:
            is_a_point = len(quotation.name_point(number).split()) >= FEWEST_WORDS_OF_A_POINT
            if is_a_point and Piece(number, 0) not in quotation.taken:
                yield [Piece(number, 0)]
    openings = _list_openings(quotation, prose)
    yield from _plan(quotation, (piece for piece in openings if not quotation.leads_to_listing(piece)))
    yield from _plan(quotation, quotation.pieces_of(prose))
    if not prose or role in ADVICE:
        yield from _plan(quotation, quotation.pieces_of(numbers))


def plan_changes(quotation: Quotation, old_passages: set[str], old_sentences: set[str]) -> Iterator[Step]:
    """Plan the sentences that are new, then the rest of their passages."""
    changed = []
    for number, line in enumerate(quotation.lines):
        passage = quotation.entry_of_line[number].passage
        if line.kind is not LineKind.HEADING and passage.line not in old_passages:
            changed.append(number)
    del changed[_MOST_CHANGED_LINES:]
    new = (piece for piece in quotation.pieces_of(changed) if quotation.text_of(piece) not in old_sentences)
    yield from _plan(quotation, new)
    yield from _plan(quotation, quotation.pieces_of(changed))


def _plan(quotation: Quotation, pieces: Iterable[Piece]) -> Iterator[Step]:
    """Plan each step only when it is asked for, since it depends on what has been taken by then."""
    for piece in pieces:
        step = quotation.plan_step(piece)
        if step:
            yield step


def _list_openings(quotation: Quotation, prose: list[int]) -> Iterator[Piece]:
    """Yield the paragraphs above the first subheading, and the start of each point."""
    is_below_a_subheading = False
    for number in prose:
        line = quotation.lines[number]
        if line.kind is LineKind.HEADING:
            is_below_a_subheading = True
            yield Piece(number, 0)
        elif is_below_a_subheading or line.depth > 1 or (line.depth and line.kind is LineKind.TEXT):
            continue  # it only elaborates on a point
        elif line.kind is LineKind.ITEM or line.text.startswith("**"):
            yield Piece(number, 0)
        else:
            yield from quotation.pieces_of([number])


def _find_instructions(quotation: Quotation, prose: list[int]) -> Iterator[Piece]:
    """Yield the first two sentences that tell the reader what to do."""
    pieces = islice(quotation.pieces_of(prose), _MOST_SENTENCES_SEARCHED)
    return islice((piece for piece in pieces if prescribes(quotation.text_of(piece))), 2)
