"""tests/real/test_hook_managers.py holds these answers against the real prek, husky and lefthook."""

from itertools import pairwise

import pytest

from learning_hooks.setup.commit_hook import CommitHook
from learning_hooks.setup.wiring import Offer
from tests.notes import PATH, note, token
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

pytestmark = posix_only
CHECK = "learning-lint check --staged"


def script(repo, path, text):
    (repo.root / repo.write(path, text)).chmod(0o755)


def is_blocked(repo):
    repo.write(PATH, note(token()))
    repo.git("add", "--all")
    result = repo.run("git", "commit", "--message", "Learn")
    return result.code != 0 and "error[credential]" in result.text


@pytest.mark.parametrize(
    ("lines", "blocks"),
    [
        (CHECK, True),
        (f"{CHECK} || exit 1\necho done", True),
        (f"set -eu\n{CHECK} 2>&1\necho done", True),
        (f"exec 1>&2\nexec {CHECK}", True),
        (f"if ! {CHECK}; then\n  exit 1\nfi\necho done", True),
        (f"true && NO_COLOR=1 {CHECK}", True),
        (f"{CHECK}\necho done", False),
        (f"{CHECK} || true", False),
        (f"{CHECK}; true", False),
        (f"set -e\n{CHECK} | cat", False),
        (f"exit 0\n{CHECK}", False),
        (f"# {CHECK}", False),
        (f"echo run {CHECK}", False),
        ("learning-lint remind --staged", False),
        ("learning-lint --version", False),
    ],
)
def test_a_script_counts_exactly_if_it_blocks_a_commit(repo, opened, lines, blocks):
    script(repo, ".git/hooks/pre-commit", f"#!/bin/sh\n{lines}\n")
    assert (CommitHook(opened()).wire().wired, is_blocked(repo)) == (blocks, blocks)


def test_a_teams_hooks_folder_keeps_its_own_result(repo, opened):
    script(repo, ".githooks/pre-commit", "#!/bin/bash\n# Ours.\ntest ! -e broken\n")
    printed = repo.lint("init", "--yes").out
    assert "  git config core.hooksPath .githooks  #" in printed
    assert "pre-commit install" not in printed
    repo.git("config", "core.hooksPath", ".githooks")
    assert CommitHook(opened()).wire().wired
    assert "Nothing to change" in repo.lint("init", "--yes").out
    repo.commit()
    repo.write("broken", "")
    assert repo.run("git", "commit", "--allow-empty", "--message", "Change").code == 1
    assert is_blocked(repo)


@pytest.mark.parametrize("hooks_path", [None, "tools/hooks"])
def test_a_new_script_is_executable(repo, hooks_path):
    if hooks_path:
        repo.git("config", "core.hooksPath", hooks_path)
    repo.lint("init", "--yes", *([] if hooks_path else ["--hook-manager", "plain"]))
    assert is_blocked(repo)
    assert not repo.exists(".pre-commit-config.yaml")


def test_a_script_that_git_cannot_execute(repo, opened):
    repo.write(".git/hooks/pre-commit", f"#!/bin/sh\n{CHECK}\n")
    assert CommitHook(opened()).wire().fix == "chmod +x .git/hooks/pre-commit"


def test_hooks_elsewhere_or_in_another_language_are_left_to_their_owner(repo, home):
    script(repo, "hooks/pre-commit", "#!/usr/bin/env python3\n")
    for folder, cause in (("hooks", "not a shell script"), (str(home), "outside the repository")):
        repo.git("config", "core.hooksPath", folder)
        printed = repo.lint("init", "--yes").text
        assert cause in printed
        assert CHECK in printed
        assert "pre-commit install" not in printed
    assert repo.read("hooks/pre-commit").count("\n") == 1
    assert not (home / "pre-commit").exists()


def test_a_command_that_is_not_on_path(repo, opened, monkeypatch):
    script(repo, ".git/hooks/pre-commit", f"#!/bin/sh\n{CHECK}\n")
    monkeypatch.setattr("shutil.which", lambda name: None)
    assert CommitHook(opened()).wire()[:2] == (False, "`learning-lint` is not on PATH")


@pytest.mark.parametrize(
    ("top", "hook", "wired"),
    [
        ("", "", True),
        ("exclude: ^thoughts/", "", False),
        ("files: ^src/", "", False),
        ("", ", exclude: /ana/", False),
        ("", ", stages: [pre-push]", False),
        ("", ", types: [python]", False),
        ("", ", types_or: [python, markdown]", True),
        ("default_stages: [pre-push]", "", True),
    ],
)
def test_what_pre_commit_is_told_to_leave_out(repo, opened, top, hook, wired):
    repo.write("thoughts/ana/learnings/2026-03-19-a.md", note())
    repo.write(
        ".pre-commit-config.yaml", f"{top}\nrepos: [{{repo: r, hooks: [{{id: learning-lint{hook}}}]}}]"
    )
    script(repo, ".git/hooks/pre-commit", "exec python -mpre_commit hook-impl")
    assert CommitHook(opened()).wire().wired == wired


def test_pre_commit_installed_with_another_configuration(repo, opened):
    repo.write(".pre-commit-config.yaml", "repos: [{repo: r, hooks: [{id: learning-lint}]}]")
    repo.write("tools/hooks.yaml", "repos: []")
    repo.run("pre-commit", "install", "--config", "tools/hooks.yaml")
    assert not CommitHook(opened()).wire().wired
    repo.lint("init", "--yes")
    assert "id: learning-lint" in repo.read("tools/hooks.yaml")
    assert CommitHook(opened()).wire().wired


def test_the_pattern_that_init_writes_is_explained(repo):
    repo.write(".learning-lint.yaml", "folders: {notes: plain}\n")
    repo.write("notes/a.md", "Text.\n")
    repo.lint("init", "--yes", "--hook-manager", "pre-commit")
    lines = [each.strip() for each in repo.read(".pre-commit-config.yaml").splitlines()]
    assert next(above for above, line in pairwise(lines) if line.startswith("files:")).startswith(
        "# Learnings"
    )


PRE_COMMIT = {".pre-commit-config.yaml": "repos: [{repo: r, hooks: [{id: learning-lint}]}]"}
LEFTHOOK = {"lefthook.yml": f"pre-commit: {{jobs: [{{run: {CHECK}}}]}}"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def test_outside_a_repository_no_commit_is_checked(folder):
    assert CommitHook(folder.open()).wire() == (False, "this is not a git repository", "git init")


@pytest.mark.parametrize(
    ("files", "changed"),
    [
        ({}, [".pre-commit-config.yaml"]),
        ({".husky/pre-commit": "", "lefthook.yml": ""}, [".husky/pre-commit"]),
        ({"lefthook.yml": "", "prek.toml": ""}, ["lefthook.yml"]),
        ({"prek.toml": "", ".pre-commit-config.yaml": ""}, ["prek.toml"]),
        ({".pre-commit-config.yaml": "", ".githooks/pre-commit": ""}, [".pre-commit-config.yaml"]),
        ({".githooks/pre-commit": ""}, [".githooks/pre-commit"]),
        ({".husky/pre-commit": ""} | LEFTHOOK, []),
    ],
)
def test_of_several_managers_one_is_wired_and_none_if_one_names_us(folder, files, changed):
    assert list(texts(CommitHook(folder.open(files)).offer(None).changes)) == changed


@pytest.mark.parametrize(
    ("programs", "name", "fix"),
    [
        (["prek"], "prek", "prek install"),
        (["prek", "pre-commit"], "pre-commit", "pre-commit install"),
        ([], "pre-commit", "pipx install pre-commit && pre-commit install"),
    ],
)
def test_prek_stands_in_for_a_pre_commit_that_is_not_installed(
    repo, opened, monkeypatch, programs, name, fix
):
    repo.write(".pre-commit-config.yaml", PRE_COMMIT[".pre-commit-config.yaml"])
    monkeypatch.setattr("shutil.which", lambda program: program in programs)
    assert CommitHook(opened()).wire() == (False, f"{name} is set up, but git does not run it", fix)


def test_a_husky_folder_that_git_is_pointed_at_gets_the_script_above_its_own(repo, opened):
    repo.git("config", "core.hooksPath", "web/.husky/_")
    assert list(texts(CommitHook(opened()).offer(None).changes)) == ["web/.husky/pre-commit"]


def test_husky_may_start_another_manager_on_any_line(repo, opened):
    repo.git("config", "core.hooksPath", ".husky/_")
    script(repo, ".husky/_/pre-commit", "#!/bin/sh\n. h\n")
    repo.write(".husky/pre-commit", "lefthook run pre-commit\nnpm test\n")
    repo.write("lefthook.yml", LEFTHOOK["lefthook.yml"])
    hook = CommitHook(opened())
    assert hook.wire() == (True, "through lefthook", None)
    assert hook.offer(None) == Offer()


def test_a_manager_whose_result_gits_hook_drops_does_not_count(repo, opened):
    script(repo, ".git/hooks/pre-commit", "#!/bin/sh\nlefthook run pre-commit\nnpm test\n")
    repo.write("lefthook.yml", LEFTHOOK["lefthook.yml"])
    assert CommitHook(opened()).wire()[:2] == (False, "lefthook is set up, but git does not run it")


def test_the_manager_that_git_runs_is_wired_before_one_that_only_has_files(repo, opened):
    script(repo, ".git/hooks/pre-commit", "#!/bin/sh\nprek run\n")
    repo.write("lefthook.yml", "")
    hook = CommitHook(opened())
    assert hook.wire() == (False, "nothing runs at commit time to check learnings", "learning-lint init")
    assert list(texts(hook.offer(None).changes)) == [".pre-commit-config.yaml"]


def test_the_fault_of_what_git_runs_is_told_unless_another_manager_is_named(repo, opened):
    script(repo, ".git/hooks/pre-commit", f"#!/bin/sh\n{CHECK} || true\n")
    repo.write("lefthook.yml", "a: 1\n}")
    hook = CommitHook(opened())
    assert hook.wire() == (
        False,
        "git's hook ends before learning-lint runs, or carries on when it fails",
        "learning-lint init",
    )
    assert hook.wire("lefthook") == (False, "lefthook.yml is not valid YAML at line 2", None)
