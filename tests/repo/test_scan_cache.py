import math

import pytest

from learning_hooks.repo.git import Git
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.scan_cache import ScanCache, StillIndexing

PAST = -math.inf


@pytest.fixture
def open_cache(repo):
    """Each call starts a new run. Only `a.md` holds a secret."""
    repo.git("add", repo.write("a.md", "the key"), repo.write("b.md", "---\npromoted_to: AGENTS.md\n---\n"))
    tree = GitTree(Git(str(repo.root)), None)
    return lambda: ScanCache(str(repo.root), "index", tree, lambda text: [(4, 7)] if "key" in text else [])


def test_a_file_that_an_earlier_run_scanned_needs_no_time(open_cache):
    first = open_cache()
    first.scan(["a.md", "b.md"])
    first.save()
    holders, promoted_to = open_cache().scan(["a.md", "b.md"], PAST)
    assert [(holder.path, holder.values()) for holder in holders] == [("a.md", ["key"])]
    assert promoted_to == {"AGENTS.md"}


def test_the_work_so_far_is_saved_when_the_time_runs_out(open_cache):
    first = open_cache()
    first.scan(["a.md"], math.inf)
    with pytest.raises(StillIndexing):
        first.scan(["b.md"], PAST)
    assert len(open_cache().scan(["a.md"], PAST).holders) == 1


def test_a_file_that_is_known_to_be_clean_is_not_scanned(open_cache):
    first = open_cache()
    first.add_clean(["b.md"])
    first.save()
    assert open_cache().scan(["b.md"], PAST) == ([], set())


def test_a_holder_that_this_run_has_not_seen_is_known_until_it_is_forgotten(open_cache):
    first = open_cache()
    first.scan(["a.md", "b.md"])
    first.save()
    assert not first.knows_other_holders()
    second = open_cache()
    second.scan(["b.md"])
    assert second.knows_other_holders()
    second.forget_other_files()
    second.save()
    assert not open_cache().knows_other_holders()


def test_a_run_that_learns_nothing_writes_nothing(open_cache, repo):
    open_cache().save()
    assert not repo.exists(".git/learning-lint")
