"""Asking what is stale, of the whole history and of the last commit."""

from learning_hooks.repo.git_changes import changes_between
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.staleness.history import ChangeLosses, CodeHistory
from tests.notes import PATH

JOBS = "export function listActiveJobs() {}\nexport function stopJob() {}\n"
GONE = "`listActiveJobs` was removed from src/jobs.ts"
BODY = "Call `listActiveJobs()` once per sweep.\n\nIt is slow."
STORY = "The nightly sweep stalled, and nobody saw it until the morning.\n\n" * 20


def commit_files(repo, files):
    """A file whose content is None is deleted."""
    for path, content in files.items():
        if content is None:
            repo.git("rm", "-rq", path)
        else:
            repo.write(path, content)
    repo.commit()


def over_history(repo):
    repository = Repository(str(repo.root))
    stale = CodeHistory(repository).stale(Collection(repository).records())
    return [loss for losses in stale.values() for loss in losses]


def said_over_history(repo):
    return [str(loss) for loss in over_history(repo)]


def by_last_commit(repo):
    disk = Repository(str(repo.root))
    repository = disk.with_tree(GitTree(disk.git, "HEAD"))
    change = ChangeLosses(repository, "HEAD", changes_between(disk.git, "HEAD~", "HEAD"))
    stale = change.find_in_learnings(Collection(repository).records())
    return [loss for losses in stale.values() for loss in losses]


def after(repo, text, changes, files=None):
    """Return what is said once `changes` are committed. A report and a review must agree."""
    commit_files(repo, {PATH: text, "src/jobs.ts": JOBS} | (files or {}))
    commit_files(repo, changes)
    said = said_over_history(repo)
    assert said == [str(loss) for loss in by_last_commit(repo)]
    return said
