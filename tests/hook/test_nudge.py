import os

import pytest

from tests.hook.events import context, send
from tests.notes import PATH, SHARED, note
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


def reason(project, text):
    project.write("t.jsonl", text)
    return context(send(project, "Stop", transcript_path="t.jsonl")).partition(" in this conversation")[0]


def test_each_prompt_counts_once_however_often_the_agent_stops(project):
    told = [reason(project, chat(claude, prompts)) for prompts in (1, 1, 5, 9, 10)]
    assert told == ["", "", "", "", "The user has typed 10 messages"]


def test_a_transcript_that_shrank_is_counted_afresh(project):
    assert reason(project, chat(claude, 9) + claude.agent("Long. " * 500)) == ""
    assert reason(project, chat(claude, 12)) == "The user has typed 12 messages"


def test_a_missing_transcript_is_no_fault(project):
    assert send(project, "Stop", transcript_path="gone.jsonl") == (0, "", "")


def test_a_thoughts_folder_without_learnings_gets_none(project):
    (project.root / ".learning-lint.yaml").unlink()
    project.write("thoughts/shared/plans/a.md", "")
    assert reason(project, chat(claude, 12)) == ""


@pytest.mark.parametrize(
    ("step", "is_offered"),
    [
        (claude.works("uv run learning-lint distill"), False),
        (claude.tool("Bash", {"command": "learning-lint capture x"}, "The user doesn't want to"), False),
        (claude.works("learning-lint capture x --dry-run"), True),
        (claude.works("learning-lint recall x"), True),
        (claude.agent("learning-lint capture x") + claude.user("<bash-input>ls</bash-input>"), True),
        (claude.edit(f"{SHARED}/data.json"), True),
    ],
    ids=["distilled", "rejected", "only tried", "another command", "only said", "an attachment"],
)
def test_only_a_capture_that_was_made_or_rejected_settles_it(project, step, is_offered):
    assert bool(reason(project, step + chat(claude, 12))) is is_offered


def test_a_capture_settles_it_for_the_rest_of_a_long_conversation(project):
    talk = claude.works("learning-lint capture x") + claude.agent("Long. " * 100_000)
    assert reason(project, talk) == ""
    assert reason(project, talk + chat(claude, 12)) == ""


def test_a_learning_from_before_the_conversation_is_no_capture(project):
    os.utime(project.root / project.write(PATH, note()), (1_000_000, 1_000_000))
    send(project, "SessionStart")
    assert reason(project, struggle(claude)) == "A command failed"


def test_a_learnings_folder_is_enough_for_the_suggestion(project):
    (project.root / ".learning-lint.yaml").unlink()
    project.write(PATH, note())
    assert reason(project, struggle(claude)) == "A command failed"
