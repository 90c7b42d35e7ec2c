"""Requests to GitHub's API, with bounded retries."""

import json
import re
import time
from collections.abc import Callable, Iterator
from email.message import Message
from http.client import HTTPException
from typing import Any, NamedTuple, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from learning_hooks import __version__
from learning_hooks.core.errors import CannotRun

Result = TypeVar("Result")

_MOST_ATTEMPTS = 4
_PATIENCE_SECONDS = 150  # of waiting, over a whole run
_TIMEOUT_SECONDS = 30
_MOST_PAGES = 100


class GitHubFailed(CannotRun):
    pass


class NotPermitted(GitHubFailed):
    """403 or 404, which is how GitHub answers a token that may not write."""


class _TryAgain(GitHubFailed):
    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait  # as a rate limit states it; None for a fault of the server or the network


class Response(NamedTuple):
    data: Any
    headers: Message


class Api:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._token = token
        self._seconds_waited = 0.0

    def is_own_host(self, url: str) -> bool:
        """The token goes to the API's own host and to no other."""
        return urlsplit(url)[:2] == urlsplit(self.url)[:2]

    def call(self, method: str, url: str, fields: dict[str, str] | None = None) -> Response:
        """Send a request that does no harm if it is repeated."""
        return self.retry(lambda is_repeat: self.send_once(method, url, fields))

    def list_items(self, url: str, **query: str) -> Iterator[dict[str, Any]]:
        """Yield the items of a list, and ask for each page only when it is needed."""
        url = f"{url}?{urlencode({**query, 'per_page': 100})}"
        for _ in range(_MOST_PAGES):
            page = self.call("GET", url)
            yield from page.data
            next_page = re.search(r'<([^<>]+)>; *rel="next"', page.headers.get("Link", ""))
            if not next_page or not self.is_own_host(next_page[1]):
                return
            url = next_page[1]

    def retry(self, attempt: Callable[[bool], Result]) -> Result:
        """Call `attempt` until it meets no passing fault. It is told whether it has been tried before."""
        failures = 0
        while True:
            try:
                return attempt(failures > 0)
            except _TryAgain as failure:
                wait = failure.wait
                if wait is None:
                    wait = 2**failures / 2
                failures += 1
                if failures == _MOST_ATTEMPTS or self._seconds_waited + wait > _PATIENCE_SECONDS:
                    raise GitHubFailed(str(failure)) from None
                self._seconds_waited += wait
                time.sleep(wait)

    def send_once(self, method: str, url: str, fields: dict[str, str] | None = None) -> Response:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": f"learning-lint/{__version__}",
        }
        body = json.dumps(fields).encode() if fields else None
        request = Request(url, body, headers, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                return Response(json.load(response), response.headers)
        except HTTPError as refusal:
            raise _classify_refusal(refusal) from None
        except (OSError, HTTPException, ValueError) as error:
            raise _TryAgain(f"no usable answer from GitHub ({type(error).__name__})") from None


def _classify_refusal(refusal: HTTPError) -> GitHubFailed:
    message = f"GitHub answered {refusal.code}"
    explanation = re.search(r'"message": ?"([^"\\]{1,300})', refusal.read(4096).decode(errors="replace"))
    if explanation:
        message += f": {explanation[1]}"
    if refusal.code in (403, 429):
        retry_after = refusal.headers.get("retry-after", "")
        reset_time = refusal.headers.get("x-ratelimit-reset", "")
        if retry_after.isdecimal():
            return _TryAgain(message, int(retry_after))
        if refusal.headers.get("x-ratelimit-remaining") == "0" and reset_time.isdecimal():
            return _TryAgain(message, max(int(reset_time) - time.time(), 0) + 1)
        if refusal.code == 429 or "rate limit" in message.lower():
            return _TryAgain(message, 60)
    if refusal.code >= 500:
        return _TryAgain(message)
    if refusal.code in (403, 404):
        return NotPermitted(message)
    return GitHubFailed(message)
