"""Cursor."""

from learning_hooks.agents.agent import (
    AGENTS_FILE,
    SHARED_RULES,
    SHARED_SKILLS,
    Agent,
    Budget,
    comma_list,
    find_existing,
    follow_link,
)
from learning_hooks.agents.claude import Claude
from learning_hooks.core.tree import Tree


class Cursor(Agent):
    name = "cursor"
    title = "Cursor"
    signs = (".cursorrules", ".cursor/rules/", ".cursor/skills/", ".cursor/hooks.json")
    file_names = (AGENTS_FILE, ".cursorrules")
    rule_folder = ".cursor/rules"
    rule_suffix = ".mdc"
    skill_folders = (SHARED_SKILLS, *Claude.skill_folders)

    def files(self, tree: Tree, folder: str) -> list[str]:
        shared = [follow_link(tree, path) for path in find_existing(tree, folder, AGENTS_FILE)]
        if folder:
            return shared
        return [*shared, self.rule_file(SHARED_RULES), AGENTS_FILE]

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        if not globs:
            return ["alwaysApply: true"]
        # Unquoted, as Cursor writes it, though `**/*.py` is then no YAML.
        return [f"globs: {comma_list(globs)}", "alwaysApply: false"]

    def budget(self, tree: Tree) -> Budget:
        return Budget(500, "lines")
