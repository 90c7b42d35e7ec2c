"""The Action's `Runner` inside the test's own process, on a repository that is its own remote."""

import json
import os
from contextlib import contextmanager
from unittest.mock import patch

from learning_hooks.github.runner import Runner


class Job:
    def __init__(self, repo, folder, github):
        self.repo, self.folder, self.github = repo, folder, github
        self.log = []
        with open(repo.root / ".git/config", "a", encoding="utf-8") as config:
            config.write('[remote "origin"]\nurl = .\n')

    @contextmanager
    def runner(self, name="schedule", event=None, **inputs):
        """The runner puts git's settings in the environment, which is restored afterwards."""
        self.log.clear()
        files = {"GITHUB_EVENT_PATH": json.dumps(event or {}), "GITHUB_OUTPUT": "", "GITHUB_STEP_SUMMARY": ""}
        for variable, content in files.items():
            (self.folder / variable).write_bytes(content.encode())
        env = {variable: str(self.folder / variable) for variable in files}
        env |= {"GITHUB_EVENT_NAME": name, "GITHUB_REPOSITORY": "o/r", "GITHUB_API_URL": self.github.url}
        env |= {"GITHUB_SERVER_URL": "https://example.com/", "RUNNER_TEMP": str(self.folder), "no_proxy": "*"}
        inputs = {"token": "dummy", "path": str(self.repo.root)} | inputs
        env |= {f"INPUT_{key.upper()}": value for key, value in inputs.items()}
        with patch.dict(os.environ, env):
            yield Runner(self.log.append)

    def run(self, mode, *arguments, **inputs):
        with self.runner(*arguments, **inputs) as runner:
            return mode(runner)

    @property
    def summary(self):
        return (self.folder / "GITHUB_STEP_SUMMARY").read_bytes().decode()

    @property
    def outputs(self):
        lines = (self.folder / "GITHUB_OUTPUT").read_bytes().decode().splitlines()
        return dict(line.split("=", 1) for line in lines)
