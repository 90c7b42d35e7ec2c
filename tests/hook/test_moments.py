import pytest

from tests.hook.events import context, failure, send, tool
from tests.notes import PATH, note, path_of
from tests.transcripts import patch


def write_notes(project, **fronts):
    for name, front in fronts.items():
        project.write(path_of(name), note(front=front, topic=name))


def outline(text):
    """The headings, and under each the titles, without the pointer and the caution."""
    lines = [
        line for line in text.splitlines() if not line.startswith(("This repository", "These are notes"))
    ]
    return [line.split()[1].rstrip(":") if line.startswith("- ") else line for line in lines]


def read(project, path):
    return outline(context(tool(project, "PostToolUse", "Read", path)))


def apply(project, body):
    given = {"tool_name": "apply_patch", "tool_input": {"command": patch(body)}}
    return outline(context(send(project, "PostToolUse", **given)))


def five_with(front):
    return {name: f"{front}\npriority: {number}" for number, name in enumerate("abcde", 1)}


def test_a_subagent_starts_without_those_that_have_a_moment_of_their_own(project):
    project.write(".learning-lint.yaml", "folders: {.claude/agent-memory: memory}")
    project.write(".claude/agent-memory/reviewer/a.md", note(topic="memory"))
    write_notes(
        project,
        plain="agent: reviewer",
        text="agent: reviewer\nwatch_for: eval(",
        command="agent: reviewer\nwatch_command: npm install",
        error="agent: reviewer\nsymptoms: database is locked",
    )
    text = context(send(project, "SubagentStart", agent_id="1", agent_type="reviewer"))
    assert outline(text) == ["These learnings always apply:", "plain"]


def test_an_error_brings_up_two_and_a_repeat_no_lesser_ones(project):
    write_notes(project, **five_with("symptoms: database is locked"))
    assert outline(failure(project, "database is locked")) == ["Learnings that quote this error:", "e", "d"]
    assert failure(project, "database is locked") == ""


def test_a_prompt_brings_up_two(project):
    write_notes(project, **five_with("applies_when: cutting a release"))
    text = context(send(project, "UserPromptSubmit", prompt="Please cut a release."))
    assert outline(text) == ["Learnings that may bear on this request:", "e", "d"]


def test_a_file_brings_up_three_and_only_when_it_is_first_read(project):
    write_notes(project, **five_with("applies_to: src/**"))
    assert read(project, "src/a.py") == ["Learnings about src/a.py:", "e", "d", "c"]
    write_notes(project, new="applies_to: src/**\npriority: 9")
    assert read(project, "src/a.py") == []
    assert apply(project, "*** Update File: src/a.py\n+x") == ["Learnings about src/a.py:", "new"]


def test_a_command_is_held_with_the_three_weightiest(project):
    write_notes(project, **five_with("watch_command: [yarn add, npm install]"))
    held = send(project, "PreToolUse", tool_name="Bash", tool_input={"command": "npm install"})
    heading, *titles = outline(held.err)
    assert heading.startswith("learning-lint held this command once")
    assert titles == ["e", "d", "c"]


def test_a_learning_and_a_file_of_no_project_bring_up_nothing(project):
    project.write(PATH, note(front="applies_to: '*.md'\nwatch_for: eval("))
    assert read(project, PATH) == []
    assert apply(project, "*** Add File: ../a.md\n+eval(x)") == []
    assert read(project, "a.md") == ["Learnings about a.md:", "Retry"]


def test_each_file_of_a_patch_is_told_of_its_own_watched_text(project):
    write_notes(project, evals="watch_for: eval(\npriority: 2", execs="watch_for: exec(")
    assert apply(project, "*** Add File: a.py\n+eval(x)\n*** Add File: b.py\n+exec(x)") == [
        "Your edit to a.py adds `eval(`, which a learning warns of:",
        "evals",
        "Your edit to b.py adds `exec(`, which a learning warns of:",
        "execs",
    ]


def test_one_event_gives_a_learning_once(project):
    write_notes(project, evals="watch_for: eval(")
    assert apply(project, "*** Add File: a.py\n+eval(x)\n*** Add File: b.py\n+eval(x)")[1:] == ["evals"]


@pytest.mark.parametrize("file", ["pay.py", "café.py"])
def test_a_second_read_gives_the_anchors_that_had_no_room(project, file):
    project.write(file, "def refund():\n    return 1\n")
    write_notes(project, **five_with(f"applies_to: {file}#refund"))
    assert read(project, file) == [f"Learnings about `refund` in {file}:", "e", "d", "c"]
    assert read(project, file) == [f"Learnings about `refund` in {file}:", "b", "a"]


def test_an_anchor_is_judged_by_the_write_to_its_own_file(project):
    project.write("pay.py", "def refund():\n    return 2\n\n\ndef charge():\n    return 4\n")
    write_notes(project, refunds="applies_to: pay.py#refund", charges="applies_to: pay.py#charge")
    body = "*** Update File: a.py\n-    return 1\n+    return 2\n"
    body += "*** Update File: pay.py\n-    return 3\n+    return 4"
    assert apply(project, body) == [
        "Your edit to pay.py changes `charge`, which a learning is about:",
        "charges",
    ]
