"""What the runner tells the Action, and the files through which the Action answers."""

import base64
import json
import os
import tempfile
from collections.abc import Callable, Sequence
from glob import glob
from typing import Any

from learning_hooks.check.ci_formats import workflow_command
from learning_hooks.core.errors import CannotRun, unknown
from learning_hooks.github.client import GitHub
from learning_hooks.repo.git import LEAST_GIT, Git
from learning_hooks.secrets.mask import mask
from learning_hooks.summary.pull_request import relative_url

_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules")


class Runner:
    def __init__(self, log: Callable[[str], None]) -> None:
        self.log = log  # takes text that is already masked and escaped
        self.event_name = _required("GITHUB_EVENT_NAME")
        self.repository = _required("GITHUB_REPOSITORY")
        self.server_url = os.environ.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/")
        with open(_required("GITHUB_EVENT_PATH"), "rb") as file:
            self.event: dict[str, Any] = json.load(file)
        token = self.input("token")
        self.root = _checkout(self.input("path") or ".")
        # Every git command needs these, since in a partial clone any of them may fetch.
        os.environ.update(_git_environment(self.root, self.server_url, token))
        self.git = Git(self.root)
        api_url = os.environ.get("GITHUB_API_URL", "https://api.github.com")
        self.github = GitHub(api_url, os.environ.get("GITHUB_GRAPHQL_URL", ""), self.repository, token)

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

    def fetch(self, *arguments: str) -> None:
        self.git.run(*_FETCH, *arguments)

    def fetch_contents(self, head: str) -> None:
        """What a partial clone lacks of the Markdown files, in one request. Git would make one for each."""
        if self.git.ask("config", "remote.origin.promisor") != "true":
            return
        listed = self.git.run("rev-list", "--objects", "--missing=print", "--no-walk", head, "--")
        missing = {line[1:] for line in listed.splitlines() if line.startswith("?")}
        entries = (each.split(maxsplit=3) for each in self.git.records("ls-tree", "-r", "--full-tree", head))
        wanted = {blob for _, _, blob, path in entries if blob in missing and path.lower().endswith(".md")}
        if wanted:
            # Told which commits are here, the server would assume that their files are too.
            env = _git_settings([("fetch.negotiationAlgorithm", "noop")])
            options = ("--filter=blob:none", "--no-write-fetch-head", "--stdin")
            self.git.run(*_FETCH, *options, "origin", stdin="\n".join(wanted).encode(), env=env)

    def tell(self, level: str, message: str) -> None:
        self.log(notice(level, message))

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
            and os.path.realpath(path) != os.path.normpath(os.path.join(os.path.realpath("."), path))
        ):
            raise CannotRun(
                f"{path} leads through a symbolic link, which the pull request may have put there"
            )
        os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
        return path


def notice(level: str, message: str) -> str:
    return workflow_command(level, mask(message), title="learning-lint")


def _checkout(path: str) -> str:
    if os.path.exists(os.path.join(path, ".git")):
        return os.path.abspath(path)
    below = [os.path.dirname(each) for pattern in ("*/.git", "*/*/.git") for each in sorted(glob(pattern))]
    remedy = (
        f"set the `path` input to the checkout's folder, such as {' or '.join(below[:3])}"
        if below
        else f"run actions/checkout first, and in a container install git {LEAST_GIT} or later before that"
    )
    raise CannotRun(f"there is no git repository in {os.path.abspath(path)}; {remedy}")


def _git_environment(root: str, server_url: str, token: str) -> dict[str, str]:
    """The token is never on a command line, and is sent whether or not the checkout kept credentials."""
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    # The empty value drops the checkout's own header; two would be refused.
    values = ("", f"AUTHORIZATION: basic {basic}") if token else ()
    settings = _git_settings([(f"http.{server_url}/.extraheader", value) for value in values])
    # In a container another user owns the checkout. Git accepts a repository that is named outright, and
    # `safe.directory` cannot be given in the environment before git 2.38.
    return {"GIT_DIR": os.path.join(root, ".git"), "GIT_WORK_TREE": root, **settings}


def _git_settings(settings: list[tuple[str, str]]) -> dict[str, str]:
    """As variables, after those that the environment has."""
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    environment = {"GIT_CONFIG_COUNT": str(first + len(settings))}
    for number, (key, value) in enumerate(settings, first):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment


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
