import re

import pytest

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
