"""What every coding agent's module says about it, and the reading of instruction files that they share."""

import posixpath
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import INSTRUCTION_BYTES
from learning_hooks.core.locations import resolve_link
from learning_hooks.core.tree import Tree

AGENTS_FILE = "AGENTS.md"
SHARED_SKILLS = ".agents/skills"
SHARED_RULES = "learned-rules"  # the name of a rule file that holds all the rules which always apply
_MOST_HOPS = 4
_PATH = r"[\w./-]{1,200}\.md"
# Some versions take punctuation after the name as a part of it, so such an import is not counted on.
_IMPORT = rf"@(?<!\S@)({_PATH})(?!\S)"


class Budget(NamedTuple):
    """How much an agent's instruction file should hold."""

    amount: int
    unit: Literal["lines", "bytes"]  # "lines" is advice; after so many "bytes" the agent stops reading


class Agent:
    """Where one coding agent looks for instructions. Each agent is a subclass."""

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
        """Tell whether the repository shows a sign of this agent."""
        for sign in self.signs:
            if not tree.exists(sign):
                continue
            # An undone promotion can leave an empty folder, which is no sign.
            is_empty_folder = sign.endswith("/") and not tree.files(sign.removesuffix("/"))
            if not is_empty_folder:
                return True
        return False

    def files(self, tree: Tree, folder: str) -> list[str]:
        """Return the instruction files of `folder` that it loads, the best place for a rule first.

        For the top folder the list is never empty: it includes files that would be loaded if they were made.
        """
        raise NotImplementedError

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        """Return the YAML lines of a file in `rule_folder`. Without `globs`, the file always applies."""
        raise NotImplementedError

    def opening(self, tree: Tree, path: str) -> str:
        """Return what a new instruction file at `path` must start with."""
        if not self.is_rule_file(path):
            return ""
        return frontmatter(self.rule_frontmatter([])).removesuffix("\n")

    def skill_text(self, text: str) -> str:
        """Return `text` as a skill must spell it, for the agent to receive it unchanged."""
        return text

    def budget(self, tree: Tree) -> Budget | None:
        return None

    def rule_file(self, name: str) -> str:
        return f"{self.rule_folder}/{name}{self.rule_suffix}"

    def is_rule_file(self, path: str) -> bool:
        if not self.rule_folder:
            return False
        return f"/{self.rule_folder}/" in f"/{path}" and path.endswith(self.rule_suffix)


def frontmatter(lines: list[str]) -> str:
    """Return the YAML lines between dashes, with a blank line below. No lines give no frontmatter."""
    if not lines:
        return ""
    return "\n".join(["---", *lines, "---"]) + "\n\n"


def comma_list(globs: list[str]) -> str:
    """Join globs for a key that is split at every comma, and whose reader takes no backslash escapes."""
    without_escapes = [re.sub(r"\\(.)", r"[\1]", glob) for glob in globs]
    return ",".join(glob.replace(",", "?") for glob in without_escapes)


def read_instructions(tree: Tree, path: str) -> Document | None:
    """Return the file at `path`, following links, or None if there is none. Raises Unreadable."""
    real = tree.resolve(path)
    if not real or not tree.exists(real):
        return None
    return _decode(tree.read(real, INSTRUCTION_BYTES))


@lru_cache(maxsize=16)  # Placing one rule asks many questions of the same few files.
def _decode(content: bytes) -> Document:
    return Document.decode(content)


def readable_instructions(tree: Tree, path: str) -> Document | None:
    """Return the file at `path`, or None if it is missing or cannot be read."""
    try:
        return read_instructions(tree, path)
    except Unreadable:
        return None


def find_existing(tree: Tree, folder: str, *names: str) -> list[str]:
    """Return the path of each of `names` that `folder` has."""
    paths = [posixpath.join(folder, name) for name in names]
    return [path for path in paths if tree.exists(path)]


def follow_link(tree: Tree, path: str) -> str:
    """Return the file that `path` is a link to, or else `path`."""
    real = tree.resolve(path) or path
    # Git without symbolic links, as on Windows, checks one out as a file that holds its target.
    document = readable_instructions(tree, real)
    if document and re.fullmatch(_PATH, document.text):
        return _find_named_file(tree, real, document.text) or real
    return real


def with_imports(tree: Tree, path: str, folder: str) -> list[str]:
    """Return the files that `path` hands over to, the furthest first, and then `path` itself.

    A file hands over to `folder`'s AGENTS.md if it imports that, and to any import that is all it holds.
    """
    shared_file = tree.resolve(posixpath.join(folder, AGENTS_FILE))
    chain = [follow_link(tree, path)]
    for _ in range(_MOST_HOPS):
        imported, says_more = list_imports(tree, chain[0])
        if shared_file and shared_file in imported:
            next_file = shared_file
        elif len(imported) == 1 and not says_more:
            next_file = imported[0]
        else:
            break
        if next_file in chain:
            break
        chain.insert(0, next_file)
    return chain


def list_imports(tree: Tree, path: str) -> tuple[list[str], bool]:
    """Return the files that `path` loads with `@`, and whether it holds more than those and headings.

    A missing file, or one without imports, counts as holding more: it hands over to no other file.
    """
    document = readable_instructions(tree, path)
    if document is None:
        return [], True
    names, says_more = _read_imports(document.text)
    files = [_find_named_file(tree, path, name) for name in names]
    return [file for file in dict.fromkeys(files) if file], says_more


@lru_cache(maxsize=16)
def _read_imports(text: str) -> tuple[tuple[str, ...], bool]:
    """Return the imports of `text` as they are written, and whether it holds more than those and headings."""
    if not re.search(_IMPORT, text):
        return (), True
    from learning_hooks.core.markdown import Markdown, visible_text  # pyromark is slow to import

    visible = Markdown(visible_text(text))
    names = tuple(match[1] for match in visible.find_outside_code(_IMPORT))
    rest = re.sub(rf"(?m)^(?:#.*|@{_PATH})", "", visible.text)
    return names, rest.strip() != ""


def _find_named_file(tree: Tree, path: str, name: str) -> str | None:
    """Return the other file of the repository that `name` means when it is written in the file at `path`."""
    target = resolve_link(path, name)
    if target.startswith(("/", "~")):
        return None
    real = tree.resolve(target)
    if real and real != path and tree.exists(real):
        return real
    return None
