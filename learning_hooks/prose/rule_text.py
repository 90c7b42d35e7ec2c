"""Choosing the words that stand for a learning."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.core.schema import RULE_CHARACTERS, RULE_LINES
from learning_hooks.prose import prescriptive, word_lists
from learning_hooks.prose.defuse import defused
from learning_hooks.prose.sentences import Passage, Prose, blanked_code, plain, read_prose, sentences
from learning_hooks.prose.word_lists import section_kind, subject_words
from learning_hooks.secrets.shown import Shown

_LESSON_CHARACTERS = 240
_BRIEF_NOTE = 400  # characters of prose
_PASSAGES_WEIGHED = 24  # the central lesson comes early


class RuleText(NamedTuple):
    text: str  # defused; 1-3 lines, at most 500 characters
    source: str  # "rule", "section" or "title"
    strong: bool  # good enough to propose unasked
    quality: float = 0


class _Candidate(NamedTuple):
    strong: bool
    usable: bool  # as a rule, for a person who names the learning
    score: float
    text: str


def rule_text(learning: Shown) -> RuleText | None:
    if own := _own_rule(learning):
        return own
    prose = read_prose(learning)
    return _best(_from_sections(prose), _from_title(prose))


def flaw(text: str) -> str | None:
    """What is plainly wrong with `text` as a rule, whoever wrote it."""
    if re.search(r"(?i)\w\.[a-z]{1,5}`?(?::|#L)\d+\b|\blines? ~?\d+\b|\bL\d\d+\b", text):
        return "the rule cites a line number, which the next edit will move"
    if re.match(r"(?i)(?:this(?! (?:repo|project|codebase))|that|these|those|it|they)\b(?!-)", text):
        return "the rule does not name its subject"
    return None


def _own_rule(learning: Shown) -> RuleText | None:
    return _within_limits(learning.rule, "rule", strong=True)


def _within_limits(written: str, source: str, strong: bool) -> RuleText | None:
    text = defused(written, flat=True)
    fits = 0 < len(text) <= RULE_CHARACTERS and len(text.splitlines()) <= RULE_LINES
    return RuleText(text, source, strong) if fits else None


def _best(*texts: RuleText | None) -> RuleText | None:
    return max(filter(None, texts), key=lambda text: text.strong, default=None)


def _from_title(prose: Prose) -> RuleText | None:
    title = prose.title
    if not prescriptive.prescribes(title) or not prescriptive.stands_alone(title):
        return None
    words = blanked_code(title).split()
    is_emphatic = prescriptive.is_emphatic(title)
    if words[0].lower() in word_lists.TASK_VERBS and not is_emphatic and "every" not in words:
        return None  # names a piece of work
    is_headline = sum(word[0].isupper() for word in words) > 0.7 * len(words)
    if is_headline and not is_emphatic and not prescriptive.has_condition(title):
        return None  # names a subject whose first word is also a verb: "Cache Layer Failures"
    is_whole_note = not any(prose.by_kind.values())
    if prescriptive.commands(title):
        is_general = (is_emphatic or prescriptive.has_condition(title)) and (is_whole_note or len(words) > 5)
    else:  # "X should Y" over a longer text tends to name a design, not to instruct
        if "should" in words and not _is_brief(prose):
            return None
        is_general = "must" in words and (is_whole_note or "`" in title)
    strong = is_general and not is_headline and not prescriptive.doubts(title)
    return _within_limits(_as_sentence(title), "title", strong)


def _is_brief(prose: Prose) -> bool:
    return sum(len(passage.written) for found in prose.by_kind.values() for passage in found) < _BRIEF_NOTE


def _from_sections(prose: Prose, as_rule: bool = True) -> RuleText | None:
    subject, is_brief = subject_words(prose.title), _is_brief(prose)
    for kind, found in prose.by_kind.items():
        candidates = [
            _weighed(text, leans, kind, subject, at, is_brief)
            for at, passage in enumerate(found[:_PASSAGES_WEIGHED])
            for text, leans in _instructions(passage)
            if kind == "rule" or _is_standing_advice(text) or (is_brief and prescriptive.has_condition(text))
        ]
        for candidate in sorted(candidates, reverse=True):
            text = _within_limits(candidate.text, "section", candidate.strong)
            if text and (candidate.usable or not as_rule):
                return text
    return None


def _is_standing_advice(text: str) -> bool:
    """Outside a section of rules, a bare command is a step of the one fix."""
    marked = re.search(r"(?i)\b(?:always|never|must|should|prefer|do not|don't)\b", text)
    return bool(marked) or prescriptive.opens_with_scope(text)


def _instructions(passage: Passage) -> Iterator[tuple[str, bool]]:
    """Texts that prescribe and stand alone, each with whether it may lean on words that were left out."""
    said = sentences(passage.written)[:6]
    lead_in = plain(passage.lead_in)
    prefix = f"{lead_in} " if lead_in.endswith(":") and prescriptive.is_scope(lead_in) else ""
    is_step = bool(lead_in) and not prefix and section_kind(lead_in) != "rule"
    if (
        passage.label
        and not section_kind(passage.label)
        and not prescriptive.opens_with_scope(passage.written)
    ):
        prefix, is_step = f"{passage.label}: ", is_step or bool(prefix) or len(passage.label.split()) < 3
    for at, sentence in enumerate(said):
        if len(sentence) > RULE_CHARACTERS or not prescriptive.prescribes(sentence):
            continue
        text = sentence
        if at + 1 < len(said) and _completes(said[at + 1], sentence):
            text = f"{sentence} {said[at + 1]}"
        leans = (at > 0 or is_step) and not prescriptive.opens_with_scope(sentence)
        is_one_of_a_set = bool(prefix) and " the " in text and "`" not in text
        options = [(text, leans or is_one_of_a_set)]
        if leans and at == 1 and not prescriptive.prescribes(said[0]):
            # The fact, then what to do about it. "The ..." is a fact of the story, not of the subject.
            options.append((f"{said[0]} {sentence}", is_step or said[0].startswith("The ")))
        for text, leans in options:
            if prescriptive.stands_alone(text) and not prescriptive.points_back(prefix):
                scoped = _as_sentence(_joined(prefix, text))
                is_sound = not prefix or prescriptive.stands_alone(scoped)
                yield (scoped, leans) if is_sound else (_as_sentence(text), True)


def _joined(prefix: str, text: str) -> str:
    """ "When X:" and "Do Y" read as "When X, do Y"."""
    if prescriptive.is_scope(prefix) and text.partition(" ")[0].lower() in word_lists.VERBS:
        return f"{prefix.rstrip(': ')}, {text[0].lower()}{text[1:]}"
    return prefix + text


def _completes(following: str, sentence: str) -> bool:
    """Whether `sentence` would mislead, or say too little, without the one after it."""
    if len(sentence) + len(following) > 400 or following.endswith(":") or not re.search(r"\w", following):
        return False
    if re.match(r"Instead|Otherwise|But|However|Unless|Except|The (?:only )?exception", following):
        return True
    is_ban = re.search(r"(?i)(?:^|, )(?:do not|don't|never|avoid)\b", sentence)
    needs_more = len(sentence.split()) < 10 or (is_ban and prescriptive.commands(following))
    both = f"{sentence} {following}"
    return bool(needs_more) and prescriptive.stands_alone(both) and not prescriptive.doubts(following)


def _weighed(
    text: str, leans: bool, kind: str, subject: set[str], position: int, is_brief: bool
) -> _Candidate:
    shared = len(subject_words(text) & subject - word_lists.BLAND_STEMS)
    doubts = prescriptive.doubts(text, has_story=not is_brief) + leans
    is_exact = "`" in text and bool(re.search(r"(?:^|, )(?:[Aa]lways|[Nn]ever) ", text))
    is_central = is_exact or shared >= min(1 if "`" in text else 2, len(subject) // 3)
    is_specific = prescriptive.is_specific(text)
    strong = kind == "rule" and not doubts and is_central and is_specific
    cues = (prescriptive.names_something, prescriptive.has_condition, prescriptive.is_emphatic)
    # In a note of a few lines the instruction is the lesson, and there is no story for it to lean on.
    strong = strong or (is_brief and not doubts and (kind == "rule" or any(cue(text) for cue in cues)))
    score = min(shared, 5) + sum(cue(text) for cue in cues) - 2 * doubts
    says_enough = is_specific or (prescriptive.opens_with_scope(text) and len(text) > 90)
    return _Candidate(
        strong,
        strong or is_brief or (says_enough and not doubts),
        score - 0.4 * min(position, 6) - len(text) / 300,
        text,
    )


def _as_sentence(text: str) -> str:
    first = text.partition(" ")[0].rstrip(",")
    # Only a word of grammar is capitalised; a name such as `npm` keeps its case.
    if first in word_lists.FILLERS or (first.isalpha() and first.islower() and prescriptive.commands(text)):
        text = text[0].upper() + text[1:]
    return f"{text}." if re.search(r"[A-Za-z0-9`)]$|\w[\"”]$", text) and text[-2:] != ".)" else text
