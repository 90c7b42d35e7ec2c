"""A learning's lesson: the line that is shown beside its title. The title alone beats a side remark."""

import re
from collections.abc import Iterator
from itertools import islice

from learning_hooks.prose.defuse import defused
from learning_hooks.prose.sentences import (
    BODY_CHARACTERS,
    Passage,
    Prose,
    blanked_code,
    read_prose,
    sentences,
)
from learning_hooks.prose.word_lists import is_incident, subject_words
from learning_hooks.secrets.shown import Shown

_OWN_CHARACTERS = 500
_CHARACTERS = 400
_COMPARED = 200
_SHORT = 100  # characters; a sentence no longer than this takes the next along
_TERSE = 130  # a shorter item of a list is mostly one tip among the others
_PASSAGES_WEIGHED = 3  # of each section: the central lesson comes early
_HALF, _MOST = 0.5, 0.7  # of the title's words
# Under these the author says that the one lesson follows, as `capture` does.
_THE_LESSON = r"(?i)\W*(?:the |key |core )*(?:insight|lesson(?: learned)?|learning|rule|takeaway|tl;?dr)\W*"
_ENUMERATOR = r"(?<!\S)\(\w\)"  # "step (d)" is one of a list that the reader cannot see


def lesson(learning: Shown) -> str:
    """The author's own words for it, else a passage on the subject of the title, else nothing."""
    if learning.rule:
        return _cut(learning.rule)
    own = learning.read("description") or learning.read("summary")
    if own and not _is_a_copy(own, learning) and not (learning.is_long and _misses_the_point(own)):
        return _cut(own)
    prose = read_prose(learning)
    title = subject_words(prose.title or learning.topic)
    found = _all_it_says(prose) if learning.is_brief else ""
    found = found or max(_candidates(learning, prose, title), default=(0, ""))[1]
    return defused(found) if subject_words(found) - title else ""


def _misses_the_point(summary: str) -> bool:
    """That of a long note often lists its contents or the work done, or is cut off before its conclusion."""
    from learning_hooks.prose.prescriptive import is_a_caption

    return len(summary) > _OWN_CHARACTERS or summary.endswith(("...", "…")) or is_a_caption(summary)


def _is_a_copy(summary: str, learning: Shown) -> bool:
    """Tools fill that key with the title, or with the first words about the problem."""
    said = _letters(summary[:_COMPARED])
    if said == _letters(learning.topic[:_COMPARED]):
        return True
    body = learning.document.body[:BODY_CHARACTERS]
    headings = (each for each in re.finditer(r"(?m)^#+ +(.*)", body) if is_incident(each[1]))
    starts = (each.end() for each in islice(headings, 3))
    return bool(said) and any(_letters(body[at : at + 2 * _COMPARED]).startswith(said) for at in starts)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _all_it_says(prose: Prose) -> str:
    """A note of one short paragraph is its own lesson, but a lone word is not."""
    text = _whole(prose.passages[0], _OWN_CHARACTERS) if len(prose.passages) == 1 else ""
    return "" if text.isascii() and " " not in text else text


def _whole(passage: Passage, limit: int = _CHARACTERS) -> str:
    text = " ".join(sentences(passage.written))
    return text if len(text) <= limit and not text.endswith((":", "：")) else ""


def _candidates(learning: Shown, prose: Prose, title: set[str]) -> Iterator[tuple[float, str]]:
    # Imported late: the agent hook seldom gets this far, and the import would add a seventh to its time.
    from learning_hooks.prose.prescriptive import prescribes, stands_alone

    # A note that closes each of its parts with "Rule:" has no one lesson.
    labelled = [passage for passage in prose.passages if re.fullmatch(_THE_LESSON, passage.label)]
    for kind, at, passage, is_alone in _leading_passages(prose):
        first, second = [*sentences(passage.written), "", ""][:2]
        if passage.lead_in or len(first) > _CHARACTERS or not stands_alone(first):
            continue
        if re.search(_ENUMERATOR, blanked_code(first)):
            continue
        both = f"{first} {second}"
        text = both if second and len(first) <= _SHORT and len(both) <= 250 and stands_alone(both) else first
        words = subject_words(text)
        shared = len(words & title)
        share = shared / max(len(title), 1)
        is_headed = at == 0 and any(re.fullmatch(_THE_LESSON, name) for name in passage.headings[-1:])
        is_central = learning.is_brief or (len(passage.headings) < 2 and share >= _HALF)
        if is_headed or (labelled == [passage] and is_central):
            is_on_subject = share >= _HALF if learning.is_long else shared or is_alone
            if is_on_subject and (whole := _whole(passage) or text * prescribes(text)):
                yield 1 + share - at / 10, whole
        elif kind and shared >= 2 and len(words) >= 5 and len(passage.headings) < 2 and prescribes(first):
            is_a_tip = at or (kind == "rule" and not is_alone and len(text) <= _TERSE)
            needed = _MOST if is_a_tip else _HALF
            leans = kind == "answer" and len(_things_taken_as_known(text, title)) > 1
            if share >= needed and not leans and not _is_about_testing(words - title):
                yield share - needed, text


def _leading_passages(prose: Prose) -> Iterator[tuple[str, int, Passage, bool]]:
    """Each with the kind of its section, its place there, and whether it is all that the section says."""
    for kind, passages in prose.by_kind.items():
        sections: dict[tuple[str, ...], list[Passage]] = {}
        for passage in passages:
            sections.setdefault(passage.headings, []).append(passage)
        for section in sections.values():
            for at, passage in enumerate(section[:_PASSAGES_WEIGHED]):
                yield kind, at, passage, len(section) == 1


def _things_taken_as_known(text: str, title: set[str]) -> list[str]:
    """Each "the ..." that the title does not explain. The account of the problem brought those in."""
    things = re.findall(r"\b[Tt]he ([A-Za-z-]+)", blanked_code(text))
    return [thing for thing in things if title.isdisjoint(subject_words(thing))]


def _is_about_testing(words: set[str]) -> bool:
    """Nearly every note adds how to test for its fault, in the words of its title."""
    return not words.isdisjoint(("test", "assert"))


def _cut(text: str) -> str:
    """A cut is marked, so that no one takes the rest for the whole."""
    line = " ".join(defused(text[: 4 * _OWN_CHARACTERS]).split())
    if len(line) > _OWN_CHARACTERS:
        # At a space outside code, if there is one.
        end = blanked_code(line).rfind(" ", _CHARACTERS // 2, _CHARACTERS)
        line = line[: end if end > 0 else _CHARACTERS - 1].rstrip(",;: ") + "…"
    return defused(line)
