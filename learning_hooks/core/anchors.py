"""How an `applies_to` entry names one definition in one file, as `src/pay.py#refund` does."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

# As in `pay.py#refund`, `pay.py::refund` and `pay.py:refund`.
_SEPARATOR = re.compile(r"#|::|:(?!\s)")


class Anchor(NamedTuple):
    path: str  # of one file, from the repository's root; never a glob
    name: str  # such as `refund`, `Gateway.refund`, `jobs.test` or a heading

    def __str__(self) -> str:
        return f"{self.path}#{self.name}"


class _HasAppliesTo(Protocol):
    @property
    def applies_to(self) -> list[str]: ...


Holder = TypeVar("Holder", bound=_HasAppliesTo)


def parse_anchor(entry: str) -> Anchor | None:
    """Return the anchor that an `applies_to` entry spells, or None if the entry is a glob."""
    if entry.startswith("!"):
        return None
    for separator in _SEPARATOR.finditer(entry):
        path = entry[: separator.start()].strip().removeprefix("./").lstrip("/")
        name = entry[separator.end() :].strip().removesuffix("()")
        file_name = path.rpartition("/")[2]
        if not file_name or not name or name.startswith("/"):
            continue
        # Without an extension before it, the sign may belong to a folder's name, as in `docs/c#-notes/**`.
        if "." in file_name or ("/" not in name and "*" not in name):
            return Anchor(path, name)
    return None


def list_anchors(entries: Iterable[str]) -> list[Anchor]:
    """Return the anchors among the entries of `applies_to`, each one once."""
    anchors = []
    for entry in entries:
        anchor = parse_anchor(entry)
        if anchor and anchor not in anchors:
            anchors.append(anchor)
    return anchors


def group_anchors_by_file(learnings: Iterable[Holder]) -> dict[str, dict[Anchor, list[Holder]]]:
    """Return, for each file, its anchors with the learnings that have them."""
    holders_by_file: dict[str, dict[Anchor, list[Holder]]] = {}
    for learning in learnings:
        for anchor in list_anchors(learning.applies_to):
            holders = holders_by_file.setdefault(anchor.path, {})
            holders.setdefault(anchor, []).append(learning)
    return holders_by_file


def list_globs(entries: Iterable[str]) -> list[str]:
    """Return the entries of `applies_to` that are not anchors."""
    return [entry for entry in entries if parse_anchor(entry) is None]


def widen_to_files(entries: Iterable[str]) -> list[str]:
    """Return the entries of `applies_to` with each anchor replaced by the path of its file."""
    patterns = []
    for entry in entries:
        anchor = parse_anchor(entry)
        if anchor is None:
            patterns.append(entry)
        elif anchor.path not in patterns:
            patterns.append(anchor.path)
    return patterns
