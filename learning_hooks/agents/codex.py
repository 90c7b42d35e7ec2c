"""OpenAI's Codex."""

import re

from learning_hooks.agents.agent import (
    AGENTS_FILE,
    Agent,
    Budget,
    find_existing,
    follow_link,
    readable_instructions,
)
from learning_hooks.core.tree import Tree

_OVERRIDE = "AGENTS.override.md"
_DEFAULT_BYTES = 32 * 1024


class Codex(Agent):
    name = "codex"
    title = "Codex"
    signs = (AGENTS_FILE, _OVERRIDE, ".codex/")
    file_names = (AGENTS_FILE, _OVERRIDE)
    user_file = "~/.codex/AGENTS.md"

    def files(self, tree: Tree, folder: str) -> list[str]:
        """Return the one file that Codex reads in a folder. It follows no imports."""
        existing = find_existing(tree, folder, _OVERRIDE, AGENTS_FILE)
        if existing:
            return [follow_link(tree, existing[0])]
        if folder:
            return []
        return [AGENTS_FILE]

    def budget(self, tree: Tree) -> Budget:
        settings = readable_instructions(tree, ".codex/config.toml")
        if settings:
            limit = re.search(r"(?m)^project_doc_max_bytes *= *(\d(?:_?\d){0,12})", settings.text)
            if limit:
                return Budget(int(limit[1]), "bytes")
        return Budget(_DEFAULT_BYTES, "bytes")
