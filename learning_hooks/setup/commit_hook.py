"""The commit hook as a whole: which manager is in use, and whether a commit would really be checked."""

import shutil

from learning_hooks.core.errors import Refused
from learning_hooks.repo.repository import Repository
from learning_hooks.setup.hook_manager import GitHook, HookManager
from learning_hooks.setup.lefthook import Lefthook
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.pre_commit import PreCommit, Prek
from learning_hooks.setup.script_hooks import Husky, PlainHook
from learning_hooks.setup.shell import decides_result, find_calls, script_state
from learning_hooks.setup.wiring import INIT, Offer, Wire

MANAGERS = ("pre-commit", "prek", "husky", "lefthook", "plain")


class CommitHook:
    def __init__(self, repository: Repository) -> None:
        self.git_hook = GitHook(repository)
        self.coverage = self.git_hook.coverage
        self._husky = Husky(self.git_hook)
        # Where a repository has the files of several, the earlier one is taken.
        managers = [
            self._husky,
            Lefthook(self.git_hook),
            Prek(self.git_hook),
            PreCommit(self.git_hook),
            PlainHook(self.git_hook),
        ]
        self._managers = {manager.name: manager for manager in managers}

    def offer(self, origin: Origin | None, manager_name: str | None = None) -> Offer:
        if manager_name:
            return self._managers[manager_name].offer(origin)
        if self.wire().wired:
            return Offer()
        return self._choose_manager().offer(origin)

    def wire(self, manager_name: str | None = None) -> Wire:
        """Say whether a commit would be checked, and if not, what is missing for that manager."""
        if self.git_hook.path is None:
            return Wire.broken("this is not a git repository", "git init")
        running_states = self._list_running_states()
        for running_state in running_states:
            if running_state.wired:
                return running_state
        if manager_name:
            manager = self._managers[manager_name]
        elif running_states:
            return running_states[0]
        else:
            manager = self._choose_manager()

        state = _read_state(manager)
        if state is None:
            try:
                manager.offer(None)
            except Refused as reason:
                return Wire.broken(str(reason))
            return Wire.broken("nothing runs at commit time to check learnings", INIT)
        if state.wired:
            return Wire.broken(
                f"{manager.name} is set up, but git does not run it", manager.install_command()
            )
        return state

    def _list_running_states(self) -> list[Wire]:
        """List the state of everything that git runs now and that names us."""
        states = [_read_state(manager) for manager in self._list_running_managers()]
        states += [script_state(script, "git's hook") for script in self.git_hook.scripts]
        return [state for state in states if state]

    def _list_running_managers(self) -> list[HookManager]:
        running: list[HookManager] = []
        if self.git_hook.active_script and ".husky" in self.git_hook.hooks_path:
            husky_script = self.git_hook.read_without_comments(self._husky.path)
            running += [self._husky, *self._managers_started_by(husky_script, stops_on_failure=True)]
        for script in self.git_hook.scripts:
            running += self._managers_started_by(script, stops_on_failure=False)
        return running

    def _managers_started_by(self, script: str, stops_on_failure: bool) -> list[HookManager]:
        started = []
        for manager in self._managers.values():
            if manager.call_pattern:
                calls = find_calls(script, manager.call_pattern)
                if any(decides_result(call, stops_on_failure) for call in calls):
                    started.append(manager)
        return started

    def _choose_manager(self) -> HookManager:
        """Take the one that git runs, else the one that the repository is set up for."""
        running = self._list_running_managers()
        if running:
            return running[0]
        if ".husky" in self.git_hook.hooks_path:
            return self._husky
        if self.git_hook.hooks_path:  # pre-commit and lefthook then refuse to install themselves
            return self._managers["plain"]
        configured = [manager for manager in self._managers.values() if manager.is_configured()]
        naming_us = [manager for manager in configured if _read_state(manager)]
        chosen = (naming_us or configured or [self._managers["pre-commit"]])[0]
        if chosen.name == "pre-commit" and shutil.which("prek") and not shutil.which("pre-commit"):
            return self._managers["prek"]
        return chosen


def _read_state(manager: HookManager) -> Wire | None:
    try:
        return manager.state()
    except Refused as reason:
        return Wire.broken(str(reason))
