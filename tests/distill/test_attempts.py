import pytest

from learning_hooks.agents.session import Turn
from learning_hooks.distill.attempts import Attempts, has_failed


@pytest.mark.parametrize(
    ("failed", "worked", "is_remedy"),
    [
        ("pytest -x", "cd api && uv run pytest 2>&1 | tail -5", True),
        ("python tools/seed.py", "python3 tools/seed.py", True),
        ("go test ./...", "CGO_ENABLED=0 go test ./...", True),
        ("go test", "go vet", False),
        ("go test ./...", "go vet ./...", False),
        ("npm run lint", "npm run build", False),
        ("pytest a.py", "cat a.py", False),
    ],
)
def test_what_counts_as_the_remedy(failed, worked, is_remedy):
    attempts = Attempts()
    turns = [Turn("command", failed), Turn("error"), Turn("command", worked), Turn("output")]
    assert [attempts.add(turn) for turn in turns][1].remedy == [worked] * is_remedy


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
