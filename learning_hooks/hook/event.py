"""One event that a coding agent sends."""

import os
from typing import Any

from learning_hooks.repo.root import CONFIG_FILE, ancestors, find_root, relative_path


class Event:
    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.name = data.get("hook_event_name") or ("PreToolUse" if "tool_name" in data else "")
        # A subagent has a context of its own.
        self.conversation = f"{data.get('session_id')} {data.get('agent_id')}"
        self.cwd = os.path.abspath(data.get("cwd") or os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd())
        self.tool_input: dict[str, Any] = data.get("tool_input") or {}
        named = self.tool_input.get("file_path") or self.tool_input.get("notebook_path")
        self.file: str | None = named and os.path.normpath(
            os.path.join(self.cwd, named.replace("\\", os.sep))
        )
        folder = os.path.dirname(self.file) if self.file else self.cwd
        self.root = find_root(folder) or find_root(self.cwd) or self.cwd
        self.path = relative_path(self.root, self.file) if self.file else ""
        above = dict.fromkeys(
            each for start in (folder, self.cwd) for each in ancestors(start) if each.startswith(self.root)
        )
        # Searching a whole monorepo on every event would cost too much.
        candidates = (os.path.join(each, "thoughts") for each in above)
        self.thoughts = [relative_path(self.root, each) for each in candidates if os.path.isdir(each)]

    @property
    def may_have_learnings(self) -> bool:
        return bool(self.thoughts) or os.path.exists(os.path.join(self.root, CONFIG_FILE))
