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
    assert "give numbers from 1 to 4" in output and "1 kept, 1 promoted, 1 archived, 1 deleted." in output
    assert [stocked.exists(path_of(name)) for name in "acd"] == [True, False, False]
    assert "Warm the otter cache." in stocked.read("CLAUDE.md")


def test_deleting_what_git_cannot_bring_back_takes_more_than_yes(repo):
    repo.write(PATH, note())
    codes = [
        repo.lint("review", "--delete", PATH, *flags).code for flags in ([], ["--yes"], ["--yes", "--force"])
    ]
    assert codes == [1, 1, 0] and not repo.exists(PATH)
