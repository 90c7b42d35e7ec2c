import os
import sys

import pytest

from learning_hooks import __version__
from learning_hooks.core.dates import read_day
from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.crash_log import explain_failure, record_crash
from tests.notes import PATH, leaks, note, path_of, token

# A rule with a fault, which quotes a part of the text that is too short to be known for a token.
FAULTY_COMMAND = """
from learning_hooks.check.rules.body import BODY
from learning_hooks.main import main

@BODY.rule("faulty", "error", "It fails.", why="", bad="", good="")
def faulty(subject):
    if "token" in subject.text:
        raise ValueError(f"cannot take {subject.text[-25:]}")
    return ()

main()
"""


def log_of(home):
    return home / ".cache" / "learning-lint" / "crash.log"


@pytest.fixture(params=[0, 400], ids=["alone", "among many"])
def crashed(repo, request):
    for number in range(request.param):
        repo.write(path_of(f"other-{number}"), note())
    repo.write(PATH, note(f"The token is {token()}"))
    return repo.run(sys.executable, "-c", FAULTY_COMMAND)


def test_a_crash_is_not_clean_and_names_the_log_and_the_file(crashed, home):
    assert crashed.code == 2
    assert str(log_of(home)) in crashed.err
    assert f"while checking {PATH}" in crashed.err


def test_the_log_holds_the_version_and_the_traceback_but_no_secret(crashed, home):
    log = log_of(home).read_text(encoding="utf-8")
    assert f"learning-lint {__version__}" in log
    assert "in faulty\n" in log
    assert "ValueError: cannot take •••" in log
    assert not leaks(token(), log + crashed.text)


def test_the_traceback_is_printed_if_the_log_cannot_be_written(repo, home):
    (home / ".cache").write_text("a file in the folder's place")
    repo.write(PATH, note(f"The token is {token()}"))
    assert "in faulty\n" in repo.run(sys.executable, "-c", FAULTY_COMMAND).err


def test_an_expected_failure_is_not_logged(home):
    assert explain_failure(CannotRun("no such file")) == "no such file"
    assert not os.path.exists(log_of(home))


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (PermissionError(13, "Permission denied", "notes/a.md"), "notes/a.md: Permission denied"),
        (OSError(28, "No space left on device"), "No space left on device"),
        (OSError("the disk is gone"), "the disk is gone"),
    ],
)
def test_a_failure_of_the_system_is_told_with_its_file(error, message):
    assert explain_failure(error) == message


def test_a_fault_is_placed_at_our_innermost_line_and_quotes_no_data():
    with pytest.raises(AttributeError) as fault:
        read_day(None)
    fault.value.add_note("while checking a.md")
    line = fault.traceback[-1].lineno + 1
    crash = record_crash(fault.value)
    assert (
        crash.summary == f"AttributeError at {os.path.join('core', 'dates.py')}:{line}, while checking a.md"
    )
    assert crash.trace.endswith("\nAttributeError: •••\nwhile checking a.md\n")
