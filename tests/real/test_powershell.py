"""The plugin's hooks and the skills' commands in PowerShell, which agents use on Windows."""

import json
import re

import pytest

from learning_hooks.hook.install import skill_files
from tests.notes import PATH, note, token
from tests.repository import PROJECT

pytestmark = pytest.mark.usefixtures("loopback_only")
PARSE = """
foreach ($command in Get-Content -Raw commands.json | ConvertFrom-Json) {
    $errors = $null
    [void][System.Management.Automation.Language.Parser]::ParseInput($command, [ref]$null, [ref]$errors)
    if ($errors) { $command }
}
"""


@pytest.fixture
def powershell(repo, program):
    return lambda command, **how: repo.run(program("pwsh"), "-NoProfile", "-Command", command, **how)


def list_skill_commands():
    """Those in code spans, and every block of shell code."""
    text = b"\n".join(skill_files().values()).decode()
    spans = re.findall(r"`(learning-lint [^`]+)`", text)
    return [" ".join(span.split()) for span in spans] + re.findall(r"(?s)```(?:ba)?sh\n(.*?)```", text)


def find_skill_command(opening):
    return next(command for command in list_skill_commands() if command.startswith(opening))


def test_the_plugins_hook_denies_a_write_with_exit_2(repo, powershell):
    hooks = json.loads((PROJECT / "plugin/hooks/hooks.json").read_text())["hooks"]
    event = {"tool_name": "Write", "tool_input": {"file_path": PATH, "content": note(token())}}
    result = powershell(hooks["PreToolUse"][0]["hooks"][0]["command"], stdin=json.dumps(event))
    assert result.code == 2
    assert "stopped this write" in result.err


def test_the_skills_commands_parse_in_both_shells(repo, powershell):
    commands = list_skill_commands()
    here_document = "cat <<EOF"  # shows that the parser can refuse
    repo.write("commands.json", json.dumps([*commands, here_document]))
    assert len(commands) > 15
    assert powershell(PARSE) == (0, f"{here_document}\n", "")
    assert [command for command in commands if repo.run("bash", "-n", "-c", command).code] == []


@pytest.mark.parametrize("passing", ["Standard", "Legacy"])  # Windows PowerShell drops an empty argument
def test_the_skills_distill_capture_and_recall(repo, powershell, passing):
    lesson = """Don't write "$HOME" or `pwd` in a café's path."""
    repo.write("FILE", lesson)
    openings = ["learning-lint distill --session", "learning-lint capture --file", "learning-lint recall --"]
    commands = [find_skill_command(opening).replace("QUERY", "path") for opening in openings]
    result = powershell(" && ".join([f"($PSNativeCommandArgumentPassing = '{passing}')", *commands]))
    assert result.code == 0, result.text
    assert "no conversation to distill" in result.out
    assert lesson in repo.read(repo.json("recall", "path")["results"][0]["path"])
