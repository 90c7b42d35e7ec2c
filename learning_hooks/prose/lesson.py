"""A learning's lesson: the one line that agents and reminders get beside its title."""

import re

from learning_hooks.prose.defuse import defuse
from learning_hooks.prose.excerpt import quote_opening, quote_whole
from learning_hooks.prose.quoting import LineKind, shorten_sentence
from learning_hooks.prose.sections import drop_metadata, read_sections
from learning_hooks.prose.sharing_room import Part, letters_of
from learning_hooks.secrets.shown import Shown

_CHARACTERS = 500
_OPENING_CHARACTERS = 400
# Under these the author says that the one lesson follows, as `capture` does.
_THE_LESSON = (
    r"(?i)\W*(?:the |key |core |reusable |prevention )*"
    r"(?:insight|lesson(?: learned)?|learning|rule|takeaway|tl;?dr)\W*"
)


def lesson(learning: Shown) -> str:
    """Return the `rule`, the `description`, the opening of the Insight or Lesson, or a short text.

    It is empty if the learning has none of these, or if that would only repeat the title.
    """
    if learning.rule:
        return _make_safe_line(learning.rule)
    title = letters_of(learning.topic)
    if learning.description and letters_of(learning.description) != title:
        return _make_safe_line(learning.description)
    sections = drop_metadata(read_sections(learning))
    named = [section for section in sections if re.fullmatch(_THE_LESSON, section.heading)]
    # A note that closes each of its parts with "Rule:" has no one lesson.
    if named and all(section.heading != named[0].heading for section in named[1:]):
        parts = [part._replace(heading="") for part in quote_opening(named[0], _OPENING_CHARACTERS)]
    else:
        parts = list(quote_whole(sections, _CHARACTERS))
    line = _make_safe_line(" ".join(map(_flatten, parts)))
    return "" if letters_of(line) == title else line


def _flatten(part: Part) -> str:
    """Put a part on one line."""
    words = [f"{part.heading}:"] if part.heading else []
    for line in part.lines:
        if line.kind is LineKind.CODE:
            words.append(f"`{line.text.replace('`', '')}`".replace("\n", "; "))
        elif line.kind is LineKind.HEADING:
            words.append(f"{line.text}:")
        elif line.kind is LineKind.ITEM and not line.text.endswith((".", ":", ";", ",", "!", "?", "。")):
            words.append(f"{line.text};")
        else:
            words.append(line.text)
    text = " ".join(words).removesuffix(";")
    return f"{text} …" if part.is_cut else text


def _make_safe_line(text: str) -> str:
    """Return one line that is safe in an agent's context. A cut is marked."""
    line = " ".join(defuse(text[: 4 * _CHARACTERS]).split())
    return defuse(shorten_sentence(line))
