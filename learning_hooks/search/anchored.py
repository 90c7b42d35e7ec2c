"""Which learnings are anchored in a file, or at a definition, that `recall --about` names."""

import re

from learning_hooks.core.anchors import Anchor, list_anchors
from learning_hooks.search.record import Record


def is_anchored_in(record: Record, path: str) -> bool:
    return any(anchor.path == path for anchor in list_anchors(record.applies_to))


def is_anchored_at(record: Record, wanted: Anchor) -> bool:
    """Tell whether it has that anchor. `Gateway` and `refund` both find `Gateway.refund`, and the reverse.

    An empty path stands for any file.
    """
    wanted_names = set(re.split(r"[.:]+", wanted.name))
    for anchor in list_anchors(record.applies_to):
        names = set(re.split(r"[.:]+", anchor.name))
        if wanted.path in ("", anchor.path) and (names <= wanted_names or wanted_names <= names):
            return True
    return False
