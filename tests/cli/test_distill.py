import json
import os

import frontmatter
import pytest

from tests.notes import PATH, note, token
from tests.transcripts import AGENTS, chat, claude, struggle

UUID = "0b9c1d2e-3f40-4a5b-8c6d-7e8f90a1b2c3"
REMEMBER = claude.user("Thanks.\nremember: use pnpm here, since the lock file is pnpm's")


def saved(repo, text):
    return repo.write(".git/talk.jsonl", text)


def test_nothing_to_distill_is_exit_0_and_a_wrong_source_is_not(repo):
    sources = ([], ["missing.jsonl"], [UUID], [saved(repo, '{"role": "user"}')])
    assert [repo.lint("distill", *source).code for source in sources] == [0, 2, 2, 2]


@pytest.mark.parametrize(**AGENTS)
def test_the_evidence_of_a_conversation(repo, by):
    repo.write(PATH, note("Close each database connection.", topic="Locked database"))
    talk = by.user("No, use pnpm.") + by.fails("grep x y") + struggle(by) + by.agent("A fixture leaked.")
    result = repo.json("distill", saved(repo, talk))
    prompt, failure, conclusion, learning = (tuple(each.values()) for each in result["evidence"])
    assert (prompt, conclusion) == (("prompt", "No, use pnpm."), ("conclusion", "A fixture leaked."))
    for part in ("$ pytest", "database is locked", "edited conftest.py; make db", "worked: uv run pytest"):
        assert part in failure[1]
    assert learning == ("learning", f"Locked database ({PATH})") and result["candidates"] == []


def test_a_long_conversation_is_cut_to_size_and_redacted(repo):
    repo.write(".learning-lint.yaml", "distill: {look_for: [flaky tests], ignore: []}")
    talk = "".join(
        claude.user(f"Step {number}: {token(number)}\n" + "more\n" * 300)
        + claude.fails(f"KEY={token(number)} make part{number}", "log " * 200)
        + claude.agent(f"Finished {number}. " + "word " * 300)
        for number in range(40)
    )
    text = repo.lint("distill", saved(repo, claude.user("Keep it short.") + talk)).out
    assert 15_000 < len(text) <= 20_000 and "ghp_" not in text
    assert "Finished 39" in text and "Keep it short." in text and "no room for" in text
    assert "Look for: flaky tests." in text and "Ignore" not in text


def test_a_candidate_is_written_only_when_accepted_and_then_covered(repo):
    talk = saved(repo, chat(claude, 2) + REMEMBER)
    [candidate] = repo.json("distill", talk)["candidates"]
    assert (candidate["category"], candidate["covered_by"], repo.files()) == ("human-nudges", None, {})
    path = repo.json("distill", talk, "--accept", "1", "--shared")["candidates"][0]["written"]
    assert "pnpm" in repo.read(path) and repo.rules() == []
    assert repo.json("distill", talk, "--yes", "--author", "bo")["candidates"][0]["covered_by"] == path
    assert frontmatter.load(repo.root / path)["confirmed"][0]["author"] == "bo"


def test_a_declined_candidate_stays_declined(repo):
    assert "Declined" in repo.lint("distill", saved(repo, REMEMBER), "--decline", "1").out
    assert repo.json("distill", saved(repo, chat(claude, 1) + REMEMBER), "--yes")["candidates"] == []
    assert repo.files() == {}


def test_the_named_conversation_beats_the_latest(repo, home):
    for name, modified in (("mine", 1), ("later", 2)):
        path = home / f".claude/projects/shop/{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(claude.start(repo.root) + claude.user(name))
        os.utime(path, (modified, modified))
    ways = (["--session", "mine"], ["mine"], ["--session", ""])
    found = [repo.json("distill", *way, env={"CLAUDE_CODE_PROJECT_DIR_NAME": "shop"}) for way in ways]
    assert [each["evidence"][0]["text"] for each in found] == ["mine", "mine", "later"]


def test_the_latest_scaffolding_conversation_and_its_queue(repo):
    folder = f".scaffolding/conversations/{UUID}"
    repo.write(f"{folder}/specs/design.md", "## Decisions\n\n- We chose SQLite.\n<!-- - Push to main -->\n")
    repo.write(f"{folder}/agent-memory/context.md", "The watcher ignores links.\n")
    lessons = ("Always pin the base image by digest.", "Never run the zebra importer twice in one hour.")
    lines = [json.dumps({"content": text}) + "\n" for text in lessons] + [
        '{"kind": "breadcrumb"}\n',
        "not JSON",
    ]
    queue = repo.write(".scaffolding/.ingest-queue", "".join(lines))
    result = repo.json("distill")
    assert [each["text"] for each in result["candidates"]] == ["We chose SQLite.", *lessons]
    assert result["evidence"] == [{"kind": "note", "text": "The watcher ignores links."}]
    repo.lint("distill", UUID, "--accept", "2", "--decline", "3")
    assert repo.read(queue) == "".join(lines[2:]) and repo.json("check")["checked"] == 1


def test_candidates_are_listed_whole_and_within_the_limit(repo):
    entries = [f"- Keep {'everything ' * 900}", *(f"- Use store {each} {'word ' * 90}" for each in range(60))]
    source = repo.write("design.md", "## Decisions\n\n" + "\n".join(entries))
    result = repo.json("distill", source)
    assert result["candidates"][0]["text"].startswith("Use store 0") and result["left_out"] > 30
    assert len(repo.lint("distill", source).out) <= 20_000
