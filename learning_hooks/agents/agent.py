"""What every coding agent's module says about it, and the reading of instruction files that they share."""

import posixpath
import re
from functools import lru_cache

from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.light_typing import NamedTuple
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.tree import Tree

AGENTS_FILE = "AGENTS.md"
SHARED_SKILLS = ".agents/skills"
SHARED_RULES = "learned-rules"  # the name of a rule file that holds all the rules which always apply
_MOST_HOPS = 4
_PATH = r"[\w./-]{1,200}\.md"
# Some versions take punctuation after the name as a part of it, so such an import is not counted on.
_IMPORT = rf"@(?<!\S@)({_PATH})(?!\S)"


class Budget(NamedTuple):
    amount: int
    unit: str  # "lines" is advice; after so many "bytes" the agent stops reading


class Agent:
    name: str  # as `promotion.agents` spells it
    title: str
    signs: tuple[str, ...]  # any of these files, or `folders/`, shows that a repository uses it
    file_names: tuple[str, ...] = ()  # of the instruction files that it reads in any folder
    rule_folder = ""  # where each file can say which paths it is for
    rule_suffix = ".md"
    skill_folders: tuple[str, ...] = (SHARED_SKILLS,)  # its own first
    user_file = ""  # read in all of one user's repositories
    user_rule_folder = ""
    checkout_file = ""  # read in one working copy, and kept out of git

    def is_used(self, tree: Tree) -> bool:
        """An undone promotion can leave an empty folder, which is no sign."""
        found = filter(tree.exists, self.signs)
        return any(tree.files(each[:-1]) if each.endswith("/") else True for each in found)

    def files(self, tree: Tree, folder: str) -> list[str]:
        """The instruction files of `folder` that it loads, the best place for a rule first.

        For the top folder the list is never empty: it includes files that would be loaded if they were made.
        """
        raise NotImplementedError

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        """The YAML lines of a file in `rule_folder`. Without `globs`, the file always applies."""
        raise NotImplementedError

    def opening(self, tree: Tree, path: str) -> str:
        """What a new instruction file at `path` must start with."""
        return frontmatter(self.rule_frontmatter([])).removesuffix("\n") if self.is_rule_file(path) else ""

    def skill_text(self, text: str) -> str:
        """`text` as a skill must spell it, for the agent to receive it unchanged."""
        return text

    def budget(self, tree: Tree) -> Budget | None:
        return None

    def rule_file(self, name: str) -> str:
        return f"{self.rule_folder}/{name}{self.rule_suffix}"

    def is_rule_file(self, path: str) -> bool:
        return (
            bool(self.rule_folder)
            and f"/{self.rule_folder}/" in f"/{path}"
            and path.endswith(self.rule_suffix)
        )


def frontmatter(lines: list[str]) -> str:
    return "\n".join(["---", *lines, "---", "", ""]) if lines else ""


def comma_list(globs: list[str]) -> str:
    """For a key that is split at every comma, and whose reader takes no backslash escapes."""
    return ",".join(re.sub(r"\\(.)", r"[\1]", each).replace(",", "?") for each in globs)


def read_instructions(tree: Tree, path: str) -> Document | None:
    """None if there is no such file. Raises Unreadable."""
    real = tree.resolve(path)
    if not real or not tree.exists(real):
        return None
    return _decode(tree.read(real, INSTRUCTION_BYTES))


@lru_cache(maxsize=16)  # Placing one rule asks many questions of the same few files.
def _decode(content: bytes) -> Document:
    return Document.decode(content)


def readable_instructions(tree: Tree, path: str) -> Document | None:
    try:
        return read_instructions(tree, path)
    except Unreadable:
        return None


def present(tree: Tree, folder: str, *names: str) -> list[str]:
    return [path for name in names if tree.exists(path := posixpath.join(folder, name))]


def linked(tree: Tree, path: str) -> str:
    """The file that `path` is a link to, else `path`."""
    real = tree.resolve(path) or path
    # Git without symbolic links, as on Windows, checks one out as a file that holds its target.
    document = readable_instructions(tree, real)
    is_link = document and re.fullmatch(_PATH, document.text)
    return (document and is_link and _beside(tree, real, document.text)) or real


def with_imports(tree: Tree, path: str, folder: str) -> list[str]:
    """`path`, after those it hands over to: `folder`'s AGENTS.md, or an import that is all it holds."""
    chain, shared = [linked(tree, path)], tree.resolve(posixpath.join(folder, AGENTS_FILE))
    for _ in range(_MOST_HOPS):
        imported, says_more = imports(tree, chain[0])
        following = [each for each in imported if each == shared or (len(imported) == 1 and not says_more)]
        if not following or following[0] in chain:
            break
        chain.insert(0, following[0])
    return chain


def imports(tree: Tree, path: str) -> tuple[list[str], bool]:
    """The files that `path` loads with `@`, and whether it holds more than those and headings."""
    document = readable_instructions(tree, path)
    written, says_more = _imports_in(document.text) if document else ((), True)
    return list(dict.fromkeys(filter(None, (_beside(tree, path, each) for each in written)))), says_more


@lru_cache(maxsize=16)
def _imports_in(text: str) -> tuple[tuple[str, ...], bool]:
    if not re.search(_IMPORT, text):
        return (), True
    from learning_hooks.core.markdown import Markdown, visible_text

    shown = Markdown(visible_text(text))
    written = tuple(each[1] for each in re.finditer(_IMPORT, shown.text) if not shown.in_code(each.start()))
    return written, bool(re.sub(rf"(?m)^(?:#.*|@{_PATH})", "", shown.text).strip())


def _beside(tree: Tree, path: str, written: str) -> str | None:
    target = posixpath.normpath(posixpath.join(posixpath.dirname(path), written))
    real = None if target[0] in "/~" else tree.resolve(target)
    return real if real and real != path and tree.exists(real) else None
