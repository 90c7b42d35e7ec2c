import pytest

from learning_hooks.repo.git import FileDiff, Git, GitFailed, diffs_between
from tests.repository import posix_only


def test_added_and_removed_lines_whatever_they_and_the_names_hold(repo):
    odd = "src/a b é.ts"
    repo.git("config", "diff.noprefix", "true")
    repo.git("config", "diff.interHunkContext", "9")
    repo.write(odd, "one\r\n-- two\r\nthree\r\nfour")
    repo.write("gone.py", "x\n")
    repo.write("old.py", "".join(f"line {number}\n" for number in range(20)))
    repo.branch()
    repo.write(odd, "one\r\n++ b/two\r\nthree\r\ndiff --git a b\r\n@@ -1 +1 @@")
    repo.git("rm", "gone.py")
    repo.git("mv", "old.py", "new.py")
    repo.write("new.py", repo.read("new.py") + "more\n")
    repo.write("image.png", b"\0\1")
    repo.commit()
    assert diffs_between(Git(str(repo.root)), "main", "HEAD") == [
        FileDiff("gone.py", "gone.py", {}, {1: "x"}),
        FileDiff("new.py", "old.py", {21: "more"}, {}),
        FileDiff(odd, odd, {2: "++ b/two", 4: "diff --git a b", 5: "@@ -1 +1 @@"}, {2: "-- two", 4: "four"}),
    ]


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
        lambda git: git.ignored(["a.log"]),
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
    assert Git(str(repo.root)).ignored(paths) == {"a.log"}
