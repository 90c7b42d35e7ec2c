"""The box with which a reviewer promotes a learning: writing it, reading it back, and keeping its tick.

A box is one line that ends in a hidden comment with the learning's path and a digest of the rule. No
learning can forge that, since escaping lets no `<!--` through.
"""

import hashlib
import posixpath
import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from learning_hooks.promote.proposal import Promotion
from learning_hooks.prose.sentences import split_bold_opening
from learning_hooks.summary.escaping import code, join_with_and, prose

_BOX_LINE = re.compile(
    r"(?m)^- \[(?P<mark>[ xX])\] (?P<rest>[^\r\n]*"
    r"<!-- learning-lint: box (?P<path>\S+) (?P<digest>[0-9a-f]{32}) -->)(?=[ \t]*\r?$)"
)
_WAITING_HEADING = "**Ticked earlier.** Each is promoted if it is merged with the rule that was ticked."


class Box(NamedTuple):
    path: str  # of the learning
    digest: str  # of the text that a tick agrees to


def identify_box(path: str, promotion: Promotion) -> Box:
    text = f"{promotion.description}\n{promotion.text}"
    digest = hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
    return Box(path, digest[:32])


def render_box(path: str, promotion: Promotion) -> str:
    """Return the one line of the box for the learning at `path`."""
    label = f"Promote to {name_files(promotion)} after merging{state_rule(promotion)}"
    return f"- [ ] {label} {_hide_identity(identify_box(path, promotion))}"


def read_ticks(comment: str) -> list[Box]:
    """List the ticked boxes of a comment that we wrote."""
    return [_read_identity(line) for line in _BOX_LINE.finditer(comment) if line["mark"] != " "]


def carry_ticks(comment: str, ticks: list[Box], on_offer: list[Box]) -> str:
    """Put the `ticks` of an earlier comment into its successor, whose promotions are `on_offer`.

    A tick ends only when its rule's text changes. One whose box is not shown now gets a short box at the end.
    """
    waiting = _follow_ticks(ticks, on_offer)

    def set_mark(line: re.Match[str]) -> str:
        box = _read_identity(line)
        if box not in waiting:
            return f"- [ ] {line['rest']}"
        waiting.remove(box)
        return f"- [x] {line['rest']}"

    comment = _BOX_LINE.sub(set_mark, comment)
    if waiting:
        comment += _render_waiting(waiting)
    return comment


def room_for_ticks(ticks: list[Box]) -> int:
    """Return the most bytes that `carry_ticks` can add to a comment."""
    return len(_render_waiting(ticks).encode(errors="replace"))


def _follow_ticks(ticks: list[Box], on_offer: list[Box]) -> list[Box]:
    """Move each tick to its learning's new name, and drop those whose text has changed."""
    offered_paths = {box.path for box in on_offer}
    kept = []
    for tick in ticks:
        if tick in on_offer:
            kept.append(tick)
        elif tick.path not in offered_paths:
            renamed = [box for box in on_offer if box.digest == tick.digest]
            kept.append(renamed[0] if renamed else tick)
    return list(dict.fromkeys(kept))


def _render_waiting(ticks: list[Box]) -> str:
    """The rule's text is not repeated, since it may be withheld now for a secret in it."""
    lines = [f"- [x] Promote {code(posixpath.basename(tick.path))} {_hide_identity(tick)}" for tick in ticks]
    return f"\n\n{_WAITING_HEADING}\n\n" + "\n".join(lines)


def _hide_identity(box: Box) -> str:
    return f"<!-- learning-lint: box {encode_path(box.path)} {box.digest} -->"


def _read_identity(line: re.Match[str]) -> Box:
    return Box(decode_path(line["path"]), line["digest"])


def encode_path(path: str) -> str:
    """Write a path as one word that can stand in an HTML comment."""
    return quote(path, errors="surrogateescape").replace("--", "-%2D")


def decode_path(word: str) -> str:
    return unquote(word, errors="surrogateescape")


def name_files(promotion: Promotion) -> str:
    return join_with_and([code(file) for file in promotion.files])


def state_rule(promotion: Promotion) -> str:
    """Return the end of a sentence that offers a promotion: the rule, or that it is a skill."""
    if promotion.kind == "skill":
        return ", as a skill."
    return f": {render_rule(promotion.text)}"


def render_rule(text: str) -> str:
    """Escape a rule, but keep the bold title that may open it."""
    bold, rest = split_bold_opening(text)
    if bold.strip():
        return f"**{prose(bold.strip(), 500)}** {prose(rest, 500)}"
    return prose(rest, 500)
