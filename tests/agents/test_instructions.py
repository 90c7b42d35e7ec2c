import re

import pytest

from learning_hooks.agents.instructions import (
    AGENTS,
    FILE_NAMES,
    agents_in_use,
    always_files,
    files_above,
    find_generator_notice,
    find_readers,
    is_instruction_file,
    measure_usages,
    preamble,
    real_path,
    rule_format,
    scope_of,
    top_files,
)
from learning_hooks.core.config import AGENT_NAMES, Config
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import HOOK_PATTERN, is_learning_name
from learning_hooks.repo.disk import Disk


def test_the_configuration_knows_every_agent():
    assert tuple(agent.name for agent in AGENTS) == AGENT_NAMES


@pytest.mark.parametrize("name", FILE_NAMES)
def test_an_instruction_file_reaches_the_commit_hook_and_is_no_learning(name):
    assert re.search(HOOK_PATTERN, f"api/{name}")
    assert not is_learning_name(name)


def test_two_agents_without_files_share_a_new_one(tmp_path):
    reach = always_files(Disk(str(tmp_path)), Config(promotion_agents=("claude", "codex")))
    assert {path: [agent.name for agent in agents] for path, agents in reach.items()} == {
        "AGENTS.md": ["claude", "codex"]
    }


AGENT = {agent.name: agent for agent in AGENTS}
COPILOT_FILE = ".github/copilot-instructions.md"


def names(agents):
    return " ".join(agent.name for agent in agents)


@pytest.mark.parametrize(
    ("files", "used"),
    [
        ([], "claude"),
        (["AGENTS.md"], "codex"),
        ([".cursor/rules/", "GEMINI.md"], "gemini"),
        ([".cursor/rules/a.mdc", COPILOT_FILE, "CLAUDE.md"], "claude cursor copilot"),
        ([".claude/rules/", ".claude/skills/a/SKILL.md", ".codex/config.toml"], "claude codex"),
    ],
)
def test_an_agent_is_known_by_its_files_but_not_by_an_empty_folder(tree_of, files, used):
    assert names(agents_in_use(tree_of(files), Config())) == used


@pytest.mark.parametrize(
    ("files", "agents", "reach"),
    [
        ([], "cursor", {".cursor/rules/learned-rules.mdc": "cursor"}),
        ([], "copilot", {COPILOT_FILE: "copilot"}),
        (["AGENTS.md"], "cursor copilot", {"AGENTS.md": "cursor copilot"}),
        (["AGENTS.md", COPILOT_FILE], "codex copilot", {"AGENTS.md": "codex copilot"}),
        (["CLAUDE.md"], "claude codex cursor", {"CLAUDE.md": "claude", "AGENTS.md": "codex cursor"}),
        ([], "claude gemini", {"CLAUDE.md": "claude", "GEMINI.md": "gemini"}),
    ],
)
def test_a_rule_goes_to_the_fewest_files_that_reach_all(tree_of, files, agents, reach):
    found = always_files(tree_of(files), Config(promotion_agents=tuple(agents.split())))
    assert {path: names(readers) for path, readers in found.items()} == reach


def test_a_configured_target_is_taken_whoever_reads_it(tree_of):
    config = Config(promotion_target=("AGENTS.md", "docs/rules.md"))
    found = always_files(tree_of(["CLAUDE.md", "AGENTS.md"]), config)
    assert {path: names(readers) for path, readers in found.items()} == {
        "AGENTS.md": "codex",
        "docs/rules.md": "",
    }


@pytest.mark.parametrize(
    ("path", "readers"),
    [
        ("CLAUDE.md", "claude"),
        ("AGENTS.md", "codex cursor copilot"),
        ("api/AGENTS.md", "codex cursor"),
        (".config/AGENTS.md", ""),
        (".claude/rules/a.md", "claude"),
        (".claude/rules/a.txt", ""),
        ("api/.cursor/rules/a.mdc", "cursor"),
        (".github/instructions/a.instructions.md", "copilot"),
        (".claude/skills/a/SKILL.md", "claude cursor copilot"),
        (".agents/skills/a/SKILL.md", "codex cursor copilot gemini"),
        ("CLAUDE.local.md", "claude"),
        ("~/.codex/AGENTS.md", "codex"),
        ("~/AGENTS.md", ""),
    ],
)
def test_who_loads_a_file(tree_of, path, readers):
    tree = tree_of(["CLAUDE.md", "AGENTS.md", "api/AGENTS.md", ".config/AGENTS.md"])
    assert names(find_readers(tree, AGENTS, path)) == readers


def test_the_files_above_a_folder_come_nearest_first(tree_of):
    files = ["a/b/c/AGENTS.md", "a/AGENTS.md", "AGENTS.md"]
    assert files_above(tree_of([*files, "z/AGENTS.md"]), AGENT["codex"], "a/b/c") == files


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("api/GEMINI.md", True),
        ("a/SKILL.md", True),
        ("docs/rules.md", True),
        ("docs/a.mdc", True),
        ("CLAUDE.local.md", True),
        (COPILOT_FILE, True),
        (".claude/settings.json", False),
        ("README.md", False),
    ],
)
def test_an_instruction_file_is_known_by_its_path(path, expected):
    assert is_instruction_file(path, Config(promotion_target=("docs/rules.md",))) is expected


@pytest.mark.parametrize(
    ("path", "name"),
    [(".claude/rules/a.instructions.md", "claude"), ("a.instructions.md", "copilot"), ("a.md", None)],
)
def test_a_rule_files_folder_says_more_than_its_suffix(path, name):
    assert rule_format(path) is AGENT.get(name)


@pytest.mark.parametrize(
    ("path", "opening"),
    [
        (".cursor/rules/a.mdc", "---\nalwaysApply: true\n---\n"),
        (".github/instructions/a.instructions.md", '---\napplyTo: "**"\n---\n'),
        (".claude/rules/a.md", ""),
        ("AGENTS.md", ""),
    ],
)
def test_a_new_rule_file_says_that_it_always_applies(tree_of, path, opening):
    assert preamble(tree_of([]), path) == opening


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("claude", ["paths:", "  - src/a.py", "  - lib/b.py"]),
        ("cursor", ["globs: src/a.py,lib/b.py", "alwaysApply: false"]),
        ("copilot", ['applyTo: "src/a.py,lib/b.py"']),
    ],
)
def test_each_agent_spells_a_rules_paths_in_its_own_way(name, lines):
    assert AGENT[name].rule_frontmatter(["src/a.py", "lib/b.py"]) == lines


@pytest.mark.parametrize("path", [".git/hooks/a.md", "lib/.GIT/a.md"])
def test_no_rule_goes_into_gits_own_folder(tree_of, path):
    with pytest.raises(Refused, match="leads out of the repository's files"):
        real_path(tree_of([]), path)


@pytest.mark.parametrize(
    ("target", "scope"),
    [
        ("~/.claude/CLAUDE.md", "user"),
        ("/rules/a.local.md", "user"),
        ("C:/rules/a.md", "user"),
        ("api/CLAUDE.local.md", "checkout"),
        ("CLAUDE.md", "repository"),
    ],
)
def test_a_files_path_says_whom_it_is_for(target, scope):
    assert scope_of(target) == scope


def test_the_top_files_are_those_that_exist_with_their_imports_and_the_rule_files(tree_of):
    rules = [".claude/rules/a.md", ".claude/rules/b.md", ".cursor/rules/c.mdc"]
    others = ["api/CLAUDE.md", ".cursor/rules/d.md", "README.md", ".cursorrules", "team.md", "docs/a.md"]
    tree = tree_of(dict.fromkeys([*rules, *others], "Text.\n") | {"CLAUDE.md": "Read @docs/a.md first.\n"})
    found = top_files(tree, Config(promotion_target=("team.md", "missing.md")))
    assert found == ["CLAUDE.md", ".cursorrules", "team.md", "docs/a.md", *rules]


def usages(tree, path, text, **settings):
    measured = measure_usages(tree, Config(**settings), path, Document(text))
    return [f"{usage.whose}: {usage}" for usage in measured]


@pytest.mark.parametrize(("text", "count"), [("", 0), ("a\nb", 2), ("a\nb\n", 2), ("a\n\n\n", 3)])
def test_a_last_line_counts_with_or_without_its_break(tree_of, text, count):
    assert usages(tree_of([]), "CLAUDE.md", text) == [f"Claude Code: {count} of 200 lines"]


def test_each_readers_budget_is_measured_and_the_tightest_comes_first(tree_of):
    tree = tree_of(["AGENTS.md"])
    agents = ("claude", "codex", "cursor", "copilot")
    assert usages(tree, "AGENTS.md", "é\n" * 1000, promotion_agents=agents) == [
        "Claude Code: 1,000 of 200 lines",
        "Cursor: 1,000 of 500 lines",
        "Codex: 3,000 of 32,768 bytes",
    ]


def test_a_configured_budget_replaces_advice_but_not_the_end_of_what_is_read(tree_of):
    settings = {"promotion_agents": ("codex", "cursor"), "promotion_max_lines": 10}
    assert usages(tree_of(["AGENTS.md"]), "AGENTS.md", "a\n" * 20_000, **settings) == [
        "Codex: 40,000 of 32,768 bytes",
        "`promotion.max_lines`: 20,000 of 10 lines",
    ]


@pytest.mark.parametrize(("path", "size"), [("a/b/AGENTS.md", 23), ("~/.codex/AGENTS.md", 3)])
def test_the_files_above_share_the_budget_of_codex(tree_of, path, size):
    tree = tree_of({"a/AGENTS.md": "x" * 20, "a/b/AGENTS.md": "x" * 400})
    assert usages(tree, path, "abc", promotion_agents=("codex",)) == [f"Codex: {size} of 32,768 bytes"]


def test_a_skill_has_no_budget(tree_of):
    assert usages(tree_of([]), ".claude/skills/a/SKILL.md", "a\n", promotion_max_lines=1) == []


@pytest.mark.parametrize(
    ("path", "size", "is_over", "is_cut"),
    [
        ("CLAUDE.md", 200, False, False),
        ("CLAUDE.md", 201, True, False),
        ("AGENTS.md", 32_768, False, False),
        ("AGENTS.md", 32_769, True, True),
    ],
)
def test_a_file_may_fill_its_budget_exactly(tree_of, path, size, is_over, is_cut):
    [usage] = measure_usages(tree_of(["CLAUDE.md", "AGENTS.md"]), Config(), path, Document("\n" * size))
    assert (usage.is_over, usage.is_cut) == (is_over, is_cut)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("<!-- Generated from ./rules/main.md. Do not edit. -->", ("rules/main.md",)),
        ("This file is generated by a script, from rules/", ("rules/",)),
        ("<!-- CLAUDE.md is generated from gone.md and rules/main.md -->", ("rules/main.md",)),
        ("<!-- Generated from rules/../rules/main.md -->", (None,)),
        ("<!-- Generated from our rules -->", (None,)),
        ("# DO NOT EDIT", (None,)),
        ("<!-- BEGIN generated section -->", None),
        ("<!-- See rules/main.md -->", None),
        ("Do not edit generated code.", None),
    ],
)
def test_a_generators_notice_and_the_source_that_it_names(tree_of, text, notice):
    tree = tree_of({"CLAUDE.md": f"{text}\n\nText.\n", "rules/main.md": ""})
    assert find_generator_notice(tree, "CLAUDE.md") == notice
