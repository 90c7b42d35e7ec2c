"""Claude Code's hook events and transcripts. Transcripts are internal, so the unknown is passed over."""

import json
import os
import re
from collections.abc import Iterable, Iterator

from learning_hooks.agents.session import (
    Json,
    Run,
    Turn,
    Write,
    added_context,
    agent_home,
    as_object,
    as_objects,
    as_text,
    files_matching,
    json_object,
    without_elements,
)

_WRITING_TOOLS = ("Write", "Edit", "MultiEdit")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")  # an edit matches either kind
_SHELLS = ("Bash", "PowerShell")
_LONGEST_FOLDER_NAME = 200
_RENAMING_VARIABLE = "CLAUDE_CODE_PROJECT_DIR_NAME"
_ASIDES = ("isMeta", "isSidechain", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage")
_CLIENT_OPENINGS = (
    "This session is being continued from a previous conversation",
    "Caveat: The messages below were generated",
    "Stop hook feedback:",
    "Base directory for this skill:",
)
_CLIENT_ELEMENTS = (
    r"system[-_](?:reminder|instruction)|(?:local-)?command-[a-z]{1,20}|bash-[a-z]{1,20}|ide_[a-z_]{1,30}|tick|goal"
    r"|[a-z-]{1,30}-(?:notification|hook|message)"
)
_REJECTED = ("The user doesn't want to", "Permission for this tool use was denied")
_ANSWERED = "User has answered your question"

reply = added_context  # at Stop too, where `decision: block` would be shown as an error


def is_event(event: Json) -> bool:
    """Other agents that run these hooks imitate Claude Code."""
    return True


def writes(event: Json) -> list[Write]:
    given = event.get("tool_input") or {}
    if event.get("tool_name") == "NotebookEdit":  # never a learning, but its code may need a reminder
        return [
            Write(given["notebook_path"], lambda _: None, as_text(given.get("new_source")).splitlines(), [])
        ]
    if event.get("tool_name") not in _WRITING_TOOLS or not given.get("file_path"):
        return []
    if "content" in given:
        content, old = str(given["content"]), as_object(event.get("tool_response")).get("originalFile")
        return [Write(given["file_path"], lambda _: content, content.splitlines(), as_text(old).splitlines())]
    edits = given.get("edits") or [given]
    added, removed = (
        [line for edit in edits for line in edit.get(key, "").splitlines()]
        for key in ("new_string", "old_string")
    )
    return [Write(given["file_path"], lambda text: _edited(text, edits), added, removed)]


def _edited(text: str, edits: list[Json]) -> str | None:
    for edit in edits:
        old, new = edit["old_string"], edit["new_string"]
        if old not in text:  # the agent sees LF, whatever the file has
            text = text.replace("\r\n", "\n")
        if (
            at := text.translate(_STRAIGHT_QUOTES).find(old.translate(_STRAIGHT_QUOTES))
        ) >= 0 and old not in text:
            old = text[at : at + len(old)]
        if old not in text or (text and not old):
            return None
        text = text.replace(old, new, -1 if edit.get("replace_all") else 1)
    return text


def run(event: Json) -> Run | None:
    if event.get("tool_name") not in _SHELLS or event.get("is_interrupt"):
        return None
    command, response = as_text(event["tool_input"].get("command")), event.get("tool_response")
    if event.get("hook_event_name") == "PostToolUseFailure":
        return Run(command, as_text(event.get("error")), True)
    if not isinstance(response, dict):
        return Run(command, as_text(response), None)
    output = f"{as_text(response.get('stdout'))}\n{as_text(response.get('stderr'))}"
    return Run(command, output, bool(response.get("exit_code")))


def claude_folder() -> str:
    return agent_home("CLAUDE_CONFIG_DIR", ".claude")


def running_id() -> str:
    return os.environ.get("CLAUDE_CODE_SESSION_ID") or os.environ.get("CLAUDE_SESSION_ID", "")


def transcripts_named(conversation_id: str) -> list[str]:
    return files_matching(claude_folder(), f"projects/*/{conversation_id}.jsonl")


def transcripts_near(root: str) -> list[str]:
    """They are filed by working directory, under a name that other projects can share."""
    projects = os.path.join(claude_folder(), "projects")
    found = files_matching(projects, f"{_folder_name(root)}*/*.jsonl")
    if renamed := os.environ.get(_RENAMING_VARIABLE):
        found += files_matching(os.path.join(projects, renamed), "*.jsonl")
    # Older versions keep the transcripts of subagents here too.
    return [path for path in found if not os.path.basename(path).startswith("agent-")]


def is_filed_under(root: str, path: str) -> bool:
    folder = os.path.basename(os.path.dirname(path))
    return folder == os.environ.get(_RENAMING_VARIABLE) or folder[:_LONGEST_FOLDER_NAME] == _folder_name(root)


def _folder_name(root: str) -> str:
    """One dash stands for each UTF-16 unit. A longer name goes on with a hash that varies by version."""
    name = re.sub(r"[^A-Za-z0-9]", lambda found: "--" if found[0] > "\uffff" else "-", root)
    return name[:_LONGEST_FOLDER_NAME]


def started_in(entry: Json) -> str:
    return as_text(entry.get("cwd"))


def is_entry(entry: Json) -> bool:
    if entry.get("type") in ("user", "assistant"):
        return isinstance(entry.get("message"), dict | str)
    return "type" in entry and ("leafUuid" in entry or ("sessionId" in entry and "projectHash" not in entry))


def turns(lines: Iterable[bytes]) -> Iterator[Turn]:
    for line in lines:
        if b'"user"' in line or b'"assistant"' in line or b'"queued_command"' in line:
            yield from _entry_turns(json_object(line))


def _entry_turns(entry: Json) -> Iterator[Turn]:
    if _is_aside(entry):
        return
    message = entry.get("message")
    content = message if isinstance(message, str) else as_object(message).get("content")
    if entry.get("type") == "assistant":
        yield from _agent_turns(content)
    elif entry.get("type") == "user":
        results = [block for block in as_objects(content) if block.get("type") == "tool_result"]
        yield from map(_result, results)
        if not results and "toolUseResult" not in entry:
            yield from _user_turns(as_text(content))
    elif entry.get("type") == "attachment":
        queued = as_object(entry.get("attachment"))  # typed while the agent was working
        is_prompt = queued.get("type") == "queued_command" and queued.get("commandMode") in (None, "prompt")
        if is_prompt and not _is_aside(queued):
            yield from _user_turns(as_text(queued.get("prompt")))


def _is_aside(entry: Json) -> bool:
    return as_object(entry.get("origin")).get("kind", "human") != "human" or any(map(entry.get, _ASIDES))


def _user_turns(message: str) -> Iterator[Turn]:
    if command := _inside("bash-input", message):  # run by the user, after `!`
        yield from (Turn("command", command), Turn("output"))
    elif text := typed(message):
        yield Turn("prompt", text)


def typed(message: str) -> str:
    message = message.partition("<task-notification>")[0]  # its own words go on after the closing tag
    if arguments := _inside("command-args", message):
        return f"{_inside('command-name', message)} {arguments}".strip()
    text = without_elements(message, _CLIENT_ELEMENTS)
    if text.startswith("[Request interrupted"):
        text = text.partition("]")[2].strip()
    return "" if text.startswith(_CLIENT_OPENINGS) else text


def _inside(name: str, text: str) -> str:
    return text.partition(f"<{name}>")[2].partition(f"</{name}>")[0].strip()


def _agent_turns(content: object) -> Iterator[Turn]:
    if text := as_text(content).strip():
        yield Turn("reply", text)
    for block in as_objects(content):
        name, given, call = (
            as_text(block.get("name")),
            as_object(block.get("input")),
            as_text(block.get("id")),
        )
        if command := as_text(given.get("command")):
            yield Turn("command", command, call)
        elif name in (*_WRITING_TOOLS, "NotebookEdit"):
            yield Turn("edit", as_text(given.get("file_path") or given.get("notebook_path")), call)
        elif plan := as_text(given.get("plan")):
            yield Turn("reply", plan)
        elif name.startswith("mcp__"):
            yield Turn("command", f"{name} {as_text(json.dumps(given, ensure_ascii=False))}", call)


def _result(block: Json) -> Turn:
    text, call = as_text(block.get("content")), as_text(block.get("tool_use_id"))
    if text.startswith(_REJECTED):
        reason = text.partition("the user said:")[2].partition("\n\nNote: The user's next message")[0]
        return Turn("rejection", typed(reason), call)
    if text.startswith(_ANSWERED):
        return Turn("prompt", text.partition(":")[2].partition(". You can now continue")[0].strip())
    failed = block.get("is_error") or re.match(r"(?:Error: )?Exit code [1-9]", text)
    return Turn("error" if failed else "output", without_elements(text, "system-reminder"), call)
