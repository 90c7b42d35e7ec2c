"""GitHub Copilot."""

from learning_hooks.agents.agent import AGENTS_FILE, SHARED_SKILLS, Agent, comma_list, linked, present
from learning_hooks.agents.claude import Claude
from learning_hooks.core.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learning_hooks.core.tree import Tree

_OWN_FILE = ".github/copilot-instructions.md"


class Copilot(Agent):
    name = "copilot"
    title = "Copilot"
    rule_folder = ".github/instructions"
    rule_suffix = ".instructions.md"
    signs = (_OWN_FILE, f"{rule_folder}/")
    skill_folders = (SHARED_SKILLS, *Claude.skill_folders)
    user_file = "~/.copilot/copilot-instructions.md"

    def files(self, tree: "Tree", folder: str) -> list[str]:
        """Not every Copilot client reads a subfolder's AGENTS.md, so that is not counted on."""
        if folder:
            return []
        return [
            linked(tree, path)
            for path in (*present(tree, "", _OWN_FILE, AGENTS_FILE), _OWN_FILE, AGENTS_FILE)
        ]

    def rule_frontmatter(self, globs: list[str]) -> list[str]:
        from learning_hooks.core.yaml_tree import quoted

        return [f"applyTo: {quoted(comma_list(globs) or '**')}"]
