import pytest

from tests.notes import PATH, note, path_of

RULE = "Always cap the importer's retries at three."
SKILL = ".claude/skills/retries/SKILL.md"
ELSEWHERE = "another file with `promotion.target` or --to"


def promote(repo, files, *arguments):
    """Return the files that the rule went to, or the reason why it went nowhere."""
    for path, text in ({PATH: note(RULE, "applies_to: src/api/*.py")} | files).items():
        repo.write(path, text)
    result = repo.json("promote", PATH, "--yes", *arguments)
    return result["proposals"][0]["targets"] if result["written"] else result["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("arguments", "files"),
    [
        ([], [".claude/rules/team.md", "AGENTS.md"]),
        (["--scope", "repository"], [".claude/rules/team.md", "AGENTS.md"]),
        (["--scope", "user"], ["~/.claude/rules/retries.md"]),
        (["--as", "skill"], [SKILL]),
        (["--to", "GEMINI.md"], ["GEMINI.md"]),
    ],
)
def test_the_configured_targets_take_only_the_repositorys_rules(repo, arguments, files):
    settings = {".learning-lint.yaml": "promotion: {target: [.claude/rules/team.md, AGENTS.md]}"}
    assert promote(repo, settings, *arguments) == files


def test_a_configured_target_among_the_rule_files_is_shared_by_all_rules(repo):
    promote(repo, {".learning-lint.yaml": "promotion: {target: .claude/rules/team.md}"})
    assert repo.read(".claude/rules/team.md").startswith("## Learned rules\n")
    assert repo.read(".claude/rules/team.md").endswith(f"- For `src/api/*.py`: {RULE}\n")


def test_a_name_that_is_taken_gets_the_next_free_number(repo):
    taken = {".claude/rules/retries.md": "- Mine.\n", ".claude/rules/retries-2.md": b"\xff"}
    assert promote(repo, taken) == [".claude/rules/retries-3.md"]


def test_a_scoped_rule_goes_to_the_nearest_file_above_its_scope(repo):
    files = dict.fromkeys(["AGENTS.md", "src/AGENTS.md", "web/AGENTS.md"], "# Shop\n")
    assert promote(repo, files | {".learning-lint.yaml": "promotion: {agents: [codex]}"}) == ["src/AGENTS.md"]


def test_a_skill_has_no_place_in_a_checkout_alone(repo):
    repo.write(PATH, note(RULE))
    result = repo.lint("promote", PATH, "--as", "skill", "--scope", "checkout")
    assert (result.code, result.err) == (
        2,
        "a skill has no place that is local to a checkout; use --as rule, or another scope",
    )


def test_a_skill_never_goes_into_a_persons(repo):
    reason = promote(repo, {SKILL: "# Mine\n"}, "--to", SKILL, "--force")
    assert reason == f"{SKILL} already exists, and a skill needs a file of its own"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (
            {"CLAUDE.md": "<!-- Generated from docs/a.md -->\n", "docs/a.md": "# A\n"},
            f"CLAUDE.md is generated from docs/a.md; name that or {ELSEWHERE}",
        ),
        (
            {".gitignore": "CLAUDE.md\n"},
            f"git ignores CLAUDE.md, so nobody else would get the rule; name {ELSEWHERE},"
            " or the team's agents with `promotion.agents`",
        ),
    ],
)
def test_force_puts_a_rule_where_it_may_be_lost(repo, files, reason):
    assert promote(repo, files, "--to", "CLAUDE.md") == reason
    assert promote(repo, files, "--to", "CLAUDE.md", "--force") == ["CLAUDE.md"]


def test_a_checkouts_own_file_may_be_ignored(repo):
    assert promote(repo, {".gitignore": "CLAUDE.local.md\n"}, "--scope", "checkout") == ["CLAUDE.local.md"]


def test_a_page_that_no_agent_loads_was_a_persons_choice(repo):
    promote(repo, {"CLAUDE.md": "# Shop\n"}, "--to", "docs/rules.md")
    assert repo.lint("promote", PATH).out == f"Nothing to do: {PATH} is already promoted to docs/rules.md.\n"


@pytest.mark.parametrize(
    ("file", "gap"), [(".prettierrc", "\n"), ("prettier.config.js", "\n"), ("pretty.js", "")]
)
def test_a_rule_is_laid_out_as_prettier_would_if_that_is_in_use(repo, file, gap):
    promote(repo, {file: "", PATH: note(RULE)})
    assert repo.read("CLAUDE.md").endswith(f"-->\n{gap}- {RULE}\n")


def test_a_rule_may_not_push_another_past_what_an_agent_reads(repo):
    promote(repo, {"AGENTS.md": "# Zoo\n", PATH: note(RULE)})
    filled = repo.read("AGENTS.md").replace("Zoo", "Zoo" + "o" * (32_768 - len(repo.read("AGENTS.md"))))
    repo.write("AGENTS.md", filled)
    placed_above = repo.write(path_of("weights"), note("Always use grams.", topic="Weights"))
    [skipped] = repo.json("promote", placed_above, "--yes", "--rule", "Use grams.")["skipped"]
    assert skipped["reason"] == (
        "Codex stops reading AGENTS.md after 32,768 bytes, and the rule would push another past that;"
        " shorten the file"
    )
    assert repo.read("AGENTS.md") == filled
