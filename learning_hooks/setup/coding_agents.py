"""The coding agents of a repository: the pointer in their instruction files, and their hooks."""

import json
import os
import re
import shlex
import shutil
from typing import Any

from learning_hooks.agents.agent import read_instructions
from learning_hooks.agents.claude_session import claude_folder
from learning_hooks.agents.instructions import (
    AGENTS,
    agents_in_use,
    always_files,
    generated,
    preamble,
    usages,
)
from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.yaml_edits import lines_after
from learning_hooks.hook.install import CODEX_HOOKS, CODEX_HOOKS_FILE, skill_files
from learning_hooks.hook.memory import last_conversation, last_fault
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.settings_file import SettingsFile, at, mapping_at, rewritten, text_at
from learning_hooks.setup.wiring import INIT, NAME, Offer, Origin, Wire, not_on_path

_CLAUDE_SETTINGS = (".claude/settings.json", ".claude/settings.local.json")
_POINTER = [
    "- Before a task, search what is known: `learning-lint recall QUERY`, or `recall --about PATH`.",
    "- Keep what is verified, would help someone later and is not in the code or docs, above all a"
    ' correction: `learning-lint capture "LESSON" --category CATEGORY`.',
    "- Prefer `--confirm` or `--update` to adding, show the text before saving, and make at most two"
    " unprompted changes in a task.",
]


def agents_found(repository: Repository) -> list[dict[str, Any]]:
    """Each agent with the files in which it gets rules that always apply."""
    disk, config = repository.disk, repository.config
    try:
        reach = always_files(disk, config)
    except Refused:
        reach = {}
    is_assumed = not config.promotion_agents and not any(agent.is_used(disk) for agent in AGENTS)
    return [
        {
            "name": agent.name,
            "title": agent.title,
            "files": [path for path, readers in reach.items() if agent in readers],
            "assumed": is_assumed,
        }
        for agent in agents_in_use(disk, config)
    ]


def pointer_offer(repository: Repository) -> Offer:
    disk, changes, remarks = repository.disk, {}, []
    for path in always_files(disk, repository.config):
        if _has_pointer(read_instructions(disk, path)):
            continue
        if notice := generated(disk, path):
            source = notice.source and notice.source.endswith(".md") and disk.resolve(notice.source)
            if not source:
                remarks.append(
                    f"{path} is generated, so mention `{NAME} recall` and `capture` in its source."
                )
                continue
            remarks.append(f"{path} is generated from {source}, so run its generator.")
            path = source
        before = read_instructions(disk, path)
        if not _has_pointer(before):
            document = before or Document(preamble(disk, path))
            gap = [""] * bool(document.text.strip())
            is_taken = re.search(r"(?im)^#+ +learnings\s*$", document.text)
            lines = [*gap, "## Finding and keeping learnings" if is_taken else "## Learnings", "", *_POINTER]
            after = document.edited([lines_after(document, len(document.text), lines)])
            used = usages(disk, repository.config, path, after)
            if cut := next((each for each in used if each.is_cut), None):
                remarks.append(
                    f"{cut.whose} stops reading {path} after {cut.budget.amount:,} bytes, which leaves no"
                    f" room to mention `{NAME} recall`; shorten it, and run `{NAME} init` again."
                )
            else:
                changes[path] = rewritten(path, before, after)
                remarks += [
                    f"{path} is then over its budget, at {each}." for each in used[:1] if each.is_over
                ]
    return Offer(list(changes.values()), "\n".join(remarks))


def _has_pointer(document: Document | None) -> bool:
    return document is not None and f"{NAME} recall" in document.text


def uses(repository: Repository, name: str) -> bool:
    names = [agent.name for agent in agents_in_use(repository.disk, repository.config)]
    if name != "codex" or name not in names:
        return name in names
    # Most agents read AGENTS.md, so beside another agent's files it says little about Codex.
    is_named = names == [name] or repository.config.promotion_agents
    return bool(is_named or repository.disk.exists(".codex") or shutil.which("codex"))


def codex_offer(repository: Repository) -> Offer:
    if not uses(repository, "codex"):
        return Offer()
    file = SettingsFile(repository, CODEX_HOOKS_FILE)
    for event in _codex_events_left_out(file):
        file.add(["hooks", event], CODEX_HOOKS[event])
    remarks = ["Codex skips these hooks until you trust them with /hooks."] * bool(file.changes())
    skills = []
    for path, content in skill_files().items():
        if (real := repository.disk.resolve(path)) and not repository.disk.exists(real):
            skills.append(Change(real, None, content))
    return Offer([*file.changes(), *skills], "\n".join(remarks))


def _codex_events_left_out(file: SettingsFile) -> list[str]:
    return [event for event in CODEX_HOOKS if f"{NAME} hook" not in json.dumps(at(file.data, "hooks", event))]


def codex_hooks(repository: Repository) -> Wire:
    try:
        missing = _codex_events_left_out(SettingsFile(repository, CODEX_HOOKS_FILE))
    except Refused as reason:
        return Wire(False, str(reason))
    if missing:
        which = "" if len(missing) == len(CODEX_HOOKS) else f" at {', '.join(missing)}"
        return Wire(False, f"{CODEX_HOOKS_FILE} does not run {NAME}{which}", INIT)
    return not_on_path() or Wire(True, f"{CODEX_HOOKS_FILE}, once you trust it with /hooks in Codex")


def claude_hooks(repository: Repository, origin: Origin | None) -> Wire:
    enabled = disabled = by_hand = False
    for path in (os.path.join(claude_folder(), "settings.json"), *_CLAUDE_SETTINGS):
        try:
            settings = SettingsFile(repository, path).data
        except Refused as reason:
            return Wire(False, str(reason))
        plugins = mapping_at(settings, "enabledPlugins")
        ours = [bool(on) for name, on in plugins.items() if name.startswith(f"{NAME}@")]
        enabled = any(ours) if ours else enabled
        disabled = {"true": True, "false": False}.get(text_at(settings, "disableAllHooks"), disabled)
        by_hand |= f"{NAME} hook" in json.dumps(at(settings, "hooks"))
    if disabled:
        state = Wire(False, "`disableAllHooks` is set")
    elif enabled or by_hand:
        state = not_on_path() or Wire(True, "the Claude Code plugin" if enabled else "hooks in the settings")
    else:
        source = shlex.quote(origin.url) if origin else "URL"
        install = f"claude plugin marketplace add {source} && claude plugin install {NAME}@{NAME}"
        state = Wire(False, "the Claude Code plugin is not enabled", install)
    fault, seen = last_fault(repository.root), last_conversation(repository.root)
    history = f"; last ran {seen}" if seen else "; it has not run here yet" * state.wired
    return state._replace(detail=state.detail + history + (f"; last fault {fault}" if fault else ""))
