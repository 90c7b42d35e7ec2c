"""A real git repository in which to run the installed command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

PROJECT = Path(__file__).parent.parent
COMMAND = shutil.which("learning-lint", path=Path(sys.executable).parent)
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files, signals or a shell")
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs the way in which Windows treats files")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)


class Repository:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root, *options):
        root.mkdir(parents=True)
        repository = cls(root)
        repository.git("init", *options)
        return repository

    def run(self, *command, stdin="", cwd="", env=None):
        given = stdin if isinstance(stdin, bytes) else stdin.encode()
        done = subprocess.run(
            command, cwd=self.root / cwd, input=given, capture_output=True, env=os.environ | (env or {})
        )
        return Result(
            done.returncode, *(stream.decode().replace("\r\n", "\n") for stream in (done.stdout, done.stderr))
        )

    def git(self, *arguments):
        result = self.run("git", *arguments)
        assert result.code == 0, result.text
        return result.out.strip()

    def lint(self, *arguments, **how):
        result = self.run(COMMAND, *arguments, **how)
        assert "Traceback" not in result.err, result.err
        assert "a fault in learning-lint" not in result.err, result.err
        return result

    def json(self, *arguments, **how):
        return self.lint(*arguments, "--format", "json", **how).json

    def rules(self, *arguments, **how):
        return [finding["rule"] for finding in self.json("check", *arguments, **how)["findings"]]

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def exists(self, path):
        return (self.root / path).exists()

    def commit(self, message="Change"):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def branch(self, name="change"):
        """Commit what there is on main, and go on from there."""
        self.commit("Start")
        self.git("switch", "--create", name)

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes()
            for path in paths
            if ".git" not in path.parts
        }


def published_copy(folder):
    """This project's working tree as a repository of its own, as users would clone it."""
    copy = Repository.create(folder)
    unpublished = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".hypothesis", "__pycache__")
    shutil.copytree(PROJECT, folder, ignore=unpublished, dirs_exist_ok=True)
    copy.commit()
    return copy
