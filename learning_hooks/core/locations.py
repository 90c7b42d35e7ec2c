"""Where a file lies among the learnings folders, the grammar of its name, and the paths that it links to."""

import posixpath
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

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
_DATE_IN_FRONT = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})(?:-|\Z)")
_LIKE_THOUGHTS = r"\.?t[hough]{3,5}[ts]{1,2}"
# Those folders and near misses of them. `searchable` holds only hard links.
_FOLDER_PATTERN = (
    rf"(?i:(^|/){_LIKE_THOUGHTS}/(?!searchable/)([^/]+/){{0,3}}?"
    r"[._]?l[earn]{2,5}[ings]{2,5}([-_. ][^/]*)?/)"
    r"|^(global/[^/]+|repos/[^/]+/[^/]+|shared)/learnings/"
)
# What a commit hook must be given: those, and the files that rules are promoted to.
HOOK_PATTERN = _FOLDER_PATTERN + (
    r"|(^|/)(AGENTS(\.override)?|CLAUDE|GEMINI|SKILL|copilot-instructions)\.md$"
    r"|\.(mdc|cursorrules|instructions\.md)$|\.claude/rules/.*\.md$"
)


class Name(NamedTuple):
    """The parts of a file name such as `2026-03-19-retries.md`."""

    date: str  # as written, and perhaps impossible; empty if there is none
    slug: str
    extension: str  # with its dot

    def __str__(self) -> str:
        if self.date and self.slug:
            return f"{self.date}-{self.slug}{self.extension}"
        return self.date + self.slug + self.extension


def is_markdown(path: str) -> bool:
    return path.lower().endswith(MARKDOWN_SUFFIXES)


def is_learning_name(file_name: str) -> bool:
    """Tell a learning's name from that of an attachment, a dotfile, a README, an index or a template."""
    day, slug, extension = parse_name(file_name)
    is_note = extension.lower().strip() in _NOTE_EXTENSIONS
    if day:
        return is_note or not extension
    stem = slug.lower()
    is_companion = stem.strip("_").partition(".")[0] in _COMPANIONS
    is_template = "template" in stem and re.fullmatch(_TEMPLATE, stem)
    return is_note and not (is_companion or is_template or stem.startswith("."))


@lru_cache(maxsize=2048)  # the engine asks several times about each file
def _is_learning(path: str, folder: str, index_file: str | None) -> bool:
    folders, _, name = path[len(folder) :].rpartition("/")
    folders = f"/{folders.lower()}/"
    is_set_aside = "/." in folders or "/templates/" in folders or "/_templates/" in folders
    return not is_set_aside and name != index_file and is_learning_name(name)


@lru_cache(maxsize=256)  # every rule about a name asks again
def parse_name(file_name: str) -> Name:
    """Split a file name into its date, its slug and its extension."""
    stem, dot, suffix = file_name.rpartition(".")
    extension = dot + suffix
    if not stem or suffix.isdigit():  # as in `node-v1.2`
        stem = file_name
        extension = ""
    day = _DATE_IN_FRONT.match(stem)
    if day:
        return Name(day[1], stem[day.end() :], extension)
    return Name("", stem, extension)


def slugify(text: str, limit: int | None = None) -> str:
    """Return `text` in kebab case, in any script, cut between words to fit `limit`."""
    text = unicodedata.normalize("NFC", text.lower().translate(_DROPPED_FROM_SLUGS))
    spaces = {ord(character): " " for character in text if not _is_word(character)}
    slug = "-".join(text.translate(spaces).split())
    if limit is None or len(slug) <= limit:
        return slug
    whole_words = slug[: limit + 1].rpartition("-")[0]
    return whole_words or slug[:limit]


def is_kebab_case(slug: str) -> bool:
    """Tell whether `slug` is lower-case words between hyphens. A word may hold a dot, as `node.js` does."""
    words = slug.replace(".", "-").split("-")
    return slug == slug.lower() and all(map(_is_word, words))


def _is_word(text: str) -> bool:
    return bool(text) and all(unicodedata.category(character) in _WORD_CATEGORIES for character in text)


class Location(NamedTuple):
    """A path, with the learnings folder that holds it and that folder's preset."""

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
        if self.archived:
            return self.path
        return f"{self.folder}/{ARCHIVE}/{self.inner_path}".lstrip("/")

    @property
    def active_path(self) -> str:
        inner = re.sub(_ARCHIVES, "/", f"/{self.inner_path}", count=1)
        return f"{self.folder}{inner}".lstrip("/")


def thoughts_location(path: str) -> Location | None:
    """Return the location of a path under any `thoughts/*/learnings/`, or in HumanLayer's like of it."""
    match = re.search(_USER_FOLDER, path)
    if match is None:
        return None
    return Location(path, path[: match.end() - 1], THOUGHTS, user=match[1])


def near_miss_location(path: str) -> Location | None:
    """Return the location of a path in a misnamed folder, such as `thoughts/shared/learning`."""
    match = re.search(_FOLDER_PATTERN, path)
    if match is None:
        return None
    return Location(path, path[: match.end() - 1], SCAN_ONLY)


def is_like_thoughts(name: str) -> bool:
    return re.fullmatch(_LIKE_THOUGHTS, name, re.IGNORECASE) is not None


def local_target(target: str) -> str | None:
    """Return the path in a link, without its anchor or line. A URL or absolute path has none."""
    path = target.partition("#")[0].partition("?")[0]
    if ":" in path and path == target:
        path = re.sub(r":\d+(?:[-:]\d+)?$", "", path)
    if not path or path[0] in "/~$<{\\" or ":" in path or not path.strip(".…"):
        return None
    if "%" in path:
        from urllib.parse import unquote  # 4 ms of the agent hook, and seldom needed

        return unquote(path)
    return path


def resolve_link(path: str, relative: str) -> str:
    """Return `relative`, which is written in the file at `path`, as a path from the repository root."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def relative_to(path: str, target: str) -> str:
    """Return `target`, a path from the repository root, as a link in the file at `path` would give it."""
    above = "/_" * (target.count("../") + path.count("../") + 1)  # room for a target outside the repository
    return posixpath.relpath(f"{above}/{target}", f"{above}/{posixpath.dirname(path)}")
