"""The files that a rule is for: as globs that every agent reads alike, and in words."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

import bracex

from learning_hooks.core.anchors import parse_anchor
from learning_hooks.core.config import Config
from learning_hooks.core.globs import is_too_intricate, matches
from learning_hooks.core.tree import Tree

_MOST_CITED_FOLDERS = 4
_EVERYTHING = {"**", "**/*", "**/**"}
# `[id]` and `[[...slug]]` are names in a route far more often than classes of characters, as in `*.[ch]`.
_ROUTE_NAME = r"(?<![^/])\[(?!(?:\w-\w)+\])[^/]*\]"


class Scope(NamedTuple):
    globs: tuple[str, ...] = ()  # from the top folder, with `\[` for a literal bracket; none: every file
    excepted: tuple[str, ...] = ()

    @property
    def folder(self) -> str:
        """The deepest folder that holds every match."""
        folders = []
        for glob in self.globs:
            literal_start = re.split(r"[*?]|(?<!\\)\[", glob)[0].replace("\\", "")
            folders.append(literal_start.rpartition("/")[0].split("/"))
        common = []
        for names in zip(*folders, strict=False):
            if len(set(names)) > 1:
                break
            common.append(names[0])
        return "/".join(common)

    def worded(self, text: str, has_globs: bool) -> str:
        """Open `text` with whatever part of the scope its file cannot express."""
        only = "" if has_globs else _quote_globs(self.globs)
        if self.excepted:
            return f"For {only or 'all files'} except {_quote_globs(self.excepted)}: {text}"
        if only:
            return f"For {only}: {text}"
        return text


def _quote_globs(globs: tuple[str, ...]) -> str:
    unescaped = [glob.replace("\\", "") for glob in globs]
    return ", ".join(f"`{glob}`" for glob in unescaped)


def declared_scope(patterns: list[str], tree: Tree) -> Scope:
    """Return the scope that a learning's `applies_to` gives."""
    wanted, excepted = [], []
    for pattern in map(_read_pattern, patterns):
        if pattern.startswith("!"):
            excepted += _export_pattern(pattern[1:], tree)
        else:
            wanted += _export_pattern(pattern, tree)
    globs = _drop_redundant_globs(wanted)
    if _EVERYTHING.intersection(globs):
        globs = ()
    return Scope(globs, _drop_redundant_globs(excepted))


def _read_pattern(pattern: str) -> str:
    """No agent can scope a rule to a definition, so an anchor stands for its one file."""
    pattern = pattern.strip("\"'` ")
    anchor = parse_anchor(pattern)
    if anchor:
        return f"/{anchor.path}"
    return pattern


def cited_scope(cited: list[str], tree: Tree, config: Config) -> Scope:
    """Return the folders of the files that a learning cites."""
    paths = [path for path in cited if "/" in path and tree.exists(path) and not config.locate(path)]
    folders = Counter(path if tree.spellings(path) else posixpath.dirname(path) for path in paths)
    commonest = sorted(folder for folder, _ in folders.most_common(_MOST_CITED_FOLDERS))
    return Scope(_drop_redundant_globs([f"{_escape_route_names(folder)}/**" for folder in commonest]))


def _export_pattern(pattern: str, tree: Tree) -> list[str]:
    """Expand braces, since some agents split a list at the comma in `{a,b}`."""
    if is_too_intricate(pattern) or not re.fullmatch(r"[^`\x00-\x1f]+", pattern):
        return []
    try:
        spellings = bracex.expand(pattern, keep_escapes=True, limit=64)
    except bracex.ExpansionLimitException:
        return []
    return [_spell_from_top(spelling, tree) for spelling in spellings]


def _spell_from_top(pattern: str, tree: Tree) -> str:
    """Spell out the depth of a pattern, since agents match `*.py` in the top folder only."""
    path = pattern.removeprefix("./").strip("/")
    if not path.strip("."):
        return "**"
    glob = _escape_route_names(path)
    if tree.spellings(path):  # it is a folder
        return f"{glob}/**"
    if "/" not in pattern.rstrip("/") and path != "**":
        glob = f"**/{glob}"
    if pattern.endswith("/") and not path.endswith("**"):
        glob = f"{glob}/**"
    return glob


def _escape_route_names(path: str) -> str:
    return re.sub(_ROUTE_NAME, lambda name: re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", name[0]), path)


def _drop_redundant_globs(globs: list[str]) -> tuple[str, ...]:
    """Remove each glob that a wider one already matches."""
    kept = list(dict.fromkeys(globs))
    for glob in list(kept):
        if any(other != glob and _covers(other, glob) for other in kept):
            kept.remove(glob)
    return tuple(kept)


def _covers(wider: str, glob: str) -> bool:
    if "?" in wider or ("**" in glob and "**" not in wider):
        return False
    return matches(f"/{wider}", glob.replace("\\", ""))
