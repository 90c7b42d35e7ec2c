"""What the next commit adds. During a merge, that is only what none of its parents has."""

import os

from learning_hooks.repo.git import Git
from learning_hooks.repo.git_changes import FileDiff, diffs_between
from learning_hooks.repo.root import git_directory

_MERGED_HEAD_VARIABLE = "GITHEAD_"
_DEFAULT_BRANCHES = ("refs/remotes/*/HEAD", "refs/remotes/*/main", "refs/remotes/*/master")


def merged_heads(root: str) -> list[str]:
    """Return the commits that are being merged into HEAD."""
    git_folder = git_directory(root)
    if git_folder is None:
        return []
    merge_head = os.path.join(git_folder, "MERGE_HEAD")
    if os.path.exists(merge_head):
        with open(merge_head, encoding="ascii") as file:
            return file.read().split()
    # A merge without conflicts runs its hook before it writes that file, and names its heads this way.
    variables = [name for name in os.environ if name.startswith(_MERGED_HEAD_VARIABLE)]
    return [name.removeprefix(_MERGED_HEAD_VARIABLE).lower() for name in variables]


def files_merged_unchanged(git: Git, staged: bool) -> set[str]:
    """Return the files that a merge brings in as the other branch has them, in the index or else on disk."""
    heads = merged_heads(git.root)
    if not heads:
        return set()
    source = ["--cached"] if staged else []

    def list_files_differing_from(commit: str) -> set[str]:
        return set(git.records("diff", "--name-only", "--no-renames", *source, commit, "--"))

    changed = list_files_differing_from("HEAD")
    own = changed.intersection(*map(list_files_differing_from, heads))
    return changed - own


def is_merging_landed_work(git: Git) -> bool:
    """Tell whether the default branch of a remote already has every commit that is being merged."""
    for head in merged_heads(git.root):
        if not git.run("for-each-ref", "--count=1", "--contains", head, *_DEFAULT_BRANCHES):
            return False
    return True


def staged_diffs(git: Git) -> list[FileDiff]:
    """Return the lines that the next commit itself adds and removes."""
    diffs = diffs_between(git, "--cached")
    for head in merged_heads(git.root):
        against_head = {diff.path: diff for diff in diffs_between(git, "--cached", head)}
        diffs = [
            _keep_shared_lines(diff, against_head[diff.path]) for diff in diffs if diff.path in against_head
        ]
    return diffs


def _keep_shared_lines(diff: FileDiff, other: FileDiff) -> FileDiff:
    """Both diffs end at the same text, so added lines share their numbers. Removed lines do not."""
    removed_texts = set(other.removed.values())
    return diff._replace(
        added={number: line for number, line in diff.added.items() if number in other.added},
        removed={number: line for number, line in diff.removed.items() if line in removed_texts},
    )
