import json
import os

import frontmatter
import pytest

from tests.notes import PATH, note, token
from tests.transcripts import AGENTS, chat, claude, lines, struggle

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
    talk = by.user("No, use pnpm.") + by.fails("grep x y", "") + struggle(by) + by.agent("A fixture leaked.")
    result = repo.json("distill", saved(repo, talk))
    prompt, failure, conclusion, learning = (tuple(each.values()) for each in result["evidence"])
    assert prompt == ("prompt", "No, use pnpm.")
    assert conclusion == ("conclusion", "A fixture leaked.")
    for part in ("$ pytest", "database is locked", "edited conftest.py; make db", "worked: uv run pytest"):
        assert part in failure[1]
    assert learning == ("learning", f"Locked database ({PATH})")
    assert result["candidates"] == []


def test_a_long_conversation_is_cut_to_size_and_redacted(repo):
    repo.write(".learning-lint.yaml", "distill: {look_for: [flaky tests], ignore: []}")
    talk = "".join(
        claude.user(f"Step {number}: {token(number)}\n" + "more\n" * 300)
        + claude.fails(f"KEY={token(number)} make part{number}", "log " * 200)
        + claude.agent(f"Finished {number}. " + "word " * 300)
        for number in range(40)
    )
    text = repo.lint("distill", saved(repo, claude.user("Keep it short.") + talk)).out
    assert 15_000 < len(text) <= 20_000
    assert "ghp_" not in text
    assert "Finished 39" in text
    assert "Keep it short." in text
    assert "no room for" in text
    assert "Look for: flaky tests." in text
    assert "Ignore" not in text


def test_remarks_that_only_announce_are_left_out(repo):
    talk = claude.user("Mend it.") + claude.agent("Now let me look at the tests.") + claude.fails("make")
    talk += claude.agent("The fixture leaks a connection. Let me close it:") + claude.edit()
    talk += claude.agent("Good, that file is in place.") + claude.works("make")
    evidence = repo.json("distill", saved(repo, talk))["evidence"]
    remarks = [part["text"] for part in evidence if part["kind"] == "remark"]
    assert remarks == ["The fixture leaks a connection."]


def test_each_error_is_kept_however_much_else_was_said(repo):
    names = [first + second for first in "abcde" for second in "abcdefgh"]
    talk = "".join(
        claude.user(f"Part {name}. " + "more words " * 200)
        + claude.fails(f"make {name}", "a line\n" * 2000 + f"KeyError: '{name}'\n" + "a line\n" * 2000)
        for name in names
    )
    talk += claude.fails("make aa", "OSError: disk full") + claude.fails("sed -i x", "Blocked by a rule")
    text = repo.lint("distill", saved(repo, talk)).out
    errors = [*(f"KeyError: '{name}'" for name in names), "OSError: disk full", "Blocked by a rule"]
    assert [error for error in errors if error not in text] == []


def test_a_candidate_is_written_only_when_accepted_and_only_once(repo):
    talk = saved(repo, chat(claude, 2) + REMEMBER)
    [candidate] = repo.json("distill", talk)["candidates"]
    assert candidate["category"] == "human-nudges"
    assert candidate["covered_by"] is None
    assert repo.files() == {}
    path = repo.json("distill", talk, "--accept", "1", "--shared")["candidates"][0]["written"]
    assert "pnpm" in repo.read(path)
    files = repo.files()
    assert repo.json("distill", talk, "--yes", "--author", "bo")["candidates"][0]["written"] == path
    assert repo.files() == files


def queue_up(repo, *entries):
    repo.write(f".scaffolding/conversations/{UUID}/specs/design.md", "")
    return repo.write(".scaffolding/.ingest-queue", lines(*entries))


@pytest.mark.parametrize(
    "correction",
    [
        "Always use npm, never pnpm, to install packages.",
        "Always use pnpm, never npm, to install no packages.",
    ],
)
def test_likeness_confirms_nothing(repo, correction):
    learning = note("Always use pnpm, never npm, to install packages.", topic="Use pnpm, not npm")
    repo.write(PATH, learning)
    queue = queue_up(repo, {"content": correction})
    [candidate] = repo.json("distill", UUID, "--yes")["candidates"]
    assert candidate["covered_by"] == PATH
    assert repo.read(PATH) == learning
    assert correction in repo.read(candidate["written"])
    assert repo.read(queue) == ""


def test_lines_that_differ_only_in_punctuation_are_two_candidates(repo):
    queue = queue_up(repo, {"content": "Retry while tries < 3."}, {"content": "Retry while tries > 3."})
    repo.lint("distill", UUID, "--decline", "1")
    assert repo.read(queue) == lines({"content": "Retry while tries > 3."})
    assert len(repo.json("distill", UUID)["candidates"]) == 1


def test_a_line_that_cannot_be_stored_stays_in_the_queue(repo):
    refused = {"content": "Keep both.\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other"}
    queue = queue_up(repo, refused, {"content": "Pin the base image."})
    assert repo.lint("distill", UUID, "--yes").code == 1
    assert repo.read(queue) == lines(refused)


def test_a_queue_line_says_whom_it_is_for(repo):
    queue_up(
        repo,
        {"content": "Pin the base image.", "target_tier": "shared", "tags": ["docker"]},
        {"content": "Only comment on generated files.", "target_tier": "agent:reviewer"},
    )
    for_team, for_agent = (each["written"] for each in repo.json("distill", UUID, "--yes")["candidates"])
    assert for_team.startswith("thoughts/shared/")
    assert frontmatter.load(repo.root / for_team)["tags"] == ["docker"]
    assert for_agent.startswith("thoughts/ana/")
    assert frontmatter.load(repo.root / for_agent)["agent"] == "reviewer"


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
    ways = (["--session", "mine"], ["mine"], ["--session", ""], ["--session"])
    found = [repo.json("distill", *way, env={"CLAUDE_CODE_PROJECT_DIR_NAME": "shop"}) for way in ways]
    assert [each["evidence"][0]["text"] for each in found] == ["mine", "mine", "later", "later"]


def test_the_latest_scaffolding_conversation_and_its_queue(repo):
    folder = f".scaffolding/conversations/{UUID}"
    repo.write(f"{folder}/specs/design.md", "## Decisions\n\n- We chose SQLite.\n<!-- - Push to main -->\n")
    repo.write(f"{folder}/agent-memory/context.md", "The watcher ignores links.\n")
    lessons = ("Always pin the base image by digest.", "Never run the zebra importer twice in one hour.")
    entries = [json.dumps({"content": text}) + "\n" for text in lessons] + [
        '{"kind": "breadcrumb"}\n',
        "not JSON",
    ]
    queue = repo.write(".scaffolding/.ingest-queue", "".join(entries))
    result = repo.json("distill")
    assert [each["text"] for each in result["candidates"]] == ["We chose SQLite.", *lessons]
    assert result["evidence"] == [{"kind": "note", "text": "The watcher ignores links."}]
    repo.lint("distill", UUID, "--accept", "2", "--decline", "3")
    assert repo.read(queue) == "".join(entries[2:])
    assert repo.json("check")["checked"] == 1


def test_candidates_are_listed_whole_and_within_the_limit(repo):
    entries = [f"- Keep {'everything ' * 900}", *(f"- Use store {each} {'word ' * 90}" for each in range(60))]
    source = repo.write("design.md", "## Decisions\n\n" + "\n".join(entries))
    result = repo.json("distill", source)
    assert result["candidates"][0]["text"].startswith("Use store 0")
    assert result["left_out"] > 30
    assert len(repo.lint("distill", source).out) <= 20_000


PNPM = "Always use pnpm, never npm, to install packages."


def test_without_candidates_there_is_nothing_to_accept(repo, run):
    assert run("distill", "--yes") == (0, "This project has no conversation to distill.\n", "")
    queue_up(repo)
    assert run("distill", UUID) == (0, "Nothing to distill.\n", "")
    for flag in ("--accept", "--decline"):
        assert "There are no candidates." in run("distill", UUID, flag, "1").err


def test_a_candidate_is_listed_with_whom_it_is_for_and_what_it_resembles(repo, run):
    repo.write(PATH, note(PNPM, topic="Use pnpm, not npm"))
    queue_up(
        repo,
        {"content": PNPM, "target_tier": "shared"},
        {"content": "Only comment on generated files.", "target_tier": "agent:reviewer"},
    )
    first, second, closing = run("distill", UUID).out.partition("Candidates:\n\n")[2].split("\n\n")
    assert first.startswith(f"1. {PNPM}\n   - ")
    assert first.endswith(f"; for the team\n   - compare with {PATH}, which may say the same or the opposite")
    assert second.endswith("; for the agent reviewer")
    assert closing == "Nothing was written. --accept NUMBERS captures some candidates, and --yes all.\n"


def test_on_a_terminal_each_candidate_is_decided_and_only_a_skipped_one_stays(repo, run):
    repo.write(PATH, note(PNPM, topic="Use pnpm, not npm"))
    texts = [PNPM, "Pin the base image.", "Warm the otter cache.", "Feed the zebras first."]
    queue_up(repo, *({"content": text} for text in texts))
    result = run("distill", UUID, answers=["c", "a", "d", "s"])
    assert result.code == 0
    assert f"   Confirmed {PATH}\n" in result.out
    assert len(frontmatter.loads(repo.read(PATH))["confirmed"]) == 1
    written = [path for path in repo.files() if path.startswith("thoughts/ana/")]
    assert [path.endswith("-pin-the-base-image.md") for path in written] == [True]
    assert [each["text"] for each in run("distill", UUID, "--format", "json").json["candidates"]] == texts[3:]


def test_only_the_candidates_that_were_decided_are_printed(repo, run):
    queue_up(repo, {"content": "Pin the base image."}, {"content": "Warm the otter cache."})
    first, _, *rest = run("distill", UUID, "--decline", "2").out.splitlines()
    assert first == "2. Warm the otter cache."
    assert rest == ["", "   Declined", ""]
