import os
import sys

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.git import Git, GitFailed, Listed
from tests.repository import posix_only


def test_no_is_an_answer(repo):
    assert Git(str(repo.root)).ask("config", "no.such") is None


def test_outside_a_repository_nothing_is_tracked(tmp_path):
    assert Git(str(tmp_path)).tracked_files() == []


@pytest.mark.parametrize(
    "question",
    [
        lambda git: git.ask("ls-files"),
        lambda git: git.tracked_files(),
        lambda git: git.listed_files(),
        lambda git: git.list_ignored(["a.log"]),
        lambda git: git.files_holding("x", ["--cached"], ["*.md"]),
    ],
)
def test_a_failure_is_never_an_empty_answer(repo, question):
    repo.write(".gitignore", "*.log")
    repo.write(".git/index", "damaged")
    with pytest.raises(GitFailed, match="index"):
        question(Git(str(repo.root)))


def test_a_checkout_that_git_refuses_does_not_pass_for_one_without_commits(repo, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(GitFailed, match="dubious ownership"):
        Git(str(repo.root)).has_commits()


@posix_only
def test_only_untracked_files_of_this_repository_are_ignored(repo, tmp_path):
    repo.write(".gitignore", "*.log")
    repo.git("add", "--force", repo.write("tracked.log", ""))
    (repo.root / "link").symlink_to(tmp_path)
    repo.git("init", "nested")
    paths = ["a.log", "a.md", "tracked.log", "link/a.log", "nested/a.log", "../a.log"]
    assert Git(str(repo.root)).list_ignored(paths) == {"a.log"}


def put_git_on_path(monkeypatch, folder, version, exit_code):
    """Install a git that names its version, and fails every other command."""
    script = f'case "$*" in *version) echo "git version {version}";; *) exit {exit_code};; esac'
    (folder / "git").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


@posix_only
@pytest.mark.parametrize(
    ("version", "message"),
    [
        ("2.9.5", "needs git 2.31 or later, and the one on PATH is 2.9.5$"),
        ("2.30.1 (Apple Git-130)", "the one on PATH is 2.30.1$"),
        ("2.31.0.windows.1", "git ls-files failed: exit 129"),
        ("unknown", "git ls-files failed: exit 129"),
    ],
)
def test_a_failure_is_blamed_on_the_version_only_if_that_is_too_old(
    repo, tmp_path, monkeypatch, version, message
):
    put_git_on_path(monkeypatch, tmp_path, version, 129)
    with pytest.raises(GitFailed, match=message):
        Git(str(repo.root)).tracked_files()


@posix_only
def test_an_old_git_that_finds_no_commit_is_named(repo, tmp_path, monkeypatch):
    put_git_on_path(monkeypatch, tmp_path, "2.25.1", 0)
    with pytest.raises(CannotRun, match=r"the one on PATH is 2\.25\.1"):
        Git(str(repo.root)).commit_id("main")


def test_a_missing_git_is_named(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GitFailed, match="not on PATH"):
        Git(str(repo.root)).tracked_files()


def test_settings_put_in_the_environment_later_reach_git(repo, monkeypatch):
    git = Git(str(repo.root))
    assert git.ask("config", "some.key") is None
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", "some.key")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "given")
    assert git.ask("config", "some.key") == "given"


def test_windows_is_told_not_to_look_for_git_in_the_current_folder(repo, monkeypatch):
    monkeypatch.setenv("NODEFAULTCURRENTDIRECTORYINEXEPATH", "")
    monkeypatch.setattr(sys, "platform", "win32")
    Git(str(repo.root)).head()
    assert os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] == "1"


def store(repo, *contents):
    """Return the ids of new blobs."""
    paths = [repo.write(f"blob-{number}", content) for number, content in enumerate(contents)]
    return repo.git("hash-object", "-w", "--no-filters", *paths).split()


def test_blobs_are_read_whole_whatever_they_hold(repo):
    contents = [b"one\ntwo\n", b"", b"\0\xff"]
    ids, git = store(repo, *contents), Git(str(repo.root))
    assert git.blobs(ids) == dict(zip(ids, contents, strict=True))
    assert list(git.sizes(ids).values()) == [8, 0, 2]
    with pytest.raises(CannotRun, match=f"git has no object {'1' * 40}; fetch it"):
        git.sizes(["1" * 40])


def test_each_blob_that_is_here_and_within_the_limit_is_given_once(repo):
    contents = [b"aaaa", b"bb", b"ccc", b"too long"]
    ids, git = store(repo, *contents), Git(str(repo.root))
    blobs = list(zip(ids, contents, strict=True))
    assert list(git.blobs_at_hand([*ids, ids[0], "1" * 40], limit=4)) == blobs[:3]
    assert git.kept_blobs == dict(blobs[:3])
    assert list(git.blobs_at_hand(ids[:3], limit=3)) == blobs[1:3]


def test_a_failure_to_measure_blobs_is_not_taken_for_their_absence(repo):
    repo.write(".git/HEAD", "damaged")
    with pytest.raises(GitFailed):
        list(Git(str(repo.root)).blobs_at_hand(["1" * 40], limit=4))


def test_outside_a_repository_git_need_not_be_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    git = Git(str(tmp_path))
    assert (git.head(), git.user_name(), git.tracked_files(), git.read_staged("a")) == ("", "", [], b"")


def test_a_repository_that_the_environment_names_counts(tmp_path, monkeypatch):
    assert not Git(str(tmp_path)).has_repository()
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    assert Git(str(tmp_path)).has_repository()


def test_a_failure_has_gits_own_words_and_exit_code(tmp_path):
    with pytest.raises(GitFailed) as failure:
        Git(str(tmp_path)).commit_id("main")
    assert failure.value.cause.startswith("git rev-parse failed: not a git repository")
    assert failure.value.code == 128


@posix_only
def test_the_oldest_git_that_is_supported_is_taken(tmp_path, monkeypatch):
    put_git_on_path(monkeypatch, tmp_path, "2.31", 129)
    with pytest.raises(GitFailed, match="git status failed: exit 129"):
        Git(str(tmp_path)).run("status")


def test_each_file_is_listed_as_git_knows_it(repo):
    repo.write(".git/info/exclude", "*.log")
    repo.git("add", *(repo.write(name, "") for name in ("tracked", "skipped", "assumed")))
    repo.git("update-index", "--skip-worktree", "skipped")
    repo.git("update-index", "--assume-unchanged", "assumed")
    repo.write("né w", "")
    repo.write("a.log", "")
    assert Git(str(repo.root)).listed_files() == {
        "tracked": Listed.TRACKED,
        "skipped": Listed.SKIPPED,
        "assumed": Listed.ASSUMED_UNCHANGED,
        "né w": Listed.UNTRACKED,
    }


def test_a_search_that_cannot_read_an_object_does_not_say_no(repo):
    repo.git("update-index", "--add", "--cacheinfo", f"100644,{'1' * 40},a.md")
    with pytest.raises(GitFailed, match="git grep failed"):
        Git(str(repo.root)).files_holding("x", ["--cached"], ["*.md"])


def test_unrelated_commits_get_the_remedy_that_fits_the_clone(repo):
    git = Git(str(repo.root))
    tree = repo.git("write-tree")
    one, two = (repo.git("commit-tree", tree, "-m", message) for message in ("One", "Two"))
    with pytest.raises(
        CannotRun, match=f"^{one[:12]} and {two[:12]} have no common ancestor here; name a commit"
    ):
        git.merge_base(one, two)
    repo.write(".git/shallow", f"{one}\n")
    with pytest.raises(CannotRun, match="git fetch --unshallow"):
        git.merge_base(one, two)
