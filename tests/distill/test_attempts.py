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
