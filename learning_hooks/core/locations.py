"""Where a file lies among the learnings folders, the grammar of its name, and the paths that it links to."""

import posixpath
import re
import unicodedata
from functools import lru_cache

from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.schema import SCAN_ONLY, THOUGHTS, Preset

MAX_SLUG = 50
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".mdc")
_NOTE_EXTENSIONS = {*MARKDOWN_SUFFIXES, ".txt", ".rst", ".adoc", ".org"} - {".mdc"}  # which is Cursor's rule
# Letters, digits, the marks with which many scripts write vowels, and bytes that the locale could not decode.
_WORD_CATEGORIES = {"Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Nl", "No", "Mn", "Mc", "Cs"}
_DROPPED_FROM_SLUGS = dict.fromkeys(map(ord, "'’\ufe0f"))
_COMPANIONS = ("readme", "index", "template", "claude", "agents", "gemini")
SHARED = "shared"
ARCHIVE = "archive"
_ARCHIVES = r"/(?:archive|_?archived)/"  # ours, and those of other tools
_TEMPLATE = (  # but not `fix-the-email-template`
    r"_?(?:[a-z]+[-_]|[a-z]+[-_](?:solution|learning|lesson|note|doc|entry|pattern|resolution)s?[-_]|.*\.)template"
    r"|_?template[-_](?:solution|learning|lesson|note|doc|entry)"
)
# HumanLayer keeps `repos/NAME/USER` and `global/USER` in one repository, and links them into `thoughts`.
_USER_FOLDER = r"(?:(?:^|/)thoughts/(?:global/|repos/[^/]+/)?|^global/|^repos/[^/]+/)([^/]+)/learnings/"
_LIKE_THOUGHTS = r"\.?t[hough]{3,5}[ts]{1,2}"
# Those folders and near misses of them. `searchable` holds only hard links.
_FOLDER_PATTERN = (
    rf"(?i:(^|/){_LIKE_THOUGHTS}/(?!searchable/)([^/]+/){{0,3}}?"
    r"[._]?l[earn]{2,5}[ings]{2,5}([-_. ][^/]*)?/)"
    r"|^(global/[^/]+|repos/[^/]+/[^/]+|shared)/learnings/"
)
# What a commit hook must be given: those, and the files that rules are promoted to.
HOOK_PATTERN = _FOLDER_PATTERN + (
    r"|(^|/)(AGENTS|CLAUDE|GEMINI|SKILL|copilot-instructions)\.md$"
    r"|\.(mdc|instructions\.md)$|\.claude/rules/.*\.md$"
)


class Name(NamedTuple):
    date: str  # as written, and perhaps impossible; empty if there is none
    slug: str
    extension: str

    def __str__(self) -> str:
        return "-".join(filter(None, (self.date, self.slug))) + self.extension


def is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def is_learning_name(file_name: str) -> bool:
    """False for attachments, dotfiles and a folder's README, index or template."""
    day, slug, extension = parse_name(file_name)
    is_note = extension.lower().strip() in _NOTE_EXTENSIONS
    if day:
        return is_note or not extension
    stem = slug.lower()
    companion = stem.strip("_").partition(".")[0] in _COMPANIONS or re.fullmatch(_TEMPLATE, stem)
    return is_note and not companion and not stem.startswith(".")


@lru_cache(maxsize=2048)  # the engine asks several times about each file
def _is_learning(path: str, folder: str, index_file: str | None) -> bool:
    folders, _, name = path[len(folder) :].rpartition("/")
    folders = f"/{folders.lower()}/"
    is_set_aside = "/." in folders or "/templates/" in folders or "/_templates/" in folders
    return not is_set_aside and name != index_file and is_learning_name(name)


@lru_cache(maxsize=256)  # every rule about a name asks again
def parse_name(file_name: str) -> Name:
    stem, dot, extension = file_name.rpartition(".")
    if not stem or extension.isdigit():  # as in `node-v1.2`
        stem, dot, extension = file_name, "", ""
    day = stem[:10]
    digits = day.replace("-", "")
    dated = len(digits) == 8 and day[4::3] == "--" and digits.isascii() and digits.isdigit()
    if dated and stem[10:11] in ("", "-"):
        return Name(day, stem[11:], dot + extension)
    return Name("", stem, dot + extension)


def slugify(text: str, limit: int | None = None) -> str:
    """Kebab case in any script, cut between words to fit `limit`."""
    text = unicodedata.normalize("NFC", text.lower().translate(_DROPPED_FROM_SLUGS))
    slug = "-".join("".join(character if _is_word(character) else " " for character in text).split())
    if limit is None or len(slug) <= limit:
        return slug
    return slug[: limit + 1].rpartition("-")[0] or slug[:limit]


def is_kebab_case(slug: str) -> bool:
    """Dots may stand inside a word, as in `node.js` or `v1.2`."""
    words = slug.replace(".", "-").split("-")
    return slug == slug.lower() and all(map(_is_word, words))


def _is_word(text: str) -> bool:
    return bool(text) and all(unicodedata.category(character) in _WORD_CATEGORIES for character in text)


class Location(NamedTuple):
    path: str  # POSIX, from the repository root
    folder: str  # the learnings folder that holds it
    preset: Preset
    user: str | None = None  # the `*` of `thoughts/*/learnings`

    @property
    def name(self) -> Name:
        return parse_name(self.path.rpartition("/")[2])

    @property
    def inner_path(self) -> str:
        return self.path[len(self.folder) :].lstrip("/")

    @property
    def is_learning(self) -> bool:
        return self.preset is not SCAN_ONLY and _is_learning(self.path, self.folder, self.preset.index_file)

    @property
    def personal(self) -> bool:
        return self.user not in (None, SHARED)

    @property
    def archived(self) -> bool:
        return bool(re.search(_ARCHIVES, f"/{self.inner_path}"))

    @property
    def archived_path(self) -> str:
        return self.path if self.archived else f"{self.folder}/{ARCHIVE}/{self.inner_path}".lstrip("/")

    @property
    def active_path(self) -> str:
        inner = re.sub(_ARCHIVES, "/", f"/{self.inner_path}", count=1)
        return f"{self.folder}{inner}".lstrip("/")


def thoughts_location(path: str) -> Location | None:
    """The location of a path under any `thoughts/*/learnings/`, or its like in HumanLayer's folders."""
    match = re.search(_USER_FOLDER, path)
    return Location(path, path[: match.end() - 1], THOUGHTS, match[1]) if match else None


def near_miss_location(path: str) -> Location | None:
    """The location of a path in a folder such as `thoughts/shared/learning` or `thoughts/learnings`."""
    match = re.search(_FOLDER_PATTERN, path)
    return Location(path, path[: match.end() - 1], SCAN_ONLY) if match else None


def is_like_thoughts(name: str) -> bool:
    return re.fullmatch(_LIKE_THOUGHTS, name, re.IGNORECASE) is not None


def local_target(target: str) -> str | None:
    """The path that a link names, without its anchor or line; None for a URL or an absolute path."""
    path = target.partition("#")[0].partition("?")[0]
    if ":" in path and path == target:
        path = re.sub(r":\d+(?:[-:]\d+)?$", "", path)
    if not path or path[0] in "/~$<{\\" or ":" in path or not path.strip(".…"):
        return None
    if "%" in path:
        from urllib.parse import unquote  # 4 ms of the agent hook, and seldom needed

        return unquote(path)
    return path


def beside(path: str, relative: str) -> str:
    """`relative`, written in the file at `path`, as a path from the repository root."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def relative_to(path: str, target: str) -> str:
    """The inverse of `beside`."""
    above = "/_" * (target.count("../") + path.count("../") + 1)  # room for a target outside the repository
    return posixpath.relpath(f"{above}/{target}", f"{above}/{posixpath.dirname(path)}")
