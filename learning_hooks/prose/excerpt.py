"""The excerpt of a learning: its author's own words, under the author's own headings."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any, NamedTuple

from learning_hooks.core.markdown import visible_text
from learning_hooks.prose.passages import Passage, PassageKind
from learning_hooks.prose.quoting import Line, LineKind, Quotation
from learning_hooks.prose.reading_order import (
    FEWEST_WORDS_OF_A_POINT,
    Step,
    plan_by_points,
    plan_changes,
    plan_in_order,
)
from learning_hooks.prose.sections import ADVICE, Entry, Role, Section, drop_metadata, read_sections
from learning_hooks.secrets.shown import Shown

EXCERPT_CHARACTERS = 1100  # with its headings; most stop a sentence short of it
_OUTLINE_CHARACTERS = 300
_MOST_SECTIONS = 30  # no excerpt has room for more
_MOST_ENTRIES = 200  # of one section
_A_SENTENCE = 100  # characters
_SHORTEST_REPEAT = 25  # letters; two shorter sentences may agree by chance
# How the room is shared among the first sections of each role. Each main one is quoted before any goes on.
_SHARES = {Role.REMEDY: 10, Role.LESSON: 8, Role.PROBLEM: 6, Role.CAVEAT: 5, Role.CAUSE: 4}
_MAIN_SHARE = 5
_MINOR_SHARE = 2
_LEAST_SHARE = 1
# A banner below the title that takes back some of what follows.
_CORRECTION = re.compile(r"(?i)^\W*update\b|superseded|deprecated|obsolete|outdated|no longer")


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
    """A section that asks for room, with the steps in which it would use it."""

    def __init__(self, heading: str, quotation: Quotation, steps: Iterator[Step], share: int) -> None:
        self.heading = heading
        self.quotation = quotation
        self.share = share
        self.used = 0
        self._steps = steps

    def find_next_step(self, said: "_Said") -> Step:
        """Return the next pieces to take, or none if the section has no more to say."""
        for step in self._steps:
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


def quote_learning(learning: Shown) -> tuple[Part, ...]:
    """Quote a short learning whole. Of a long one, quote its problem, its remedy and its lesson."""
    sections = drop_metadata(read_sections(learning))
    own_words = _read_own_words(learning)
    whole = _quote_short_learning(own_words, sections)
    if whole:
        return whole
    sections = _drop_asides(sections)
    shares = _share_out(sections)
    parts = _quote_and_outline(own_words, sections, shares, learning.topic)
    if 0 in shares and sum(len(part.text) for part in parts) < EXCERPT_CHARACTERS / 2:
        # The usual sections say little, so the substance is in the others.
        shares = [max(share, _LEAST_SHARE) for share in shares]
        parts = _quote_and_outline(own_words, sections, shares, learning.topic)
    return parts


def quote_changes(old: Shown, new: Shown) -> tuple[Part, ...]:
    """Quote the passages that were added or reworded. Dates and statuses count if nothing else changed."""
    old_sections = [_read_own_words(old), *read_sections(old)]
    new_sections = [_read_own_words(new), *read_sections(new)]
    old_passages = _collect_passages(old_sections)
    old_lines = set(old.document.body.splitlines())
    old_sentences = _collect_lost_sentences(old_sections, _collect_passages(new_sections))
    for sections in (drop_metadata(new_sections), new_sections):
        changed = [section for section in sections if not _collect_passages([section]) <= old_passages]
        claims = []
        for section in changed[:_MOST_SECTIONS]:
            quotation = Quotation(
                [_skip_old_code(entry, old_passages, old_lines) for entry in section.entries]
            )
            steps = plan_changes(quotation, old_passages, old_sentences)
            claims.append(_Claim(section.heading, quotation, steps, _MAIN_SHARE))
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
    return _fill([_claim_in_order(section)], room)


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


def _share_out(sections: list[Section]) -> list[int]:
    """Give each section its share of the room. One with a share of 0 is not quoted."""
    first_of_role: dict[Role, Section] = {}
    # What an author calls the lesson or the takeaway is more central than a checklist under "Prevention".
    for section in sorted(sections, key=lambda section: "prevent" in section.heading.lower()):
        first_of_role.setdefault(section.role, section)
    roles = set(first_of_role)
    return [_choose_share(section, first_of_role[section.role] is section, roles) for section in sections]


def _choose_share(section: Section, is_first: bool, roles: set[Role]) -> int:
    role = section.role
    if role in _SHARES and is_first:
        return _SHARES[role]
    if role in ADVICE:
        return _MINOR_SHARE
    if role is Role.CONTEXT and is_first and Role.PROBLEM not in roles:
        return _SHARES[Role.PROBLEM]
    if role is Role.OPENING:
        if any(_CORRECTION.search(entry.passage.source[:_A_SENTENCE]) for entry in section.entries):
            return _SHARES[Role.REMEDY]
        return _SHARES[Role.PROBLEM] if roles.isdisjoint((Role.PROBLEM, Role.CONTEXT)) else _LEAST_SHARE
    if role is Role.TOPIC and Role.REMEDY not in roles:
        # The first topic then stands in for the remedy.
        if is_first:
            return _SHARES[Role.LESSON]
        return _LEAST_SHARE if Role.LESSON in roles else _MINOR_SHARE
    return 0


def _quote_and_outline(
    own_words: Section, sections: list[Section], shares: list[int], title: str
) -> tuple[Part, ...]:
    """Quote the sections that have a share, and name the topics that get no room."""
    has_advice = any(section.role in ADVICE for section in sections)
    claims = [_claim_in_order(own_words)]
    by_share = sorted(range(len(sections)), key=lambda index: -shares[index])
    for index in sorted(by_share[:_MOST_SECTIONS]):
        if shares[index]:
            heading, role, entries = sections[index]
            quotation = Quotation(entries[:_MOST_ENTRIES])
            steps = plan_by_points(quotation, role, seek_advice=not has_advice)
            claims.append(_Claim(heading, quotation, steps, shares[index]))
    topics = [section.heading for section in sections if section.role is Role.TOPIC and section.heading]
    if has_advice:
        topics = [topic for topic in topics if len(topic.split()) >= FEWEST_WORDS_OF_A_POINT]
    # Where the remedy has a section of its own, the other topics matter less.
    has_remedy = any(section.role is Role.REMEDY for section in sections)
    room = min(len(" · ".join(topics)), _A_SENTENCE if has_remedy else _OUTLINE_CHARACTERS)
    parts = _fill(claims, EXCERPT_CHARACTERS - room, title)
    quoted = {part.heading for part in parts}
    return parts + _outline([topic for topic in dict.fromkeys(topics) if topic not in quoted], room)


def _claim_in_order(section: Section) -> _Claim:
    quotation = Quotation(section.entries[:_MOST_ENTRIES])
    return _Claim(section.heading, quotation, plan_in_order(quotation), _SHARES[Role.REMEDY])


def _skip_old_code(entry: Entry, old_passages: set[str], old_lines: set[str]) -> Entry:
    """Start a changed listing at its first new line, since only the opening of a long one is quoted."""
    passage = entry.passage
    if not passage.source.startswith(("```", "~~~")) or passage.line in old_passages:
        return entry
    fence, *code = passage.source.split("\n")
    rest = list(dropwhile(lambda line: line in old_lines, code))
    if len(rest) in (0, len(code)):
        return entry
    return entry._replace(passage=passage._replace(source="\n".join([fence, "…", *rest])))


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


def _fill(claims: list[_Claim], room: int, title: str = "") -> tuple[Part, ...]:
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


def _rank_turn(claim: _Claim) -> tuple[bool, float]:
    """The lowest goes next: first each main section once, then whichever has had least for its share."""
    has_to_wait = claim.used > 0 or claim.share < _MAIN_SHARE
    return has_to_wait, (claim.used + _A_SENTENCE) / claim.share


def _outline(names: list[str], room: int) -> tuple[Part, ...]:
    if not names:
        return ()
    listed = names[:1]
    for name in names[1:]:
        if len(" · ".join([*listed, name])) > room:
            listed.append(f"and {len(names) - len(listed):,} more")
            break
        listed.append(name)
    return (Part("Further sections", (Line(LineKind.TEXT, " · ".join(listed) + "."),)),)


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
