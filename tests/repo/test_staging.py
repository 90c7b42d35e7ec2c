"""Finishing a merge answers only for what the merge itself adds."""

import pytest

from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.repo.staging import merged_heads, staged_diffs
from tests.check.test_selection import LEAK
from tests.notes import PATH, note, path_of
from tests.repository import posix_only

FROM_MAIN = path_of("from-main")


@pytest.fixture
def diverged(repo):
    repo.write(PATH, note("Use aware times.", "watch_for: utcnow("))
    repo.branch()
    repo.write("own.py", "")
    repo.commit()
    repo.git("switch", "main")
    repo.write(FROM_MAIN, note(topic="Cache: stale"))
    repo.write("clock.py", "now = utcnow()\n")
    repo.commit()
    repo.git("switch", "change")
    return repo


@pytest.fixture
def merging(diverged):
    diverged.git("merge", "--no-commit", "main")
    return diverged


AT_COMMIT_TIME = pytest.mark.parametrize(
    ("arguments", "env"), [(["--staged"], {}), ([FROM_MAIN], {"PRE_COMMIT": "1"})]
)


@AT_COMMIT_TIME
def test_a_file_that_is_as_on_main_does_not_block(merging, arguments, env):
    assert merging.rules(*arguments, env=env) == []


@AT_COMMIT_TIME
def test_a_file_that_the_merge_edits_is_checked(merging, arguments, env):
    merging.git("add", merging.write(FROM_MAIN, LEAK))
    assert merging.rules(*arguments, env=env) == ["credential"]


def test_outside_a_hook_a_named_file_is_checked_all_the_same(merging):
    assert merging.rules(FROM_MAIN) == ["invalid-yaml"]


def test_only_the_merges_own_line_draws_a_reminder(merging):
    merging.git("add", merging.write("clock.py", "then = utcnow()\nnow = utcnow()\n"))
    assert [reminder["line"] for reminder in merging.json("remind", "--staged")["reminders"]] == [1]


@posix_only
def test_nor_does_a_merge_without_conflicts_block(diverged):
    hook = diverged.write(".git/hooks/pre-merge-commit", "#!/bin/sh\nexec learning-lint check --staged\n")
    (diverged.root / hook).chmod(0o755)
    result = diverged.run("git", "merge", "--no-edit", "main")
    assert result.code == 0, result.text
    assert "got only the secret scan" in result.text


@pytest.fixture
def merging_a_leak(diverged):
    diverged.git("switch", "main")
    diverged.write(FROM_MAIN, LEAK)
    diverged.commit()
    diverged.git("switch", "change")
    diverged.git("merge", "--no-commit", "main")
    return diverged


@AT_COMMIT_TIME
def test_a_secret_of_a_branch_that_has_not_landed_blocks_its_merge(merging_a_leak, arguments, env):
    merging_a_leak.git("update-ref", "refs/remotes/origin/topic", "main")
    assert merging_a_leak.rules(*arguments, env=env) == ["credential"]


@AT_COMMIT_TIME
def test_what_has_landed_on_the_remote_is_left_out_and_said_so(merging_a_leak, arguments, env):
    merging_a_leak.git("update-ref", "refs/remotes/origin/main", "main")
    assert merging_a_leak.rules(*arguments, env=env) == []
    assert "not checked again" in merging_a_leak.lint("check", "--staged").out


def test_outside_a_repository_nothing_is_being_merged(tmp_path):
    assert merged_heads(str(tmp_path)) == []


def test_a_merge_itself_changes_only_the_lines_in_which_it_differs_from_both_parents(repo):
    repo.write("a.py", "shared\ntheirs\n")
    repo.write("b.py", "theirs\n")
    theirs = repo.commit()
    repo.write("a.py", "ours\nshared\n")
    repo.write("b.py", "ours\n")
    repo.commit()
    repo.write(".git/MERGE_HEAD", f"{theirs}\n")
    repo.git("add", repo.write("a.py", "theirs\nnew\n"), repo.write("b.py", "theirs\n"))
    assert staged_diffs(Git(str(repo.root))) == [FileDiff("a.py", "a.py", {2: "new"}, {2: "shared"})]
