import pytest

from learning_hooks import __version__
from tests.notes import note


def test_the_version(run):
    assert run("--version") == (0, f"learning-lint {__version__}\n", "")


@pytest.mark.parametrize(
    ("word", "said"),
    [("reviw", '"reviw" is neither a command nor a path; did you mean "review"?'), ("zzzzzz", "zzzzzz")],
)
def test_a_word_that_is_no_command_cannot_run(run, word, said):
    result = run(word)
    assert result.code == 2
    assert said in result.err


@pytest.mark.parametrize("name", ["help", "reviw"])
def test_a_folder_is_checked_whatever_its_name_resembles(repo, run, name):
    repo.write(f"{name}/thoughts/shared/learnings/2026-03-19-ana-retries.md", note())
    assert run(name) == (0, "No problems in 1 learning.\n", "")


def test_a_usage_error_points_to_the_commands_help(run):
    assert run("history").err == "error: Missing argument 'PATH'. See `learning-lint history --help`.\n"


def test_the_end_of_input_at_a_question_is_an_interruption(run):
    assert run("capture", answers=[]).code == 130


@pytest.mark.parametrize(
    ("words", "offered"),
    [("rev", "review"), ("check --select cut-v", "cut-value"), ("explain cut-v", "cut-value")],
)
def test_the_shell_completes_commands_and_rules(run, monkeypatch, words, offered):
    monkeypatch.setenv("_LEARNING_LINT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"learning-lint {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    assert run() == (0, f"plain,{offered}\n", "")
