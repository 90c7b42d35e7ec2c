"""Cursor's write events. It runs Claude Code's hooks, with payloads of its own."""

import re

from learning_hooks.agents import claude_session
from learning_hooks.agents.session import Answer, Json, Write, answer_with, as_object, as_text

# Its documentation does not name the keys of a write, so the spellings of its other tools count too.
_CLAUDE_KEYS = {"path": "file_path", "contents": "content"}


def is_event(event: Json) -> bool:
    return "cursor_version" in event or "workspace_roots" in event or "conversation_id" in event


def working_folder(event: Json) -> str:
    folder = as_text(event.get("cwd"))
    roots = event.get("workspace_roots")
    if not folder and isinstance(roots, list) and roots:
        folder = as_text(roots[0])
    return re.sub(r"^/(?=[A-Za-z]:)", "", folder)  # on Windows a root is spelt `/c:/shop`


def writes(event: Json) -> list[Write]:
    arguments = as_object(event.get("tool_input"))
    renamed = {_CLAUDE_KEYS.get(key, key): value for key, value in arguments.items()}
    return claude_session.writes(event | {"tool_input": renamed})


def deny(reason: str) -> Answer:
    return answer_with({"permission": "deny", "agent_message": reason, "user_message": reason})
