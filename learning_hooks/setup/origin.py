"""Where this program came from, which is what a hook entry and a workflow point at."""

import json
import os
import re
import shlex
import shutil
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.git import Git, GitFailed
from learning_hooks.setup.wiring import NAME, Wire

_HOSTED_URL = (
    r"(?:(?:https?|ssh)://)?(?:[^/@]+@)?(?P<host>[\w.-]+)(?::\d+)?[:/]"
    r"(?P<repository>[\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


class Origin(NamedTuple):
    url: str
    revision: str

    def action(self, own_remote: str) -> str | None:
        """Return `owner/repository@revision`. A workflow can name only what is on GitHub or its own host."""
        hosts = ["github.com"]
        own = re.fullmatch(_HOSTED_URL, own_remote)
        if own:
            hosts.append(own["host"])
        named = re.fullmatch(_HOSTED_URL, self.url)
        if named and named["host"] in hosts:
            return f"{named['repository']}@{self.revision}"
        return None

    @property
    def requirement(self) -> str:
        """The URL as pip and pipx take it."""
        if os.path.isabs(self.url):
            return f"git+{Path(self.url).as_uri()}"
        if "://" in self.url:
            return f"git+{self.url}"
        return f"git+ssh://{self.url.replace(':', '/', 1)}"


def not_on_path() -> Wire | None:
    """Return the failing state if our command is not on PATH."""
    if shutil.which(NAME):
        return None
    fix = None
    origin = _find_installed_origin()
    if origin:
        fix = f"pipx install {shlex.quote(origin.requirement)}"
    return Wire.broken(f"`{NAME}` is not on PATH", fix)


def find_origin(url: str | None, revision: str | None) -> Origin | None:
    """Combine `--url` and `--rev` with what the installer recorded."""
    installed = _find_installed_origin()
    if url is None:
        if installed is None:
            return None
        return Origin(installed.url, revision or installed.revision)
    url = url.removeprefix("git+")
    folder = _local_folder(url)
    if not folder and ":" not in url:
        raise CannotRun(f'--url takes a git URL or the path of a clone, and "{url}" is neither')
    if not revision and folder:
        revision = Git(folder).ask("rev-parse", "HEAD")
    elif not revision and installed:
        revision = installed.revision
    if not revision:
        raise CannotRun("--url needs --rev, a tag or commit of that repository")
    if os.path.isdir(url):
        return Origin(os.path.abspath(url), revision)
    return Origin(_strip_credentials(url), revision)


def _find_installed_origin() -> Origin | None:
    try:
        record = json.loads(metadata.distribution(NAME).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    folder = _local_folder(record.get("url", ""))
    commit = record.get("vcs_info", {}).get("commit_id")
    if not commit and folder and os.path.exists(f"{folder}/.git"):
        try:
            commit = Git(folder).ask("rev-parse", "--verify", "--quiet", "HEAD")
        except GitFailed:
            return None  # It was installed from another user's clone, say. The user is then asked for --url.
    if not commit:
        return None
    if folder is None:
        return Origin(_strip_credentials(record["url"]), commit)
    # A clone's own origin serves teammates too, provided that the commit is there.
    git = Git(folder)
    url = None
    if git.ask("branch", "--remotes", "--contains", commit, "--list", "origin/*"):
        url = git.ask("remote", "get-url", "origin")
    return Origin(_strip_credentials(url or folder), commit)


def _local_folder(url: str) -> str | None:
    path = url
    if url.startswith("file:"):
        path = url2pathname(urlsplit(url).path)
    if os.path.isdir(path):
        return path
    return None


def _strip_credentials(url: str) -> str:
    """Over HTTP the user's name may itself be a token, so it goes too. ssh needs its own."""
    return re.sub(r"^(https?://)[^/]*@|^(\w+://[^/:@]*):[^/]*(@)", r"\1\2\3", url)
