import json
import os
import shutil

import pytest

from tests.repository import posix_only

THEIRS = {"hooks": [{"type": "command", "command": "make lint"}]}
BOTH_FILES = {"AGENTS.md": "# Shop\n", "CLAUDE.md": "@AGENTS.md\n"}


def test_each_agent_is_shown_with_its_file_and_gets_the_pointer_once(repo):
    assert "No agent's files found, so assuming Claude Code" in repo.lint("init").out
    repo.write("CLAUDE.md", "@AGENTS.md\n")
    repo.write("AGENTS.md", "# Shop\n")
    repo.write("GEMINI.md", "<!-- Generated from docs/rules.md. Do not edit. -->\n")
    repo.write("docs/rules.md", "")
    printed = repo.lint("init", "--yes").out
    assert "Found Claude Code, whose rules go in AGENTS.md" in printed
    assert "run its generator" in printed
    assert "recall" in repo.read("docs/rules.md")
    assert ["recall" in repo.read(f"{name}.md") for name in ("CLAUDE", "AGENTS", "GEMINI")] == [
        False,
        True,
        False,
    ]
    files = {agent["name"]: agent["files"] for agent in repo.json("status")["agents"]}
    assert files == {"claude": ["AGENTS.md"], "codex": ["AGENTS.md"], "gemini": ["GEMINI.md"]}


def test_codex_gets_hooks_and_skills_beside_the_teams_own(repo):
    repo.write(".codex/hooks.json", json.dumps({"hooks": {"Stop": [THEIRS]}}))
    repo.write(".agents/skills/learn/SKILL.md", "Ours.")
    assert repo.json("status")["wiring"]["codex"]["fix"] == "learning-lint init"
    assert "/hooks" in repo.lint("init", "--yes").out
    theirs, ours = json.loads(repo.read(".codex/hooks.json"))["hooks"]["Stop"]
    assert theirs == THEIRS
    assert "learning-lint hook" in ours["hooks"][0]["command"]
    assert repo.read(".agents/skills/learn/SKILL.md") == "Ours."
    assert repo.exists(".agents/skills/learning")
    assert repo.json("status")["wiring"]["codex"]["wired"]
    assert "Nothing to change" in repo.lint("init", "--yes").out


@pytest.fixture
def without_codex(monkeypatch):
    """Takes the folders that hold Codex off PATH."""
    folders = [folder for folder in os.get_exec_path() if not shutil.which("codex", path=folder)]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    if not shutil.which("git"):
        pytest.skip("Codex is installed beside git")


@pytest.mark.parametrize(
    ("files", "is_used"),
    [
        ({"CLAUDE.md": ""}, False),
        ({"AGENTS.md": ""}, True),
        (BOTH_FILES, False),
        (BOTH_FILES | {".codex/config.toml": ""}, True),
        (BOTH_FILES | {".learning-lint.yaml": "promotion: {agents: [claude, codex]}\n"}, True),
        ({"AGENTS.md": "", ".learning-lint.yaml": "promotion: {agents: [claude]}\n"}, False),
    ],
    ids=["no sign", "its file alone", "beside another's", "its folder", "configured", "configured away"],
)
def test_codex_gets_hooks_only_where_the_team_uses_it(repo, without_codex, files, is_used):
    for path, text in files.items():
        repo.write(path, text)
    assert ("codex" in repo.json("status")["wiring"]) == is_used
    repo.lint("init", "--yes")
    assert repo.exists(".codex/hooks.json") == is_used


@posix_only
def test_an_installed_codex_is_taken_to_read_agents_md(repo, home, monkeypatch):
    for path, text in BOTH_FILES.items():
        repo.write(path, text)
    (home / "codex").touch(0o755)
    monkeypatch.setenv("PATH", str(home), prepend=os.pathsep)
    assert "codex" in repo.json("status")["wiring"]


def test_the_pointer_is_not_put_where_codex_would_cut_it_off(repo):
    repo.write("AGENTS.md", text := "Some words in a long line.\n" * 1205)
    assert "leaves no room" in repo.lint("init", "--yes").out
    assert repo.read("AGENTS.md") == text


def test_the_pointer_repeats_no_heading_and_says_if_it_overfills_the_file(repo):
    repo.write("CLAUDE.md", "## Learnings\n\n" + "- One of ours.\n" * 195)
    assert "CLAUDE.md is then over its budget, at 203 of 200 lines." in repo.lint("init", "--yes").out
    assert repo.read("CLAUDE.md").count("## Learnings") == 1
