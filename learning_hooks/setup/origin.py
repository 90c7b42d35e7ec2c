"""Where this installation came from, for the hook entry and the workflow. Nothing here is made up."""

import json
import os
import re
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.git import Git

_HOSTED = r"(?:(?:https?|ssh)://)?(?:[^/@]+@)?([\w.-]+)(?::\d+)?[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"


class Origin(NamedTuple):
    url: str
    revision: str

    def action(self, own_remote: str) -> str | None:
        """`owner/repository@revision`. A workflow can name only what is on GitHub, or on its own host."""
        named, own = re.fullmatch(_HOSTED, self.url), re.fullmatch(_HOSTED, own_remote)
        return f"{named[2]}@{self.revision}" if named and named[1] in ("github.com", own and own[1]) else None

    @property
    def requirement(self) -> str:
        """As pip and pipx take it."""
        if "://" in self.url:
            return f"git+{self.url}"
        return (
            f"git+file://{self.url}"
            if os.path.isdir(self.url)
            else f"git+ssh://{self.url.replace(':', '/', 1)}"
        )


def find_origin(url: str | None, revision: str | None) -> Origin | None:
    installed = _installed()
    if url is None:
        return installed and installed._replace(revision=revision or installed.revision)
    url = url.removeprefix("git+")
    folder = _folder(url)
    if not folder and ":" not in url:
        raise CannotRun(f'--url takes a git URL or the path of a clone, and "{url}" is neither')
    revision = revision or (
        Git(folder).ask("rev-parse", "HEAD") if folder else installed and installed.revision
    )
    if not revision:
        raise CannotRun("--url needs --rev, a tag or commit of that repository")
    return Origin(os.path.abspath(url) if os.path.isdir(url) else _without_credentials(url), revision)


def _installed() -> Origin | None:
    try:
        record = json.loads(metadata.distribution("learning-lint").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    folder = _folder(record.get("url", ""))
    commit = record.get("vcs_info", {}).get("commit_id")
    if folder is None:
        return Origin(_without_credentials(record["url"]), commit) if commit else None
    git = Git(folder)
    commit = commit or (
        git.ask("rev-parse", "--verify", "--quiet", "HEAD") if os.path.exists(f"{folder}/.git") else None
    )
    if not commit:
        return None
    # A clone's own origin serves teammates too, provided that the commit is there.
    pushed = git.ask("branch", "--remotes", "--contains", commit, "--list", "origin/*")
    return Origin(_without_credentials((pushed and git.ask("remote", "get-url", "origin")) or folder), commit)


def _folder(url: str) -> str | None:
    path = url2pathname(urlsplit(url).path) if url.startswith("file:") else url
    return path if os.path.isdir(path) else None


def _without_credentials(url: str) -> str:
    """Over HTTP the user's name may itself be a token; ssh needs its own."""
    return re.sub(r"^(https?://)[^/]*@|^(\w+://[^/:@]*):[^/]*(@)", r"\1\2\3", url)
