"""The excerpt of a learning: its author's own words, under the author's own headings."""

import re

from learning_hooks.core.markdown import visible_text
from learning_hooks.prose.passages import Passage, PassageKind
from learning_hooks.prose.quoting import Line, LineKind, Quotation
from learning_hooks.prose.reading_order import (
    FEWEST_WORDS_OF_A_POINT,
    plan_by_points,
    plan_in_order,
)
from learning_hooks.prose.sections import ADVICE, Entry, Role, Section, drop_metadata, read_sections
from learning_hooks.prose.sharing_room import A_SENTENCE, Claim, Part, fill_room, letters_of
from learning_hooks.secrets.shown import Shown

EXCERPT_CHARACTERS = 1100  # with its headings; most stop a sentence short of it
_OUTLINE_CHARACTERS = 300
MOST_SECTIONS = 30  # no excerpt has room for more
MOST_ENTRIES = 200  # of one section
# How the room is shared among the first sections of each role.
_SHARES = {Role.REMEDY: 10, Role.LESSON: 8, Role.PROBLEM: 6, Role.CAVEAT: 5, Role.CAUSE: 4}
_MINOR_SHARE = 2
_LEAST_SHARE = 1
# A banner below the title that takes back some of what follows.
_CORRECTION = re.compile(r"(?i)^\W*update\b|superseded|deprecated|obsolete|outdated|no longer")


def quote_learning(learning: Shown) -> tuple[Part, ...]:
    """Quote a short learning whole. Of a long one, quote its problem, its remedy and its lesson."""
    sections = drop_metadata(read_sections(learning))
    own_words = read_own_words(learning)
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
    return fill_room([_claim_in_order(section)], room)


def read_own_words(learning: Shown) -> Section:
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
    return is_paragraph and len(line) < A_SENTENCE and not re.search(r"[.:!?。：]\W*$", line)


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
        if any(_CORRECTION.search(entry.passage.source[:A_SENTENCE]) for entry in section.entries):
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
    for index in sorted(by_share[:MOST_SECTIONS]):
        if shares[index]:
            heading, role, entries = sections[index]
            quotation = Quotation(entries[:MOST_ENTRIES])
            steps = plan_by_points(quotation, role, seek_advice=not has_advice)
            claims.append(Claim(heading, quotation, steps, shares[index]))
    topics = [section.heading for section in sections if section.role is Role.TOPIC and section.heading]
    if has_advice:
        topics = [topic for topic in topics if len(topic.split()) >= FEWEST_WORDS_OF_A_POINT]
    # Where the remedy has a section of its own, the other topics matter less.
    has_remedy = any(section.role is Role.REMEDY for section in sections)
    room = min(len(" · ".join(topics)), A_SENTENCE if has_remedy else _OUTLINE_CHARACTERS)
    parts = fill_room(claims, EXCERPT_CHARACTERS - room, title)
    quoted = {part.heading for part in parts}
    return parts + _outline([topic for topic in dict.fromkeys(topics) if topic not in quoted], room)


def _claim_in_order(section: Section) -> Claim:
    quotation = Quotation(section.entries[:MOST_ENTRIES])
    return Claim(section.heading, quotation, plan_in_order(quotation), _SHARES[Role.REMEDY])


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
