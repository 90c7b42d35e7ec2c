"""Claude Code."""

import posixpath
import re

from learning_hooks.agents.agent import AGENTS_FILE, Agent, Budget, linked, present, with_imports
from learning_hooks.core.errors import Refused
from learning_hooks.core.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learning_hooks.core.tree import Tree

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

    def files(self, tree: "Tree", folder: str) -> list[str]:
        if own := present(tree, folder, *_OWN_FILES):
            return [path for each in own for path in with_imports(tree, each, folder)]
        # It reads AGENTS.md only while the repository has no file of its own.
        if not present(tree, "", *_OWN_FILES) and (shared := present(tree, folder, AGENTS_FILE)):
            return [linked(tree, shared[0])]
        return [] if folder else [_OWN_FILES[0], AGENTS_FILE]

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        from learning_hooks.core.yaml_tree import scalar

        return ["paths:", *(f"  - {scalar(each)}" for each in globs)] if globs else []

    def opening(self, tree: "Tree", path: str) -> str:
        """A new file of its own would hide AGENTS.md, so it imports that."""
        folder, name = posixpath.split(path)
        project = folder.removesuffix(".claude").rstrip("/")
        if name not in (_OWN_FILES[0], self.checkout_file) or present(tree, project, *_OWN_FILES):
            return ""
        above = "../" if project != folder else ""
        return f"@{above}{AGENTS_FILE}\n" if present(tree, project, AGENTS_FILE) else ""

    def skill_text(self, text: str) -> str:
        """It would put the skill's arguments in place of these."""
        if found := re.search(rf"\\{_ARGUMENT}\w*", text):
            raise Refused(f"no skill can pass `{found[0]}` to {self.title} unchanged; reword that step")
        return re.sub(_ARGUMENT, r"\\$", text)

    def budget(self, tree: "Tree") -> Budget:
        return Budget(200, "lines")
