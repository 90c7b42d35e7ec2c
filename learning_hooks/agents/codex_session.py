"""Codex's hook events and transcripts. The transcript is internal, so anything unknown is passed over."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial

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
    transcript_lines,
    without_elements,
)

_PATCH_START = "*** Begin Patch"
_PATCH_COMMAND = r"\s*(?:cd ([^&\n]{1,500}?) && )?apply_?patch\b"
_FILE_HEADER = r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)\n?"
_EXIT_STATUS = r"(?m)^(?:Exit code:?|Process exited with code) (-?\d{1,9})$"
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
    transcript = os.path.basename(as_text(event.get("transcript_path")))
    return "turn_id" in event or event.get("tool_name") == "apply_patch" or transcript.startswith("rollout-")


def reply(event_name: str, text: str) -> Json:
    return {"decision": "block", "reason": text} if event_name == "Stop" else added_context(event_name, text)


def writes(event: Json) -> list[Write]:
    command = _command(event["tool_input"]) if event.get("tool_name") in ("apply_patch", "Bash") else ""
    if event.get("tool_name") == "apply_patch":
        return _patch_writes(command)
    # Some models give a patch to the shell, where Codex takes it over.
    in_shell = re.match(_PATCH_COMMAND, command)
    return _patch_writes(command, (in_shell[1] or "").strip("'\"")) if in_shell else []


def _patch_writes(patch: str, folder: str = "") -> list[Write]:
    parts = re.split(_FILE_HEADER, patch.replace("\r\n", "\n").partition("\n*** End Patch")[0])
    found = []
    for action, name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        name, lines = os.path.join(folder, name.strip()), body.removesuffix("\n").split("\n")
        added, removed = ([line[1:] for line in lines if line.startswith(sign)] for sign in "+-")
        if action == "Add":
            found.append(Write(name, partial(_created, added), added, []))
        elif action == "Update":
            moved = lines.pop(0).partition(":")[2].strip() if lines[0].startswith("*** Move to:") else ""
            moved = moved and os.path.join(folder, moved)
            found.append(
                Write(moved or name, partial(_patched, lines, added), added, removed, moved and name)
            )
    return found


def _created(added: list[str], _: str) -> str:
    return "".join(f"{line}\n" for line in added)


def _patched(changes: list[str], added: list[str], text: str) -> str:
    """Codex matches context loosely, so lines that we cannot place may still be written: they go last."""
    lines, at = text.replace("\r\n", "\n").removesuffix("\n").split("\n"), 0
    hunks = re.split(r"(?m)^@@(.*)\n?", "\n".join(changes))
    for anchor, hunk in zip(["", *hunks[1::2]], hunks[::2], strict=True):
        rows = hunk.rstrip("\n").split("\n") if hunk else []
        old = [row[1:] for row in rows if row[:1] in " -"]
        new = [row[1:] for row in rows if row[:1] in " +"]
        if anchor.strip():
            at = _find([anchor], lines, at) + 1 or at
        if rows:
            last = "*** End of File" in rows or not old
            at = _find(old, lines, max(at, len(lines) - len(old)) if last else at)
            if at < 0:
                return text.removesuffix("\n") + "\n" + _created(added, "")
            lines[at : at + len(old)] = new
            at += len(new)
    return _created(lines, "")


def _find(wanted: list[str], lines: list[str], start: int) -> int:
    if not wanted:
        return len(lines)
    text, sought = ("".join(f"\n{line.strip()}" for line in each) + "\n" for each in (lines[start:], wanted))
    at = text.find(sought)
    return at if at < 0 else start + text.count("\n", 0, at)


def run(event: Json) -> Run | None:
    if event.get("tool_name") != "Bash":
        return None
    output, status = _output_and_status(event.get("tool_response"))
    status = _recorded_status(event) if status is None else status
    return Run(_command(event["tool_input"]), output, None if status is None else status != 0)


def _recorded_status(event: Json) -> int | None:
    """The event does not say how the command ended, but by now the transcript usually does."""
    path, call = as_text(event.get("transcript_path")), as_text(event.get("tool_use_id"))
    if not call or not os.path.isfile(path):
        return None
    for line in transcript_lines(path, max(0, os.path.getsize(path) - _RECENT_BYTES)):
        if b'"exit_code"' in line and call.encode() in line:
            payload = as_object(json_object(line).get("payload"))
            item = as_object(payload.get("item", payload))
            if call in (item.get("id"), item.get("call_id")) and isinstance(item.get("exit_code"), int):
                return int(item["exit_code"])
    return None


def _command(given: object) -> str:
    command = (
        given.get("cmd") or given.get("command") or given.get("input") if isinstance(given, dict) else given
    )
    if not isinstance(command, list):
        return as_text(command)
    words = [as_text(word) for word in command]
    return words[-1] if words[1:-1] in (["-lc"], ["-c"], ["-Command"]) else " ".join(words)


def _output_and_status(result: object) -> tuple[str, int | None]:
    """Versions differ: an object, the same as JSON, or text under a few header lines."""
    text = as_text(result)
    fields = json_object(text) if text.startswith('{"output"') else as_object(result)
    if fields:
        status = as_object(fields.get("metadata", fields)).get("exit_code")
        output = "\n".join(filter(None, (as_text(fields.get(key)) for key in ("output", "stdout", "stderr"))))
        return output, status if isinstance(status, int) else None
    header, _, output = text.partition("\nOutput:\n")
    found = re.search(_EXIT_STATUS, header[:300])
    return (output if output and "Wall time" in header[:300] else text), int(found[1]) if found else None


def running_id() -> str:
    return os.environ.get("CODEX_THREAD_ID", "")


def transcripts_named(conversation_id: str) -> list[str]:
    return files_matching(
        agent_home("CODEX_HOME", ".codex"), f"sessions/*/*/*/rollout-*{conversation_id}.jsonl"
    )


def transcripts_near(root: str) -> list[str]:
    """They are filed by day, whatever the project."""
    return transcripts_named("")


def is_filed_under(root: str, path: str) -> bool:
    return False


def started_in(entry: Json) -> str:
    payload = as_object(entry.get("payload"))
    return "(a subagent)" if "subagent" in as_object(payload.get("source")) else as_text(payload.get("cwd"))


def is_entry(entry: Json) -> bool:
    return entry.get("type") in ("session_meta", "response_item", "event_msg") and "payload" in entry


def turns(lines: Iterable[bytes]) -> Iterator[Turn]:
    """Some versions record a message twice, as an event and as an item."""
    previous: tuple[object, Turn] | None = None
    running: dict[str, str] = {}  # commands that outlasted their call, by the id that later calls poll
    for line in lines:
        entry = json_object(line) if any(map(line.__contains__, _LINES_READ)) else {}
        for turn in _item_turns(as_object(entry.get("payload")), running):
            is_echo = previous and previous[0] != entry.get("type") and previous[1] == turn
            previous = None if is_echo else (entry.get("type"), turn)
            if not is_echo:
                yield turn


def _item_turns(item: Json, running: dict[str, str]) -> Iterator[Turn]:
    kind, call = as_text(item.get("type")), as_text(item.get("call_id"))
    if kind == "user_message" or (kind == "message" and item.get("role") == "user"):
        blocks = [block.get("text") for block in as_objects(item.get("content"))] or [item.get("message")]
        if text := "\n\n".join(filter(None, (typed(as_text(block)) for block in blocks))):
            yield Turn("prompt", text)
    elif kind == "agent_message" or (kind == "message" and item.get("role") == "assistant"):
        if text := as_text(item.get("content") or item.get("message")).strip():
            yield Turn("reply", text)
    elif kind.endswith("_call"):
        yield from _call_turns(item, call, running)
    elif kind.endswith("_call_output"):
        yield from _result_turns(item.get("output"), running.pop(call, call), running)


def typed(message: str) -> str:
    text = without_elements(message.rpartition(_AFTER_EDITOR_STATE)[2], _CLIENT_ELEMENTS)
    return "" if text.startswith(_CLIENT_OPENINGS) else text


def _call_turns(item: Json, call: str, running: dict[str, str]) -> Iterator[Turn]:
    given = json_object(as_text(item.get("arguments"))) or as_object(item.get("action"))
    command = _command(given or item.get("input"))
    if (process := str(given.get("session_id"))) in running:
        running[call] = running.pop(process)
    elif _PATCH_START in command[:200]:
        yield from (Turn("edit", write.file, call) for write in _patch_writes(command))
    elif command:
        yield Turn("command", command, call)


def _result_turns(result: object, call: str, running: dict[str, str]) -> Iterator[Turn]:
    output, status = _output_and_status(result)
    if process := re.search(r"(?m)^Process running with session ID (\d+)", as_text(result)[:300]):
        running[process[1]] = call
    elif status is None and "rejected by user" in output[:200]:
        yield Turn("rejection", "", call)
    else:
        failed = status or output.startswith(_NOT_RUN)
        yield Turn("error" if failed else "output", output, call)
