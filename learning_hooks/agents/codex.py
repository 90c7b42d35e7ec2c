"""OpenAI's Codex."""

import re

from learning_hooks.agents.agent import AGENTS_FILE, Agent, Budget, linked, present, readable_instructions
from learning_hooks.core.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learning_hooks.core.tree import Tree

_OVERRIDE = "AGENTS.override.md"
_DEFAULT_BYTES = 32 * 1024


class Codex(Agent):
    name = "codex"
    title = "Codex"
    signs = (AGENTS_FILE, _OVERRIDE, ".codex/")
    file_names = (AGENTS_FILE, _OVERRIDE)
    user_file = "~/.codex/AGENTS.md"

    def files(self, tree: "Tree", folder: str) -> list[str]:
        """One file a folder, and no imports."""
        found = [linked(tree, path) for path in present(tree, folder, _OVERRIDE, AGENTS_FILE)[:1]]
        return found if found or folder else [AGENTS_FILE]

    def budget(self, tree: "Tree") -> Budget:
        settings = readable_instructions(tree, ".codex/config.toml")
        own = settings and re.search(r"(?m)^project_doc_max_bytes *= *(\d(?:_?\d){0,12})", settings.text)
        return Budget(int(own[1]) if own else _DEFAULT_BYTES, "bytes")
