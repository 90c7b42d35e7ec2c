import re

import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.github.promote_mode import run_promote
from learning_hooks.repo.git import GitFailed
from tests.github.in_process import Job
from tests.notes import note, path_of

BRANCH = "learning-lint/promotions"


def learn(repo, subject):
    repo.write(path_of(subject), note("Text.", f"rule: Pin the {subject} {subject}x.", topic=subject))
    repo.commit()


@pytest.fixture
def promote(repo, workflow):
    repo.write("AGENTS.md", "# Shop\n")
    learn(repo, "zebra")
    learn(repo, "camel")

    def run(**inputs):
        result = workflow.run("schedule", {}, mode="promote", **inputs)
        assert workflow.remote.git("rev-parse", "main") == repo.git("rev-parse", "main")
        return result

    return run


def test_twice_keeps_one_pull_request_and_pushes_once(repo, workflow, github, promote):
    assert promote().code == 0
    tip = workflow.remote.git("rev-parse", BRANCH)
    assert workflow.remote.git("show", f"{BRANCH}:AGENTS.md").count("- Pin the") == 2
    assert "promoted_to: AGENTS.md" in workflow.remote.git("show", f"{BRANCH}:{path_of('zebra')}")
    assert promote().code == 0
    assert workflow.outputs == {"proposals": "2", "pull-request": "1"}
    assert (github.writes(), workflow.remote.git("rev-parse", BRANCH)) == (["POST"], tip)
    learn(repo, "otter")
    promote()
    assert github.writes() == ["POST", "PATCH"]
    assert "otter" in workflow.remote.git("show", f"{BRANCH}:AGENTS.md")


def test_what_was_closed_unmerged_is_not_offered_again(repo, workflow, github, promote):
    promote()
    github.pulls[0]["state"] = "closed"
    promote()
    assert len(github.pulls) == 1
    learn(repo, "otter")
    promote()
    rules = workflow.remote.git("show", f"{BRANCH}:AGENTS.md")
    assert len(github.pulls) == 2
    assert "otter" in rules
    assert "zebra" not in rules


def test_a_persons_commit_is_never_overwritten(repo, workflow, promote):
    promote()
    repo.git("fetch", str(workflow.remote.root), BRANCH)
    repo.git("switch", "--detach", "FETCH_HEAD")
    repo.git("commit", "--amend", "--message", "Reworded")
    theirs = repo.git("rev-parse", "HEAD")
    repo.git("push", "--force", str(workflow.remote.root), f"HEAD:{BRANCH}")
    repo.git("switch", "main")
    learn(repo, "otter")
    assert "left as it is" in promote().out
    assert workflow.remote.git("rev-parse", BRANCH) == theirs


def test_after_a_merge_there_is_nothing_left(repo, workflow, github, promote):
    promote()
    repo.git("pull", str(workflow.remote.root), BRANCH)
    github.pulls[0] |= {"state": "closed", "merged_at": "2026-03-20T00:00:00Z"}
    assert "Nothing is ready" in promote().out
    assert repo.rules() == []


def test_it_refuses_the_default_branch_and_names_a_missing_permission(github, promote):
    assert promote(branch="main").code == 2
    github.read_only = True
    result = promote()
    assert result.code == 2
    assert "pull-requests: write" in result.out


def test_the_twin_of_a_declined_learning_is_declined_too(repo, github, promote):
    promote()
    github.pulls[0]["state"] = "closed"
    repo.write(path_of("twin"), repo.read(path_of("zebra")))
    repo.commit()
    assert "Nothing is ready" in promote().out


def test_other_pull_requests_are_neither_touched_nor_obeyed(workflow, github, promote):
    marker = f"<!-- learning-lint: offered {path_of('zebra')} -->"
    github.add_pull("feature", marker)
    github.add_pull(BRANCH, marker, repository="fork/r")
    github.add_pull(BRANCH, marker, repository=None, state="closed")  # from a fork that was deleted
    promote()
    assert (github.writes(), workflow.outputs) == (["POST"], {"proposals": "2", "pull-request": "4"})


def test_a_pull_request_from_our_branch_without_our_marker_keeps_its_text_and_commits(
    repo, workflow, github, promote
):
    promote()
    github.pulls[0]["body"] = "In my own words."
    tip = workflow.remote.git("rev-parse", BRANCH)
    learn(repo, "otter")
    assert "left as it is" in promote().out
    assert (github.writes(), workflow.remote.git("rev-parse", BRANCH)) == (["POST"], tip)


def test_it_says_what_keeps_a_learning_from_being_promoted(repo, promote):
    repo.write("AGENTS.md", "<!-- Generated file. Do not edit. -->\n")
    repo.commit()
    assert re.search(r"::warning .*AGENTS\.md.*generated", promote().out)


@pytest.fixture
def job(repo, tmp_path, github):
    return Job(repo, tmp_path, github)


@pytest.mark.parametrize(
    ("name", "event"), [("push", {"ref": "refs/heads/change"}), ("pull_request", {"pull_request": {}})]
)
def test_nothing_is_done_for_a_pull_request_or_another_branch(job, name, event):
    message = "Promotions are proposed on a push to main or on a schedule, so nothing was done."
    assert job.run(run_promote, name, event) == 0
    assert job.log == [f"::notice title=learning-lint::{message}"]
    assert job.summary == f"{message}\n"
    assert job.outputs == {"proposals": "0", "pull-request": ""}


@pytest.mark.parametrize(
    ("branch", "cause"),
    [
        ("MAIN", 'must name a branch other than "main"'),
        ("a..b", "must name a branch"),
        ("", "the remote has no branch main"),
    ],
)
def test_both_branches_must_make_sense(job, branch, cause):
    with pytest.raises(CannotRun, match=cause):
        job.run(run_promote, branch=branch)


def test_a_run_by_hand_from_any_branch_promotes_from_the_default_one(repo, job, github):
    learn(repo, "zebra")
    job.run(run_promote, "workflow_dispatch", {"ref": "refs/heads/change"}, branch="rules")
    assert job.summary == "1 promotion proposed in https://example.com/pull/1\n"
    [sent] = [body for method, _, body, *_ in github.requests if method == "POST"]
    assert (sent["head"], sent["base"]) == ("rules", "main")
    assert (
        f"(https://example.com/o/r/blob/{repo.git('rev-parse', 'main')}/{path_of('zebra')})" in sent["body"]
    )


def test_a_persons_commit_holds_the_branch_only_until_it_is_merged(repo, job, github):
    learn(repo, "zebra")
    theirs = repo.git("commit-tree", "-p", "main", "-m", "Reworded", "main^{tree}")
    repo.git("branch", BRANCH, theirs)
    pull = github.add_pull(BRANCH, "<!-- learning-lint: offered -->")
    pull["head"]["sha"] = theirs
    job.run(run_promote)
    assert job.summary == f"{BRANCH} has somebody's own commits, so it was left as it is.\n"
    assert job.outputs == {"proposals": "0", "pull-request": "1"}
    pull |= {"state": "closed", "merged_at": "2026-03-20T00:00:00Z", "body": "In my own words."}
    job.run(run_promote)
    assert job.outputs == {"proposals": "1", "pull-request": "2"}


def test_a_pull_request_with_nothing_left_is_emptied_and_then_closed(repo, job, github):
    repo.commit()
    github.add_pull(BRANCH, "<!-- learning-lint: offered a.md -->")
    job.run(run_promote)
    assert [body for method, _, body, *_ in github.requests if method == "PATCH"] == [
        {"body": "<!-- learning-lint: offered -->\n\nNothing is left to promote."},
        {"state": "closed"},
    ]
    assert job.outputs == {"proposals": "0", "pull-request": ""}


def test_what_holds_learnings_back_is_in_the_job_summary_once(repo, job):
    repo.write("AGENTS.md", "<!-- Generated file. Do not edit. -->\n")
    learn(repo, "zebra")
    learn(repo, "camel")
    job.run(run_promote)
    assert re.fullmatch(r"AGENTS\.md .*generated.*\n\nNothing is ready to promote\.\n", job.summary)


def test_a_push_that_the_remote_refuses_is_not_taken_for_a_race(repo, job, github):
    learn(repo, "zebra")
    repo.git("branch", "learning-lint")  # so no branch can lie below that name
    with pytest.raises(GitFailed):
        job.run(run_promote)
    assert (job.log, github.writes()) == ([], [])


def test_a_run_that_is_overtaken_every_time_gives_up(repo, job, github):
    repo.commit()
    pull = github.add_pull(BRANCH, "<!-- learning-lint: offered a.md -->")
    usual = github.answer
    github.answer = lambda method, *rest: (
        (200, pull | {"state": "closed"}, {}) if method == "PATCH" else usual(method, *rest)
    )
    reason = "https://example.com/pull/1 was merged or closed meanwhile"
    with pytest.raises(CannotRun, match=reason):
        job.run(run_promote)
    assert set(job.log) == {f"::notice title=learning-lint::Starting again: {reason}."}
