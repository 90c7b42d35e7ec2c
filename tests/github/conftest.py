import json
from itertools import count

import pytest

from tests.github.github_stand_in import GitHubStandIn
from tests.repository import Repository


@pytest.fixture
def github():
    server = GitHubStandIn()
    yield server
    server.shutdown()
    server.server_close()


class Workflow:
    """Pushes `repo` to a bare remote, checks it out as actions/checkout does, and runs the Action."""

    def __init__(self, repo, folder, github):
        self.repo, self.folder, self.github = repo, folder, github
        self.remote = Repository.create(folder / "remote", "--bare")
        self.checkout_path, self.is_sparse = "", False
        self._runs = count()

    def pull_request(self, number=7, **inputs):
        head, base = self.repo.commit(), self.repo.git("rev-parse", "main")
        tree = self.repo.git("merge-tree", "--write-tree", base, head)
        merge = self.repo.git("commit-tree", "-p", base, "-p", head, "-m", "Merge", tree)
        refs = f"refs/pull/{number}"
        self.repo.git(
            "push", "--force", str(self.remote.root), f"{merge}:{refs}/merge", f"{head}:{refs}/head"
        )
        event = {
            "number": number,
            "pull_request": {"number": number, "base": {"ref": "main", "sha": base}, "head": {"sha": head}},
        }
        return self.run("pull_request", event, f"{refs}/merge", **inputs)

    def run(self, name, event, ref="main", **inputs):
        self.repo.git("push", str(self.remote.root), "main")
        temporary = self.folder / f"run{next(self._runs)}"
        checkout = Repository.create(temporary / "workspace" / self.checkout_path)
        checkout.git("remote", "add", "origin", self.remote.root.as_uri())
        if self.is_sparse:
            checkout.git("sparse-checkout", "set", "src")
        options = ["--depth=1", *["--filter=blob:none"] * self.is_sparse]
        checkout.git("fetch", *options, "origin", f"{ref}:refs/remotes/origin/checked-out")
        checkout.git("checkout", "--detach", "FETCH_HEAD")
        files = {"GITHUB_EVENT_PATH": json.dumps(event), "GITHUB_OUTPUT": "", "GITHUB_STEP_SUMMARY": ""}
        for variable, content in files.items():
            (temporary / variable).write_text(content)
        env = {variable: str(temporary / variable) for variable in files} | {
            "RUNNER_TEMP": str(temporary),
            "no_proxy": "*",
        }
        env |= {"GITHUB_EVENT_NAME": name, "GITHUB_REPOSITORY": "o/r", "GITHUB_API_URL": self.github.url}
        env |= {"GITHUB_SERVER_URL": "https://example.com", "INPUT_TOKEN": "dummy"}
        result = Repository(temporary / "workspace").lint(
            "action", env=env | {f"INPUT_{key.upper()}": value for key, value in inputs.items()}
        )
        self.checkout, self.summary = (
            checkout,
            (temporary / "GITHUB_STEP_SUMMARY").read_text(encoding="utf-8"),
        )
        self.outputs = dict(
            line.split("=", 1) for line in (temporary / "GITHUB_OUTPUT").read_text().splitlines()
        )
        return result


@pytest.fixture
def workflow(repo, tmp_path, github):
    return Workflow(repo, tmp_path, github)
