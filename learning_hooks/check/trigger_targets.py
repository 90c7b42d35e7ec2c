"""Whether the file or the definition that an `applies_to` entry names is there, and what was meant if not."""

import posixpath
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from learning_hooks.check.rules.rule import Subject
from learning_hooks.core.anchors import Anchor, parse_anchor
from learning_hooks.core.definitions import Kind, find_definitions, list_definitions
from learning_hooks.core.errors import CannotRun, Unreadable, find_closest_spelling
from learning_hooks.core.globs import is_too_intricate, matches
from learning_hooks.core.languages import is_source_code
from learning_hooks.core.limits import SOURCE_BYTES
from learning_hooks.core.schema import comma_separated
from learning_hooks.core.tree import Tree, read_source
from learning_hooks.repo.disk import Disk
from learning_hooks.repo.root import repository_name

_WILDCARD = r"[*?\[{\\]"
_LINE_NUMBERS = r"L?(\d{1,9})(?:[-:]L?\d+)?"
_NEVER_SEARCHED = (".git", "node_modules", "__pycache__", ".venv")
_MOST_PATHS = 50_000  # that are searched for one entry; past them it gets the benefit of the doubt


class Fault(NamedTuple):
    message: str
    help: str  # for when there is no near miss
    near_miss: str = ""  # the entry that was probably meant


class Targets:
    """The files that one learning's `applies_to` can name."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        # The cache of results asks again what `subject.tree` was asked. Searching goes around it, and only
        # the file that was found is then put on record.
        self._tree = subject.around.tree

    def find_fault(self, entry: str) -> Fault | None:
        anchor = parse_anchor(entry)
        if entry.startswith("!") or is_too_intricate(entry):  # `intricate-pattern` reports the second
            return None
        if anchor and ".." in anchor.path.split("/"):
            return Fault(f"`{anchor}` climbs out of a folder", "give its path from the top of the repository")
        if anchor and self._subject.tree.exists(anchor.path):
            fault = self._check_definition(anchor)
        elif anchor:
            fault = self._check_anchor_file(anchor)
        else:
            fault = self._check_glob(entry)
        if fault and _is_several_entries(entry):
            return Fault(f"`{entry}` is read as one pattern", "give each its own item in the list")
        return fault

    def _check_definition(self, anchor: Anchor) -> Fault | None:
        text = read_source(self._subject.tree, anchor.path)
        if find_definitions(anchor.path, text, anchor.name):
            return None
        if _list_names(self._tree, anchor.path):
            return Fault(f"{anchor.path} is a folder, and an anchor names one file", "name the file")
        if not text and not self._can_read(anchor.path):
            return None  # it is outside a sparse checkout, or too large
        definitions = list_definitions(anchor.path, text)
        lines = re.fullmatch(_LINE_NUMBERS, anchor.name)
        if lines:
            first_line = int(lines[1])
            name = ""
            for definition in definitions:
                if definition.kind is Kind.DECLARATION and definition.first <= first_line <= definition.last:
                    name = definition.names[-1]  # The innermost comes last.
            message = f"`{anchor}` names a line, and an anchor names a definition"
        else:
            own_name = re.split(r"[.:]", anchor.name)[-1]
            name = _find_closest(own_name, [definition.names[-1] for definition in definitions])
            message = f"{anchor.path} does not define `{anchor.name}`"
        near_miss = str(Anchor(anchor.path, name)) if name else ""
        return Fault(message, "name a function, class, constant, key or heading of that file", near_miss)

    def _can_read(self, path: str) -> bool:
        """Tell an empty file from an unreadable one, for both of which `read_source` gives no text."""
        try:
            self._tree.read(path, SOURCE_BYTES)
        except Unreadable:
            return False
        return True

    def _check_anchor_file(self, anchor: Anchor) -> Fault | None:
        if re.search(r"[*?]", anchor.path):
            return Fault(
                f"`{anchor}` has a glob, and an anchor names one file", "give each file its own anchor"
            )
        near_path = self._correct_path(anchor.path)
        if self._is_out_of_sight(anchor.path, near_path):
            return None
        near_miss = str(Anchor(near_path, anchor.name)) if near_path else ""
        return Fault(
            f"there is no file {anchor.path}", "give its path from the top of the repository", near_miss
        )

    def _check_glob(self, glob: str) -> Fault | None:
        selected = _find_selected_path(self._tree, glob)
        if selected is not None:
            self._subject.tree.exists(selected)  # A cached result then holds as long as that file is there.
            return None
        near_miss = self._correct_path(glob)
        if self._is_out_of_sight(glob, near_miss):
            return None
        advice = "a glob is read from the top of the repository; a task belongs under `applies_when`"
        return Fault(f"`{glob}` selects no file", advice, near_miss)

    def _correct_path(self, pattern: str) -> str:
        """Return the pattern with a misspelt name mended or its leading folders added, if it then selects."""
        parts = pattern.removeprefix("./").strip("/").split("/")
        if ".." in parts:
            return ""
        corrected: list[str] = []
        for part in parts:
            names = _list_names(self._tree, "/".join(corrected))
            if re.search(_WILDCARD, part) or part in names:
                corrected.append(part)
            else:
                corrected.append(_find_closest(part, names) or part)
        candidates = ["/".join(corrected)]
        for path in _survey(self._tree).paths_by_name.get(parts[0], []):
            candidates.append("/".join([path, *parts[1:]]))
        for candidate in candidates[:20]:
            if candidate != pattern and _find_selected_path(self._tree, candidate) is not None:
                return candidate
        return ""

    def _is_out_of_sight(self, pattern: str, near_miss: str) -> bool:
        """Tell whether the pattern may be about files that exist, though not in this checkout."""
        subject = self._subject
        # Any new file may bring the pattern to life, so this result must not be cached.
        subject.tree.is_link(subject.location.path)
        if subject.config.root_is_thoughts or self._is_left_out_of_checkout(pattern):
            return True
        top_folder = _fixed_folder(pattern).partition("/")[0]
        fits_here = near_miss or (top_folder and self._tree.exists(top_folder))
        if not fits_here and self._is_about_another_repository():
            return True
        sample = re.sub(r"\*+|\?", "x", pattern.removeprefix("./").lstrip("/"))
        return bool(Disk(subject.root).ignored_files([sample, posixpath.join(sample, "x")]))

    def _is_left_out_of_checkout(self, pattern: str) -> bool:
        """A sparse checkout leaves files out, and a submodule may be an empty folder."""
        folder = _fixed_folder(pattern)
        while folder:
            if self._tree.exists(folder) and not _list_names(self._tree, folder):
                return True
            folder = posixpath.dirname(folder)
        if not isinstance(self._tree, Disk):
            return False
        return any(matches(pattern, path) for path in self._tree.paths_outside_sparse_checkout())

    def _is_about_another_repository(self) -> bool:
        subject = self._subject
        project = subject.learning.read("project")
        if project and project.casefold() != repository_name(subject.root).casefold():
            return True
        if "/repos/" in f"/{subject.location.folder}":
            return True
        return not _survey(self._tree).has_source_code


class _Survey(NamedTuple):
    paths_by_name: dict[str, list[str]]  # files and folders
    has_source_code: bool


@lru_cache(maxsize=2)  # all the learnings of one run share it
def _survey(tree: Tree) -> _Survey:
    paths = list(islice(_walk(tree, ""), _MOST_PATHS))
    paths_by_name: dict[str, list[str]] = {}
    for path in paths:
        paths_by_name.setdefault(posixpath.basename(path), []).append(path)
    return _Survey(paths_by_name, any(is_source_code(path) for path in paths))


@lru_cache(maxsize=256)
def _find_selected_path(tree: Tree, glob: str) -> str | None:
    """Return a path that shows the glob to be alive, or None if it selects nothing."""
    plain = glob.removeprefix("./").lstrip("/").removesuffix("/**")
    if ".." in plain.split("/"):
        return None
    if plain and tree.exists(plain):
        return plain
    for count, path in enumerate(_walk(tree, _fixed_folder(glob))):
        if count >= _MOST_PATHS or matches(glob, path):
            return path
    return None


def _walk(tree: Tree, top: str) -> Iterator[str]:
    """Yield the files and folders below `top`, the shallowest first, as they are asked for."""
    pending = deque([top])
    while pending:
        folder = pending.popleft()
        names = _list_names(tree, folder)
        if names and folder != top and tree.is_link(folder):
            continue
        for name in names:
            path = posixpath.join(folder, name)
            yield path
            if name not in _NEVER_SEARCHED:
                pending.append(path)


def _list_names(tree: Tree, folder: str) -> list[str]:
    """Return the names in a folder. A file has none, and neither has a folder that we may not enter."""
    try:
        spellings = tree.spellings(folder)
    except CannotRun:
        return []
    return list(chain.from_iterable(spellings.values()))


def _fixed_folder(glob: str) -> str:
    """Return the deepest folder that holds whatever the glob can select."""
    fixed = re.split(_WILDCARD, glob.removeprefix("./").strip("/"))[0]
    return fixed.rpartition("/")[0]


def _is_several_entries(entry: str) -> bool:
    for parts in (comma_separated(entry), re.split(r"[\s;|]+", entry)):
        if len(parts) > 1 and all(re.search(r"[/*]|\w\.\w", part) for part in parts):
            return True
    return False


def _find_closest(word: str, names: Iterable[str]) -> str:
    return find_closest_spelling(word, names, cutoff=0.75)
