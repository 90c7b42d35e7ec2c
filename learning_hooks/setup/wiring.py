"""What the commit hook, the workflow and the agents' hooks share: our command, and where it came from."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import CannotRun
from learning_hooks.repo.git import Git
from learning_hooks.repo.repository import Repository

NAME = "learning-lint"
INIT = f"{NAME} init"
_CHECK = (
    rf'{NAME}(?:-fix)?"?(?:[ \t]+(?:check|summary)\b|[ \t]+-(?!h\b|-help|-version)|(?=[ \t]*(?:$|[;&|#])))'
)
_LAUNCHERS = r"uvx|(?:uv|uv tool|pipx|poetry) run|mise (?:exec|x)|npx|bunx|pnpm|yarn"
_HOSTED = r"(?:(?:https?|ssh)://)?(?:[^/@]+@)?([\w.-]+)(?::\d+)?[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"


class Wire(NamedTuple):
    """Whether something would really run. A hook that never runs looks like a clean one."""

    wired: bool
    detail: str
    fix: str | None = None  # the command that mends it, where one does


class Offer(NamedTuple):
    changes: Sequence[Change] = ()
    remark: str = ""  # what the user should know once it is written
    executable: bool = False


class Coverage:
    """The learnings that a hook or a workflow must not leave out, one for each subfolder."""

    def __init__(self, repository: Repository) -> None:
        config, locations = repository.config, repository.learning_locations()
        folders = {location.folder or "." for location in locations}
        listed = folders and repository.git.ask("ls-files", "-z", "-co", "--exclude-standard", "--", *folders)
        in_git = set((listed or "").split("\0"))
        by_subfolder = {each.path.rpartition("/")[0]: each for each in locations if each.path in in_git}
        self._samples = {location.path: location.folder or "." for location in by_subfolder.values()}
        # Ignored, behind a link or in a submodule.
        self.outside_git = [] if listed is None else sorted(folders - set(self._samples.values()))
        expected = [folder for folder, _ in config.folders] or ["thoughts/shared/learnings"]
        self._samples |= {f"{each}/2026-01-01-sample.md".lstrip("/"): each or "." for each in expected}

    def left_out(self, is_checked: Callable[[str], object]) -> list[str]:
        return sorted({folder for path, folder in self._samples.items() if not is_checked(path)})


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
        url = Path(self.url).as_uri() if os.path.isabs(self.url) else self.url
        return f"git+{url}" if "://" in url else f"git+ssh://{url.replace(':', '/', 1)}"


def not_on_path() -> Wire | None:
    if shutil.which(NAME):
        return None
    origin = _installed()
    return Wire(
        False, f"`{NAME}` is not on PATH", origin and f"pipx install {shlex.quote(origin.requirement)}"
    )


def calls(script: str, command: str = _CHECK) -> list[re.Match[str]]:
    """The lines of a shell script that run `command`, with what stands `before` and `after` it."""
    before = r"(?P<before>[ \t]*(?:[^#\n]*(?:[;&|]|\bif|\bthen|!)[ \t]*)?(?:(?:exec|\w+=\S*)[ \t]+)*)"
    launcher = rf"(?P<launcher>(?:{_LAUNCHERS})\s(?:.*\s)?|\S*/)?"
    line = rf'(?m)^{before}"?{launcher}(?:{command})(?:[<>]&|[^;&|#\n])*(?P<after>[^#\n]*)'
    return list(re.finditer(line, script.replace("\r\n", "\n")))


def decides(call: re.Match[str], stops_on_failure: bool = False) -> bool:
    """Whether the script gets as far as this call, and fails if it does."""
    above, below, after = call.string[: call.start()], call.string[call.end() :], call["after"].strip()
    if re.search(r"(?m)^(?:exit\b|exec (?![\d<>]))", above):
        return False
    if re.search(r"\bexit\b(?! 0)|=\$\?|=1\b", after) or re.search(r"\b(?:if|exec)\b", call["before"]):
        return True
    is_strict = stops_on_failure or re.search(r"(?m)^(?:#!.* |set (?:.* )?)(?:-\w*e|-o errexit)", above)
    if is_strict and not after.startswith(("|", "&")):
        return True
    is_last = re.fullmatch(r"(?:\s|fi|exit \$\?)*", below)
    return bool(is_last and re.fullmatch(r"(?:&&[^;|]*)?;?(?: *fi)?", after))


def script_state(script: str, name: str, stops_on_failure: bool = False) -> Wire | None:
    """None if the script does not run our checks."""
    found = calls(script)
    if deciding := next((call for call in found if decides(call, stops_on_failure)), None):
        return (not deciding["launcher"] and not_on_path()) or Wire(True, f"through {name}")
    return (
        Wire(False, f"{name} ends before {NAME} runs, or carries on when it fails", INIT) if found else None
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
