"""The Action's `promote` mode: one pull request with the best proposals applied."""

import os
import re
import tempfile
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, unquote

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.wording import counted
from learning_hooks.github.client import NotPermitted
from learning_hooks.github.comparing import branch_tip, default_branch
from learning_hooks.github.runner import Runner
from learning_hooks.promote.choosing import Proposer
from learning_hooks.promote.proposal import Proposal
from learning_hooks.repo.git import Git
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.staleness import CodeHistory
from learning_hooks.summary.escaping import prose
from learning_hooks.summary.pull_request import proposal_section

_DEFAULT_BRANCH_NAME = "learning-lint/promotions"
_OFFERED = "<!-- learning-lint: offered"
_TITLE = "Promote learnings to the agent instructions"
_INTRODUCTION = (
    "Merging adds these to the instructions that agents load. Close this pull request and they are not"
    " offered again; to drop one, run `learning-lint promote PATH --dismiss` on the default branch."
)
_NAME = "learning-lint"
_EMAIL = "41898282+github-actions[bot]@users.noreply.github.com"


def run_promote(runner: Runner) -> int:
    base, branch = default_branch(runner), runner.input("branch") or _DEFAULT_BRANCH_NAME
    if (
        branch.casefold() == base.casefold()
        or runner.git.ask("check-ref-format", f"refs/heads/{branch}") is None
    ):
        raise CannotRun(f'the `branch` input must name a branch other than "{base}"')
    if "pull_request" in runner.event or (
        runner.event.get("ref", base).removeprefix("refs/heads/") != base and runner.event_name == "push"
    ):
        return _finish(
            runner, f"Promotions are proposed on a push to {base} or on a schedule, so nothing was done."
        )
    start, tip = branch_tip(runner, base), branch_tip(runner, branch)
    if start is None:
        raise CannotRun(f"the remote has no branch {base}")
    # Whole history, since staleness is read from it.
    runner.fetch(
        *(["--unshallow"] if runner.git.shallow_boundary() else []), "origin", start, *filter(None, [tip])
    )
    runner.fetch_contents(start)
    pulls = runner.github.pull_requests(branch)
    opened = [pull for pull in pulls if pull["state"] == "open"]
    if theirs := next((pull for pull in opened if _offered(pull) is None), None):
        # A push to the branch would change that pull request too.
        return _finish(runner, f"{branch} is the head of {theirs['html_url']}, so it was left as it is.")
    current = next(iter(opened), None)
    if (
        tip
        and not is_ours(runner.git, tip, start)
        and not any(pull.get("merged_at") and pull["head"]["sha"] == tip for pull in pulls)
    ):
        return _finish(runner, f"{branch} has somebody's own commits, so it was left as it is.", current)
    declined = {
        name
        for pull in pulls
        if pull["state"] == "closed" and not pull.get("merged_at")
        for name in _offered(pull) or ()
    }
    proposals, head = _applied(runner, start, declined)
    if not proposals:
        if current:  # with its list emptied, so that closing it declines nothing
            runner.github.edit_pull_request(current["number"], body=_body(runner, start, []), state="closed")
        return _finish(runner, "Nothing is ready to promote.")
    if not tip or _content(runner, tip) != _content(runner, head):
        runner.git.run(
            "push",
            "--quiet",
            "--no-verify",
            f"--force-with-lease=refs/heads/{branch}:{tip or ''}",
            "origin",
            f"{head}:refs/heads/{branch}",
        )
    pull = _keep_pull_request(runner, current, branch, base, _body(runner, start, proposals))
    return _finish(
        runner, f"{counted(len(proposals), 'promotion')} proposed in {pull['html_url']}", pull, len(proposals)
    )


def _applied(runner: Runner, start: str, declined: set[str]) -> tuple[list[Proposal], str]:
    """One commit for each, planned on top of the one before, so that the budget counts them all."""
    repository = Repository(runner.root, tree=GitTree(runner.git, start))
    collection, head = Collection(repository), start
    proposer, proposals = Proposer(collection, CodeHistory(repository, start)), list[Proposal]()
    refused = [record for record in collection.records() if _name(record.path) in declined]
    # The same lesson from another learning would be the same offer.
    excluded = {record.path for record in refused} | {
        twin.path for record in refused for twin, _ in collection.similar(record)
    }
    shortlist = proposer.shortlist(collection.records(collection.locations.keys() - excluded))
    for obstacle in shortlist.obstacles:
        runner.tell("warning", obstacle)
    for offered in shortlist.proposals:
        proposal = proposer.replanned(offered, GitTree(runner.git, head))
        if isinstance(proposal, Proposal):
            head = commit_changes(
                runner.git, head, proposal.changes, f"Promote a learning to a {proposal.kind}"
            )
            proposals.append(proposal)
    return proposals, head


def _content(runner: Runner, commit: str) -> str:
    return runner.git.run("rev-parse", f"{commit}^{{tree}}")


def _name(path: str) -> str:
    """By file name, which a move between folders keeps."""
    return path.rpartition("/")[2]


def _offered(pull: dict[str, Any]) -> list[str] | None:
    """None if it does not bear our marker, and so is not ours to touch."""
    listed = re.match(rf"{_OFFERED}([^>\n]*)-->", pull.get("body") or "")
    return [_name(unquote(each)) for each in listed[1].split()] if listed else None


def _body(runner: Runner, start: str, proposals: list[Proposal]) -> str:
    listed = "".join(f" {quote(each.path, errors='replace').replace('--', '-%2D')}" for each in proposals)
    links = (f"[{prose(each.topic, 120)}]({runner.blob_url(start, each.path)})" for each in proposals)
    sections = (proposal_section(each, link) for each, link in zip(proposals, links, strict=True))
    return "\n\n".join(
        [f"{_OFFERED}{listed} -->", _INTRODUCTION if proposals else "Nothing is left to promote.", *sections]
    )


def _keep_pull_request(
    runner: Runner, current: dict[str, Any] | None, branch: str, base: str, body: str
) -> dict[str, Any]:
    try:
        if current is None:
            return runner.github.open_pull_request(branch, base, _TITLE, body)
        if current.get("body") != body:
            runner.github.edit_pull_request(current["number"], body=body)
    except NotPermitted as error:
        remedy = "give the job `pull-requests: write`, and allow Actions to create pull requests"
        raise CannotRun(f"{error}; {remedy} in the repository's settings") from None
    return current


def _finish(runner: Runner, message: str, pull: dict[str, Any] | None = None, proposals: int = 0) -> int:
    runner.tell("notice", message)
    runner.add_to_summary(message)
    runner.set_outputs({"proposals": proposals, "pull-request": pull["number"] if pull else ""})
    return 0


def commit_changes(git: Git, parent: str, changes: Sequence[Change], message: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        env = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        env |= {
            f"GIT_{role}_{key}": value
            for role in ("AUTHOR", "COMMITTER")
            for key, value in (("NAME", _NAME), ("EMAIL", _EMAIL))
        }
        git.run("read-tree", parent, env=env)
        for change in changes:
            mode = git.run("ls-files", "--stage", "--", change.path, env=env)[:6] or "100644"
            blob = git.run("hash-object", "-w", "--stdin", stdin=change.after).strip()
            git.run("update-index", "--add", "--cacheinfo", mode, blob, change.path, env=env)
        tree = git.run("write-tree", env=env).strip()
        return git.run("commit-tree", "--no-gpg-sign", "-p", parent, "-m", message, tree, env=env).strip()


def is_ours(git: Git, tip: str, base: str) -> bool:
    """Whether every commit that `tip` adds to `base` is one of ours, not amended by anybody."""
    people = git.run("log", "--format=%an <%ae>%n%cn <%ce>", tip, f"^{base}", "--").splitlines()
    return all(person == f"{_NAME} <{_EMAIL}>" for person in people)
