"""Which commits an event is about, and fetching what a shallow checkout lacks of them."""

import re

from learning_hooks.core.errors import CannotRun
from learning_hooks.github.runner import Runner
from learning_hooks.repo.git import Git, GitFailed
from learning_hooks.summary.comparison import Comparison, between

_DEPTHS = (50, 1000, 2**31 - 1)


def comparison(runner: Runner) -> Comparison:
    compared = _of_event(runner)
    runner.fetch_contents(compared.head)
    return compared


def _of_event(runner: Runner) -> Comparison:
    event = runner.event
    if pull_request := event.get("pull_request"):
        base, head = _commit(pull_request["base"]["sha"]), _commit(pull_request["head"]["sha"])
        # The merge that GitHub made is the change as it would land, even if the base has moved.
        parents = re.findall(
            r"(?m)^parent (\w+)$", runner.git.run("cat-file", "commit", "HEAD").partition("\n\n")[0]
        )
        if parents[1:] == [head]:
            _complete(runner, parents[0], head)
            return Comparison(parents[0], runner.git.commit_id("HEAD"), [head, f"^{parents[0]}"])
        return _between(runner, base, head)
    if group := event.get("merge_group"):
        return _between(runner, _commit(group["base_sha"]), _commit(group["head_sha"]))
    if runner.event_name == "push":
        return _pushed(runner)
    return _everything(runner, runner.git.commit_id("HEAD"), [])


def _pushed(runner: Runner) -> Comparison:
    before, after = _commit(runner.event["before"]), _commit(runner.event["after"])
    if not after.strip("0"):  # a deleted branch
        head = runner.git.commit_id("HEAD")
        return Comparison(head, head, [])
    if before.strip("0"):
        try:
            return _between(runner, before, after)
        except CannotRun:
            runner.tell(
                "notice", "The commit before this push is gone or unrelated, so the whole branch is checked."
            )
    default = default_branch(runner)
    if runner.event.get("ref") != f"refs/heads/{default}":
        base = branch_tip(runner, default) or after
        _complete(runner, base, after)
        if runner.git.ask("merge-base", base, after):
            return between(runner.git, base, after)
    if runner.git.shallow_boundary():
        runner.fetch("--unshallow", "origin", after)
    return _everything(runner, after, [after])


def default_branch(runner: Runner) -> str:
    """A scheduled event does not say."""
    return str(runner.event.get("repository", {}).get("default_branch") or runner.github.default_branch())


def branch_tip(runner: Runner, branch: str) -> str | None:
    lines = runner.git.run("ls-remote", "origin", f"refs/heads/{branch}").splitlines()
    return next((line.split()[0] for line in lines if line.split()[1] == f"refs/heads/{branch}"), None)


def _everything(runner: Runner, head: str, revisions: list[str]) -> Comparison:
    return Comparison(runner.git.run("hash-object", "-t", "tree", "--stdin").strip(), head, revisions)


def _between(runner: Runner, base: str, head: str) -> Comparison:
    _complete(runner, base, head)
    return between(runner.git, base, head)


def _commit(given: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{40,64}", given):
        raise CannotRun("the event does not name its commits by their ids")
    return given


def _complete(runner: Runner, base: str, head: str) -> None:
    """Fetch until both commits, and all of `head` that `base` lacks, are here."""
    git = runner.git
    for depth in _DEPTHS:
        boundary = git.shallow_boundary()
        if _has_range(git, base, head, boundary):
            return
        try:
            # `--depth` would make a full clone shallow.
            runner.fetch(*([f"--depth={depth}"] if boundary else []), "origin", base, head)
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
