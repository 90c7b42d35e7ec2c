"""Private copies of Claude Code and Codex run our hooks, against a model mock on loopback."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from learning_hooks.hook.install import CODEX_HOOKS, CODEX_HOOKS_FILE, skill_files
from tests.notes import PATH, note, path_of, token
from tests.real.conftest import INSTALLED
from tests.real.model_mock import ModelMock
from tests.repository import PROJECT
from tests.transcripts import patch

pytestmark = pytest.mark.usefixtures("loopback_only")
LEAK = path_of("leak")
FAILING = "sh -c 'echo the database is locked; exit 3'"


def claude(repo, model, _):
    model.calls = [("Write", {"file_path": str(repo.root / LEAK), "content": note(token())})]
    model.calls += [("Bash", {"command": FAILING}), ("Bash", {"command": "echo ok"})]
    # npm was told to run no scripts, so the program is still in the package of its platform.
    [program] = INSTALLED.glob("node_modules/@anthropic-ai/claude-code-linux-*64/claude")
    command = [program, "--plugin-dir", PROJECT / "plugin", "--allowedTools", "Bash,Write", "-p", "Go on."]
    return command, {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "dummy"}


def codex(repo, model, program):
    model.calls = [("apply_patch", patch(f"*** Add File: {LEAK}\n+{token()}"))]
    model.calls += [("exec_command", {"cmd": FAILING}), ("exec_command", {"cmd": "echo ok"})]
    for path, content in {CODEX_HOOKS_FILE: json.dumps({"hooks": CODEX_HOOKS}), **skill_files()}.items():
        repo.write(path, content)
    repo.write(
        Path.home() / ".codex/config.toml",
        f'model = "gpt-5.5"\nmodel_provider = "mock"\n[projects."{repo.root}"]\ntrust_level = "trusted"\n'
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{model.url}/v1"\nwire_api = "responses"\n',
    )
    # The flag is Codex's own way for automation to run hooks that nobody has accepted in `/hooks`.
    return [
        program("codex"),
        "exec",
        "--dangerously-bypass-hook-trust",
        "-s",
        "workspace-write",
        "Go on.",
    ], {}


@pytest.mark.parametrize("agent", [claude, codex])
def test_a_denied_write_a_note_after_a_failure_and_one_suggestion(repo, program, agent):
    repo.write(PATH, note(front="symptoms: database is locked\nrule: Close each connection."))
    repo.write(".learning-lint.yaml", "agent: {min_messages: 1}")
    with ModelMock() as model:
        command, settings = agent(repo, model, program)
        env = {name: os.environ[name] for name in ("HOME", "PATH")} | settings
        subprocess.run(command, cwd=repo.root, env=env, stdin=subprocess.DEVNULL, timeout=120, check=True)
        model.shutdown()
    told = ["keeps 1 learning", "stopped this write", "Close each connection.", "no learning was captured"]
    seen = [[json.dumps(request).count(text) for text in told] for request in model.requests]
    assert seen == [[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0], [1, 1, 1, 1]]
    assert re.search(r"- (learning-lint:)?learn:", json.dumps(model.requests[0])) and not repo.exists(LEAK)
    evidence = repo.lint("distill").out
    assert "[prompt] Go on." in evidence and "database is locked" in evidence and "captured" not in evidence
