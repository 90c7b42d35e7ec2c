import ast
import sys
from graphlib import TopologicalSorter

import pytest

from learning_hooks.main import VERBS
from tests.notes import PATH, note
from tests.repository import PROJECT

SOURCE = PROJECT / "learning_hooks"
# Imports point down this list. Folders that share a row may use each other in one direction only.
LAYERS = [
    {"__main__", "main", "cli"},
    {"api"},
    {"github", "setup"},
    {"hook", "summary", "lifecycle", "recall"},
    {"promote", "distill", "triggers"},
    {"search"},
    {"staleness"},
    {"check"},
    {"agents"},
    {"prose", "repo"},
    {"secrets"},
    {"core"},
]
DEPTHS = {folder: depth for depth, row in enumerate(LAYERS) for folder in row}
INPUT_AND_OUTPUT = {
    *("os", "sys", "io", "subprocess", "shutil", "tempfile", "time"),
    *("socket", "sqlite3", "click", "git", "urllib.request"),
}
# Every other module is pure: no disk, git, network, clock or terminal.
IMPURE_FOLDERS = {"main", "cli", "repo", "github", "setup"}
IMPURE_MODULES = {
    "agents/claude_session",
    "agents/codex_session",
    "agents/session",
    "agents/transcripts",
    "agents/writes",
    "api",
    "check/cache",
    "check/changes",
    "check/selection",
    "distill/sources",
    "hook/context",
    "hook/event",
    "hook/guard",
    "hook/memory",
    "hook/nudge",
    "lifecycle/placement",
    "recall/about",
    "recall/everywhere",
    "search/backends/agent_fs",
    "search/backends/backend",
    "search/backends/qmd",
    "search/backends/semantic",
    "search/collection",
    "search/index",
    "staleness/marks",
}
TREES = {
    path.relative_to(SOURCE).with_suffix("").as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted(SOURCE.rglob("*.py"))
    if path.stem != "__init__"
}


def imports(module):
    """Those inside functions and for type checking count too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def folder(module):
    return module.partition("/")[0]


USES = {
    module: TREES.keys()
    & {
        name.removeprefix("learning_hooks.").replace(".", "/")
        for name in imports(module)
        if name.startswith("learning_hooks.")
    }
    for module in TREES
}


def test_imports_point_down():
    pairs = ((module, used) for module in USES for used in USES[module])
    assert [(module, used) for module, used in pairs if DEPTHS[folder(used)] < DEPTHS[folder(module)]] == []


def test_modules_have_no_import_cycle():
    assert set(TopologicalSorter(USES).static_order()) == TREES.keys()


def test_folders_have_no_import_cycle():
    sorter = TopologicalSorter()
    for module, used in USES.items():
        sorter.add(folder(module), *(set(map(folder, used)) - {folder(module)}))
    assert set(sorter.static_order()) == DEPTHS.keys()


def test_only_the_listed_modules_do_input_or_output():
    impure = {module for module in TREES if INPUT_AND_OUTPUT.intersection(imports(module))}
    assert {module for module in impure if folder(module) not in IMPURE_FOLDERS} <= IMPURE_MODULES


def test_only_the_command_line_prints():
    def prints(module):
        names = {
            ast.unparse(node)
            for node in ast.walk(TREES[module])
            if isinstance(node, ast.Attribute | ast.Name)
        }
        return names & {"print", "click", "sys.stdout", "sys.stderr", "sys.stdin", "sys.exit"}

    assert [module for module in TREES if folder(module) not in ("main", "cli") and prints(module)] == []


def test_no_assignment_hides_inside_an_expression():
    def has_one(module):
        return any(isinstance(node, ast.NamedExpr) for node in ast.walk(TREES[module]))

    assert list(filter(has_one, TREES)) == []


def test_verbs_do_not_import_each_other():
    verbs = {f"cli/{verb}" for verb in VERBS}
    assert [(verb, used) for verb in verbs for used in USES[verb] & verbs] == []


@pytest.mark.parametrize("arguments", [[PATH], ["check", PATH], ["hook"]])
def test_bare_paths_and_the_hook_do_not_load_click(repo, arguments):
    repo.write(PATH, note())
    event = '{"hook_event_name": "SessionStart"}'
    result = repo.run(sys.executable, "-X", "importtime", "-m", "learning_hooks", *arguments, stdin=event)
    loaded = {line.rpartition("|")[2].strip() for line in result.err.splitlines()}
    assert result.code == 0
    assert "learning_hooks.main" in loaded
    assert "click" not in loaded
