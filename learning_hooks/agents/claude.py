"""Claude Code."""

import posixpath
import re

from learning_hooks.agents.agent import AGENTS_FILE, Agent, Budget, find_existing, follow_link, with_imports
from learning_hooks.core.errors import Refused
from learning_hooks.core.tree import Tree
from learning_hooks.core.yaml_writing import scalar

_OWN_FILES = ("CLAUDE.md", ".claude/CLAUDE.md")
_ARGUMENT = r"\$(?=\d|ARGUMENTS)"


class Claude(Agent):
    name = "claude"
    title = "Claude Code"
    signs = (*_OWN_FILES, ".claude/settings.json", ".claude/rules/", ".claude/skills/", ".claude/commands/")
    file_names = ("CLAUDE.md",)
    rule_folder = ".claude/rules"
    skill_folders = (".claude/skills",)
    user_file = "~/.claude/CLAUDE.md"
    user_rule_folder = "~/.claude/rules"
    checkout_file = "CLAUDE.local.md"

    def files(self, tree: Tree, folder: str) -> list[str]:
        own_files = find_existing(tree, folder, *_OWN_FILES)
        if own_files:
            files = []
            for path in own_files:
                files += with_imports(tree, path, folder)
            return files
        # It reads AGENTS.md only while the repository has no file of its own.
        shared_file = posixpath.join(folder, AGENTS_FILE)
        if not find_existing(tree, "", *_OWN_FILES) and tree.exists(shared_file):
            return [follow_link(tree, shared_file)]
        if folder:
            return []
        return [_OWN_FILES[0], AGENTS_FILE]

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        if not globs:
            return []
        items = [f"  - {scalar(glob)}" for glob in globs]
        return ["paths:", *items]

    def opening(self, tree: Tree, path: str) -> str:
        """Return an import of AGENTS.md, which a first file of Claude Code's own would otherwise hide."""
        folder, name = posixpath.split(path)
        project = folder.removesuffix(".claude").rstrip("/")
        if name not in (_OWN_FILES[0], self.checkout_file) or find_existing(tree, project, *_OWN_FILES):
            return ""
        if not find_existing(tree, project, AGENTS_FILE):
            return ""
        above = "../" if project != folder else ""
        return f"@{above}{AGENTS_FILE}\n"

    def skill_text(self, text: str) -> str:
        """Escape `$1` and `$ARGUMENTS`, in whose place Claude Code would put the skill's arguments."""
        escaped = re.search(rf"\\{_ARGUMENT}\w*", text)
        if escaped:
            raise Refused(f"no skill can pass `{escaped[0]}` to {self.title} unchanged; reword that step")
        return re.sub(_ARGUMENT, r"\\$", text)

    def budget(self, tree: Tree) -> Budget:
        return Budget(200, "lines")
