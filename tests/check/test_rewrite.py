import pytest

from learning_hooks.check.checker import Checker
from learning_hooks.check.read_back import find_damage
from learning_hooks.core.locations import thoughts_location
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, SHARED, note, path_of

BOBS = path_of("cache", "bob")
UNTIDY = note("See [a](gone.md).", topic="Fixed in PR #12")
PASSWORD = "-".join(["Plover", "ledge", "4071"])


@pytest.mark.parametrize("flag", ["--fix", "--add-ignores"])
@pytest.mark.parametrize("paths", [[], ["."], ["thoughts"]])
def test_other_peoples_learnings_are_left_and_that_is_said(repo, flag, paths):
    ours = [repo.write(path, UNTIDY) for path in (PATH, path_of("cache", "ana"))]
    repo.write(BOBS, UNTIDY)
    assert "Left 1 file in other people's" in repo.lint(flag, *paths).out
    assert [path for path in (*ours, BOBS) if repo.read(path) == UNTIDY] == [BOBS]


@pytest.mark.parametrize("flag", ["--fix", "--add-ignores"])
@pytest.mark.parametrize("asking", ["--everyone", BOBS, "thoughts/bob", "thoughts/bob/learnings"])
def test_they_are_edited_when_asked_for(repo, flag, asking):
    repo.write(BOBS, UNTIDY)
    repo.lint(flag, asking)
    assert repo.read(BOBS) != UNTIDY


def test_a_rename_does_not_follow_into_their_learnings(repo):
    repo.write(f"{SHARED}/2026-03-19-ana-Price_Cache.md", note())
    linking = note("See [it](../../shared/learnings/2026-03-19-ana-Price_Cache.md).")
    repo.write(BOBS, linking)
    assert f"{BOBS} is somebody else's" in repo.lint("--fix", "--unsafe-fixes").out
    assert repo.read(BOBS) == linking


def test_a_copy_of_a_redacted_value_in_their_learning_is_an_error(repo):
    repo.write(PATH, note(f"The staging password is `{PASSWORD}`."))
    repo.write(BOBS, note(f"I typed {PASSWORD} twice."))
    findings = repo.json("check", "--fix", "--unsafe-fixes")["findings"]
    assert [(finding["path"], finding["rule"]) for finding in findings] == [(BOBS, "credential")]
    assert PASSWORD in repo.read(BOBS)


def test_a_fix_that_would_lose_a_key_is_not_kept(repo):
    other = PASSWORD.replace("Plover", "Heron")
    body = f"The staging password is `{PASSWORD}`. The production password is `{other}`."
    text = note(body, f"{PASSWORD}: staging\n{other}: production")
    repo.write(PATH, text)
    result = repo.lint("--fix", "--unsafe-fixes")
    assert f"Left {PATH} as it is, since the edit would break the frontmatter (duplicate-key)" in result.out
    assert result.code == 1
    assert repo.read(PATH) == text


def test_damage_to_another_file_stops_all_fixes(repo):
    repo.write(PATH, note(f"The staging password is `{PASSWORD}`."))
    repo.write(path_of("other"), note(front=f"{PASSWORD}: now\nREDACTED: before"))
    before = repo.files()
    assert "nothing was changed" in repo.lint("--fix", "--unsafe-fixes").err
    assert repo.files() == before


@pytest.mark.parametrize(
    ("before", "after", "damage"),
    [
        (note(), note(topic="a: b"), "break the frontmatter (invalid-yaml)"),
        (note(), note(topic="PR #12"), "break the frontmatter (cut-value)"),
        (note(front="team: shop"), note(), "lose a key of the frontmatter"),
        (note(), note("x" * 2**20), "leave a file that is over the limit of 1 MiB"),
        (
            note(f"The password is `{PASSWORD}`."),
            note(f"I typed {PASSWORD}."),
            "hide a secret from the scan without removing it",
        ),
        (note(topic="a: b"), note(topic='"a: b"'), None),
    ],
    ids=["yaml", "cut", "key", "size", "secret", "mended"],
)
def test_what_counts_as_damage(repo, before, after, damage):
    checker = Checker(Repository(str(repo.root)))
    assert find_damage(checker, thoughts_location(PATH), before.encode(), after.encode()) == damage
