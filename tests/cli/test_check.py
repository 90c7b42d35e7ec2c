import os
import subprocess

import pytest

from tests.notes import PATH, SHARED, leaks, note, path_of, token
from tests.repository import COMMAND, posix_only

BROKEN = note(front="topic: a: b")


@pytest.mark.parametrize("form", ["full", "concise", "json", "github", "sarif"])
def test_exit_codes_in_every_format(repo, form):
    repo.write(PATH, note("[a](gone.md)"))
    assert [repo.lint("--format", form, *flags).code for flags in ([], ["--strict"], ["missing.md"])] == [
        0,
        1,
        2,
    ]
    repo.write(PATH, BROKEN)
    result = repo.lint("--format", form)
    assert result.code == 1
    assert "invalid-yaml" in result.out


def test_json(repo):
    repo.write(PATH, BROKEN)
    result = repo.json("check")
    expected = {
        "path": PATH,
        "line": 5,
        "column": 8,
        "rule": "invalid-yaml",
        "group": "frontmatter",
        "severity": "error",
        "fix": "safe",
    }
    assert result["checked"] == 1
    assert result["findings"][0].items() >= expected.items()


def test_sarif_names_its_rule_and_region(repo):
    repo.write(path_of("한 글"), BROKEN)
    [run] = repo.lint("--format", "sarif", "--select", "frontmatter").json["runs"]
    location = run["results"][0]["locations"][0]["physicalLocation"]
    assert location["region"] == {"startLine": 5, "startColumn": 8, "endLine": 5, "endColumn": 12}
    assert location["artifactLocation"]["uri"].endswith("%ED%95%9C%20%EA%B8%80.md")
    assert run["results"][0]["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]


def test_finding_nothing_says_where_it_looked(repo):
    repo.write("README.md", "# Not a learning")
    assert "Looked in: thoughts/*/learnings" in repo.lint().out
    assert repo.json("check", ".")["checked"] == 0


def test_a_named_path_is_checked_or_counted_as_excluded(repo):
    repo.write(".learning-lint.yaml", "exclude: [drafts]")
    paths = [repo.write(f"{SHARED}/drafts/x.md", ""), repo.write("notes/a-b.md", "# A")]
    result = repo.json("check", *paths)
    assert result["checked"] == 1
    assert result["excluded"] == 1
    assert result["findings"]
    assert repo.json("check", "--preset", "plain", "notes").items() >= {"checked": 1, "findings": []}.items()


def test_bad_configuration_is_exit_2(repo):
    repo.write("other.yaml", b"\xff")
    assert [
        repo.lint(*flags).code
        for flags in (["--config", "other.yaml"], ["--config", "none"], ["--select", "secret"])
    ] == [2, 2, 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"caf\xe9 " + token().encode(), "0xE9"),
        (note().encode("utf-16"), "UTF-8"),
        (b"a\0b", "NUL"),
        (b"a" * 1_048_577, "1 MiB"),
    ],
    ids=["latin-1", "utf-16", "binary", "large"],
)
def test_an_unreadable_file_fails_closed_and_stops_nothing_else(repo, content, cause):
    repo.write(PATH, content)
    repo.write(path_of("second"), note(token(1)))
    result = repo.lint("--select", "secrets", "--format", "concise")
    first, second, _ = result.out.splitlines()
    assert result.code == 1
    assert cause in first
    assert "credential" in second
    assert not leaks(token(), result.text)


@posix_only
def test_links_and_pipes_are_not_read(repo, tmp_path):
    repo.write(PATH, note())
    (tmp_path / "private").write_text("do not show")
    (repo.root / path_of("link")).symlink_to(tmp_path / "private")
    os.mkfifo(repo.root / path_of("pipe"))
    assert repo.rules() == ["unreadable", "unreadable"]


def test_attachments_are_scanned_unless_git_ignores_them(repo):
    repo.write(".gitignore", ".env\n")
    for name in (".env", "dump.bin", "README.md"):
        repo.write(f"{SHARED}/{name}", b"\xff\xfe\0 " + token().encode())
    result = repo.json("check")
    assert result["checked"] == 0
    assert [each["path"] for each in result["findings"]] == [f"{SHARED}/README.md", f"{SHARED}/dump.bin"]


def test_a_secret_known_from_one_file_is_hidden_in_another(repo):
    password = "-".join(["Plover", "ledge", "4071"])
    repo.write(PATH, note(f"The staging password is `{password}`."))
    repo.write(path_of("second"), note(f"I typed {password}; see [a](gone.md)."))
    assert password not in repo.lint().out


def test_standard_input(repo):
    assert repo.rules("-", "--stdin-filename", f"{SHARED}/bad.md", stdin=BROKEN) == [
        "invalid-name",
        "invalid-yaml",
    ]
    assert repo.lint("-", stdin=BROKEN).code == 2


def test_diff_writes_nothing_and_fix_stages_nothing(repo):
    repo.write(PATH, BROKEN)
    repo.commit()
    result = repo.lint("--diff")
    assert result.code == 1
    assert '-topic: a: b\n+topic: "a: b"' in result.out
    assert repo.read(PATH) == BROKEN
    assert repo.lint("--fix").code == 0
    assert repo.run("git", "status", "--short").out == f" M {PATH}\n"


def test_a_rename_never_overwrites(repo):
    for name, body in (
        ("2026-03-19-ana-a.md", "one"),
        ("ana-a.md", "two"),
        ("ana-b.md", "three"),
        ("Ana B.txt", "four"),
    ):
        repo.write(f"{SHARED}/{name}", note(body))
    repo.lint("--fix", "--unsafe-fixes")
    files = repo.files()
    assert sorted(files.values()) == sorted(note(body).encode() for body in ("one", "two", "three", "four"))
    assert f"{SHARED}/2026-03-19-ana-b.md" in files
    repo.lint("--fix", "--unsafe-fixes")
    assert repo.files() == files


@posix_only
@pytest.mark.parametrize("commit", [["--all"], [PATH], []])
def test_staged_in_a_plain_git_hook(repo, commit):
    repo.write(PATH, note())
    repo.commit()
    (repo.root / repo.write(".git/hooks/pre-commit", "#!/bin/sh\nlearning-lint check --staged\n")).chmod(
        0o755
    )
    repo.write(PATH, note(token()))
    if not commit:
        repo.git("add", PATH)
        repo.write(PATH, note("Cleaned, but only on disk."))
    assert "error[credential]" in repo.run("git", "commit", "--message", "Leak", *commit).err
    assert repo.git("rev-list", "--count", "HEAD") == "1"


def test_since_checks_what_changed(repo):
    repo.write(path_of("old"), BROKEN)
    repo.branch()
    repo.write(path_of("committed"), note())
    repo.commit()
    repo.write(path_of("untracked"), BROKEN)
    result = repo.json("--since", "main")
    assert result["checked"] == 2
    assert [each["path"] for each in result["findings"]] == [path_of("untracked")]
    assert repo.lint("--since", "nowhere").code == 2


def test_many_files_give_the_same_findings_in_order(repo):
    paths = [repo.write(path_of(f"n{number:03}"), BROKEN) for number in range(320)]
    assert [each["path"] for each in repo.json("check")["findings"]] == paths


def test_a_mistake_in_the_set_up_does_not_read_as_clean(repo):
    repo.write(PATH, note())
    assert repo.lint("--since", "").code == 2
    repo.write(".learning-lint.yml", "folders: {docs/solution: compound}")
    assert "rename it" in repo.lint().err
    (repo.root / ".learning-lint.yml").rename(repo.root / ".learning-lint.yaml")
    assert "docs/solution is configured, but does not exist" in repo.lint().out


@posix_only
def test_a_diff_applies(repo):
    repo.write(PATH, BROKEN.replace("\n", "\r\n").rstrip())
    diff = subprocess.run([COMMAND, "--diff"], cwd=repo.root, capture_output=True).stdout
    assert repo.run("git", "apply", stdin=diff).code == 0
    assert repo.rules() == []


def test_help_as_a_word_and_a_dotted_key_are_understood(repo):
    assert repo.lint("help", "recall").out.startswith("Usage: learning-lint recall")
    repo.write(".learning-lint.yaml", "promotion.target: AGENTS.md")
    assert "indented under `promotion:`" in repo.lint().err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("-", "`-` takes --stdin-filename"),
        (f"- other.md --stdin-filename {PATH}", "no other source"),
        (f"--staged --stdin-filename {PATH}", "no other source"),
        (f"--since main --stdin-filename {PATH}", "no other source"),
        ("--since=", "was given an empty one"),
        ("--diff --format json", "--diff prints a diff, not json"),
        ("--staged --since main", "--staged or --since, not both"),
        ("--fix --staged", "use --diff"),
        (f"--fix --stdin-filename {PATH}", "use --diff"),
        ("--add-ignores --fix", "--add-ignores edits files"),
        ("--add-ignores --staged", "--add-ignores edits files"),
        (f"--add-ignores --stdin-filename {PATH}", "--add-ignores edits files"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(run, flags, said):
    result = run("check", *flags.split())
    assert result.code == 2
    assert said in result.err


def test_a_fix_of_standard_input_can_be_shown(run):
    result = run("check", "--fix", "--diff", "-", "--stdin-filename", PATH, stdin=BROKEN.encode())
    assert result.code == 1
    assert '-topic: a: b\n+topic: "a: b"\n' in result.out
    assert result.err.startswith("Would fix 1. As the files stand: 1 error in 1 learning.")
