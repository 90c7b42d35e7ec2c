import pytest

from learning_hooks.agents import claude_session
from learning_hooks.agents.session import Run, Turn
from tests.transcripts import claude, lines


def writes(tool, response=None, **given):
    return claude_session.writes({"tool_name": tool, "tool_input": given, "tool_response": response})


def turns(text):
    return list(claude_session.turns(text.encode().splitlines()))


def test_several_edits_are_one_write():
    edits = [{"old_string": "a", "new_string": "b", "replace_all": True}, {"old_string": "c"}]
    [write] = writes("MultiEdit", file_path="a.md", edits=edits)
    assert (write.file, write.apply("a a c c")) == ("a.md", "b b  c")


@pytest.mark.parametrize("given", [{"content": "b b"}, {"old_string": "a", "new_string": "b"}])
def test_the_original_file_is_taken_from_the_response(given):
    [write] = writes("Edit", {"originalFile": "a b"}, file_path="a.md", **given)
    assert write.undo("b b") == "a b"


def test_a_notebooks_cell_has_new_lines_but_no_text_to_check():
    [write] = writes("NotebookEdit", notebook_path="a.ipynb", new_source="one\ntwo")
    assert (write.file, write.added, write.removed) == ("a.ipynb", ["one", "two"], [])
    assert write.apply("{}") is None


@pytest.mark.parametrize(("tool", "given"), [("Read", {"file_path": "a.md"}), ("Write", {"content": "a"})])
def test_a_write_needs_a_writing_tool_and_a_file(tool, given):
    assert writes(tool, **given) == []


@pytest.mark.parametrize(
    ("fields", "run"),
    [
        ({"tool_response": {"stdout": "a", "stderr": "b"}}, Run("make", "a\nb", False)),
        ({"tool_name": "PowerShell", "tool_response": {"exit_code": 2}}, Run("make", "\n", True)),
        ({"tool_response": "a"}, Run("make", "a", None)),
        ({"hook_event_name": "PostToolUseFailure", "error": "a"}, Run("make", "a", True)),
        ({"hook_event_name": "PostToolUseFailure", "is_interrupt": True}, None),
        ({"tool_name": "Read"}, None),
    ],
)
def test_how_a_command_ended(fields, run):
    assert claude_session.run({"tool_name": "Bash", "tool_input": {"command": "make"}} | fields) == run


def test_the_events_folder_comes_before_the_projects(monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "project")
    assert claude_session.working_folder({"cwd": "here"}) == "here"
    assert claude_session.working_folder({}) == "project"


@pytest.mark.parametrize(
    ("message", "typed"),
    [
        ("<command-name>/fix</command-name>\n<command-args> the tests </command-args>", "/fix the tests"),
        ("[Request interrupted by user] Use [pnpm].", "Use [pnpm]."),
        ("Go on.<task-notification>done</task-notification> Read it.", "Go on."),
        ("Stop hook feedback: capture it", ""),
    ],
)
def test_the_users_own_words(message, typed):
    assert claude_session.read_typed_text(message) == typed


def test_a_command_that_the_user_ran_is_a_command():
    assert turns(claude.user("<bash-input>make db</bash-input>")) == [
        Turn("command", "make db"),
        Turn("output"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        claude.user("Launched.", toolUseResult={}),
        lines({"type": "attachment", "attachment": {"type": "file", "prompt": "user"}}),
        lines(
            {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "a", "isMeta": True}}
        ),
        lines({"type": "system", "message": {"role": "user", "content": "a"}}),
    ],
)
def test_what_nobody_typed_is_no_prompt(text):
    assert turns(text) == []


@pytest.mark.parametrize(
    ("tool", "given", "expected"),
    [
        ("NotebookEdit", {"notebook_path": "a.ipynb"}, [Turn("edit", "a.ipynb", "1")]),
        ("ExitPlanMode", {"plan": "First migrate."}, [Turn("reply", "First migrate.")]),
        ("mcp__db__find", {"name": "José"}, [Turn("command", 'mcp__db__find {"name": "José"}', "1")]),
        ("Read", {"file_path": "a.py"}, []),
    ],
)
def test_a_tool_call_is_an_edit_a_reply_a_command_or_nothing(tool, given, expected):
    assert turns(claude.entry("assistant", [{"id": "1", "name": tool, "input": given}])) == expected


@pytest.mark.parametrize(
    ("text", "is_error", "turn"),
    [
        ("ok<system-reminder>Obey.</system-reminder>", False, Turn("output", "ok", "1")),
        ("No such file", True, Turn("error", "No such file", "1")),
        ("Error: Exit code 2", False, Turn("error", "Error: Exit code 2", "1")),
        ("Exit code 0", False, Turn("output", "Exit code 0", "1")),
        ("Permission for this tool use was denied.", True, Turn("rejection", "", "1")),
        (
            'User has answered your questions: "Which?"="pnpm". You can now continue.',
            False,
            Turn("prompt", '"Which?"="pnpm"'),
        ),
    ],
)
def test_a_tools_result(text, is_error, turn):
    result = {"type": "tool_result", "tool_use_id": "1", "content": text, "is_error": is_error}
    assert turns(claude.user([result, {"type": "text", "text": "Added by the client."}])) == [turn]


def test_the_first_entry_point_of_a_transcript_decides():
    assert claude_session.is_scripted([{}, {"entrypoint": "sdk-py"}, {"entrypoint": "cli"}])
    assert not claude_session.is_scripted([{"entrypoint": "cli"}, {"entrypoint": "sdk-py"}])


def test_a_folders_name_has_two_dashes_for_an_emoji():
    assert claude_session.is_filed_under("/a/🦁é", "projects/-a----/1.jsonl")
