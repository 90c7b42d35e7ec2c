import pytest

from learning_hooks.hook.event import Event
from learning_hooks.hook.memory import keep_thoughts
from tests.hook.events import send, tool
from tests.notes import PATH, note
from tests.transcripts import chat, claude


def test_where_no_learnings_are_kept_it_says_and_writes_nothing(repo, home, tmp_path):
    (tmp_path / "t.jsonl").write_text(chat(claude, 12))
    before = sorted([*repo.root.rglob("*"), *home.rglob("*")])
    results = [
        send(repo, "SessionStart"),
        send(repo, "Stop", transcript_path=str(tmp_path / "t.jsonl")),
        repo.lint("hook", stdin="{"),
    ]
    results += [tool(repo, name, "Write", "a.md", content="x") for name in ("PreToolUse", "PostToolUse")]
    assert set(results) == {(0, "", "")}
    assert sorted([*repo.root.rglob("*"), *home.rglob("*")]) == before


@pytest.mark.parametrize(
    "stdin", ["", "[1]", b"\xff", "[" * 100_000, '{"tool_name": "Write", "tool_input": 3}'], ids=range(5)
)
def test_malformed_input_never_blocks_and_shows_in_status(repo, stdin):
    repo.write(PATH, note())
    assert repo.lint("hook", "--anything", stdin=stdin) == (0, "", "")
    assert "not the JSON" in repo.json("status")["hook_fault"]


def test_bad_configuration_never_blocks_and_shows_in_status(repo):
    repo.write(".learning-lint.yaml", "exlude: []")
    assert tool(repo, "PreToolUse", "Write", PATH, content="bad").code == 0
    assert "agent hook is failing" in repo.lint("status").err


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ({"hook_event_name": "postToolUse", "tool_name": "Read"}, "PostToolUse"),
        ({"tool_name": "Read"}, "PreToolUse"),
        ({"toolName": "view"}, "PreToolUse"),
        ({"toolName": "view", "toolResult": {}}, ""),
        ({}, ""),
    ],
)
def test_a_tool_call_without_a_name_or_a_result_is_about_to_be_made(tmp_path, data, name):
    assert Event(data | {"cwd": str(tmp_path)}).name == name


def test_the_root_is_the_files_else_that_of_the_working_folder_else_that_folder(project, tmp_path):
    def root(cwd, file=""):
        return Event({"cwd": str(cwd), "tool_input": {"file_path": str(file)}}).root

    assert root(tmp_path, project.root / "a.py") == str(project.root)
    assert root(project.root / "src", tmp_path / "a.py") == str(project.root)
    assert root(project.root / "src") == str(project.root)
    assert root(tmp_path, "other/a.py") == str(tmp_path)
    assert root(tmp_path) == str(tmp_path)


def test_a_shell_command_names_the_files_that_it_printed_and_that_exist(project):
    project.write("src/a.py", "")
    given = {"tool_name": "Bash", "tool_input": {"command": "cat -n src/a.py src gone.py"}}
    event = Event({"cwd": str(project.root), "hook_event_name": "PostToolUse", **given})
    assert event.files == [str(project.root / "src/a.py")]


def test_the_thoughts_in_reach_are_those_kept_and_those_above_the_work(project):
    for folder in ("..", ".", "api", "web", "far"):
        (project.root / folder / "thoughts").mkdir(parents=True)
    keep_thoughts(str(project.root), {"kept/thoughts"})
    event = Event({"cwd": str(project.root / "api/src"), "tool_input": {"file_path": "../../web/src/a.py"}})
    assert event.thoughts == ["api/thoughts", "kept/thoughts", "thoughts", "web/thoughts"]
