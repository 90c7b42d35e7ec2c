import pytest

from learning_hooks.core.locations import MAX_SLUG
from learning_hooks.lifecycle.share import plan_sharing
from learning_hooks.repo.repository import Repository
from tests.notes import PATH, SHARED, note, path_of

PERSONAL = path_of("retries", "ana")


def plan(repo, path=PERSONAL):
    repository = Repository(str(repo.root))
    return plan_sharing(repository, repository.config.locate(path))


@pytest.mark.parametrize(
    ("name", "author", "shared"),
    [
        ("2026-03-19-retries.md", "Bo Li", "2026-03-19-bo-li-retries.md"),
        ("2026-03-19-retries.md", "null", "2026-03-19-ana-retries.md"),
        ("2026-03-19-analysis.md", "ana", "2026-03-19-ana-analysis.md"),
        ("retries.md", "ana", "retries.md"),
    ],
)
def test_a_dated_name_gains_its_author_or_else_the_folders_owner(repo, name, author, shared):
    path = repo.write(f"thoughts/ana/learnings/{name}", note(front=f"author: {author}"))
    assert plan(repo, path).path == f"{SHARED}/{shared}"


def test_a_name_that_would_grow_too_long_loses_its_last_word(repo):
    word = "z" * (MAX_SLUG - len("-last"))
    assert plan(repo, repo.write(path_of(f"{word}-last", "ana"), note())).path == path_of(word)


def test_a_shared_folder_in_use_is_preferred_to_a_configured_one(repo):
    repo.write(".learning-lint.yaml", "folders: {notes: plain}")
    for path in ("notes/old.md", path_of("old"), PERSONAL):
        repo.write(path, note())
    assert plan(repo).path == PATH


def test_only_files_that_are_there_and_ignored_count_as_private(repo):
    repo.write(".gitignore", "*.log\nthoughts/ana/\n")
    for path in ("b.log", "a.log", "app.py"):
        repo.write(path, "")
    targets = [f"../../../{name}" for name in ("b.log", "a.log", "gone.log", "app.py")]
    targets += ["https://example.com/c.log", "2026-03-19-retries.md"]
    repo.write(PERSONAL, note(" ".join(f"[See]({target})" for target in targets)))
    assert plan(repo).private_files == ["a.log", "b.log"]
