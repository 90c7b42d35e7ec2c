import pytest

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.lifecycle.history import LearningHistory
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, SHARED, note

ARCHIVED = f"{SHARED}/archive/2026-03-19-ana-retries.md"


def history(root, path=PATH):
    repository = Repository(str(root))
    return LearningHistory(repository, repository.config.locate(path))


def test_outside_git_nothing_can_be_brought_back(tmp_path):
    assert history(tmp_path).is_in_git() is False


def test_a_learning_that_was_never_committed_has_no_revision(repo):
    repo.write(PATH, note())
    assert history(repo.root).list_revisions() == []
    with pytest.raises(Refused, match="git has no revision of"):
        history(repo.root).plan_restoring(None)


def test_a_revision_is_named_by_its_own_id_or_by_any_commit_that_holds_it(repo):
    old, new = note("Old.").encode(), note("New.").encode()
    before = repo.commit()
    repo.write(PATH, old)
    repo.commit()
    blob, unrelated = repo.git("hash-object", PATH), repo.commit()
    repo.write(PATH, new)
    repo.commit()
    past = history(repo.root)
    assert past.plan_restoring(blob[:7]) == [Change(PATH, new, old)]
    assert past.plan_restoring(unrelated) == [Change(PATH, new, old)]
    assert past.plan_restoring(None) == [Change(PATH, new, new)]
    with pytest.raises(Refused, match=f"did not exist at {before}"):
        past.plan_restoring(before)


def test_a_revision_from_another_folder_comes_back_with_links_that_work(repo):
    repo.write(PATH, note("See [the plan](../plan.md)."))
    first = repo.commit()
    (repo.root / SHARED / "archive").mkdir()
    repo.git("mv", PATH, ARCHIVED)
    assert [each.path for each in history(repo.root, ARCHIVED).list_revisions()] == [PATH]
    repo.commit()
    assert [each.action for each in history(repo.root, ARCHIVED).list_revisions()] == ["moved", "added"]
    [change] = history(repo.root, ARCHIVED).plan_restoring(first)
    assert change.after.decode() == note("See [the plan](../../plan.md).")


def test_an_archived_namesake_does_not_lend_its_history(repo):
    repo.write(ARCHIVED, note())
    repo.commit()
    repo.write(PATH, note("Another."))
    assert history(repo.root).list_revisions() == []
