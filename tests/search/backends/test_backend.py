import shlex

import pytest

from learning_hooks.search.backends.agent_fs import AgentFs
from learning_hooks.search.backends.backend import BackendFailed, keep_plain_words
from tests.repository import posix_only


def answer_with(folder, name, **answers):
    """Install a command that logs its calls, and prints the answer for the verb that it is given."""
    folder.mkdir(exist_ok=True)
    cases = "".join(f"*' {word} '*) printf %s {shlex.quote(text)};;\n" for word, text in answers.items())
    (folder / name).write_text(f'#!/bin/sh\necho "$*" >> "$HOME/calls"\ncase " $* " in\n{cases}esac\n')
    (folder / name).chmod(0o755)


def read_calls(home):
    log = home / "calls"
    return log.read_text().splitlines() if log.exists() else []


@pytest.mark.parametrize(
    ("found", "name", "cause"),
    [("agent-fs.cmd", "a.md", "working directory"), ("{}/x.CMD", "a&b.md", "cmd.exe")],
)
def test_a_batch_file_runs_nothing_of_the_repositorys(tmp_path, monkeypatch, found, name, cause):
    monkeypatch.setattr("shutil.which", lambda _: found.format(tmp_path))
    with pytest.raises(BackendFailed, match=cause):
        AgentFs({}, str(tmp_path)).run("write", name)


@pytest.mark.parametrize("limit", [0, -1, "9", None])
def test_a_time_limit_that_makes_no_sense_is_the_usual_one(limit):
    assert AgentFs({"timeoutSeconds": limit}, "").seconds == AgentFs({}, "").seconds


def test_a_time_limit_may_be_under_a_second():
    assert AgentFs({"timeoutSeconds": 0.5}, "").seconds == 0.5


def test_a_query_reaches_a_command_as_plain_words():
    assert keep_plain_words('--limit "a|b" $(größe)') == "limit a b größe"


@posix_only
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("#!/bin/sh\necho out; echo err >&2; exit 1", "err"),
        ("#!/bin/sh\necho out; exit 1", "out"),
        ("#!/bin/sh\nexit 3", "exit 3"),
        ("#!/bin/sh\necho {}", "its answer was not the JSON we expect"),
        ("#!/no/such/shell", "cannot be started: No such file or directory"),
    ],
)
def test_a_failure_says_why(tmp_path, tools, script, message):
    tools.mkdir()
    (tools / "agent-fs").write_text(f"{script}\n")
    (tools / "agent-fs").chmod(0o755)
    with pytest.raises(BackendFailed) as failure:
        AgentFs({}, str(tmp_path)).search("zebra", 1)
    assert str(failure.value) == message
