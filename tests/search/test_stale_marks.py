from learning_hooks.repo.repository import Repository
from learning_hooks.search import stale_marks as module
from learning_hooks.search.collection import Collection
from tests.notes import PATH, note

MARKED = {PATH: "stale: src/seed.py was deleted"}


def marks(repo):
    repository = Repository(str(repo.root))
    return module.stale_marks(repository, Collection(repository).records())


def test_the_mark_follows_commits_and_edits(repo, monkeypatch):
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
    with monkeypatch.context() as hurried:
        hurried.setattr(module, "_MOST_SECONDS", -1)
        repo.commit()
        assert marks(repo) == MARKED
    repo.write(PATH, note("We dropped `src/seed.py`."))
    assert marks(repo) == {}
