"""Take out of a text whatever must not reach the evidence or a candidate."""

import re
from itertools import pairwise

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.markdown import visible_text
from learning_hooks.secrets.mask import MASK, REDACTED, Masker, Scan, is_distinctive
from learning_hooks.secrets.privacy import find_private_details

_STAND_INS = {"email-address": "EMAIL", "private-host": "HOST", "environment-dump": ""}
_LONGEST_NAME = 64  # private text that is longer is not looked for elsewhere
_LONGEST_ANSWER = 6  # words
_QUESTION_CHARACTERS = 200
_HOME = r"(?i).{0,12}?(?:users|home)[/\\]{1,2}[^/\\]+"
# Colour codes, then control characters.
_CONTROLS = re.compile(r"\x1b\[[0-9;?]{0,30}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Redactor:
    """`read` every text of a source first: one may label a secret that another repeats bare."""

    def __init__(self, known: Masker | None = None) -> None:
        """`known` hides what the learnings show to be secrets."""
        self._known = known
        self._values: set[str] = set()
        self._masker: Masker | None = None

    def read(self, text: str) -> str:
        """The text less what stands in `<private>` tags. It may still hold secrets."""
        text = _CONTROLS.sub("", text).replace(MASK, "-")
        kept, depth, found = [], 0, Scan(text).values
        for at, piece in enumerate(re.split(r"(?i)(</?private(?:\s[^<>]{0,200})?>)", text)):
            if at % 2:
                kept += [REDACTED] * (not depth and piece[1] != "/")
                depth = max(depth - 1, 0) if piece[1] == "/" else depth + 1
            elif depth:
                found += [line for each in piece.split("\n") if len(line := each.strip()) <= _LONGEST_NAME]
            else:
                kept.append(piece)
        if not self._values.issuperset(found):
            self._values.update(found)
            self._masker = None
        return "".join(kept)

    def read_answer(self, question: str, answer: str) -> None:
        """In a short answer, a value has its label among the last words of the question."""
        values = [each.strip("`'\".,") for each in answer.split(maxsplit=_LONGEST_ANSWER)]
        words = (
            re.findall(r"[\w-]+", question[-_QUESTION_CHARACTERS:]) if len(values) <= _LONGEST_ANSWER else []
        )
        for value in filter(is_distinctive, values):
            self.read("\n\n".join(f"{first} {second}: {value}" for first, second in pairwise(words)))

    def redacted(self, text: str) -> str:
        """The visible part of what `read` gave, with neutral words for secrets and private details."""
        self._masker = Masker(self._values) if self._masker is None else self._masker
        masked = Scan(text).masked_by(self._masker)
        # Again, since removing hidden text may join a secret's halves.
        if (visible := visible_text(masked)) != masked:
            masked = self._masker.hide(Scan(visible).masked)
        masked = self._known.hide(masked) if self._known else masked
        if MASK in masked:
            masked = re.sub(rf"\w{{0,200}}{MASK}(?:[\w{MASK}]|\s{{1,4}}{MASK})*+", REDACTED, masked)
        return _without_private_details(masked)


def _without_private_details(text: str) -> str:
    edits, reached = [], 0
    for start, end, rule in find_private_details(text):
        stand_in = _STAND_INS.get(rule, REDACTED)
        if rule == "home-path" and (home := re.match(_HOME, text[start:end])):
            stand_in, end = "~", start + home.end()
        if end > reached:
            edits.append(Edit(max(start, reached), end, stand_in))
            reached = end
    return splice(text, edits)
