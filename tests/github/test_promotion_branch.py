import pytest

from learning_hooks.core.edits import Change
from learning_hooks.github.promotion_branch import commit_changes, has_only_our_commits, push_branch
from learning_hooks.repo.git import Git, GitFailed


def test_a_commit_keeps_modes_and_other_files_and_leaves_the_checkout_alone(repo):
    repo.git("add", "--chmod=+x", repo.write("run", "old"), repo.write("other", "kept"))
    repo.git("commit", "--message", "Start")
    git = Git(str(repo.root))
    start = git.head()
    commit = commit_changes(
        git, start, [Change("run", b"old", b"new"), Change("a/b.md", None, b"text")], "Promote"
    )
    entries = [line.split() for line in repo.git("ls-tree", "-r", commit).splitlines()]
    assert [(entry[0], entry[3]) for entry in entries] == [
        ("100644", "a/b.md"),
        ("100755", "other"),
        ("100755", "run"),
    ]
    assert repo.git("show", f"{commit}:run") == "new"
    assert repo.git("log", "-1", "--format=%P %s", commit) == f"{start} Promote"
    assert repo.git("ls-files") == "other\nrun"
    assert has_only_our_commits(git, commit, start)


def test_a_branch_is_moved_only_from_where_it_was_seen_and_only_for_other_files(repo):
    git = Git(str(repo.root))
    repo.git("remote", "add", "origin", ".")
    first, same_files = repo.commit(), repo.commit()
    repo.write("a", "")
    other_files = repo.commit()
    push_branch(git, "ours", None, first)
    push_branch(git, "ours", first, same_files)
    for seen in (None, same_files):
        with pytest.raises(GitFailed):
            push_branch(git, "ours", seen, other_files)
    assert git.object_id("ours") == first
