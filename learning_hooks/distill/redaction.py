"""Take out of a text whatever must not reach a candidate."""

import re

from learning_hooks.core.edits import Edit, splice
from learning_hooks.core.markdown import visible_text
from learning_hooks.secrets.mask import MASK, REDACTED, Masker, Scan
from learning_hooks.secrets.privacy import find_private_details

_STAND_INS = {"email-address": "EMAIL", "private-host": "HOST", "environment-dump": ""}
_HOME = r"(?i).{0,12}?(?:users|home)[/\\]{1,2}[^/\\]+"
# Colour codes, then control characters.
_CONTROLS = re.compile(r"\x1b\[[0-9;?]{0,30}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def redacted(text: str, known: Masker | None = None) -> str:
    """The visible text, with neutral words for secrets and private details.

    Give it a whole message: the label that betrays a secret may be a sentence away. `known` hides
    the secrets found elsewhere in the same source.
    """
    text = _CONTROLS.sub("", text).replace(MASK, "-")
    # Twice, since a label may be hidden, and since removing hidden text may join a secret's halves.
    masked = Scan(text).masked
    if (visible := visible_text(masked)) != masked:
        masked = Scan(visible).masked
    if known:
        masked = known.hide(masked)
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
