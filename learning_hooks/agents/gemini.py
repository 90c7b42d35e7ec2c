"""Google's Gemini CLI."""

import re

from learning_hooks.agents.agent import Agent, find_existing, readable_instructions, with_imports
from learning_hooks.core.tree import Tree

_OWN_FILE = "GEMINI.md"
_SETTINGS = ".gemini/settings.json"
# `"fileName": "AGENTS.md"`, or a list of names, on a line that is no comment.
_FILE_NAME_SETTING = r'(?m)^[^/\n]*?"fileName"\s*:\s*("[^"]*"|\[[^\]]*\])'


class Gemini(Agent):
    name = "gemini"
    title = "Gemini CLI"
    signs = (_OWN_FILE, _SETTINGS)
    file_names = (_OWN_FILE,)
    user_file = "~/.gemini/GEMINI.md"

    def files(self, tree: Tree, folder: str) -> list[str]:
        names = _read_file_names(tree) or [_OWN_FILE]
        files = []
        for path in find_existing(tree, folder, *names):
            files += with_imports(tree, path, folder)
        if folder:
            return files
        return [*files, *names]


def _read_file_names(tree: Tree) -> list[str]:
    """Return the setting `context.fileName`. The file may hold comments, so it is not read as JSON."""
    settings = readable_instructions(tree, _SETTINGS)
    if settings is None:
        return []
    value = re.search(_FILE_NAME_SETTING, settings.text)
    if value is None:
        return []
    return re.findall(r'"(\w[\w.-]*\.md)"', value[1])
