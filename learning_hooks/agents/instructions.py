"""The instruction files that a repository's agents really load."""

import posixpath
import re

from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.markdown import visible_text
from learning_hooks.core.references import beside, relative_to
from learning_hooks.core.tree import Tree

AGENTS = "AGENTS.md"
CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md")
LOCAL = "CLAUDE.local.md"
RULES_FOLDER = ".claude/rules"
SKILLS_FOLDER = ".claude/skills"
_MOST_HOPS = 4
_STUB_LINES = 2  # of its own, besides headings and the import


def read_instructions(tree: Tree, path: str) -> Document | None:
    """None if there is no such file. Raises Unreadable."""
    real = tree.resolve(path)
    return Document.decode(tree.read(real, INSTRUCTION_BYTES)) if real and tree.exists(real) else None


def readable_instructions(tree: Tree, path: str) -> Document | None:
    try:
        return read_instructions(tree, path)
    except Unreadable:
        return None


def real_path(tree: Tree, path: str) -> str:
    real = tree.resolve(path)
    if real is None or ".git" in real.lower().split("/"):
        raise Refused(
            f"{path} is a link that leads out of the repository's files; name another file with --to"
        )
    return real


def main_file(tree: Tree, config: Config) -> str:
    """Where rules that always apply go. The file may not exist yet."""
    present = (path for path in (*CLAUDE_FILES, AGENTS) if tree.exists(path))
    path = real_path(tree, config.promotion_target or next(present, CLAUDE_FILES[0]))
    for _ in range(_MOST_HOPS):
        document = readable_instructions(tree, path)
        imports = _imports(tree, path, document) if document else []
        shared = [each for each in imports if posixpath.basename(each) == AGENTS]
        if not document or not (shared or (len(imports) == 1 and _is_stub(document))):
            break
        path = (shared or imports)[0]
    return path


def _imports(tree: Tree, path: str, document: Document) -> list[str]:
    shown = Document(visible_text(document.text))
    written = re.finditer(r"@(?<!\S@)([\w./-]{1,200}\.md)\b", shown.text)
    paths = [beside(path, each[1]) for each in written if not shown.in_code(each.start())]
    # Git without symbolic links, as on Windows, checks one out as a file that holds its target.
    if re.fullmatch(r"[\w./-]{1,200}\.md", document.text):
        paths.append(beside(path, document.text))
    return [
        real
        for each in paths
        if each[0] not in "/~" and (real := tree.resolve(each)) and real != path and tree.exists(real)
    ]


def _is_stub(document: Document) -> bool:
    """Little but an import on its own line. One inside a sentence only points at more to read."""
    lines = [
        line for line in map(str.strip, visible_text(document.text).splitlines()) if line and line[0] != "#"
    ]
    pointers = [line for line in lines if re.fullmatch(r"@?[\w./-]+\.md", line)]
    return bool(pointers) and len(lines) - len(pointers) <= _STUB_LINES


def preamble(tree: Tree, path: str) -> str:
    """Claude Code reads AGENTS.md only while there is no file of its own, so a new one must import it."""
    folder, name = posixpath.split(path)
    if name not in (CLAUDE_FILES[0], LOCAL):
        return ""
    folder = folder.removesuffix(".claude")
    hidden_already = any(tree.exists(posixpath.join(folder, each)) for each in CLAUDE_FILES)
    agents = posixpath.normpath(posixpath.join(folder, AGENTS))
    return f"@{relative_to(path, agents)}\n" if tree.exists(agents) and not hidden_already else ""


def all_files(tree: Tree, config: Config) -> list[str]:
    """Every instruction file of the repository, with links and imports followed."""
    named = [
        *CLAUDE_FILES,
        AGENTS,
        ".github/copilot-instructions.md",
        *filter(None, [config.promotion_target]),
    ]
    named += sorted(path for path in tree.files(RULES_FOLDER) if path.endswith(".md"))
    named += sorted(path for path in tree.files(SKILLS_FOLDER) if path.endswith("/SKILL.md"))
    found = [
        real for path in named if tree.exists(path) and (real := tree.resolve(path)) and tree.exists(real)
    ]
    tree.preload(found)
    for path in found[: len(CLAUDE_FILES) + 1]:
        if document := readable_instructions(tree, path):
            found += _imports(tree, path, document)
    return [path for path in dict.fromkeys(found) if not config.locate(path)]


def line_count(document: Document) -> int:
    return document.text.count("\n") + (not document.text.endswith("\n") and bool(document.text))


def scope_of(target: str) -> str:
    is_elsewhere = target.startswith(("~", "/")) or target[1:2] == ":"
    return "user" if is_elsewhere else "checkout" if target.endswith(LOCAL) else "repository"
