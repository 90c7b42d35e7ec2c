"""How a learning points at other things: files, names in code, and other learnings."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location, local_target, resolve_link

_BARE_FILES = ("Makefile", "Dockerfile", "Justfile", "Gemfile", "Procfile")
_COULD_CITE = re.compile(r"/|\.[A-Za-z]|file\b")
_LONGEST_WORD = 2000
# Brackets belong to a path where they enclose a whole folder name, as in `app/(shop)/page.tsx`.
_WORD = re.compile(r"""(?:[^\s`'"(),;*|<>=]++|(?<![\w\]])\([\w.-]{1,60}\)(?=/)|(?<=/)\([\w.-]{1,60}\))++""")
# Only a code span shows where such a path ends.
_WITH_SPACES = re.compile(r"`([\w@.+-]++/[\w@+/()-]*+(?: [\w@+/()-]++){1,4}\.\w{1,8})`")
# An item or table row that gives a path or a link, then at most a gloss: `- src/pay.py: the gateway`.
_LISTED = re.compile(
    r"\s*+(?:[-*+|]|\d++\.)\s++(?:[\w* ]{1,30}:\** )?"
    r"(\[[^\]]*+\]\([^\s]*+|\S++)(?:\s*+$|(?<=:)\s|\s+[-—–:|(#§])"
)
# What follows the file in `src/pay.py::refund` and `src/pay.py:refund`.
_NAME_IN_FILE = re.compile(r"(\w\.[A-Za-z]\w{0,9})::?[A-Za-z_$][\w$.:-]{0,200}$")
_PATH = r"[\w@.+$()\[\]-]+(?:/[\w@.+$()\[\]-]+)*/?"
_ENDS_IN_EXTENSION = r"(?:\w[\w\]]|^)\.[A-Za-z][\w-]{0,11}$"  # `pay.py` or `.env`, but not `e.g`
# `[[name]]`, `[[name|label]]` or `[[name#heading]]`.
_WIKILINK = r"\[\[([^\s\[\]|#][^\[\]|#\n]{0,200})(?:[|#][^\[\]\n]{0,200})?\]\]"
_MOST_SUBJECTS = 3
_CODE_WORD = re.compile(r"[\w./@-]++")
_NAME = re.compile(r"\b[A-Za-z_]\w{3,79}\b", re.ASCII)
_WORD_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_BLANK_OUT_THE_REST = bytes(byte if byte in _WORD_CHARACTERS else ord(" ") for byte in range(256))
# A path, or a file name: an extension is short, and a member such as `editor.apply` seldom is.
_FILE_LIKE = re.compile(r"/|\.(?:[a-z]{1,3}|json|yaml|toml|html|java|scss|lock|swift)$")


def learning_candidates(location: Location, reference: str) -> list[str]:
    """Return the paths that a `supersedes` entry or a wikilink could mean, likeliest first."""
    name = reference.strip("[] ")
    if not name.lower().endswith(".md"):
        name += ".md"
    return [
        posixpath.normpath(name),
        resolve_link(location.path, name),
        posixpath.normpath(f"{location.folder}/{name}"),
    ]


class LearningNames:
    """Finds the learning that a link, a wikilink or a `supersedes` entry means."""

    def __init__(self, locations: Mapping[str, Location]) -> None:
        self._locations = locations
        # Of two with one name, the later stays, and that should be the active one.
        archived_first = sorted(locations, key=lambda path: not locations[path].archived)
        self._by_name = {path.rpartition("/")[2]: path for path in archived_first}

    def resolve(self, location: Location, reference: str) -> str | None:
        """Return the path of the other learning that `reference` means in the one at `location`."""
        candidates = learning_candidates(location, reference)
        existing = [path for path in candidates if path in self._locations]
        file_name = candidates[0].rpartition("/")[2]
        path = existing[0] if existing else self._by_name.get(file_name)
        return None if path == location.path else path

    def superseded_by(self, claims: Iterable[tuple[Location, list[str]]]) -> dict[str, str]:
        """Map the path of each superseded learning to that of its successor.

        A claim is a learning with its `supersedes` entries. An archived learning replaces nothing, and a
        personal one only those of the same person.
        """
        successors = {}
        for newer, references in claims:
            if not references or newer.archived:
                continue
            for reference in references:
                old_path = self.resolve(newer, reference)
                if old_path is None:
                    continue
                if not newer.personal or self._locations[old_path].user == newer.user:
                    successors[old_path] = newer.path
        return successors


def wikilinks(learning: Learning) -> list[str]:
    """Return the names in its `[[wikilinks]]` outside code, each one once."""
    document = learning.document
    links = re.finditer(_WIKILINK, document.text)
    names = [link[1].strip() for link in links if not document.in_code(link.start())]
    return list(dict.fromkeys(names))


def cited_lines(learning: Learning) -> dict[str, list[int]]:
    """Return whatever is written like a path, with its lines. Only the repository can say if it is one."""
    cited: dict[str, list[int]] = {}
    promotion_lines = _find_promotion_lines(learning)
    for number, line in enumerate(learning.document.text.split("\n"), 1):
        if number in promotion_lines:
            continue
        for written in _find_paths_in_line(line):
            path = written.removeprefix("./")
            if written.startswith("../"):
                path = resolve_link(learning.path, written)
            if not path.startswith(".."):
                _add_line(cited, path, number)
    return cited


def _find_promotion_lines(learning: Learning) -> range:
    """Return the lines of `promoted_to`. They say where its rule went, and not what the learning is about."""
    field = learning.fields.get("promoted_to")
    if field is None or not learning.promoted_to:
        return range(0)
    return learning.document.lines_of(field.key.start, field.value.end)


def _add_line(lines_by_name: dict[str, list[int]], name: str, number: int) -> None:
    """Note that a line mentions `name`, unless it is noted already. Lines must come in order."""
    numbers = lines_by_name.setdefault(name, [])
    if not numbers or numbers[-1] != number:
        numbers.append(number)


def find_subjects(learning: Learning, cited: dict[str, list[int]]) -> list[str]:
    """Return the few paths of `cited` that it is mainly about: in its title, or most named outside lists."""
    lines = learning.document.text.split("\n")
    # By file name, since a learning gives the whole path once and then the name.
    mentions: dict[str, set[int]] = {}
    for path, numbers in cited.items():
        name = path.rpartition("/")[2]
        if "." in name or name in _BARE_FILES:
            in_prose = [number for number in numbers if not _is_only_listed(name, lines[number - 1])]
            mentions.setdefault(name, set()).update(in_prose)
    counts = {name: len(numbers) for name, numbers in mentions.items()}
    main_names = most_spoken_of(learning, counts)
    return sorted(path for path in cited if path.rpartition("/")[2] in main_names)


def most_spoken_of(learning: Learning, counts: dict[str, int]) -> set[str]:
    """Return the names that the learning is mainly about. `counts` has the mentions of each name."""
    names = {name for name in counts if name in learning.topic}
    most_mentions = max(counts.values(), default=0)
    leaders = [name for name, count in counts.items() if count == most_mentions]
    needed_mentions = 1 if learning.is_brief else 3
    if most_mentions >= needed_mentions and len(leaders) <= _MOST_SUBJECTS:
        names.update(leaders)
    return names


def _is_only_listed(name: str, line: str) -> bool:
    """Tell whether the line is an item of a list that gives the file, and at most a gloss after it."""
    item = _LISTED.match(line)
    return item is not None and name in item[1]


def _find_paths_in_line(line: str) -> list[str]:
    if not _COULD_CITE.search(line):
        return []
    paths = []
    for word in line.split():
        if _COULD_CITE.search(word) and len(word) <= _LONGEST_WORD:
            paths += _find_paths_in_word(word)
    return paths + _WITH_SPACES.findall(line)


@lru_cache(maxsize=4096)
def _find_paths_in_word(word: str) -> list[str]:
    """Return the paths in text without spaces, such as `[pay.py](../src/pay.py),`."""
    paths = [_read_path(piece) for piece in _WORD.findall(word) if _COULD_CITE.search(piece)]
    return [path for path in paths if path]


def _read_path(word: str) -> str | None:
    """Return `word` without the punctuation, line or name around it, if what is left looks like a path."""
    word = word.rstrip(".:!?")
    if (word.startswith("[") and word.endswith("]")) or word.count("]") != word.count("["):
        word = word.strip("[]")
    word = _NAME_IN_FILE.sub(r"\1", word)
    if len(word) > 300:
        return None
    path = local_target(word)
    if not path or not re.fullmatch(_PATH, path):
        return None
    if "/" in path or path in _BARE_FILES or re.search(_ENDS_IN_EXTENSION, path):
        return path.rstrip("/")
    return None


def quoted_identifiers(learning: Learning, blocks: bool = False) -> dict[str, list[int]]:
    """Return the names in its code spans, or with `blocks` in its code blocks, each with its lines."""
    document = learning.document
    markdown = document.markdown
    block_starts = {block.start for block in markdown.blocks if block.kind in ("fence", "code")}
    if blocks:
        spans = [(start, end) for start, end in markdown.code if start in block_starts]
    else:
        frontmatter = document.text[: document.body_start]
        spans = [quote.span() for quote in re.finditer(r"`[^`\n]+`", frontmatter)]
        spans += [(start, end) for start, end in markdown.code if start not in block_starts]
    lines_by_name: dict[str, list[int]] = {}
    for start, end in spans:
        for name in _find_identifiers(document.text, start, end):
            line, _column = document.position(name.start())
            _add_line(lines_by_name, name[0], line)
    return lines_by_name


def _find_identifiers(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Yield the names in a span of code that are called or spelt as identifiers, and are in no path."""
    for word in _CODE_WORD.finditer(text, start, end):
        if _FILE_LIKE.search(word[0]):
            continue
        for name in _NAME.finditer(text, word.start(), word.end() + 1):
            if is_identifier(name[0]) or text.startswith("(", name.end()):
                yield name


def is_identifier(name: str) -> bool:
    """Tell whether its spelling sets it apart from a word, as with `listJobs`, `JobList` or `MAX_JOBS`."""
    return "_" in name.strip("_") or not (name[1:].islower() or name.isupper())


def names_in(code: str) -> set[str]:
    """Return every word of source code that `quoted_identifiers` could give."""
    words = set(split_words(code.encode(errors="replace")))
    return {word.decode() for word in words if 4 <= len(word) <= 80 and not word[:1].isdigit()}


def split_words(content: bytes) -> list[bytes]:
    """Split source code at each byte that no name has."""
    return content.translate(_BLANK_OUT_THE_REST).split()
