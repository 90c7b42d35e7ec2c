import pytest

from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import changes_between
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.summary.comparison import Comparison, between, correct_moves
from tests.notes import PATH, SHARED, note, path_of

ARCHIVED = PATH.replace(SHARED, f"{SHARED}/archive")


@pytest.mark.parametrize(
    ("revisions", "own_tip", "has_base", "base_tip"),
    [([], "merge", False, "fork"), (["tip"], "tip", False, "fork"), (["tip", "^main"], "tip", True, "main")],
)
def test_the_tips_are_those_of_the_revisions_if_there_are_any(revisions, own_tip, has_base, base_tip):
    comparison = Comparison("fork", "merge", revisions)
    assert (comparison.own_tip, comparison.has_base, comparison.base_tip) == (own_tip, has_base, base_tip)


def test_a_branch_is_compared_with_where_it_left_the_base(repo):
    fork = repo.commit("Fork")
    later = repo.commit("Later")
    repo.git("switch", "--detach", fork)
    tip = repo.commit("Tip")
    assert between(Git(str(repo.root)), "main", "HEAD") == (fork, tip, [tip, f"^{later}"])


def list_moves(repo, before, after):
    for path, text in before.items():
        repo.write(path, text)
    base = repo.commit()
    for path in before:
        (repo.root / path).unlink()
    for path, text in after.items():
        repo.write(path, text)
    head = repo.commit()
    git = Git(str(repo.root))
    repository = Repository(str(repo.root), tree=GitTree(git, head))
    changes = correct_moves(repository, base, changes_between(git, base, head))
    return sorted((change.status, change.old_path, change.path) for change in changes)


@pytest.mark.parametrize(("old", "new"), [(PATH, ARCHIVED), (ARCHIVED, PATH)])
def test_a_move_to_or_from_the_archive_is_one_however_much_is_rewritten(repo, old, new):
    after = {new: note("Zebras stall at the gate.\n" * 30, topic="Zebras"), "pay.py": "pay()\n"}
    assert list_moves(repo, {old: note()}, after) == [("A", "pay.py", "pay.py"), ("R", old, new)]


def test_two_short_learnings_that_share_only_their_frontmatter_are_no_move(repo):
    new = path_of("zebras")
    after = {new: note("Zebras stall.", topic="Zebras")}
    assert list_moves(repo, {PATH: note()}, after) == [("A", new, new), ("D", PATH, PATH)]


@pytest.mark.parametrize("body", ["Cap retries at four.", "Zebras stall at the gate.\n" * 30])
def test_a_learning_that_keeps_its_title_is_moved(repo, body):
    new = path_of("limits")
    assert list_moves(repo, {PATH: note()}, {new: note(body)}) == [("R", PATH, new)]
