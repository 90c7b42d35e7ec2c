"""A lesson as it was found, and its wording as a candidate."""

import re
from typing import NamedTuple

from learning_hooks.distill.candidate import LONGEST_TEXT, LONGEST_TOPIC, Candidate, Criteria
from learning_hooks.distill.conventions import CRAFT
from learning_hooks.prose.word_lists import VERBS

_CATEGORIES = {
    "corrections": "human-nudges",
    "fixes": "technical-gotchas",
    "workarounds": "technical-gotchas",
    "decisions": "product-decisions",
}
# Other first words may be names, whose case matters: `pnpm`, `qmd`.
_PLAIN_OPENING = re.compile(
    r"(?:an?|the|we|i|you|our|all|any|every|each|in|on|for|to|if|when|whenever|before|after|always|never|don"
    r"|do|there|this|that|it|new|only|no|let|from|\w{3,20}(?:tions|ments|ers|ests|ing))[ ']"
)


class Cue(NamedTuple):
    signal: str
    confidence: float
    why: str


class Lesson(NamedTuple):
    text: str
    cue: Cue
    topic: str = ""  # else taken from the text

    def candidate(self, where: str) -> Candidate:
        signal, confidence, why = self.cue
        text = _fitted(_capitalised(self.text), LONGEST_TEXT)
        return Candidate(
            text,
            _topic(self.topic) or _topic(text) or _fitted(text, LONGEST_TOPIC),
            _CATEGORIES.get(signal, "patterns"),
            "skill" if signal == "procedures" else "learning",
            signal,
            confidence,
            (f"{where}: {why}",),
        )


def wanted_cue(cues: list[Cue], sentence: str, criteria: Criteria) -> Cue | None:
    """The first of the cues that is looked for, else a configured phrase in the sentence."""
    if cue := next((cue for cue in cues if cue.signal in criteria.look_for), None):
        return cue
    phrase = criteria.sought_phrase(sentence)
    return Cue(phrase, 0.6, "has a phrase from `look_for`") if phrase else None


def prose(sentences: list[str]) -> str:
    """The sentences as one line, each with a capital and a stop."""
    parts = [_capitalised(part) for sentence in sentences if (part := sentence.strip().rstrip(" ,;:!"))]
    return " ".join(part if part.endswith((".", "?", "…", '."')) else f"{part}." for part in parts)


def _capitalised(text: str) -> str:
    return (
        text[0].upper() + text[1:]
        if _PLAIN_OPENING.match(text) or re.match(rf"{CRAFT} ", text) or _opens_with_verb(text)
        else text
    )


def _opens_with_verb(text: str) -> bool:
    is_program = re.match(r"make (?!sure)|go (?!through)", text)
    return text.partition(" ")[0] in VERBS and not is_program


def _topic(text: str) -> str:
    topic = re.split(r"(?<!e\.g)(?<!i\.e)\. |\n", text)[0]
    if len(topic) > LONGEST_TOPIC:
        pause = re.compile(r"[,;:] | (?:[-–—]|because|since|so|which|otherwise) | \(").search(topic, 25)
        topic = topic[: pause.start()] if pause else topic
    return _fitted(_capitalised(topic.rstrip(".: ")), LONGEST_TOPIC)


def _fitted(text: str, limit: int) -> str:
    """Cut after a sentence if that keeps enough, else between words."""
    if len(text) <= limit:
        return text
    stop = text.rfind(". ", limit // 3, limit)
    if stop >= 0:
        return text[: stop + 1]
    cut = text[: limit - 2].rpartition(" ")[0] or text[: limit - 2]
    return f"{cut.rstrip(' ,;:')}…{'`' * (cut.count('`') % 2)}"
