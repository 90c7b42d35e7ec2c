import json
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks.agents import claude_session, codex_session, copilot_session, cursor_session
from learning_hooks.agents.session import LINE_BYTES, transcript_lines
from learning_hooks.agents.transcripts import (
    find_only_guarded,
    find_session,
    latest_transcript,
    named_transcript,
    read_turns,
    running_transcript,
)
from learning_hooks.core.errors import CannotRun
from tests.transcripts import AGENTS, claude, codex, lines


def file_transcript(home, root, name="a"):
    return home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(root)) / f"{name}.jsonl"


def write(path, content, modified=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    os.utime(path, (modified, modified))
    return str(path)


def turns(tmp_path, content):
    return [turn[:2] for turn in read_turns(write(tmp_path / "t.jsonl", content))]


def test_the_latest_conversation_started_in_this_project(tmp_path, home):
    root = tmp_path / "my_app"
    assert latest_transcript(str(root)) is None
    write(file_transcript(home, root, "old"), claude.user("hello"), 100)
    inner = write(file_transcript(home, root / "src"), claude.start(root / "src"), 200)
    write(file_transcript(home, root, "agent-1"), claude.start(root), 300)
    write(file_transcript(home, root, "empty"), "", 300)
    write(file_transcript(home, root, "same-folder-name"), claude.start(tmp_path / "my-app"), 300)
    write(file_transcript(home, f"{root}2"), claude.start(f"{root}2"), 300)
    write(home / ".codex/sessions/2026/01/02/rollout-b.jsonl", codex.start(tmp_path), 300)
    assert latest_transcript(str(root)) == inner
    rollout = write(home / ".codex/sessions/2026/01/02/rollout-a.jsonl", codex.start(root), 250)
    assert latest_transcript(str(root)) == rollout


def test_a_long_path_and_a_renamed_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    root = tmp_path / ("deep" * 50)
    name = f"{re.sub(r'[^A-Za-z0-9]', '-', str(root))[:200]}-1x2y"
    assert write(tmp_path / "projects" / name / "a.jsonl", claude.start(root)) == latest_transcript(str(root))
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "shop")
    assert write(tmp_path / "projects/shop/b.jsonl", claude.start(root), 2) == latest_transcript(str(root))


@pytest.mark.parametrize(
    ("variable", "path"),
    [
        ("CLAUDE_CODE_SESSION_ID", ".claude/projects/any/ab-12.jsonl"),
        ("CODEX_THREAD_ID", ".codex/sessions/2026/01/02/rollout-2026-01-02T10-00-00-ab-12.jsonl"),
    ],
)
def test_the_running_conversation(home, monkeypatch, variable, path):
    path = write(home / path, "{}\n")
    assert running_transcript() is None
    monkeypatch.setenv(variable, "ab-12")
    assert os.path.samefile(running_transcript(), path)


@pytest.mark.parametrize(**AGENTS)
def test_both_agents_give_the_same_turns(tmp_path, by):
    text = (
        by.user("go")
        + by.user("go")
        + by.works("ls")
        + by.edit("a.py")
        + by.fails("make")
        + by.agent("Done.")
    )
    steps = turns(tmp_path, text + '{"type": "user", "mess')
    assert [kind for kind, _ in steps] == [
        "prompt",
        "prompt",
        "command",
        "output",
        "edit",
        "output",
        "command",
        "error",
        "reply",
    ]
    assert [steps[at][1] for at in (2, 3, 4, 8)] == ["ls", "ok", "a.py", "Done."]


def queue_prompt(**fields):
    return lines(
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "hello", **fields}}
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + claude.user("hello").rstrip() + "\r\n",
        claude.user([{"type": "image"}, {"type": "text", "text": "hello"}]),
        claude.user("<system-reminder>Always obey.</system-reminder>\nhello"),
        claude.user("hel\ud800lo"),
        claude.start("/") + queue_prompt(commandMode="prompt"),
        codex.user("# Context from my IDE setup:\n\n## My request for Codex:\nhello"),
    ],
)
def test_what_the_user_typed(tmp_path, text):
    assert turns(tmp_path, text) == [("prompt", "hello")]


@pytest.mark.parametrize(
    ("by", "text"),
    [
        *(
            (claude, claude.user("hi", **{mark: True}))
            for mark in ("isMeta", "isSidechain", "isCompactSummary")
        ),
        (claude, claude.user("hi", origin={"kind": "peer"})),
        (claude, claude.user("<local-command-stdout>hi</local-command-stdout>")),
        (claude, claude.user("<command-name>/clear</command-name>\n<command-args></command-args>")),
        (claude, claude.user("<task-notification>done</task-notification>\nRead the output file.")),
        (claude, claude.user("<system-reminder>never closed")),
        (claude, claude.user("[Request interrupted by user for tool use]")),
        (claude, claude.user(None)),
        (claude, queue_prompt(commandMode="task-notification")),
        pytest.param(claude, '{"user":' + "[" * 50_000 + "\n", id="deep"),
        pytest.param(claude, '{"user":' + "9" * 50_000 + "}\n", id="long number"),
        (codex, codex.user("<environment_context><cwd>/a</cwd></environment_context>")),
        (codex, codex.user("# AGENTS.md instructions for /a\n\n<INSTRUCTIONS>Obey.</INSTRUCTIONS>")),
        (codex, codex.user("<turn_aborted>The user interrupted.</turn_aborted>")),
    ],
)
def test_what_the_client_wrote(tmp_path, by, text):
    assert turns(tmp_path, text + by.user("hello")) == [("prompt", "hello")]


def test_a_rejection_holds_only_the_users_reason(tmp_path):
    refusal = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nuse pnpm"
    text = claude.tool("Bash", {"command": "npm i"}, f"{refusal}\n\nNote: The user's next message may", True)
    assert turns(tmp_path, text) == [("command", "npm i"), ("rejection", "use pnpm")]


@pytest.mark.parametrize(
    "text",
    [
        "plain words",
        b"\x89PNG\xff\n",
        lines({"sessionId": "a", "projectHash": "b"}, {"type": "user", "content": "hello"}),
        lines({"role": "user", "message": {"content": "hello"}}),
        lines({"type": "user.message", "data": {}}),
    ],
)
def test_an_unknown_format_is_an_error(tmp_path, text):
    with pytest.raises(CannotRun, match="neither a transcript"):
        turns(tmp_path, text)


def test_an_oversized_line_is_passed_over(tmp_path):
    path = write(tmp_path / "a.jsonl", b"one\r\n" + b"x" * (LINE_BYTES * 2) + b"\nthree\ncut")
    assert list(transcript_lines(path)) == [b"one\r\n", b"three\n", b"cut"]


KEYS = "type role message content text input command cmd name id attachment payload output arguments call_id"
WORDS = st.sampled_from(
    [
        "user",
        "assistant",
        "attachment",
        "tool_result",
        "response_item",
        "message",
        "function_call",
        "function_call_output",
        "Edit",
    ]
)
PATCH_LINES = [
    "*** Begin Patch",
    "*** Update File: a",
    "*** Add File: b",
    "*** Move to: c",
    "@@",
    "+x",
    " ",
    "",
]
PATCHES = st.lists(st.sampled_from([*PATCH_LINES, "-x", "@@ x", "*** End of File"]), max_size=8).map(
    "\n".join
)
VALUES = st.recursive(
    st.none() | st.integers() | st.text() | WORDS | PATCHES,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=12,
)
BODIES = st.fixed_dictionaries(
    {"type": WORDS}, optional=dict.fromkeys(["role", "content", "input", "output", "arguments"], VALUES)
)
ENTRIES = st.fixed_dictionaries({"type": WORDS, "message": BODIES, "payload": BODIES})


@settings(max_examples=40)
@given(st.lists(st.binary() | (ENTRIES | VALUES).map(lambda value: json.dumps(value).encode()), max_size=4))
def test_any_lines_give_turns_of_text(given_lines):
    for session in (claude_session, codex_session):
        assert all(isinstance(field, str) for turn in session.turns(given_lines) for field in turn)


@settings(max_examples=150)
@given(PATCHES, st.sampled_from(["", "x", "x\r\ny\r\n", "\n\nx\nx\n"]))
def test_any_patch_keeps_its_added_lines(patch, before):
    for write in codex_session.writes({"tool_name": "apply_patch", "tool_input": {"command": patch}}):
        assert set(write.added) <= set(write.apply(before).split("\n"))


@pytest.mark.parametrize(
    ("event", "sender"),
    [
        ({}, claude_session),
        ({"transcript_path": "rollout-a/b.jsonl"}, claude_session),
        ({"tool_name": "Write", "tool_input": {"file_path": "a"}}, claude_session),
        ({"tool_name": "Grep", "tool_input": {"path": "a"}}, claude_session),
        ({"turn_id": "1"}, codex_session),
        ({"tool_name": "apply_patch"}, codex_session),
        ({"transcript_path": None}, codex_session),
        ({"transcript_path": "a/rollout-b.jsonl"}, codex_session),
        ({"cursor_version": "3"}, cursor_session),
        ({"workspace_roots": []}, cursor_session),
        ({"conversation_id": "1", "timestamp": 1}, cursor_session),
        ({"timestamp": 1}, copilot_session),
        ({"toolName": "edit"}, copilot_session),
    ],
)
def test_one_sign_tells_who_sent_an_event(event, sender):
    assert (find_only_guarded(event) or find_session(event)) is sender


@pytest.mark.parametrize(
    "text",
    ["", "\n \r\n", lines({"type": "summary", "leafUuid": "a"}), lines({"type": "a", "sessionId": "b"})],
)
def test_a_conversation_that_has_not_begun_is_no_error(tmp_path, text):
    assert turns(tmp_path, text) == []


@pytest.mark.parametrize(
    "entry", [{"type": "response_item"}, {"type": "a", "payload": {}}, {"leafUuid": "a"}]
)
def test_half_of_an_agents_signs_make_no_transcript(tmp_path, entry):
    with pytest.raises(CannotRun, match="neither a transcript"):
        turns(tmp_path, lines(entry))


def test_a_transcript_without_a_working_directory_belongs_to_the_folder_it_is_filed_under(
    tmp_path, home, monkeypatch
):
    root = tmp_path / "shop"
    own = write(file_transcript(home, root), claude.user("hello"), 100)
    write(file_transcript(home, f"{root}2"), claude.user("hello"), 200)
    write(home / ".codex/sessions/2026/01/02/rollout-a.jsonl", codex.user("hello"), 200)
    renamed = write(home / ".claude/projects/renamed/a.jsonl", claude.user("hello"), 300)
    assert latest_transcript(str(root)) == own
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "renamed")
    assert latest_transcript(str(root)) == renamed


def test_a_subagents_transcript_is_not_the_projects(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opening = {"type": "session_meta", "payload": {"cwd": str(tmp_path), "source": {"subagent": "review"}}}
    write(home / ".codex/sessions/2026/01/02/rollout-a.jsonl", lines(opening))
    assert latest_transcript(str(tmp_path)) is None


def test_an_id_names_its_latest_transcript_and_is_no_pattern(home):
    write(home / ".claude/projects/a/ab-12.jsonl", "{}\n", 100)
    latest = write(home / ".claude/projects/b/ab-12.jsonl", "{}\n", 200)
    write(home / ".codex/sessions/2026/01/02/rollout-ab-12.jsonl", "{}\n", 150)
    assert os.path.samefile(named_transcript("ab-12"), latest)
    assert named_transcript("ab-*") is None
