"""The coding agents of a repository, and whether their hooks run ours."""

import json
import os
import shlex
import shutil
from typing import Any

from learning_hooks.agents.claude_session import claude_folder
from learning_hooks.agents.instructions import AGENTS, agents_in_use, always_files
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.hook.install import CODEX_HOOKS, CODEX_HOOKS_FILE, skill_files
from learning_hooks.hook.memory import last_conversation, last_fault
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.origin import Origin, not_on_path
from learning_hooks.setup.settings import mapping_at, text_at, value_at
from learning_hooks.setup.settings_file import SettingsFile
from learning_hooks.setup.wiring import INIT, NAME, Offer, Wire

_CLAUDE_SETTINGS = (".claude/settings.json", ".claude/settings.local.json")


def agents_found(repository: Repository) -> list[dict[str, Any]]:
    """Describe each agent in use, with the files in which it gets rules that always apply."""
    disk, config = repository.disk, repository.config
    try:
        readers_by_file = always_files(disk, config)
    except Refused:
        readers_by_file = {}
    is_assumed = not config.promotion_agents and not any(agent.is_used(disk) for agent in AGENTS)
    descriptions = []
    for agent in agents_in_use(disk, config):
        files = [path for path, readers in readers_by_file.items() if agent in readers]
        descriptions.append({"name": agent.name, "title": agent.title, "files": files, "assumed": is_assumed})
    return descriptions


def uses(repository: Repository, name: str) -> bool:
    """Tell whether the team works with the agent of that name."""
    names = [agent.name for agent in agents_in_use(repository.disk, repository.config)]
    if name not in names:
        return False
    if name != "codex" or names == [name] or repository.config.promotion_agents:
        return True
    # Most agents read AGENTS.md, so beside another agent's files it says little about Codex.
    return repository.disk.exists(".codex") or bool(shutil.which("codex"))


def codex_offer(repository: Repository) -> Offer:
    if not uses(repository, "codex"):
        return Offer()
    file = SettingsFile(repository, CODEX_HOOKS_FILE)
    for event in _codex_events_left_out(file):
        file.add(["hooks", event], CODEX_HOOKS[event])
    changes = file.changes()
    remark = ""
    if changes:
        remark = "Codex skips these hooks until you trust them with /hooks."
    for path, content in skill_files().items():
        real_path = repository.disk.resolve(path)
        if real_path and not repository.disk.exists(real_path):
            changes.append(Change(real_path, None, content))
    return Offer(changes, remark)


def _codex_events_left_out(file: SettingsFile) -> list[str]:
    return [event for event in CODEX_HOOKS if not _runs_our_hook(value_at(file.data, "hooks", event))]


def _runs_our_hook(hooks: Any) -> bool:
    return f"{NAME} hook" in json.dumps(hooks)


def codex_hooks(repository: Repository) -> Wire:
    """Say whether Codex would run our hook at every event."""
    try:
        missing_events = _codex_events_left_out(SettingsFile(repository, CODEX_HOOKS_FILE))
    except Refused as reason:
        return Wire.broken(str(reason))
    if len(missing_events) == len(CODEX_HOOKS):
        return Wire.broken(f"{CODEX_HOOKS_FILE} does not run {NAME}", INIT)
    if missing_events:
        return Wire.broken(f"{CODEX_HOOKS_FILE} does not run {NAME} at {', '.join(missing_events)}", INIT)
    return not_on_path() or Wire.working(f"{CODEX_HOOKS_FILE}, once you trust it with /hooks in Codex")


def claude_hooks(repository: Repository, origin: Origin | None) -> Wire:
    """Say whether Claude Code would run our hook, and when it last did."""
    try:
        state = _read_claude_settings(repository, origin)
    except Refused as reason:
        return Wire.broken(str(reason))
    details = [state.detail]
    last_run = last_conversation(repository.root)
    if last_run:
        details.append(f"last ran {last_run}")
    elif state.wired:
        details.append("it has not run here yet")
    fault = last_fault(repository.root)
    if fault:
        details.append(f"last fault {fault}")
    return state._replace(detail="; ".join(details))


def _read_claude_settings(repository: Repository, origin: Origin | None) -> Wire:
    has_plugin = has_own_hooks = hooks_are_off = False
    # A later file overrides an earlier one.
    for path in (os.path.join(claude_folder(), "settings.json"), *_CLAUDE_SETTINGS):
        settings = SettingsFile(repository, path).data
        plugins = mapping_at(settings, "enabledPlugins")
        our_switches = [is_on for name, is_on in plugins.items() if name.startswith(f"{NAME}@")]
        if our_switches:
            has_plugin = any(our_switches)
        if text_at(settings, "disableAllHooks") in ("true", "false"):
            hooks_are_off = text_at(settings, "disableAllHooks") == "true"
        if _runs_our_hook(value_at(settings, "hooks")):
            has_own_hooks = True
    if hooks_are_off:
        return Wire.broken("`disableAllHooks` is set")
    if has_plugin:
        return not_on_path() or Wire.working("the Claude Code plugin")
    if has_own_hooks:
        return not_on_path() or Wire.working("hooks in the settings")
    source = "URL"
    if origin:
        source = shlex.quote(origin.url)
    install = f"claude plugin marketplace add {source} && claude plugin install {NAME}@{NAME}"
    return Wire.broken("the Claude Code plugin is not enabled", install)
