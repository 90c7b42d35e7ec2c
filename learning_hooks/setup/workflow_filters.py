"""The filters of a GitHub workflow's trigger, such as `paths` and `branches-ignore`."""

import re
from typing import Any

from learning_hooks.setup.settings import list_at

# GitHub's `?` and `+` are those of a regular expression.
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "?", "+": "+"}
_PIECE = r"\*\*/?|\[[\w-]+\]|\\?."  # a double star, a class, or one character that may be escaped


def is_let_through(filters: Any, key: str, name: str) -> bool:
    """Tell whether a path or a branch passes the filter `key` and its `-ignore` twin."""
    wanted_patterns = list_at(filters, key)
    if wanted_patterns and not _is_selected(wanted_patterns, name):
        return False
    return not _is_selected(list_at(filters, f"{key}-ignore"), name)


def _is_selected(patterns: list[Any], name: str) -> bool:
    """The last pattern that matches decides, and one that starts with `!` says no."""
    for pattern in reversed(patterns):
        if _matches(str(pattern).removeprefix("!"), name):
            return not str(pattern).startswith("!")
    return False


def _matches(pattern: str, name: str) -> bool:
    regex = ""
    for piece in re.findall(_PIECE, pattern):
        if piece in _WILDCARDS:
            regex += _WILDCARDS[piece]
        elif piece.startswith("[") and piece.endswith("]"):
            regex += piece
        else:
            regex += re.escape(piece[-1])
    try:
        return bool(re.fullmatch(regex, name))
    except re.error:
        return False
