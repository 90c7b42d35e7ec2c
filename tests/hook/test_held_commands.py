import pytest

from tests.hook.events import send
from tests.notes import PATH, note, path_of

LESSON = "Install with pnpm, or the lock file is rewritten."


@pytest.fixture
def shop(repo):
    repo.write(PATH, note(front=f"watch_command: npm install\nrule: {LESSON}"))
    return repo


def run(repo, command, session="one", **fields):
    return send(repo, "PreToolUse", session, tool_name="Bash", tool_input={"command": command}, **fields)


def test_a_command_is_held_once_in_a_conversation(shop):
    held = run(shop, "cd web && npm install")
    assert held.code == 2
    assert LESSON in held.err
    assert run(shop, "cd web && npm install") == (0, "", "")
    assert run(shop, "npm install react") == (0, "", "")
    assert run(shop, "npm install", session="two").code == 2


def test_codex_is_denied_in_its_own_form_and_never_allowed(shop):
    decision = run(shop, "npm install", turn_id="1").json["hookSpecificOutput"]
    assert decision["permissionDecision"] == "deny"
    assert LESSON in decision["permissionDecisionReason"]
    assert run(shop, "npm install", turn_id="1") == (0, "", "")


def test_another_command_gets_no_answer(shop):
    assert run(shop, "pnpm install") == (0, "", "")


def test_the_same_command_passes_however_many_learnings_warn_of_it(shop):
    for number in range(5):
        shop.write(
            path_of(f"npm-{number}"), note(front=f"watch_command: npm\nrule: {'Use pnpm here. ' * 33}")
        )
    assert run(shop, "npm install").code == 2
    assert run(shop, "npm install").code == 0


@pytest.mark.parametrize("front", ["activation: manual", "status: superseded", "agent: reviewer"])
def test_a_learning_that_may_not_speak_holds_nothing(repo, front):
    repo.write(PATH, note(front=f"watch_command: npm install\n{front}"))
    assert run(repo, "npm install").code == 0
