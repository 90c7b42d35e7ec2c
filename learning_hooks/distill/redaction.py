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
        """Note the text's secrets, and give it back less what stands in `<private>` tags."""
        text = _CONTROLS.sub("", text).replace(MASK, "-")
        public, private = _split_private(text)
        values = Scan(text).values
        for line in private.split("\n"):
            if 0 < len(line.strip()) <= _LONGEST_NAME:
                values.append(line.strip())
        if not self._values.issuperset(values):
            self._values.update(values)
            self._masker = None
        return public

    def read_answer(self, question: str, answer: str) -> None:
        """In a short answer, a value has its label among the last words of the question."""
        values = [word.strip("`'\".,") for word in answer.split(maxsplit=_LONGEST_ANSWER)]
        if len(values) > _LONGEST_ANSWER:
            return
        words = re.findall(r"[\w-]+", question[-_QUESTION_CHARACTERS:])
        for value in filter(is_distinctive, values):
            self.read("\n\n".join(f"{first} {second}: {value}" for first, second in pairwise(words)))

    def redacted(self, text: str) -> str:
        """Give the visible part of what `read` gave, with neutral words for secrets and private details."""
        if self._masker is None:
            self._masker = Masker(self._values)
        masked = Scan(text).masked_by(self._masker)
        visible = visible_text(masked)
        if visible != masked:  # removing hidden text may join a secret's halves
            masked = self._masker.hide(Scan(visible).masked)
        if self._known:
            masked = self._known.hide(masked)
        if MASK in masked:
            masked = re.sub(rf"\w{{0,200}}{MASK}(?:[\w{MASK}]|\s{{1,4}}{MASK})*+", REDACTED, masked)
        return _replace_private_details(masked)


def _split_private(text: str) -> tuple[str, str]:
    """Split a text into what stands outside `<private>` tags and what stands inside. They may be nested."""
    pieces = re.split(r"(?i)(</?private(?:\s[^<>]{0,200})?>)", text)
    public = [pieces[0]]
    private = []
    depth = 0
    for tag, following in zip(pieces[1::2], pieces[2::2], strict=True):
        if tag.startswith("</"):
            depth = max(depth - 1, 0)
        else:
            if depth == 0:
                public.append(REDACTED)
            depth += 1
        if depth:
            private.append(following)
        else:
            public.append(following)
    return "".join(public), "\n".join(private)


def _replace_private_details(text: str) -> str:
    edits = []
    reached = 0
    for start, end, rule in find_private_details(text):
        stand_in = _STAND_INS.get(rule, REDACTED)
        home = re.match(_HOME, text[start:end])
        if rule == "home-path" and home:
            stand_in = "~"
            end = start + home.end()
        if end > reached:
            edits.append(Edit(max(start, reached), end, stand_in))
            reached = end
    return splice(text, edits)
