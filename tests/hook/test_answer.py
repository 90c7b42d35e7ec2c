import json

from learning_hooks.hook.answer import answer
from learning_hooks.hook.memory import last_fault
from tests.hook.events import send, tool
from tests.notes import PATH, note


def test_a_fault_in_answering_is_kept_for_the_events_repository_and_blocks_nothing(project):
    project.write(".learning-lint.yaml", "exlude: []")
    event = {"hook_event_name": "SessionStart", "cwd": str(project.root)}
    assert answer(json.dumps(event).encode()) == (0, "", "")
    assert "exlude" in last_fault(str(project.root))


def test_an_event_that_calls_for_nothing_gets_no_answer(project):
    project.write(PATH, note(front="applies_to: src/**\nactivation: always"))
    results = [
        tool(project, "PreToolUse", "Read", "src/a.py"),
        tool(project, "PostToolUseFailure", "Read", "src/a.py"),
        send(project, "Notification"),
        send(project, "SessionStart", cursor_version="3"),
    ]
    assert set(results) == {(0, "", "")}
