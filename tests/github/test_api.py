import pytest

from learning_hooks.github.api import Api, GitHubFailed, NotPermitted


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """Lists the seconds that a run would have slept."""
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    monkeypatch.setenv("no_proxy", "*")
    return waits


@pytest.fixture
def api(github):
    return Api(f"{github.url}/", "dummy")


def post(api):
    return api.call("POST", f"{api.url}/repos/o/r/issues/7/comments", {"body": "Hi"}).data["body"]


def answer_with(github, *answers):
    """Each is a status, the data and the headers."""
    remaining = iter(answers)
    github.answer = lambda *request: next(remaining)


@pytest.mark.parametrize(
    ("url", "is_own"),
    [
        ("https://example.com/api/graphql", True),
        ("http://example.com/api/v3", False),
        ("https://example.com:8443/api/v3", False),
        ("https://example.org/api/v3", False),
        ("", False),
    ],
)
def test_the_apis_own_host_has_its_scheme_name_and_port(url, is_own):
    assert Api("https://example.com/api/v3", "dummy").is_own_host(url) is is_own


def test_a_next_page_that_is_not_on_the_apis_host_is_not_asked_for(api, github):
    answer_with(
        github,
        (200, [1], {"Link": f'<{github.url}/b>; rel="next"'}),
        (200, [2], {"Link": '</c>; rel="next"'}),
    )
    assert list(api.list_items(f"{api.url}/a", state="all")) == [1, 2]
    assert [path for _, path, *_ in github.requests] == ["/a?state=all&per_page=100", "/b"]


def test_a_server_error_is_tried_four_times_with_growing_waits(api, github, waits):
    github.faults = [(500, {}, False)] * 4
    with pytest.raises(GitHubFailed, match=r"^GitHub answered 500: Try again$"):
        post(api)
    assert len(github.requests) == 4
    assert waits == [waits[0], waits[0] * 2, waits[0] * 4]


@pytest.mark.parametrize(
    ("status", "message", "headers", "wait"),
    [
        (403, "No", {"retry-after": "7"}, 7),
        (403, "No", {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1020"}, 21),
        (403, "No", {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "900"}, 1),
        (429, "No", {"x-ratelimit-remaining": "0"}, 60),
        (403, "A secondary Rate Limit", {}, 60),
    ],
)
def test_a_rate_limit_is_waited_out_as_github_asks(
    api, github, waits, monkeypatch, status, message, headers, wait
):
    monkeypatch.setattr("time.time", lambda: 1000)
    answer_with(github, (status, {"message": message}, headers), (201, {"body": "Hi"}, {}))
    assert post(api) == "Hi"
    assert waits == [wait]


def test_all_requests_of_a_run_share_150_seconds_of_waiting(api, github, waits):
    for seconds in ("100", "50"):
        github.faults = [(429, {"retry-after": seconds}, False)]
        assert post(api) == "Hi"
    github.faults = [(429, {"retry-after": "1"}, False)]
    with pytest.raises(GitHubFailed):
        post(api)
    assert waits == [100, 50]


@pytest.mark.parametrize(
    ("status", "headers", "kind"),
    [
        (403, {"x-ratelimit-remaining": "9", "x-ratelimit-reset": "1"}, NotPermitted),
        (404, {}, NotPermitted),
        (401, {}, GitHubFailed),
        (422, {"retry-after": "1"}, GitHubFailed),
    ],
)
def test_a_refusal_is_not_tried_again(api, github, waits, status, headers, kind):
    answer_with(github, (status, {}, headers))
    with pytest.raises(GitHubFailed) as failure:
        post(api)
    assert (failure.type, str(failure.value), waits) == (kind, f"GitHub answered {status}", [])


def test_an_answer_that_is_cut_short_is_asked_for_again(api, github):
    answer_with(github, (200, {"body": "Hi"}, {"Content-Length": "3"}), (200, {"body": "Hi"}, {}))
    assert post(api) == "Hi"
    assert len(github.requests) == 2


def test_an_attempt_is_told_whether_it_is_a_repeat(api, github):
    github.faults = [(502, {}, False)] * 2
    told = []

    def attempt(is_repeat):
        told.append(is_repeat)
        api.send_once("POST", f"{api.url}/repos/o/r/issues/7/comments", {"body": "Hi"})

    api.retry(attempt)
    assert told == [False, True, True]
