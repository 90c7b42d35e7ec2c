import shlex

import pytest

from learning_hooks import api
from tests.notes import PATH, note, path_of
from tests.repository import Repository

RULE = "Always cap the importer's retries at three."
STORY = note("The importer broke on Tuesday.", "category: human-nudges")


def test_corrections_recurrence_and_severity_rank_above_links(repo):
    fronts = {
        "zebra": "category: human-nudges",
        "camel": "confirmed: [{date: 2026-04-02, author: bo}]",
        "otter": "severity: high",
        "heron": "",
    }
    bodies = [
        "Always feed it hay before dawn.",
        "Never saddle in rain.",
        "Always filter pond water.",
        "Never ring nestlings.",
    ]
    for (name, front), body in zip(fronts.items(), bodies, strict=True):
        repo.write(path_of(name), note("It broke.", f"{front}\nrule: {body}".strip(), name))
    repo.write(path_of("list"), note(f"[[{path_of('heron')}]]", topic="Links"))
    assert [each.topic for each in api.propose(repo.root).proposals] == list(fronts)


def test_a_deserving_learning_without_a_sentence_is_listed_with_the_command_that_adds_one(repo):
    repo.write(PATH, STORY)
    repo.write(path_of("other"), note("The fonts looked odd.", topic="Fonts"))
    [needed] = repo.json("promote")["needs_rule"]
    assert (needed["path"], needed["reasons"]) == (PATH, ["a person corrected the agent"])
    assert needed["command"] in repo.lint("promote").out
    assert repo.lint(*shlex.split(needed["command"])[1:], "--yes").code == 2
    assert repo.lint(*shlex.split(needed["command"].replace("...", RULE))[1:], "--yes").code == 0
    assert RULE in repo.read(PATH)
    assert RULE in repo.read("CLAUDE.md")
    assert repo.rules() == []
    assert repo.json("promote")["needs_rule"] == []


@pytest.mark.parametrize("flag", ["--rule", "--text"])
@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ("Keep the cap in `src/importer.py:41` at three.", "line number"),
        ("This must be capped at three.", "does not name its subject"),
        ("Never inline web fonts in emails.", "already said in CLAUDE.md:1"),
    ],
)
def test_a_draft_is_checked_like_any_other_rule(repo, flag, draft, reason):
    repo.write(PATH, STORY)
    repo.write("CLAUDE.md", "- Never inline web fonts in emails.\n")
    before, result = repo.files(), repo.lint("promote", PATH, flag, draft, "--yes")
    assert result.code == 1
    assert reason in result.err
    assert repo.files() == before


@pytest.mark.parametrize(
    "file",
    [
        "GEMINI.md",
        "api/AGENTS.md",
        ".cursor/rules/a/b.mdc",
        ".cursorrules",
        ".github/copilot-instructions.md",
        ".github/instructions/a.instructions.md",
    ],
)
def test_already_said_reads_every_agents_files(repo, file):
    repo.write(PATH, note(RULE))
    repo.write(file, f"- {RULE}\n")
    assert [each.reason for each in api.propose(repo.root).skipped] == [f"already said in {file}:1"]


def test_a_rule_much_like_one_that_is_there_is_promoted_only_by_name(repo):
    repo.write(PATH, note("Always purge the edge cache and warm the search index after a deploy to staging."))
    repo.write("CLAUDE.md", "- Purge the edge cache when pricing changes.\n")
    [skipped] = api.propose(repo.root).skipped
    assert skipped.reason.startswith("much like CLAUDE.md:1")
    assert repo.lint("promote", PATH, "--yes").code == 0
    assert "search index" in repo.read("CLAUDE.md")


def test_without_enough_history_nothing_is_promoted_unasked(repo, tmp_path):
    repo.write(PATH, note(RULE))
    repo.commit(), repo.commit()
    repo.git("clone", "--depth", "1", repo.root.as_uri(), str(tmp_path / "shallow"))
    shallow = Repository(tmp_path / "shallow")
    assert "git fetch --unshallow" in shallow.lint("promote", "--yes").out
    assert not shallow.exists("CLAUDE.md")
    assert shallow.lint("promote", PATH, "--yes").code == 0
    assert shallow.exists("CLAUDE.md")


@pytest.mark.parametrize(("pages", "proposed"), [(0, ["skill"]), (40, [])])
def test_steps_that_are_a_small_part_of_a_note_are_not_proposed_as_a_skill(repo, pages, proposed):
    steps = "## Steps\n\n1. Bump the version.\n2. Tag the commit.\n3. Push the tag.\n\n"
    repo.write(PATH, note(f"{steps}## Index\n\n" + "A page about releases.\n\n" * pages))
    assert [each.kind for each in api.propose(repo.root).proposals] == proposed


def test_a_list_of_projects_does_not_say_a_rule_that_names_one_of_them(repo):
    name = "Shop.DistributedLocks.Tests.Harness"
    repo.write("CLAUDE.md", f"- [{name}](tests/{name}) — lock conformance\n")
    repo.write(PATH, note("Do not implement RedLock in `Shop.DistributedLocks.Redis`."))
    assert repo.lint("promote", PATH, "--yes").code == 0


def test_a_rule_is_said_though_its_subject_is_a_link(repo):
    repo.write(
        "CLAUDE.md", "- Always cap the [importer](docs/importer.md)'s [retries](docs/r.md) at three.\n"
    )
    repo.write(PATH, note(RULE))
    assert "already said in CLAUDE.md:1" in repo.lint("promote", PATH).err


def test_a_passage_that_would_not_be_proposed_is_called_a_guess(repo):
    repo.write(PATH, note("Add a test for the importer's retry limit."))
    assert "may not be its lesson" in repo.lint("promote", PATH).out


def test_a_learning_for_one_agent_is_not_given_to_all(repo):
    path = repo.write(path_of("review"), note("Never edit the files under review.", "agent: reviewer"))
    assert repo.json("promote")["skipped"] == [{"path": path, "reason": "only for the agent reviewer"}]
    assert repo.lint("promote", path, "--yes").code == 1
    assert repo.lint("promote", path, "--to", ".claude/agents/reviewer.md", "--yes").code == 0


@pytest.mark.parametrize(("is_stale", "reasons"), [(True, []), (False, ["confirmed 1 time"])])
def test_a_confirmation_is_a_reason_unless_it_closes_a_stale_item(repo, is_stale, reasons):
    repo.write("src/warm.py", "def warm_cache(): pass\n")
    path = repo.write(path_of("timings"), note("The run took 41 minutes, of which `src/warm.py` took 12."))
    repo.commit()
    if is_stale:
        repo.git("rm", "src/warm.py")
        repo.commit()
    repo.lint("review", "--keep", path)
    assert [entry["reasons"][0] for entry in repo.json("promote")["needs_rule"]] == reasons


@pytest.mark.parametrize(("other_lessons", "is_rediscovered"), [(0, True), (6, False)])
def test_a_lesson_split_out_of_a_longer_note_is_no_rediscovery(repo, other_lessons, is_rediscovered):
    body = RULE + "\n\nThe label printer drops its queue after an update." * other_lessons
    repo.write(PATH, note(body, topic="Importer retries"))
    repo.write(
        "thoughts/shared/learnings/2026-04-01-bo-cap.md", note(RULE, "date: 2026-04-01", "Importer retries")
    )
    assert ("rediscovered" in repo.lint("promote", "--format", "json").out) == is_rediscovered
