import pytest

from learning_hooks.agents.digests import digest_learning, digest_rule
from learning_hooks.agents.markers import Marker
from tests.hook.events import context, failure, send, tool
from tests.notes import PATH, learning, note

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


def write_promoted(project, target, above="", front="applies_to: src/**", item="- Lock first.\n"):
    text = note(front=f"{front}\npromoted_to: [gone.md, README.md, {target}]")
    project.write(PATH, text)
    project.write("README.md", "# Shop\n")
    project.write(
        target, f"{above}{Marker(PATH, digest_learning(learning(text)), digest_rule(item))}\n{item}"
    )


@pytest.mark.parametrize(
    ("target", "above", "is_given"),
    [
        ("src/CLAUDE.md", "", False),
        ("lib/CLAUDE.md", "", True),
        ("CLAUDE.local.md", "", False),
        (".claude/rules/a.md", "---\ndescription: Locks\n---\n", False),
        (".claude/rules/a.md", "---\npaths: src/**\n---\n", False),
        (".claude/rules/a.md", "---\ndescription: src/**\npaths: [lib/**]\n---\n", True),
    ],
)
def test_a_read_loads_the_rules_for_that_file_alone(project, target, above, is_given):
    write_promoted(project, target, above)
    assert (PATH in context(tool(project, "PostToolUse", "Read", "src/a.py"))) is is_given


def test_a_marker_without_its_rule_says_nothing(project):
    write_promoted(project, "CLAUDE.md", front="activation: always", item="")
    assert is_given_at_start(project)


def test_claude_code_reads_past_the_end_of_what_codex_reads(project):
    write_promoted(project, "AGENTS.md", "Some text.\n" * 4000, "activation: always")
    assert not is_given_at_start(project)


def test_codex_follows_no_import(project):
    project.write("AGENTS.md", "@rules.md\n")
    write_promoted(project, "rules.md", front="activation: always")
    assert is_given_at_start(project, **CODEX)


@pytest.mark.parametrize("front", ["applies_to: src/**", "applies_to: src/a.py#lock"])
def test_an_edit_repeats_a_loaded_rule_though_a_read_does_not(project, front):
    project.write("src/a.py", "lock = 2\n")
    write_promoted(project, "CLAUDE.md", front=front)
    assert context(tool(project, "PostToolUse", "Read", "src/a.py")) == ""
    assert PATH in context(tool(project, "PostToolUse", "Edit", "src/a.py", old_string="1", new_string="2"))


def test_a_command_is_held_despite_a_loaded_rule(project):
    write_promoted(project, "CLAUDE.md", front="watch_command: npm install")
    assert send(project, "PreToolUse", tool_name="Bash", tool_input={"command": "npm install"}).code == 2
