"""The answer to one event. It runs on every tool call, so it imports only what the event needs.

Exit 2 denies a write and means nothing else: any fault of ours is recorded for `status`, and exits 0.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from learning_hooks.core.errors import describe
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import record_fault

DENY = 2


class Answer(NamedTuple):
    code: int = 0
    output: str = ""
    error: str = ""


def answer(sent: bytes) -> Answer:
    event = None
    try:
        event = Event(dict(json.loads(sent.decode("utf-8-sig", "replace"))))
        return _answer(event)
    except Exception as error:
        cause = (
            describe(error) if event else "the event on standard input is not the JSON that an agent sends"
        )
        with suppress(OSError):  # the working directory may be gone
            event = event or Event({})
            if event.may_have_learnings:
                record_fault(event.root, cause)
        return Answer()


def _answer(event: Event) -> Answer:
    text = ""
    if event.name == "PreToolUse" and event.writes:
        from learning_hooks.hook.guard import objection

        message = objection(event)
        return Answer(DENY if message else 0, error=message)
    if event.name == "Stop" and event.may_have_learnings:
        from learning_hooks.hook.nudge import suggestion

        text = suggestion(event)
    elif event.name == "SessionStart" or (event.calls_for_context and event.may_have_learnings):
        from learning_hooks.hook.context import context

        text = context(event)
    return Answer(output=json.dumps(event.session.reply(event.name, text)) if text else "")
