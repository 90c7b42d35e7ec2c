"""What the runner tells the Action, and the files through which the Action answers."""

import json
import os
import tempfile
from collections.abc import Callable, Sequence
from typing import Any

from learning_hooks.check.ci_formats import workflow_command
from learning_hooks.core.errors import CannotRun, describe_unknown
from learning_hooks.github.api import Api
from learning_hooks.github.checkout import open_checkout
from learning_hooks.github.comments import Comments
from learning_hooks.github.pulls import PullRequests
from learning_hooks.secrets.mask import mask
from learning_hooks.summary.pull_request import relative_url


class Runner:
    def __init__(self, log: Callable[[str], None]) -> None:
        self.log = log  # takes text that is already masked and escaped
        self.event_name = _require_variable("GITHUB_EVENT_NAME")
        self._repository = _require_variable("GITHUB_REPOSITORY")
        self._server_url = os.environ.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/")
        with open(_require_variable("GITHUB_EVENT_PATH"), "rb") as file:
            self.event: dict[str, Any] = json.load(file)
        token = self.input("token")
        self.git = open_checkout(self.input("path") or ".", self._server_url, token)
        self._api = Api(os.environ.get("GITHUB_API_URL", "https://api.github.com"), token)
        self.comments = Comments(self._api, self._repository, os.environ.get("GITHUB_GRAPHQL_URL", ""))
        self.pulls = PullRequests(self._api, self._repository)

    def input(self, name: str) -> str:
        return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()

    def choice(self, name: str, known: Sequence[str]) -> str:
        """Read an input that is one of `known`, the first of which is the default."""
        value = self.input(name).lower() or known[0]
        if value not in known:
            raise CannotRun(describe_unknown(f"`{name}` input", value, known))
        return value

    def count(self, name: str, default: int) -> int:
        """Read an input that is a whole number."""
        value = self.input(name) or str(default)
        if not value.isdecimal():
            raise CannotRun(f'the `{name}` input takes a whole number from 0 up, and "{value}" is none')
        return int(value)

    def default_branch(self) -> str:
        """A scheduled event does not name it, so then GitHub is asked."""
        repository = self.event.get("repository", {})
        if not repository.get("default_branch"):
            repository = self._api.call("GET", f"{self._api.url}/repos/{self._repository}").data
        return str(repository["default_branch"])

    def blob_url(self, commit: str, path: str) -> str:
        return f"{self._server_url}/{self._repository}/blob/{commit}/{relative_url(path)}"

    def tell(self, level: str, message: str) -> None:
        self.log(notice(level, message))

    def set_outputs(self, outputs: dict[str, object]) -> None:
        _append_to_runner_file(
            "GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items())
        )

    def add_to_summary(self, markdown: str) -> None:
        _append_to_runner_file("GITHUB_STEP_SUMMARY", f"{markdown}\n")


def notice(level: str, message: str) -> str:
    return workflow_command(level, mask(message), title="learning-lint")


def write_temporary_file(name: str, text: str) -> str:
    """Write a new file outside the checkout, and return its path."""
    folder = tempfile.mkdtemp(prefix="learning-lint-", dir=os.environ.get("RUNNER_TEMP"))
    path = os.path.join(folder, name)
    write_output_file(path, text)
    return path


def write_output_file(path: str, text: str) -> None:
    if _leads_through_link(path):
        raise CannotRun(f"{path} leads through a symbolic link, which the pull request may have put there")
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def _leads_through_link(path: str) -> bool:
    """The folders of an absolute path are the runner's own, and may be links."""
    if os.path.isabs(path):
        return os.path.islink(path)
    return os.path.realpath(path) != os.path.normpath(os.path.join(os.path.realpath("."), path))


def _require_variable(name: str) -> str:
    if not os.environ.get(name):
        raise CannotRun(
            f"{name} is not set; this runs in GitHub Actions, and `learning-lint summary` runs anywhere"
        )
    return os.environ[name]


def _append_to_runner_file(variable: str, text: str) -> None:
    path = os.environ.get(variable)
    if path:
        with open(path, "a", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
