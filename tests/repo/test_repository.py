import json

import pytest

from learning_hooks.core.config import Config
from learning_hooks.core.edits import Change
from learning_hooks.core.errors import BadConfig, CannotRun, Refused
from learning_hooks.core.locations import thoughts_location
from learning_hooks.repo.repository import Repository, named_location, read_learning, working_root
from tests.notes import PATH, SHARED, note, path_of
from tests.repository import posix_only


def test_the_root_is_above_the_paths_only_if_they_all_lie_elsewhere(tmp_path):
    for name in ("shop", "zoo"):
        (tmp_path / name / ".git").mkdir(parents=True)
    shop, zoo, nowhere = (str(tmp_path / name) for name in ("shop", "zoo", "nowhere"))
    cases = [
        ([], shop),
        ([zoo], shop),
        ([zoo, shop], shop),
        ([nowhere], shop),
        ([zoo], nowhere),
        ([], nowhere),
    ]
    assert [working_root(paths, cwd) for paths, cwd in cases] == [shop, zoo, shop, shop, zoo, nowhere]


@pytest.mark.parametrize(
    ("name", "path", "is_thoughts"),
    [("thoughts", "a.md", True), ("thoughts", PATH, False), ("shop", "a.md", False)],
)
def test_a_root_named_thoughts_stands_for_that_folder_unless_it_has_one(tmp_path, name, path, is_thoughts):
    (tmp_path / name / path).mkdir(parents=True)
    assert Repository(str(tmp_path / name)).config.root_is_thoughts is is_thoughts


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        (".learning-lint.yml", b"", ".learning-lint.yml would be ignored; rename it to .learning-lint.yaml"),
        (".learning-lint.yaml", b"\xff", ".learning-lint.yaml is not UTF-8 text (byte 0xFF on line 1)"),
    ],
)
def test_a_configuration_that_cannot_be_read_is_not_ignored(tmp_path, path, content, message):
    (tmp_path / path).write_bytes(content)
    with pytest.raises(BadConfig) as refusal:
        Repository(str(tmp_path))
    assert str(refusal.value) == message


@posix_only
def test_the_configuration_may_be_a_link_only_to_a_file_of_the_repository(repo, tmp_path):
    (repo.root / ".learning-lint.yaml").symlink_to(repo.write("lint.yaml", "exclude: [a]"))
    assert Repository(str(repo.root)).config.exclude == ("a",)
    (repo.root / "lint.yaml").rename(tmp_path / "lint.yaml")
    (repo.root / "lint.yaml").symlink_to(tmp_path / "lint.yaml")
    with pytest.raises(BadConfig, match="symbolic link"):
        Repository(str(repo.root))


def test_a_change_that_mends_the_configuration_is_also_scanned_by_the_defaults(repo):
    repo.write(".learning-lint.yaml", "exclude: {")
    commit = repo.commit()
    repo.write(".learning-lint.yaml", "exclude: [thoughts]")
    repo.write(PATH, note())
    repository = Repository(str(repo.root))
    repository.scan_also_as_at(commit)
    assert [location.path for location in repository.locations()] == [PATH]
    assert repository.learning_locations() == []


def test_the_user_is_the_author_or_else_in_the_settings_or_else_known_to_git(repo, home):
    assert Repository(str(repo.root)).user() == "ana"
    (home / ".agentic-learnings.json").write_bytes(b'{"user": "Bo Lee"}')
    repository = Repository(str(repo.root))
    owners = ["shared", "Bo_Lee", "ana"]
    assert [repository.is_somebody_elses(thoughts_location(path_of("a", owner))) for owner in owners] == [
        False,
        False,
        True,
    ]
    repository.author = "Cy"
    assert repository.user() == "cy"


def test_when_git_cannot_name_the_user_that_is_a_warning(repo):
    repo.write(".git/config", "[damaged")
    repository = Repository(str(repo.root))
    assert repository.user() == ""
    [warning] = repository.warnings
    assert warning.startswith("git cannot say who you are")


@pytest.mark.parametrize(("user", "folder"), [("bo", "notes/bo"), ("con", "notes/con_")])
def test_the_users_base_path_is_taken_in_unless_paths_are_named(repo, home, user, folder):
    settings = {"user": user, "backends": {"local": {"basePath": "notes/{user}/"}}}
    (home / ".agentic-learnings.json").write_bytes(json.dumps(settings).encode())
    assert Repository.find(cwd=str(repo.root)).config.personal_folder == (folder, user)
    assert Repository.find(["a.md"], cwd=str(repo.root)).config == Config()


@pytest.fixture
def from_src(repo):
    for path in (PATH, f"{SHARED}/README.md", path_of("twin", "ana"), path_of("twin", "bo"), "src/a.md"):
        repo.write(path, note())
    return Repository(str(repo.root), cwd=str(repo.root / "src"))


@pytest.mark.parametrize(
    "typed", [f"../{PATH}", PATH, "2026-03-19-ana-retries.md", "learnings/2026-03-19-ana-retries.md"]
)
def test_a_learning_is_named_from_here_from_the_root_or_by_its_end(from_src, typed):
    assert named_location(from_src, typed).path == PATH


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("retries.md", "no such learning"),
        ("2026-03-19-twin.md", "no such learning"),
        (path_of("gone"), "no such learning"),
        ("a.md", "is not a learning"),
        (f"../{SHARED}/README.md", "is not a learning"),
    ],
)
def test_a_name_that_means_no_one_learning_is_refused(from_src, typed, cause):
    with pytest.raises(CannotRun, match=cause):
        named_location(from_src, typed)


def test_a_learning_that_is_gone_may_be_named_on_request(from_src):
    assert named_location(from_src, f"../{path_of('gone')}", must_exist=False).path == path_of("gone")


def test_a_learning_that_cannot_be_read_is_not_changed(repo):
    repo.write(PATH, b"\xff")
    with pytest.raises(Refused, match=f"{PATH} is not UTF-8"):
        read_learning(Repository(str(repo.root)), thoughts_location(PATH))


def test_a_learning_is_found_as_soon_as_it_is_written(repo):
    repository = Repository(str(repo.root))
    assert repository.locations() == []
    repository.write([Change(PATH, None, note().encode())])
    assert repository.locations() == [thoughts_location(PATH)]
    assert repository.warnings == []
