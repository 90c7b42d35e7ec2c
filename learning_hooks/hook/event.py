"""One event that a coding agent sends."""

import os
from functools import cached_property

from learning_hooks.agents.session import Json, Run, Write, as_object, as_text
from learning_hooks.agents.transcripts import session_of
from learning_hooks.distill.attempts import has_failed, words_shown
from learning_hooks.hook.memory import kept_thoughts
from learning_hooks.repo.root import CONFIG_FILE, ancestors, find_root, relative_path


class Event:
    def __init__(self, data: Json) -> None:
        self.data, self.session = data, session_of(data)
        self.name = data.get("hook_event_name") or ("PreToolUse" if "tool_name" in data else "")
        # A subagent has a context of its own.
        self.conversation = f"{data.get('session_id')} {data.get('agent_id')}"
        self.cwd = os.path.abspath(data.get("cwd") or os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd())
        self.writes: list[Write] = self.session.writes(data)
        given = as_object(data.get("tool_input"))
        named = [write.file for write in self.writes] or [as_text(given.get("file_path"))]
        self.files = [self.absolute(name) for name in named if name]
        self.failure: Run | None = None
        if self.name.startswith("PostToolUse") and not self.writes and (run := self.session.run(data)):
            self.failure = run if has_failed(*run) else None
            # Codex has no tool for reading, and any agent may use the shell for it.
            shown = () if self.failure else map(self.absolute, words_shown(run.command))
            self.files = [file for file in shown if os.path.isfile(file)]
        self.root = self.root_of(self.files[0] if self.files else os.path.join(self.cwd, ""))

    @property
    def calls_for_context(self) -> bool:
        return bool(
            self.name == "UserPromptSubmit" or self.failure or (self.name == "PostToolUse" and self.files)
        )

    @property
    def prompt(self) -> str:
        return self.session.typed(as_text(self.data.get("prompt")))

    def absolute(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.cwd, name.replace("\\", os.sep)))

    def root_of(self, file: str) -> str:
        return find_root(os.path.dirname(file)) or find_root(self.cwd) or self.cwd

    def path_of(self, name: str) -> str:
        return relative_path(self.root, self.absolute(name))

    @property
    def transcript(self) -> str:
        return os.path.join(self.cwd, os.path.expanduser(as_text(self.data.get("transcript_path"))))

    @cached_property
    def thoughts(self) -> list[str]:
        """Those found at the start of a conversation, and those above the files or the working directory."""
        starts = (*map(os.path.dirname, self.files), self.cwd)
        above = dict.fromkeys(
            each for start in starts for each in ancestors(start) if each.startswith(self.root)
        )
        candidates = (os.path.join(each, "thoughts") for each in above)
        near = [relative_path(self.root, each) for each in candidates if os.path.isdir(each)]
        return list({*near, *(kept_thoughts(self.root) or ())})

    @property
    def is_configured(self) -> bool:
        return os.path.exists(os.path.join(self.root, CONFIG_FILE))

    @property
    def may_have_learnings(self) -> bool:
        return self.is_configured or bool(self.thoughts) or kept_thoughts(self.root) is not None
