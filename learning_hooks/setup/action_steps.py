"""The steps of a repository's workflows that use our Action, and the mode that each runs it in."""

import re
from typing import Any

from learning_hooks.core.document import Document
from learning_hooks.core.errors import Unreadable
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.tree import Tree
from learning_hooks.setup import yaml_settings
from learning_hooks.setup.settings import list_at, mapping_at, text_at
from learning_hooks.setup.settings_file import NOT_PARSED
from learning_hooks.setup.wiring import NAME

GITHUB_FOLDER = ".github/workflows"
_FOLDERS = (GITHUB_FOLDER, ".gitea/workflows", ".forgejo/workflows")


def list_workflow_files(tree: Tree, folder: str) -> list[str]:
    """A forge reads no subfolder."""
    return sorted(path for path in tree.files(folder) if re.fullmatch(rf"{folder}/[^/]+\.ya?ml", path))


def uses_action(step: Any) -> bool:
    # A fork of the Action may bear another name, so `init` names the step.
    used = text_at(step, "uses").lower()
    return bool(used) and (NAME in used or text_at(step, "name") == NAME)


def read_mode(step: Any) -> str:
    return text_at(step, "with", "mode").strip().lower()


def lacks_promote_job(tree: Tree) -> bool:
    """Tell whether the workflows use the Action, but never in `mode: promote`, so a tick does nothing."""
    modes = []
    for folder in _FOLDERS:
        for path in list_workflow_files(tree, folder):
            modes += [read_mode(step) for step in _read_steps(tree, path) if uses_action(step)]
    may_promote = any(mode == "promote" or "${{" in mode for mode in modes)
    return bool(modes) and not may_promote


def _read_steps(tree: Tree, path: str) -> list[Any]:
    """A workflow that cannot be read does not run, so it has no steps."""
    try:
        workflow = yaml_settings.parse(Document.decode(tree.read(path, LEARNING_BYTES)).text)
    except (Unreadable, *NOT_PARSED):
        return []
    steps = []
    for job in mapping_at(workflow, "jobs").values():
        steps += list_at(job, "steps")
    return steps
