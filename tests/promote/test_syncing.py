import re

import pytest

from tests.notes import PATH, SHARED, note, path_of, token
from tests.repository import posix_only

RULE = "Always set the gateway timeout to 15 seconds."
BODY = f"## Insight\n\n{RULE}\n\n## Context\n\nA vet misread a chart."
RENAMED = path_of("timeouts")
STEPS = (
    "1. Stop the server.\n2. Remove it:\n\n   ```sh\n   rm -rf $OUT /build\n   ```\n\n3. Start the server."
)


def promote(repo, *arguments, path=PATH):
    result = repo.lint("promote", path, "--yes", *arguments)
    assert result.code == 0, result.text


def sync(repo):
    return repo.lint("promote", "--sync", "--yes")


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write(path, repo.read(path).replace(old, new))


def rules_in(repo, file="CLAUDE.md"):
    return re.findall(r"(?m)^- (.*)", repo.read(file))


@pytest.fixture
def fresh(repo):
    repo.write("CLAUDE.md", "# Shop\n")
    repo.write(PATH, note(BODY, topic="Gateway timeout"))
    repo.commit()
    return repo


@pytest.fixture
def promoted(fresh):
    promote(fresh)
    fresh.commit()
    return fresh


@pytest.fixture
def worded(fresh):
    promote(fresh, "--text", "Give the gateway a timeout.")
    fresh.commit()
    return fresh


def assert_mended(repo, *rules, file="CLAUDE.md"):
    result = sync(repo)
    assert result.code == 0, result.text
    assert sorted(rules_in(repo, file)) == sorted(rules)
    assert repo.rules() == []
    assert repo.json("promote", "--sync")["changed"] == []


def assert_left(repo, said, code=1):
    before = repo.files()
    result = sync(repo)
    assert result.code == code
    assert said in result.out
    assert repo.files() == before


# Edits


def test_an_edit_of_punctuation_reaches_every_copy(fresh, home):
    fresh.write("AGENTS.md", "# Shop\n")
    promote(fresh)
    promote(fresh, "--scope", "user")
    edit(fresh, PATH, "15", "1.5")
    assert_mended(fresh, RULE.replace("15", "1.5"), file="AGENTS.md")
    assert "1.5 seconds" in (home / ".claude/CLAUDE.md").read_text()


def test_promoting_again_leaves_no_copy_outdated(promoted):
    promote(promoted, "--scope", "checkout")
    edit(promoted, PATH, "15", "1.5")
    promote(promoted)
    assert rules_in(promoted, "CLAUDE.local.md") == [RULE.replace("15", "1.5")]


def test_a_mended_command_reaches_its_skill(repo):
    repo.write(PATH, note(STEPS, "activation: manual"))
    promote(repo)
    edit(repo, PATH, "$OUT /build", '"$OUT"/build')
    assert sync(repo).code == 0
    assert 'rm -rf "$OUT"/build' in repo.read(".claude/skills/retries/SKILL.md")


@pytest.mark.parametrize(
    ("options", "opening"), [(["--as", "rule"], ""), (["--to", "CLAUDE.md"], "For `src/**`: ")]
)
def test_a_rule_stays_of_the_kind_that_it_was(fresh, options, opening):
    fresh.write("src/a.py", "")
    edit(fresh, PATH, "author: ana", "author: ana\napplies_to: src/**")
    promote(fresh, *options)
    edit(fresh, PATH, "15", "20")
    assert_mended(fresh, opening + RULE.replace("15", "20"))


def test_a_scope_that_is_added_later_reaches_the_rule(promoted):
    promoted.write("src/a.py", "")
    edit(promoted, PATH, "author: ana", "author: ana\napplies_to: src/**")
    assert_mended(promoted, f"For `src/**`: {RULE}")


def test_a_marker_that_cannot_be_read_is_no_success(promoted):
    edit(promoted, "CLAUDE.md", "<!--", "> <!--")
    edit(promoted, PATH, "15", "20")
    assert_left(promoted, "a marker cannot be read")
    assert promoted.lint("promote", PATH, "--yes").code == 1


def test_no_second_rule_is_put_beside_one_that_was_taken_over(fresh):
    fresh.write("AGENTS.md", "# Shop\n")
    promote(fresh)
    fresh.write("AGENTS.md", f"- {RULE}\n")
    edit(fresh, PATH, "15", "20")
    assert "AGENTS.md has no marker" in fresh.lint("promote", PATH, "--yes").out
    assert rules_in(fresh, "AGENTS.md") == [RULE]


def test_a_check_of_only_the_new_name_sees_the_rename(promoted):
    promoted.git("mv", PATH, RENAMED)
    assert promoted.rules(RENAMED) == ["drifted-rule"]
    assert promoted.rules("--fix", RENAMED) == []


def test_without_yes_it_only_shows(promoted):
    edit(promoted, PATH, "15", "1.5")
    assert "+- Always set the gateway timeout to 1.5" in promoted.lint("promote", "--sync").out
    assert rules_in(promoted) == [RULE]


def test_a_reworded_rule_is_shown_and_is_no_fault(promoted):
    edit(promoted, "CLAUDE.md", "15", "1.5")
    assert_left(promoted, "timeout to 1.5 seconds", code=0)


def test_a_reworded_rule_is_left_when_its_learning_changes(promoted):
    edit(promoted, "CLAUDE.md", "Always set", "Please set")
    edit(promoted, PATH, "15", "20")
    assert_left(promoted, "Please set")


def test_wording_that_was_given_is_left_when_its_learning_changes(worded):
    edit(worded, PATH, "15", "20")
    assert_left(worded, "Give the gateway a timeout.")
    promote(worded, "--text", "Give the gateway a timeout.")
    assert worded.rules() == []


def test_a_rule_that_was_taken_over_is_shown_and_left(promoted):
    promoted.write("CLAUDE.md", re.sub("<!--.*\n", "", promoted.read("CLAUDE.md")))
    assert_left(promoted, "no marker", code=0)
    promoted.write(PATH, note("Never call the bank at night.", "promoted_to: CLAUDE.md", topic="Bank"))
    assert_left(promoted, "no marker", code=0)


@pytest.mark.parametrize(("value", "said"), [(token(), "has 1 error"), ("REDACTED", "redacted value")])
def test_a_secret_or_its_redaction_reaches_no_rule(promoted, value, said):
    edit(promoted, PATH, "15 seconds", f"15 seconds with {value}")
    assert_left(promoted, said)


def test_one_rule_that_needs_a_person_does_not_hold_up_the_others(worded):
    worded.write(path_of("fonts"), note("Never inline web fonts in emails.", topic="Fonts"))
    promote(worded, path=path_of("fonts"))
    edit(worded, PATH, "15", "20")
    edit(worded, path_of("fonts"), "emails", "letters")
    assert sync(worded).code == 1
    assert "Never inline web fonts in letters." in rules_in(worded)


# Renames


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(("old", "new"), [("chart", "chart"), ("a chart", "two charts"), ("15", "20")])
def test_a_renamed_learning_keeps_its_rule(promoted, old, new, is_committed):
    promoted.git("mv", PATH, RENAMED)
    edit(promoted, RENAMED, old, new)
    if is_committed:
        promoted.commit()
    assert_mended(promoted, RULE.replace(old, new))


REWRITTEN = note(
    "## Insight\n\nNever wait for more than a minute.\n\n" + "The bank hangs up, and nobody is told.\n" * 9,
    "promoted_to: CLAUDE.md",
    topic="Gateway timeout",
)


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_rewritten_learning_is_known_by_its_title(promoted, is_committed):
    (promoted.root / PATH).unlink()
    promoted.write(RENAMED, REWRITTEN)
    if is_committed:
        promoted.commit()
    assert_mended(promoted, "Never wait for more than a minute.")


def test_a_title_that_two_new_learnings_have_proves_no_rename(promoted):
    (promoted.root / PATH).unlink()
    promoted.write(RENAMED, REWRITTEN)
    promoted.write(path_of("other"), note("It hung.", topic="Gateway timeout"))
    assert_left(promoted, f"{PATH} --undo")


def test_what_is_to_mend_is_not_said_as_done(promoted):
    edit(promoted, PATH, "15", "20")
    shown = promoted.lint("promote", "--sync").out
    assert f"To mend: CLAUDE.md, the rule of {PATH}: bring the rule up to date\n" in shown


def test_a_rename_that_nothing_proves_is_not_guessed(promoted):
    (promoted.root / PATH).unlink()
    promoted.write(RENAMED, note("Never call the bank at night.", "promoted_to: CLAUDE.md", topic="Bank"))
    assert_left(promoted, f"{PATH} --undo")
    assert promoted.lint("promote", RENAMED, "--undo", "--yes").code == 1


@pytest.mark.parametrize("left_behind", [None, "@AGENTS.md\n", "# For Claude\n"])
def test_renaming_the_instruction_file_loses_no_rule(promoted, left_behind):
    promoted.git("mv", "CLAUDE.md", "AGENTS.md")
    if left_behind:
        promoted.write("CLAUDE.md", left_behind)
    assert_mended(promoted, RULE, file="AGENTS.md")
    assert "promoted_to: AGENTS.md\n" in promoted.read(PATH)


def test_undo_follows_a_renamed_instruction_file(promoted):
    promoted.git("mv", "CLAUDE.md", "AGENTS.md")
    promote(promoted, "--undo")
    assert promoted.files() == {"AGENTS.md": b"# Shop\n", PATH: note(BODY, topic="Gateway timeout").encode()}


def test_a_learning_and_its_instruction_file_are_renamed_together(promoted):
    promoted.git("mv", "CLAUDE.md", "AGENTS.md")
    promoted.git("mv", PATH, RENAMED)
    assert_mended(promoted, RULE, file="AGENTS.md")


def test_a_file_that_was_given_up_for_another_is_forgotten(fresh):
    fresh.write("AGENTS.md", "# Shop\n")
    promote(fresh)
    (fresh.root / "CLAUDE.md").unlink()
    assert_mended(fresh, RULE, file="AGENTS.md")
    assert not fresh.exists("CLAUDE.md")


# Lost rules, and learnings that are gone


@pytest.mark.parametrize("loss", ["(?s)\n## Learned.*", "(?m)^- .*\n"], ids=["all of it", "its text"])
@pytest.mark.parametrize("state", ["promoted", "worded"])
def test_a_lost_rule_comes_back_as_it_was(request, state, loss):
    repo = request.getfixturevalue(state)
    before = repo.files()
    repo.write("CLAUDE.md", re.sub(loss, "", repo.read("CLAUDE.md")))
    repo.commit()
    assert sync(repo).code == 0
    assert repo.files() == before


def test_review_lists_a_lost_rule(promoted):
    promoted.write("CLAUDE.md", "# Shop\n")
    assert [(item["kind"], item["other"]) for item in promoted.json("review")["items"]] == [
        ("lost", "CLAUDE.md")
    ]


def test_review_does_not_call_a_rule_lost_whose_file_was_renamed(promoted):
    promoted.git("mv", "CLAUDE.md", "AGENTS.md")
    assert [(item["kind"], item["other"]) for item in promoted.json("review")["items"]] == [
        ("drifted", "AGENTS.md")
    ]


def test_nothing_is_added_to_a_page_that_a_person_named(fresh):
    fresh.write("docs/runbook.md", "# Runbook\n")
    edit(fresh, PATH, "author: ana", "author: ana\npromoted_to: docs/runbook.md")
    assert_left(fresh, "correct `promoted_to`")


def test_a_rule_on_the_same_subject_does_not_hide_a_lost_one(promoted):
    promoted.write(
        RENAMED,
        note("It hung.", "rule: Log each gateway timeout.\npromoted_to: CLAUDE.md", "Gateway timeout"),
    )
    assert "lost-rule" in promoted.rules()


@pytest.mark.parametrize("how", ["rm", "archive", "mv"])
def test_the_rule_of_a_deleted_or_retired_learning_goes(promoted, how):
    if how == "rm":
        promoted.git("rm", PATH)
    elif how == "archive":
        promoted.lint("archive", PATH)
    else:
        (promoted.root / SHARED / "archive").mkdir()
        promoted.git("mv", PATH, f"{SHARED}/archive/")
    assert_mended(promoted)
    assert promoted.read("CLAUDE.md") == "# Shop\n"


def test_a_persons_wording_outlives_its_learning(worded):
    worded.git("rm", PATH)
    assert_left(worded, "--undo")


def test_a_learning_that_git_never_had_keeps_its_rule(repo):
    repo.write(PATH, note(BODY))
    promote(repo)
    (repo.root / PATH).unlink()
    assert_left(repo, "git knows no such learning")


def test_a_sparse_checkout_takes_no_rule_out(promoted):
    promoted.git("sparse-checkout", "set", "src")
    assert_left(promoted, "Nothing to change", code=0)


# Merges


def merge(repo, ours, theirs, style="merge"):
    repo.git("switch", "--create", "theirs")
    theirs()
    repo.commit()
    repo.git("switch", "main")
    ours()
    repo.commit()
    assert repo.run("git", "-c", f"merge.conflictStyle={style}", "merge", "theirs").code == 1


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_branches_promote_a_rule_each(fresh, style):
    fonts = fresh.write(path_of("fonts"), note("Never inline web fonts in emails.", topic="Fonts"))
    fresh.commit()
    merge(fresh, lambda: promote(fresh), lambda: promote(fresh, path=fonts), style)
    assert fresh.lint("promote", PATH, "--undo", "--yes").code == 1
    assert_mended(fresh, RULE, "Never inline web fonts in emails.")
    assert fresh.read("CLAUDE.md").count("## Learned rules") == 1


def test_two_branches_promote_one_learning_and_a_persons_words_stay(fresh):
    merge(fresh, lambda: promote(fresh), lambda: promote(fresh, "--text", "Give the gateway a timeout."))
    assert_mended(fresh, "Give the gateway a timeout.")


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_branches_edit_one_learning(promoted, style):
    def change(old, new):
        edit(promoted, PATH, old, new)
        sync(promoted)

    merge(promoted, lambda: change("15", "20"), lambda: change("a chart", "two charts"), style)
    assert_mended(promoted, RULE.replace("15", "20"))


def test_a_conflict_in_a_persons_text_is_left(promoted):
    merge(
        promoted,
        lambda: edit(promoted, "CLAUDE.md", "Always", "Please"),
        lambda: edit(promoted, "CLAUDE.md", "15", "20"),
    )
    assert_left(promoted, "merge conflict")


def test_a_doubled_rule_is_reported_and_promoting_again_leaves_one(worded):
    text = worded.read("CLAUDE.md")
    worded.write("CLAUDE.md", text + text[text.index("<!--") :])
    assert worded.rules() == ["drifted-rule"]
    edit(worded, PATH, "Always", "Never")
    promote(worded)
    assert rules_in(worded) == [RULE.replace("Always", "Never")]


def test_of_two_copies_in_peoples_words_none_is_dropped_unasked(promoted):
    text = promoted.read("CLAUDE.md")
    rule = text[text.index("<!--") :]
    promoted.write("CLAUDE.md", text.replace("15 s", "16 s") + rule.replace("15 s", "17 s"))
    assert_left(promoted, "more than once")
    assert promoted.lint("promote", PATH, "--yes").code == 1


# check --fix


@pytest.mark.parametrize("is_reworded", [False, True])
def test_fix_mends_a_marker_whose_rule_would_be_the_same(promoted, is_reworded):
    if is_reworded:
        edit(promoted, "CLAUDE.md", "Always set", "Please set")
    rules = rules_in(promoted)
    edit(promoted, PATH, "a chart", "two charts")
    assert promoted.rules("--fix", PATH) == []
    assert rules_in(promoted) == rules


@pytest.mark.parametrize(("old", "new"), [(PATH, RENAMED), ("CLAUDE.md", "AGENTS.md")])
def test_fix_follows_a_rename(promoted, old, new):
    promoted.git("mv", old, new)
    assert promoted.rules("--fix") == []


def test_fix_records_a_promotion_that_a_merge_dropped(promoted):
    before = promoted.files()
    promoted.write(PATH, note(BODY, topic="Gateway timeout"))
    assert promoted.rules("--fix") == []
    assert promoted.files() == before


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [(PATH, "15", "1.5"), (PATH, "author: ana", "author: ana\nstatus: deprecated"), ("CLAUDE.md", RULE, "")],
)
def test_fix_changes_no_rules_text(promoted, path, old, new):
    edit(promoted, path, old, new)
    before = promoted.files()
    assert promoted.rules("--fix") == ["drifted-rule"]
    assert promoted.files() == before


def test_diff_shows_the_fix_and_writes_nothing(promoted):
    edit(promoted, PATH, "a chart", "two charts")
    before = promoted.files()
    assert "+<!-- learning-lint: promoted" in promoted.lint("check", "--diff").out
    assert promoted.files() == before


@pytest.mark.parametrize(
    ("old", "new"), [(" -->", ""), (f"{PATH} ", f"{PATH} x"), ("-->\n", "--> "), ("<!--", "See <!--")]
)
def test_check_reports_a_marker_that_cannot_be_read(promoted, old, new):
    edit(promoted, "CLAUDE.md", old, new)
    [finding] = promoted.json("check")["findings"]
    assert finding["rule"] == "drifted-rule"
    assert "cannot be read" in finding["message"]


@pytest.mark.parametrize("is_deleted", [True, False])
def test_sync_and_review_report_a_damaged_marker_once(promoted, is_deleted):
    edit(promoted, "CLAUDE.md", " -->", "")
    if is_deleted:
        promoted.git("rm", PATH)
    result = sync(promoted)
    assert result.code == 1
    assert result.out.count("a marker cannot be read") == 1
    assert "marker cannot be read" in promoted.lint("review").out


def test_a_rule_is_never_scoped_to_the_folder_that_it_was_promoted_to(fresh):
    fresh.write("src/gateway.py", "")
    fresh.write(PATH, note(BODY, "applies_to: src/**"))
    promote(fresh, "--to", ".claude/rules/timeout.md")
    edit(fresh, PATH, "applies_to: src/**\n", "")
    assert sync(fresh).code == 0
    assert "paths:" not in fresh.read(".claude/rules/timeout.md")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rules_that_are_rewritten_together_end_as_if_promoted_one_by_one(repo, newline):
    (repo.root / "CLAUDE.md").write_bytes(f"# Shop{newline}{newline}Be brief.".encode())
    paths = [path_of(animal) for animal in ("ant", "bee", "cat", "dog")]
    for number, path in enumerate(paths):
        repo.write(path, note(f"Keeper {number}.", f"rule: Feed animal{number} at 15 past."))
        promote(repo, "--force", path=path)
    for path in paths[1:]:
        edit(repo, path, "15 past", "20 past")
    outdated = (repo.root / "CLAUDE.md").read_bytes()
    for path in paths[1:]:
        promote(repo, path=path)
    expected = (repo.root / "CLAUDE.md").read_bytes()
    (repo.root / "CLAUDE.md").write_bytes(outdated)
    assert len(repo.json("promote", "--sync", "--yes")["mended"]) == 3
    assert (repo.root / "CLAUDE.md").read_bytes() == expected


# What is reported


SKILL = ".claude/skills/retries/SKILL.md"
RULE_FILE = ".claude/rules/retries.md"
UNDO = f"`learning-lint promote {PATH} --undo`"
RECORDED = (PATH, PATH, "update `promoted_to`")


def report(repo):
    """Sync, and return what was mended and what needs a person."""
    result = repo.json("promote", "--sync", "--yes")
    mended, left = (
        [(item["path"], item["file"], item["reason"]) for item in items]
        for items in (result["mended"], [item for item in result["left"] if not item["in_step"]])
    )
    return mended, left


@pytest.fixture
def uncommitted(repo):
    repo.write("CLAUDE.md", "# Shop\n")
    repo.write(PATH, note(BODY, topic="Gateway timeout"))
    promote(repo)
    return repo


@pytest.mark.parametrize(
    ("edits", "mended", "left"),
    [
        ([(PATH, "15", "20")], [(PATH, "CLAUDE.md", "bring the rule up to date")], []),
        ([("CLAUDE.md", f"- {RULE}\n", "")], [(PATH, "CLAUDE.md", "bring the rule up to date")], []),
        ([(PATH, "promoted_to: CLAUDE.md", "")], [RECORDED], []),
        ([(PATH, "author:", "promote: false\nauthor:")], [], []),
        (
            [(PATH, "author:", "status: deprecated\nauthor:"), (PATH, "15", "20")],
            [(PATH, "CLAUDE.md", "take it out, since its learning is marked deprecated"), RECORDED],
            [],
        ),
        (
            [(PATH, "author:", "status: deprecated\nauthor:"), ("CLAUDE.md", f"- {RULE}\n", "")],
            [(PATH, "CLAUDE.md", "take it out, since its learning is marked deprecated"), RECORDED],
            [],
        ),
        (
            [(PATH, "author:", "status: deprecated\nauthor:"), ("CLAUDE.md", "Always set", "Set")],
            [],
            [
                (
                    PATH,
                    "CLAUDE.md",
                    "its learning is marked deprecated, and these words may be a person's;"
                    f" {UNDO} takes them out",
                )
            ],
        ),
        (
            [(PATH, "promoted_to: CLAUDE.md", "promote: false")],
            [],
            [(PATH, "CLAUDE.md", f"its learning is dismissed; {UNDO} takes the rule out")],
        ),
        (
            [("CLAUDE.md", "Always", "Never")],
            [],
            [
                (
                    PATH,
                    "CLAUDE.md",
                    f"it says something else now; {UNDO.replace('undo', 'force')} puts the rule back",
                )
            ],
        ),
        ([(PATH, "CLAUDE.md", "[CLAUDE.md, 'https://example.com/a', CLAUDE.local.md]")], [], []),
        (
            [(PATH, "CLAUDE.md", "[CLAUDE.md, docs/gone.md]")],
            [],
            [
                (
                    PATH,
                    "docs/gone.md",
                    f"the rule is not there; correct `promoted_to`, or clear it with {UNDO}",
                )
            ],
        ),
        ([(PATH, "CLAUDE.md", "[CLAUDE.md, AGENTS.md]")], [RECORDED], []),
        (
            [(PATH, "CLAUDE.md", f"[CLAUDE.md, {RULE_FILE}]")],
            [(PATH, RULE_FILE, "put the lost rule back")],
            [],
        ),
        (
            [(PATH, "15", "20"), ("CLAUDE.md", " -->", "")],
            [],
            [(PATH, "CLAUDE.md", "a marker cannot be read")],
        ),
    ],
)
def test_each_step_and_each_thing_that_needs_a_person_is_told_once(uncommitted, edits, mended, left):
    for path, old, new in edits:
        edit(uncommitted, path, old, new)
    assert report(uncommitted) == (mended, left)


def test_a_rule_that_a_person_brought_up_to_date_is_ours_again(uncommitted):
    edit(uncommitted, PATH, "15", "20")
    edit(uncommitted, "CLAUDE.md", "15 seconds", "20 seconds")
    assert_mended(uncommitted, RULE.replace("15", "20"))


def test_a_rule_that_ends_its_file_without_a_line_break_gets_none(uncommitted):
    edit(uncommitted, PATH, "15", "20")
    edit(uncommitted, "CLAUDE.md", "seconds.\n", "seconds.")
    sync(uncommitted)
    assert uncommitted.read("CLAUDE.md").endswith("20 seconds.")


def test_a_learning_that_cannot_be_read_keeps_its_rule(uncommitted):
    uncommitted.write(PATH, b"\xff")
    reason = "its learning cannot be read; run `learning-lint check` on it"
    assert report(uncommitted) == ([], [(PATH, "CLAUDE.md", reason)])


def test_a_file_that_is_no_text_needs_a_person_only_if_it_has_rules(uncommitted):
    uncommitted.write("AGENTS.md", b"\xff")
    uncommitted.write("GEMINI.md", uncommitted.read("CLAUDE.md").encode("utf-16"))
    edit(uncommitted, PATH, "15", "20")
    mended, [(path, file, reason)] = report(uncommitted)
    assert mended == [(PATH, "CLAUDE.md", "bring the rule up to date")]
    assert (path, file) == ("", "GEMINI.md")
    assert reason.startswith("its rules cannot be read, as GEMINI.md ")


@pytest.mark.parametrize("fate", ["edited", "retired", "deleted"])
def test_nothing_is_done_in_a_file_whose_conflict_is_left(promoted, fate):
    conflict = f"{'<' * 7} HEAD\n# Shop\n{'=' * 7}\n# Store\n{'>' * 7} other\n"
    edit(promoted, "CLAUDE.md", "# Shop\n", conflict)
    promoted.write("AGENTS.md", conflict)
    edit(promoted, PATH, *(("15", "20") if fate == "edited" else ("author:", "status: deprecated\nauthor:")))
    if fate == "deleted":
        (promoted.root / PATH).unlink()
    reason = "a merge conflict holds more than whole rules; resolve it, and sync again"
    assert report(promoted) == ([], [("", "CLAUDE.md", reason)])


def test_a_retired_learning_forgets_only_the_files_that_its_rule_has_left(uncommitted):
    promote(uncommitted, "--to", "AGENTS.md", "--text", "Give the gateway a timeout.")
    edit(uncommitted, PATH, "AGENTS.md]", "AGENTS.md, docs/wiki.md]\nstatus: deprecated")
    sync(uncommitted)
    assert "promoted_to: [AGENTS.md, docs/wiki.md]\n" in uncommitted.read(PATH)


def test_somebody_elses_learning_is_not_edited(repo):
    path = repo.write(path_of("timeouts", "bo"), note(RULE))
    promote(repo, path=path)
    repo.write(path, note(RULE.replace("15", "20")))
    assert report(repo) == ([(path, "CLAUDE.md", "bring the rule up to date")], [])


def test_a_new_name_that_cannot_be_written_holds_up_only_that_learnings_rule(uncommitted):
    (uncommitted.root / PATH).rename(uncommitted.root / path_of(token()))
    mended, left = report(uncommitted)
    assert mended == []
    assert [(file, reason) for _, file, reason in left] == [("CLAUDE.md", "its name holds a secret")]


# Lost rules


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(
    ("text", "file"),
    [(note(STEPS, "activation: manual"), SKILL), (note(RULE, "applies_to: src/**"), RULE_FILE)],
    ids=["skill", "rule"],
)
def test_a_lost_file_of_its_own_comes_back(repo, text, file, is_committed):
    repo.write(PATH, text.replace("author:", "promoted_to: null\nauthor:"))
    promote(repo)
    before = repo.files()
    if is_committed:
        repo.commit()
    (repo.root / file).unlink()
    assert report(repo) == ([(PATH, file, "put the lost rule back")], [])
    assert repo.files() == before


def test_a_skill_that_a_person_replaced_is_theirs(repo):
    repo.write(PATH, note(STEPS, "activation: manual"))
    promote(repo)
    repo.commit()
    repo.write(SKILL, "# Fonts\n")
    assert_left(repo, "it has no marker there, so its text is a person's", code=0)


def test_a_lost_rule_in_a_persons_words_does_not_come_back_for_a_changed_learning(worded):
    worded.write("CLAUDE.md", "# Shop\n")
    edit(worded, PATH, "15", "20")
    assert_left(worded, "the lost rule was in a person's words, which may be outdated")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("15", "[REDACTED]", "has a redacted value"), ("2026-03-19", "soon", "has 1 error")],
)
def test_a_lost_rule_does_not_come_back_from_a_learning_that_is_unfit(uncommitted, old, new, said):
    uncommitted.write("CLAUDE.md", "# Shop\n")
    edit(uncommitted, PATH, old, new)
    assert_left(uncommitted, said)


# Learnings that are out of sight


def test_the_rule_of_a_learning_that_git_ignores_stays_in_a_checkout_without_it(uncommitted):
    uncommitted.write(".gitignore", "thoughts/\n")
    (uncommitted.root / PATH).unlink()
    assert report(uncommitted) == ([], [])


def test_the_rule_of_a_learning_that_git_does_not_check_out_stays(promoted):
    promoted.git("update-index", "--skip-worktree", PATH)
    (promoted.root / PATH).unlink()
    assert report(promoted) == ([], [])


@posix_only
def test_a_learning_behind_a_link_counts_as_gone_only_if_its_folder_is_there(uncommitted, tmp_path):
    (uncommitted.root / "thoughts").rename(tmp_path / "away")
    (uncommitted.root / "thoughts").symlink_to(tmp_path / "notes")
    assert report(uncommitted) == ([], [])
    (tmp_path / "away").rename(tmp_path / "notes")
    (uncommitted.root / PATH).unlink()
    uncommitted.write(path_of("other"), note())
    assert report(uncommitted) == (
        [],
        [(PATH, "CLAUDE.md", f"git knows no such learning; {UNDO} takes its rule out")],
    )


@pytest.mark.parametrize("path", ["docs/a.md", f"{SHARED}/../a.md"])
def test_a_marker_that_names_no_learning_takes_nothing_out(promoted, path):
    promoted.write("docs/a.md", promoted.read(PATH))
    edit(promoted, "CLAUDE.md", PATH, path)
    promoted.commit()
    promoted.git("rm", "docs/a.md", PATH)
    assert_left(promoted, "git knows no such learning")


# What `check --fix` may do


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (note(STEPS, "activation: manual"), "Stop", "Halt"),
        (note(RULE, "applies_to: src/**"), "src/**", "lib/**"),
    ],
    ids=["skill", "scope"],
)
def test_fix_changes_neither_a_skill_nor_a_rule_files_scope(repo, text, old, new):
    repo.write(PATH, text)
    promote(repo)
    edit(repo, PATH, old, new)
    before = repo.files()
    repo.lint("check", "--fix")
    assert repo.files() == before
    assert repo.rules() == ["drifted-rule"]


def test_fix_leaves_the_users_home_alone(uncommitted, home):
    promote(uncommitted, "--scope", "user")
    before = (home / ".claude/CLAUDE.md").read_bytes()
    edit(uncommitted, PATH, "A vet", "A nurse")
    uncommitted.lint("check", "--fix")
    assert uncommitted.rules() == []
    assert (home / ".claude/CLAUDE.md").read_bytes() == before


def test_fix_mends_only_the_learnings_that_a_finding_is_about(uncommitted):
    unrecorded = note("Never inline web fonts.", topic="Fonts")
    other = uncommitted.write(path_of("fonts"), unrecorded)
    promote(uncommitted, "--to", "AGENTS.md", path=other)
    uncommitted.write(other, unrecorded)
    edit(uncommitted, PATH, "A vet", "A nurse")
    uncommitted.lint("check", "--fix", "CLAUDE.md")
    assert uncommitted.rules("CLAUDE.md") == []
    assert uncommitted.read(other) == unrecorded
