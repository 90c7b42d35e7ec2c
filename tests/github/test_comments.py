import pytest

from learning_hooks.github.api import Api
from learning_hooks.github.comments import COMMENT_MARKER, Comments


@pytest.fixture
def comments(github, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return Comments(Api(github.url, "dummy"), "o/r", f"{github.url}/graphql")


def also_answer(github, answers):
    usual = github.answer
    github.answer = lambda method, path, *rest: (
        (200, answers[path], {}) if path in answers else usual(method, path, *rest)
    )


def bodies(github):
    return [comment["body"] for comment in github.comments]


@pytest.mark.parametrize(
    ("answers", "login"),
    [
        ({"/user": {"login": "ana"}}, "ana"),
        ({"/graphql": {"data": {"viewer": {"login": "app"}}}}, "app[bot]"),
        ({"/graphql": {"data": {"viewer": {"login": "app[bot]"}}}}, "app[bot]"),
        ({"/graphql": {"data": None}}, "github-actions[bot]"),
        ({"/graphql": {"errors": []}}, "github-actions[bot]"),
        ({}, "github-actions[bot]"),
    ],
)
def test_only_the_comment_of_the_tokens_owner_is_edited(comments, github, answers, login):
    also_answer(github, answers)
    for author in ("app", "github-actions[bot]", "ana", "app[bot]"):
        github.add_comment(f"{COMMENT_MARKER} old", {"login": author})
    comments.keep_ours(7, lambda old: old.removeprefix(COMMENT_MARKER).upper(), may_create=True)
    edited = [
        comment["user"]["login"]
        for comment in github.comments
        if comment["body"] == f"{COMMENT_MARKER}\n OLD"
    ]
    assert edited == [login]
    assert [path for _, path, *_ in github.requests].count("/user") == 1


def test_another_token_still_reads_the_comment_of_the_workflows_own(comments, github):
    also_answer(github, {"/user": {"login": "ana"}})
    github.add_comment(f"{COMMENT_MARKER} report")
    assert comments.read_ours(7) == f"{COMMENT_MARKER} report"
    assert comments.read_ours(8) == ""


def test_a_comment_with_no_text_or_no_author_is_nobodys(comments, github):
    github.add_comment(None)
    github.add_comment(COMMENT_MARKER, user=None)
    comments.keep_ours(7, lambda old: f"new{old}", may_create=False)
    assert github.writes() == []
    comments.keep_ours(7, lambda old: f"new{old}", may_create=True)
    assert bodies(github) == [None, COMMENT_MARKER, f"{COMMENT_MARKER}\nnew"]
