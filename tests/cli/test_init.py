import json
import re

import pytest
import yaml

from tests.notes import note, path_of
from tests.repository import posix_only
from tests.terminal import on_terminal

FROM = ("--url", "git+https://user:secret@github.com/acme/learning-lint.git", "--rev", "v1")


def test_it_finds_folders_and_covers_them_and_a_second_run_changes_nothing(repo):
    repo.write("docs/solutions/a/b.md", "---\ntitle: B\n---\nText")
    repo.write(".learnings/c.md", "# C")
    repo.write("tests/fixtures/docs/solutions/d.md", "# Not the team's own")
    repo.write("AGENTS.md", "# Shop")
    assert "+  docs/solutions: compound" in repo.lint("init", *FROM).out
    assert len(repo.files()) == 4
    assert repo.lint("init", "--yes", *FROM).code == 0
    assert yaml.safe_load(repo.read(".learning-lint.yaml")) == {
        "folders": {".learnings": "plain", "docs/solutions": "compound"}
    }
    [entry] = yaml.safe_load(repo.read(".pre-commit-config.yaml"))["repos"]
    assert entry["repo"] == "https://github.com/acme/learning-lint.git"
    assert entry["rev"] == "v1"
    covered = [
        bool(re.search(entry["hooks"][0]["files"], path))
        for path in (".learnings/c.md", "docs/solutions/x", path_of("a"), "xlearnings/c.md")
    ]
    assert covered == [True, True, True, False]
    assert "acme/learning-lint@v1" in repo.read(".github/workflows/learnings.yml")
    assert (
        repo.run(
            "check-jsonschema",
            "--builtin-schema",
            "vendor.github-workflows",
            ".github/workflows/learnings.yml",
        ).code
        == 0
    )
    assert repo.read("AGENTS.md").startswith("# Shop\n\n## Learnings\n")
    assert not repo.exists("CLAUDE.md")
    files = repo.files()
    assert "Nothing to change" in repo.lint("init", "--yes", *FROM).out
    assert repo.files() == files


def test_it_adopts_categories_but_not_a_typo(repo):
    repo.write(".learning-lint.yaml", "# ours\nrules: {long-slug: off}  # why")
    for number, category in enumerate(["observability", "Team Habits", "pattern"]):
        repo.write(path_of(str(number)), note(front=f"category: {category}"))
    repo.lint("init", "--yes", *FROM)
    assert repo.read(".learning-lint.yaml").startswith("# ours\nrules: {long-slug: off}  # why\n")
    assert repo.rules() == ["other-spelling", "unknown-category"]


def test_it_keeps_other_hooks_and_comments_and_widens_ours_later(repo):
    before = "# ours\nrepos:\n-   repo: meta  # why\n    hooks:\n    -   id: identity\n"
    repo.write(".pre-commit-config.yaml", f"{before}fail_fast: true\n")
    for folder in ("", "docs/learnings", "app/learnings"):
        repo.write(f"{folder}/a.md".lstrip("/"), "# A")
        repo.lint("init", "--yes", *FROM)
    text = repo.read(".pre-commit-config.yaml")
    assert text.startswith(before)
    assert text.endswith("fail_fast: true\n")
    assert yaml.safe_load(text)["repos"][1]["hooks"][0]["files"].endswith("|^docs/learnings/|^app/learnings/")


def test_a_workflow_is_not_made_from_another_hosts_url(repo):
    arguments = ("init", "--url", "git@code.example.com:acme/learning-lint.git", "--rev", "v1")
    assert "No workflow is offered" in repo.lint(*arguments).out
    repo.git("remote", "add", "origin", "https://code.example.com/acme/shop")
    assert "acme/learning-lint@v1" in repo.lint(*arguments).out


def listed_projects(home):
    file = home / ".agentic-learnings.json"
    return json.loads(file.read_text()).get("projects", []) if file.exists() else []


def test_only_its_own_flag_lists_the_project_and_only_once(repo, home):
    repo.lint("init", "--yes")
    repo.lint("init", "--add-project", "--dry-run")
    assert listed_projects(home) == []
    for _ in range(2):
        repo.lint("init", "--add-project")
        assert listed_projects(home) == [str(repo.root.resolve())]


@posix_only
@pytest.mark.parametrize(("answer", "count"), [("", 0), ("y", 1)])
def test_the_project_is_listed_on_a_typed_yes(repo, home, answer, count):
    others = [f"--skip={part}" for part in ("config", "hook", "workflow", "pointer", "codex", "user")]
    on_terminal(repo, ["init", *others], [answer])
    assert len(listed_projects(home)) == count
