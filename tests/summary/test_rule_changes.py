import pytest

from learning_hooks.summary.rule_changes import RuleChangeKind
from tests.notes import PATH, note, path_of, token
from tests.summary.test_pull_request import summarise

GRAMS = "Always store animal weights in grams."
KILOS = "Always store animal weights in kilograms."


@pytest.fixture
def promoted(repo):
    repo.write("CLAUDE.md", "# Zoo\n")
    repo.write(PATH, note(GRAMS))
    assert repo.lint("promote", PATH, "--yes").code == 0
    repo.branch()
    return repo


def rules(repo):
    repo.commit()
    return repo.json("summary", "--base", "main")["rules"]


def change(kind, text="", before=""):
    return {"file": "CLAUDE.md", "path": PATH, "change": kind, "text": text, "before": before}


def edit(repo, path, old, new):
    repo.write(path, repo.read(path).replace(old, new))


def test_a_promotion_is_an_added_rule_and_is_said_once(repo):
    repo.write("CLAUDE.md", "# Zoo\n")
    repo.write(PATH, note(GRAMS))
    repo.branch()
    repo.lint("promote", PATH, "--yes")
    assert rules(repo) == [change("added", GRAMS)]
    assert repo.lint("summary", "--base", "main").out.count(GRAMS) == 1


def test_a_reworded_rule_comes_with_its_old_words_and_no_green_tick(promoted):
    edit(promoted, PATH, GRAMS, KILOS)
    promoted.lint("promote", PATH, "--yes")
    assert rules(promoted) == [change("reworded", KILOS, GRAMS)]
    assert promoted.lint("summary", "--base", "main").out == (
        "### ⚠️ Learnings: 1 changed · 1 rule reworded\n\n**What agents are told**\n\n"
        f"- `CLAUDE.md`, reworded: {KILOS}<br>Before: {GRAMS}\n"
    )


def test_a_rule_that_is_reworded_by_hand(promoted):
    edit(promoted, "CLAUDE.md", GRAMS, KILOS)
    assert rules(promoted) == [change("reworded", KILOS, GRAMS)]


def test_an_undone_rule_is_removed(promoted):
    promoted.lint("promote", PATH, "--undo", "--yes")
    assert rules(promoted) == [change("removed", before=GRAMS)]


def test_an_undone_rule_is_not_offered_again(promoted):
    promoted.lint("promote", PATH, "--undo", "--yes")
    promoted.commit()
    assert "Promote to" not in promoted.lint("summary", "--base", "main").out


def test_deleting_the_file_removes_its_rules(promoted):
    promoted.git("rm", "CLAUDE.md")
    assert rules(promoted) == [change("removed", before=GRAMS)]


def test_formatting_changes_no_rule(promoted):
    edit(promoted, "CLAUDE.md", f"- {GRAMS}", "\n* Always store animal\n  weights in grams.")
    assert rules(promoted) == []


def test_a_rule_without_its_marker_is_still_told(promoted):
    lines = promoted.read("CLAUDE.md").splitlines(keepends=True)
    promoted.write("CLAUDE.md", "".join(line for line in lines if "<!--" not in line))
    assert rules(promoted) == []


@pytest.mark.parametrize("more", ["", "\n## More\n\n" + "Another line of text.\n" * 50])
def test_renaming_the_instruction_file_changes_no_rule(promoted, more):
    promoted.git("mv", "CLAUDE.md", "AGENTS.md")
    promoted.write("AGENTS.md", promoted.read("AGENTS.md") + more)
    assert rules(promoted) == []


def test_renaming_the_learning_changes_no_rule(promoted):
    promoted.git("mv", PATH, path_of("weights"))
    edit(promoted, "CLAUDE.md", PATH, path_of("weights"))
    assert rules(promoted) == []


def test_a_secret_in_the_old_wording_is_masked(promoted):
    edit(promoted, "CLAUDE.md", "grams.", f"grams with {token()}.")
    promoted.commit()
    promoted.git("branch", "--force", "main")
    edit(promoted, "CLAUDE.md", f" with {token()}", "")
    [rule] = rules(promoted)
    assert token()[4:12] not in rule["before"]


@pytest.fixture
def scoped(repo):
    repo.write("CLAUDE.md", "# Zoo\n")
    repo.write("src/scale.py", "")
    repo.write(PATH, note(GRAMS, "applies_to: src/**"))
    assert repo.lint("promote", PATH, "--yes", "--to", ".claude/rules/grams.md").code == 0
    repo.branch()
    return repo


@pytest.mark.parametrize(
    ("new", "scope"), [("paths: [lib/**, 'src/**']", "`lib/**`, `src/**`"), ("name: grams", "all files")]
)
def test_a_rule_that_now_loads_for_other_files_is_reworded(scoped, new, scope):
    edit(scoped, ".claude/rules/grams.md", 'paths:\n  - "src/**"', new)
    [rule] = rules(scoped)
    assert rule["text"] == f"For {scope}: {GRAMS}"
    assert rule["before"] == f"For `src/**`: {GRAMS}"


def test_a_scope_that_is_only_spelt_anew_is_no_change(scoped):
    edit(scoped, ".claude/rules/grams.md", 'paths:\n  - "src/**"', "paths: [src/**]")
    assert rules(scoped) == []


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_password_that_the_change_takes_out_of_one_file_is_masked_in_the_others(repo, is_deleted):
    password = token()[4:20]
    repo.write(PATH, note(f"The staging password is {password}."))
    repo.branch()
    repo.write(PATH, note("The staging password is in the vault."))
    if is_deleted:
        repo.git("rm", "--force", PATH)
    repo.write(path_of("gate"), note(f"Always type {password} twice. See [this]({password}.md)."))
    repo.commit()
    assert password not in repo.lint("summary", "--base", "main").text
    assert password not in repo.lint("check", "--since", "main").text


@pytest.mark.parametrize("is_moved_first", [True, False])
def test_a_renamed_and_rewritten_learning_has_its_rule_reworded(promoted, is_moved_first):
    renamed = path_of("weights")
    promoted.git("mv", PATH, renamed)
    if is_moved_first:
        promoted.commit()
    story = "The scales of the new barn show no smaller unit.\n" * 9
    promoted.write(renamed, note(story, f"rule: {KILOS}\npromoted_to: CLAUDE.md"))
    promoted.commit()
    assert promoted.lint("promote", "--sync", "--yes").code == 0
    assert rules(promoted) == [change("reworded", KILOS, GRAMS) | {"path": renamed}]
    report = promoted.lint("summary", "--base", "main").out
    assert report.startswith("### ⚠️ Learnings: 1 changed · 1 rule reworded\n")


MARKER = f"<!-- learning-lint: promoted {PATH} 5d1c7a03:90e4b2f6"


def test_a_rule_that_moves_to_another_folder_is_told_to_other_agents(repo):
    repo.write("CLAUDE.md", f"# Zoo\n\n{MARKER} -->\n- {GRAMS}\n")
    repo.write("barn/CLAUDE.md", "# Barn\n")
    repo.branch()
    repo.write("CLAUDE.md", "# Zoo\n")
    repo.write("barn/CLAUDE.md", f"# Barn\n\n{MARKER} -->\n- {GRAMS}\n")
    assert summarise(repo).rules == [
        ("CLAUDE.md", PATH, RuleChangeKind.REMOVED, "", GRAMS, False),
        ("barn/CLAUDE.md", PATH, RuleChangeKind.ADDED, GRAMS, "", False),
    ]


def test_a_skill_is_compared_as_a_whole(repo):
    file = ".claude/skills/weigh/SKILL.md"
    opening = f"---\nname: weigh\ndescription: Weighing\n---\n{MARKER} added=skill -->\n\n"
    old, new = (f"# Weigh\n\n1. Tare.\n2. {rule}" for rule in (GRAMS, KILOS))
    repo.write(file, f"{opening}{old}\n")
    repo.branch()
    repo.write(file, f"{opening}{new}\n")
    assert summarise(repo).rules == [(file, PATH, RuleChangeKind.REWORDED, new, old, True)]


@pytest.mark.parametrize("name", ["CLAUDE.bak", "CLAUDE.old.md"])
def test_a_name_that_no_agent_loads_removes_the_rules(promoted, name):
    promoted.git("mv", "CLAUDE.md", name)
    assert rules(promoted) == [change("removed", before=GRAMS)]


def test_a_name_that_agents_load_adds_the_rules(promoted):
    promoted.git("mv", "CLAUDE.md", "CLAUDE.bak")
    base = promoted.commit()
    promoted.git("mv", "CLAUDE.bak", "CLAUDE.md")
    promoted.commit()
    assert promoted.json("summary", "--base", base)["rules"] == [change("added", GRAMS)]
