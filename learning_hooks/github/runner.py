"""What the runner tells the Action, and the files through which the Action answers."""

import base64
import json
import os
import tempfile
from collections.abc import Callable, Sequence
from typing import Any

from learning_hooks.check.ci_formats import workflow_command
from learning_hooks.core.errors import CannotRun, unknown
from learning_hooks.github.client import GitHub
from learning_hooks.repo.git import Git
from learning_hooks.repo.root import find_root
from learning_hooks.secrets.mask import mask
from learning_hooks.summary.pull_request import relative_url


class Runner:
    def __init__(self, log: Callable[[str], None]) -> None:
        self.log = log  # takes text that is already masked and escaped
        self.event_name = _required("GITHUB_EVENT_NAME")
        self.repository = _required("GITHUB_REPOSITORY")
        self.server_url = os.environ.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/")
        with open(_required("GITHUB_EVENT_PATH"), "rb") as file:
            self.event: dict[str, Any] = json.load(file)
        self._token = self.input("token")
        root = find_root(os.getcwd())
        if root is None or not os.path.exists(os.path.join(root, ".git")):
            raise CannotRun("there is no git repository here; run actions/checkout first")
        self.root, self.git = root, Git(root)
        api_url = os.environ.get("GITHUB_API_URL", "https://api.github.com")
        self.github = GitHub(api_url, os.environ.get("GITHUB_GRAPHQL_URL", ""), self.repository, self._token)

    def input(self, name: str) -> str:
        return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()

    def choice(self, name: str, known: Sequence[str]) -> str:
        """The first of `known` is the default."""
        value = self.input(name).lower() or known[0]
        if value not in known:
            raise CannotRun(unknown(f"`{name}` input", value, known))
        return value

    def blob_url(self, commit: str, path: str) -> str:
        return f"{self.server_url}/{self.repository}/blob/{commit}/{relative_url(path)}"

    def remote(self, *arguments: str) -> str:
        """Git with the token, whether or not the checkout kept credentials. It is never on a command line."""
        basic = base64.b64encode(f"x-access-token:{self._token}".encode()).decode()
        # The empty value drops the checkout's own header; two would be refused.
        values = ("", f"AUTHORIZATION: basic {basic}") if self._token else ()
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        environment = {"GIT_CONFIG_COUNT": str(first + len(values))}
        for number, value in enumerate(values, first):
            environment |= {
                f"GIT_CONFIG_KEY_{number}": f"http.{self.server_url}/.extraheader",
                f"GIT_CONFIG_VALUE_{number}": value,
            }
        return self.git.run(*arguments, env=environment)

    def fetch(self, *arguments: str) -> None:
        self.remote("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *arguments)

    def tell(self, level: str, message: str) -> None:
        self.log(workflow_command(level, mask(message), title="learning-lint"))

    def set_outputs(self, outputs: dict[str, object]) -> None:
        _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))

    def add_to_summary(self, markdown: str) -> None:
        _append("GITHUB_STEP_SUMMARY", f"{markdown}\n")

    def write_file(self, path: str | None, text: str) -> str:
        """With no path, a new file outside the checkout."""
        if path is None:
            path = os.path.join(
                tempfile.mkdtemp(prefix="learning-lint-", dir=os.environ.get("RUNNER_TEMP")), "summary.json"
            )
        elif os.path.islink(path) or (
            not os.path.isabs(path)
            and os.path.realpath(path) != os.path.join(os.path.realpath("."), os.path.normpath(path))
        ):
            raise CannotRun(
                f"{path} leads through a symbolic link, which the pull request may have put there"
            )
        os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
        return path


def _required(name: str) -> str:
    if not os.environ.get(name):
        raise CannotRun(
            f"{name} is not set; this runs in GitHub Actions, and `learning-lint summary` runs anywhere"
        )
    return os.environ[name]


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
