"""A value that one learning shows to be a secret is printed by no command, wherever it stands bare."""

import json

import pytest

from learning_hooks.cli import terminal
from tests.notes import PATH, SHARED, note, path_of

VALUE = "-".join(["maple", "otter", "quilt", "fjord"])
CACHE, BROKEN = path_of("cache"), path_of("broken")


@pytest.fixture
def repo(repo):
    repo.write(path_of("access"), note(f"The staging password is `{VALUE}`.", topic="Access"))
    repo.write("CLAUDE.md", f"# Shop\n\nStaging takes {VALUE}.\n")
    repo.write(CACHE, note("Always bump the cache version after a deploy.", topic="Cache"))
    repo.branch()
    repo.write(PATH, note(f"Never forget {VALUE} at the console."))
    repo.write(BROKEN, note(f"See [it]({VALUE}.png).", topic=f"Prompt: {VALUE}"))
    repo.write(path_of(VALUE), note("Warm the pool.", topic="Pool"))
    repo.commit(f"Use {VALUE}")
    return repo


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", BROKEN),
        ("check", BROKEN, "--diff"),
        ("summary", "--base", "main"),
        ("promote", CACHE),
        ("promote", PATH, "--dismiss"),
        ("review", "--all", "--format", "json"),
        ("history", PATH),
        ("init", "--diff"),
    ],
    ids=" ".join,
)
def test_it_is_masked(repo, arguments):
    text = repo.lint(*arguments).text
    assert "••••" in text.replace(r"\u2022", "•")
    assert VALUE not in text


def test_it_is_masked_in_a_refusal(repo):
    repo.lint("promote", CACHE, "--yes")
    repo.write("CLAUDE.md", repo.read("CLAUDE.md") + f"  - Then type {VALUE}.\n")
    assert "Then type ••••" in repo.lint("promote", CACHE, "--undo").err


def test_the_write_guard_does_not_quote_it(repo):
    write = {"file_path": str(repo.root / path_of("new")), "content": note(front=f"category: {VALUE}")}
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(repo.root),
        "tool_name": "Write",
        "tool_input": write,
    }
    result = repo.lint("hook", stdin=json.dumps(event))
    assert result.code == 2
    assert VALUE not in result.text


def test_distill_leaves_it_out(repo):
    repo.write(
        "notes.md", f"## Decisions\n\n- We decided to use {VALUE} for the kiosk because it is shared.\n"
    )
    assert "use REDACTED for the kiosk" in repo.lint("distill", "notes.md").out


def test_capture_refuses_it_but_not_a_plain_word_or_an_old_copy(repo):
    before = repo.files()
    result = repo.lint("capture", f"Use {VALUE} for the kiosk.", "--category", "patterns", "--shared")
    assert result.code == 1
    assert VALUE not in result.text
    assert repo.files() == before
    repo.write(path_of("db"), note("Use " + "mysql://app:" + "sunflower@db.example.net/app."))
    assert repo.lint("capture", "Water the sunflower daily.", "--category", "patterns").code == 0
    assert repo.lint("capture", "--confirm", PATH).code == 0


def test_a_redaction_says_where_it_had_to_leave_a_copy(repo):
    repo.write(f"{SHARED}/run.log", f"caf\xe9 {VALUE}".encode("latin-1"))
    result = repo.lint("--fix", "--unsafe-fixes", "--format", "json")
    left = [each["path"] for each in result.json["findings"] if "still in" in each["message"]]
    assert result.code == 1
    assert VALUE not in result.text
    assert sorted(left) == ["CLAUDE.md", path_of("•" * len(VALUE)), f"{SHARED}/run.log"]


@pytest.mark.parametrize(
    ("choice", "environment", "is_terminal", "wanted"),
    [
        ("always", {"NO_COLOR": "1"}, False, True),
        ("never", {"FORCE_COLOR": "1"}, True, False),
        ("auto", {"NO_COLOR": "1", "FORCE_COLOR": "1"}, True, False),
        ("auto", {"FORCE_COLOR": "1"}, False, True),
        ("auto", {"TERM": "xterm"}, True, True),
        ("auto", {"TERM": "xterm"}, False, False),
        ("auto", {"TERM": "dumb"}, True, False),
    ],
)
def test_the_flag_decides_on_colour_then_the_environment_then_the_terminal(
    monkeypatch, choice, environment, is_terminal, wanted
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    assert terminal.wants_colour(choice) is wanted
