"""GitHub Copilot."""

from learning_hooks.agents.agent import (
    AGENTS_FILE,
    SHARED_SKILLS,
    Agent,
    comma_list,
    find_existing,
    follow_link,
)
from learning_hooks.agents.claude import Claude
from learning_hooks.core.tree import Tree
from learning_hooks.core.yaml_writing import quoted

_OWN_FILE = ".github/copilot-instructions.md"


class Copilot(Agent):
    name = "copilot"
    title = "Copilot"
    rule_folder = ".github/instructions"
    rule_suffix = ".instructions.md"
    signs = (_OWN_FILE, f"{rule_folder}/")
    skill_folders = (SHARED_SKILLS, *Claude.skill_folders)
    user_file = "~/.copilot/copilot-instructions.md"

    def files(self, tree: Tree, folder: str) -> list[str]:
        if folder:  # not every Copilot client reads a subfolder's AGENTS.md
            return []
        existing = find_existing(tree, "", _OWN_FILE, AGENTS_FILE)
        return [follow_link(tree, path) for path in (*existing, _OWN_FILE, AGENTS_FILE)]

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        return [f"applyTo: {quoted(comma_list(globs) or '**')}"]
