"""lefthook: whether its configuration would check a commit, and adding our commands to it."""

import os
import re
import shutil
from collections.abc import Iterator
from typing import Any, NamedTuple

from wcmatch import fnmatch

from learning_hooks.setup.hook_manager import (
    CHECK_COMMAND,
    NEEDS_PATH,
    REMIND_COMMAND,
    REMIND_ID,
    HookManager,
    unless_switched_off,
)
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.settings import list_at, mapping_at, text_at, value_at
from learning_hooks.setup.settings_file import SettingsFile
from learning_hooks.setup.shell import script_state
from learning_hooks.setup.wiring import INIT, NAME, Offer, Wire


class _Job(NamedTuple):
    name: str
    settings: Any
    enclosing: list[Any]  # the settings of its groups and of the hook, which narrow it too


class Lefthook(HookManager):
    name = "lefthook"
    call_pattern = r'(?:call_)?lefthook run "?pre-commit'

    def is_configured(self) -> bool:
        return self._find_file("lefthook") is not None

    def state(self) -> Wire | None:
        jobs = self._read_jobs()
        states = []
        for job in jobs:
            state = self._job_state(job, jobs)
            if state:
                states.append(state)
        if not states:
            return None
        if not self._is_installed():
            return Wire.broken("lefthook is not installed, and its git hook then lets every commit pass")
        return unless_switched_off("LEFTHOOK", max(states, key=lambda state: state.wired))

    def install_command(self) -> str:
        if not shutil.which("lefthook") and self.repository.disk.exists("package.json"):
            return "npx lefthook install"
        return "lefthook install"

    def offer(self, origin: Origin | None) -> Offer:
        if self.state():
            return Offer()
        jobs = self._read_jobs()
        taken_names = {job.name for job in jobs}
        commands = {_free_name(NAME, taken_names): CHECK_COMMAND}
        if not any(REMIND_COMMAND in text_at(job.settings, "run") for job in jobs):
            commands[_free_name(REMIND_ID, taken_names)] = REMIND_COMMAND
        file = SettingsFile(self.repository, self._find_file("lefthook") or "lefthook.yml")
        if list_at(file.data, "pre-commit", "jobs"):
            file.add(["pre-commit", "jobs"], [{"name": name, "run": run} for name, run in commands.items()])
        else:
            file.add(["pre-commit", "commands"], {name: {"run": run} for name, run in commands.items()})
        return Offer(file.changes(), NEEDS_PATH)

    def _find_file(self, stem: str) -> str | None:
        for extension in ("yml", "yaml", "json", "jsonc", "toml"):
            for prefix in ("", ".", ".config/"):
                path = f"{prefix}{stem}.{extension}"
                if self.repository.disk.exists(path):
                    return path
        return None

    def _read_jobs(self) -> list[_Job]:
        """Read the pre-commit jobs of the team's file and of the user's local one."""
        sections = []
        for stem in ("lefthook", "lefthook-local"):
            path = self._find_file(stem)
            if path:
                sections.append(value_at(SettingsFile(self.repository, path).data, "pre-commit"))
        jobs: list[_Job] = []
        for section in sections:
            jobs += _list_jobs(section, sections)
        return jobs

    def _job_state(self, job: _Job, all_jobs: list[_Job]) -> Wire | None:
        state = script_state(text_at(job.settings, "run"), "lefthook")
        if state is None:
            return None
        layers = [job.settings, *job.enclosing]
        if job.name:  # lefthook merges the jobs of one name
            layers += [other.settings for other in all_jobs if other.name == job.name]
        if any(text_at(layer, "skip") == "true" for layer in layers):
            return Wire.broken("lefthook is told to `skip` it")
        missed = self.git_hook.coverage.left_out(lambda path: _is_let_through(layers, path))
        if missed:
            return Wire.broken(f"lefthook's `glob`, `exclude` or `root` leaves out {', '.join(missed)}")
        if state.fix == INIT:  # `init` does not rewrite a team's command
            return Wire.broken(state.detail)
        return state

    def _is_installed(self) -> bool:
        """Its git hook tries PATH, the program that wrote the hook, and then package managers."""
        writer = re.search(r"elif (\S+/lefthook\S*) -h", self.git_hook.active_script)
        if not writer:  # there is no hook yet, and `lefthook install` will need the program
            return True
        paths = ["node_modules/.bin/lefthook", writer[1]]
        if os.environ.get("LEFTHOOK_BIN"):
            paths.append(os.environ["LEFTHOOK_BIN"])
        return bool(shutil.which("lefthook")) or any(self.git_hook.is_executable(path) for path in paths)


def _list_jobs(group: Any, enclosing: list[Any]) -> Iterator[_Job]:
    named_settings = list(mapping_at(group, "commands").items())
    named_settings += [(text_at(settings, "name"), settings) for settings in list_at(group, "jobs")]
    for name, settings in named_settings:
        yield _Job(name, settings, enclosing)
        yield from _list_jobs(value_at(settings, "group"), [settings, *enclosing])


def _is_let_through(layers: list[Any], path: str) -> bool:
    for layer in layers:
        if not _matches(path, list_at(layer, "glob") or ["*"]) or _matches(path, list_at(layer, "exclude")):
            return False
        if not path.startswith(text_at(layer, "root").removeprefix("./")):
            return False
    return True


def _matches(path: str, patterns: list[Any]) -> bool:
    texts = [str(pattern) for pattern in patterns]
    return fnmatch.fnmatch(path, texts, flags=fnmatch.BRACE | fnmatch.DOTMATCH)


def _free_name(name: str, taken_names: set[str]) -> str:
    """Add a number to `name` if one of the team's own jobs has it."""
    candidate = name
    number = 1
    while candidate in taken_names:
        number += 1
        candidate = f"{name}-{number}"
    return candidate
