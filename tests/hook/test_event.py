import pytest

from tests.hook.events import send, tool
from tests.notes import PATH, note
from tests.transcripts import chat, claude


def test_where_no_learnings_are_kept_it_says_and_writes_nothing(repo, home, tmp_path):
    (tmp_path / "t.jsonl").write_text(chat(claude, 12))
    before = sorted([*repo.root.rglob("*"), *home.rglob("*")])
    results = [
        send(repo, "SessionStart"),
        send(repo, "Stop", transcript_path=str(tmp_path / "t.jsonl")),
        repo.lint("hook", stdin="{"),
    ]
    results += [tool(repo, name, "Write", "a.md", content="x") for name in ("PreToolUse", "PostToolUse")]
    assert set(results) == {(0, "", "")}
    assert sorted([*repo.root.rglob("*"), *home.rglob("*")]) == before


@pytest.mark.parametrize(
    "stdin", ["", "[1]", b"\xff", "[" * 100_000, '{"tool_name": "Write", "tool_input": 3}'], ids=range(5)
)
def test_malformed_input_never_blocks_and_shows_in_status(repo, stdin):
    repo.write(PATH, note())
    assert repo.lint("hook", "--anything", stdin=stdin) == (0, "", "")
    assert "not the JSON" in repo.json("status")["hook_fault"]


def test_bad_configuration_never_blocks_and_shows_in_status(repo):
    repo.write(".learning-lint.yaml", "exlude: []")
    assert tool(repo, "PreToolUse", "Write", PATH, content="bad").code == 0
    assert "agent hook is failing" in repo.lint("status").err
