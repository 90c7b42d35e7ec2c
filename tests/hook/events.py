"""Hook events in the shapes that Claude Code sends."""

import json


def send(repo, name, session="one", **fields):
    event = {"session_id": session, "transcript_path": "", "cwd": str(repo.root), "hook_event_name": name}
    return repo.lint("hook", stdin=json.dumps(event | fields))


def tool(repo, name, tool_name, path, session="one", **tool_input):
    return send(
        repo,
        name,
        session,
        tool_name=tool_name,
        tool_input={"file_path": str(repo.root / path), **tool_input},
    )


def context(result):
    assert (result.code, result.err) == (0, "")
    return result.json["hookSpecificOutput"]["additionalContext"] if result.out else ""


def failure(repo, output, command="make", session="one"):
    given = {"tool_name": "Bash", "tool_input": {"command": command}, "error": f"Exit code 1\n{output}"}
    return context(send(repo, "PostToolUseFailure", session, **given))
