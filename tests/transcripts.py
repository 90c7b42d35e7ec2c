"""Made-up transcripts. One conversation can be written in the shape of either agent."""

import json
from itertools import count

_calls = count()


def lines(*entries):
    return "".join(f"{json.dumps(entry)}\n" for entry in entries)


class Claude:
    @staticmethod
    def entry(kind, content, **fields):
        return lines({"type": kind, "message": {"role": kind, "content": content}, **fields})

    def start(self, cwd):
        return self.entry("user", "Caveat", isMeta=True, cwd=str(cwd))

    def user(self, content, **fields):
        return self.entry("user", content, **fields)

    def agent(self, text):
        return self.entry("assistant", [{"type": "text", "text": text}])

    def tool(self, name, given, output="", failed=False):
        call = {"type": "tool_use", "id": f"toolu_{next(_calls)}", "name": name, "input": given}
        result = {"type": "tool_result", "tool_use_id": call["id"], "content": output, "is_error": failed}
        return self.entry("assistant", [call]) + self.entry("user", [result], toolUseResult={})

    def works(self, command, output="ok"):
        return self.tool("Bash", {"command": command}, output)

    def fails(self, command, output="it went wrong"):
        return self.tool("Bash", {"command": command}, f"Exit code 1\n{output}", failed=True)

    def edit(self, path="src/app.py"):
        return self.tool("Edit", {"file_path": path})


class Codex:
    @staticmethod
    def item(kind, **fields):
        return lines({"type": "response_item", "payload": {"type": kind, **fields}})

    def start(self, cwd):
        return lines({"type": "session_meta", "payload": {"cwd": str(cwd)}})

    def user(self, text):
        echo = lines({"type": "event_msg", "payload": {"type": "user_message", "message": text}})
        return self.item("message", role="user", content=[{"type": "input_text", "text": text}]) + echo

    def agent(self, text):
        return self.item("message", role="assistant", content=[{"type": "output_text", "text": text}])

    def works(self, command, output="ok", status=0):
        call = f"call_{next(_calls)}"
        result = f"Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code {status}\nOutput:\n{output}"
        return self.item(
            "function_call", name="exec_command", arguments=json.dumps({"cmd": command}), call_id=call
        ) + self.item("function_call_output", call_id=call, output=result)

    def fails(self, command, output="it went wrong"):
        return self.works(command, output, 1)

    def edit(self, path="src/app.py"):
        call, text = f"call_{next(_calls)}", patch(f"*** Update File: {path}\n@@\n-a\n+b")
        return self.item("custom_tool_call", name="apply_patch", input=text, call_id=call) + self.item(
            "custom_tool_call_output", call_id=call, output="Success."
        )


def patch(body):
    return f"*** Begin Patch\n{body}\n*** End Patch\n"


claude, codex = Claude(), Codex()
AGENTS = {"argnames": "by", "argvalues": [claude, codex], "ids": ["claude", "codex"]}


def chat(by, prompts):
    return "".join(by.user(f"Add button number {number}.") + by.agent("Done.") for number in range(prompts))


def struggle(by):
    """A failure that takes real work to mend."""
    failure = by.fails("pytest tests/test_db.py", "OperationalError: database is locked")
    return (
        failure
        + by.edit()
        + failure
        + by.edit("conftest.py")
        + by.works("make db")
        + by.works("uv run pytest")
    )
