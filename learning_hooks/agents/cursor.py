"""Cursor."""

from learning_hooks.agents.agent import (
    AGENTS_FILE,
    SHARED_RULES,
    SHARED_SKILLS,
    Agent,
    Budget,
    comma_list,
    linked,
    present,
)
from learning_hooks.agents.claude import Claude
from learning_hooks.core.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learning_hooks.core.tree import Tree


class Cursor(Agent):
    name = "cursor"
    title = "Cursor"
    signs = (".cursorrules", ".cursor/rules/", ".cursor/skills/", ".cursor/hooks.json")
    file_names = (AGENTS_FILE, ".cursorrules")
    rule_folder = ".cursor/rules"
    rule_suffix = ".mdc"
    skill_folders = (SHARED_SKILLS, *Claude.skill_folders)

    def files(self, tree: "Tree", folder: str) -> list[str]:
        shared = [linked(tree, path) for path in present(tree, folder, AGENTS_FILE)]
        return shared if folder else [*shared, self.rule_file(SHARED_RULES), AGENTS_FILE]

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        # Unquoted, as Cursor writes it, though `**/*.py` is then no YAML.
        return [f"globs: {comma_list(globs)}", "alwaysApply: false"] if globs else ["alwaysApply: true"]

    def budget(self, tree: "Tree") -> Budget:
        return Budget(500, "lines")
