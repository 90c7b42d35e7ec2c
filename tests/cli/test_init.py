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


def only(*parts):
    every = ("config", "hook", "workflow", "pointer", "codex", "user", "project")
    return ["init", *FROM, *(f"--skip={part}" for part in every if part not in parts)]


def test_a_model_needs_the_semantic_back_end(run):
    result = run("init", "--model", "small")
    assert result.code == 2
    assert "--model goes with --backend semantic." in result.err


def test_it_opens_with_what_it_found(repo, run):
    assert run(*only()).out.splitlines()[:4] == [
        "No learnings yet. `learning-lint capture` writes the first.",
        "No agent's files found, so assuming Claude Code, whose rules go in CLAUDE.md",
        "",
        "Nothing to change.",
    ]
    repo.write("AGENTS.md", "# Shop\n")
    repo.write(path_of("retries"), note())
    assert run(*only()).out == (
        "Found 1 learning in thoughts/shared/learnings (thoughts)\n"
        "Found Codex, whose rules go in AGENTS.md\n\n"
        "Nothing to change.\n\nNext:\n  learning-lint  # check every learning now\n"
    )


@pytest.mark.parametrize(
    ("flags", "answers", "ending"),
    [
        ([], None, "\n\nNothing was written. --yes writes it.\n"),
        (["--dry-run", "--yes"], [], "\n\nNothing was written. --yes writes it.\n"),
        ([], ["n"], "\nNothing was written.\n"),
        ([], [""], "Wrote .learning-lint.yaml\n\nNext:\n  git add .learning-lint.yaml\n"),
    ],
)
def test_it_closes_with_what_became_of_the_offers(repo, run, flags, answers, ending):
    repo.write("AGENTS.md", "# Shop\n")
    with_programs = ["n"] * 5  # for any back end whose program is installed
    result = run(*only("config"), *flags, answers=None if answers is None else answers + with_programs)
    assert result.out.endswith(ending)
    assert repo.exists(".learning-lint.yaml") is ("Wrote" in ending)


def test_a_listed_project_is_not_counted_as_nothing_written(run, home):
    result = run(*only("config", "project"), "--add-project")
    assert result.out.endswith("\nNothing else was written. --yes writes it.\n")
    assert len(listed_projects(home)) == 1


def test_a_user_is_set_only_on_consent_and_only_once(run):
    def is_offered(*flags):
        return '`user` would be "bo"' in run(*only("user"), "--user", "bo", *flags).out

    assert [is_offered(), is_offered("--yes"), is_offered()] == [True, True, False]


def test_outside_git_the_next_step_is_git_init(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(*only()).out.endswith(
        "This is not a git repository. Run `git init`, and then this command again.\n"
    )
