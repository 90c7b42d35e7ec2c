import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.triggers.reach import Reach
from tests.notes import PATH, learning, note


@pytest.mark.parametrize(
    ("flag", "value", "said"),
    [
        ("--applies-to", "src/pay.py#refund", "`src/pay.py#refund` covers lines 2-3."),
        ("--applies-to", "src/p*.py", "`src/p*.py` selects 1 file."),
        ("--applies-to", "src/**", "Too wide: `src/**` selects 13 of 13 files"),
        ("--applies-to", "src/pay.py#refnud", "did you mean `src/pay.py#refund`?"),
        ("--watch-for", "eval(", "`eval(` is in 1 file today, such as src/pay.py."),
        ("--watch-for", "exec(", "`exec(` is in no file today"),
        ("--watch-for", "def ", "Too wide: `def ` is in 13 of 13 such files"),
        ("--watch-command", "npm install", "held once before it runs `npm install`.\n"),
        ("--watch-command", "git", "every use of the program"),
        ("--symptom", "Error: exit code 1", "Too wide: `Error: exit code 1` is in most failures"),
    ],
)
def test_capture_says_what_a_trigger_matches_today(repo, flag, value, said):
    repo.write("src/pay.py", "import os\ndef refund():\n    eval(a)\n")
    for number in range(12):
        repo.write(f"src/m{number}.py", "def retrieval(): ...\n")
    done = repo.lint("capture", "Refunds keep their tax rate.", "--category", "patterns", flag, value)
    assert done.code == 0
    assert said in done.out


def test_an_anchor_typed_in_a_subfolder_is_read_from_the_top(repo):
    repo.write("src/pay.py", "def refund(): ...\n")
    flags = ["--category", "patterns", "--applies-to", "pay.py#refund"]
    assert "`src/pay.py#refund` covers" in repo.lint("capture", "Refund once.", *flags, cwd="src").out


def describe(root, front):
    return list(Reach(Repository(str(root)), learning(note(front=front))).describe_triggers())


def test_a_trigger_that_selects_nothing_or_is_narrow_enough_gets_no_advice(repo):
    repo.write("src/pay.py", "eval(a)\n")
    repo.write("lib/old.py", "eval(a)\n")
    repo.write(PATH, note("eval(a)"))
    front = "applies_to: [src/**, '!lib/**', web/**, src/pay.py#void]\nwatch_for: eval(\n"
    assert describe(repo.root, front + "watch_command: --force\nsymptoms: Error in the till") == [
        "`src/**` selects 1 file.",
        "`eval(` is in 1 file today, such as src/pay.py.",
        "An agent is held once before it runs `--force`.",
    ]


@pytest.mark.parametrize(("others", "is_too_wide"), [(19, True), (20, False)])
def test_a_trigger_is_too_wide_if_it_is_in_most_files(repo, others, is_too_wide):
    for number in range(20):
        repo.write(f"src/m{number}.py", "eval(a)\n")
    for number in range(others):
        repo.write(f"lib/m{number}.py", "")
    repo.write(PATH, note())
    lines = describe(repo.root, "applies_to: src/**\nwatch_for: eval(")
    assert [line.startswith("Too wide") for line in lines] == [is_too_wide] * 2


def test_a_watched_text_is_measured_against_the_files_of_its_kind(repo):
    for number in range(20):
        repo.write(f"m{number}.py", "eval(a)\n")
        repo.write(f"m{number}.css", "")
    [line] = describe(repo.root, "watch_for: eval(")
    assert line.startswith("Too wide: `eval(` is in 20 of 20 such files")


def test_outside_git_nothing_is_said_of_a_watched_text(tmp_path):
    assert describe(tmp_path, "watch_for: eval(") == []
