import shutil

import pytest

from tests.check.test_instruction_files import edit, list_findings, promoted
from tests.notes import PATH, note, path_of, token

LINE = f"- Deploy with the token {token()}\n"


@pytest.fixture
def rules_file(repo):
    repo.write("CLAUDE.md", "# Shop\n\nRun the tests.\n")
    promoted(repo)
    return "CLAUDE.md"


@pytest.mark.parametrize("addition", [f"\n{LINE}", f"\nA remark.\n\n{LINE}", f"\n### Deploys\n\n{LINE}"])
def test_the_whole_section_is_scanned(repo, rules_file, addition):
    repo.write(rules_file, repo.read(rules_file) + addition)
    assert list_findings(repo) == [(rules_file, "credential")]


@pytest.mark.parametrize("heading", ["## Learned rules", "## What we know", "Learned rules\n---"])
def test_so_is_its_opening_under_any_heading(repo, rules_file, heading):
    edit(repo, rules_file, "## Learned rules", f"{heading}\n\n{LINE}")
    assert list_findings(repo) == [(rules_file, "credential")]


def test_other_sections_are_not_ours_to_judge(repo, rules_file):
    repo.write(rules_file, f"{LINE}\u200b\n" + repo.read(rules_file) + f"\n## Deploys\n\n{LINE}")
    assert list_findings(repo) == []


def test_a_hidden_character_among_the_rules_is_an_error(repo, rules_file):
    repo.write(rules_file, repo.read(rules_file) + "\n- Be brief.\U000e0041\U000e0042\n")
    assert list_findings(repo) == [(rules_file, "hidden-character")]


def test_a_secret_below_the_divider_of_a_conflict_is_still_in_the_section(repo, rules_file):
    conflict = f"\n<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> main\n\n{LINE}"
    repo.write(rules_file, repo.read(rules_file) + conflict)
    assert list_findings(repo) == [(rules_file, "conflict-marker"), (rules_file, "credential")]


def test_a_conflict_between_two_promotions_passes_nowhere(repo):
    repo.write("CLAUDE.md", "# Zoo\n")
    repo.commit()
    for branch, rule in (
        ("one", "Always store weights in grams."),
        ("two", "Never open both gates at once."),
    ):
        repo.git("switch", "--create", branch, "main")
        repo.lint("promote", repo.write(path_of(branch), note(rule, topic=branch)), "--yes")
        repo.commit()
    repo.run("git", "merge", "one")
    repo.git("add", "--all")
    assert "conflict-marker" in repo.rules("--staged")
    assert "conflict-marker" in repo.rules("CLAUDE.md", env={"PRE_COMMIT": "1"})
    repo.commit()
    assert repo.lint("summary", "--base", "one").code == 1


@pytest.mark.parametrize("target", ["api/AGENTS.md", "docs/Rules.MD", ".claude/skills/deploy/SKILL.md"])
@pytest.mark.parametrize("obstacle", ["other owner", "no repository", "tracked but ignored", "damaged index"])
def test_rules_are_found_without_gits_help(repo, rules_file, monkeypatch, tmp_path, target, obstacle):
    repo.write(target, repo.read(rules_file) + f"\n{LINE}")
    repo.commit()
    if obstacle == "other owner":
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    elif obstacle == "no repository":
        shutil.move(repo.root / ".git", tmp_path / "former-git")
    elif obstacle == "tracked but ignored":
        repo.write(".gitignore", target)
    else:
        repo.write(".git/index", "damaged")
    assert (target, "credential") in list_findings(repo)


def test_a_skill_is_checked_though_git_ignores_it(repo, rules_file):
    repo.write(".gitignore", ".claude/")
    skill = repo.write(".claude/skills/deploy/SKILL.md", repo.read(rules_file) + f"\n{LINE}")
    assert (skill, "credential") in list_findings(repo)


def test_an_instruction_file_that_is_too_large_to_search_is_an_error(repo):
    repo.write(PATH, note())
    repo.write("api/AGENTS.md", "x" * (16 * 1024 * 1024 + 1))
    assert list_findings(repo) == [("api/AGENTS.md", "unreadable")]


def test_an_excluded_file_is_not_searched_for_rules(repo, rules_file):
    repo.write(".learning-lint.yaml", "exclude: [fixtures]")
    repo.write("fixtures/AGENTS.md", repo.read(rules_file) + f"\n{LINE}")
    assert list_findings(repo) == []
