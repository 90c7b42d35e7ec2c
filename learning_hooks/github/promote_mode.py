"""The Action's `promote` mode: it keeps one pull request with the promotions applied."""

from typing import NamedTuple

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.wording import format_count
from learning_hooks.github.api import NotPermitted
from learning_hooks.github.checkout import fetch_markdown, fetch_with_history, find_remote_tip
from learning_hooks.github.promotion_branch import has_only_our_commits, push_branch
from learning_hooks.github.promotion_plan import PromotionPlan
from learning_hooks.github.promotion_pull import TITLE, Contents, read_contents, write_description
from learning_hooks.github.pulls import PullRequest
from learning_hooks.github.runner import Runner
from learning_hooks.github.ticks import find_ticked_boxes
from learning_hooks.repo.git import GitFailed
from learning_hooks.summary.escaping import prose

_DEFAULT_BRANCH_NAME = "learning-lint/promotions"
_DEFAULT_UNASKED = 5
_MOST_ATTEMPTS = 3


class _Inputs(NamedTuple):
    base: str  # the default branch
    branch: str  # ours
    unasked: int


class _Outcome(NamedTuple):
    message: str
    pull: PullRequest | None = None
    proposals: int = 0


class _Overtaken(CannotRun):
    """Another run, or a person, changed our branch or closed our pull request while this run planned."""


def run_promote(runner: Runner) -> int:
    inputs = _read_inputs(runner)
    pushed_branch = runner.event.get("ref", inputs.base).removeprefix("refs/heads/")
    is_other_push = runner.event_name == "push" and pushed_branch != inputs.base
    if "pull_request" in runner.event or is_other_push:
        when = f"on a push to {inputs.base} or on a schedule"
        outcome = _Outcome(f"Promotions are proposed {when}, so nothing was done.")
    else:
        outcome = _promote_until_settled(runner, inputs)
    runner.tell("notice", outcome.message)
    runner.add_to_summary(outcome.message)
    number = outcome.pull.number if outcome.pull else ""
    runner.set_outputs({"proposals": outcome.proposals, "pull-request": number})
    return 0


def _read_inputs(runner: Runner) -> _Inputs:
    base = runner.default_branch()
    branch = runner.input("branch") or _DEFAULT_BRANCH_NAME
    is_valid_name = runner.git.ask("check-ref-format", f"refs/heads/{branch}") is not None
    if not is_valid_name or branch.casefold() == base.casefold():
        raise CannotRun(f'the `branch` input must name a branch other than "{base}"')
    return _Inputs(base, branch, runner.count("unasked", _DEFAULT_UNASKED))


def _promote_until_settled(runner: Runner, inputs: _Inputs) -> _Outcome:
    for _ in range(_MOST_ATTEMPTS - 1):
        try:
            return _promote(runner, inputs)
        except _Overtaken as reason:
            runner.tell("notice", f"Starting again: {reason}.")
    return _promote(runner, inputs)


def _promote(runner: Runner, inputs: _Inputs) -> _Outcome:
    git = runner.git
    start = find_remote_tip(git, inputs.base)
    old_tip = find_remote_tip(git, inputs.branch)
    if start is None:
        raise CannotRun(f"the remote has no branch {inputs.base}")
    # Staleness is read from the whole history.
    fetch_with_history(git, start, old_tip or start)
    fetch_markdown(git, start)

    our_pulls = runner.pulls.list_from_branch(inputs.branch)
    open_pulls = [pull for pull in our_pulls if pull.is_open]
    for pull in open_pulls:
        if read_contents(pull) is None:  # a push to the branch would change that pull request too
            return _Outcome(f"{inputs.branch} is the head of {pull.url}, so it was left as it is.")
    current = open_pulls[0] if open_pulls else None
    is_merged = any(pull.is_merged and pull.head_commit == old_tip for pull in our_pulls)
    if old_tip and not is_merged and not has_only_our_commits(git, old_tip, start):
        return _Outcome(f"{inputs.branch} has somebody's own commits, so it was left as it is.", current)

    plan = _make_plan(runner, start, our_pulls, inputs.unasked)
    description = write_description(plan.promotions, lambda path: runner.blob_url(start, path))
    if not plan.promotions:
        if current:
            # Its hidden lists are emptied first, so that closing it declines nothing and spends no tick.
            _edit_description(runner, current, description)
            runner.pulls.edit(current.number, state="closed")
        return _Outcome("Nothing is ready to promote.")
    _push(runner, inputs.branch, old_tip, plan.head)
    pull = _keep_pull_request(runner, inputs, current, description)
    count = len(plan.promotions)
    return _Outcome(f"{format_count(count, 'promotion')} proposed in {pull.url}", pull, count)


def _make_plan(runner: Runner, start: str, our_pulls: list[PullRequest], unasked: int) -> PromotionPlan:
    waiting = _gather_contents([pull for pull in our_pulls if pull.is_open])
    # Whatever was merged or closed is spent, so a rule that was declined or undone does not come back.
    spent = _gather_contents([pull for pull in our_pulls if not pull.is_open])
    plan = PromotionPlan(runner.git, start)
    ticked_boxes = find_ticked_boxes(runner, start, plan.list_folders(), waiting.ticks)
    plan.add_ticked([ticked for ticked in ticked_boxes if ticked.tick not in spent.ticks])
    plan.add_unasked(unasked, spent.paths)
    for warning in plan.warnings:
        runner.tell("warning", warning)
        runner.add_to_summary(f"{prose(warning, 1000)}\n")
    return plan


def _gather_contents(pulls: list[PullRequest]) -> Contents:
    gathered = Contents([], [])
    for pull in pulls:
        contents = read_contents(pull)
        if contents:
            gathered.paths.extend(contents.paths)
            gathered.ticks.extend(contents.ticks)
    return gathered


def _push(runner: Runner, branch: str, old_tip: str | None, new_tip: str) -> None:
    """Move the branch to `new_tip`, but only if it is still at `old_tip`."""
    try:
        push_branch(runner.git, branch, old_tip, new_tip)
    except GitFailed:
        if find_remote_tip(runner.git, branch) != old_tip:
            raise _Overtaken(f"{branch} was pushed to meanwhile") from None
        raise


def _keep_pull_request(
    runner: Runner, inputs: _Inputs, current: PullRequest | None, description: str
) -> PullRequest:
    try:
        if current is None:
            return runner.pulls.open(inputs.branch, inputs.base, TITLE, description)
        _edit_description(runner, current, description)
    except NotPermitted as error:
        remedy = "give the job `pull-requests: write`, and allow Actions to create pull requests"
        raise CannotRun(f"{error}; {remedy} in the repository's settings") from None
    return current


def _edit_description(runner: Runner, pull: PullRequest, description: str) -> None:
    if pull.body == description:
        return
    edited = runner.pulls.edit(pull.number, body=description)
    if not edited.is_open:
        # It was decided on what it listed then. The new list would spend ticks that nobody has seen.
        runner.pulls.edit(pull.number, body=pull.body)
        raise _Overtaken(f"{pull.url} was merged or closed meanwhile")
