"""Reading the settings that wire us in. A hook that never runs looks like a clean one."""

import json
import os
import re
import shutil
from contextlib import suppress
from typing import NamedTuple

from learning_hooks.agents.claude_session import claude_folder
from learning_hooks.core.config import Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused, Unreadable
from learning_hooks.core.globs import matches
from learning_hooks.core.limits import LEARNING_BYTES
from learning_hooks.core.yaml_tree import Node, YamlProblem, parse_yaml
from learning_hooks.hook.memory import last_conversation, last_fault
from learning_hooks.repo.repository import Repository

NAME = "learning-lint"
_AGENT_SETTINGS = (".claude/settings.json", ".claude/settings.local.json")


class Wire(NamedTuple):
    wired: bool
    detail: str


def read_yaml(repository: Repository, name: str) -> tuple[str, Document | None, Node | None]:
    """The file's real path, text and root. Raises Refused if it is there and cannot be used."""
    path = repository.disk.resolve(name) or name
    if not repository.disk.exists(path):
        return path, None, None
    try:
        document = Document.decode(repository.disk.read(path, LEARNING_BYTES))
        return path, document, parse_yaml(document.text).root
    except (Unreadable, YamlProblem) as error:
        raise Refused(f"{name} cannot be used: {error}") from None


def text_without_comments(repository: Repository, path: str) -> str:
    """Without comment lines; empty if it is not there."""
    try:
        content = repository.disk.read(os.path.realpath(repository.disk.absolute(path)), LEARNING_BYTES)
    except Unreadable:
        return ""
    return re.sub(r"(?m)^[ \t]*#.*", "", Document.of_any_bytes(content).text)


def children(node: Node | None, key: str) -> list[Node]:
    found = node.get(key) if node else None
    return [] if found is None else found.children if found.kind == "list" else [found]


def value_of(node: Node | None, key: str, default: str = "") -> str:
    return next((item.text for item in children(node, key)), default)


def sample_paths(config: Config, with_thoughts: bool = True) -> dict[str, str]:
    folders = ["thoughts/shared/learnings"] * with_thoughts + [folder for folder, _ in config.folders]
    return {folder or ".": f"{folder}/2026-01-01-sample.md".lstrip("/") for folder in folders}


def our_workflows(repository: Repository) -> dict[str, Node]:
    found = {}
    for path in sorted(repository.disk.files(".github/workflows")):
        if path.endswith((".yml", ".yaml")) and NAME in text_without_comments(repository, path):
            with suppress(Refused):
                root = read_yaml(repository, path)[2]
                jobs = (job for each in children(root, "jobs") for _, job in each.pairs())
                if root and any(_reports(step) for job in jobs for step in children(job, "steps")):
                    found[path] = root
    return found


def _reports(step: Node) -> bool:
    is_ours = any(NAME in value_of(step, key) for key in ("uses", "run", "name"))
    return is_ours and value_of(step.get("with"), "mode") != "promote"


def workflow(repository: Repository) -> Wire:
    problem = "no workflow runs it; run `learning-lint init`"
    samples = sample_paths(repository.config, repository.disk.exists("thoughts"))
    for path, root in our_workflows(repository).items():
        if (event := _pull_request_event(root)) is None:
            problem = f"{path} does not run on pull requests"
        elif missed := [folder for folder, sample in samples.items() if not _is_triggered(event, sample)]:
            problem = f"{path} leaves out {', '.join(missed)}"
        else:
            return Wire(True, path)
    return Wire(False, problem)


def _pull_request_event(root: Node) -> Node | None:
    """`on` may be one event, a list of them, or a mapping to their filters."""
    events = (pair for on in children(root, "on") for pair in on.pairs() or [(on, on)])
    return next(
        (filters for name, filters in events if name.text in ("pull_request", "pull_request_target")), None
    )


def _is_triggered(event: Node, path: str) -> bool:
    only, never = ([each.text for each in children(event, key)] for key in ("paths", "paths-ignore"))
    return (not only or _any_match(only, path)) and not _any_match(never, path)


def _any_match(patterns: list[str], path: str) -> bool:
    return any(matches(re.sub(r"\*\*(?=[^/])", "**/*", f"/{pattern}"), path) for pattern in patterns)


def agent_hooks(repository: Repository) -> Wire:
    enabled = disabled = by_hand = False
    for path in (os.path.join(claude_folder(), "settings.json"), *_AGENT_SETTINGS):
        try:
            settings = dict(json.loads(text_without_comments(repository, path) or "{}"))
            plugins = [
                bool(on)
                for name, on in dict(settings.get("enabledPlugins") or {}).items()
                if name.startswith(f"{NAME}@")
            ]
        except (ValueError, TypeError):
            return Wire(False, f"{path} is not valid")
        enabled, disabled = (
            any(plugins) if plugins else enabled,
            bool(settings.get("disableAllHooks", disabled)),
        )
        by_hand |= f"{NAME} hook" in json.dumps(settings.get("hooks"))
    fault, seen = last_fault(repository.root), last_conversation(repository.root)
    history = (f"; last ran {seen}" if seen else "; it has not run here yet") + (
        f"; last fault {fault}" if fault else ""
    )
    if not (enabled or by_hand) or disabled:
        cause = "`disableAllHooks` is set" if disabled else "the Claude Code plugin is not enabled"
        return Wire(False, cause + (history if seen or fault else ""))
    if not shutil.which(NAME):
        return Wire(False, f"`{NAME}` is not on PATH{history}")
    return Wire(True, ("the Claude Code plugin" if enabled else "hooks in the settings") + history)
