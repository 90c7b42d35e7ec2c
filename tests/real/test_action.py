"""The Action against a real Gitea: its entry point alone, and the whole of action.yml under `act`."""

import json
import re
import shutil
import sys
import time
from itertools import count
from urllib.error import HTTPError

import pytest
import yaml

from tests.notes import PATH, note, path_of
from tests.real.conftest import INSTALLED
from tests.real.gitea import USER, running_gitea
from tests.repository import PROJECT, Repository

BRANCH = "learning-lint/promotions"
BROKEN = note(front="topic: a: b")


@pytest.fixture(scope="module")
def gitea(loopback_only, program):
    with running_gitea(program("gitea")) as server:
        yield server


class Hosted:
    """`repo` as a private repository on the server."""

    def __init__(self, repo, gitea, folder):
        self.repo, self.gitea, self.folder = repo, gitea, folder
        self.name = f"{USER}/{folder.name}"
        self.url = gitea.create_private_repository(folder.name)
        self.environment = {
            "GITHUB_REPOSITORY": self.name,
            "GITHUB_SERVER_URL": gitea.url,
            "GITHUB_API_URL": f"{gitea.url}/api/v1",
            "GITHUB_GRAPHQL_URL": f"{gitea.url}/api/graphql",
            "no_proxy": "*",
        }
        self._runs = count()
        repo.write("AGENTS.md", "# Shop\n")
        self.push()

    def call(self, method, path, **fields):
        return self.gitea.call(method, f"/repos/{self.name}{path}", **fields)

    def push(self):
        self.repo.commit()
        self.repo.git("push", "--force", self.url, "HEAD")

    def open_pull_request(self, files):
        self.repo.git("switch", "--create", "change")
        for path, text in files.items():
            self.repo.write(path, text)
        self.push()
        self.call("POST", "/pulls", head="change", base="main", title="A change", body="In my own words.")

    def comments(self):
        return [each["body"] for each in self.call("GET", "/issues/1/comments")]

    def event(self):
        base, head = ({"ref": ref, "sha": self.repo.git("rev-parse", ref)} for ref in ("main", "change"))
        return {"number": 1, "pull_request": {"number": 1, "base": base, "head": head}}

    def checkout(self, branch, *options):
        """As actions/checkout leaves it with `persist-credentials: false`."""
        checkout = Repository(self.folder / f"checkout{next(self._runs)}")
        self.repo.git("clone", "--depth=1", f"--branch={branch}", *options, self.url, str(checkout.root))
        checkout.git("remote", "set-url", "origin", f"{self.gitea.url}/{self.name}")
        return checkout

    def run(self, checkout, name, event, env=None, **inputs):
        (self.folder / "event.json").write_text(json.dumps(event))
        given = {
            f"INPUT_{key.upper()}": value for key, value in {**inputs, "token": self.gitea.token}.items()
        }
        given |= {"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": str(self.folder / "event.json")}
        given |= {"RUNNER_TEMP": str(self.folder), **self.environment, **(env or {})}
        return checkout.lint("action", env=given)

    def report(self):
        result = self.run(self.checkout("change"), "pull_request", self.event())
        assert result.code == 0, result.text

    def tick(self, subject):
        [comment] = self.call("GET", "/issues/1/comments")
        body = re.sub(rf"(?m)^- \[ \](?= .*{subject})", "- [x]", comment["body"])
        self.call("PATCH", f"/issues/comments/{comment['id']}", body=body)

    def merge(self, number, style):
        """The server refuses until it has worked out that the pull request can be merged."""
        deadline = time.monotonic() + 60
        while True:
            try:
                self.call("POST", f"/pulls/{number}/merge", Do=style)
                break
            except HTTPError as refusal:
                if refusal.code != 405 or time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
        self.repo.git("switch", "main")
        self.repo.git("pull", self.url, "main")

    def promote(self, **inputs):
        result = self.run(self.checkout("main"), "schedule", {}, mode="promote", **inputs)
        assert result.code == 0, result.text
        return result.out

    def learn(self, subject):
        self.repo.write(path_of(subject), note("Text.", f"rule: Pin the {subject} {subject}x.", subject))
        self.push()


@pytest.fixture
def hosted(repo, gitea, tmp_path):
    return Hosted(repo, gitea, tmp_path)


def test_it_posts_a_comment_and_then_edits_it(repo, hosted):
    hosted.open_pull_request({PATH: BROKEN})
    assert hosted.run(hosted.checkout("change"), "pull_request", hosted.event()).code == 1
    assert ["invalid-yaml" in body for body in hosted.comments()] == [True]
    repo.write(PATH, note())
    hosted.push()
    assert hosted.run(hosted.checkout("change"), "pull_request", hosted.event()).code == 0
    assert ["no problems" in body for body in hosted.comments()] == [True]


def test_promoting_keeps_one_pull_request_and_leaves_a_bystanders_alone(repo, hosted):
    hosted.open_pull_request({"src/a.py": ""})
    repo.git("switch", "main")
    assert "Nothing is ready" in hosted.promote()
    hosted.learn("zebra")
    hosted.promote()
    hosted.learn("otter")
    hosted.promote()
    theirs, ours = sorted(hosted.call("GET", "/pulls?state=all"), key=lambda pull: pull["number"])
    assert (theirs["state"], theirs["body"]) == ("open", "In my own words.")
    assert (ours["state"], ours["head"]["ref"]) == ("open", BRANCH)
    assert "zebra" in ours["body"]
    assert hosted.checkout(BRANCH).read("AGENTS.md").count("- Pin the") == 2

    hosted.call("PATCH", "/pulls/2", state="closed")
    repo.git("push", "--delete", hosted.url, BRANCH)
    assert "Nothing is ready" in hosted.promote()


def test_a_ticked_rule_and_no_other_is_promoted_after_a_push_and_a_merge(repo, hosted):
    hosted.open_pull_request({"src/a.py": ""})
    hosted.learn("zebra")
    hosted.learn("camel")
    hosted.report()
    hosted.tick("zebra")
    hosted.learn("otter")
    hosted.report()
    [comment] = hosted.comments()
    page = hosted.gitea.render(comment)
    assert page.count('type="checkbox"') == 3
    assert page.count(' checked=""') == 1
    assert "learning-lint: box" not in page

    hosted.merge(1, "squash")
    hosted.promote(unasked="0")
    [promotion] = hosted.call("GET", "/pulls?state=open")
    assert promotion["head"]["ref"] == BRANCH
    assert re.findall(r"- Pin the (\w+)", hosted.checkout(BRANCH).read("AGENTS.md")) == ["zebra"]

    hosted.merge(promotion["number"], "merge")
    assert repo.lint("promote", path_of("zebra"), "--undo", "--yes").code == 0
    hosted.push()
    assert "Nothing is ready" in hosted.promote(unasked="0")


def test_a_sparse_checkout_without_credentials_is_read_in_a_few_requests(hosted, tmp_path):
    for number in range(30):
        hosted.repo.write(path_of(f"old{number}"), note(f"Word{number}.", topic=f"Topic{number}"))
    hosted.push()
    hosted.open_pull_request({PATH: BROKEN})
    checkout = hosted.checkout("change", "--filter=blob:none", "--sparse")
    result = hosted.run(checkout, "pull_request", hosted.event(), {"GIT_TRACE": str(tmp_path / "trace")})
    assert result.code == 1
    assert f"::error file={PATH}," in result.out
    assert not checkout.exists(PATH)
    assert (tmp_path / "trace").read_text().count("built-in: git fetch") < 10


def stand_in_for_setup_python(folder):
    """Like the real action's Python outside a hosted runner, this one starts only if told of its library."""
    tool = Repository(folder)
    script = f'#!/bin/sh\n[ "${{LD_LIBRARY_PATH%%:*}}" = "{folder}/lib" ] && exec "{sys.executable}" "$@"\n'
    (folder / tool.write("bin/python", script)).chmod(0o755)
    step = {"id": "a", "shell": "bash", "run": f'echo "path={folder}/bin/python" >> "$GITHUB_OUTPUT"'}
    action = {
        "name": "setup-python",
        "inputs": {"python-version": {}, "update-environment": {}},
        "outputs": {"python-path": {"value": "${{ steps.a.outputs.path }}"}},
        "runs": {"using": "composite", "steps": [step]},
    }
    tool.write("action.yml", yaml.safe_dump(action))
    used = re.search(r"actions/setup-python@\w+", (PROJECT / "action.yml").read_text())[0]
    return f"{used}={folder}"


@pytest.mark.parametrize(
    ("before", "inputs"),
    [
        ("true", {}),
        ("chown -R nobody .", {}),
        ("mkdir shop && mv .git shop", {"path": "shop", "python": sys.executable}),
    ],
    ids=["as it comes", "owned by another user", "in a subfolder, with the job's own Python"],
)
def test_action_yml_under_act(hosted, program, tmp_path, before, inputs):
    hosted.open_pull_request({PATH: BROKEN})
    checkout, action = hosted.checkout("change"), tmp_path / "action"
    for folder in ("action", "learning_hooks"):
        shutil.copytree(PROJECT / folder, action / folder)
    shutil.copy(PROJECT / "action.yml", action)
    steps = [
        {"uses": "actions/checkout@v7"},
        {"run": before},
        {"id": "lint", "uses": "acme/learning-lint@v1", "with": inputs},
        {"if": "always()", "run": "echo counted ${{ steps.lint.outputs.errors }}"},
    ]
    workflow = {"on": "pull_request", "jobs": {"learnings": {"runs-on": "ubuntu-latest", "steps": steps}}}
    (tmp_path / "workflow.yml").write_text(yaml.safe_dump(workflow))
    (tmp_path / "event.json").write_text(json.dumps(hosted.event()))
    environment = hosted.environment | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": INSTALLED / "wheels"}
    result = checkout.run(
        *(program("act"), "pull_request", "--platform=ubuntu-latest=-self-hosted"),
        *(f"--workflows={tmp_path}/workflow.yml", f"--eventpath={tmp_path}/event.json"),
        *("--action-offline-mode", "--no-cache-server", "--container-daemon-socket=-"),
        *("--artifact-server-addr=127.0.0.1", "--cache-server-addr=127.0.0.1"),
        f"--secret=GITHUB_TOKEN={hosted.gitea.token}",
        *(f"--env={name}={value}" for name, value in environment.items()),
        f"--local-repository=acme/learning-lint@v1={action}",
        f"--local-repository={stand_in_for_setup_python(tmp_path / 'setup-python')}",
        env={"ACT_DISABLE_VERSION_CHECK": "1"},
    )
    assert result.code == 1, result.text
    assert "counted 1" in result.out, result.text
    assert ["invalid-yaml" in body for body in hosted.comments()] == [True]
