"""The answer to one event. It runs on every tool call, so it imports only what the event needs.

Exit 2 denies a write and means nothing else: any fault of ours is recorded for `status`, and exits 0.
"""

import json
from typing import NamedTuple

from learning_hooks.core.errors import describe
from learning_hooks.hook.event import Event

DENY = 2
_WRITING_TOOLS = ("Write", "Edit", "MultiEdit")


class Answer(NamedTuple):
    code: int = 0
    output: str = ""
    error: str = ""


def answer(sent: bytes) -> Answer:
    event = None
    try:
        event = Event(dict(json.loads(sent.decode("utf-8-sig"))))
        return _answer(event)
    except Exception as error:
        _record(event, error)
        return Answer()


def _answer(event: Event) -> Answer:
    if event.name == "PreToolUse":
        if event.data.get("tool_name") in _WRITING_TOOLS and (
            event.may_have_learnings or "/learnings/" in event.path
        ):
            from learning_hooks.hook.guard import objection

            if message := objection(event):
                return Answer(DENY, error=message)
    elif event.name == "SessionStart" or (
        event.may_have_learnings and event.name == "PostToolUse" and event.file
    ):
        from learning_hooks.hook.context import context

        if text := context(event):
            reply = {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}
            return Answer(output=json.dumps(reply))
    elif event.name == "Stop" and event.may_have_learnings:
        from learning_hooks.hook.nudge import suggestion

        if text := suggestion(event):
            return Answer(output=json.dumps({"decision": "block", "reason": text}))
    return Answer()


def _record(event: Event | None, error: Exception) -> None:
    try:
        from learning_hooks.hook.memory import record_fault

        cause = (
            describe(error) if event else "the event on standard input is not the JSON that Claude Code sends"
        )
        event = event or Event({})
        if event.may_have_learnings:
            record_fault(event.root, cause)
    except Exception:
        return  # nowhere left to say it, and the agent must go on
