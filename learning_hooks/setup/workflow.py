"""Whether CI would really check a pull request, and what `init` offers to make it so."""

import re
from collections.abc import Iterator
from typing import Any

from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.action_steps import (
    GITHUB_FOLDER,
    lacks_promote_job,
    list_workflow_files,
    read_mode,
    uses_action,
)
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.settings import list_at, mapping_at, text_at, value_at
from learning_hooks.setup.settings_file import SettingsFile
from learning_hooks.setup.shell import find_calls
from learning_hooks.setup.team_file import TeamFile, read_document
from learning_hooks.setup.wiring import INIT, NAME, Coverage, Offer, Wire
from learning_hooks.setup.workflow_filters import is_let_through
from learning_hooks.setup.workflow_template import is_our_earlier_workflow, render_workflow

_OUR_FILE = f"{GITHUB_FOLDER}/learnings.yml"
_GITLAB_FILE = ".gitlab-ci.yml"
_PULL_REQUEST_EVENTS = ("pull_request", "pull_request_target")
_IS_MERGE_REQUEST = r"""\$CI_PIPELINE_SOURCE *== *["']merge_request_event["']|\$CI_MERGE_REQUEST_I?ID"""
_ALLOW_PULL_REQUESTS = (
    'For promotions, turn on "Allow GitHub Actions to create and approve pull requests" in the'
    " repository's settings."
)
_NO_PROMOTE_JOB = (
    "No workflow runs the Action with `mode: promote`, so reviewers get a command and no box to tick."
    " Its docs/action.md has a job to copy."
)


class Workflows:
    def __init__(self, repository: Repository, coverage: Coverage | None = None) -> None:
        """Read the CI files. `coverage` knows which learnings a path filter misses; callers may share one."""
        self._repository = repository
        self._coverage = coverage or Coverage(repository)
        self._files: dict[str, SettingsFile] = {}  # those that name us, or call another workflow
        self._broken: list[Wire] = []
        for path in [*list_workflow_files(repository.disk, GITHUB_FOLDER), _GITLAB_FILE]:
            self._read(path)

    def _read(self, path: str) -> None:
        try:
            document = read_document(self._repository, path)
        except Refused:  # it is no text, so it does not name us
            return
        if document is None or not (NAME in document.text or f"./{GITHUB_FOLDER}/" in document.text):
            return
        try:
            self._files[path] = SettingsFile(self._repository, path)
        except Refused as reason:
            if NAME in document.text:
                self._broken.append(Wire.broken(str(reason)))

    def wire(self, origin: Origin | None) -> Wire:
        """Say whether a pull request would be checked. Of several workflows, the best one counts."""
        states = [*self._states_by_path().values(), *self._broken]
        if states:
            return max(states, key=lambda state: (state.wired, bool(state.fix)))
        if self._is_on_gitlab():
            return Wire.broken(f"no job in {_GITLAB_FILE} runs {NAME}; its docs/ci.md has one to copy")
        if self._name_action(origin):
            return Wire.broken(f"no workflow runs {NAME}", INIT)
        return Wire.broken(f"no workflow runs {NAME}", f"{INIT} --url URL --rev REV")

    def offer(self, origin: Origin | None) -> Offer:
        states = self._states_by_path()
        if any(state.wired for state in states.values()):
            return self._offer_promote_job(origin)
        for path, state in states.items():
            if state.fix:
                return self._offer_wider_paths(self._files[path])
        if states or self._broken or self._is_on_gitlab():
            raise Refused(self.wire(origin).detail)
        if self._repository.disk.exists(_OUR_FILE):
            raise Refused(f"{_OUR_FILE} is there already, and does not run {NAME}")
        action = self._name_action(origin)
        if not action:
            raise Refused("it needs this project's address on GitHub; pass --url URL --rev REV")
        return self._offer_our_workflow(TeamFile(self._repository, _OUR_FILE), action)

    def _offer_promote_job(self, origin: Origin | None) -> Offer:
        if not lacks_promote_job(self._repository.disk):
            return Offer()
        # The revision that the file pins may be too old to read ticks, so today's is needed.
        action = self._name_action(origin)
        if action and _OUR_FILE in self._files:
            file = TeamFile(self._repository, _OUR_FILE)
            if is_our_earlier_workflow(file.document.text):
                return self._offer_our_workflow(file, action)
        return Offer(remark=_NO_PROMOTE_JOB)

    def _offer_our_workflow(self, file: TeamFile, action: str) -> Offer:
        """`file` is new, or holds nothing but what we wrote."""
        old_text = file.document.source
        text = render_workflow(action, self._guess_default_branch()).replace("\n", file.document.newline)
        file.edit([Edit(0, len(old_text), text)], lambda edited: edited.source == text, ours=old_text)
        return Offer(file.changes(), _ALLOW_PULL_REQUESTS)

    def _offer_wider_paths(self, file: SettingsFile) -> Offer:
        event = _find_pull_request_event(file.data) or ""
        missed = self._folders_left_out(value_at(file.data, "on", event))
        file.add(["on", event, "paths"], [f"{folder}/**".removeprefix("./") for folder in missed])
        return Offer(file.changes())

    def _name_action(self, origin: Origin | None) -> str | None:
        if origin is None:
            return None
        return origin.action(self._repository.git.ask("remote", "get-url", "origin") or "")

    def _remote_default_branch(self) -> str | None:
        name = self._repository.git.ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
        return name and name.removeprefix("origin/")

    def _guess_default_branch(self) -> str:
        git = self._repository.git
        on_remote = self._remote_default_branch()
        if on_remote:
            return on_remote
        for name in ("main", "master"):
            if git.object_id(f"refs/heads/{name}") or git.object_id(f"refs/remotes/origin/{name}"):
                return name
        return git.ask("symbolic-ref", "--quiet", "--short", "HEAD") or "main"

    def _is_on_gitlab(self) -> bool:
        return self._repository.disk.exists(_GITLAB_FILE) and not self._repository.disk.exists(GITHUB_FOLDER)

    def _states_by_path(self) -> dict[str, Wire]:
        """Judge each file that runs our checks."""
        states = {}
        for path, file in self._files.items():
            state = _gitlab_state(file.data) if path == _GITLAB_FILE else self._github_state(path, file.data)
            if state:
                states[path] = state
        return states

    def _github_state(self, path: str, workflow: Any) -> Wire | None:
        step_states = list(self._judge_our_steps(workflow, follows_calls=True))
        if not step_states:
            return None
        state = self._find_trigger_fault(workflow) or max(step_states, key=lambda state: state.wired)
        return state._replace(detail=path + state.detail)

    def _judge_our_steps(self, workflow: Any, follows_calls: bool) -> Iterator[Wire]:
        """Judge each step of ours, whatever starts the workflow. A detail continues the file's name."""
        for job in mapping_at(workflow, "jobs").values():
            called = self._files.get(text_at(job, "uses").removeprefix("./"))
            if called and follows_calls:
                for state in self._judge_our_steps(called.data, follows_calls=False):
                    yield _apply_conditions([job], state)
            steps = list_at(job, "steps")
            for index, step in enumerate(steps):
                if _runs_our_checks(step):
                    yield _apply_conditions([job, step], _step_state(job, step, steps[:index]))

    def _find_trigger_fault(self, workflow: Any) -> Wire | None:
        """Say why some pull request that changes a learning would not start the workflow."""
        event = _find_pull_request_event(workflow)
        if event is None:
            return Wire.broken(" does not run on pull requests")
        filters = value_at(workflow, "on", event)
        types = list_at(filters, "types")
        missing_types = [name for name in ("opened", "synchronize") if name not in types]
        if types and missing_types:
            return Wire.broken(f" lacks {' and '.join(missing_types)} in its `types`")
        default_branch = self._remote_default_branch()
        branches = [default_branch] if default_branch else ["main", "master"]
        if not any(is_let_through(filters, "branches", branch) for branch in branches):
            return Wire.broken(f" leaves out pull requests into {branches[0]}")
        missed = ", ".join(self._folders_left_out(filters))
        if not missed:
            return None
        paths = value_at(filters, "paths")
        if not paths:
            return Wire.broken(f" leaves out {missed} by its `paths-ignore`")
        return Wire.broken(f" leaves out {missed} by its `paths`", INIT if isinstance(paths, list) else None)

    def _folders_left_out(self, filters: Any) -> list[str]:
        return self._coverage.left_out(lambda path: is_let_through(filters, "paths", path))


def _find_pull_request_event(workflow: Any) -> str | None:
    """`on` may be one event, a list of them, or a mapping to their filters."""
    events = mapping_at(workflow, "on") or list_at(workflow, "on")
    for event in _PULL_REQUEST_EVENTS:
        if event in events:
            return event
    return None


def _runs_our_checks(step: Any) -> bool:
    if uses_action(step):
        return read_mode(step) != "promote"
    return bool(find_calls(text_at(step, "run")))


def _step_state(job: Any, step: Any, earlier_steps: list[Any]) -> Wire:
    if not any(_checks_out(earlier) for earlier in earlier_steps):
        return Wire.broken(" has no actions/checkout step before ours")
    continues_on_error = "true" in (text_at(job, "continue-on-error"), text_at(step, "continue-on-error"))
    if continues_on_error or text_at(step, "with", "fail-on") == "never":
        return Wire.working(", which reports but never fails")
    return Wire.working("")


def _checks_out(step: Any) -> bool:
    return "checkout" in text_at(step, "uses") or "git " in text_at(step, "run")


def _apply_conditions(job_and_step: list[Any], state: Wire) -> Wire:
    """Take each `if` into account. One that cannot be decided is added to the detail."""
    for part in job_and_step:
        condition = text_at(part, "if").strip("${} \n")
        if _skips_pull_requests(condition):
            return Wire.broken(f" skips it on pull requests: `if: {condition}`")
        always_holds = re.fullmatch(r"|always\(\)|!cancelled\(\)|[\w.]+ == 'pull_request'", condition)
        if state.wired and not always_holds:
            state = state._replace(detail=f"{state.detail}, when `{' '.join(condition.split())}`")
    return state


def _skips_pull_requests(condition: str) -> bool:
    if condition == "false":
        return True
    events = re.findall(r"github\.event_name *== *'(\w+)'", condition)
    has_other_alternative = "||" in condition and len(events) < 2
    if has_other_alternative:
        return False
    if events and set(events).isdisjoint(_PULL_REQUEST_EVENTS):
        return True
    return bool(
        re.search(r"event_name *!= *'pull_request'|github\.ref *== *'refs/(?:heads|tags)/", condition)
    )


def _gitlab_state(jobs: Any) -> Wire | None:
    state = None
    for name, job in mapping_at(jobs).items():
        is_template = str(name).startswith(".")
        if is_template or not any(find_calls(str(line)) for line in list_at(job, "script")):
            continue
        if _starts_on_merge_requests(job):
            return Wire.working(f"{_GITLAB_FILE}, job {name}")
        state = Wire.broken(f"the job {name} in {_GITLAB_FILE} does not start on merge requests")
    return state


def _starts_on_merge_requests(job: Any) -> bool:
    rules = list_at(job, "rules") + list_at(job, "only")
    for_all_merge_requests = [rule for rule in rules if re.fullmatch(_IS_MERGE_REQUEST, text_at(rule, "if"))]
    # GitLab follows the first rule that matches.
    if any(text_at(part, "when") in ("manual", "never") for part in [job, *for_all_merge_requests[:1]]):
        return False
    return not rules or "merge_request" in str(rules).lower()
