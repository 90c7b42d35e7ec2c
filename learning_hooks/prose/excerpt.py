"""The excerpt of a learning: its author's own words, under the author's own headings."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from learning_hooks.core.markdown import visible_text
from learning_hooks.prose.passages import Passage, PassageKind
from learning_hooks.prose.quoting import Line, LineKind, Piece, Quotation
from learning_hooks.prose.sections import Entry, Role, Section, drop_metadata, read_sections
from learning_hooks.secrets.shown import Shown

EXCERPT_CHARACTERS = 1100  # with its headings; most stop a sentence short of it
_OUTLINE_CHARACTERS = 200
_MOST_SECTIONS = 30  # no excerpt has room for more
_MOST_ENTRIES = 80  # of one section
_A_SENTENCE = 100  # characters
_SHORTEST_REPEAT = 25  # letters; two shorter sentences may agree by chance
# How the room is shared among the first sections of each role.
_SHARES = {Role.REMEDY: 5, Role.LESSON: 4, Role.PROBLEM: 3, Role.CAUSE: 2}
_ADVICE = (Role.REMEDY, Role.LESSON)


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


class _Claim:
    """A section that asks for room, with the order in which it would use it."""

    def __init__(self, heading: str, quotation: Quotation, order: Iterable[Piece], share: int) -> None:
        self.heading = heading
        self.quotation = quotation
        self.share = share
        self.used = 0
        self._order = iter(order)

    def plan_next_step(self, said: "_Said") -> list[Piece]:
        """Return the next pieces to take, or none if the section has no more to say."""
        for piece in self._order:
            is_subheading = self.quotation.lines[piece.line_number].kind is LineKind.HEADING
            is_repeat = not is_subheading and said.has(self.quotation.text_of(piece))
            if piece not in self.quotation.taken and not is_repeat:
                step = self.quotation.plan_step(piece)
                if step:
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


def quote_learning(learning: Shown) -> tuple[Part, ...]:
    """Quote a short learning whole. Of a long one, quote its problem, its remedy and its lesson."""
    sections = drop_metadata(read_sections(learning))
    own_words = _read_own_words(learning)
    whole = _quote_short_learning(own_words, sections)
    if whole:
        return whole
    sections = _drop_asides(sections)
    shares = _share_out(sections)
    if not _has_advice(sections):
        claims = _stake_claims(own_words, sections, shares)
        parts = _fill(claims, EXCERPT_CHARACTERS - _OUTLINE_CHARACTERS, learning.topic)
        return parts + _outline_the_rest(sections, parts)
    parts = _fill(_stake_claims(own_words, sections, shares), EXCERPT_CHARACTERS, learning.topic)
    if 0 in shares and sum(len(part.text) for part in parts) < EXCERPT_CHARACTERS / 2:
        # The usual sections say little, so the substance is in the others.
        shares = [max(share, 1) for share in shares]
        parts = _fill(_stake_claims(own_words, sections, shares), EXCERPT_CHARACTERS, learning.topic)
    return parts


def quote_changes(old: Shown, new: Shown) -> tuple[Part, ...]:
    """Quote the passages that were added or reworded. Dates and statuses count if nothing else changed."""
    old_sections = [_read_own_words(old), *read_sections(old)]
    new_sections = [_read_own_words(new), *read_sections(new)]
    old_passages = _collect_passages(old_sections)
    old_sentences = _collect_lost_sentences(old_sections, _collect_passages(new_sections))
    for sections in (drop_metadata(new_sections), new_sections):
        changed = [section for section in sections if not _collect_passages([section]) <= old_passages]
        claims = []
        for section in changed[:_MOST_SECTIONS]:
            quotation = Quotation(section.entries)
            order = _order_changed_pieces(quotation, old_passages, old_sentences)
            claims.append(_Claim(section.heading, quotation, order, share=1))
        if claims:
            return _fill(claims, EXCERPT_CHARACTERS)
    return ()


def quote_whole(sections: list[Section], room: int) -> tuple[Part, ...]:
    """Quote all that these sections say, or nothing if that is too long."""
    for section in sections:
        room -= len(section.heading) + sum(len(entry.passage.source) for entry in section.entries)
    if room < 0:
        return ()
    parts = []
    for section in sections:
        quotation = Quotation(section.entries, keep_whole=True)
        quotation.taken.update(quotation.pieces_of(range(len(quotation.lines))))
        if quotation.taken:
            parts.append(Part(section.heading, tuple(quotation.taken_lines())))
    return tuple(parts)


def quote_opening(section: Section, room: int) -> tuple[Part, ...]:
    """Quote the start of one section."""
    return _fill([_claim_in_order(section, share=1)], room)


def _read_own_words(learning: Shown) -> Section:
    """Return the `rule`, else the `description` or `summary`, as a section without a heading."""
    text = visible_text(learning.rule or learning.description)
    if not text.strip() or (not learning.rule and letters_of(text) == letters_of(learning.topic)):
        return Section("", Role.OPENING, [])
    passage = Passage(PassageKind.PARAGRAPH, 0, text, 0, ())
    return Section("", Role.OPENING, [Entry(passage, (), Role.TOPIC)])


def _drop_asides(sections: list[Section]) -> list[Section]:
    """Leave out further reading, failed attempts and the like, unless the learning has nothing else."""
    kept = []
    for section in sections:
        entries = [entry for entry in section.entries if entry.role is not Role.ASIDE]
        if section.role is Role.OPENING and len(sections) > 1:
            entries = [entry for entry in entries if not _is_byline(entry)]
        if entries and section.role is not Role.ASIDE:
            kept.append(section._replace(entries=entries))
    return kept or [section._replace(role=Role.TOPIC) for section in sections]


def _is_byline(entry: Entry) -> bool:
    """Say whether a paragraph below the title is no sentence, as "Sprint 12 | March" is not."""
    line = entry.passage.line
    is_paragraph = entry.passage.kind is PassageKind.PARAGRAPH
    return is_paragraph and len(line) < _A_SENTENCE and not re.search(r"[.:!?。：]\W*$", line)


def _quote_short_learning(own_words: Section, sections: list[Section]) -> tuple[Part, ...]:
    """Quote all of a learning, with its own summary unless the text says that too."""
    parts = quote_whole(sections, EXCERPT_CHARACTERS)
    summary = quote_whole([own_words], EXCERPT_CHARACTERS)
    if not summary or not parts:
        return parts
    if letters_of(summary[0].text) in letters_of(" ".join(part.text for part in parts)):
        return parts
    return quote_whole([own_words, *sections], EXCERPT_CHARACTERS)


def _has_advice(sections: list[Section]) -> bool:
    return any(section.role in _ADVICE for section in sections)


def _share_out(sections: list[Section]) -> list[int]:
    """Give each section its share of the room. One with a share of 0 is not quoted."""
    roles = [section.role for section in sections]
    first_of_role: dict[Role, int] = {}
    # What an author calls the lesson or the takeaway is more central than a checklist under "Prevention".
    for index in sorted(range(len(sections)), key=lambda index: "prevent" in sections[index].heading.lower()):
        first_of_role.setdefault(roles[index], index)
    has_advice = _has_advice(sections)
    shares = []
    for index, role in enumerate(roles):
        is_first = first_of_role[role] == index
        if role in _SHARES and is_first:
            share = _SHARES[role]
        elif role in _ADVICE:
            share = 1
        elif role is Role.OPENING:
            share = 1 if Role.PROBLEM in first_of_role else _SHARES[Role.PROBLEM]
        elif role is Role.CONTEXT and is_first and Role.PROBLEM not in first_of_role:
            share = _SHARES[Role.PROBLEM]
        elif role is Role.TOPIC and not has_advice:
            share = 2
        elif role is Role.TOPIC and Role.REMEDY not in first_of_role:
            share = 1
        else:
            share = 0
        shares.append(share)
    return shares


def _stake_claims(own_words: Section, sections: list[Section], shares: list[int]) -> list[_Claim]:
    claims = [_claim_in_order(own_words, share=5)]
    by_share = sorted(range(len(sections)), key=lambda index: -shares[index])
    for index in sorted(by_share[:_MOST_SECTIONS]):
        if shares[index]:
            heading, role, entries = sections[index]
            quotation = Quotation(entries[:_MOST_ENTRIES])
            claims.append(_Claim(heading, quotation, _order_pieces(quotation, role), shares[index]))
    return claims


def _claim_in_order(section: Section, share: int) -> _Claim:
    quotation = Quotation(section.entries[:_MOST_ENTRIES])
    return _Claim(section.heading, quotation, quotation.pieces_of(range(len(quotation.lines))), share)


def _order_pieces(quotation: Quotation, role: Role) -> Iterator[Piece]:
    """Yield a section's first paragraph, then the start of each of its points, then the rest."""
    numbers = range(len(quotation.lines))
    prose = [number for number in numbers if quotation.lines[number].kind is not LineKind.CODE]
    if role not in _ADVICE:
        # A topic that has a remedy of its own is named by its heading, so the remedy says more.
        advice = [number for number in prose if quotation.entry_of_line[number].role in _ADVICE]
        yield from quotation.pieces_of(advice[:2])
    if prose and quotation.lines[prose[0]].kind is LineKind.TEXT:
        yield from quotation.pieces_of(prose[:1])
    has_subheadings = False
    for number in prose:
        line = quotation.lines[number]
        has_subheadings = has_subheadings or line.kind is LineKind.HEADING
        if line.kind is LineKind.HEADING:
            yield Piece(number, 0)
        elif has_subheadings:
            continue
        elif line.kind is LineKind.TEXT:
            yield from quotation.pieces_of([number])
        elif line.depth == 1:
            yield Piece(number, 0)
    yield from quotation.pieces_of(prose)
    if not prose or role in _ADVICE:
        yield from quotation.pieces_of(numbers)


def _collect_passages(sections: list[Section]) -> set[str]:
    passages: set[str] = set()
    for section in sections:
        passages.update(entry.passage.line for entry in section.entries)
    return passages


def _collect_lost_sentences(old_sections: list[Section], new_passages: set[str]) -> set[str]:
    """Return the sentences of the passages that were reworded or removed."""
    entries = []
    for section in old_sections:
        entries += [entry for entry in section.entries if entry.passage.line not in new_passages]
    lost = Quotation(entries[:_MOST_ENTRIES])
    return {lost.text_of(piece) for piece in lost.pieces_of(range(len(lost.lines)))}


def _order_changed_pieces(
    quotation: Quotation, old_passages: set[str], old_sentences: set[str]
) -> Iterator[Piece]:
    """Yield the sentences that are new, then the rest of their passages."""
    changed = []
    for number, line in enumerate(quotation.lines):
        passage = quotation.entry_of_line[number].passage
        if line.kind is not LineKind.HEADING and passage.line not in old_passages:
            changed.append(number)
    for piece in quotation.pieces_of(changed):
        if quotation.text_of(piece) not in old_sentences:
            yield piece
    yield from quotation.pieces_of(changed)


def _fill(claims: list[_Claim], room: int, title: str = "") -> tuple[Part, ...]:
    """Let the sections take a step in turns, each as its share allows, until the room is used."""
    said = _Said(title)
    waiting = list(claims)
    while waiting:
        claim = min(waiting, key=_rank_turn)
        step = claim.plan_next_step(said)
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


def _rank_turn(claim: _Claim) -> tuple[bool, float]:
    """The lowest goes next: first each main section once, then whichever has had least for its share."""
    has_to_wait = claim.used > 0 or claim.share < _SHARES[Role.PROBLEM]
    return has_to_wait, (claim.used + _A_SENTENCE) / claim.share


def _outline_the_rest(sections: list[Section], parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Name the topics for which there was no room."""
    quoted = {part.heading for part in parts}
    names = [section.heading for section in sections if section.role is Role.TOPIC]
    names = [name for name in dict.fromkeys(names) if name and name not in quoted]
    if not names:
        return ()
    listed = names[:1]
    for name in names[1:]:
        if len(" · ".join([*listed, name])) > _OUTLINE_CHARACTERS:
            listed.append(f"and {len(names) - len(listed):,} more")
            break
        listed.append(name)
    return (Part("Further sections", (Line(LineKind.TEXT, " · ".join(listed) + "."),)),)


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
