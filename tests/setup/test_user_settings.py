import json

import pytest

from learning_hooks.setup.user_settings import guess_user, plan_backend, plan_user, unclaimed_folders
from tests.notes import note, path_of
from tests.setup.plain_folder import PlainFolder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def keep(home, settings):
    (home / ".agentic-learnings.json").write_bytes(json.dumps(settings).encode())


def planned(changes):
    return [json.loads(change.after) for change in changes]


def test_personal_folders_are_unclaimed_until_the_user_is_named(folder, home):
    files = {path_of("a", owner): note() for owner in ("shared", "bo")}
    assert unclaimed_folders(folder.open(files)) == {"bo": "thoughts/bo/learnings"}
    keep(home, {"user": "cy"})
    assert unclaimed_folders(folder.open()) == {}


@pytest.mark.parametrize(
    ("owners", "user"),
    [(["smith", "bo"], "smith"), (["asm"], "asm"), (["smith", "asm"], None), (["smith", "ana-smith"], None)],
)
def test_without_commits_the_one_folder_that_bears_the_users_name_is_theirs(repo, opened, home, owners, user):
    (home / ".gitconfig").write_bytes(b"[user]\nname = Ana Smith\nemail = 12+ASM@example.com\n")
    for owner in owners:
        repo.write(path_of("a", owner), note())
    assert guess_user(opened()) == user


def test_a_folder_is_the_users_once_they_added_most_of_its_notes_under_their_name_or_address(repo, opened):
    guesses = []
    for number, author in enumerate(
        ["Bo <bo@example.com>", "Ana <old@example.com>", "A. S. <ANA@example.com>"]
    ):
        repo.git("add", repo.write(path_of(number, "smithy"), note()))
        repo.git("commit", "--message", "Learn", "--author", author)
        guesses.append(guess_user(opened()))
    assert guesses == [None, None, "smithy"]


def test_the_user_is_stored_only_if_it_is_another(folder, home):
    keep(home, {"user": "ana", "other": 1})
    assert plan_user(folder.open(), "ana") == []
    assert planned(plan_user(folder.open(), "bo")) == [{"user": "bo", "other": 1}]


def test_a_new_file_gets_the_keys_that_other_tools_expect(folder):
    local = {"enabled": True, "basePath": "thoughts/{user}/learnings/"}
    assert planned(plan_backend(folder.open(), "qmd", {"enabled": True})) == [
        {"defaultBackend": "local", "backends": {"local": local, "qmd": {"enabled": True}}}
    ]


def test_a_back_end_keeps_its_other_settings_and_gains_only_new_items(folder, home):
    stored = {"enabled": False, "collections": ["a"], "mine": 1}
    keep(home, {"backends": {"qmd": stored}})
    settings = {"enabled": True, "collections": ["a", "b"]}
    assert planned(plan_backend(folder.open(), "qmd", settings)) == [{"backends": {"qmd": stored | settings}}]
    assert plan_backend(folder.open(), "qmd", stored) == []
