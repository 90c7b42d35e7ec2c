"""Make links, images, references and promotion markers follow the files that move."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import quote, unquote

from learning_hooks.agents.markers import find_promoted, with_learning_moved, with_rules_edited
from learning_hooks.check.instruction_files import files_with_rules
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change, Edit
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.learning import Learning
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.locations import is_markdown, local_target, parse_name, relative_to, resolve_link
from learning_hooks.core.markdown import Link
from learning_hooks.core.schema import key_name
from learning_hooks.core.word_search import WordSearch
from learning_hooks.repo.repository import Repository

Moves = Mapping[str, str]  # by old path, the new one

# A path starts after no character of a path, or after a `/` or `./` that itself starts one.
_PATH_STARTS = re.compile(r"""(?<![\w./-])|(?<=[("'`\s@]/)|(?<=[("'`\s]\./)""")
_PATH_ENDS = re.compile(r"(?![\w-]|[./]\w)")
_HTML_TAG = re.compile(r"(?i)<[a-z]+\s[^<>]{0,999}>")
# Its value is in one of three groups: in double quotes, in single quotes or bare.
_LINK_ATTRIBUTE = re.compile(
    r"""(?i)\s(?:src|href|poster|srcset)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))"""
)
_AFTER_THE_PATH = r"[#?]|:\d"  # a fragment, a query or a line number
_UNFIT_FOR_A_LINK = r"""[\s()<>"'#?%]"""
_LONGEST_FOLDERS = 300


def follow_moves(
    repository: Repository, changes: list[Change], may_edit: Callable[[str], bool] = lambda _: True
) -> list[Change]:
    """Return `changes`, and the edits that the moves among them ask of every Markdown file.

    A file that `may_edit` refuses stays as it is, and costs a warning.
    """
    moves = {change.moved_from: change.path for change in changes if change.moved_from}
    if not moves:
        return changes
    deletions = [change for change in changes if change.after is None]
    by_old_path = {change.moved_from or change.path: change for change in changes if change.after is not None}
    stems = _PathSearch(moves, _stem)
    for path in dict.fromkeys([*by_old_path, *_list_markdown_files(repository, changes)]):
        try:
            change = by_old_path.get(path) or Change(
                path, repository.disk.read(path, INSTRUCTION_BYTES), None
            )
            document = Document.decode(change.after or change.before or b"")
        except Unreadable:
            continue
        own_moves = _select_moves(document, path, moves, stems)
        if not own_moves:
            continue
        edited = _update_document(repository, document, path, own_moves)
        if edited.source == document.source:
            continue
        if path in by_old_path or may_edit(path):
            by_old_path[path] = change._replace(after=edited.encode())
        else:
            repository.warnings.append(
                f"{path} is somebody else's, so it still has the old path; --everyone edits it too"
            )
    return [*by_old_path.values(), *deletions]


class _PathSearch:
    """Finds any number of paths in one pass. `spell` gives the text by which a path is looked for."""

    def __init__(self, paths: Iterable[str], spell: Callable[[str], str] = str) -> None:
        self._paths_by_spelling: dict[str, list[str]] = {}
        for path in paths:
            self._paths_by_spelling.setdefault(spell(path), []).append(path)
        self._search = WordSearch(self._paths_by_spelling)

    def find_in(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Yield the path, the start and the end of each occurrence."""
        for start, spelling in self._search.find_all(text):
            for path in self._paths_by_spelling[spelling]:
                yield path, start, start + len(spelling)


def _stem(path: str) -> str:
    name = posixpath.basename(path)
    return name.removesuffix(parse_name(name).extension) or name


def _list_markdown_files(repository: Repository, changes: list[Change]) -> list[str]:
    """List every file that may name a moved one. A file may be listed twice."""
    promotion_targets = []
    for change in changes:
        location = repository.config.locate(change.path)
        if change.moved_from and change.after and location:
            promotion_targets += Learning(location, Document.of_any_bytes(change.after)).promoted_to
    files = [location.path for location in repository.locations()]
    files += repository.disk.own_files()
    return files_with_rules(repository, also=promotion_targets) + [
        path for path in files if is_markdown(path)
    ]


def _select_moves(document: Document, path: str, moves: Moves, stems: _PathSearch) -> Moves:
    """Return the moves that can concern the file at `path`: its own, and those whose name it holds."""
    selected = {}
    for text in {document.text, unquote(document.text)}:
        for old, _, _ in stems.find_in(text):
            selected[old] = moves[old]
    if path in moves:
        selected[path] = moves[path]
    return selected


def _update_document(repository: Repository, document: Document, path: str, moves: Moves) -> Document:
    is_learning = repository.config.locate(path) is not None

    def update_paths(part: Document) -> Document:
        edits = list(_edit_links(part, path, moves, repository.tree.exists, reversibly=True))
        edits += _edit_mentions(part, moves)
        if is_learning:
            edits += _edit_bare_names(part, path, moves)
        return part.apply_edits(_drop_overlaps(edits))

    if not is_learning:
        # A marker holds digests of its learning and its rule, so those are edited through `markers`.
        promoted_learnings = {rule.marker.path for rule in find_promoted(document)}
        for old in promoted_learnings.intersection(moves):
            document = with_learning_moved(document, old, moves[old])
        document = with_rules_edited(document, lambda text: update_paths(Document(text)).source)
    return update_paths(document)


def list_citation_edits(learning: Learning, moves: Moves) -> list[Edit]:
    """Return the edits that make a learning cite files by their new paths.

    The files have moved already. A path in `moves` may leave out leading folders, as citations do.
    """
    document = learning.document
    path = learning.path
    edits = list(_edit_links(document, path, moves, exists=lambda old: old in moves, reversibly=False))
    spellings = dict(moves)
    for old, new in moves.items():
        if relative_to(path, old).startswith("../"):
            spellings[relative_to(path, old)] = relative_to(path, new)
    return _drop_overlaps([*edits, *_edit_mentions(document, spellings)])


def _drop_overlaps(edits: list[Edit]) -> list[Edit]:
    """Of edits that overlap, keep the first, and of two that start together the longer."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def _edit_mentions(document: Document, moves: Moves) -> Iterator[Edit]:
    """Update the paths that are written from the root, as in `supersedes` and in prose."""
    for old, start, end in _PathSearch(moves).find_in(document.text):
        if _PATH_STARTS.match(document.text, start) and _PATH_ENDS.match(document.text, end):
            yield Edit(start, end, moves[old])


def _edit_bare_names(document: Document, path: str, moves: Moves) -> Iterator[Edit]:
    """Update the references by name alone: a wikilink, a `supersedes` entry, or a neighbour's file name."""
    text = document.text
    pairs = document.frontmatter.pairs() if document.frontmatter else []
    references = [value for key, value in pairs if key_name(key.text) in ("supersedes", "superseded_by")]
    for old, start, end in _PathSearch(moves, _stem).find_in(text):
        old_name = posixpath.basename(old)
        new_name = posixpath.basename(moves[old])
        if old_name == new_name:
            continue
        has_extension = text.startswith(old_name, start)
        if has_extension:
            end = start + len(old_name)
        folders = re.split(r"[^\w./-]", text[max(start - _LONGEST_FOLDERS, 0) : start])[-1]
        if (folders and not folders.endswith("/")) or not _PATH_ENDS.match(text, end):
            continue  # It is part of a longer name.

        is_wikilink = text.endswith("[[", 0, start - len(folders)) and text[end : end + 1] in "]|#"
        is_reference = is_wikilink or any(value.start <= start < value.end for value in references)
        is_relative = resolve_link(path, folders + old_name) == old
        is_tail = f"/{old}".endswith(f"/{folders}{old_name}")
        if (is_relative and has_extension) or (is_reference and (is_relative or is_tail)):
            replacement = new_name if has_extension else _stem(new_name)
            yield Edit(start, end, replacement)


def rebase_links(document: Document, old: str, new: str) -> Document:
    """Return text that was written in the file `old`, with links that work from the file `new`."""
    return document.apply_edits(
        _edit_links(document, old, {old: new}, exists=lambda _: False, reversibly=False)
    )


def _find_links(document: Document) -> Iterator[Link]:
    """Yield the links of Markdown and of HTML tags."""
    yield from document.markdown.links
    for tag in _HTML_TAG.finditer(document.text, document.body_start):
        if document.in_code(tag.start()):
            continue
        for attribute in _LINK_ATTRIBUTE.finditer(document.text, tag.start(), tag.end()):
            start, end = attribute.span(attribute.lastindex or 0)
            yield Link(document.text[start:end], start, end)


def _edit_links(
    document: Document, path: str, moves: Moves, exists: Callable[[str], bool], reversibly: bool
) -> Iterator[Edit]:
    """Update the relative links of the file at `path`, where it or their target moves."""
    for link in sorted(set(_find_links(document))):
        target = local_target(link.target)
        if target is None:
            continue
        meant = resolve_link(path, target)
        if path not in moves and meant not in moves:
            continue
        if not target.startswith("../") and not exists(meant) and exists(target):
            continue  # It is written from the root, so it counts as a mention.
        new_path = moves.get(path, path)
        new_target = moves.get(meant, meant)
        if reversibly:
            route = _reroute(target.rstrip("/"), path, new_path, new_target)
        else:
            route = relative_to(new_path, new_target)
        written = re.split(_AFTER_THE_PATH, link.target, maxsplit=1)[0]
        yield Edit(link.start, link.start + len(written), _spell_like(written, route))


def _spell_like(written: str, route: str) -> str:
    """Escape `route` for a link. The names that the old link had keep their spelling, and its last slash."""
    spellings = {unquote(part): part for part in written.split("/")}
    parts = []
    for part in route.split("/"):
        escaped = re.sub(_UNFIT_FOR_A_LINK, lambda character: quote(character[0]), part)
        parts.append(spellings.get(part) or escaped)
    if written.endswith("/"):
        parts.append("")
    return "/".join(parts)


def _reroute(link: str, path: str, new_path: str, new_target: str) -> str:
    """Return what `link`, in the file at `path`, must be once that is `new_path` and its target `new_target`.

    A link that took a long way round keeps it, so that moving back restores the link.
    """
    dot = "./" if link.startswith("./") else ""
    link = link.removeprefix("./")
    target = resolve_link(path, link)
    if link == relative_to(path, target):
        return dot + relative_to(new_path, new_target)

    descent = re.sub(r"^(\.\./)+", "", link)
    turn = resolve_link(
        path, link.removesuffix(descent) + "_"
    )  # a file in the folder that the link climbs to
    folders = [posixpath.dirname(f"/{file}") for file in (path, new_path, target, new_target)]
    climbs_higher_than_needed = len(posixpath.dirname(f"/{turn}")) < len(posixpath.commonpath(folders))
    if climbs_higher_than_needed and descent == relative_to(turn, target):
        return dot + _steps_between(new_path, turn) + relative_to(turn, new_target)

    route = _extend_at_both_ends(link, path, new_path, new_target)
    if resolve_link(new_path, route) == new_target:
        return dot + route
    return dot + relative_to(new_path, new_target)


def _extend_at_both_ends(link: str, path: str, new_path: str, new_target: str) -> str:
    """Add the steps of the two moves to the link, or take off those that the opposite moves once added."""
    target = resolve_link(path, link)
    way = link.removesuffix(posixpath.basename(link))
    first_steps = _steps_between(path, new_path)
    if way.startswith(first_steps):
        way = way.removeprefix(first_steps)
    else:
        way = _steps_between(new_path, path) + way
    last_steps = _steps_between(new_target, target)
    if f"/{way}".endswith(f"/{last_steps}"):
        way = way.removesuffix(last_steps)
    else:
        way += _steps_between(target, new_target)
    return way + posixpath.basename(new_target)


def _steps_between(start: str, end: str) -> str:
    """Return the way from one file's folder to another's, with a closing slash. It may be empty."""
    no_file = "\0"  # No folder on the way can have this name.
    return relative_to(start, posixpath.join(posixpath.dirname(end), no_file)).removesuffix(no_file)
