import pytest

from tests.hook.events import context, failure, send, tool
from tests.notes import PATH, note

RULE = "rule: Always take the advisory lock first."
CODEX = {"transcript_path": "rollout-1.jsonl"}


def promote(repo, front, *options):
    repo.write("src/a.py", "")
    repo.write(PATH, note(front=f"{RULE}\n{front}"))
    repo.commit()
    assert repo.lint("promote", PATH, "--yes", *options).code == 0


def is_given_at_start(repo, event="SessionStart", **fields):
    return PATH in context(send(repo, event, **fields))


@pytest.mark.parametrize(
    ("target", "fields", "is_given"),
    [
        ("CLAUDE.md", {}, False),
        ("AGENTS.md", {}, True),
        ("CLAUDE.md", CODEX, True),
        ("AGENTS.md", CODEX, False),
        (".claude/rules/locks.md", {}, False),
        ("src/CLAUDE.md", {}, True),
    ],
)
def test_a_rule_that_this_agent_loads_is_not_given_again(repo, target, fields, is_given):
    repo.write("CLAUDE.md", "# Shop\n")
    repo.write("AGENTS.md", "# Shop\n")
    promote(repo, "activation: always", "--to", target)
    assert is_given_at_start(repo, **fields) == is_given


def test_an_imported_file_is_loaded(repo):
    repo.write("CLAUDE.md", "# Shop\n\nSee below.\n\n@AGENTS.md\n")
    repo.write("AGENTS.md", "# Shop\n")
    promote(repo, "activation: always", "--to", "AGENTS.md")
    assert not is_given_at_start(repo)


@pytest.mark.parametrize(("subagent", "is_given"), [("builder", False), ("Explore", True)])
def test_not_every_subagent_loads_the_instructions(repo, subagent, is_given):
    promote(repo, "activation: always")
    assert is_given_at_start(repo, "SubagentStart", agent_id="1", agent_type=subagent) == is_given


def test_a_rule_that_was_taken_out_is_given(repo):
    promote(repo, "activation: always")
    repo.write("CLAUDE.md", "# Shop\n")
    assert is_given_at_start(repo)


def test_a_learning_that_changed_since_is_given(repo):
    promote(repo, "activation: always")
    repo.write(PATH, repo.read(PATH).replace("first", "last"))
    assert is_given_at_start(repo)


def test_a_rule_beyond_the_end_of_what_codex_reads_is_given(repo):
    repo.write("AGENTS.md", "# Shop\n")
    promote(repo, "activation: always")
    repo.write("AGENTS.md", "Some text.\n" * 4000 + repo.read("AGENTS.md"))
    assert is_given_at_start(repo, **CODEX)


def test_a_scoped_rule_loads_with_the_reading_tool_but_not_with_the_shell(repo):
    promote(repo, "applies_to: src/**")
    assert context(tool(repo, "PostToolUse", "Read", "src/a.py")) == ""
    printing = {"tool_name": "Bash", "tool_input": {"command": "cat src/a.py"}}
    assert PATH in context(send(repo, "PostToolUse", "two", **printing))


def test_watches_and_errors_speak_but_a_prompt_does_not(repo):
    promote(repo, "symptoms: database is locked\nwatch_for: backfill(\napplies_when: running a backfill")
    assert context(send(repo, "UserPromptSubmit", prompt="Please run a backfill.")) == ""
    assert PATH in failure(repo, "database is locked")
    assert PATH in context(tool(repo, "PostToolUse", "Write", "src/a.py", content="backfill()"))
