"""A change cannot switch off its own scan."""

import pytest

from tests.check.test_selection import CONFIG, LEAK, gaps
from tests.notes import PATH, SHARED, leaks, note, token

SWITCHES = [
    "exclude: ['thoughts/**']",
    "rules: {secrets: off}",
    "rules: {credential: warning}",
    f"folders: {{{SHARED}: {{preset: plain, rules: {{secrets: off}}}}}}",
]
ABOUT_A_CHANGE = [("summary", "--base", "main"), ("check", "--since", "main")]


@pytest.mark.parametrize("switch", SWITCHES)
@pytest.mark.parametrize("cleaned_later", [False, True])
def test_a_change_cannot_switch_off_its_own_scan(repo, switch, cleaned_later):
    repo.branch()
    repo.write(CONFIG, switch)
    repo.write(PATH, LEAK)
    repo.commit()
    if cleaned_later:
        repo.write(PATH, note())
        repo.commit()
    for command in ABOUT_A_CHANGE:
        result = repo.lint(*command)
        assert result.code == 1
        assert "credential" in result.out
        assert not leaks(token(), result.text)


def test_nor_by_dropping_a_folder_or_naming_its_own_configuration(repo):
    repo.write(CONFIG, "folders: {notes: plain}")
    repo.branch()
    repo.write(CONFIG, "")
    repo.write("notes/a.md", LEAK)
    repo.commit()
    for flags in ([], ["--config", CONFIG]):
        assert [repo.lint(*command, *flags).code for command in ABOUT_A_CHANGE] == [1, 1]


def test_an_exclusion_that_has_landed_holds(repo):
    repo.write(CONFIG, SWITCHES[0])
    repo.branch()
    repo.write(CONFIG, f"{SWITCHES[0]}\ncategories: [patterns]")
    repo.write(PATH, LEAK)
    repo.commit()
    assert [repo.lint(*command).code for command in ABOUT_A_CHANGE] == [0, 0]


@pytest.mark.parametrize("switch", SWITCHES)
def test_at_commit_time_the_staged_configuration_rules(repo, switch):
    repo.write(PATH, LEAK)
    repo.git("add", "--all")
    repo.write(CONFIG, switch)
    runs = [(["--staged"], {}), ([PATH], {"PRE_COMMIT": "1"})]
    for arguments, env in runs:
        assert repo.lint(*arguments, env=env).code == 1
        assert gaps(repo, *arguments, env=env) == [CONFIG]


AT_COMMIT_TIME = pytest.mark.parametrize(
    ("arguments", "env"),
    [
        (["--staged"], {}),
        (["--staged", "--config", CONFIG], {}),
        ([PATH], {"PRE_COMMIT": "1"}),
        ([PATH, "--config", CONFIG], {"PRE_COMMIT": "1"}),
    ],
)


@AT_COMMIT_TIME
@pytest.mark.parametrize("switch", SWITCHES)
def test_a_commit_cannot_switch_off_its_own_scan(repo, switch, arguments, env):
    repo.commit()
    repo.write(CONFIG, switch)
    repo.write(PATH, LEAK)
    repo.git("add", "--all")
    result = repo.lint(*arguments, env=env)
    assert result.code == 1
    assert "Land the new one first" in result.out


def test_nor_can_the_first_commit(repo):
    repo.write(CONFIG, SWITCHES[0])
    repo.write(PATH, LEAK)
    repo.git("add", "--all")
    assert repo.rules("--staged") == ["credential"]


def test_nor_can_a_commit_that_deletes_the_configuration(repo):
    repo.write(CONFIG, "folders: {notes: plain}")
    repo.commit()
    repo.git("rm", CONFIG)
    repo.git("add", repo.write("notes/a.md", LEAK))
    assert repo.rules("--staged") == ["credential"]
    assert repo.rules(env={"PRE_COMMIT": "1"}) == ["credential"]


@AT_COMMIT_TIME
def test_an_exclusion_that_is_committed_holds_at_commit_time(repo, arguments, env):
    repo.write(CONFIG, SWITCHES[0])
    repo.commit()
    repo.git("add", repo.write(PATH, LEAK))
    assert repo.lint(*arguments, env=env).code == 0


def test_summary_says_that_the_configuration_is_in_neither_commit(repo):
    repo.branch()
    repo.write("notes/a.md", "---\ntitle: a: b\n---\nText.\n")
    repo.commit()
    repo.write(CONFIG, "folders: {notes: plain}")
    assert "--config" in repo.lint("summary", "--base", "main").out
    assert repo.json("summary", "--base", "main", "--config", CONFIG)["findings"][0]["rule"] == "invalid-yaml"


def test_a_configuration_that_differs_only_in_form_is_no_gap(repo):
    repo.write(CONFIG, "categories: [patterns]\n")
    repo.write(PATH, note())
    repo.git("add", "--all")
    repo.write(CONFIG, "# Ours\r\ncategories: [patterns]\r\n")
    assert gaps(repo, PATH, env={"PRE_COMMIT": "1"}) == []
