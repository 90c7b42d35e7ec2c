"""Promises that hold across commands."""

import json

import pytest

from tests.notes import PATH, SHARED, leaks, note, path_of, token
from tests.repository import Repository, posix_only


def test_a_learnings_whole_life(repo):
    lesson = "Always run migrations before seeding the database."
    captured = repo.json("capture", lesson, "--category", "human-nudges", "--shared")
    path, first = captured["path"], repo.commit("Capture")
    assert repo.json("recall", "seed")["results"][0]["path"] == path
    assert repo.lint("capture", "--confirm", path, "--author", "bo").code == 0
    assert repo.lint("promote", path, "--yes").code == 0
    assert f"- {lesson}" in repo.read("CLAUDE.md")
    repo.commit("Promote")

    stale = repo.lint("capture", "Other text.", "--update", path, "--expect", captured["revision"])
    assert stale.code == 1
    assert repo.git("hash-object", path)[:12] in stale.err
    before = repo.files()
    assert repo.lint("archive", path).code == 0
    assert repo.json("recall", "seed")["results"] == []
    repo.commit("Archive")
    assert repo.lint("restore", path).code == 0
    assert repo.files() == before
    repo.commit("Restore")

    revisions = repo.json("history", path)["revisions"]
    assert [each["subject"] for each in revisions] == ["Restore", "Archive", "Promote", "Capture"]
    assert revisions[-1]["commit"] == first


@pytest.mark.parametrize("setting", ["", "rules: {secrets: off}"])
def test_no_command_prints_a_secret(repo, setting):
    secrets = [token(seed) for seed in range(8)]
    rule = f"Always deploy with {secrets[0]} and {secrets[1]} for `src/app.py`. See [it](gone.md)."
    repo.write("src/app.py", "")
    repo.write(".learning-lint.yaml", setting)
    repo.branch()
    paths = [
        repo.write(path_of("body"), note(f"## Insight\n\n{rule}", "activation: always", topic="Deploy keys")),
        repo.write(
            path_of("front"),
            note(front=f"topic: Deploy with {secrets[2]}\ncategory: {secrets[3]}\ntags: [{secrets[3]}]"),
        ),
        repo.write(path_of("broken"), note(front=f"topic: Deploy: {secrets[4]}\nx: !{secrets[4]} y")),
        repo.write(path_of(secrets[5]), note("Always deploy on Monday.", topic="Deploy day")),
        repo.write(
            path_of("excused"),
            note(f"<!-- learning-lint: ignore[secrets] old -->\nNever deploy with {secrets[6]}.\u200b"),
        ),
    ]
    repo.write(f"{SHARED}/dump.bin", b"\xff\x00 " + secrets[7].encode())
    repo.commit(f"Add {secrets[7]}")
    commands = [
        ["check", *flags, "--format", form]
        for form in ("full", "concise", "json", "github", "sarif")
        for flags in ([], ["--ignore", "secrets"])
    ]
    commands += [
        ["--diff", "--unsafe-fixes"],
        ["--since", "main"],
        ["summary", "--base", "main"],
        ["status", "--format", "mermaid"],
    ]
    reading = (
        ["recall", "deploy"],
        ["recall", "--about", "src/app.py"],
        ["promote"],
        ["review"],
        ["status"],
        ["distill", paths[0]],
    )
    commands += [[*command, "--format", form] for command in reading for form in ("text", "json")]
    commands += [
        ["summary", "--base", "main", "--format", "json"],
        ["init"],
        ["capture", rule],
        ["capture", rule, "--format", "json"],
    ]
    commands += [
        [*verb, path]
        for path in paths
        for verb in (
            ["promote", "--force"],
            ["history"],
            ["archive", "--diff"],
            ["capture", "--diff", "--confirm"],
        )
    ]
    outputs = {" ".join(command): repo.lint(*command).text for command in commands}
    for event in (
        {"hook_event_name": "SessionStart"},
        {"tool_name": "Write", "tool_input": {"file_path": PATH, "content": rule}},
    ):
        outputs[str(event)] = repo.lint("hook", stdin=json.dumps(event)).text
    assert [
        name for name, output in outputs.items() if any(leaks(secret, output) for secret in secrets)
    ] == []
    cached = [file for file in (repo.root / ".git/learning-lint").rglob("*") if file.is_file()]
    stored = b"".join(file.read_bytes() for file in cached).decode("latin-1")
    assert "Deploy keys" in stored
    assert not any(leaks(secret, stored) for secret in secrets[:5])


def _worktree(repo, tmp_path):
    repo.commit()
    repo.git("worktree", "add", str(tmp_path / "tree"))
    return Repository(tmp_path / "tree")


def _sparse(repo, tmp_path):
    repo.write("elsewhere/file", "")
    repo.commit()
    repo.git("sparse-checkout", "set", "--sparse-index", "thoughts", "src")
    return repo


@pytest.mark.parametrize(
    "make",
    [_worktree, _sparse, lambda _, folder: Repository.create(folder / "long", "--object-format=sha256")],
    ids=["worktree", "sparse", "sha256"],
)
def test_other_kinds_of_repository_from_a_subfolder(repo, tmp_path, make):
    repo = make(repo, tmp_path)
    repo.write("src/app.py", "")
    base = repo.commit()
    path = repo.json(
        "capture",
        "Always quote café paths.",
        "--shared",
        "--category",
        "patterns",
        cwd="src",
        env={"LC_ALL": "C"},
    )["path"]
    repo.git("add", "--all")
    assert repo.json("--staged", cwd="src")["checked"] == 1
    repo.commit()
    assert repo.json("--since", base, cwd="src")["checked"] == 1
    assert [each["path"] for each in repo.json("summary", "--base", base, cwd="src")["added"]] == [path]
    assert "café" in repo.lint("recall", "cafe", cwd="src", env={"LC_ALL": "C"}).out
    assert len(repo.json("history", f"../{path}", cwd="src")["revisions"]) == 1


@pytest.mark.parametrize("has_git", [True, False], ids=["no commit", "no git"])
def test_what_needs_no_history_works_without_it(repo, tmp_path, has_git):
    env = {} if has_git else {"PATH": str(tmp_path)}
    repo.write(PATH, note("## Insight\n\nAlways cap retries of the importer at three."))
    commands = [[], ["recall", "retries"], ["capture", "Zebras differ.", "--author", "bo"]]
    if has_git:
        commands += [["status"], ["review"], ["init"], ["promote", PATH, "--yes"]]
    commands += [["archive", PATH], ["restore", PATH]]
    assert [repo.lint(*command, env=env).code for command in commands] == [0] * len(commands)
    result = repo.lint("summary", "--base", "main", env=env)
    assert result.code == 2
    assert ("not a commit" if has_git else "needs git") in result.err


@pytest.mark.parametrize("command", ["status", "review", "init", "promote"])
def test_what_must_ask_git_says_that_it_is_missing(repo, tmp_path, command):
    repo.write(PATH, note("## Insight\n\nAlways cap retries of the importer at three."))
    result = repo.lint(command, env={"PATH": str(tmp_path)})
    assert result.code == 2
    assert "this needs git, which is not on PATH" in result.err


@posix_only
@pytest.mark.parametrize("slug", ["two words", "line\nbreak", "한글", "a[1]*", "::error::x"])
def test_odd_names(repo, slug):
    repo.branch()
    path = repo.write(
        f"-app/{path_of(slug)}", note("## Insight\n\nAlways cap retries of the importer at three.")
    )
    repo.commit()
    assert repo.json("check", path)["checked"] == 1
    assert repo.json("summary", "--base", "main")["added"][0]["path"] == path
    assert repo.lint("promote", path, "--yes").code == 0
    assert repo.lint("archive", path).code == 0
    assert repo.rules("--select", "promotion") == ["drifted-rule"]
    assert repo.lint("restore", "--", path).code == 0
    assert repo.rules("--select", "promotion") == []
