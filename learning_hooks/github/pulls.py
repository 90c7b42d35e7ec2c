"""A repository's pull requests: listing, opening and editing them."""

from itertools import islice
from typing import Any, NamedTuple

from learning_hooks.github.api import Api


class PullRequest(NamedTuple):
    number: int
    url: str
    body: str
    is_open: bool
    is_merged: bool
    head_commit: str
    merge_commit: str  # what the merge put on top of the base branch; empty if there is none


class PullRequests:
    def __init__(self, api: Api, repository: str) -> None:
        self._api = api
        self._repository = repository
        self._url = f"{api.url}/repos/{repository}/pulls"

    def list_from_branch(self, branch: str) -> list[PullRequest]:
        """List the open and closed ones from this repository's `branch`, newest first."""
        owner = self._repository.partition("/")[0]
        pulls = []
        # The `head` filter only saves pages: Gitea ignores it.
        for fields in self._api.list_items(self._url, state="all", head=f"{owner}:{branch}"):
            if self._is_own_branch(fields["head"], branch):
                pulls.append(_read_pull_request(fields))
        return sorted(pulls, key=lambda pull: pull.number, reverse=True)

    def list_merged(self, among_latest: int) -> list[PullRequest]:
        """List the merged ones among the closed pull requests that were updated last."""
        closed = self._api.list_items(self._url, state="closed", sort="updated", direction="desc")
        pulls = [_read_pull_request(fields) for fields in islice(closed, among_latest)]
        return [pull for pull in pulls if pull.is_merged]

    def get(self, number: int) -> PullRequest:
        return _read_pull_request(self._api.call("GET", f"{self._url}/{number}").data)

    def open(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        def attempt(is_repeat: bool) -> PullRequest:
            if is_repeat:  # a request that failed may still have taken effect
                for pull in self.list_from_branch(branch):
                    if pull.is_open and pull.body == body:
                        return pull
            fields = {"head": branch, "base": base, "title": title, "body": body}
            return _read_pull_request(self._api.send_once("POST", self._url, fields).data)

        return self._api.retry(attempt)

    def edit(self, number: int, **fields: str) -> PullRequest:
        """Return the pull request as it is afterwards."""
        return _read_pull_request(self._api.call("PATCH", f"{self._url}/{number}", fields).data)

    def _is_own_branch(self, head: dict[str, Any], branch: str) -> bool:
        repository = (head.get("repo") or {}).get("full_name", "")
        # Once the branch is deleted, Gitea keeps its name only in `label`.
        names = (head.get("ref"), head.get("label"))
        return repository.casefold() == self._repository.casefold() and branch in names


def _read_pull_request(fields: dict[str, Any]) -> PullRequest:
    is_merged = bool(fields.get("merged_at"))
    merge_commit = ""
    if is_merged:  # before that, GitHub names a trial merge
        merge_commit = fields.get("merge_commit_sha") or ""
    return PullRequest(
        number=fields["number"],
        url=fields.get("html_url", ""),
        body=fields.get("body") or "",
        is_open=fields["state"] == "open",
        is_merged=is_merged,
        head_commit=fields["head"].get("sha") or "",
        merge_commit=merge_commit,
    )
