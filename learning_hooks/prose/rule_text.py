"""Choosing the words that become a learning's rule.

An author writes a condition, an instruction and a remedy as one paragraph or list item, so that is the unit
here. A sentence that is cut out of one seldom means the same.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from learning_hooks.core.schema import RULE_CHARACTERS, RULE_LINES
from learning_hooks.prose import prescriptive
from learning_hooks.prose.defuse import defused
from learning_hooks.prose.own_prose import STATEMENT_CHARACTERS, Prose, Statement, read_prose
from learning_hooks.prose.sentences import blanked_code, plain, sentences, split_bold_opening
from learning_hooks.prose.terms import terms
from learning_hooks.prose.word_lists import section_kind, subject_words
from learning_hooks.secrets.mask import MASK, REDACTED
from learning_hooks.secrets.shown import Shown

_SHORTEST_STORY = 400  # bytes of prose, since a Chinese character says as much as several letters
_TREATISE = 10_000  # characters; one passage of so long a note is seldom the whole of its advice
_PASSAGES_WEIGHED = 24  # the central lesson comes early
_COMFORTABLE = 360  # characters
_TERSE = 120  # a shorter instruction gains by the reason that follows it
_AMONG_RULES, _LEADING = 1.1, 0.3  # points for standing in a section of rules, and first in it
_NAMES_THE_FIX = 0.6  # if it quotes code that the solution quotes too
_IN_A_TREATISE = -0.5
_PROPOSED_FROM, _MOST_POINTS = 2.9, 5
_QUALITY_WITHOUT_STORY = 0.6
_MAIN_WORDS = 8
_OCCASIONS = " Applies when: "
_LINE_NUMBER = (
    r"(?i)\w\.(?!(?:com|org|net|io|dev|local|test):)[a-z]{1,5}`?(?::|#L)\d+\b"  # but not a host's port
    r"|\blines? ~?\d+\b(?! (?:char|col))|\bL\d\d+\b"
)
# "Use Y instead", with no word of what it replaces.
_BARE_INSTEAD = r"(?i)(?:(?!\b(?:not|never|avoid)\b|n['’]t|\. ).)*\binstead\b(?! of)"
_SUBSTITUTION = r"`.*(?:instead of|rather than| not| over|[Nn]ever) (?:\w+ )?`"  # of one name for another
_BAN = r"(?i)(?:^|[,:] )(?:do not|don['’]t|never|avoid)\b"


class RuleText(NamedTuple):
    text: str  # defused; 1-3 lines, at most 500 characters
    source: str  # "rule", "section" or "title"
    strong: bool  # good enough to propose unasked
    quality: float = 0.6  # from 0 to 1: how likely a maintainer is to take it as it stands

    @property
    def instruction(self) -> str:
        """Without the title and the occasions that we put around it."""
        own = split_bold_opening(self.text)[1].partition(_OCCASIONS)[0]
        return own if self.source == "section" else self.text


class _Draft(NamedTuple):
    text: str
    is_whole: bool  # nothing that it may depend on was left out
    passage: Statement  # the first that it is made of


def rule_text(learning: Shown) -> RuleText | None:
    if own := _within_limits(RuleText(learning.rule, "rule", True)):
        return own._replace(strong=not flaw(own.text))
    prose = read_prose(learning)
    has_no_story = _has_no_story(learning, prose)
    drafts = [*_from_sections(learning, prose, has_no_story), *_from_title(prose.title, has_no_story)]
    found = filter(None, map(_within_limits, drafts))
    return max(found, key=lambda each: (each.strong, each.quality), default=None)


def flaw(text: str) -> str | None:
    """What is plainly wrong with `text` as a rule, whoever wrote it."""
    if re.search(_LINE_NUMBER, text):
        return "the rule cites a line number, which the next edit will move"
    if re.match(r"(?i)(?:this(?! (?:repo|project|codebase))|that|these|those|it|they)\b(?!-)", text):
        return "the rule does not name its subject"
    return None


def _within_limits(found: RuleText) -> RuleText | None:
    text = defused(found.text, flat=True)
    fits = 0 < len(text) <= RULE_CHARACTERS and len(text.splitlines()) <= RULE_LINES
    return found._replace(text=text) if fits else None


def _has_no_story(learning: Shown, prose: Prose) -> bool:
    """In a note of a few lines the instruction is the lesson, and there is no story for it to lean on."""
    written = sum(len(each.written.encode(errors="replace")) for each in prose.statements)
    # A longer note may tell its story in a listing, or in a paragraph that is too long to be a passage.
    return written < _SHORTEST_STORY and len(learning.document.body) <= STATEMENT_CHARACTERS


def _from_title(title: str, has_no_story: bool) -> Iterator[RuleText]:
    """A title is seldom more than a caption, so it is proposed only where the note says nothing else."""
    if not prescriptive.prescribes(title) or not prescriptive.stands_alone(title) or flaw(title):
        return
    words = blanked_code(title).split()
    is_headline = sum(word[0].isupper() for word in words) > 0.7 * len(words)
    is_emphatic = prescriptive.is_emphatic(title)
    if not is_emphatic and (is_headline or prescriptive.names_a_task(title)):
        return  # "Cache Layer Failures" opens with a verb too
    is_general = is_emphatic or prescriptive.has_condition(title)
    strong = is_general and not is_headline and has_no_story
    yield RuleText(_as_sentence(title), "title", strong, 0.45 if strong else 0)


def _from_sections(learning: Shown, prose: Prose, has_no_story: bool) -> Iterator[RuleText]:
    subject, main = subject_words(prose.title), _main_words(prose)
    fix = " ".join(passage.written for passage in prose.by_kind["answer"][:3])
    clauses = _occasion_clauses(learning.applies_when)
    is_a_treatise = len(learning.document.body) > _TREATISE
    for kind, passages in prose.by_kind.items():
        for text, is_whole, passage in _drafts(passages[:_PASSAGES_WEIGHED]):
            if flaw(text) or not (kind == "rule" or _is_standing_advice(text, has_no_story)):
                continue
            is_sound = (
                is_whole and not prescriptive.is_of_the_moment(text) and not prescriptive.names_a_task(text)
            )
            is_fit = _could_be_the_rule(text, subject)
            points = _points(text, subject, main, is_fit) - (not is_sound) + _IN_A_TREATISE * is_a_treatise
            if kind == "rule":
                names_the_fix = any(code in fix for code in text.split("`")[1::2] if code)
                points += _AMONG_RULES + _LEADING * _leads(passage, passages) + _NAMES_THE_FIX * names_the_fix
            if has_no_story:  # where the points only choose among its own passages
                yield RuleText(text, "section", is_sound, _QUALITY_WITHOUT_STORY + points / 1000)
            elif "`" in text or len(subject_words(text) & subject) >= 2:
                strong = is_sound and is_fit and points >= _PROPOSED_FROM
                worded = _under_title(text, prose.title)
                worded = worded if prescriptive.opens_with_scope(text) else _with_occasions(worded, clauses)
                yield RuleText(worded, "section", strong, min(max(points, 0) / _MOST_POINTS, 1))


def _main_words(prose: Prose) -> set[str]:
    """Those that the note uses most."""
    text = " ".join(passage.written for passage in prose.statements)
    words = subject_words(text)
    return {word for word, _ in Counter(filter(words.__contains__, terms(text))).most_common(_MAIN_WORDS)}


def _leads(passage: Statement, passages: list[Statement]) -> bool:
    """Authors put the lesson first. What follows it is mostly about tests and side issues."""
    opens_a_list = passages[0].written.endswith(":")
    return passage in passages[: 2 if opens_a_list else 1]


def _is_standing_advice(text: str, has_no_story: bool) -> bool:
    """Outside a section of rules, a bare command is a step of the one fix."""
    marked = re.search(r"(?i)\b(?:always|never|must|should|prefer|do not|don't)\b", text)
    return (
        bool(marked)
        or prescriptive.opens_with_scope(text)
        or (has_no_story and prescriptive.has_condition(text))
    )


def _points(text: str, subject: set[str], main: set[str], is_fit: bool) -> float:
    """The weights follow how often labelled proposals with each trait could be merged as they stood."""
    words, prose, is_absolute = subject_words(text), blanked_code(text), prescriptive.is_absolute(text)
    traits = (
        (1.1, re.search(_SUBSTITUTION, prose)),
        (0.9, is_absolute),
        (0.5, not is_absolute and re.search(_BAN, prose)),
        (0.4, prescriptive.opens_with_scope(text)),
        (0.2, prescriptive.has_condition(text)),
        (-0.4, len(text) < _TERSE),
        (-0.2, "`" not in text),
        (-0.4, len(subject & words) < 0.3 * len(subject)),  # perhaps a side remark
        (-1, not is_fit),
    )
    return sum(weight for weight, found in traits if found) + 0.25 * min(len(words & main), 4)


def _could_be_the_rule(text: str, subject: set[str]) -> bool:
    is_off_subject = bool(subject) and subject.isdisjoint(subject_words(text))
    is_about_a_rule = re.search(r"\b(?:CLAUDE|AGENTS)\.md", text)  # and mostly about one that is there
    return not (is_off_subject or is_about_a_rule or _is_a_bare_ban(text))


def _is_a_bare_ban(text: str) -> bool:
    """It says what not to do, and gives no remedy."""
    prose = blanked_code(text)
    rest, bans = re.subn(f"{_BAN}.*?(?:[.;:] |[—–]| -+ |$)", ". ", prose)
    return bool(bans) and " without " not in prose and not any(map(prescriptive.prescribes, rest.split(". ")))


def _under_title(text: str, title: str) -> str:
    """A passage takes some of its subject from the title, so that goes along unless it adds nothing."""
    subject = subject_words(title)
    if not 0 < len(subject & subject_words(text)) < len(subject) or " " not in title:
        return text
    is_private = _hides_a_value(title) or prescriptive.is_personal(title)
    is_of_finished_work = prescriptive.names_a_task(title) or re.search(r"#\d", title)
    if is_private or is_of_finished_work or flaw(title):
        return text
    both = f"**{title.rstrip('.: ')}.** {text}"
    return both if len(both) <= RULE_CHARACTERS and "*" not in title else text


def _hides_a_value(text: str) -> bool:
    return REDACTED in text or MASK in text


def _occasion_clauses(occasions: list[str]) -> list[str]:
    """Those of the first two under `applies_when` that could stand in a rule themselves."""
    clauses = (" ".join(each[:RULE_CHARACTERS].split()).rstrip(".") for each in occasions[:2])
    return [
        each
        for each in clauses
        if each == defused(each, flat=True)
        and not (prescriptive.is_of_the_moment(each) or _hides_a_value(each))
    ]


def _with_occasions(text: str, clauses: list[str]) -> str:
    """As many of them as fit."""
    wordings = (f"{text}{_OCCASIONS}{'; or '.join(clauses[:count])}." for count in range(len(clauses), 0, -1))
    return next((each for each in wordings if len(each) <= RULE_CHARACTERS and not flaw(each)), text)


def _drafts(passages: list[Statement]) -> Iterator[_Draft]:
    for (_, written), group in groupby(passages, key=lambda each: (each.headings, each.lead_in)):
        items, lead_in = list(group), plain(written)
        if not (lead_in.endswith(":") and prescriptive.is_scope(lead_in)):
            is_step = bool(lead_in) and section_kind(lead_in) != "rule"
            for draft in filter(None, map(_instruction, items)):
                yield draft._replace(is_whole=draft.is_whole and not is_step)
        elif not prescriptive.points_back(lead_in):
            yield from _under_one_condition(lead_in, items)


def _under_one_condition(lead_in: str, items: list[Statement]) -> Iterator[_Draft]:
    """A short list is one rule. The items of a longer one are a checklist, of which each is a part."""
    lines = [_labelled(each, plain(each.written)).rstrip(".;,") for each in items]
    whole = _as_sentence(f"{lead_in} {'; '.join(map(_as_clause, lines))}")
    if (
        1 < len(lines) <= 4
        and len(whole) <= _COMFORTABLE
        and all(map(prescriptive.prescribes, lines))
        and _stands_alone(whole)
    ):
        yield _Draft(whole, not re.search(r"[.:] |:;", blanked_code(" ".join(lines))), items[0])
        return
    for text, is_whole, item in filter(None, map(_instruction, items)):
        yield _Draft(_joined(lead_in, text), is_whole and (len(items) == 1 or "`" in text), item)


def _instruction(passage: Statement) -> _Draft | None:
    """From the passage's first instruction on, with what comes before unless that says when it applies."""
    said = sentences(passage.written)[:8]
    first = next((at for at, each in enumerate(said) if prescriptive.prescribes(each)), None)
    if first is None:
        return None
    starts = [first] if first and prescriptive.opens_with_scope(said[first]) else dict.fromkeys([0, first])
    for start in starts:
        kept = [*said[start : first + 1], *takewhile(_may_follow, said[first + 1 :])]
        while len(kept) > first - start + 1 and (len(" ".join(kept)) > _COMFORTABLE or _is_spare(kept)):
            kept.pop()
        text = " ".join(kept)
        text = _as_sentence(
            text if start or prescriptive.opens_with_scope(text) else _labelled(passage, text)
        )
        if _stands_alone(text) and len(text) <= RULE_CHARACTERS:
            cut = said[start + len(kept) :]
            leans = start > 0 and not prescriptive.opens_with_scope(text)
            leans |= bool(re.match(_BARE_INSTEAD, blanked_code(text)))
            leans |= bool(passage.label and first > start and said[0][0].islower())  # it completes the label
            return _Draft(text, not any(map(_is_needed, cut)) and not leans and first - start <= 1, passage)
    return None


def _is_needed(sentence: str) -> bool:
    return prescriptive.prescribes(sentence) or prescriptive.qualifies(sentence)


def _is_spare(kept: list[str]) -> bool:
    """Whether the last sentence only explains an instruction that is clear without it."""
    return not _is_needed(kept[-1]) and len(" ".join(kept[:-1])) > _TERSE


def _may_follow(sentence: str) -> bool:
    is_complete = re.search(r"\w", sentence) and not sentence.endswith((":", "："))
    return bool(is_complete) and not prescriptive.is_of_the_moment(sentence)


def _stands_alone(text: str) -> bool:
    """A later sentence may open by pointing at the one before it."""
    return prescriptive.stands_alone(re.sub(r"([.;] )(?:This|These|That|Those)\b", r"\1Doing", text))


def _labelled(passage: Statement, text: str) -> str:
    """A label of one word explains nothing outside its list."""
    return f"{passage.label}: {text}" if " " in passage.label and not section_kind(passage.label) else text


def _joined(lead_in: str, text: str) -> str:
    """ "When X:" and "Do Y" read as "When X, do Y"."""
    return (
        f"{lead_in.rstrip(': ')}, {_as_clause(text)}" if prescriptive.commands(text) else f"{lead_in} {text}"
    )


def _as_clause(text: str) -> str:
    return (
        text[0].lower() + text[1:]
        if re.match(r"[A-Z][a-z']+ ", text) and prescriptive.commands(text)
        else text
    )


def _as_sentence(text: str) -> str:
    # A name such as npm keeps its case.
    if re.match(r"[a-z']+,? ", text) and (prescriptive.commands(text) or not subject_words(text.split()[0])):
        text = text[0].upper() + text[1:]
    return f"{text}." if re.search(r"[A-Za-z0-9`)]$|\w[\"”]$", text) and text[-2:] != ".)" else text
