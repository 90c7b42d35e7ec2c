"""A learning's lesson: the line that is shown beside its title."""

from collections.abc import Iterator

from learning_hooks.prose import prescriptive
from learning_hooks.prose.defuse import defused
from learning_hooks.prose.sentences import Prose, blanked_code, read_prose, sentences
from learning_hooks.prose.word_lists import subject_words
from learning_hooks.secrets.shown import Shown

_CHARACTERS = 300
_PASSAGES_WEIGHED = 24  # the central lesson comes early


def lesson(learning: Shown) -> str:
    """The author's own words for it, else a sentence on the subject of the title, else nothing."""
    if own := learning.rule or learning.read("description") or learning.read("summary"):
        return _brief(own)
    return defused(next(_on_the_subject(read_prose(learning)), ""))


def _on_the_subject(prose: Prose) -> Iterator[str]:
    subject = subject_words(prose.title)
    passages = [passage for found in prose.by_kind.values() for passage in found][:_PASSAGES_WEIGHED]
    for passage in passages:
        for sentence in sentences(passage.written)[:1]:
            is_central = len(passages) == 1 or len(subject_words(sentence) & subject) >= 2
            if is_central and len(sentence) <= _CHARACTERS and prescriptive.stands_alone(sentence):
                yield sentence


def _brief(text: str) -> str:
    line = " ".join(defused(text[: 4 * _CHARACTERS]).split())
    if len(line) > 500:
        # At a space outside code, if there is one.
        end = blanked_code(line).rfind(" ", _CHARACTERS // 2, _CHARACTERS)
        line = line[: end if end > 0 else _CHARACTERS - 1].rstrip(",;: ") + "…"
    return defused(line)
