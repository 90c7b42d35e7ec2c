"""Our one comment on a pull request: finding it among the others, and keeping it up to date."""

from collections.abc import Callable
from typing import Any

from learning_hooks.github.api import Api, GitHubFailed, NotPermitted

COMMENT_MARKER = "<!-- learning-lint: report -->"
_ACTIONS_BOT = "github-actions[bot]"


class Comments:
    def __init__(self, api: Api, repository: str, graphql_url: str) -> None:
        self._api = api
        self._issues_url = f"{api.url}/repos/{repository}/issues"
        self._graphql_url = graphql_url
        self._login: str | None = None

    def read_ours(self, number: int) -> str:
        """Return the text of our comment, or nothing.

        The job that reports may use the workflow's own token while the job that promotes has an app's.
        """
        comment = self._find_ours(number, also_by=_ACTIONS_BOT)
        if comment is None:
            return ""
        return str(comment["body"])

    def keep_ours(self, number: int, write_body: Callable[[str], str], may_create: bool) -> None:
        """Edit our comment, or post it. `write_body` makes the new text from the old one."""

        def attempt(is_repeat: bool) -> None:
            # Each attempt reads anew: a failed request may have taken effect, or a box been ticked since.
            comment = self._find_ours(number)
            if comment:
                body = f"{COMMENT_MARKER}\n{write_body(comment['body'])}"
                if body != comment["body"]:
                    self._api.send_once(
                        "PATCH", f"{self._issues_url}/comments/{comment['id']}", {"body": body}
                    )
            elif may_create:
                body = f"{COMMENT_MARKER}\n{write_body('')}"
                self._api.send_once("POST", f"{self._issues_url}/{number}/comments", {"body": body})

        self._api.retry(attempt)

    def _find_ours(self, number: int, also_by: str | None = None) -> dict[str, Any] | None:
        for comment in self._api.list_items(f"{self._issues_url}/{number}/comments"):
            # The marker must open the comment: other workflows post under the same login, and may quote ours.
            if not (comment.get("body") or "").startswith(COMMENT_MARKER):
                continue
            author = (comment.get("user") or {}).get("login")
            if author and author in (self._own_login(), also_by):
                return comment
        return None

    def _own_login(self) -> str:
        if self._login is None:
            self._login = self._ask_for_user() or self._ask_for_app() or _ACTIONS_BOT
        return self._login

    def _ask_for_user(self) -> str | None:
        try:
            return str(self._api.call("GET", f"{self._api.url}/user").data["login"])
        except NotPermitted:  # an app's token, the workflow's own included
            return None

    def _ask_for_app(self) -> str | None:
        if not self._api.is_own_host(self._graphql_url):
            return None
        try:
            answer = self._api.send_once("POST", self._graphql_url, {"query": "{ viewer { login } }"}).data
            return f"{answer['data']['viewer']['login'].removesuffix('[bot]')}[bot]"
        except (GitHubFailed, LookupError, TypeError):
            return None
