"""A write may not repeat a value that only another file labels as a secret."""

import pytest

from tests.hook.events import tool
from tests.notes import PATH, SHARED, note

PASSWORD = "!".join(["Xq7", "pZ3"]) + "#kL9"
SENTENCE = f"Always type {PASSWORD} at the prompt."


@pytest.fixture
def shop(repo):
    repo.write(f"{SHARED}/staging.toml", f'password = "{PASSWORD}"\n')
    return repo


def write(repo, body):
    return tool(repo, "PreToolUse", "Write", PATH, content=note(body))


def test_an_agent_cannot_write_it(shop):
    result = write(shop, SENTENCE)
    assert result.code == 2
    assert "line 8, credential: another file shows this to be a secret" in result.err
    assert PASSWORD not in result.text


def test_capture_reports_it_and_writes_nothing(shop):
    result = shop.json("capture", SENTENCE, "--category", "patterns")
    assert not result["written"]
    assert {finding["rule"] for finding in result["findings"]} == {"credential"}


def test_a_learning_that_holds_it_already_can_be_edited(shop):
    shop.write(PATH, note(SENTENCE))
    assert write(shop, f"{SENTENCE} Then wait.").code == 0


def test_it_passes_where_the_rule_is_off(shop):
    shop.write(".learning-lint.yaml", "rules: {credential: off}")
    assert write(shop, SENTENCE).code == 0
