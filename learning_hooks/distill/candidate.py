"""A proposed learning, what to look for, and the choice of the best few."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from learning_hooks.prose.terms import terms
from learning_hooks.search.similarity import Neighbours, gist

MOST_CANDIDATES = 5
LONGEST_TEXT = 500
LONGEST_TOPIC = 80
LOOK_FOR = ("corrections", "fixes", "workarounds", "conventions", "decisions", "procedures")
IGNORE = ("typos", "one-off-fixes", "outages")

_MOST_COMPARED = 300
_SAME_LESSON = 0.7  # merging drops one text, so it takes more than being similar
_MOST_EVIDENCE = 5
_REPEAT_BONUS = 0.1
_MOST_CONFIDENT = 0.95
_EMPHASIS = frozenset(terms("always never please use using repo project now"))


class Candidate(NamedTuple):
    text: str
    topic: str
    category: str
    kind: str  # "learning", or "skill" for a repeatable procedure
    signal: str  # the entry of `Criteria.look_for` that found it
    confidence: float
    evidence: tuple[str, ...]
    queue_lines: tuple[str, ...] = ()  # raw, so never printed


class Criteria(NamedTuple):
    look_for: tuple[str, ...]
    ignore: tuple[str, ...]

    def sought_phrase(self, text: str) -> str | None:
        return _phrase_in(text, self.look_for, LOOK_FOR)

    def ignored_phrase(self, text: str) -> str | None:
        return _phrase_in(text, self.ignore, IGNORE)


def criteria(look_for: Sequence[str] | None, ignore: Sequence[str] | None) -> Criteria:
    """None is the built-in list. An entry that is not a built-in name is a phrase."""
    return Criteria(_entries(look_for, LOOK_FOR), _entries(ignore, IGNORE))


def best(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The most confident few, with repeats merged. Of equals, the earlier comes first."""
    ranked = _by_confidence(candidates)[:_MOST_COMPARED]
    gists = {str(at): gist(candidate.text) for at, candidate in enumerate(ranked)}
    neighbours, merged = Neighbours(gists), dict[str, Candidate]()
    for key, candidate in zip(gists, ranked, strict=True):
        first = next(
            (other for other, _ in neighbours.near(gists[key], _SAME_LESSON) if other in merged), None
        )
        merged[first or key] = _joined(merged[first], candidate) if first else candidate
    return _by_confidence(merged.values())[:MOST_CANDIDATES]


def subject_words(text: str) -> frozenset[str]:
    return frozenset(terms(text)) - _EMPHASIS


def _by_confidence(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.confidence)


def _joined(kept: Candidate, repeat: Candidate) -> Candidate:
    bonus = 0 if set(repeat.evidence) <= set(kept.evidence) else _REPEAT_BONUS
    return kept._replace(
        confidence=round(max(kept.confidence, min(kept.confidence + bonus, _MOST_CONFIDENT)), 2),
        evidence=tuple(dict.fromkeys(kept.evidence + repeat.evidence))[:_MOST_EVIDENCE],
        queue_lines=tuple(dict.fromkeys(kept.queue_lines + repeat.queue_lines)),
    )


def _entries(configured: Sequence[str] | None, built_in: tuple[str, ...]) -> tuple[str, ...]:
    if configured is None:
        return built_in
    return tuple(" ".join(entry.lower().split()) for entry in configured if entry.strip())


def _phrase_in(text: str, entries: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    phrases = (entry for entry in entries if entry not in names)
    return next((each for each in phrases if re.search(rf"(?<!\w){re.escape(each)}", text.lower())), None)
