"""Which commits an event is about, and fetching what a shallow checkout lacks of them."""

import re
from typing import Any

from learning_hooks.core.errors import CannotRun
from learning_hooks.github.checkout import fetch, fetch_markdown, fetch_with_history, find_remote_tip
from learning_hooks.github.runner import Runner
from learning_hooks.repo.git import Git, GitFailed
from learning_hooks.summary.comparison import Comparison, between

_DEPTHS = (50, 1000, 2**31 - 1)
_EARLIER_COMMIT_GONE = "The commit before this push is gone or unrelated, so the whole branch is checked."


def find_comparison(runner: Runner) -> Comparison:
    """Work out which commits to compare, and fetch them."""
    git = runner.git
    if runner.event.get("pull_request"):
        comparison = _compare_pull_request(git, runner.event["pull_request"])
    elif runner.event.get("merge_group"):
        group = runner.event["merge_group"]
        comparison = _compare(git, _require_id(group["base_sha"]), _require_id(group["head_sha"]))
    elif runner.event_name == "push":
        comparison = _compare_push(runner)
    else:
        comparison = Comparison(_empty_tree(git), git.commit_id("HEAD"), [])
    fetch_markdown(git, comparison.head)
    return comparison


def _compare_pull_request(git: Git, pull_request: dict[str, Any]) -> Comparison:
    base = _require_id(pull_request["base"]["sha"])
    head = _require_id(pull_request["head"]["sha"])
    # A shallow clone hides the parents from everything but the commit's own text.
    header = git.run("cat-file", "commit", "HEAD").partition("\n\n")[0]
    parents = re.findall(r"(?m)^parent (\w+)$", header)
    if parents[1:] != [head]:
        return _compare(git, base, head)
    # The merge that GitHub made is the change as it would land, even if the base has moved.
    _fetch_range(git, parents[0], head)
    return Comparison(parents[0], git.commit_id("HEAD"), [head, f"^{parents[0]}"])


def _compare_push(runner: Runner) -> Comparison:
    git = runner.git
    before = _require_id(runner.event["before"])
    after = _require_id(runner.event["after"])
    if _is_no_commit(after):  # the branch was deleted
        head = git.commit_id("HEAD")
        return Comparison(head, head, [])
    if not _is_no_commit(before):
        try:
            return _compare(git, before, after)
        except CannotRun:
            runner.tell("notice", _EARLIER_COMMIT_GONE)
    default_branch = runner.default_branch()
    if runner.event.get("ref") != f"refs/heads/{default_branch}":
        base = find_remote_tip(git, default_branch)
        if base:
            _fetch_range(git, base, after)
            if git.ask("merge-base", base, after):
                return between(git, base, after)
    if git.shallow_boundary():
        fetch_with_history(git, after)
    return Comparison(_empty_tree(git), after, [after])


def _compare(git: Git, base: str, head: str) -> Comparison:
    _fetch_range(git, base, head)
    return between(git, base, head)


def _empty_tree(git: Git) -> str:
    return git.run("hash-object", "-t", "tree", "--stdin").strip()


def _require_id(commit: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{40,64}", commit):
        raise CannotRun("the event does not name its commits by their ids")
    return commit


def _is_no_commit(commit: str) -> bool:
    """An event writes all zeros where a branch did not exist."""
    return not commit.strip("0")


def _fetch_range(git: Git, base: str, head: str) -> None:
    """Fetch until both commits, and all of `head` that `base` lacks, are here."""
    for depth in _DEPTHS:
        boundary = git.shallow_boundary()
        if _has_range(git, base, head, boundary):
            return
        try:
            # A depth would make a full clone shallow.
            fetch(git, base, head, depth=depth if boundary else None)
        except GitFailed as error:
            raise CannotRun(
                f"cannot fetch the commits to compare: {error}\n"
                "Give the job `contents: read`, or actions/checkout `fetch-depth: 0`."
            ) from None


def _has_range(git: Git, base: str, head: str, boundary: set[str]) -> bool:
    if not (git.object_id(f"{base}^{{commit}}") and git.object_id(f"{head}^{{commit}}")):
        return False
    if not boundary:
        return True
    own_commits = git.run("rev-list", head, f"^{base}", "--").split()
    return boundary.isdisjoint(own_commits) and git.ask("merge-base", base, head) is not None
