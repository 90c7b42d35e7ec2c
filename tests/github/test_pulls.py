import pytest

from learning_hooks.github.api import Api
from learning_hooks.github.pulls import PullRequest, PullRequests

MERGED = {"state": "closed", "merged_at": "2026-03-20T00:00:00Z"}


@pytest.fixture
def pulls(github, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return PullRequests(Api(github.url, "dummy"), "o/r")


def numbers(pulls):
    return [pull.number for pull in pulls]


def test_a_trial_merge_is_not_taken_for_the_merge_commit(pulls, github):
    fields = github.add_pull("ours", None)
    fields |= {"merge_commit_sha": "m", "head": {"sha": "h"}}
    opened = PullRequest(
        1, "https://example.com/pull/1", "", is_open=True, is_merged=False, head_commit="h", merge_commit=""
    )
    assert pulls.get(1) == opened
    fields |= MERGED
    assert pulls.get(1) == opened._replace(is_open=False, is_merged=True, merge_commit="m")


def test_those_from_our_branch_are_listed_newest_first(pulls, github):
    github.add_pull("ours", "", repository="O/R")
    github.add_pull("other", "")
    github.add_pull("ours", "", repository="fork/r")
    github.add_pull("refs/pull/4/head", "", state="closed")["head"]["label"] = "ours"
    github.pulls.reverse()
    assert numbers(pulls.list_from_branch("ours")) == [4, 1]
    assert [path for _, path, *_ in github.requests] == [
        "/repos/o/r/pulls?state=all&head=o%3Aours&per_page=100"
    ]


def test_the_merged_ones_are_sought_among_the_latest_closed(pulls, github):
    for fields in (MERGED, MERGED, {"state": "closed"}, MERGED, {}):
        github.add_pull("change", "").update(fields)
    assert numbers(pulls.list_merged(3)) == [4, 2]
    assert "sort=updated&direction=desc" in github.requests[0][1]


@pytest.mark.parametrize(("takes_effect", "posts"), [(True, 1), (False, 2)])
def test_a_failed_request_to_open_one_gives_exactly_one(pulls, github, takes_effect, posts):
    github.add_pull("ours", "Text", state="closed")
    github.add_pull("ours", "Other text")
    github.faults = [(429, {"retry-after": "0"}, takes_effect)]
    assert pulls.open("ours", "main", "Title", "Text").number == 3
    assert (len(github.pulls), len(github.writes())) == (3, posts)
    assert github.requests[0][:3] == (
        "POST",
        "/repos/o/r/pulls",
        {"head": "ours", "base": "main", "title": "Title", "body": "Text"},
    )
