"""Whether a commit would really be checked."""

import os
import re

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Refused
from learning_hooks.core.yaml_tree import Node
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.wiring import (
    NAME,
    Wire,
    children,
    read_yaml,
    sample_paths,
    text_without_comments,
    value_of,
)

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
THOUGHTS_PATTERN = "(^|/)thoughts/[^/]+/learnings/"
LEAVES_OUT = "its `files` or `exclude` leaves out"
_HOOK_IDS = (NAME, "learning-lint-fix", "learning-filename", "learning-frontmatter", "learning-secrets")
_OTHER_RUNNERS = {
    "husky": [".husky/pre-commit"],
    "lefthook": ["lefthook.yml", ".lefthook.yml", "lefthook.yaml"],
}


def our_hooks(root: Node | None) -> list[Node]:
    hooks = (hook for repo in children(root, "repos") for hook in children(repo, "hooks"))
    return [hook for hook in hooks if value_of(hook, "id") in _HOOK_IDS or NAME in value_of(hook, "entry")]


def uncovered(config: Config, files: str, exclude: str, with_thoughts: bool = True) -> list[str]:
    try:
        return [
            folder
            for folder, path in sample_paths(config, with_thoughts).items()
            if not re.search(files, path) or re.search(exclude, path)
        ]
    except re.error as error:
        raise Refused(f"{PRE_COMMIT_CONFIG} has a pattern that is not valid: {error}") from None


def commit_hook(repository: Repository) -> Wire:
    script_path = repository.git.ask("rev-parse", "--git-path", "hooks/pre-commit")
    if script_path is None:
        return Wire(False, "this is not a git repository, or git is not installed")
    is_executable = os.access(repository.disk.absolute(script_path), os.X_OK)
    script = text_without_comments(repository, script_path) if is_executable else ""
    if re.search(rf"{NAME}(?![\w/.\\-])", script):  # the command, and not a folder of that name
        return Wire(True, "a plain git hook")
    for runner, files in _OTHER_RUNNERS.items():
        if (
            script
            and runner in script + script_path
            and any(NAME in text_without_comments(repository, file) for file in files)
        ):
            return Wire(True, f"through {runner}")
    is_installed = bool(re.search(r"\b(?:hook-impl|pre-commit run|prek)\b", script))
    try:
        return _framework_hook(repository, is_installed)
    except Refused as error:
        return Wire(False, str(error))


def _framework_hook(repository: Repository, is_installed: bool) -> Wire:
    root = read_yaml(repository, PRE_COMMIT_CONFIG)[2]
    hooks = [hook for hook in our_hooks(root) if _runs_at_commit(root, hook)]
    if not hooks:
        return Wire(False, "nothing runs at commit time; run `learning-lint init`")
    has_thoughts = not repository.config.folders or repository.disk.exists("thoughts")

    def missed_by(node: Node | None, default: str) -> set[str]:
        files, exclude = value_of(node, "files", default), value_of(node, "exclude", "^$")
        return set(uncovered(repository.config, files, exclude, has_thoughts))

    missed = missed_by(root, "") | set.intersection(*(missed_by(hook, THOUGHTS_PATTERN) for hook in hooks))
    problems = [] if is_installed else ["it is configured but not installed; run `pre-commit install`"]
    problems += [f"{LEAVES_OUT} {', '.join(sorted(missed))}"] if missed else []
    return Wire(not problems, "; ".join(problems) or "through pre-commit")


def _runs_at_commit(root: Node | None, hook: Node) -> bool:
    # Our manifest sets its hooks' stages, so the file's default reaches only a local hook.
    stages = children(hook, "stages") or children(root if hook.get("entry") else None, "default_stages")
    return not stages or any(stage.text in ("pre-commit", "commit") for stage in stages)
