"""The lessons in one message: a sentence with a cue, and the neighbours that it needs to stand alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from learning_hooks.distill.candidate import LONGEST_TEXT, Criteria, subject_words
from learning_hooks.distill.explanations import REASON, shared_cues
from learning_hooks.distill.lead_ins import without_lead_ins
from learning_hooks.distill.lesson import Cue, Lesson, prose, wanted_cue
from learning_hooks.distill.noise import is_ignored
from learning_hooks.distill.procedures import find_procedure
from learning_hooks.distill.speech import paragraphs, unquoted
from learning_hooks.distill.task_talk import is_chatter, orders_work
from learning_hooks.distill.user_cues import user_cues
from learning_hooks.prose.prescriptive import commands
from learning_hooks.secrets.mask import REDACTED

_MOST_SENTENCES = 3
_EMPTY_WORDS = subject_words(f"{REDACTED} stop instead")
_EXPLAINS = re.compile(
    r"(?i)(?:it|they|otherwise|because|that(?! said)|those|the reason|we (?:need|already))\b"
)
_CONTINUES = re.compile(
    r"(?i)(?:(?:always )?use|instead|edit|go through|prefer|the (?:fix|solution|workaround)"
    r"|(?:fix|solution|workaround)(?=:)|I(?:'ve)? (?:fixed|set|enabled|disabled|pinned|switched|moved)"
    r"|fixed (?:it )?by|to fix|this means)\b"
    r"|.{0,200}\b(?:instead|(?:fixe[sd]|solve[sd]|resolve[sd]) (?:it|this|that))\b"
)
_NEEDS_ANTECEDENT = re.compile(
    r"(?i)(?:it|they|the (?:fix|solution|workaround|trick)|this(?! repo| project| code)|that|those|these)\b"
    r"|(?:\S+ ){1,4}?(?:it|them|that|those|this)(?:[.,!]|$| (?:by|in|here|directly|again|with|to|from|is)\b)"
)
_TO_REMEMBER = re.compile(r"(?i)(?:please )?(?:remember(?: that |: )|for future reference\b).{15,}[^?]$")
_PROGRESS = re.compile(
    r"(?i)let me|I'll|I will|now\b|.{0,60}\b(?:pass(?:es|ing)?|green|works)(?: now| again)?\W*$"
)


class Message(NamedTuple):
    line: int
    speaker: str  # "the user", "the agent" or "the note"
    text: str
    reacting: bool = False  # the agent has already done something
    rebuked: bool = False  # it follows an interruption or a refused tool call
    answering: bool = False  # the agent has just asked something, so "no" is no rebuke
    error_output: str = ""  # the latest, which a lesson must not quote


def find_lessons(message: Message, criteria: Criteria) -> list[Lesson]:
    procedure = find_procedure(message.text, message.speaker) if "procedures" in criteria.look_for else None
    if procedure and not is_ignored(procedure.text, criteria):
        steps = subject_words(procedure.text)
        others = _stated_lessons(message, criteria)
        return [procedure, *(each for each in others if len(subject_words(each.text) - steps) > 2)]
    return list(_stated_lessons(message, criteria))


def _stated_lessons(message: Message, criteria: Criteria) -> Iterator[Lesson]:
    rebuked = message.rebuked
    for paragraph in paragraphs(message.text, message.error_output):
        stripped = [without_lead_ins(sentence) for sentence in paragraph]
        rebuked = rebuked or (not message.answering and any(objects for _, objects in stripped))
        sentences = [sentence for sentence, _ in stripped]
        cues = [
            _cue(paragraph, sentences, at, message._replace(rebuked=rebuked), criteria)
            for at in range(len(paragraph))
        ]
        taken = 0
        for at, cue in enumerate(cues):
            if not cue or at < taken:
                continue
            start = at - 1 if at > taken and _leans_on(paragraph[at - 1], sentences[at]) else at
            taken = _end(sentences, cues, at)
            text = prose(sentences[start:taken])
            surroundings = " ".join(paragraph[max(start - 2, 0) : taken + 2])
            if _has_substance(text, cue) and not is_ignored(text, criteria, surroundings):
                yield Lesson(text, cue)
        # An objection does not reach past the paragraph that explains it.
        rebuked = rebuked and not any(cues) and len(paragraph) < _MOST_SENTENCES


def _cue(
    spoken: list[str], sentences: list[str], at: int, message: Message, criteria: Criteria
) -> Cue | None:
    sentence = unquoted(sentences[at])
    if not sentence or len(sentence) > 2 * LONGEST_TEXT:
        return None
    explained = at + 1 < len(sentences) and bool(_EXPLAINS.match(sentences[at + 1]))
    cues = []
    if message.speaker != "the agent":
        cues = user_cues(sentence, message.rebuked, message.reacting, explained)
    if not cues and message.speaker == "the user" and _TO_REMEMBER.match(spoken[at]):
        cues = [Cue("conventions", 0.7, "the user asked to remember it")]
    if message.speaker == "the note":
        cues = [cue._replace(why="the note states it") for cue in cues if cue.signal != "corrections"]
    if not cues and not (message.speaker == "the user" and (orders_work(sentence) or is_chatter(sentence))):
        # The cue may be in the lead-in: "Root cause: ...".
        cues = shared_cues(unquoted(spoken[at]), explained or bool(REASON.search(sentence)), message.speaker)
    return wanted_cue(cues, spoken[at], criteria)


def _leans_on(previous: str, sentence: str) -> bool:
    rest, objects = without_lead_ins(previous)
    if not rest or is_chatter(rest) or (objects and rest == previous):
        return False
    is_background = not _is_order(rest) and subject_words(rest) & subject_words(sentence)
    return bool(_NEEDS_ANTECEDENT.match(sentence) or is_background)


def _end(sentences: list[str], cues: list[Cue | None], first: int) -> int:
    """Where the lesson that starts at `first` ends."""
    end = first + 1
    while end < min(len(sentences), first + _MOST_SENTENCES):
        sentence, so_far = sentences[end], " ".join(sentences[first:end])
        if is_chatter(sentence) or _PROGRESS.match(sentence) or len(so_far + sentence) >= LONGEST_TEXT - 5:
            break
        is_linked = _EXPLAINS.match(sentence) or _CONTINUES.match(sentence) or so_far.endswith(":")
        shared = len(subject_words(sentence) & subject_words(so_far))
        # A plain statement straight after a rule is nearly always its reason.
        is_reason = (
            end == first + 1 and not cues[end] and len(sentence.split()) > 3 and not _is_order(sentence)
        )
        if not (is_linked or is_reason or (shared > bool(cues[end]) and not orders_work(sentence))):
            break
        end += 1
    return end


def _is_order(sentence: str) -> bool:
    return orders_work(sentence) or commands(sentence) or bool(re.match(r"(?i)(?:I|you|anyway)\b", sentence))


def _has_substance(text: str, cue: Cue) -> bool:
    least = 4 if cue.signal in ("fixes", "workarounds") else 1
    return len(text.split()) > 1 and len(subject_words(text) - _EMPTY_WORDS) >= least
