from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness import marks as module
from tests.notes import PATH, note, path_of

MARKED = {PATH: "stale: src/seed.py was deleted"}


def marks(repo):
    repository = Repository(str(repo.root))
    return module.stale_marks(repository, Collection(repository).records())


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
