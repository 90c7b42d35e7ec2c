"""Google's Gemini CLI."""

import re

from learning_hooks.agents.agent import Agent, present, readable_instructions, with_imports
from learning_hooks.core.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learning_hooks.core.tree import Tree

_OWN_FILE = "GEMINI.md"
_SETTINGS = ".gemini/settings.json"


class Gemini(Agent):
    name = "gemini"
    title = "Gemini CLI"
    signs = (_OWN_FILE, _SETTINGS)
    file_names = (_OWN_FILE,)
    user_file = "~/.gemini/GEMINI.md"

    def files(self, tree: "Tree", folder: str) -> list[str]:
        names = _configured_names(tree) or [_OWN_FILE]
        found = [path for each in present(tree, folder, *names) for path in with_imports(tree, each, folder)]
        return found if folder else [*found, *names]


def _configured_names(tree: "Tree") -> list[str]:
    """Those of `context.fileName`. The settings may hold comments, so they are not read as JSON."""
    settings = readable_instructions(tree, _SETTINGS)
    value = settings and re.search(r'(?m)^[^/\n]*?"fileName"\s*:\s*("[^"]*"|\[[^\]]*\])', settings.text)
    return re.findall(r'"(\w[\w.-]*\.md)"', value[1]) if value else []
