"""Moving learnings so that links, images, references and promotion markers follow."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote, unquote

from learning_hooks.agents.markers import find_promoted, with_learning_moved, with_rules_edited
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.locations import beside, is_markdown, local_target, parse_name, relative_to
from learning_hooks.core.markdown import Link
from learning_hooks.core.schema import key_name
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.repository import Repository

Moves = Mapping[str, str]  # by old path, the new one

_PATH_STARTS = re.compile(r"""(?<![\w./-])|(?<=[("'`\s@]/)|(?<=[("'`\s]\./)""")
_PATH_ENDS = re.compile(r"(?![\w-]|[./]\w)")
_HTML_LINK = r"""(?i)<[a-z]+\s[^<>]{0,999}>"""
_ATTRIBUTE = r"""(?i)\s(?:src|href|poster|srcset)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))"""


def with_moves_followed(
    repository: Repository, changes: list[Change], may_edit: Callable[[str], bool] = lambda _: True
) -> list[Change]:
    """`changes`, and what the moves among them ask of every Markdown file. A refused one costs a warning."""
    moves = {change.moved_from: change.path for change in changes if change.moved_from}
    if not moves:
        return changes
    by_path = {change.moved_from or change.path: change for change in changes if change.after is not None}
    stems = _Names(moves, _stem)
    for path in dict.fromkeys([*by_path, *_markdown_files(repository, changes)]):
        with suppress(Unreadable):
            change = by_path.get(path) or Change(path, repository.disk.read(path, INSTRUCTION_BYTES), None)
            document = Document.decode(change.after or change.before or b"")
            texts = {document.text, unquote(document.text)}
            named = {old: moves[old] for text in texts for old, *_ in stems.found_in(text)}
            if path in moves:
                named[path] = moves[path]
            edited = _followed(repository, document, path, named) if named else document
            if edited.source == document.source:
                continue
            if path in by_path or may_edit(path):
                by_path[path] = change._replace(after=edited.encode())
            else:
                repository.warnings.append(
                    f"{path} is somebody else's, so it still has the old path; --everyone edits it too"
                )
    return [*by_path.values(), *(change for change in changes if change.after is None)]


class _Names:
    """Finds any number of paths, each by some spelling, in one pass."""

    def __init__(self, paths: Iterable[str], spelling: Callable[[str], str] = str) -> None:
        self._paths: dict[str, list[str]] = {}  # by spelling
        for path in paths:
            self._paths.setdefault(spelling(path), []).append(path)
        self._search = WordSearch(self._paths)

    def found_in(self, text: str) -> Iterator[tuple[str, int, int]]:
        for start, spelling in self._search.find_all(text):
            for path in self._paths[spelling]:
                yield path, start, start + len(spelling)


def _stem(path: str) -> str:
    name = posixpath.basename(path)
    return name.removesuffix(parse_name(name).extension) or name


def _markdown_files(repository: Repository, changes: list[Change]) -> list[str]:
    moved = ((repository.config.locate(each.path), each.after) for each in changes if each.moved_from)
    targets = [
        target
        for location, content in moved
        if location and content
        for target in Learning(location, Document.of_any_bytes(content)).promoted_to
    ]
    files = [*(location.path for location in repository.locations()), *repository.disk.own_files()]
    return [
        *files_with_rules(repository, also=targets),
        *filter(is_markdown, files),
    ]


def _followed(repository: Repository, document: Document, path: str, moves: Moves) -> Document:
    is_learning = repository.config.locate(path) is not None

    def edited(document: Document) -> Document:
        edits = list(_link_edits(document, path, moves, repository.tree.exists, reversibly=True))
        edits += _mention_edits(document, moves)
        edits += _name_edits(document, path, moves) if is_learning else ()
        return document.edited(_drop_overlaps(edits))

    if not is_learning:
        for old in moves.keys() & {each.marker.path for each in find_promoted(document)}:
            document = with_learning_moved(document, old, moves[old])
        document = with_rules_edited(document, lambda text: edited(Document(text)).source)
    return edited(document)


def list_citation_edits(learning: Learning, moves: Moves) -> list[Edit]:
    """Return the edits that make a learning cite files by their new paths.

    The files have moved already. A path in `moves` may leave out leading folders, as citations do.
    """
    document, path = learning.document, learning.path
    edits = list(_link_edits(document, path, moves, moves.__contains__, reversibly=False))
    spellings = dict(moves)
    for old, new in moves.items():
        if relative_to(path, old).startswith("../"):
            spellings[relative_to(path, old)] = relative_to(path, new)
    return _drop_overlaps([*edits, *_mention_edits(document, spellings)])


def _drop_overlaps(edits: list[Edit]) -> list[Edit]:
    """Of edits that overlap, keep the first, and of two that start together the longer."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def _mention_edits(document: Document, moves: Moves) -> Iterator[Edit]:
    """Paths from the root, as in `supersedes` and in prose."""
    for old, start, end in _Names(moves).found_in(document.text):
        if _PATH_STARTS.match(document.text, start) and _PATH_ENDS.match(document.text, end):
            yield Edit(start, end, moves[old])


def _name_edits(document: Document, path: str, moves: Moves) -> Iterator[Edit]:
    """References by name alone: a wikilink, a `supersedes` entry, or a neighbour's file name."""
    text, pairs = document.text, document.frontmatter.pairs() if document.frontmatter else []
    lists = [value for key, value in pairs if key_name(key.text) in ("supersedes", "superseded_by")]
    for old, start, end in _Names(moves, _stem).found_in(text):
        old_name, new_name = posixpath.basename(old), posixpath.basename(moves[old])
        is_whole = text.startswith(old_name, start)
        end = start + len(old_name) if is_whole else end
        folders = re.split(r"[^\w./-]", text[max(start - 300, 0) : start])[-1]
        if old_name == new_name or folders[-1:] not in "/" or not _PATH_ENDS.match(text, end):
            continue
        is_wikilink = text.endswith("[[", 0, start - len(folders)) and text[end : end + 1] in "]|#"
        is_reference = is_wikilink or any(value.start <= start < value.end for value in lists)
        is_beside = beside(path, folders + old_name) == old
        is_tail = f"/{old}".endswith(f"/{folders}{old_name}")
        if (is_beside and is_whole) or (is_reference and (is_beside or is_tail)):
            yield Edit(start, end, new_name if is_whole else _stem(new_name))


def relinked(document: Document, old: str, new: str) -> Document:
    """Text that was written in the file `old`, with links that work from the file `new`."""
    return document.edited(_link_edits(document, old, {old: new}, lambda _: False, reversibly=False))


def _links(document: Document) -> Iterator[Link]:
    yield from document.markdown.links
    for tag in re.compile(_HTML_LINK).finditer(document.text, document.body_start):
        for found in () if document.in_code(tag.start()) else re.finditer(_ATTRIBUTE, tag[0]):
            start, end = (tag.start() + each for each in found.span(found.lastindex or 0))
            yield Link(document.text[start:end], start, end)


def _link_edits(
    document: Document, path: str, moves: Moves, exists: Callable[[str], bool], reversibly: bool
) -> Iterator[Edit]:
    for link in sorted(set(_links(document))):
        target = local_target(link.target)
        if target is None:
            continue
        meant = beside(path, target)
        is_from_root = not target.startswith("../") and not exists(meant) and exists(target)
        if (path not in moves and meant not in moves) or is_from_root:
            continue
        route = _route(target.rstrip("/"), path, moves.get(path, path), moves.get(meant, meant), reversibly)
        written = re.split(r"[#?]|:\d", link.target, maxsplit=1)[0]
        spellings = {unquote(part): part for part in written.split("/")}
        parts = (
            spellings.get(part) or re.sub(r"""[\s()<>"'#?%]""", lambda odd: quote(odd[0]), part)
            for part in route.split("/")
        )
        yield Edit(link.start, link.start + len(written), "/".join(parts) + "/" * written.endswith("/"))


def _route(link: str, path: str, new_path: str, new_target: str, reversibly: bool) -> str:
    """The link that `new_path` needs. One that took a long way round keeps it, so moving back restores it."""
    target = beside(path, link)
    dot, link = ("./", link[2:]) if link.startswith("./") else ("", link)
    if link == relative_to(path, target) or not reversibly:
        return dot * reversibly + relative_to(new_path, new_target)
    down = re.sub(r"^(\.\./)+", "", link)
    turn = beside(path, link.removesuffix(down) + "_")  # a file in the folder that the link climbs to
    shared = posixpath.commonpath(
        [posixpath.dirname(f"/{each}") for each in (path, new_path, target, new_target)]
    )
    climbs_higher = len(posixpath.dirname(f"/{turn}")) < len(shared)
    if climbs_higher and down == relative_to(turn, target):
        return f"{dot}{_steps(new_path, turn)}{relative_to(turn, new_target)}"
    way = link.removesuffix(posixpath.basename(link))
    undone = _steps(path, new_path)
    way = way.removeprefix(undone) if way.startswith(undone) else _steps(new_path, path) + way
    undone = _steps(new_target, target)
    way = way.removesuffix(undone) if f"/{way}".endswith(f"/{undone}") else way + _steps(target, new_target)
    route = way + posixpath.basename(new_target)
    return dot + (route if beside(new_path, route) == new_target else relative_to(new_path, new_target))


def _steps(start: str, end: str) -> str:
    """From one file's folder to another's, with a closing slash; empty if they are the same."""
    return relative_to(start, posixpath.join(posixpath.dirname(end), "\0")).removesuffix("\0")
