import pytest

from tests.notes import PATH, note, path_of, token
from tests.promote.format_1 import PROMOTED

RULE = "Always cap the importer's retries at three."


def promote(repo, *arguments, path=PATH):
    return repo.lint("promote", path, "--yes", *arguments)


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write(path, repo.read(path).replace(old, new))


@pytest.fixture
def promoted(repo):
    repo.write("CLAUDE.md", "# Shop\n")
    repo.write(PATH, note(RULE))
    promote(repo)
    return repo


@pytest.mark.parametrize(
    ("old", "new"),
    [("-->\n", "-->\n\n"), ("- Always", "* Always"), ("retries at", "retries\n  at"), ("\n", "\r\n")],
)
def test_a_reformatted_rule_is_still_ours(promoted, old, new):
    edit(promoted, "CLAUDE.md", old, new)
    assert promoted.rules() == []
    assert promote(promoted, "--undo").code == 0
    assert promoted.read("CLAUDE.md").replace("\r", "") == "# Shop\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"- {RULE}", "- Mine: never push to main."),
        ("three.", "three. Mine: two at night."),
        ("three.\n", "three.\n  - Mine: two at night.\n"),
        ("three.\n", "three.\n\n  Mine: two at night.\n"),
    ],
)
def test_undo_refuses_and_shows_what_may_be_a_persons(promoted, old, new):
    edit(promoted, "CLAUDE.md", old, new)
    before, result = promoted.files(), promote(promoted, "--undo")
    assert result.code == 1
    assert "Mine:" in result.err
    assert promoted.files() == before


def test_the_lines_that_are_shown_hold_no_secret(promoted):
    edit(promoted, "CLAUDE.md", "three.", f"three, with {token()}.")
    assert token() not in promote(promoted, "--undo").text


@pytest.mark.parametrize("mine", ["- Mine.\n", "Mine.\n", "\nMine.\n"])
def test_undo_leaves_what_merely_follows(promoted, mine):
    edit(promoted, "CLAUDE.md", "three.\n", f"three.\n{mine}")
    assert promote(promoted, "--undo").code == 0
    assert promoted.read("CLAUDE.md") == f"# Shop\n\n## Learned rules\n\n{mine}"


def test_even_force_keeps_a_sub_bullet(promoted):
    edit(promoted, "CLAUDE.md", "three.\n", "three.\n  - Mine.\n")
    assert promote(promoted, "--undo", "--force").code == 0
    assert promoted.read("CLAUDE.md").endswith("rules\n\n- Mine.\n")


def test_a_marker_whose_rule_was_deleted_is_reported_and_can_be_filled_or_removed(promoted):
    whole = promoted.files()
    edit(promoted, "CLAUDE.md", f"- {RULE}\n", "")
    assert promoted.rules() == ["drifted-rule"]
    assert promote(promoted).code == 0
    assert promoted.files() == whole
    edit(promoted, "CLAUDE.md", f"- {RULE}\n", "")
    assert promote(promoted, "--undo").code == 0
    assert promoted.read("CLAUDE.md") == "# Shop\n"


def test_promoting_again_keeps_added_lines_and_asks_before_it_replaces_a_rewording(promoted):
    edit(promoted, "CLAUDE.md", "three.\n", "three.\n  - Mine.\n")
    edit(promoted, PATH, "three", "five")
    assert promote(promoted).code == 0
    assert promoted.read("CLAUDE.md").endswith("at five.\n  - Mine.\n")
    edit(promoted, "CLAUDE.md", "Always cap", "Limit")
    edit(promoted, PATH, "five.", "five. It pays.")
    assert promote(promoted).code == 1
    assert promote(promoted, "--text", "Retry less.").code == 1
    assert promote(promoted, "--text", "Limit the importer's retries at five.").code == 0
    assert promoted.rules() == []
    assert promoted.read("CLAUDE.md").endswith("at five.\n  - Mine.\n")


@pytest.mark.parametrize(
    ("target", "old", "new"),
    [
        (".claude/rules/a.md", "paths:", "paths:\n  - mine/**"),
        (".cursor/rules/a.mdc", "src/**", "src/**,mine/**"),
        (".github/instructions/a.instructions.md", "src/**", "src/**,mine/**"),
    ],
)
def test_a_path_that_a_person_added_is_never_dropped(repo, target, old, new):
    repo.write(PATH, note(RULE, "applies_to: src/**"))
    promote(repo, "--to", target)
    edit(repo, target, old, new)
    edit(repo, PATH, "three", "five")
    assert promote(repo).code == 0
    assert "five" in repo.read(target)
    edit(repo, PATH, "src/", "lib/")
    for result in (promote(repo), promote(repo, "--undo")):
        assert result.code == 1
        assert "mine/**" in result.err
        assert "mine/**" in repo.read(target)


@pytest.fixture
def format_1(repo):
    for path, text in PROMOTED.items():
        repo.write(path, text)
    return repo


def test_format_1_is_in_step_and_is_undone_whole(format_1):
    assert format_1.rules() == []
    for slug in ("retries", "pools", "release"):
        assert "Nothing to do" in promote(format_1, path=path_of(slug)).out
        assert promote(format_1, "--undo", path=path_of(slug)).code == 0
    left = {path: text for path, text in format_1.files().items() if "learnings" not in path}
    assert left == {"CLAUDE.md": b"# Shop\n"}
    assert "promoted_to: null" in format_1.read(PATH)
    assert "promoted_to" not in format_1.read(path_of("pools"))


def test_format_1_drifts_and_is_refreshed(format_1):
    format_1.commit()
    for slug, old, new in (
        ("retries", "three", "five"),
        ("pools", "close", "drain"),
        ("release", "Tag", "Sign"),
    ):
        edit(format_1, path_of(slug), old, new)
        assert format_1.rules() == ["drifted-rule"]
        assert promote(format_1, path=path_of(slug)).code == 0
    assert format_1.rules() == []
    assert "three" not in format_1.read("CLAUDE.md")
    assert '"**/*.py"' in format_1.read(".claude/rules/pools.md")


def test_format_1_is_undone_after_its_learning_is_deleted(format_1):
    format_1.commit()
    format_1.git("rm", PATH)
    format_1.commit()
    assert promote(format_1, "--undo").code == 0
    assert format_1.read("CLAUDE.md") == "# Shop\n"


@pytest.mark.parametrize(
    ("slug", "file", "old", "new"),
    [
        (
            "retries",
            "CLAUDE.md",
            "- When the nightly importer fails, always cap retries at three.",
            "- Mine.",
        ),
        ("retries", "CLAUDE.md", "three.\n", "three.\n  - Mine.\n"),
        ("pools", ".claude/rules/pools.md", "paths:", "paths:\n  - Mine/**"),
        ("release", ".claude/skills/release/SKILL.md", "# Releasing", "# Releasing\n\nMine."),
    ],
)
def test_format_1_never_takes_a_persons_text(format_1, slug, file, old, new):
    edit(format_1, file, old, new)
    assert promote(format_1, "--undo", path=path_of(slug)).code == 1
    assert "Mine" in format_1.read(file)


def test_format_1_follows_an_archived_learning(format_1):
    before = format_1.files()
    assert format_1.lint("archive", PATH).code == 0
    assert "/archive/" in format_1.read("CLAUDE.md")
    assert format_1.lint("restore", PATH).code == 0
    assert format_1.files() == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("promoted thoughts", "promoted\nthoughts"),
        (" -->", "\n-->"),
        ("- Always", "Always"),
        ("## Learned rules", "Learned rules\n-------------"),
        ("## Learned rules", "## Learned rules ##"),
    ],
)
def test_undo_follows_a_wrapped_marker_and_other_styles(promoted, old, new):
    edit(promoted, "CLAUDE.md", old, new)
    assert promoted.rules() == []
    assert promote(promoted, "--undo").code == 0
    assert promoted.read("CLAUDE.md") == "# Shop\n"


@pytest.mark.parametrize("written", ["<https://example.com/q> &amp;", "[{0}]({0}) &"])
def test_a_formatter_may_respell_an_address_and_an_ampersand(repo, written):
    repo.write(PATH, note("Always read https://example.com/q & the runbook before a deploy."))
    promote(repo)
    for path in ("CLAUDE.md", PATH):
        edit(repo, path, "https://example.com/q &", written.format("https://example.com/q"))
    assert repo.rules() == []
    assert promote(repo, "--undo").code == 0
    assert not repo.exists("CLAUDE.md")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("retries at", "[retries](docs/mine.md) at", "docs/mine.md"),
        ("-->\n", "--> ", "marker cannot be read"),
        ("<!--", "> <!--", "marker cannot be read"),
        ("-->\n", "-->\n\n### Mine\n\n", "no longer stands below"),
        ("-->\n", "-->\n- Mine.\n", "no longer stands below"),
    ],
)
def test_undo_neither_drops_an_added_link_nor_leaves_a_rule_behind_unsaid(promoted, old, new, said):
    edit(promoted, "CLAUDE.md", old, new)
    before, result = promoted.files(), promote(promoted, "--undo")
    assert result.code == 1
    assert said in result.err
    assert promoted.files() == before


@pytest.mark.parametrize("flag", ["--undo", "--text=Always cap retries at four."])
@pytest.mark.parametrize(("old", "new"), [("-->\n", "-->\n- Mine.\n"), (f"- {RULE}", "\nMine.")])
def test_even_force_keeps_what_is_plainly_not_the_rule(promoted, old, new, flag):
    edit(promoted, "CLAUDE.md", old, new)
    assert promote(promoted, flag, "--force").code == 0
    assert "Mine." in promoted.read("CLAUDE.md")


def test_undo_takes_a_rule_that_a_merge_doubled(promoted):
    text = promoted.read("CLAUDE.md")
    promoted.write("CLAUDE.md", text + text[text.index("<!--") :])
    assert promote(promoted, "--undo").code == 0
    assert promoted.read("CLAUDE.md") == "# Shop\n"


def test_undo_refuses_a_file_that_it_cannot_read(promoted):
    promoted.write("CLAUDE.md", promoted.read("CLAUDE.md").encode("utf-16"))
    before = promoted.files()
    assert promote(promoted, "--undo").code == 1
    assert promoted.files() == before


def test_a_paragraph_after_a_deleted_rule_is_not_taken_for_it(promoted):
    edit(promoted, "CLAUDE.md", f"- {RULE}", "\nMine.")
    assert promoted.rules() == ["drifted-rule"]
    assert promote(promoted, "--undo").code == 0
    assert promoted.read("CLAUDE.md").endswith("\n\nMine.\n")


@pytest.mark.parametrize(("old", "new"), [(RULE, "Deploy on Fridays."), ("Always", "Never")])
def test_an_overwritten_rule_is_reported_and_can_be_put_back(promoted, old, new):
    whole = promoted.files()
    edit(promoted, "CLAUDE.md", old, new)
    assert promoted.rules() == ["drifted-rule"]
    assert promote(promoted).code == 1
    assert promote(promoted, "--force").code == 0
    assert promoted.files() == whole


def test_a_rule_that_stays_word_for_word_without_its_marker_is_not_lost(repo):
    repo.write(PATH, note("Always use tabs in Makefiles.", topic="Alpha"))
    promote(repo)
    repo.write("CLAUDE.md", "- Always use tabs in Makefiles.\n")
    assert repo.rules() == []


def test_promoting_a_successor_says_how_the_old_rule_goes(promoted):
    promoted.write(
        path_of("new"),
        note(
            "Always send failed uploads to the dead-letter queue.",
            f"supersedes: {PATH}\ncategory: human-nudges",
            "Queue",
        ),
    )
    said = promoted.lint("promote", "--yes").out
    assert f"{PATH} --undo" in said
    assert "--yes" not in said


def test_a_rule_with_a_redacted_value_is_not_promoted(repo):
    repo.write(PATH, note("Always run `login REDACTED` before the importer."))
    assert "redacted value" in promote(repo).err
    assert not repo.exists("CLAUDE.md")


RENAMED = path_of("importer-retries")


def renamed(repo, to=RENAMED):
    repo.commit()
    repo.write(to, repo.read(PATH))
    repo.git("rm", "-q", PATH)


@pytest.mark.parametrize("kind", ["rule", "scoped-rule", "skill"])
def test_promoting_a_renamed_learning_again_only_mends_its_path(repo, kind):
    repo.write(PATH, note(RULE, "applies_to: src/**"))
    [target] = repo.json("promote", PATH, "--yes", "--as", kind, "--text", "Cap them all.")["proposals"][0][
        "targets"
    ]
    promote(repo, "--to", "docs/more.md", "--as", "rule", "--text", "Never retry in the sandbox.")
    before = {each: repo.read(each) for each in (target, "docs/more.md")}
    renamed(repo)
    assert set(repo.rules()) == {"drifted-rule"}
    assert f"was renamed to {RENAMED}" in repo.lint("check").out
    assert "the learning was renamed" in promote(repo, path=RENAMED).out
    assert {each: repo.read(each).replace(RENAMED, PATH) for each in before} == before
    assert repo.rules() == []


def test_a_persons_edit_is_still_theirs_after_a_rename(promoted):
    edit(promoted, "CLAUDE.md", "at three.", "at three, except for payments.")
    renamed(promoted)
    assert promote(promoted, path=RENAMED).code == 0
    assert promote(promoted, "--undo", path=RENAMED).code == 1
    assert promoted.read("CLAUDE.md").count("except for payments") == 1


@pytest.mark.parametrize(
    ("path", "ending"),
    [
        (RENAMED, f" Details: `{RENAMED}`."),
        (path_of("x` @README.md `y"), ""),
        (path_of("retries", "ana"), ""),
    ],
    ids=["plain", "with markup", "personal"],
)
def test_a_new_name_is_written_only_where_a_first_promotion_would_write_it(repo, path, ending):
    repo.write("CLAUDE.md", mine := f"See `{PATH}`.\n")
    repo.write(PATH, note(f"{RULE}\n\n```\n" + "a line of the log\n" * 70 + "```"))
    promote(repo)
    renamed(repo, path)
    promote(repo, path=path)
    assert repo.read("CLAUDE.md").startswith(mine)
    assert repo.read("CLAUDE.md").endswith(f"{RULE}{ending}\n")


def test_a_new_name_that_holds_a_secret_reaches_no_instruction_file(promoted):
    renamed(promoted, path := path_of(token()))
    assert promote(promoted, path=path).code == 1
    assert token() not in promoted.read("CLAUDE.md")


def test_a_copy_that_was_never_promoted_does_not_undo_the_rule_of_a_renamed_learning(promoted):
    renamed(promoted)
    promoted.write(copy := path_of("copy"), note(RULE))
    promote(promoted, "--undo", path=copy)
    assert RULE in promoted.read("CLAUDE.md")


def test_the_rule_of_a_renamed_learning_is_undone_by_its_new_path(promoted):
    promoted.commit()
    promoted.git("mv", PATH, RENAMED)
    promote(promoted, "--undo", path=RENAMED)
    assert (promoted.read("CLAUDE.md"), promoted.read(RENAMED)) == ("# Shop\n", note(RULE))


def test_another_learning_does_not_take_over_the_rule_of_one_that_is_gone(promoted):
    promoted.commit()
    promoted.git("rm", "-q", PATH)
    promoted.write(RENAMED, note("Never inline web fonts in emails.", topic="Fonts"))
    promote(promoted, path=RENAMED)
    assert RULE in promoted.read("CLAUDE.md")
    assert "web fonts" in promoted.read("CLAUDE.md")


def test_the_rule_of_an_archived_learning_is_undone_by_its_topic(promoted):
    promoted.lint("archive", PATH)
    assert promote(promoted, "--undo", path="retry limits").code == 0
    assert promoted.read("CLAUDE.md") == "# Shop\n"


def test_undo_refuses_a_rule_whose_punctuation_a_person_changed(promoted):
    edit(promoted, "CLAUDE.md", "three.", "three?")
    assert promote(promoted, "--undo").code == 1


def test_undo_finds_the_rule_of_a_learning_that_was_renamed_and_edited(promoted):
    promoted.commit()
    promoted.git("mv", PATH, RENAMED)
    edit(promoted, RENAMED, "three", "five")
    assert promote(promoted, "--undo", path=RENAMED).code == 0
    assert promoted.read("CLAUDE.md") == "# Shop\n"


def test_undo_does_not_report_success_for_a_rule_that_lost_its_marker(promoted):
    promoted.write("CLAUDE.md", f"- {RULE}\n")
    assert promote(promoted, "--undo").code == 1
    assert promote(promoted, "--undo", "--force").code == 0
    assert promoted.read("CLAUDE.md") == f"- {RULE}\n"


@pytest.mark.parametrize(
    "entry", ["docs/runbook.md", "docs/gone.md", "https://wiki.example.com/x", "CLAUDE.md#retries"]
)
def test_undo_keeps_an_entry_that_a_person_wrote(promoted, entry):
    promoted.write("docs/runbook.md", "# Runbook\n")
    edit(promoted, PATH, "promoted_to: CLAUDE.md", f"promoted_to: [CLAUDE.md, '{entry}']  # agreed")
    assert promote(promoted, "--undo").code == 0
    assert promoted.read(PATH) == note(RULE, f"promoted_to: '{entry}'  # agreed")


def undo(repo, *arguments, path=PATH):
    """Return the files that changed."""
    return sorted(repo.json("promote", path, "--undo", "--yes", *arguments)["changed"])


@pytest.mark.parametrize(
    ("arguments", "file", "left"),
    [
        (["--to", "CLAUDE.md"], "CLAUDE.md", "[AGENTS.md, CLAUDE.local.md]"),
        (["--scope", "checkout"], "CLAUDE.local.md", "[CLAUDE.md, AGENTS.md]"),
    ],
)
def test_undo_can_be_limited_to_a_file_or_a_scope(promoted, arguments, file, left):
    promote(promoted, "--to", "AGENTS.md")
    promote(promoted, "--scope", "checkout")
    assert undo(promoted, *arguments) == [file, PATH]
    assert promoted.read(PATH) == note(RULE, f"promoted_to: {left}")


@pytest.mark.parametrize(
    ("entry", "arguments", "is_cleared"),
    [
        ("docs/told.md", [], False),
        ("docs/told.md", ["--to", "docs/told.md"], True),
        ("docs/other.md", [], True),
        ("docs/gone.md", [], True),
        ("AGENTS.md", [], True),
        ("CLAUDE.local.md", [], False),
        ("CLAUDE.local.md", ["--scope", "checkout"], True),
    ],
)
def test_without_a_rule_undo_clears_an_entry_that_leads_nowhere_or_is_named(
    repo, entry, arguments, is_cleared
):
    repo.write("docs/told.md", f"{RULE}\n")
    repo.write("docs/other.md", "# Fonts\n")
    repo.write(PATH, note(RULE, f"promoted_to: {entry}"))
    undo(repo, *arguments)
    assert repo.read(PATH) == note(RULE, f"promoted_to: {'null' if is_cleared else entry}")


def test_undo_clears_the_entry_of_a_file_that_has_the_rule_by_an_import(promoted):
    promoted.write("docs/rules.md", promoted.read("CLAUDE.md"))
    promoted.write("docs/index.md", "@rules.md\n")
    promoted.write("CLAUDE.md", "@docs/index.md\n")
    edit(promoted, PATH, "CLAUDE.md", "[docs/rules.md, docs/index.md]")
    assert undo(promoted) == ["docs/rules.md", PATH]
    assert promoted.read(PATH) == note(RULE)


def test_a_rule_that_was_taken_over_elsewhere_does_not_hold_up_an_undo_of_one_file(promoted):
    promoted.write("AGENTS.md", f"- {RULE}\n")
    edit(promoted, PATH, "CLAUDE.md", "[AGENTS.md, CLAUDE.md]")
    assert "AGENTS.md seems to say the rule" in promote(promoted, "--undo").err
    assert undo(promoted, "--to", "CLAUDE.md") == ["CLAUDE.md", PATH]


def test_a_first_undo_takes_the_rule_out_and_a_second_lifts_the_dismissal(promoted):
    edit(promoted, PATH, "promoted_to: CLAUDE.md", "promote: false")
    assert undo(promoted) == ["CLAUDE.md"]
    assert undo(promoted) == [PATH]
    assert promoted.read(PATH) == note(RULE)
    assert undo(promoted) == []


def test_undo_by_the_old_path_also_clears_the_renamed_learning(promoted):
    (promoted.root / PATH).rename(promoted.root / path_of("limits"))
    assert undo(promoted) == ["CLAUDE.md", path_of("limits")]
    assert promoted.read(path_of("limits")) == note(RULE)


def test_a_deleted_learnings_rule_in_the_users_home_is_undone_by_naming_the_file(repo, home):
    repo.write(PATH, note(RULE))
    promote(repo, "--scope", "user")
    (repo.root / PATH).unlink()
    assert undo(repo) == []
    assert undo(repo, "--to", "~/.claude/CLAUDE.md") == ["~/.claude/CLAUDE.md"]
    assert not (home / ".claude/CLAUDE.md").exists()


def test_a_file_that_is_no_text_and_has_no_marker_does_not_hold_up_an_undo(promoted):
    promoted.write("AGENTS.md", b"\xff")
    assert undo(promoted) == ["CLAUDE.md", PATH]
