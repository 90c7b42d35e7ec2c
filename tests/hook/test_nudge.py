import os

import pytest

from tests.hook.events import context, send
from tests.notes import PATH, note
from tests.transcripts import AGENTS, chat, claude, codex, lines, struggle


@pytest.fixture(autouse=True)
def _configured(repo):
    repo.write(".learning-lint.yaml", "agent: {min_messages: 4}")


def stop(repo, text, **fields):
    return send(repo, "Stop", transcript_path=str(repo.root / repo.write(".git/t.jsonl", text)), **fields)


def test_a_long_conversation_gets_one_suggestion_that_quotes_nothing(repo):
    assert [context(stop(repo, chat(claude, prompts))) for prompts in (2, 3, 3)] == ["", "", ""]
    assert stop(repo, chat(claude, 4), stop_hook_active=True).out == ""
    text = context(stop(repo, chat(claude, 4)))
    assert "4 messages" in text
    assert "button" not in text
    assert stop(repo, chat(claude, 9)).out == ""


def test_codex_is_asked_to_go_on(repo):
    assert stop(repo, struggle(codex), turn_id="1").json["decision"] == "block"


def test_a_failure_that_took_work_may_span_turns(repo):
    talk = struggle(claude)
    assert stop(repo, "".join(talk.splitlines(keepends=True)[:6])).out == ""
    assert "took some work" in context(stop(repo, talk))


@pytest.mark.parametrize(**AGENTS)
@pytest.mark.parametrize("what", ["quick fix", "never mended", "captured", "written"])
def test_others_get_none(repo, by, what):
    talk = {
        "quick fix": by.fails("make") + by.edit() + by.works("make"),
        "never mended": (by.fails("make") + by.edit()) * 6,
        "captured": by.works("cd . && learning-lint capture - <<'EOF'\nA.\nEOF") + chat(by, 5),
        "written": struggle(by) + by.edit(PATH),
    }[what]
    assert stop(repo, talk) == (0, "", "")


def test_a_refused_or_merely_mentioned_capture_is_none(repo):
    talk = claude.fails("learning-lint capture x") + claude.works("grep 'learning-lint capture' README.md")
    assert context(stop(repo, talk + chat(claude, 4)))


@pytest.mark.parametrize("is_pulled", [False, True])
def test_a_learning_written_elsewhere_counts_unless_it_was_pulled(repo, is_pulled):
    send(repo, "SessionStart")
    file = repo.root / repo.write(PATH, note())
    os.utime(file, (file.stat().st_mtime + 5,) * 2)
    if is_pulled:
        repo.commit()
    assert bool(context(stop(repo, chat(claude, 4)))) == is_pulled


@pytest.mark.parametrize(
    ("entry_point", "is_offered"),
    [("cli", True), ("claude-vscode", True), ("sdk-cli", False), ("sdk-py", False)],
)
def test_a_scripted_run_of_claude_code_gets_none(repo, monkeypatch, entry_point, is_offered):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", entry_point)
    assert bool(stop(repo, claude.user("Go.", entrypoint="sdk-cli") + chat(claude, 4)).out) == is_offered


def test_the_transcript_alone_can_show_a_scripted_run(repo):
    assert stop(repo, claude.user("Go.", entrypoint="sdk-ts") + chat(claude, 4)).out == ""


@pytest.mark.parametrize(("source", "is_offered"), [("cli", True), ("vscode", True), ("exec", False)])
def test_a_scripted_run_of_codex_gets_none(repo, source, is_offered):
    opening = lines({"type": "session_meta", "payload": {"source": source}})
    assert bool(stop(repo, opening + struggle(codex), turn_id="1").out) == is_offered
