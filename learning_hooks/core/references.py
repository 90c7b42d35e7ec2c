"""How a learning points at other things: files, names in code, and other learnings."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location, beside, local_target

_BARE_FILES = ("Makefile", "Dockerfile", "Justfile", "Gemfile", "Procfile")
_COULD_CITE = re.compile(r"/|\.[A-Za-z]|file\b")
_LONGEST_WORD = 2000
# Brackets belong to a path where they enclose a whole folder name, as in `app/(shop)/page.tsx`.
_WORD = re.compile(r"""(?:[^\s`'"(),;*|<>=]++|(?<![\w\]])\([\w.-]{1,60}\)(?=/)|(?<=/)\([\w.-]{1,60}\))++""")
# Only a code span shows where such a path ends.
_WITH_SPACES = re.compile(r"`([\w@.+-]++/[\w@+/()-]*+(?: [\w@+/()-]++){1,4}\.\w{1,8})`")
_LISTED = re.compile(
    r"\s*+(?:[-*+|]|\d++\.)\s++(?:[\w* ]{1,30}:\** )?"
    r"(\[[^\]]*+\]\([^\s]*+|\S++)(?:\s*+$|(?<=:)\s|\s+[-—–:|(#§])"
)
# What follows the file in `src/pay.py::refund` and `src/pay.py:refund`.
_NAME_IN_FILE = re.compile(r"(\w\.[A-Za-z]\w{0,9})::?[A-Za-z_$][\w$.:-]{0,200}$")
_MOST_SUBJECTS = 3
_CODE_WORD = re.compile(r"[\w./@-]++")
_NAME = re.compile(r"\b[A-Za-z_]\w{3,79}\b", re.ASCII)
# A path, or a file name: an extension is short, and a member such as `editor.apply` seldom is.
_FILE_LIKE = re.compile(r"/|\.(?:[a-z]{1,3}|json|yaml|toml|html|java|scss|lock|swift)$")


def learning_candidates(location: Location, reference: str) -> list[str]:
    """The paths that a `supersedes` entry or a wikilink could mean, likeliest first."""
    name = reference.strip("[] ")
    name = name if name.lower().endswith(".md") else f"{name}.md"
    return [
        posixpath.normpath(name),
        beside(location.path, name),
        posixpath.normpath(f"{location.folder}/{name}"),
    ]


class LearningNames:
    """Which learning a link, a wikilink or a `supersedes` entry means."""

    def __init__(self, locations: Mapping[str, Location]) -> None:
        self._locations = locations
        archived_first = sorted(locations, key=lambda path: not locations[path].archived)
        self._by_name = {path.rpartition("/")[2]: path for path in archived_first}

    def resolve(self, location: Location, reference: str) -> str | None:
        """Never the learning at `location` itself."""
        candidates = learning_candidates(location, reference)
        found = next((path for path in candidates if path in self._locations), None)
        found = found or self._by_name.get(candidates[0].rpartition("/")[2])
        return found if found != location.path else None

    def superseded_by(self, claims: Iterable[tuple[Location, list[str]]]) -> dict[str, str]:
        """An archived learning replaces nothing, and a personal one cannot retire the team's."""
        return {
            old: newer.path
            for newer, references in claims
            for reference in references
            if not newer.archived and (old := self.resolve(newer, reference))
            if not newer.personal or self._locations[old].user == newer.user
        }


def wikilinks(learning: Learning) -> list[str]:
    document = learning.document
    found = re.finditer(r"\[\[([^\s\[\]|#][^\[\]|#\n]{0,200})(?:[|#][^\[\]\n]{0,200})?\]\]", document.text)
    return list(dict.fromkeys(link[1].strip() for link in found if not document.in_code(link.start())))


def cited_lines(learning: Learning) -> dict[str, list[int]]:
    """Whatever is written like a path, with its lines. Whether it is one, only the repository can say."""
    cited: dict[str, dict[int, None]] = {}
    for number, line in enumerate(learning.document.text.split("\n"), 1):
        if not _COULD_CITE.search(line):
            continue
        words = (word for word in filter(_COULD_CITE.search, line.split()) if len(word) <= _LONGEST_WORD)
        for path in (*(path for word in words for path in _paths_in(word)), *_WITH_SPACES.findall(line)):
            path = beside(learning.path, path) if path.startswith("../") else path.removeprefix("./")
            if not path.startswith(".."):
                cited.setdefault(path, {})[number] = None
    return {path: list(numbers) for path, numbers in cited.items()}


def subjects(learning: Learning, cited: dict[str, list[int]]) -> list[str]:
    """The few of `cited_lines` that it is mainly about: in its title, or the most spoken of outside lists."""
    document = learning.document
    lines = document.text.split("\n") if cited else []
    # By file name, since a learning gives the whole path once and then the name.
    mentions: dict[str, set[int]] = {}
    for path, numbers in cited.items():
        name = path.rpartition("/")[2]
        mentions.setdefault(name, set()).update(each for each in numbers if not _lists(lines[each - 1], name))
    counts = {name: len(numbers) for name, numbers in mentions.items() if "." in name or name in _BARE_FILES}
    main = most_spoken_of(learning, counts)
    return sorted(path for path in cited if path.rpartition("/")[2] in main)


def most_spoken_of(learning: Learning, counts: dict[str, int]) -> set[str]:
    """Of some names, each with its number of mentions, those that the learning is mainly about."""
    most = max(counts.values(), default=0)
    leading = [name for name, count in counts.items() if count == most]
    is_enough = most >= (1 if learning.is_brief else 3) and len(leading) <= _MOST_SUBJECTS
    return {name for name in counts if name in learning.topic}.union(leading if is_enough else ())


def _lists(line: str, name: str) -> bool:
    """Whether the line is an item of a list that gives a path or a link, and at most a gloss after it."""
    item = _LISTED.match(line)
    return bool(item and name in item[1])


@lru_cache(maxsize=4096)
def _paths_in(word: str) -> list[str]:
    return [path for each in _WORD.findall(word) if _COULD_CITE.search(each) and (path := _as_path(each))]


def _as_path(word: str) -> str | None:
    word = word.rstrip(".:!?")
    if (word.startswith("[") and word.endswith("]")) or word.count("]") != word.count("["):
        word = word.strip("[]")
    word = _NAME_IN_FILE.sub(r"\1", word)
    path = local_target(word) if len(word) <= 300 else None
    if not path or not re.fullmatch(r"[\w@.+$()\[\]-]+(?:/[\w@.+$()\[\]-]+)*/?", path):
        return None
    is_file_name = re.search(r"(?:\w[\w\]]|^)\.[A-Za-z][\w-]{0,11}$", path) or path in _BARE_FILES
    return path.rstrip("/") if "/" in path or is_file_name else None


def quoted_identifiers(learning: Learning, blocks: bool = False) -> dict[str, list[int]]:
    """The names in its code spans, or with `blocks` in its code blocks, each with the lines that quote it."""
    document = learning.document
    text, code = document.text, document.markdown
    block_starts = {block.start for block in code.blocks if block.kind in ("fence", "code")}
    spans = [span for span in code.code if (span[0] in block_starts) == blocks]
    if not blocks:
        spans[:0] = (span.span() for span in re.finditer(r"`[^`\n]+`", text[: document.body_start]))
    return _by_line(
        document,
        (
            (name[0], name.start())
            for start, end in spans
            for word in _CODE_WORD.finditer(text, start, end)
            if not _FILE_LIKE.search(word[0])
            for name in _NAME.finditer(text, word.start(), word.end() + 1)
            if is_identifier(name[0]) or text.startswith("(", name.end())
        ),
    )


def is_identifier(name: str) -> bool:
    """Whether its spelling sets it apart from a word: `listJobs`, `list_jobs`, `JobList` or `MAX_JOBS`."""
    return "_" in name.strip("_") or not (name[1:].islower() or name.isupper())


def names_in(code: str) -> set[str]:
    """Every word of source code that `quoted_identifiers` could give."""
    return set(_NAME.findall(code))


def _by_line(document: Document, found: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    lines: dict[str, dict[int, None]] = {}
    for name, offset in found:
        lines.setdefault(name, {})[document.position(offset)[0]] = None
    return {name: list(numbers) for name, numbers in lines.items()}
