"""Whether CI would really check a pull request, and the workflow that `init` offers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from learning_hooks.core.edits import Change
from learning_hooks.core.errors import Refused
from learning_hooks.core.yaml_tree import scalar
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.settings_file import SettingsFile, at, list_at, mapping_at, read_document, text_at
from learning_hooks.setup.wiring import INIT, NAME, Coverage, Offer, Origin, Wire, calls

_FOLDER = ".github/workflows"
_OUR_FILE = f"{_FOLDER}/learnings.yml"
_GITLAB_FILE = ".gitlab-ci.yml"
_EVENTS = ("pull_request", "pull_request_target")
_WORKFLOW = """\
name: Learnings
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  learnings:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: learning-lint
        uses: {action}
"""


class Workflows:
    def __init__(self, repository: Repository, coverage: Coverage | None = None) -> None:
        self._repository = repository
        self._coverage = coverage or Coverage(repository)
        self._files: dict[str, SettingsFile] = {}
        self._broken: list[Wire] = []
        listed = sorted(repository.disk.files(_FOLDER))
        # GitHub reads no subfolder.
        own = [path for path in listed if re.fullmatch(rf"{_FOLDER}/[^/]+\.ya?ml", path)]
        for path in [*own, _GITLAB_FILE]:
            with suppress(Refused):
                text = (document := read_document(repository, path)) and document.text
                if text and (NAME in text or f"./{_FOLDER}/" in text):
                    self._read(path, text)

    def _read(self, path: str, text: str) -> None:
        try:
            self._files[path] = SettingsFile(self._repository, path)
        except Refused as reason:
            self._broken += [Wire(False, str(reason))] * (NAME in text)

    def wire(self, origin: Origin | None) -> Wire:
        states = [*self._states().values(), *self._broken]
        if best := max(states, key=lambda state: (state.wired, bool(state.fix)), default=None):
            return best
        if self._is_on_gitlab():
            return Wire(False, f"no job in {_GITLAB_FILE} runs {NAME}; its docs/ci.md has one to copy")
        fix = INIT if self._action(origin) else f"{INIT} --url URL --rev REV"
        return Wire(False, f"no workflow runs {NAME}", fix)

    def offer(self, origin: Origin | None) -> Offer:
        states = self._states()
        if any(state.wired for state in states.values()):
            return Offer()
        for path in (path for path, state in states.items() if state.fix):
            file = self._files[path]
            event = _event(file.data) or ""
            missed = self._missed(at(file.data, "on", event))
            file.add(["on", event, "paths"], [f"{folder}/**".removeprefix("./") for folder in missed])
            return Offer(file.changes())
        if states or self._broken or self._is_on_gitlab():
            raise Refused(self.wire(origin).detail)
        if self._repository.disk.exists(_OUR_FILE):
            raise Refused(f"{_OUR_FILE} is there already, and does not run {NAME}")
        if not (action := self._action(origin)):
            raise Refused("it needs this project's address on GitHub; pass --url URL --rev REV")
        return Offer([Change(_OUR_FILE, None, _WORKFLOW.format(action=scalar(action)).encode())])

    def _action(self, origin: Origin | None) -> str | None:
        return origin and origin.action(self._repository.git.ask("remote", "get-url", "origin") or "")

    def _is_on_gitlab(self) -> bool:
        return self._repository.disk.exists(_GITLAB_FILE) and not self._repository.disk.exists(_FOLDER)

    def _states(self) -> dict[str, Wire]:
        """Of each file that runs our checks."""
        states = {
            path: _gitlab_state(file.data) if path == _GITLAB_FILE else self._github_state(path, file.data)
            for path, file in self._files.items()
        }
        return {path: state for path, state in states.items() if state}

    def _runs(self, workflow: Any, may_call: bool = True) -> Iterator[Wire]:
        """One for each step of ours, whatever starts the workflow. Its detail continues the file's name."""
        for job in mapping_at(workflow, "jobs").values():
            steps, called = list_at(job, "steps"), self._files.get(text_at(job, "uses").removeprefix("./"))
            if called and may_call:
                yield from (_unless_skipped([job], run) for run in self._runs(called.data, False))
            for number, step in enumerate(steps):
                if _is_ours(step):
                    yield _unless_skipped([job, step], _step_state(job, step, steps[:number]))

    def _github_state(self, path: str, workflow: Any) -> Wire | None:
        run = max(self._runs(workflow), key=lambda each: each.wired, default=None)
        if run is None:
            return None
        event = _event(workflow)
        state = (
            self._filtered(at(workflow, "on", event))
            if event
            else Wire(False, " does not run on pull requests")
        )
        state = state or run
        return state._replace(detail=path + state.detail)

    def _filtered(self, filters: Any) -> Wire | None:
        types = list_at(filters, "types")
        if absent := [each for each in ("opened", "synchronize") if types and each not in types]:
            return Wire(False, f" lacks {' and '.join(absent)} in its `types`")
        remote = self._repository.git.ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD")
        branches = [remote.removeprefix("origin/")] if remote else ["main", "master"]
        if not any(_is_let_through(filters, "branches", branch) for branch in branches):
            return Wire(False, f" leaves out pull requests into {branches[0]}")
        if missed := self._missed(filters):
            key = "paths" if at(filters, "paths") else "paths-ignore"
            fix = INIT if key == "paths" and isinstance(at(filters, key), list) else None
            return Wire(False, f" leaves out {', '.join(missed)} by its `{key}`", fix)
        return None

    def _missed(self, filters: Any) -> list[str]:
        return self._coverage.left_out(lambda path: _is_let_through(filters, "paths", path))


def _event(workflow: Any) -> str | None:
    """`on` may be one event, a list of them, or a mapping to their filters."""
    events = mapping_at(workflow, "on") or list_at(workflow, "on")
    return next((event for event in _EVENTS if event in events), None)


def _is_ours(step: Any) -> bool:
    # A fork of the Action may bear another name, so `init` names the step.
    is_action = at(step, "uses") and (NAME in text_at(step, "uses").lower() or at(step, "name") == NAME)
    is_command = calls(text_at(step, "run"))
    return bool(is_action and text_at(step, "with", "mode").lower() != "promote") or bool(is_command)


def _step_state(job: Any, step: Any, earlier: list[Any]) -> Wire:
    if not any("checkout" in text_at(each, "uses") or "git " in text_at(each, "run") for each in earlier):
        return Wire(False, " has no actions/checkout step before ours")
    never_fails = text_at(step, "with", "fail-on") == "never" or "true" in (
        text_at(each, "continue-on-error") for each in (job, step)
    )
    return Wire(True, ", which reports but never fails" * never_fails)


def _unless_skipped(parts: list[Any], state: Wire) -> Wire:
    for condition in filter(None, (text_at(part, "if").strip("${} \n") for part in parts)):
        events = re.findall(r"github\.event_name *== *'(\w+)'", condition)
        is_other_event = (events and not set(events) & set(_EVENTS)) or re.search(
            r"event_name *!= *'pull_request'|github\.ref *== *'refs/(?:heads|tags)/", condition
        )
        if condition == "false" or (is_other_event and (len(events) > 1 or "||" not in condition)):
            return Wire(False, f" skips it on pull requests: `if: {condition}`")
        if state.wired and not re.fullmatch(r"always\(\)|!cancelled\(\)|[\w.]+ == 'pull_request'", condition):
            state = state._replace(detail=f"{state.detail}, when `{' '.join(condition.split())}`")
    return state


def _is_let_through(filters: Any, key: str, name: str) -> bool:
    only, never = list_at(filters, key), list_at(filters, f"{key}-ignore")
    return (not only or _selects(only, name)) and not _selects(never, name)


def _selects(patterns: list[Any], name: str) -> bool:
    """The last pattern that matches decides. GitHub's `?` and `+` are those of a regular expression."""
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "?", "+": "+"}
    for pattern in map(str, reversed(patterns)):
        pieces = re.findall(r"\*\*/?|\[[\w-]+\]|\\?.", pattern.removeprefix("!"))
        regex = "".join(
            wildcards.get(x) or (x if x[0] == "[" and x[1:] else re.escape(x[-1])) for x in pieces
        )
        with suppress(re.error):
            if re.fullmatch(regex, name):
                return not pattern.startswith("!")
    return False


def _gitlab_state(jobs: Any) -> Wire | None:
    state = None
    for name, job in mapping_at(jobs).items():
        if not name.startswith(".") and any(calls(str(line)) for line in list_at(job, "script")):
            rules = str([at(job, "rules"), at(job, "only")]) if at(job, "rules") or at(job, "only") else None
            if text_at(job, "when") not in ("manual", "never") and (
                not rules or "merge_request" in rules.lower()
            ):
                return Wire(True, f"{_GITLAB_FILE}, job {name}")
            state = Wire(False, f"the job {name} in {_GITLAB_FILE} does not start on merge requests")
    return state
