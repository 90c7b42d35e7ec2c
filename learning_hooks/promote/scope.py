"""The files that a rule is for: as globs that every agent reads alike, and in words."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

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
        """The deepest one that holds every match."""
        fixed = (
            re.split(r"[*?]|(?<!\\)\[", each)[0].replace("\\", "").rpartition("/")[0] for each in self.globs
        )
        return "/".join(posixpath.commonprefix([each.split("/") for each in fixed]))

    def worded(self, text: str, has_globs: bool) -> str:
        """`text`, opened by whatever part of the scope its file cannot express."""
        only = "" if has_globs else _listed(self.globs)
        if not self.excepted:
            return f"For {only}: {text}" if only else text
        return f"For {only or 'all files'} except {_listed(self.excepted)}: {text}"


def _listed(globs: tuple[str, ...]) -> str:
    return ", ".join("`{}`".format(each.replace("\\", "")) for each in globs)


def declared_scope(patterns: list[str], tree: Tree) -> Scope:
    """`patterns` are a learning's `applies_to`."""
    bare = [_read_pattern(pattern) for pattern in patterns]
    wanted = _merged([glob for each in bare if each[:1] != "!" for glob in _exported(each, tree)])
    excepted = _merged([glob for each in bare if each[:1] == "!" for glob in _exported(each[1:], tree)])
    return Scope(() if _EVERYTHING.intersection(wanted) else wanted, excepted)


def _read_pattern(pattern: str) -> str:
    """No agent can scope a rule to a definition, so an anchor stands for its one file."""
    pattern = pattern.strip("\"'` ")
    anchor = parse_anchor(pattern)
    if anchor:
        return f"/{anchor.path}"
    return pattern


def cited_scope(cited: list[str], tree: Tree, config: Config) -> Scope:
    """The folders of the files that a learning cites."""
    paths = [path for path in cited if "/" in path and tree.exists(path) and not config.locate(path)]
    folders = Counter(path if tree.spellings(path) else posixpath.dirname(path) for path in paths)
    commonest = sorted(folder for folder, _ in folders.most_common(_MOST_CITED_FOLDERS))
    return Scope(_merged([f"{_escaped(folder)}/**" for folder in commonest]))


def _exported(pattern: str, tree: Tree) -> list[str]:
    """Agents match `*.py` in the top folder only, and some split a list at the comma in `{a,b}`."""
    import bracex

    if is_too_intricate(pattern) or not re.fullmatch(r"[^`\x00-\x1f]+", pattern):
        return []
    try:
        spellings = bracex.expand(pattern, keep_escapes=True, limit=64)
    except bracex.ExpansionLimitException:
        return []
    globs = []
    for each in spellings:
        path = each.removeprefix("./").strip("/")
        is_folder = bool(path and tree.spellings(path))
        above = "" if is_folder or "/" in each.rstrip("/") or path == "**" else "**/"
        below = "/**" if is_folder or (each.endswith("/") and not path.endswith("**")) else ""
        globs.append(above + _escaped(path) + below if path.strip(".") else "**")
    return globs


def _escaped(path: str) -> str:
    return re.sub(_ROUTE_NAME, lambda name: re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", name[0]), path)


def _merged(globs: list[str]) -> tuple[str, ...]:
    """Without those that another one covers."""
    kept = list(dict.fromkeys(globs))
    for glob in list(kept):
        wider = (each for each in kept if each != glob and ("**" in each or "**" not in glob))
        if any("?" not in each and matches(f"/{each}", glob.replace("\\", "")) for each in wider):
            kept.remove(glob)
    return tuple(kept)
