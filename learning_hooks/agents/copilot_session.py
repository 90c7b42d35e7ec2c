"""Copilot's write events. It runs Claude Code's hooks, with payloads of its own."""

from learning_hooks.agents import claude_session
from learning_hooks.agents.session import Answer, Json, Write, answer_with, as_object, as_text, json_object
from learning_hooks.agents.writes import read_patch

_WRITING_TOOLS = ("write", "edit", "create", "apply_patch")
_CLAUDE_KEYS = {"path": "file_path", "file_text": "content", "old_str": "old_string", "new_str": "new_string"}


def is_event(event: Json) -> bool:
    if "timestamp" in event or "toolName" in event:
        return True
    arguments = event.get("tool_input")
    is_claudes_tool = event.get("tool_name") in ("Write", "Edit")
    return is_claudes_tool and (isinstance(arguments, str) or "path" in as_object(arguments))


def working_folder(event: Json) -> str:
    return as_text(event.get("cwd"))


def writes(event: Json) -> list[Write]:
    """Its keys are in snake case or in camel case, as the name of the hook's event is."""
    if as_text(event.get("tool_name") or event.get("toolName")).lower() not in _WRITING_TOOLS:
        return []
    given = event.get("tool_input") or event.get("toolArgs")
    arguments = as_object(given) or json_object(as_text(given))
    if not arguments:
        return read_patch(as_text(given))
    renamed = {_CLAUDE_KEYS.get(key, key): value for key, value in arguments.items()}
    return claude_session.writes({"tool_name": "Edit", "tool_input": renamed})


def deny(reason: str) -> Answer:
    return answer_with({"permissionDecision": "deny", "permissionDecisionReason": reason})
