"""The answer to one event. It runs on every tool call, so it imports only what the event needs.

Exit 2 denies a tool call and means nothing else: any fault of ours is recorded for `status`, and exits 0.
"""

import json
from contextlib import suppress

from learning_hooks.agents.session import Answer
from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import Conversation, record_fault


def answer(sent: bytes) -> Answer:
    try:
        event = Event(dict(json.loads(sent.decode("utf-8-sig", "replace"))))
    except Exception:
        _keep_fault(None, "the event on standard input is not the JSON that an agent sends")
        return Answer()
    try:
        return _answer_event(event)
    except Exception as error:
        from learning_hooks.repo.crash_log import explain_failure

        _keep_fault(event, explain_failure(error))
        return Answer()


def _keep_fault(event: Event | None, cause: str) -> None:
    with suppress(OSError):  # the working directory may be gone
        if event is None:
            event = Event({})
        if event.may_have_learnings:
            record_fault(event.root, cause)


def _answer_event(event: Event) -> Answer:
    if event.name == "PreToolUse" and event.writes:
        from learning_hooks.hook.guard import find_objection

        objection = find_objection(event)
        if objection:
            return event.sender.deny(objection)
        return Answer()
    if event.is_only_guarded:
        return Answer()
    if event.name == "PreToolUse":
        return _answer_command(event)
    text = ""
    if event.name == "Stop" and event.may_have_learnings:
        from learning_hooks.hook.nudge import suggest_capturing

        text = suggest_capturing(event)
    elif event.is_start or (event.calls_for_context and event.may_have_learnings):
        from learning_hooks.hook.context import write_context

        text = write_context(event)
    if not text:
        return Answer()
    return event.session.reply(event.name, text)


def _answer_command(event: Event) -> Answer:
    """Hold a watched command once. Any other gets no answer, since "allow" would grant a permission."""
    command = event.session.command(event.data)
    if not command or not event.may_have_learnings:
        return Answer()
    from learning_hooks.hook.context import write_context

    conversation = Conversation(event.root, event.conversation)
    if conversation.when("held", command) is not None:
        return Answer()
    lesson = write_context(event)
    if lesson and conversation.first_time("held", command):
        return event.sender.deny(lesson)
    return Answer()
