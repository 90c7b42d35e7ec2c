"""GitHub's REST API, with bounded retries."""

import json
import re
import time
from collections.abc import Callable, Iterator
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from learning_hooks import __version__
from learning_hooks.core.errors import CannotRun

_ATTEMPTS = 4
_PATIENCE_SECONDS = 150  # of waiting, over a whole run
_TIMEOUT_SECONDS = 30
_MOST_PAGES = 100
_ACTIONS_BOT = "github-actions[bot]"


class GitHubFailed(CannotRun):
    pass


class NotPermitted(GitHubFailed):
    """403 or 404, which is how GitHub answers a token that may not write."""


class _TryAgain(GitHubFailed):
    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait  # as a rate limit states it; None for a fault of the server or the network


class GitHub:
    def __init__(self, api_url: str, graphql_url: str, repository: str, token: str) -> None:
        self._api_url, self._graphql_url, self._token = api_url.rstrip("/"), graphql_url, token
        self._repository_url = f"{self._api_url}/repos/{repository}"
        self._repository = repository
        self._waited = 0.0

    def keep_comment(self, number: int, marker: str, body: str, create: bool) -> None:
        """Edit our comment, or if `create`, post it."""
        comments = f"{self._repository_url}/issues/{number}/comments"

        def ours() -> Any:
            # The marker must open the comment: other workflows post under the same login, and may quote ours.
            marked = [each for each in self._pages(comments) if (each.get("body") or "").startswith(marker)]
            login = self._login() if marked else None
            return next((each for each in marked if (each.get("user") or {}).get("login") == login), None)

        comment = ours()
        if comment is None and create:
            self._create(comments, {"body": f"{marker}\n{body}"}, ours)
        elif comment and comment["body"] != f"{marker}\n{body}":
            self._call(
                "PATCH",
                f"{self._repository_url}/issues/comments/{comment['id']}",
                {"body": f"{marker}\n{body}"},
            )

    def pull_requests(self, branch: str) -> list[dict[str, Any]]:
        """Open and closed ones from this repository's `branch`, newest first."""

        def is_from_branch(head: dict[str, Any]) -> bool:
            # Once the branch is deleted, Gitea keeps its name only in `label`.
            is_here = (head.get("repo") or {}).get("full_name", "").casefold() == self._repository.casefold()
            return is_here and branch in (head.get("ref"), head.get("label"))

        # The `head` filter only saves pages: Gitea ignores it.
        owner = self._repository.partition("/")[0]
        listed = self._pages(f"{self._repository_url}/pulls", state="all", head=f"{owner}:{branch}")
        own = (each for each in listed if is_from_branch(each["head"]))
        return sorted(own, key=lambda each: -each["number"])

    def open_pull_request(self, branch: str, base: str, title: str, body: str) -> dict[str, Any]:
        def opened() -> Any:
            pulls = self.pull_requests(branch)
            return next((each for each in pulls if each["state"] == "open" and each["body"] == body), None)

        return dict(
            self._create(
                f"{self._repository_url}/pulls",
                {"head": branch, "base": base, "title": title, "body": body},
                opened,
            )
        )

    def edit_pull_request(self, number: int, **fields: str) -> None:
        self._call("PATCH", f"{self._repository_url}/pulls/{number}", fields)

    def default_branch(self) -> str:
        return str(self._call("GET", self._repository_url)[0]["default_branch"])

    def _login(self) -> str:
        try:
            return str(self._call("GET", f"{self._api_url}/user")[0]["login"])
        except NotPermitted:  # an app's token, the workflow's own included
            pass
        try:
            if self._is_ours(self._graphql_url):
                viewer = self._send("POST", self._graphql_url, {"query": "{ viewer { login } }"})[0]["data"][
                    "viewer"
                ]
                return f"{viewer['login'].removesuffix('[bot]')}[bot]"
        except (GitHubFailed, LookupError, TypeError):
            pass
        return _ACTIONS_BOT

    def _is_ours(self, url: str) -> bool:
        """The token goes to the API's own host and no other."""
        return urlsplit(url)[:2] == urlsplit(self._api_url)[:2]

    def _pages(self, url: str, **query: str) -> Iterator[dict[str, Any]]:
        url = f"{url}?{urlencode({**query, 'per_page': 100})}"
        for _ in range(_MOST_PAGES):
            page, headers = self._call("GET", url)
            yield from page
            following = re.search(r'<([^<>]+)>; *rel="next"', headers.get("Link", ""))
            if not following or not self._is_ours(following[1]):
                return
            url = following[1]

    def _create(self, url: str, fields: dict[str, str], find: Callable[[], Any]) -> Any:
        """A POST that failed may still have taken effect, so look before sending it again."""
        return self._retrying(lambda again: (again and find()) or self._send("POST", url, fields)[0])

    def _call(self, method: str, url: str, fields: dict[str, str] | None = None) -> tuple[Any, Message]:
        data, headers = self._retrying(lambda _: self._send(method, url, fields))
        return data, headers

    def _retrying(self, attempt: Callable[[bool], Any]) -> Any:
        number = 0
        while True:
            try:
                return attempt(number > 0)
            except _TryAgain as failure:
                wait = 2**number / 2 if failure.wait is None else failure.wait
                number += 1
                if number == _ATTEMPTS or self._waited + wait > _PATIENCE_SECONDS:
                    raise GitHubFailed(str(failure)) from None
                self._waited += wait
                time.sleep(wait)

    def _send(self, method: str, url: str, fields: dict[str, str] | None) -> tuple[Any, Message]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": f"learning-lint/{__version__}",
        }
        request = Request(url, json.dumps(fields).encode() if fields else None, headers, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                return json.load(response), response.headers
        except HTTPError as refusal:
            raise _failure(refusal) from None
        except (OSError, HTTPException, ValueError) as error:
            raise _TryAgain(f"no usable answer from GitHub ({type(error).__name__})") from None


def _failure(refusal: HTTPError) -> GitHubFailed:
    said = re.search(r'"message": ?"([^"\\]{1,300})', refusal.read(4096).decode(errors="replace"))
    message, headers = f"GitHub answered {refusal.code}" + (f": {said[1]}" if said else ""), refusal.headers
    if refusal.code in (403, 429):
        if headers.get("retry-after", "").isdecimal():
            return _TryAgain(message, int(headers["retry-after"]))
        if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
            return _TryAgain(message, max(int(headers["x-ratelimit-reset"]) - time.time(), 0) + 1)
        if refusal.code == 429 or "rate limit" in message.lower():
            return _TryAgain(message, 60)
    if refusal.code >= 500:
        return _TryAgain(message)
    return NotPermitted(message) if refusal.code in (403, 404) else GitHubFailed(message)
