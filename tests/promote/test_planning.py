import re

import frontmatter
import pytest

from learning_hooks import api
from learning_hooks.core.locations import HOOK_PATTERN
from tests.notes import PATH, note, path_of
from tests.repository import posix_only

RULE = "Always cap the importer's retries at three."
STEPS = "## Steps\n\n1. Run `awk '{print $2}' ports`.\n2. Tag the commit.\n3. Push the tag."
NOTES = {
    "rule": note(RULE),
    "scoped-rule": note(RULE, "applies_to: 'src/*.{py,pyi}'"),
    "skill": note(STEPS, "type: workflow"),
}
SHARED_SKILL = ".agents/skills/retries/SKILL.md"
OWN_FILES = {
    "claude": ["CLAUDE.md", ".claude/rules/retries.md", ".claude/skills/retries/SKILL.md"],
    "codex": ["AGENTS.md", "AGENTS.md", SHARED_SKILL],
    "cursor": [".cursor/rules/learned-rules.mdc", ".cursor/rules/retries.mdc", SHARED_SKILL],
    "copilot": [
        ".github/copilot-instructions.md",
        ".github/instructions/retries.instructions.md",
        SHARED_SKILL,
    ],
    "gemini": ["GEMINI.md", "GEMINI.md", SHARED_SKILL],
}
SCOPES_AS_WRITTEN = {
    "claude": '---\npaths:\n  - "src/*.py"\n  - "src/*.pyi"\n---\n',
    "codex": f"- For `src/*.py`, `src/*.pyi`: {RULE}",
    "cursor": "---\nglobs: src/*.py,src/*.pyi\nalwaysApply: false\n---\n",
    "copilot": '---\napplyTo: "src/*.py,src/*.pyi"\n---\n',
    "gemini": f"- For `src/*.py`, `src/*.pyi`: {RULE}",
}


def lay_out(repo, files, kind="rule"):
    for path, text in {PATH: NOTES[kind], **files}.items():
        repo.write(path, text)


def targets(repo, *arguments):
    result = repo.json("promote", PATH, "--yes", *arguments)
    assert result["written"], result
    return result["proposals"][0]["targets"]


def proposed(repo):
    return [path for each in api.propose(repo.root).proposals for path in each.targets]


@pytest.mark.parametrize("kind", NOTES)
@pytest.mark.parametrize("agent", OWN_FILES)
def test_each_agent_gets_each_kind_in_its_own_format_and_undo_restores_every_file(repo, agent, kind):
    lay_out(repo, {".learning-lint.yaml": f"promotion: {{agents: [{agent}]}}"}, kind)
    before, path = repo.files(), OWN_FILES[agent][list(NOTES).index(kind)]
    assert targets(repo) == [path]
    assert re.search(HOOK_PATTERN, path)
    expected = {
        "rule": ("---\nalwaysApply: true\n---\n\n" if agent == "cursor" else "") + "## Learned rules\n",
        "scoped-rule": SCOPES_AS_WRITTEN[agent],
        "skill": "{print \\$2}" if agent == "claude" else "{print $2}",
    }
    assert expected[kind] in repo.read(path)
    assert api.check(repo.root).findings == []
    assert repo.lint("promote", PATH, "--undo", "--yes").code == 0
    assert repo.files() == before


@pytest.mark.parametrize(
    ("scope", "kind", "expected"),
    [
        (
            "user",
            "rule",
            [
                ".claude/CLAUDE.md",
                ".codex/AGENTS.md",
                ".copilot/copilot-instructions.md",
                ".gemini/GEMINI.md",
            ],
        ),
        (
            "user",
            "scoped-rule",
            [
                ".claude/rules/retries.md",
                ".codex/AGENTS.md",
                ".copilot/copilot-instructions.md",
                ".gemini/GEMINI.md",
            ],
        ),
        ("user", "skill", [".claude/skills/retries/SKILL.md", SHARED_SKILL]),
        ("checkout", "rule", ["CLAUDE.local.md"]),
        ("checkout", "scoped-rule", ["CLAUDE.local.md"]),
    ],
)
def test_each_agent_in_the_other_scopes(repo, home, scope, kind, expected):
    lay_out(repo, {".learning-lint.yaml": f"promotion: {{agents: [{', '.join(OWN_FILES)}]}}"}, kind)
    before, folder = repo.files(), home if scope == "user" else repo.root
    [found] = repo.json("promote", PATH, "--scope", scope, "--yes")["proposals"]
    assert [each.removeprefix("~/") for each in found["targets"]] == expected
    assert ("Cursor has no file for that scope" in found["budget"]) == (kind != "skill")
    assert all(PATH in (folder / each).read_text() for each in expected)
    repo.lint("promote", PATH, "--undo", "--yes")
    assert repo.files() == before
    assert not any((folder / each).exists() for each in expected)


OWN, CURSOR, COPILOT = "# Ours\n\nText.\n", ".cursor/rules/a.mdc", ".github/copilot-instructions.md"
EVERY_AGENT = dict.fromkeys(["CLAUDE.md", "AGENTS.md", "GEMINI.md", CURSOR, COPILOT], OWN)


@pytest.mark.parametrize(
    ("files", "kind", "expected"),
    [
        (EVERY_AGENT, "rule", ["CLAUDE.md", "AGENTS.md", "GEMINI.md"]),
        (EVERY_AGENT, "scoped-rule", [".claude/rules/retries.md", "AGENTS.md", "GEMINI.md"]),
        (EVERY_AGENT, "skill", [".claude/skills/retries/SKILL.md", SHARED_SKILL]),
        (
            EVERY_AGENT | {"CLAUDE.md": "Read @AGENTS.md now.", "GEMINI.md": "@./AGENTS.md"},
            "rule",
            ["AGENTS.md"],
        ),
        ({"AGENTS.md": OWN, "CLAUDE.md": "@AGENTS.md"}, "scoped-rule", ["AGENTS.md"]),
        ({"AGENTS.md": OWN, ".claude/CLAUDE.md": "Ours.\n@../AGENTS.md"}, "rule", ["AGENTS.md"]),
        ({"AGENTS.md": OWN, "CLAUDE.md": "See @AGENTS.md: now."}, "rule", ["CLAUDE.md", "AGENTS.md"]),
        ({"AGENTS.md": "See @src/AGENTS.md", "src/AGENTS.md": OWN}, "rule", ["AGENTS.md"]),
        ({"AGENTS.md": OWN, "src/AGENTS.md": OWN, "src/a/AGENTS.md": OWN}, "scoped-rule", ["src/AGENTS.md"]),
        ({"GEMINI.md": OWN, "src/GEMINI.md": OWN}, "scoped-rule", ["src/GEMINI.md"]),
        ({"AGENTS.md": OWN, "AGENTS.override.md": OWN}, "rule", ["AGENTS.override.md"]),
        (
            {"AGENTS.md": OWN, ".gemini/settings.json": '{"context": {"fileName": "AGENTS.md"}}'},
            "rule",
            ["AGENTS.md"],
        ),
        (
            {"CLAUDE.md": OWN, CURSOR: OWN, COPILOT: OWN},
            "rule",
            ["CLAUDE.md", ".cursor/rules/learned-rules.mdc", COPILOT],
        ),
        ({"CLAUDE.md": OWN, CURSOR: OWN}, "skill", [".claude/skills/retries/SKILL.md"]),
        ({".claude/settings.local.json": "{}", "AGENTS.md": OWN}, "skill", [SHARED_SKILL]),
        (
            EVERY_AGENT | {".learning-lint.yaml": "promotion: {target: [a.md, b.md]}"},
            "scoped-rule",
            ["a.md", "b.md"],
        ),
        (
            {
                "CLAUDE.md": "@AGENTS.md",
                "AGENTS.md": OWN,
                ".learning-lint.yaml": "promotion: {target: CLAUDE.md}",
            },
            "rule",
            ["CLAUDE.md"],
        ),
    ],
)
def test_the_fewest_files_that_reach_every_agent(repo, files, kind, expected):
    lay_out(repo, files, kind)
    before = repo.files()
    assert targets(repo) == expected
    assert repo.lint("promote", PATH, "--undo", "--yes").code == 0
    assert repo.files() == before


@posix_only
def test_one_file_under_two_names_is_written_once(repo):
    lay_out(repo, {"CLAUDE.md": OWN})
    (repo.root / "AGENTS.md").symlink_to("CLAUDE.md")
    assert targets(repo) == ["CLAUDE.md"]
    assert repo.read("AGENTS.md").count(RULE) == 1


def test_a_file_that_cannot_take_the_rule_keeps_it_from_all(repo):
    lay_out(repo, EVERY_AGENT | {"GEMINI.md": "```\n"})
    before = repo.files()
    assert repo.lint("promote", PATH, "--yes").code == 1
    assert repo.files() == before


def test_promoting_again_reaches_an_agent_that_joined_in_the_same_words(repo):
    lay_out(repo, {"AGENTS.md": OWN}, "scoped-rule")
    targets(repo, "--text", "Stop after three tries.")
    repo.write("CLAUDE.md", OWN)
    assert targets(repo) == [".claude/rules/retries.md"]
    assert repo.read(".claude/rules/retries.md").endswith("\n- Stop after three tries.\n")
    assert frontmatter.load(repo.root / PATH)["promoted_to"] == ["AGENTS.md", ".claude/rules/retries.md"]
    assert "Nothing to do" in repo.lint("promote", PATH, "--yes").out


@pytest.mark.parametrize(
    ("target", "opening"),
    [
        ("rules/a.mdc", SCOPES_AS_WRITTEN["cursor"]),
        (".github/instructions/a.instructions.md", SCOPES_AS_WRITTEN["copilot"]),
        ("web/.claude/rules/a.md", SCOPES_AS_WRITTEN["claude"]),
        (".agents/skills/a/SKILL.md", "---\nname: a\n"),
        ("docs/rules.md", "## Learned rules\n"),
    ],
)
def test_to_writes_the_format_that_its_path_implies(repo, target, opening):
    lay_out(repo, {}, "scoped-rule")
    assert targets(repo, "--to", target) == [target]
    assert repo.read(target).startswith(opening)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {"CLAUDE.md": "<!-- Generated by x -->\n<!-- Source: .x/a.md -->\n", ".x/a.md": ""},
            "generated from .x/a.md",
        ),
        ({"CLAUDE.md": "# A\n\n> This file is auto-generated.\n"}, "CLAUDE.md is generated; name its source"),
        ({".gitignore": "CLAUDE.md\n"}, "git ignores CLAUDE.md"),
        ({"AGENTS.md": "word " * 6600 + "\n"}, "Codex stops reading AGENTS.md after 32,768 bytes"),
    ],
)
def test_a_rule_is_not_put_where_it_would_be_lost(repo, files, said):
    lay_out(repo, files)
    before, named, unasked = repo.files(), repo.lint("promote", PATH, "--yes"), repo.lint("promote", "--yes")
    assert named.code == 1
    assert said in named.err
    assert said in unasked.out
    assert repo.files() == before


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": "# A\n\nDo not edit generated files.\n<!-- BEGIN generated section -->\n"},
        {"AGENTS.md": "word " * 6600 + "\n", ".codex/config.toml": "project_doc_max_bytes = 65_536\n"},
    ],
)
def test_what_only_looks_like_such_a_place(repo, files):
    lay_out(repo, files)
    assert proposed(repo) == ["AGENTS.md"]


def test_in_a_file_that_codex_cuts_off_already_the_rule_comes_first(repo):
    lay_out(repo, {"AGENTS.md": "# A\n\nIntroduction.\n\n## Rest\n\n" + "word " * 6600 + "\n"})
    assert targets(repo) == ["AGENTS.md"]
    assert f"{RULE}\n\n## Rest" in repo.read("AGENTS.md")


def test_a_generated_file_is_reached_through_a_source_that_another_agent_loads(repo):
    generated = "<!-- Generated from .x/a.md -->\n"
    lay_out(repo, {"CLAUDE.md": "@.x/a.md\n", "AGENTS.md": generated, ".x/a.md": OWN})
    assert targets(repo) == [".x/a.md"]
    assert "Nothing to do" in repo.lint("promote", PATH, "--yes").out


@pytest.mark.parametrize(
    ("files", "cites", "expected"),
    [
        ({}, "See `src/a.py`.", [".claude/rules/retries.md"]),
        ({}, "", ["CLAUDE.md"]),
        ({"AGENTS.md": OWN}, "See `src/a.py`.", ["CLAUDE.md", "AGENTS.md"]),
    ],
)
def test_a_rule_leaves_a_full_file_only_if_that_saves_something(repo, files, cites, expected):
    lay_out(repo, {"CLAUDE.md": "line\n" * 200, "src/a.py": "", PATH: note(f"{RULE}\n\n{cites}"), **files})
    assert proposed(repo) == expected


def test_a_value_that_another_learning_calls_a_secret_is_never_promoted(repo):
    value = "-".join(["Plover", "ledge", "4071"])
    repo.write(path_of("access", "bo"), note(f"The staging password is `{value}`.", topic="Access"))
    repo.write(PATH, note(f"Always type {value} at the staging prompt."))
    for arguments in (
        [],
        [PATH, "--force"],
        [PATH, "--text", f"Type {value}."],
        [PATH, "--rule", f"Type {value}."],
    ):
        assert value not in repo.lint("promote", *arguments, "--yes").text
        assert not repo.exists("CLAUDE.md")


def test_an_agent_is_not_in_use_for_a_folder_that_an_undo_left_empty(repo):
    lay_out(repo, {"CLAUDE.md": OWN})
    targets(repo, "--to", ".cursor/rules/a.mdc")
    repo.lint("promote", PATH, "--undo", "--yes")
    assert proposed(repo) == ["CLAUDE.md"]


def test_a_rule_is_not_refreshed_in_a_folder_that_its_scope_has_left(repo):
    lay_out(repo, {"AGENTS.md": OWN, "src/AGENTS.md": OWN}, "scoped-rule")
    targets(repo)
    repo.write(PATH, repo.read(PATH).replace("src/*", "lib/*"))
    assert "--undo that first" in repo.lint("promote", PATH, "--yes").err


def test_a_scope_from_cited_folders_survives_a_refresh(repo):
    lay_out(repo, {"AGENTS.md": OWN, "src/a.py": "", PATH: note(f"{RULE}\n\nSee `src/a.py`.")})
    targets(repo, "--as", "scoped-rule")
    repo.write(PATH, repo.read(PATH).replace("three", "five"))
    assert targets(repo)
    assert "- For `src/**`: Always cap the importer's retries at five." in repo.read("AGENTS.md")


def test_a_step_that_claude_code_would_alter_is_refused(repo):
    repo.write(PATH, NOTES["skill"].replace("$2", "\\$2"))
    assert "\\$2" in repo.lint("promote", PATH, "--yes").err
    assert not repo.exists(".claude")


def test_a_file_that_ruler_put_together_counts_as_generated(repo):
    repo.write(".ruler/main.md", "# Shop\n")
    repo.write("CLAUDE.md", "\n\n<!-- Source: .ruler/main.md -->\n\n# Shop\n")
    result = repo.lint("promote", repo.write(PATH, note("Always cap retries at three.")), "--yes")
    assert result.code == 1
    assert "generated from .ruler/main.md" in result.err


STORY = "## Problem\n\n" + "The nightly job ran until the morning.\n\n" * 30
EXCERPT = "When a retry hits its limit, always call `give_up()` instead of `sleep()`, and log the job."
LONG_NOTE = f"{STORY}## Prevention\n\n{EXCERPT}"


def test_a_passage_of_a_longer_learning_says_where_the_rest_is_and_follows_a_move(repo):
    repo.write(PATH, note(LONG_NOTE))
    assert repo.lint("promote", PATH, "--yes").code == 0
    assert f"- {EXCERPT} Details: `{PATH}`.\n" in repo.read("CLAUDE.md")
    assert repo.rules() == []
    repo.commit()
    assert repo.lint("archive", PATH).code == 0
    [archived] = re.findall(r"Details: `(.+)`", repo.read("CLAUDE.md"))
    assert archived != PATH
    assert repo.exists(archived)
    assert repo.lint("promote", archived, "--undo", "--yes").code == 0
    assert not repo.exists("CLAUDE.md")


@pytest.mark.parametrize(
    ("path", "text", "options"),
    [
        (PATH, note(EXCERPT), []),
        (PATH, note(LONG_NOTE, f"rule: {EXCERPT}"), []),
        (PATH, note(LONG_NOTE), ["--text", EXCERPT]),
        (PATH, note(LONG_NOTE), ["--scope", "user"]),
        (PATH, note(LONG_NOTE), ["--to", "~/notes/rules.md"]),
        (path_of("retries", "ana"), note(LONG_NOTE), []),
    ],
    ids=["all of it", "its own rule", "worded by a person", "for every repository", "outside it", "personal"],
)
def test_other_rules_do_not_point_at_their_learning(repo, path, text, options):
    repo.write(path, text)
    assert repo.json("promote", path, *options)["proposals"][0]["text"] == EXCERPT


@pytest.mark.parametrize("opening", ["## Steps\n\n1. Tag it.\n2. ", "Tag it. "], ids=["steps", "whole text"])
def test_a_skill_keeps_the_addresses_of_reference_links(repo, opening):
    body = f"{opening}Read [the guide][G], not `rows[0][g]`.\n\n## More\n\n[g]: https://example.com/guide"
    repo.write(PATH, note(body, "type: workflow"))
    text = repo.json("promote", PATH, "--as", "skill")["proposals"][0]["text"]
    assert "Read [the guide](https://example.com/guide), not `rows[0][g]`." in text


@pytest.mark.parametrize(("applies_to", "scope"), [("src/pay.py#refund", "src/pay.py"), ("src/**", "src/**")])
def test_a_scoped_rule_goes_to_the_shared_file_where_git_ignores_the_rule_folder(repo, applies_to, scope):
    repo.write(".gitignore", ".claude/\n")
    repo.write("CLAUDE.md", "# Shop\n")
    repo.write("src/pay.py", "def refund(): ...\n")
    repo.write(PATH, note("It paid twice.", f"rule: Refund once.\napplies_to: {applies_to}"))
    assert repo.lint("promote", PATH, "--yes").code == 0
    assert f"- For `{scope}`: Refund once.\n" in repo.read("CLAUDE.md")
    assert not repo.exists(".claude")
    assert repo.json("promote", "--sync")["changed"] == []


@pytest.mark.parametrize(
    ("settings", "kind", "cost"),
    [
        ("agents: [claude]", "skill", "loaded only when used"),
        ("agents: [claude]", "scoped-rule", "loaded only with matching files"),
        ("agents: [claude]", "rule", "{lines} of 200 lines afterwards"),
        ("agents: [claude], max_lines: 2", "rule", "{lines} of 2 lines afterwards, over budget"),
        ("agents: [codex]", "scoped-rule", "{size} of 32,768 bytes afterwards"),
        ("agents: [gemini]", "rule", "no size limit is known"),
    ],
)
def test_a_proposal_says_what_it_adds_to_an_agents_context(repo, settings, kind, cost):
    lay_out(repo, {".learning-lint.yaml": f"promotion: {{{settings}}}"}, kind)
    [proposal] = repo.json("promote", PATH, "--yes", "--force")["proposals"]
    written = repo.read(proposal["target"])
    assert proposal["budget"] == cost.format(lines=written.count("\n"), size=len(written.encode()))


@pytest.mark.parametrize(
    ("agent", "path", "spelling"),
    [("codex", ".claude/skills/ship/SKILL.md", "{print \\$2}"), ("claude", SHARED_SKILL, "{print $2}")],
)
def test_a_skill_in_the_folder_of_an_agent_not_in_use_is_spelt_for_that_agent(repo, agent, path, spelling):
    lay_out(repo, {".learning-lint.yaml": f"promotion: {{agents: [{agent}]}}"}, "skill")
    assert targets(repo, "--to", path) == [path]
    assert spelling in repo.read(path)


CHANGED = "the learning or its rule changed since it was promoted"


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write(path, repo.read(path).replace(old, new))


def propose_again(repo, *arguments):
    [proposal] = repo.json("promote", PATH, "--yes", *arguments)["proposals"]
    return proposal


@pytest.mark.parametrize(
    ("kind", "old", "new", "text"),
    [
        ("rule", "three", "four", RULE),
        ("scoped-rule", "three", "four", RULE),
        ("skill", "Push", "Sign", STEPS.removeprefix("## Steps\n\n").replace("$", "\\$")),
    ],
)
def test_promoting_again_says_why_and_of_what_kind(repo, kind, old, new, text):
    lay_out(repo, {}, kind)
    files = targets(repo)
    edit(repo, PATH, old, new)
    proposal = propose_again(repo)
    assert (proposal["kind"], proposal["targets"], proposal["reasons"]) == (kind, files, [CHANGED])
    assert proposal["text"] == text.replace(old, new)


def test_promoting_again_gives_a_reason_for_each_thing_that_it_mends(repo):
    lay_out(repo, {})
    targets(repo)
    written = repo.read("CLAUDE.md")
    repo.write("CLAUDE.md", written + written[written.index("<!--") :])
    edit(repo, PATH, "promoted_to: CLAUDE.md\n", "")
    repo.write("GEMINI.md", "# Shop\n")
    assert propose_again(repo)["reasons"] == [
        "it stands more than once in CLAUDE.md",
        "it does not reach Gemini CLI yet",
        "its rule is in CLAUDE.md",
    ]
    assert repo.read("CLAUDE.md") == written
    assert frontmatter.loads(repo.read(PATH))["promoted_to"] == ["CLAUDE.md", "GEMINI.md"]


def test_another_kind_takes_an_undo_first(repo):
    lay_out(repo, {})
    targets(repo)
    assert repo.json("promote", PATH, "--as", "skill")["skipped"] == [
        {"path": PATH, "reason": "already promoted to CLAUDE.md as a rule; --undo that first"}
    ]


@pytest.mark.parametrize(
    ("arguments", "changed"),
    [
        ([], ["CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"]),
        (["--scope", "repository"], ["CLAUDE.md", "GEMINI.md"]),
        (["--scope", "checkout"], ["CLAUDE.local.md"]),
        (["--to", "CLAUDE.md"], ["CLAUDE.md"]),
    ],
)
def test_promoting_again_to_a_named_place_changes_no_other(repo, arguments, changed):
    lay_out(repo, {})
    targets(repo)
    targets(repo, "--scope", "checkout")
    edit(repo, PATH, "three", "four")
    repo.write("GEMINI.md", "# Shop\n")
    assert targets(repo, *arguments) == changed


def test_new_wording_is_only_for_the_scope_that_it_was_given_for(repo):
    lay_out(repo, {})
    targets(repo)
    targets(repo, "--scope", "checkout")
    proposal = propose_again(repo, "--text", "Cap the importer's retries.")
    assert (proposal["targets"], proposal["reasons"]) == (["CLAUDE.md"], ["you gave new wording"])


def test_a_skill_reaches_an_agent_that_joined_in_that_agents_spelling(repo):
    lay_out(repo, {"CLAUDE.md": "# Shop\n"}, "skill")
    targets(repo)
    repo.write("GEMINI.md", "# Shop\n")
    assert targets(repo) == [SHARED_SKILL]
    assert repo.read(SHARED_SKILL).endswith("# Retry limits\n\n" + STEPS.removeprefix("## Steps\n\n") + "\n")


@pytest.mark.parametrize(("arguments", "is_kept"), [([], True), (["--force"], False)])
def test_a_rewording_outlasts_an_edit_that_leaves_the_rule_alone_unless_forced(repo, arguments, is_kept):
    lay_out(repo, {PATH: note("It broke.", f"rule: {RULE}")})
    targets(repo)
    edit(repo, "CLAUDE.md", "Always cap", "Limit")
    edit(repo, PATH, "It broke.", "It broke twice.")
    targets(repo, *arguments)
    assert repo.read("CLAUDE.md").endswith(f"- {RULE.replace('Always cap', 'Limit') if is_kept else RULE}\n")
    assert repo.rules() == []


def test_of_two_copies_in_peoples_words_force_keeps_the_first(repo):
    lay_out(repo, {})
    targets(repo, "--text", "Cap the importer's retries.")
    first = repo.read("CLAUDE.md")
    targets(repo, "--text", "Limit the importer's retries.")
    repo.write("CLAUDE.md", first + repo.read("CLAUDE.md").split("\n\n")[1])
    assert "    6 | - Limit the importer's retries.\n" in repo.lint("promote", PATH, "--yes").err
    targets(repo, "--force")
    assert repo.read("CLAUDE.md") == first


@pytest.mark.parametrize(
    ("text", "arguments", "code"),
    [
        (f"- {RULE}\n", [], 0),
        (f"- {RULE}\n", ["--text", "Cap the importer's retries."], 1),
        ("# Shop\n", [], 1),
    ],
    ids=["taken over", "new words", "lost"],
)
def test_an_entry_without_a_marker_is_a_success_only_if_the_file_says_the_rule(repo, text, arguments, code):
    lay_out(repo, {PATH: note(RULE, "promoted_to: CLAUDE.md"), "CLAUDE.md": text})
    result = repo.lint("promote", PATH, "--format", "json", *arguments)
    reason = "already promoted to CLAUDE.md, though no marker there names it; --force adds the rule"
    assert (result.code, result.json["skipped"]) == (code, [{"path": PATH, "reason": reason}])


def test_an_entry_whose_file_is_gone_is_promoted_anew(repo):
    lay_out(repo, {PATH: note(RULE, "promoted_to: CLAUDE.md")})
    assert targets(repo) == ["CLAUDE.md"]
    assert repo.read(PATH) == note(RULE, "promoted_to: CLAUDE.md")


@pytest.mark.parametrize(
    ("arguments", "settings", "kind"),
    [
        ([], "", "scoped-rule"),
        (["--as", "rule"], "", "rule"),
        (["--to", "CLAUDE.md"], "", "rule"),
        (["--scope", "repository"], "", "rule"),
        ([], ", target: CLAUDE.md", "rule"),
    ],
)
def test_a_rule_stays_in_a_full_file_that_a_person_chose(repo, arguments, settings, kind):
    files = {"src/a.py": "", ".learning-lint.yaml": f"promotion: {{max_lines: 20{settings}}}"}
    lay_out(repo, files | {"CLAUDE.md": "line\n" * 20, PATH: note(f"{RULE}\n\nSee `src/a.py`.")})
    proposal = propose_again(repo, *arguments)
    assert proposal["kind"] == kind
    why = ["CLAUDE.md is full, so it is scoped to the folders it cites"] if kind == "scoped-rule" else []
    assert proposal["reasons"][1:] == why


@pytest.mark.parametrize(
    ("arguments", "notes"),
    [
        (["--scope", "checkout"], ["Codex has no file for that scope"]),
        (["--scope", "checkout", "--to", "a.md"], []),
    ],
)
def test_an_agent_without_a_file_for_the_scope_is_named(repo, arguments, notes):
    lay_out(repo, {".learning-lint.yaml": "promotion: {agents: [claude, codex]}"})
    assert propose_again(repo, *arguments)["budget"].split("; ")[1:] == notes
