from tests.notes import PATH, note, path_of
from tests.repository import posix_only

FROM = ("--url", "https://github.com/acme/learning-lint", "--rev", "v1")


def wired(repo):
    return {name: wire["wired"] or wire["detail"] for name, wire in repo.json("status")["wiring"].items()}


def test_counts_hot_spots_and_gaps(repo):
    repo.write(PATH, note("See `src/known/a.py`.", "tags: ['a\"]; click']"))
    repo.write(path_of("mine", "ana"), note("See `src/known`.", "date: 2026-03-20"))
    for number in range(6):
        repo.write("src/known/a.py", str(number))
        repo.write("src/unknown/b.py", str(number))
        repo.commit()
    status = repo.json("status")
    assert status["counts"].items() >= {"total": 2, "shared": 1, "personal": 1}.items()
    assert status["recent"][0]["path"] == path_of("mine", "ana")
    assert status["hot_spots"][0] == {"entity": "src/known/", "learnings": 2}
    assert status["gaps"] == [{"folder": "src/unknown/", "changes": 5}]
    assert repo.lint("status", "--format", "mermaid").out.splitlines()[2:] == [
        '  e1["#35;a#34;#93;#59; click (1)"]',
        "  e1 ---|1| e0",
    ]


def test_a_hook_counts_only_if_it_would_run_on_every_folder(repo):
    repo.lint("init", "--yes", *FROM)
    assert "pre-commit install" in wired(repo)["hook"]
    assert wired(repo)["workflow"] is True
    repo.run("pre-commit", "install")
    assert wired(repo)["hook"] is True
    repo.write(".learning-lint.yaml", "folders: {docs/notes: plain}")
    workflow = ".github/workflows/learnings.yml"
    repo.write(
        workflow,
        repo.read(workflow).replace("  pull_request:", "  pull_request: {paths: ['thoughts/**']}"),
    )
    assert all("leaves out docs/notes" in wired(repo)[name] for name in ("hook", "workflow"))


@posix_only
def test_husky_and_the_plugin(repo):
    (repo.root / repo.write(".husky/_/pre-commit", "#!/bin/sh\n. h\n")).chmod(0o755)
    repo.write(".husky/pre-commit", "# learning-lint check --staged\n")
    repo.git("config", "core.hooksPath", ".husky/_")
    assert True not in wired(repo).values()
    repo.write(".husky/pre-commit", "learning-lint check --staged\n")
    repo.write(".claude/settings.json", '{"enabledPlugins": {"learning-lint@learning-lint": true}}')
    assert wired(repo)["hook"] is wired(repo)["agent"] is True


def test_a_local_hook_that_runs_only_at_push_is_not_wired(repo):
    hook = "repos: [{repo: local, hooks: [{id: a, name: a, entry: learning-lint, language: system}]}]"
    repo.write(".pre-commit-config.yaml", f"default_stages: [pre-push]\n{hook}")
    repo.run("pre-commit", "install")
    assert "nothing runs at commit time" in wired(repo)["hook"]


@posix_only
def test_it_names_what_is_not_checked(repo):
    repo.write("thoughts/ana/learning/a.md", note())
    repo.write(".gitignore", "/thoughts/ana/learnings")
    repo.write(path_of("mine", "ana"), note())
    (repo.root / "thoughts/shared").symlink_to(repo.root / "old-laptop")
    named = [line.split()[2] for line in repo.lint("status").out.splitlines() if "not checked:" in line]
    assert named == ["thoughts/ana/learning", "thoughts/shared", "thoughts/ana/learnings"]


def test_what_is_excluded_or_not_checked_out_is_said(repo):
    repo.write(PATH, note())
    repo.write("thoughts/bo/learnings-old/a.md", note())
    repo.write(".learning-lint.yaml", "exclude: [thoughts/shared/**]")
    repo.write(".gitmodules", '[submodule "team"]\n\tpath = thoughts/team\n')
    (repo.root / "thoughts/team").mkdir()
    gaps = {each["path"] for each in repo.json("status")["not_covered"]}
    assert gaps == {"thoughts/shared/learnings", "thoughts/bo/learnings-old", "thoughts/team"}


def test_other_peoples_personal_learnings_are_counted_but_not_listed(repo):
    repo.write(path_of("salary", "bo"), note())
    status = repo.json("status")
    assert status["counts"]["personal"] == 1
    assert status["recent"] == []


def test_the_text_leaves_out_what_calls_for_nothing(repo):
    for name in "ab":
        repo.write(path_of(name), note(front="tags: [queue]"))
    text = repo.lint("status").out
    assert "#queue" not in text
    assert "Back ends" not in text


def test_the_text_counts_only_the_kinds_that_there_are(repo, run):
    assert run("status").out.startswith("0 learnings\n\nWiring\n  commit hook  NO   ")
    repo.write(PATH, note())
    paragraphs = run("status").out.split("\n\n")
    assert paragraphs[:2] == [
        "1 learning (1 shared)\n      1  thoughts/shared/learnings",
        "Newest\n  2026-03-19  Retry limits",
    ]
    assert paragraphs[3:] == [
        "Agents, and where their rules go\n"
        "  Claude Code     CLAUDE.md  (assumed, since no agent's files were found)\n"
    ]


def test_a_bad_configuration_blames_no_hook_that_has_not_failed(repo, run):
    repo.write(".learning-lint.yaml", "folders: 3")
    result = run("status")
    assert result.code == 2
    assert result.err.startswith("error: ")
