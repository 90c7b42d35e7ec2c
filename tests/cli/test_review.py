import pytest

from tests.notes import PATH, note, path_of
from tests.repository import posix_only
from tests.terminal import on_terminal


@pytest.fixture
def stocked(repo):
    repo.write("src/first.py", "content")
    repo.write(path_of("a"), note("It was in `src/first.py`, not `src/never.py`.", topic="Zebras"))
    repo.write(path_of("b"), note("Migrations ran before seeding.", topic="Migrations and seeding"))
    repo.write(path_of("c"), note("Seeding came after migrating.", topic="Seeding and migrating"))
    repo.write(path_of("d"), note("It was slow.", topic="Camels"))
    repo.write(
        path_of("e"),
        note("It was fast.", f"supersedes: {path_of('d')}\nrule: Warm the otter cache.", topic="Otters"),
    )
    repo.commit()
    for old, new in (("first", "second"), ("second", "third")):
        repo.git("mv", f"src/{old}.py", f"src/{new}.py")
        repo.commit()
    return repo


def test_what_needs_attention(stocked):
    assert [(each["path"], each["kind"], each["other"]) for each in stocked.json("review")["items"]] == [
        (path_of("a"), "stale", "src/third.py"),
        (path_of("c"), "duplicate", path_of("b")),
        (path_of("d"), "superseded", path_of("e")),
        (path_of("e"), "ready", "CLAUDE.md"),
    ]


@posix_only
def test_picking_several_on_a_terminal(stocked):
    output = on_terminal(stocked, ["review"], ["9", "1,2-4", "k", "d", "a", "p", "y"])
    assert "give numbers from 1 to 4" in output
    assert "1 kept, 1 promoted, 1 archived, 1 deleted." in output
    assert "confirmed" in stocked.read(path_of("a"))
    assert [stocked.exists(path_of(name)) for name in "acd"] == [True, False, False]
    assert "Warm the otter cache." in stocked.read("CLAUDE.md")


def test_deleting_what_git_cannot_bring_back_takes_more_than_yes(repo):
    repo.write(PATH, note())
    codes = [
        repo.lint("review", "--delete", PATH, *flags).code for flags in ([], ["--yes"], ["--yes", "--force"])
    ]
    assert codes == [1, 1, 0]
    assert not repo.exists(PATH)


def stale(repo, *flags):
    return [each["reason"] for each in repo.json("review", *flags)["items"] if each["kind"] == "stale"]


def test_keeping_closes_an_item_until_something_else_goes(repo):
    repo.write(PATH, note("Call `listJobs` and `stopJob`."))
    for names in (["listJobs", "stopJob"], ["stopJob"], []):
        repo.write("src/jobs.ts", "".join(f"function {name}() {{}}\n" for name in names))
        repo.commit()
        assert len(stale(repo)) == min(1, 2 - len(names))
        assert repo.lint("review", "--keep", PATH).out == "1 kept, 0 promoted, 0 archived, 0 deleted.\n"
        assert stale(repo) == []
        repo.commit()
        assert stale(repo) == []


def test_fix_rewrites_every_spelling_of_a_moved_path_and_hides_nothing_else(repo):
    body = "See `app/{0}/run.py:3`, `{0}/run.py`, `./app/{0}/` and [it](../../../app/{0}/run.py#L2)"
    body += ", not `app/gone.py`."
    repo.write(PATH, note(body.format("old"), "applies_to: app/old/run.py"))
    repo.write("app/old/run.py", "run")
    repo.write("app/gone.py", "gone")
    repo.commit()
    repo.git("mv", "app/old", "app/new")
    repo.git("rm", "app/gone.py")
    repo.commit()
    before = repo.files()
    assert "+See `app/new/run.py" in repo.lint("review", "--diff").out
    assert repo.files() == before
    assert repo.json("review", "--fix")["fixed"] == [PATH]
    assert repo.read(PATH) == note(body.format("new"), "applies_to: app/new/run.py")
    assert [reason.partition(" (")[0] for reason in stale(repo)] == ["stale: app/gone.py was deleted"]


def test_all_lists_every_live_learning_newest_first(stocked):
    stocked.write(path_of("a"), note("Plain.", "date: 2026-05-01", topic="Zebras"))
    stocked.write(path_of("f"), note("Old.", "status: deprecated"))
    stocked.write(path_of("g", "bob"), note("His.", "date: 2026-01-01", topic="Yaks"))
    listed = [(each["path"], each["kind"]) for each in stocked.json("review", "--all")["items"]]
    assert listed[0] == (path_of("a"), "current")
    assert (path_of("b"), "current") in listed
    assert path_of("f") not in dict(listed)
    assert stocked.json("review", "--all", "--everyone")["items"][-2]["path"] == path_of("g", "bob")


def test_a_shallow_clone_is_said(stocked):
    stocked.git("clone", "--depth=1", stocked.root.as_uri(), "../shallow")
    assert "Not checked: this shallow clone" in stocked.lint("review", cwd="../shallow").out


def test_rules_that_could_leave_a_file_that_is_over_budget(stocked):
    assert stocked.lint("promote", path_of("e"), "--yes").code == 0
    assert stocked.json("review")["counts"]["over-budget"] == 0
    stocked.write(".learning-lint.yaml", "promotion: {max_lines: 20}")
    stocked.write("CLAUDE.md", "Be brief.\n" * 20 + stocked.read("CLAUDE.md"))
    [item] = [each for each in stocked.json("review")["items"] if each["kind"] == "over-budget"]
    assert item["path"] == path_of("e")
    assert item["other"] == "CLAUDE.md"
    assert "--undo" in item["reason"]


def test_a_learning_with_an_error_needs_attention(repo):
    repo.write(PATH, note(topic="A: b"))
    assert "finds errors: invalid-yaml" in repo.lint("review").out


@pytest.mark.parametrize("flag", ["--archive", "--delete"])
def test_retiring_a_promoted_learning_gives_the_command_that_takes_its_rule_out(repo, flag):
    repo.write(PATH, note("Always store weights in grams."))
    repo.lint("promote", PATH, "--yes")
    repo.commit()
    output = repo.lint("review", flag, PATH, "--yes").text
    assert "Its rule stays in CLAUDE.md" in output
    command = output.split("`")[1].split()
    assert repo.lint(*command[1:], "--yes").code == 0
    assert not repo.exists("CLAUDE.md")


READY = note("It was slow.", "rule: Cap retries at three.")


@pytest.mark.parametrize("flags", [["--all", "--silent"], ["--diff", "--all"], ["--fix", "--keep", PATH]])
def test_its_modes_go_one_at_a_time(repo, run, flags):
    repo.write(PATH, note())
    result = run("review", *flags)
    assert result.code == 2
    assert "go one at a time" in result.err


def test_with_nothing_to_do_each_mode_says_so(repo, run):
    repo.write(PATH, note("It was slow.", "symptoms: [database is locked]"))
    assert run("review", answers=[]) == (0, "Nothing needs attention in 1 learning.\n", "")
    assert run("review", "--silent") == (0, "Nothing is silent in 1 learning.\n", "")
    assert run("review", "--fix") == (0, "No learning cites a path that only moved.\n", "")
    assert run("review", "--fix", "--format", "json").json == {"fixed": [], "refused": [], "written": True}
    assert run("review", "--all") == (0, f"  1. Retry limits\n     {PATH}\n", "")


def test_silent_learnings_are_numbered_and_counted(repo, run):
    repo.write(PATH, READY)
    silent = repo.write(path_of("camels"), note("It was dry.", topic="Camels"))
    assert run("review", "--silent").out == (
        f"  1. Camels\n     {silent}\n     - no trigger and no rule\n\n"
        "Silent: 1 of 2 learnings. `/learning curate` gives them triggers.\n"
    )
    result = run("review", "--silent", "--format", "json")
    assert result.code == 0
    assert result.json["counts"] == {"silent": 1}


def test_many_reasons_are_cut_short_and_the_remarks_say_what_to_run(repo, run):
    names = [repo.write(f"src/part{number}.py", f"content {number}") for number in range(9)]
    repo.write(PATH, note(" ".join(f"It was in `{name}`." for name in names)))
    repo.write(path_of("camels", "bo"), note("It was dry.", topic="Camels"))
    repo.commit()
    repo.git("mv", "src", "lib")
    repo.commit()
    listing, remarks = run("review").out.split("\n\n")
    assert listing.endswith(f"- and {9 - listing.count('- stale: ')} more; --format json has all")
    assert remarks.splitlines() == [
        "`learning-lint review --fix` rewrites the 9 paths that only moved.",
        "If a stale learning still holds, `learning-lint review --keep PATH` closes it.",
        "Left out 1 personal learning of other people; --everyone takes them in.",
    ]
    assert run("review", "--diff", "--format", "json").json == {
        "fixed": [PATH],
        "refused": [],
        "written": False,
    }
    assert run("review", "--fix") == (0, f"Rewrote moved paths in {PATH}\n", "")


def test_as_json_the_counts_are_all_that_is_on_standard_output(repo, run):
    repo.write(PATH, READY)
    result = run("review", "--promote", PATH, "--yes", "--format", "json")
    assert result.json == {"counts": {"kept": 0, "promoted": 1, "archived": 0, "deleted": 0, "refused": 0}}
    assert "+- Cap retries at three.\n" in result.err


@pytest.mark.parametrize(
    ("config", "reason"),
    [("", "already promoted"), (f"exclude: [{PATH}]", "it is excluded by the configuration")],
)
def test_a_promotion_that_is_refused_is_counted_and_explained(repo, run, config, reason):
    repo.write(PATH, READY)
    run("promote", PATH, "--yes")
    repo.write(".learning-lint.yaml", config)
    code, out, err = run("review", "--promote", PATH, "--yes")
    assert (code, out) == (1, "0 kept, 0 promoted, 0 archived, 0 deleted, 1 refused.\n")
    assert err.startswith(f"{PATH} was left as it is: {reason}")


@pytest.mark.parametrize(
    ("answers", "counts", "files"),
    [
        (["p", "n"], "1 kept, 0 promoted, 0 archived, 0 deleted.", [PATH]),
        (["p", ""], "0 kept, 1 promoted, 0 archived, 0 deleted.", ["CLAUDE.md", PATH]),
        (["d", ""], "1 kept, 0 promoted, 0 archived, 0 deleted.", [PATH]),
        (["d", "y"], "0 kept, 0 promoted, 0 archived, 1 deleted.", []),
    ],
)
def test_enter_agrees_to_a_promotion_but_not_to_losing_text(repo, run, answers, counts, files):
    repo.write(PATH, READY)
    result = run("review", answers=["1", *answers])
    assert result.out.endswith(f"\n{counts}\n")
    assert sorted(repo.files()) == files


def test_the_rule_of_a_deleted_learning_can_only_be_taken_out(repo, run):
    repo.write(PATH, READY)
    run("promote", PATH, "--yes")
    (repo.root / PATH).unlink()
    result = run("review", answers=["1"])
    assert result.out.startswith(f"  1. (gone)\n     {PATH}\n     - drifted promotion in CLAUDE.md: ")
    assert f"It is gone. `learning-lint promote {PATH} --undo` takes its rule out.\n" in result.out
    assert result.code == 0
