import json
import os
import re
import shutil

import pytest

from learning_hooks.hook.install import CODEX_HOOKS
from learning_hooks.hook.memory import Conversation, record_fault
from learning_hooks.setup.coding_agents import agents_found, claude_hooks, codex_hooks, codex_offer
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.wiring import Offer
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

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


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("files", "is_assumed"),
    [
        ({}, True),
        ({"CLAUDE.md": ""}, False),
        ({".learning-lint.yaml": "promotion: {agents: [claude]}"}, False),
    ],
)
def test_an_agent_is_assumed_only_if_no_file_or_setting_names_one(folder, files, is_assumed):
    assert agents_found(folder.open(files)) == [
        {"name": "claude", "title": "Claude Code", "files": ["CLAUDE.md"], "assumed": is_assumed}
    ]


def test_codex_is_given_only_the_events_and_skills_that_it_lacks(folder):
    hooks = {event: groups for event, groups in CODEX_HOOKS.items() if event not in ("SessionStart", "Stop")}
    repository = folder.open(
        {".codex/hooks.json": json.dumps({"hooks": hooks}), ".agents/skills/learn/SKILL.md": ""}
    )
    assert codex_hooks(repository) == (
        False,
        ".codex/hooks.json does not run learning-lint at SessionStart, Stop",
        "learning-lint init",
    )
    offer = codex_offer(repository)
    assert list(texts(offer.changes)) == [".codex/hooks.json", ".agents/skills/learning/SKILL.md"]
    assert json.loads(offer.changes[0].after) == {"hooks": CODEX_HOOKS}
    assert offer.remark == "Codex skips these hooks until you trust them with /hooks."
    assert codex_offer(folder.open(texts(offer.changes))) == Offer([], "")


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("{}", (False, ".codex/hooks.json does not run learning-lint", "learning-lint init")),
        ("{", (False, ".codex/hooks.json is not valid JSON at line 1", None)),
        (
            json.dumps({"hooks": CODEX_HOOKS}),
            (True, ".codex/hooks.json, once you trust it with /hooks in Codex", None),
        ),
    ],
    ids=["none", "broken", "all"],
)
def test_the_state_of_codexs_hooks(folder, text, state):
    assert codex_hooks(folder.open({".codex/hooks.json": text})) == state


PLUGIN = {"enabledPlugins": {"other@market": False, "learning-lint@market": True}}
NO_PLUGIN = {"enabledPlugins": {"other@market": True, "learning-lint@market": False}}
OWN_HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "learning-lint hook"}]}]}}
THROUGH_PLUGIN = (True, "the Claude Code plugin; it has not run here yet", None)
INSTALL = "claude plugin marketplace add {} && claude plugin install learning-lint@learning-lint"
NOT_ENABLED = (False, "the Claude Code plugin is not enabled", INSTALL.format("URL"))


@pytest.mark.parametrize(
    ("users", "teams", "local", "state"),
    [
        ({}, {}, {}, NOT_ENABLED),
        (PLUGIN, {}, {}, THROUGH_PLUGIN),
        (PLUGIN, NO_PLUGIN, {}, NOT_ENABLED),
        ({}, NO_PLUGIN, PLUGIN, THROUGH_PLUGIN),
        ({}, PLUGIN, {"enabledPlugins": {"other@market": False}}, THROUGH_PLUGIN),
        ({}, OWN_HOOKS, {}, (True, "hooks in the settings; it has not run here yet", None)),
        ({}, {"hooks": {"Stop": [THEIRS]}}, {}, NOT_ENABLED),
        ({"disableAllHooks": True}, PLUGIN, {}, (False, "`disableAllHooks` is set", None)),
        ({"disableAllHooks": True}, PLUGIN, {"disableAllHooks": False}, THROUGH_PLUGIN),
    ],
)
def test_a_later_file_of_claude_codes_settings_overrides_an_earlier_one(
    folder, home, users, teams, local, state
):
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").write_bytes(json.dumps(users).encode())
    files = {".claude/settings.json": json.dumps(teams), ".claude/settings.local.json": json.dumps(local)}
    assert claude_hooks(folder.open(files), None) == state


def test_the_plugin_is_installed_from_where_the_command_came(folder):
    assert claude_hooks(folder.open(), Origin("my clone", "v1")).fix == INSTALL.format("'my clone'")


def test_settings_that_claude_code_cannot_read_are_named(folder):
    state = claude_hooks(folder.open({".claude/settings.json": "{\n,"}), None)
    assert state == (False, ".claude/settings.json is not valid JSON at line 2", None)


@pytest.mark.parametrize("settings", [PLUGIN, OWN_HOOKS])
def test_no_agents_hook_works_without_the_command(folder, settings):
    folder.uninstall("learning-lint")
    repository = folder.open(
        {
            ".claude/settings.json": json.dumps(settings),
            ".codex/hooks.json": json.dumps({"hooks": CODEX_HOOKS}),
        }
    )
    assert claude_hooks(repository, None)[:2] == (False, "`learning-lint` is not on PATH")
    assert codex_hooks(repository)[:2] == (False, "`learning-lint` is not on PATH")


def test_the_hooks_last_run_and_last_fault_are_told(folder):
    repository = folder.open({".claude/settings.json": json.dumps(PLUGIN)})
    Conversation(repository.root, "one").start()
    record_fault(repository.root, "no disk")
    detail = re.sub(r"\d", "0", claude_hooks(repository, None).detail)
    assert detail == "the Claude Code plugin; last ran 0000-00-00; last fault 0000-00-00 00:00: no disk"


@posix_only
def test_no_skill_is_written_through_a_link_out_of_the_repository(folder, home):
    (folder.root / ".agents").symlink_to(home)
    assert list(texts(codex_offer(folder.open({"AGENTS.md": ""})).changes)) == [".codex/hooks.json"]


@posix_only
def test_an_agent_whose_file_lies_outside_the_repository_gets_no_rules(folder, home):
    (home / "theirs.md").touch()
    (folder.root / "CLAUDE.md").symlink_to(home / "theirs.md")
    assert [(agent["name"], agent["files"]) for agent in agents_found(folder.open())] == [("claude", [])]
