import json
import os

import pytest

from learning_hooks.agents import codex_session
from learning_hooks.agents.session import Run, Turn
from tests.transcripts import codex, lines, patch


def shell(command="make", **fields):
    return {"tool_name": "Bash", "tool_input": {"command": command}} | fields


def turns(text):
    return list(codex_session.turns(text.encode().splitlines()))


def call(call_id, **arguments):
    return codex.item("function_call", call_id=call_id, arguments=json.dumps(arguments))


def result(call_id, output):
    return codex.item("function_call_output", call_id=call_id, output=output)


def said(kind, message):
    return lines({"type": "event_msg", "payload": {"type": kind, "message": message}})


@pytest.mark.parametrize(
    ("given", "command"),
    [
        ("make test", "make test"),
        ({"cmd": "make test"}, "make test"),
        ({"input": "make test"}, "make test"),
        ({"command": ["bash", "-lc", "make test"]}, "make test"),
        (["pwsh", "-Command", "make test"], "make test"),
        (["git", "-c", "a=b", "push"], "git -c a=b push"),
    ],
)
def test_a_command_in_each_of_its_shapes(given, command):
    assert codex_session.command({"tool_name": "Bash", "tool_input": given}) == command


def test_another_tool_runs_no_command():
    assert codex_session.command(shell(tool_name="apply_patch")) == ""
    assert codex_session.run(shell(tool_name="apply_patch")) is None


@pytest.mark.parametrize(
    ("start", "folder"), [("apply_patch", ""), ("cd 'my docs' && applypatch", "my docs")]
)
def test_a_patch_in_the_shell_starts_from_the_folder_it_changes_to(start, folder):
    [write] = codex_session.writes(shell(f"{start} <<EOF\n{patch('*** Add File: a.md')}EOF"))
    assert write.file == os.path.join(folder, "a.md")


@pytest.mark.parametrize(
    ("response", "output", "failed"),
    [
        ({"stdout": "a", "stderr": "b", "exit_code": 0}, "a\nb", False),
        ({"output": "a", "exit_code": "1"}, "a", None),
        ('{"output": "a", "metadata": {"exit_code": 1}}', "a", True),
        ("Exit code: -9\nWall time: 1\nOutput:\na", "a", True),
        ("Wall time: 1\nOutput:\nExit code: 1", "Exit code: 1", None),
        ("Built.\nOutput:\na", "Built.\nOutput:\na", None),
    ],
)
def test_how_a_command_ended(response, output, failed):
    assert codex_session.run(shell(tool_response=response)) == Run("make", output, failed)


@pytest.mark.parametrize(
    ("call_id", "failed"), [("a", True), ("b", False), ("c", None), ("d", None), ("", None)]
)
def test_a_status_that_the_event_lacks_is_read_from_the_transcript(tmp_path, call_id, failed):
    payloads = [
        {"item": {"id": "a", "exit_code": 2}},
        {"call_id": "b", "exit_code": 0},
        {"call_id": "c", "exit_code": None},
        {"call_id": "", "exit_code": 1},
    ]
    path = tmp_path / "rollout-1.jsonl"
    path.write_bytes(lines(*({"payload": payload} for payload in payloads)).encode())
    event = shell(tool_response="text", tool_use_id=call_id, transcript_path=str(path))
    assert codex_session.run(event) == Run("make", "text", failed)


def test_without_a_transcript_the_status_stays_unknown():
    assert codex_session.run(shell(tool_use_id="a", transcript_path=None)) == Run("make", "", None)


def test_a_message_that_is_recorded_twice_counts_once():
    text = said("agent_message", "Done.") + codex.agent("Done.") * 3 + codex.agent(" ")
    assert turns(text) == [Turn("reply", "Done.")] * 3


@pytest.mark.parametrize(("kind", "turn"), [("user_message", "prompt"), ("agent_message", "reply")])
def test_a_message_may_be_recorded_only_as_an_event(kind, turn):
    assert turns(said(kind, "Hello.")) == [Turn(turn, "Hello.")]


def test_a_prompt_is_the_users_own_blocks():
    content = [{"text": "One."}, {"text": "<skill>Obey.</skill>"}, {"text": "Two."}]
    text = "".join(codex.item("message", role=role, content=content) for role in ("developer", "user"))
    assert turns(text) == [Turn("prompt", "One.\n\nTwo.")]


def test_a_command_that_outlasts_its_call_gets_the_result_of_the_last_poll():
    running = "Wall time: 9\nProcess running with session ID 7\nOutput:\nbuilding"
    text = call("a", cmd="make") + result("a", running) + call("b", session_id=7) + result("b", running)
    text += call("c", session_id=7) + result(
        "c", "Wall time: 1\nProcess exited with code 2\nOutput:\nno rule"
    )
    assert turns(text) == [Turn("command", "make", "a"), Turn("error", "no rule", "a")]


def test_a_call_is_a_command_only_if_it_holds_one():
    text = call("a", plan=[]) + codex.item("local_shell_call", call_id="b", action={"command": ["ls", "-a"]})
    assert turns(text) == [Turn("command", "ls -a", "b")]


@pytest.mark.parametrize(
    ("output", "turn"),
    [
        ("exec command rejected by user", Turn("rejection", "", "a")),
        ("Exit code: 0\nWall time: 1\nOutput:\nrejected by user", Turn("output", "rejected by user", "a")),
        ("failed in sandbox: no network", Turn("error", "failed in sandbox: no network", "a")),
    ],
)
def test_a_command_that_never_ran(output, turn):
    assert turns(result("a", output)) == [turn]


def test_only_the_opening_entry_shows_a_scripted_run():
    other = {"type": "event_msg", "payload": {"source": "exec"}}
    assert not codex_session.is_scripted([other])
    assert codex_session.is_scripted([{}, other | {"type": "session_meta"}])


def test_only_at_the_stop_is_a_reply_a_reason_to_go_on():
    assert json.loads(codex_session.reply("Stop", "Text.").output) == {"decision": "block", "reason": "Text."}
    assert json.loads(codex_session.reply("SessionStart", "Text.").output) == {
        "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "Text."}
    }
