import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness import marks as module
from learning_hooks.staleness.losses import Loss, LossKind
from tests.notes import PATH, note, path_of
from tests.staleness.losses import commit_files

MARKED = {PATH: "stale: src/seed.py was deleted"}


def marks(repo, **limit):
    repository = Repository(str(repo.root))
    return module.stale_marks(repository, Collection(repository).records(), **limit)


def test_the_mark_follows_commits_and_edits(repo):
    repo.write(PATH, note("Run `src/seed.py` first."))
    repo.write("src/seed.py", "seed")
    assert marks(repo) == {}
    repo.commit()
    assert marks(repo) == {}
    repo.git("rm", "src/seed.py")
    repo.write("src/other.py", "other")
    repo.commit()
    assert marks(repo) == marks(repo) == MARKED
    repo.write(".git/learning-lint/stale.json", "[1")
    assert marks(repo) == MARKED
    repo.write(PATH, note("We dropped `src/seed.py`."))
    assert marks(repo) == {}


def test_out_of_time_files_are_still_judged_and_a_review_settles_the_rest(repo, monkeypatch):
    other = repo.write(path_of("jobs"), note("Call `listJobs`."))
    repo.write(PATH, note("Run `src/seed.py` first."))
    repo.write("src/seed.py", "def listJobs(): pass")
    repo.write("src/large.py", "x\n" * 1_100_000)
    repo.commit()
    repo.git("rm", "src/seed.py")
    repo.commit()
    monkeypatch.setattr(module, "_MOST_SECONDS", 1e-9)
    assert marks(repo) == MARKED
    repo.lint("review")
    repo.commit()
    assert marks(repo) == MARKED | {other: "stale: `listJobs` was removed from src/seed.py"}


@pytest.fixture
def stale(repo):
    commit_files(
        repo, {PATH: note("Run `src/seed.py`, then `src/warm.py`."), "src/seed.py": "1", "src/warm.py": "2"}
    )
    commit_files(repo, {"src": None})
    return repo


def test_without_time_the_last_mark_stands_until_the_learning_is_edited(stale):
    assert marks(stale, seconds=0) == {}
    assert marks(stale) == MARKED
    commit_files(stale, {"src/seed.py": "1", "src/warm.py": "2"})
    assert marks(stale, seconds=0) == MARKED
    stale.write(PATH, note("Run `src/seed.py`."))
    assert marks(stale, seconds=0) == {}


def test_a_mark_goes_when_the_file_is_back(stale):
    assert marks(stale) == MARKED
    commit_files(stale, {"src/seed.py": "1", "src/warm.py": "2"})
    assert marks(stale) == {}


def test_the_verdict_of_a_full_search_holds_until_the_next_commit(stale):
    repository = Repository(str(stale.root))
    losses = [Loss("src/warm.py", 8, LossKind.FILE), Loss("src/seed.py", 8, LossKind.FILE)]
    module.remember(repository, Collection(repository).records(), {PATH: losses})
    assert marks(stale) == {PATH: "stale: src/warm.py was deleted"}
    stale.commit()
    assert marks(stale) == MARKED


def test_a_search_that_was_given_little_time_leaves_no_verdict(repo):
    files = {"src/jobs.py": "def listJobs(): pass", "src/large.py": "x" * 2_200_000}
    commit_files(repo, files | {PATH: note("Call `listJobs`.")})
    commit_files(repo, {"src/jobs.py": ""})
    assert marks(repo, seconds=1e-9) == {}
    assert not repo.exists(".git/learning-lint/stale.json")


def test_outside_git_nothing_is_marked_or_kept(tmp_path):
    (tmp_path / PATH).parent.mkdir(parents=True)
    (tmp_path / PATH).write_bytes(note("Run `src/seed.py`.").encode())
    repository = Repository(str(tmp_path))
    records = Collection(repository).records()
    module.remember(repository, records, {PATH: [Loss("src/seed.py", 8, LossKind.FILE)]})
    assert module.stale_marks(repository, records) == {}
    assert repository.warnings == []
