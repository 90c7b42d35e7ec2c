import pytest

from tests.hook.events import send
from tests.notes import PATH, note
from tests.transcripts import transcript


def stop(repo, text, **fields):
    repo.write(PATH, note())
    return send(repo, "Stop", transcript_path=str(repo.root / repo.write(".git/t.jsonl", text)), **fields)


def test_a_long_conversation_gets_one_suggestion(repo):
    assert stop(repo, transcript(12), stop_hook_active=True).out == ""
    answer = stop(repo, transcript(12), stop_hook_active=False).json
    assert answer["decision"] == "block" and "use npm here" in answer["reason"]
    assert stop(repo, transcript(13), stop_hook_active=False).out == ""


@pytest.mark.parametrize(
    "text", [transcript(3, tool_results=40), transcript(12, correction="Thanks.")], ids=["short", "no lesson"]
)
def test_others_get_none(repo, text):
    assert stop(repo, text) == (0, "", "")


def test_the_length_is_configurable(repo):
    repo.write(".learning-lint.yaml", "agent: {min_messages: 3}")
    assert stop(repo, transcript(3)).json["decision"] == "block"
