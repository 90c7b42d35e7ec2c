import pytest

from learning_hooks.agents.session import Turn
from learning_hooks.distill.attempts import Attempts, has_failed


def test_a_failure_ends_with_its_new_try_and_not_with_another_command():
    attempts = Attempts()
    attempts.add(Turn("command", "pytest a.py"))
    failure = attempts.add(Turn("error"))
    for command in ("pip install pytest", "ls", "pytest a.py -q"):
        attempts.add(Turn("command", command))
        attempts.add(Turn("output"))
    assert failure.remedy == "pytest a.py -q"
    assert [step.text for step in failure.steps] == ["pip install pytest"]


@pytest.mark.parametrize(
    ("command", "status", "expected"),
    [
        ("make | tail", False, True),
        ("make", None, True),
        ("make", False, False),
        ("cd logs && grep -E 'a|b' old.log | head", False, False),
    ],
)
def test_a_printed_error_counts_only_when_the_status_may_hide_it(command, status, expected):
    assert has_failed(command, "Error: no rule", status) == expected


def run(attempts, text, result="output", kind="command"):
    attempts.add(Turn(kind, text))
    return attempts.add(Turn(result))


def test_a_result_belongs_to_the_call_with_its_id():
    attempts = Attempts()
    turns = [Turn("command", "make", "a"), Turn("command", "pytest", "b"), Turn("error", "", "c")]
    assert [attempts.add(turn) for turn in [*turns, Turn("rejection", "", "a")]] == [None] * 4
    assert attempts.add(Turn("error", "", "a")).command == "make"
    assert attempts.add(Turn("error", "", "a")) is None


def test_of_many_calls_without_a_result_the_earliest_are_forgotten():
    attempts = Attempts()
    for number in range(500):
        attempts.add(Turn("command", f"job {number}", str(number)))
    assert attempts.add(Turn("error", "", "0")) is None
    assert attempts.add(Turn("error", "", "495")).command == "job 495"


def test_tries_that_fail_are_counted_and_an_edit_that_fails_is_no_step():
    attempts = Attempts()
    failure = run(attempts, "make", "error")
    assert run(attempts, "make", "error") is failure
    run(attempts, "a.c", "error", "edit")
    run(attempts, "b.c", "output", "edit")
    assert run(attempts, "cat gone.c", "error").command == "cat gone.c"
    assert run(attempts, "make") is failure
    assert run(attempts, "make") is None
    assert (failure.retries, failure.steps) == (1, [Turn("edit", "b.c")])


def test_one_success_ends_every_failure_that_it_repeats():
    attempts = Attempts()
    first, other, second = (run(attempts, text, "error") for text in ("pytest a.py", "make", "pytest b.py"))
    assert run(attempts, "pytest", "error") is second
    assert run(attempts, "pytest") is first
    assert [failure.remedy for failure in (first, other, second)] == ["pytest", "", "pytest"]


@pytest.mark.parametrize(("retries", "edits", "took_work"), [(0, 1, False), (6, 0, True), (6, 6, True)])
def test_a_failure_took_work_once_it_is_mended_after_many_tries_or_edits(retries, edits, took_work):
    attempts = Attempts()
    for _ in range(1 + retries):
        failure = run(attempts, "make", "error")
    for _ in range(edits):
        run(attempts, "a.c", kind="edit")
    assert not failure.took_work
    run(attempts, "make")
    assert failure.took_work is took_work


def test_a_success_long_after_is_no_remedy():
    attempts = Attempts()
    run(attempts, "make", "error")
    for _ in range(500):
        run(attempts, "a.c", kind="edit")
    assert run(attempts, "make") is None


@pytest.mark.parametrize(
    ("command", "status", "expected"),
    [("make | tail", False, False), ("ls", None, False), ("ls", True, True)],
)
def test_without_a_printed_error_the_status_decides(command, status, expected):
    assert has_failed(command, "done", status) is expected
