"""Claude Code's hook events and transcripts. Transcripts are internal, so the unknown is passed over."""

import json
import os
import re
from collections.abc import Iterable, Iterator

from learning_hooks.agents.session import (
    Answer,
    Json,
    Run,
    Turn,
    Write,
    add_context,
    agent_home,
    as_object,
    as_objects,
    as_text,
    files_matching,
    json_object,
    without_elements,
)
from learning_hooks.agents.writes import Replacement, write_replacements, write_whole

NAME = "claude"
_DENY = 2
_WRITING_TOOLS = ("Write", "Edit", "MultiEdit")
_SUBAGENTS_WITHOUT_INSTRUCTIONS = ("Explore", "Plan")
# `claude -p`, the two SDKs, the GitHub Action and `claude mcp serve`.
_SCRIPTED_ENTRY_POINTS = ("sdk-", "claude-code-github-action", "mcp")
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


def is_event(event: Json) -> bool:
    """Take any event, since other agents that run these hooks imitate Claude Code."""
    return True


def working_folder(event: Json) -> str:
    return as_text(event.get("cwd")) or os.environ.get("CLAUDE_PROJECT_DIR", "")


def reply(event_name: str, text: str) -> Answer:
    return add_context(event_name, text)  # at Stop too, where `decision: block` would be shown as an error


def deny(reason: str) -> Answer:
    return Answer(_DENY, error=reason)


def writes(event: Json) -> list[Write]:
    arguments = event.get("tool_input") or {}
    if event.get("tool_name") == "NotebookEdit":  # never a learning, but its code may need a reminder
        added = as_text(arguments.get("new_source")).splitlines()
        return [Write(arguments["notebook_path"], lambda _: None, added, [])]
    if event.get("tool_name") not in _WRITING_TOOLS or not arguments.get("file_path"):
        return []
    old_content = as_text(as_object(event.get("tool_response")).get("originalFile"))
    if "content" in arguments:
        return [write_whole(arguments["file_path"], str(arguments["content"]), old_content)]
    replacements = [
        Replacement(edit["old_string"], edit.get("new_string", ""), bool(edit.get("replace_all")))
        for edit in arguments.get("edits") or [arguments]
    ]
    write = write_replacements(arguments["file_path"], replacements)
    if old_content:
        write = write._replace(undo=lambda _: old_content)
    return [write]


def command(event: Json) -> str:
    if event.get("tool_name") not in _SHELLS:
        return ""
    return as_text(event["tool_input"].get("command"))


def run(event: Json) -> Run | None:
    if event.get("tool_name") not in _SHELLS or event.get("is_interrupt"):
        return None
    if event.get("hook_event_name") == "PostToolUseFailure":
        return Run(command(event), as_text(event.get("error")), failed=True)
    response = event.get("tool_response")
    if not isinstance(response, dict):
        return Run(command(event), as_text(response), None)
    output = f"{as_text(response.get('stdout'))}\n{as_text(response.get('stderr'))}"
    return Run(command(event), output, bool(response.get("exit_code")))


def is_scripted(opening: Iterable[Json]) -> bool:
    # The environment comes first, since a conversation can be resumed in another way than it began.
    entry_point = os.environ.get("CLAUDE_CODE_ENTRYPOINT", "")
    for entry in opening:
        if entry_point:
            break
        entry_point = as_text(entry.get("entrypoint"))
    return entry_point.startswith(_SCRIPTED_ENTRY_POINTS)


def loads_instructions(subagent: str) -> bool:
    return subagent not in _SUBAGENTS_WITHOUT_INSTRUCTIONS


def claude_folder() -> str:
    return agent_home("CLAUDE_CONFIG_DIR", ".claude")


def running_id() -> str:
    return os.environ.get("CLAUDE_CODE_SESSION_ID") or os.environ.get("CLAUDE_SESSION_ID", "")


def transcripts_named(conversation_id: str) -> list[str]:
    return files_matching(claude_folder(), f"projects/*/{conversation_id}.jsonl")


def transcripts_near(root: str) -> list[str]:
    """List the transcripts filed under the project's folder name, which other projects can share."""
    projects = os.path.join(claude_folder(), "projects")
    paths = files_matching(projects, f"{_folder_name(root)}*/*.jsonl")
    renamed_folder = os.environ.get(_RENAMING_VARIABLE)
    if renamed_folder:
        paths += files_matching(os.path.join(projects, renamed_folder), "*.jsonl")
    # Older versions keep the transcripts of subagents here too.
    return [path for path in paths if not os.path.basename(path).startswith("agent-")]


def is_filed_under(root: str, path: str) -> bool:
    folder = os.path.basename(os.path.dirname(path))
    return folder == os.environ.get(_RENAMING_VARIABLE) or folder[:_LONGEST_FOLDER_NAME] == _folder_name(root)


def _folder_name(root: str) -> str:
    """Return how the name starts under which Claude Code files a project's transcripts.

    One dash stands for each UTF-16 unit. A longer name goes on with a hash that varies by version.
    """
    two_unit_characters = "[\U00010000-\U0010ffff]"
    name = re.sub(r"[^A-Za-z0-9]", "-", re.sub(two_unit_characters, "--", root))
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
    content = entry.get("message")
    if isinstance(content, dict):
        content = content.get("content")
    if entry.get("type") == "assistant":
        yield from _agent_turns(content)
    elif entry.get("type") == "user":
        results = [block for block in as_objects(content) if block.get("type") == "tool_result"]
        yield from map(_read_result, results)
        if not results and "toolUseResult" not in entry:
            yield from _user_turns(as_text(content))
    elif entry.get("type") == "attachment":
        queued = as_object(entry.get("attachment"))  # typed while the agent was working
        is_prompt = queued.get("type") == "queued_command" and queued.get("commandMode") in (None, "prompt")
        if is_prompt and not _is_aside(queued):
            yield from _user_turns(as_text(queued.get("prompt")))


def _is_aside(entry: Json) -> bool:
    return as_object(entry.get("origin")).get("kind", "human") != "human" or any(map(entry.get, _ASIDES))


def _user_turns(message: str) -> list[Turn]:
    command = _element_text("bash-input", message)  # run by the user, after `!`
    if command:
        return [Turn("command", command), Turn("output")]
    text = read_typed_text(message)
    if text:
        return [Turn("prompt", text)]
    return []


def read_typed_text(message: str) -> str:
    message = message.partition("<task-notification>")[0]  # its own words go on after the closing tag
    arguments = _element_text("command-args", message)
    if arguments:
        return f"{_element_text('command-name', message)} {arguments}".strip()
    text = without_elements(message, _CLIENT_ELEMENTS)
    if text.startswith("[Request interrupted"):
        text = text.partition("]")[2].strip()
    if text.startswith(_CLIENT_OPENINGS):
        return ""
    return text


def _element_text(name: str, text: str) -> str:
    return text.partition(f"<{name}>")[2].partition(f"</{name}>")[0].strip()


def _agent_turns(content: object) -> Iterator[Turn]:
    text = as_text(content).strip()
    if text:
        yield Turn("reply", text)
    for block in as_objects(content):
        tool = as_text(block.get("name"))
        arguments = as_object(block.get("input"))
        call = as_text(block.get("id"))
        command = as_text(arguments.get("command"))
        plan = as_text(arguments.get("plan"))
        if command:
            yield Turn("command", command, call)
        elif tool in (*_WRITING_TOOLS, "NotebookEdit"):
            yield Turn("edit", as_text(arguments.get("file_path") or arguments.get("notebook_path")), call)
        elif plan:
            yield Turn("reply", plan)
        elif tool.startswith("mcp__"):
            yield Turn("command", f"{tool} {as_text(json.dumps(arguments, ensure_ascii=False))}", call)


def _read_result(block: Json) -> Turn:
    text = as_text(block.get("content"))
    call = as_text(block.get("tool_use_id"))
    if text.startswith(_REJECTED):
        reason = text.partition("the user said:")[2].partition("\n\nNote: The user's next message")[0]
        return Turn("rejection", read_typed_text(reason), call)
    if text.startswith(_ANSWERED):
        return Turn("prompt", text.partition(":")[2].partition(". You can now continue")[0].strip())
    output = without_elements(text, "system-reminder")
    if block.get("is_error") or re.match(r"(?:Error: )?Exit code [1-9]", text):
        return Turn("error", output, call)
    return Turn("output", output, call)
