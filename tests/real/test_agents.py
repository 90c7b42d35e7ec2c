"""Private copies of Claude Code and Codex run our hooks, against a model mock on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from learning_hooks.hook.install import CODEX_HOOKS, CODEX_HOOKS_FILE, skill_files
from tests.notes import PATH, note, path_of, token
from tests.real.conftest import INSTALLED, POWERSHELL_SETTINGS
from tests.real.model_mock import PROMPT, ModelMock
from tests.repository import COMMAND, PROJECT
from tests.transcripts import patch

pytestmark = pytest.mark.usefixtures("loopback_only")
LEAK = path_of("leak")
FAILING = "sh -c 'echo the database is locked; exit 3'"
HOOK_IN_POWERSHELL = 'pwsh -NoProfile -Command "learning-lint hook"'  # as Codex runs it on Windows


def claude(repo, model, _):
    # npm was told to run no scripts, so the program is still in the package of its platform.
    [program] = INSTALLED.glob("node_modules/@anthropic-ai/claude-code-linux-*64/claude")
    command = [program, "--plugin-dir", PROJECT / "plugin", "--allowedTools", "Bash,Write", "-p", PROMPT]
    return command, {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "dummy"}


def codex(repo, model, program, hooks=CODEX_HOOKS):
    for path, content in {CODEX_HOOKS_FILE: json.dumps({"hooks": hooks}), **skill_files()}.items():
        repo.write(path, content)
    repo.write(
        Path.home() / ".codex/config.toml",
        f'model = "gpt-5.5"\nmodel_provider = "mock"\n[projects."{repo.root}"]\ntrust_level = "trusted"\n'
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{model.url}/v1"\nwire_api = "responses"\n',
    )
    # The flag is Codex's own way for automation to run hooks that nobody has accepted in `/hooks`.
    return [program("codex"), "exec", "--dangerously-bypass-hook-trust", "-s", "workspace-write", PROMPT], {}


def codex_with_powershell(repo, model, program):
    hooks = {"PreToolUse": [{"hooks": [{"type": "command", "command": HOOK_IN_POWERSHELL}]}]}
    return codex(repo, model, program, hooks)


def converse(repo, program, agent, calls=(), **variables):
    """Run the agent while the model makes these tool calls, and list the requests that the model got."""
    with ModelMock() as model:
        model.calls = list(calls)
        command, settings = agent(repo, model, program)
        env = (
            {name: os.environ[name] for name in ("HOME", "PATH")} | POWERSHELL_SETTINGS | settings | variables
        )
        subprocess.run(command, cwd=repo.root, env=env, stdin=subprocess.DEVNULL, timeout=120, check=True)
        model.shutdown()
    return [json.dumps(request) for request in model.requests]


def leaking_call(repo, agent):
    if agent is claude:
        return "Write", {"file_path": str(repo.root / LEAK), "content": note(token())}
    return "apply_patch", patch(f"*** Add File: {LEAK}\n+{token()}")


def shell_call(agent, command):
    if agent is claude:
        return "Bash", {"command": command}
    return "exec_command", {"cmd": command}


@pytest.mark.parametrize("agent", [claude, codex])
def test_a_denied_write_a_note_after_a_failure_and_no_suggestion_to_a_script(repo, program, agent):
    repo.write(PATH, note(front="symptoms: database is locked\nrule: Close each connection."))
    repo.write(".learning-lint.yaml", "agent: {min_messages: 1}")
    calls = [leaking_call(repo, agent), shell_call(agent, FAILING), shell_call(agent, "echo ok")]
    requests = converse(repo, program, agent, calls)
    told = ["keeps 1 learning", "stopped this write", "Close each connection.", "no learning was captured"]
    seen = [[request.count(text) for text in told] for request in requests]
    assert seen == [[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0]]
    assert re.search(r"- (learning-lint:)?learn:", requests[0])
    assert not repo.exists(LEAK)
    evidence = repo.lint("distill").out
    assert "[prompt] Go on." in evidence
    assert "database is locked" in evidence


AS_IF_INTERACTIVE = """#!{python}
# Shows the hook a conversation as if a person had started it.
import json, os, pathlib, subprocess, sys
event = json.load(sys.stdin)
if event["hook_event_name"] == "Stop":
    transcript = pathlib.Path(event["transcript_path"]).read_text()
    transcript = transcript.replace('"source":"exec"', '"source":"cli"')
    event["transcript_path"] = __file__ + ".jsonl"
    pathlib.Path(event["transcript_path"]).write_text(transcript)
os.environ["CLAUDE_CODE_ENTRYPOINT"] = "cli"
sys.exit(subprocess.run([{command!r}, "hook"], input=json.dumps(event), text=True).returncode)
"""


@pytest.mark.parametrize("agent", [claude, codex])
def test_one_suggestion_where_a_person_could_answer(repo, program, agent, tmp_path):
    repo.write(".learning-lint.yaml", "agent: {min_messages: 1}")
    wrapper = tmp_path / "learning-lint"
    wrapper.write_text(AS_IF_INTERACTIVE.format(python=sys.executable, command=COMMAND))
    wrapper.chmod(0o755)
    calls = [shell_call(agent, "sleep 1")]  # time for the transcript to be written
    requests = converse(repo, program, agent, calls, PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert [request.count("no learning was captured") for request in requests] == [0, 0, 1]


def test_a_subagent_of_claude_code_gets_its_own_learning_and_not_anothers(repo, program):
    for name in ("reviewer", "builder"):
        repo.write(
            f".claude/agents/{name}.md",
            f"---\nname: {name}\ndescription: It helps.\n---\nYou are the {name}.\n",
        )
        repo.write(path_of(name), note(front=f"agent: {name}\nrule: Only the {name} reads this."))
    repo.write(PATH, note(front="activation: always\nrule: Everyone reads this."))
    task = {
        "subagent_type": "reviewer",
        "description": "Review",
        "prompt": "Review it.",
        "run_in_background": False,
    }
    requests = converse(repo, program, claude, [("Agent", task)])
    told = ["You are the reviewer.", "Everyone reads", "Only the reviewer reads", "Only the builder reads"]
    seen = {tuple(text in request for text in told) for request in requests}
    assert seen == {(False, True, False, False), (True, True, True, False)}


def test_a_subagent_of_codex_gets_its_own_learning_and_not_anothers(repo, program):
    for name in ("worker", "explorer"):
        repo.write(path_of(name), note(front=f"agent: {name}\nrule: Only the {name} reads this."))
    spawning = ("multi_agent_v1.spawn_agent", {"agent_type": "worker", "message": "Build it."})
    requests = converse(repo, program, codex, [spawning, shell_call(codex, "sleep 8")])
    told = [PROMPT, "Only the worker reads", "Only the explorer reads"]
    seen = {tuple(text in request for text in told) for request in requests}
    assert seen == {(True, False, False), (False, True, False)}


def test_codex_is_denied_a_write_through_powershell(repo, program):
    requests = converse(repo, program, codex_with_powershell, [leaking_call(repo, codex)])
    assert "stopped this write" in requests[-1]
    assert not repo.exists(LEAK)


@pytest.mark.parametrize("agent", [claude, codex])
def test_a_watched_command_is_held_once_and_an_anchor_speaks_on_a_read(repo, program, agent):
    repo.write(PATH, note(front="watch_command: tee -a runs.log\nrule: Write logs outside the checkout."))
    repo.write(path_of("refund"), note(front="applies_to: pay.py#refund\nrule: Refund an order only once."))
    repo.write("pay.py", "def charge(): ...\ndef refund(): ...\n")
    commands = ["echo ran | tee -a runs.log"] * 2 + ["sed -n 1,1p pay.py", "sed -n 2,2p pay.py"]
    requests = converse(repo, program, agent, [shell_call(agent, command) for command in commands])
    told = ["Write logs outside the checkout.", "Refund an order only once."]
    seen = [[request.count(text) for text in told] for request in requests]
    assert seen == [[0, 0], [1, 0], [1, 0], [1, 0], [1, 1]]
    assert repo.read("runs.log") == "ran\n"
