"""One event that a coding agent sends."""

import os
from functools import cached_property

from learning_hooks.agents.session import Json, Run, as_object, as_text
from learning_hooks.agents.transcripts import find_only_guarded, find_session
from learning_hooks.distill.attempts import has_failed
from learning_hooks.distill.commands import words_shown
from learning_hooks.hook.memory import kept_thoughts
from learning_hooks.repo.root import CONFIG_FILE, ancestors, find_root, relative_path


class Event:
    def __init__(self, data: Json) -> None:
        self.data = data
        self.name = _read_name(data)
        self.session = find_session(data)
        only_guarded = find_only_guarded(data)
        # Of Cursor's and Copilot's events only the writes are read, and `session` is not for them.
        self.is_only_guarded = only_guarded is not None
        self.sender = only_guarded or self.session
        self.subagent = as_text(data.get("agent_type"))  # its name; empty for the main agent
        # A subagent has a context of its own.
        self.conversation = f"{data.get('session_id')} {data.get('agent_id')}"
        self.cwd = os.path.abspath(self.sender.working_folder(data) or os.getcwd())
        self.writes = self.sender.writes(data)
        self.failure: Run | None = None
        self.files = self._list_named_files()
        if self.name.startswith("PostToolUse") and not self.writes and not self.is_only_guarded:
            self._read_shell_command()
        if self.files:
            self.root = self.root_of(self.files[0])
        else:
            self.root = find_root(self.cwd) or self.cwd

    def _list_named_files(self) -> list[str]:
        names = [write.file for write in self.writes]
        if not names:
            names = [as_text(as_object(self.data.get("tool_input")).get("file_path"))]
        return [self.absolute(name) for name in names if name]

    def _read_shell_command(self) -> None:
        run = self.session.run(self.data)
        if run is None:
            return
        if has_failed(run.command, run.output, run.failed):
            self.failure = run
            return
        # Codex has no tool for reading, and any agent may use the shell for it.
        printed = [self.absolute(word) for word in words_shown(run.command)]
        self.files = [file for file in printed if os.path.isfile(file)]

    @property
    def is_start(self) -> bool:
        return self.name in ("SessionStart", "SubagentStart")

    @property
    def calls_for_context(self) -> bool:
        if self.name == "UserPromptSubmit" or self.failure:
            return True
        return self.name == "PostToolUse" and bool(self.files)

    @property
    def prompt(self) -> str:
        return self.session.read_typed_text(as_text(self.data.get("prompt")))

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
        """The `thoughts` folders found at the start, and those above the files or the working directory."""
        folders_above = set(ancestors(self.cwd))
        for file in self.files:
            folders_above.update(ancestors(os.path.dirname(file)))
        thoughts = set(kept_thoughts(self.root) or [])
        for folder in folders_above:
            candidate = os.path.join(folder, "thoughts")
            if folder.startswith(self.root) and os.path.isdir(candidate):
                thoughts.add(relative_path(self.root, candidate))
        return sorted(thoughts)

    @property
    def is_configured(self) -> bool:
        return os.path.exists(os.path.join(self.root, CONFIG_FILE))

    @property
    def may_have_learnings(self) -> bool:
        return self.is_configured or bool(self.thoughts) or kept_thoughts(self.root) is not None


def _read_name(data: Json) -> str:
    """Cursor and Copilot begin a name with a small letter. A tool call without one is about to be made."""
    name = as_text(data.get("hook_event_name"))
    if name:
        return name[0].upper() + name[1:]
    if ("tool_name" in data or "toolName" in data) and "toolResult" not in data:
        return "PreToolUse"
    return ""
