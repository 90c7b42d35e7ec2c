"""Codex's hook events and transcripts. The transcript is internal, so anything unknown is passed over."""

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
    answer_with,
    as_object,
    as_objects,
    as_text,
    files_matching,
    json_object,
    transcript_lines,
    without_elements,
)
from learning_hooks.agents.writes import PATCH_START, read_patch

NAME = "codex"
_PATCH_COMMAND = r"\s*(?:cd ([^&\n]{1,500}?) && )?apply_?patch\b"
_EXIT_STATUS = r"(?m)^(?:Exit code:?|Process exited with code) (-?\d{1,9})$"
_HEADER_CHARACTERS = 300
_RECENT_BYTES = 1024 * 1024
_CLIENT_ELEMENTS = (
    r"environment_context|user_instructions|user_shell_command|user_action|turn_aborted|hook_prompt|skill"
    r"|image|INSTRUCTIONS|system[-_]instruction|[a-z_]{1,30}_(?:notification|context|instructions|plugins)"
)
_CLIENT_OPENINGS = ("</image>", "# AGENTS.md instructions", "Warning: apply_patch was requested")
_NOT_RUN = ("failed in sandbox", "Command blocked by", "apply_patch verification failed", "patch rejected")
_AFTER_EDITOR_STATE = "## My request for Codex:"
_LINES_READ = (b'"response_item"', b'"user_message"', b'"agent_message"')


def is_event(event: Json) -> bool:
    """Tell whether Codex sent the event."""
    if "turn_id" in event or event.get("tool_name") == "apply_patch":
        return True
    transcript = event.get("transcript_path", "")  # it is null in a run that keeps none
    return transcript is None or os.path.basename(as_text(transcript)).startswith("rollout-")


def working_folder(event: Json) -> str:
    return as_text(event.get("cwd"))


def reply(event_name: str, text: str) -> Answer:
    if event_name == "Stop":
        return answer_with({"decision": "block", "reason": text})
    return add_context(event_name, text)


def deny(reason: str) -> Answer:
    # On Windows it runs a hook through PowerShell, which would turn exit 2 into 1 and let the call pass.
    decision = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": reason,
    }
    return answer_with({"hookSpecificOutput": decision})


def writes(event: Json) -> list[Write]:
    if event.get("tool_name") == "apply_patch":
        return read_patch(_read_command(event["tool_input"]))
    # Some models give a patch to the shell, where Codex takes it over.
    shell_command = command(event)
    patch_command = re.match(_PATCH_COMMAND, shell_command)
    if not patch_command:
        return []
    folder = patch_command[1] or ""
    return read_patch(shell_command, folder.strip("'\""))


def command(event: Json) -> str:
    if event.get("tool_name") != "Bash":
        return ""
    return _read_command(event["tool_input"])


def run(event: Json) -> Run | None:
    if event.get("tool_name") != "Bash":
        return None
    command = _read_command(event["tool_input"])
    output, status = _read_output_and_status(event.get("tool_response"))
    if status is None:
        status = _find_recorded_status(event)
    if status is None:
        return Run(command, output, None)
    return Run(command, output, status != 0)


def _find_recorded_status(event: Json) -> int | None:
    """Return the command's exit code from the transcript, since the event does not say."""
    path = as_text(event.get("transcript_path"))
    call = as_text(event.get("tool_use_id"))
    if not call or not os.path.isfile(path):
        return None
    for line in transcript_lines(path, max(0, os.path.getsize(path) - _RECENT_BYTES)):
        if b'"exit_code"' in line and call.encode() in line:
            payload = as_object(json_object(line).get("payload"))
            item = as_object(payload.get("item", payload))
            if call in (item.get("id"), item.get("call_id")) and isinstance(item.get("exit_code"), int):
                return int(item["exit_code"])
    return None


def _read_command(given: object) -> str:
    """Read a command, given as a string or a list of words, alone or under one of three keys."""
    if isinstance(given, dict):
        given = given.get("cmd") or given.get("command") or given.get("input")
    if not isinstance(given, list):
        return as_text(given)
    words = [as_text(word) for word in given]
    if words[1:-1] in (["-lc"], ["-c"], ["-Command"]):
        return words[-1]
    return " ".join(words)


def _read_output_and_status(result: object) -> tuple[str, int | None]:
    """Read a command's result, given as an object, the same as JSON, or text under header lines."""
    text = as_text(result)
    fields = as_object(result)
    if text.startswith('{"output"'):
        fields = json_object(text)
    if fields:
        streams = [as_text(fields.get(key)) for key in ("output", "stdout", "stderr")]
        status = as_object(fields.get("metadata", fields)).get("exit_code")
        if not isinstance(status, int):
            status = None
        return "\n".join(stream for stream in streams if stream), status
    header, _, output = text.partition("\nOutput:\n")
    header = header[:_HEADER_CHARACTERS]
    if not output or "Wall time" not in header:
        output = text
    status_line = re.search(_EXIT_STATUS, header)
    if status_line:
        return output, int(status_line[1])
    return output, None


def is_scripted(opening: Iterable[Json]) -> bool:
    """`codex exec`, which its SDK and its GitHub Action run too, says so in the first line."""
    for entry in opening:
        if entry.get("type") == "session_meta":
            return as_object(entry.get("payload")).get("source") in ("exec", "mcp")
    return False


def loads_instructions(subagent: str) -> bool:
    return True


def running_id() -> str:
    return os.environ.get("CODEX_THREAD_ID", "")


def transcripts_named(conversation_id: str) -> list[str]:
    return files_matching(
        agent_home("CODEX_HOME", ".codex"), f"sessions/*/*/*/rollout-*{conversation_id}.jsonl"
    )


def transcripts_near(root: str) -> list[str]:
    """List all transcripts, since they are filed by day, whatever the project."""
    return transcripts_named("")


def is_filed_under(root: str, path: str) -> bool:
    return False


def started_in(entry: Json) -> str:
    payload = as_object(entry.get("payload"))
    if "subagent" in as_object(payload.get("source")):
        return "(a subagent)"  # which is in no project
    return as_text(payload.get("cwd"))


def is_entry(entry: Json) -> bool:
    return entry.get("type") in ("session_meta", "response_item", "event_msg") and "payload" in entry


def turns(lines: Iterable[bytes]) -> Iterator[Turn]:
    """Some versions record a message twice, as an event and as an item. The second is left out."""
    previous_turn = None
    previous_type = None
    running: dict[str, str] = {}  # commands that outlasted their call, by the id that later calls poll
    for line in lines:
        if not any(mark in line for mark in _LINES_READ):
            continue
        entry = json_object(line)
        for turn in _item_turns(as_object(entry.get("payload")), running):
            if turn == previous_turn and entry.get("type") != previous_type:
                previous_turn = None
                continue
            previous_turn = turn
            previous_type = entry.get("type")
            yield turn


def _item_turns(item: Json, running: dict[str, str]) -> Iterator[Turn]:
    kind = as_text(item.get("type"))
    call = as_text(item.get("call_id"))
    if kind == "user_message" or (kind == "message" and item.get("role") == "user"):
        blocks = [block.get("text") for block in as_objects(item.get("content"))] or [item.get("message")]
        paragraphs = [read_typed_text(as_text(block)) for block in blocks]
        if any(paragraphs):
            yield Turn("prompt", "\n\n".join(paragraph for paragraph in paragraphs if paragraph))
    elif kind == "agent_message" or (kind == "message" and item.get("role") == "assistant"):
        text = as_text(item.get("content") or item.get("message")).strip()
        if text:
            yield Turn("reply", text)
    elif kind.endswith("_call"):
        yield from _call_turns(item, call, running)
    elif kind.endswith("_call_output"):
        yield from _result_turns(item.get("output"), running.pop(call, call), running)


def read_typed_text(message: str) -> str:
    text = without_elements(message.rpartition(_AFTER_EDITOR_STATE)[2], _CLIENT_ELEMENTS)
    if text.startswith(_CLIENT_OPENINGS):
        return ""
    return text


def _call_turns(item: Json, call: str, running: dict[str, str]) -> Iterator[Turn]:
    arguments = json_object(as_text(item.get("arguments"))) or as_object(item.get("action"))
    command = _read_command(arguments or item.get("input"))
    process = str(arguments.get("session_id"))
    if process in running:
        running[call] = running.pop(process)
    elif PATCH_START in command[:200]:
        for write in read_patch(command):
            yield Turn("edit", write.file, call)
    elif command:
        yield Turn("command", command, call)


def _result_turns(result: object, call: str, running: dict[str, str]) -> Iterator[Turn]:
    output, status = _read_output_and_status(result)
    process = re.search(r"(?m)^Process running with session ID (\d+)", as_text(result)[:_HEADER_CHARACTERS])
    if process:
        running[process[1]] = call
    elif status is None and "rejected by user" in output[:200]:
        yield Turn("rejection", "", call)
    elif status or output.startswith(_NOT_RUN):
        yield Turn("error", output, call)
    else:
        yield Turn("output", output, call)
