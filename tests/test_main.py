import os
import subprocess
import sys

import pytest

from learning_hooks import __version__
from tests.notes import PATH, SHARED, leaks, learning, note, token
from tests.repository import COMMAND, posix_only


def test_version_and_help(repo):
    assert repo.lint("--version").out == f"learning-lint {__version__}\n"
    assert "promote" in repo.lint("--help").out


def test_a_misspelt_command_gets_a_suggestion(repo):
    result = repo.lint("promot")
    assert result.code == 2
    assert 'did you mean "promote"' in result.err


def test_a_usage_error_masks_the_argument_that_it_quotes(repo):
    result = repo.lint("check", "--format", token())
    assert result.code == 2
    assert not leaks(token(), result.text)


def test_completion_offers_rule_names(repo):
    env = {
        "_LEARNING_LINT_COMPLETE": "bash_complete",
        "COMP_WORDS": "learning-lint explain hom",
        "COMP_CWORD": "2",
    }
    assert "home-path" in repo.lint(env=env).out


@posix_only
def test_a_closed_pipe_is_quiet_and_is_not_clean(repo):
    repo.write(PATH, note(front="topic: a: b"))
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND], cwd=repo.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_arguments_arrive_as_typed(repo):
    text, rule = "--force rewrites the branch.", "--no-verify must never be used."
    path = repo.json("capture", text, "--category", "patterns", "--rule", rule)["path"]
    assert f"\n{text}\n" in repo.read(path)
    assert learning(repo.read(path)).rule == rule
    assert repo.lint("capture", text, "--catgory", "patterns").code == 2


@posix_only
def test_a_closed_stream_changes_no_exit_code(repo):
    repo.write(PATH, note())
    assert [repo.run("sh", "-c", f"learning-lint {closed}")[::2] for closed in (">&-", "2>&-")] == [
        (0, "")
    ] * 2


@pytest.mark.parametrize("flags", [[], ["--format", "concise"]])
@pytest.mark.parametrize(
    ("hook", "same"),
    [
        ("learning-filename", "--select=name"),
        ("learning-frontmatter", "--select=frontmatter"),
        ("learning-secrets", "--select=secrets,privacy"),
        ("learning-lint-fix", "--fix"),
    ],
)
def test_each_hook_is_check_with_its_flags(repo, hook, same, flags):
    results = []
    for command in ([hook], [COMMAND, "check", same]):
        path = repo.write(f"{SHARED}/Notes.md", note(token(), front="topic: a: b"))
        results.append(repo.run(*command, *flags, path))
    assert results[0] == results[1]
    assert results[0].code == 1


@posix_only
def test_an_old_git_is_named(repo, tmp_path):
    repo.commit()
    (tmp_path / "git").write_text(
        '#!/bin/sh\ncase "$*" in *version) echo git version 2.30.2;; *) exit 129;; esac\n'
    )
    (tmp_path / "git").chmod(0o755)
    result = repo.lint("check", "--since", "main", env={"PATH": str(tmp_path)})
    assert result.code == 2
    assert "git 2.31 or later, and the one on PATH is 2.30.2" in result.err


# Ctrl-C arrives as the learning is opened.
INTERRUPTED = """
import sys
from learning_hooks.main import main
def audit(event, arguments):
    if event == "open" and str(arguments[0]).endswith(".md"):
        raise KeyboardInterrupt
sys.addaudithook(audit)
main()
"""


def test_ctrl_c_ends_a_run_quietly_with_its_usual_code(repo):
    assert repo.run(sys.executable, "-c", INTERRUPTED, repo.write(PATH, note())) == (130, "", "")


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_the_agent_hook_has_help(repo, flag):
    assert repo.lint("hook", flag).out.startswith("Usage: learning-lint hook")


@posix_only
def test_a_failure_that_cannot_be_printed_is_not_clean(repo):
    repo.write(".learning-lint.yaml", "exclude: {")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND], cwd=repo.root, stderr=writer)
    os.close(writer)
    assert done.returncode == 2
