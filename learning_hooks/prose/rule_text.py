"""Choosing the words that become a learning's rule.

An author writes a condition, an instruction and a remedy as one paragraph or list item, so that is the unit
here. A sentence that is cut out of one seldom means the same.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, takewhile
from typing import Literal, NamedTuple

from learning_hooks.core.schema import RULE_CHARACTERS, RULE_LINES
from learning_hooks.prose import prescriptive
from learning_hooks.prose.defuse import defuse
from learning_hooks.prose.own_prose import STATEMENT_CHARACTERS, Prose, Statement, read_prose
from learning_hooks.prose.sentences import blank_out_code, plain, sentences, split_bold_opening
from learning_hooks.prose.terms import terms
from learning_hooks.prose.word_lists import is_subject_word, section_kind, subject_words
from learning_hooks.secrets.mask import MASK, REDACTED
from learning_hooks.secrets.shown import Shown

_SHORTEST_STORY = 400  # bytes of prose, since a Chinese character says as much as several letters
_TREATISE = 10_000  # characters; one passage of so long a note is seldom the whole of its advice
_STATEMENTS_WEIGHED = 24  # the central lesson comes early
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
    source: Literal["rule", "section", "title"]
    strong: bool  # good enough to propose unasked
    quality: float = 0.6  # from 0 to 1: how likely a maintainer is to take it as it stands

    @property
    def instruction(self) -> str:
        """The text without the title and the occasions that we put around it."""
        if self.source != "section":
            return self.text
        return split_bold_opening(self.text)[1].partition(_OCCASIONS)[0]


class _Draft(NamedTuple):
    text: str
    is_whole: bool  # nothing that it may depend on was left out
    statement: Statement  # the first that it is made of


def rule_text(learning: Shown) -> RuleText | None:
    """Return the author's own rule, else the best that can be drafted from the text or the title."""
    own = _fit_to_limits(RuleText(learning.rule, "rule", strong=True))
    if own:
        return own._replace(strong=not flaw(own.text))
    prose = read_prose(learning)
    has_no_story = _has_no_story(learning, prose)
    drafts = list(_draft_from_sections(learning, prose, has_no_story))
    drafts += _draft_from_title(prose.title, has_no_story)
    drafts.sort(key=lambda draft: (draft.strong, draft.quality), reverse=True)
    return next(filter(None, map(_fit_to_limits, drafts)), None)


def flaw(text: str) -> str | None:
    """Say what is plainly wrong with `text` as a rule, whoever wrote it."""
    if re.search(_LINE_NUMBER, text):
        return "the rule cites a line number, which the next edit will move"
    if re.match(r"(?i)(?:this(?! (?:repo|project|codebase))|that|these|those|it|they)\b(?!-)", text):
        return "the rule does not name its subject"
    return None


def _fit_to_limits(rule: RuleText) -> RuleText | None:
    text = defuse(rule.text, flat=True)
    if not text or len(text) > RULE_CHARACTERS or len(text.splitlines()) > RULE_LINES:
        return None
    return rule._replace(text=text)


def _has_no_story(learning: Shown, prose: Prose) -> bool:
    """In a note of a few lines the instruction is the lesson, and there is no story for it to lean on."""
    size = sum(len(statement.written.encode(errors="replace")) for statement in prose.statements)
    # A longer note may tell its story in a listing, or in a paragraph that is too long to be a statement.
    return size < _SHORTEST_STORY and len(learning.document.body) <= STATEMENT_CHARACTERS


def _draft_from_title(title: str, has_no_story: bool) -> Iterator[RuleText]:
    """A title is seldom more than a caption, so it is proposed only where the note says nothing else."""
    if not prescriptive.prescribes(title) or not prescriptive.stands_alone(title) or flaw(title):
        return
    words = blank_out_code(title).split()
    capitalised = [word for word in words if word[0].isupper()]
    is_headline = len(capitalised) > 0.7 * len(words)
    is_emphatic = prescriptive.is_emphatic(title)
    if not is_emphatic and (is_headline or prescriptive.names_a_task(title)):
        return  # "Cache Layer Failures" opens with a verb too
    is_general = is_emphatic or prescriptive.has_condition(title)
    strong = is_general and not is_headline and has_no_story
    yield RuleText(_make_sentence(title), "title", strong, 0.45 if strong else 0)


def _draft_from_sections(learning: Shown, prose: Prose, has_no_story: bool) -> Iterator[RuleText]:
    subject, main_words = subject_words(prose.title), _find_main_words(prose)
    fix = " ".join(statement.written for statement in prose.by_kind["answer"][:3])
    occasions = _select_occasions(learning.applies_when)
    for kind, statements in prose.by_kind.items():
        for text, is_whole, statement in _list_drafts(statements[:_STATEMENTS_WEIGHED]):
            if flaw(text) or not (kind == "rule" or _is_standing_advice(text, has_no_story)):
                continue
            is_sound = is_whole and not (
                prescriptive.is_of_the_moment(text) or prescriptive.names_a_task(text)
            )
            is_fit = _could_be_the_rule(text, subject)
            points = _score_wording(text, subject, main_words, is_fit)
            if not is_sound:
                points -= 1
            if len(learning.document.body) > _TREATISE:
                points += _IN_A_TREATISE
            if kind == "rule":
                points += _score_place(text, statement, statements, fix)
            if has_no_story:  # the points then only choose among its own statements
                yield RuleText(text, "section", is_sound, _QUALITY_WITHOUT_STORY + points / 1000)
            elif "`" in text or len(subject_words(text) & subject) >= 2:
                strong = is_sound and is_fit and points >= _PROPOSED_FROM
                worded = _add_title(text, prose.title)
                if not prescriptive.opens_with_scope(text):
                    worded = _add_occasions(worded, occasions)
                yield RuleText(worded, "section", strong, min(max(points, 0) / _MOST_POINTS, 1))


def _find_main_words(prose: Prose) -> set[str]:
    """Return the words that the note uses most."""
    text = " ".join(statement.written for statement in prose.statements)
    commonest = (term for term, _ in Counter(terms(text)).most_common() if is_subject_word(term))
    return set(islice(commonest, _MAIN_WORDS))


def _score_place(text: str, statement: Statement, rules: list[Statement], fix: str) -> float:
    """Score a draft from a section of rules. Authors put the lesson first, and side issues later."""
    points = _AMONG_RULES
    opens_a_list = rules[0].written.endswith(":")
    if statement in rules[: 2 if opens_a_list else 1]:
        points += _LEADING
    if any(code in fix for code in text.split("`")[1::2] if code):
        points += _NAMES_THE_FIX
    return points


def _is_standing_advice(text: str, has_no_story: bool) -> bool:
    """Outside a section of rules, a bare command is a step of the one fix."""
    if re.search(r"(?i)\b(?:always|never|must|should|prefer|do not|don't)\b", text):
        return True
    return prescriptive.opens_with_scope(text) or (has_no_story and prescriptive.has_condition(text))


def _score_wording(text: str, subject: frozenset[str], main_words: set[str], is_fit: bool) -> float:
    """The weights follow how often labelled proposals with each trait could be merged as they stood."""
    words, prose = subject_words(text), blank_out_code(text)
    is_absolute = prescriptive.is_absolute(text)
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
    points = sum(weight for weight, is_present in traits if is_present)
    return points + 0.25 * min(len(words & main_words), 4)


def _could_be_the_rule(text: str, subject: frozenset[str]) -> bool:
    is_off_subject = bool(subject) and subject.isdisjoint(subject_words(text))
    is_about_a_rule = re.search(r"\b(?:CLAUDE|AGENTS)\.md", text)  # and mostly about one that is there
    return not (is_off_subject or is_about_a_rule or _is_a_bare_ban(text))


def _is_a_bare_ban(text: str) -> bool:
    """Say whether a text tells what not to do, and gives no remedy."""
    prose = blank_out_code(text)
    rest, bans = re.subn(f"{_BAN}.*?(?:[.;:] |[—–]| -+ |$)", ". ", prose)
    if not bans or " without " in prose:
        return False
    return not any(map(prescriptive.prescribes, rest.split(". ")))


def _add_title(text: str, title: str) -> str:
    """A statement takes some of its subject from the title, so that goes along unless it adds nothing."""
    subject = subject_words(title)
    if not 0 < len(subject & subject_words(text)) < len(subject) or " " not in title:
        return text
    is_private = _hides_a_value(title) or prescriptive.is_personal(title)
    is_of_finished_work = prescriptive.names_a_task(title) or re.search(r"#\d", title)
    if is_private or is_of_finished_work or flaw(title) or "*" in title:
        return text
    both = f"**{title.rstrip('.: ')}.** {text}"
    return both if len(both) <= RULE_CHARACTERS else text


def _hides_a_value(text: str) -> bool:
    return REDACTED in text or MASK in text


def _select_occasions(applies_when: list[str]) -> list[str]:
    """Return those of the first two that could stand in a rule themselves."""
    occasions = []
    for written in applies_when[:2]:
        clause = " ".join(written[:RULE_CHARACTERS].split()).rstrip(".")
        is_safe = clause == defuse(clause, flat=True) and not _hides_a_value(clause)
        if is_safe and not prescriptive.is_of_the_moment(clause):
            occasions.append(clause)
    return occasions


def _add_occasions(text: str, occasions: list[str]) -> str:
    """Add as many of them as fit."""
    for count in range(len(occasions), 0, -1):
        wording = f"{text}{_OCCASIONS}{'; or '.join(occasions[:count])}."
        if len(wording) <= RULE_CHARACTERS and not flaw(wording):
            return wording
    return text


def _list_drafts(statements: list[Statement]) -> Iterator[_Draft]:
    by_place = groupby(statements, key=lambda statement: (statement.headings, statement.lead_in))
    for (_, written), group in by_place:
        items, lead_in = list(group), plain(written)
        if not (lead_in.endswith(":") and prescriptive.is_scope(lead_in)):
            is_step = bool(lead_in) and section_kind(lead_in) != "rule"
            for draft in filter(None, map(_find_instruction, items)):
                yield draft._replace(is_whole=draft.is_whole and not is_step)
        elif not prescriptive.points_back(lead_in):
            yield from _draft_under_one_condition(lead_in, items)


def _draft_under_one_condition(lead_in: str, items: list[Statement]) -> Iterator[_Draft]:
    """A short list is one rule. The items of a longer one are a checklist, of which each is a part."""
    lines = [_add_label(item, plain(item.written)).rstrip(".;,") for item in items]
    whole = _make_sentence(f"{lead_in} {'; '.join(map(_make_clause, lines))}")
    is_short = 1 < len(lines) <= 4 and len(whole) <= _COMFORTABLE
    if is_short and all(map(prescriptive.prescribes, lines)) and _stands_alone(whole):
        has_only_clauses = not re.search(r"[.:] |:;", blank_out_code(" ".join(lines)))
        yield _Draft(whole, has_only_clauses, items[0])
        return
    for text, is_whole, item in filter(None, map(_find_instruction, items)):
        yield _Draft(_join_to_lead_in(lead_in, text), is_whole and (len(items) == 1 or "`" in text), item)


def _find_instruction(statement: Statement) -> _Draft | None:
    """Draft from the first instruction on, with what comes before unless that says when it applies."""
    said = sentences(statement.written)[:8]
    first = next((index for index, sentence in enumerate(said) if prescriptive.prescribes(sentence)), None)
    if first is None:
        return None
    starts = [first]
    if first > 0 and not prescriptive.opens_with_scope(said[first]):
        starts = [0, first]
    for start in starts:
        kept = _keep_what_helps(said[start : first + 1], said[first + 1 :])
        text = " ".join(kept)
        if start == 0 and not prescriptive.opens_with_scope(text):
            text = _add_label(statement, text)
        text = _make_sentence(text)
        if not _stands_alone(text) or len(text) > RULE_CHARACTERS:
            continue
        leans_on_the_start = start > 0 and not prescriptive.opens_with_scope(text)
        completes_the_label = bool(statement.label) and first > start and said[0][0].islower()
        leans = leans_on_the_start or completes_the_label or re.match(_BARE_INSTEAD, blank_out_code(text))
        loses_something = any(map(_is_needed, said[start + len(kept) :]))
        return _Draft(text, not leans and not loses_something and first - start <= 1, statement)
    return None


def _keep_what_helps(up_to_instruction: list[str], following: list[str]) -> list[str]:
    """Add the sentences after an instruction, as far as they are needed and there is room."""
    kept = [*up_to_instruction, *takewhile(_may_follow, following)]
    while len(kept) > len(up_to_instruction) and (len(" ".join(kept)) > _COMFORTABLE or _is_spare(kept)):
        kept.pop()
    return kept


def _is_needed(sentence: str) -> bool:
    return prescriptive.prescribes(sentence) or prescriptive.qualifies(sentence)


def _is_spare(kept: list[str]) -> bool:
    """Say whether the last sentence only explains an instruction that is clear without it."""
    return not _is_needed(kept[-1]) and len(" ".join(kept[:-1])) > _TERSE


def _may_follow(sentence: str) -> bool:
    is_complete = re.search(r"\w", sentence) and not sentence.endswith((":", "："))
    return bool(is_complete) and not prescriptive.is_of_the_moment(sentence)


def _stands_alone(text: str) -> bool:
    """A later sentence may open by pointing at the one before it."""
    return prescriptive.stands_alone(re.sub(r"([.;] )(?:This|These|That|Those)\b", r"\1Doing", text))


def _add_label(statement: Statement, text: str) -> str:
    """Put the label back, unless it is one word or names a section, which explains nothing."""
    if " " in statement.label and section_kind(statement.label) == "other":
        return f"{statement.label}: {text}"
    return text


def _join_to_lead_in(lead_in: str, text: str) -> str:
    """Make "When X, do Y" of "When X:" and "Do Y"."""
    if prescriptive.commands(text):
        return f"{lead_in.rstrip(': ')}, {_make_clause(text)}"
    return f"{lead_in} {text}"


def _make_clause(text: str) -> str:
    if re.match(r"[A-Z][a-z']+ ", text) and prescriptive.commands(text):
        return text[0].lower() + text[1:]
    return text


def _make_sentence(text: str) -> str:
    # A name such as npm keeps its case.
    if re.match(r"[a-z']+,? ", text) and (prescriptive.commands(text) or not subject_words(text.split()[0])):
        text = text[0].upper() + text[1:]
    if re.search(r"[A-Za-z0-9`)]$|\w[\"”]$", text) and not text.endswith(".)"):
        text += "."
    return text
