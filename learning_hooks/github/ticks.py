"""Finding the boxes that reviewers ticked in merged pull requests.

Nothing depends on the event that started the run. So a run that was cancelled, or that two merges share,
loses no tick, and one that is made after the merge is found by the next run.
"""

from typing import NamedTuple

from learning_hooks.github.promotion_pull import Tick
from learning_hooks.github.pulls import PullRequest
from learning_hooks.github.runner import Runner
from learning_hooks.repo.git import Git
from learning_hooks.summary.boxes import Box, read_ticks

LATEST_PULL_REQUESTS = 300


class TickedBox(NamedTuple):
    box: Box
    pull: PullRequest

    @property
    def tick(self) -> Tick:
        return Tick(self.pull.number, self.box.digest)


def find_ticked_boxes(runner: Runner, tip: str, folders: set[str], waiting: list[Tick]) -> list[TickedBox]:
    """Read our comment on the latest merged pull requests, oldest first.

    `tip` is the default branch's last commit, and `folders` hold its learnings. `waiting` are the ticks of
    the open promotion pull request, whose own pull requests are read however old they are.
    """
    merged = runner.pulls.list_merged(LATEST_PULL_REQUESTS)
    without_learnings = _find_merges_without_learnings(runner.git, tip, folders, merged)
    pulls = {pull.number: pull for pull in merged if pull.merge_commit not in without_learnings}
    for tick in waiting:
        if tick.pull_number not in pulls:
            pulls[tick.pull_number] = runner.pulls.get(tick.pull_number)
    ticked_boxes = []
    for _, pull in sorted(pulls.items()):
        if pull.is_merged:
            ticked_boxes += [
                TickedBox(box, pull) for box in read_ticks(runner.comments.read_ours(pull.number))
            ]
    return ticked_boxes


def _find_merges_without_learnings(
    git: Git, tip: str, folders: set[str], merged: list[PullRequest]
) -> set[str]:
    """Find the merge commits whose pull requests changed no learning, to spare a request for each.

    A rebase puts several commits on the branch, so each merge answers for those since the merge before it.
    """
    merge_commits = {pull.merge_commit for pull in merged}
    history = ("rev-list", "--first-parent", "--reverse", tip, "--")
    with_learnings = set(git.run(*history, *sorted(folders)).split())
    without_learnings = set()
    learning_has_changed = False
    for commit in git.run(*history).split():
        if commit in with_learnings:
            learning_has_changed = True
        if commit in merge_commits:
            if not learning_has_changed:
                without_learnings.add(commit)
            learning_has_changed = False
    return without_learnings
