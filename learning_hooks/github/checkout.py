"""The job's checkout: finding it, giving git the token, and fetching what it lacks."""

import base64
import os
from glob import glob

from learning_hooks.core.errors import CannotRun
from learning_hooks.core.locations import is_markdown
from learning_hooks.repo.git import LEAST_GIT, Git

_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules")


def open_checkout(path: str, server_url: str, token: str) -> Git:
    """Make every git command of this process work on the checkout at `path`, with the token."""
    root = _find_root(path)
    settings = []
    if token:
        # The token is never on a command line. The empty value drops the checkout's own header, since
        # two would be refused.
        basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        key = f"http.{server_url}/.extraheader"
        settings = [(key, ""), (key, f"AUTHORIZATION: basic {basic}")]
    # Every command needs the token, since in a partial clone any of them may fetch.
    os.environ.update(_settings_as_variables(settings))
    # In a container another user owns the checkout. Git accepts a repository that is named outright, and
    # `safe.directory` cannot be given in the environment before git 2.38.
    os.environ.update(GIT_DIR=os.path.join(root, ".git"), GIT_WORK_TREE=root)
    git = Git(root)
    git.refuse_old_version()  # which would pass over the token without a word
    return git


def fetch(git: Git, *commits: str, depth: int | None = None) -> None:
    options = []
    if depth:
        options.append(f"--depth={depth}")
    git.run(*_FETCH, *options, "origin", *commits)


def fetch_with_history(git: Git, *commits: str) -> None:
    options = []
    if git.shallow_boundary():
        options.append("--unshallow")
    git.run(*_FETCH, *options, "origin", *commits)


def fetch_markdown(git: Git, commit: str) -> None:
    """Fetch the Markdown files that a partial clone lacks, in one request. Git would make one for each."""
    if git.ask("config", "remote.origin.promisor") != "true":
        return
    objects = git.run("rev-list", "--objects", "--missing=print", "--no-walk", commit, "--").splitlines()
    missing_ids = {line.removeprefix("?") for line in objects if line.startswith("?")}
    wanted_ids = set()
    for entry in git.records("ls-tree", "-r", "--full-tree", commit):
        _mode, _type, object_id, path = entry.split(maxsplit=3)
        if object_id in missing_ids and is_markdown(path):
            wanted_ids.add(object_id)
    if wanted_ids:
        # Told which commits are here, the server would assume that their files are too.
        env = _settings_as_variables([("fetch.negotiationAlgorithm", "noop")])
        options = ("--filter=blob:none", "--no-write-fetch-head", "--stdin")
        git.run(*_FETCH, *options, "origin", stdin="\n".join(wanted_ids).encode(), env=env)


def find_remote_tip(git: Git, branch: str) -> str | None:
    """Ask the remote for the last commit of `branch`."""
    for line in git.run("ls-remote", "origin", f"refs/heads/{branch}").splitlines():
        commit, name = line.split()
        if name == f"refs/heads/{branch}":
            return commit
    return None


def _find_root(path: str) -> str:
    if os.path.exists(os.path.join(path, ".git")):
        return os.path.abspath(path)
    git_folders = sorted(glob("*/.git")) + sorted(glob("*/*/.git"))
    if git_folders:
        examples = " or ".join(os.path.dirname(folder) for folder in git_folders[:3])
        remedy = f"set the `path` input to the checkout's folder, such as {examples}"
    else:
        remedy = (
            f"run actions/checkout first, and in a container install git {LEAST_GIT} or later before that"
        )
    raise CannotRun(f"there is no git repository in {os.path.abspath(path)}; {remedy}")


def _settings_as_variables(settings: list[tuple[str, str]]) -> dict[str, str]:
    """Number git's settings after those that the environment has already."""
    first_number = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {"GIT_CONFIG_COUNT": str(first_number + len(settings))}
    for number, (key, value) in enumerate(settings, first_number):
        variables[f"GIT_CONFIG_KEY_{number}"] = key
        variables[f"GIT_CONFIG_VALUE_{number}"] = value
    return variables
