"""Path patterns, read as .gitignore reads them, plus `{a,b}`."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

_LONGEST = 300
_MOST_ALTERNATIVES = 64
_MOST_WILDCARDS = 4  # of `**`, and of `*` in one name: each more multiplies the time that a match can take
TOO_INTRICATE = (
    f"a pattern may have {_LONGEST} characters, {_MOST_ALTERNATIVES} alternatives, {_MOST_WILDCARDS} of `**`"
    f" and {_MOST_WILDCARDS} of `*` in one name"
)


def matches(pattern: str, path: str) -> bool:
    """Tell whether `pattern` names `path` or a folder above it. Without a slash it matches at any depth."""
    # Most paths lack a pattern's literal text, and finding that out spares a hook the library's import.
    if not all(piece in path for piece in _list_literal_pieces(pattern)):
        return False
    return _compile(pattern)(path)


def selects(patterns: Iterable[str], path: str) -> bool:
    """Tell whether the patterns select `path`. The last match decides, and `!` takes a path out again."""
    for pattern in reversed(list(patterns)):
        if matches(pattern.removeprefix("!"), path):
            return not pattern.startswith("!")
    return False


def without_catch_alls(patterns: Iterable[str]) -> list[str]:
    """Leave out `*` and `**`, which select every file and so single none out."""
    return [pattern for pattern in patterns if pattern.strip("*/.")]


def is_too_intricate(pattern: str) -> bool:
    """Tell whether a pattern is past the limits in TOO_INTRICATE. If so, it matches nothing."""
    names = _simplify(pattern).split("/")
    most_in_one_name = max(len(re.findall(r"\*+", name)) for name in names)
    wildcards = max(names.count("**"), most_in_one_name)
    alternatives = 1
    for group in pattern.split("{")[1:]:
        alternatives *= group.partition("}")[0].count(",") + 1
    return len(pattern) > _LONGEST or wildcards > _MOST_WILDCARDS or alternatives > _MOST_ALTERNATIVES


def _simplify(pattern: str) -> str:
    """Drop a final slash, and write `**/**/` as `**/`."""
    return re.sub(r"(?:\*\*/)+", "**/", pattern.rstrip("/"))


@lru_cache(maxsize=4096)
def _list_literal_pieces(pattern: str) -> list[str]:
    """Return texts that every matching path holds: those between wildcards, up to a bracket or escape."""
    simple_start = re.sub(r"^\./|[\[{\\].*", "", pattern[:_LONGEST])
    return re.split(r"[*?/]+", simple_start)


@lru_cache(maxsize=1024)
def _compile(pattern: str) -> Callable[[str], bool]:
    """Return the function that tells whether a path matches."""
    # wcmatch is slow to import, and most runs never get here.
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    if is_too_intricate(pattern) or not pattern.strip("/"):
        return _match_nothing
    pattern = _simplify(pattern)
    from_root = f"**/{pattern}"
    if "/" in pattern:
        from_root = pattern.removeprefix("./").lstrip("/")
    # `app/[id]/page.ts` is a folder's real name far more often than a class of characters.
    with_literal_brackets = re.sub(r"[\[\]]", r"\\\g<0>", from_root)
    patterns = []
    for reading in {from_root, with_literal_brackets}:
        patterns += [reading, f"{reading}/**"]
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX | glob.CASE
    try:
        return glob.compile(patterns, flags=flags, limit=4 * _MOST_ALTERNATIVES).match
    except PatternLimitException:  # a range such as `{1..9999}`
        return _match_nothing


def _match_nothing(path: str) -> bool:
    return False
