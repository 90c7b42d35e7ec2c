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
