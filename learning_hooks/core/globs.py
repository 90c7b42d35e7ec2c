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
    """Whether `pattern` names `path` or a folder above it. Without a slash it matches at any depth."""
    # Most paths lack a pattern's literal text, and finding that out spares a hook the library's import.
    return all(piece in path for piece in _literal_pieces(pattern)) and _matcher(pattern)(path)


def selects(patterns: Iterable[str], path: str) -> bool:
    """The last pattern that matches decides, and one that starts with `!` takes the path out again."""
    deciding = (each for each in reversed(list(patterns)) if matches(each.removeprefix("!"), path))
    return not next(deciding, "!").startswith("!")


def without_catch_alls(patterns: Iterable[str]) -> list[str]:
    """`*` and `**` select every file, and so single none out."""
    return [pattern for pattern in patterns if pattern.strip("*/.")]


def is_too_intricate(pattern: str) -> bool:
    """Such a pattern matches nothing."""
    names = _simplified(pattern).split("/")
    wildcards = max(names.count("**"), *(len(re.findall(r"\*+", name)) for name in names))
    alternatives = 1
    for group in pattern.split("{")[1:]:
        alternatives *= group.partition("}")[0].count(",") + 1
    return len(pattern) > _LONGEST or wildcards > _MOST_WILDCARDS or alternatives > _MOST_ALTERNATIVES


def _simplified(pattern: str) -> str:
    return re.sub(r"(?:\*\*/)+", "**/", pattern.rstrip("/"))


@lru_cache(maxsize=4096)
def _literal_pieces(pattern: str) -> list[str]:
    return re.split(r"[*?/]+", re.sub(r"^\./|[\[{\\].*", "", pattern[:_LONGEST]))


@lru_cache(maxsize=1024)
def _matcher(pattern: str) -> Callable[[str], bool]:
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    if is_too_intricate(pattern) or not pattern.strip("/"):
        return lambda _: False
    pattern = _simplified(pattern)
    whole = pattern.removeprefix("./").lstrip("/") if "/" in pattern else f"**/{pattern}"
    # `app/[id]/page.ts` is a folder's real name far more often than a class of characters.
    literal_brackets = re.sub(r"[\[\]]", r"\\\g<0>", whole)
    patterns = [each + below for each in {whole, literal_brackets} for below in ("", "/**")]
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX | glob.CASE
    try:
        return glob.compile(patterns, flags=flags, limit=4 * _MOST_ALTERNATIVES).match
    except PatternLimitException:  # a range such as `{1..9999}`
        return lambda _: False
