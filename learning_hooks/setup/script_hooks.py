"""The hook managers whose hook is a shell script: husky, and git alone."""

import os
import posixpath
import re
import shlex

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.yaml_edits import lines_after
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import is_outside, relative_path
from learning_hooks.setup.hook_manager import (
    CHECK_COMMAND,
    NEEDS_PATH,
    REMIND_COMMAND,
    GitHook,
    HookManager,
    unless_switched_off,
)
from learning_hooks.setup.origin import Origin
from learning_hooks.setup.shell import (
    decides_result,
    find_calls,
    is_shell_script,
    script_state,
    strip_comments,
)
from learning_hooks.setup.team_file import TeamFile
from learning_hooks.setup.wiring import INIT, NOT_THE_TEAMS, Offer, Wire

_OUR_LINES = [f"{CHECK_COMMAND} || exit 1", REMIND_COMMAND]
_HOOK_NAME = r"(?:pre|post)-[a-z-]+|[a-z-]+-msg"
_TEAM_FOLDERS = (".githooks", ".git-hooks", "githooks", "git-hooks", ".hooks")
_NOT_SHARED = (
    "Git does not share this hook. For one that you can commit, run"
    " `git config core.hooksPath .githooks` and then `init` again."
)


class _ScriptHook(HookManager):
    path: str  # of the script, which may be a link
    stops_on_failure = False  # whether the manager runs it with `sh -e`
    text_if_new = "#!/bin/sh\n"

    def state(self) -> Wire | None:
        script = self.git_hook.read_without_comments(self.path)
        return script_state(script, self.path, self.stops_on_failure)

    def offer(self, origin: Origin | None) -> Offer:
        state = self.state()
        if state and state.fix != INIT:
            return Offer()
        try:
            script = self._add_our_lines()
            changes = script.changes()
        except Refused as reason:
            raise Refused(f"{reason}; make it run `{CHECK_COMMAND}`") from None
        remark = NEEDS_PATH
        if changes[0].path.startswith(".git/"):
            remark = _NOT_SHARED
        return Offer(changes, remark, executable=script.is_new)

    def _add_our_lines(self) -> TeamFile:
        if is_outside(self.path):
            raise Refused(f"git's hook {self.path} lies outside the repository")
        script = TeamFile(self.repository, self.path, self.text_if_new)
        if not is_shell_script(script.document.text):
            raise Refused(f"git's hook {self.path} is not a shell script")
        real_path = self.repository.disk.resolve(self.path) or ""
        if NOT_THE_TEAMS.intersection(real_path.split("/")):
            raise Refused(f"git's hook {self.path} is another project's file, {real_path}")
        other_hooks = self._hooks_with_the_same_script()
        if other_hooks:
            raise Refused(f"git's hook {self.path} is the same script as {', '.join(other_hooks)}")
        script.edit([_plan_lines_at_top(script.document)], self._blocks_a_bad_commit)
        return script

    def _hooks_with_the_same_script(self) -> list[str]:
        """Our lines would run at those events too."""
        disk = self.repository.disk
        folder = posixpath.dirname(self.path)
        real_path = disk.resolve(self.path)
        hooks = []
        for path in sorted(disk.files(folder)):
            is_hook = re.fullmatch(_HOOK_NAME, posixpath.basename(path))
            if is_hook and path != self.path and disk.resolve(path) == real_path:
                hooks.append(path)
        return hooks

    def _blocks_a_bad_commit(self, script: Document) -> bool:
        calls = find_calls(strip_comments(script.text))
        return any(decides_result(call, self.stops_on_failure) for call in calls)

    def _command_for_git_alone(self, sets_hooks_path: bool) -> str:
        steps = []
        if sets_hooks_path:
            steps.append(f"git config core.hooksPath {shlex.quote(posixpath.dirname(self.path))}")
        if not self.git_hook.is_executable(self.path):
            steps.append(f"chmod +x {shlex.quote(self.path)}")
        return " && ".join(steps)


def _plan_lines_at_top(script: Document) -> Edit:
    """Our lines come first, since the script may end early, and its last command gives its result."""
    # husky 8 starts the script again from that line, and shellcheck reads its directives only at the top.
    opening = re.search(r"(?m)^(?:\.|source) .*husky\.sh\"?[ \t\r]*$", script.text)
    opening = opening or re.match(r"#!.*(?:\n# shellcheck .*)*", script.text)
    if opening:
        return lines_after(script, opening.end(), _OUR_LINES)
    return Edit(0, 0, "".join(line + script.newline for line in _OUR_LINES))


class Husky(_ScriptHook):
    name = "husky"
    stops_on_failure = True
    text_if_new = ""

    def __init__(self, git_hook: GitHook) -> None:
        super().__init__(git_hook)
        self._folder = self._find_folder()
        self.path = f"{self._folder}/pre-commit"

    def _find_folder(self) -> str:
        in_hooks_path = re.match(r".*\.husky", self.git_hook.hooks_path)
        if in_hooks_path:
            return self.repository.relative(os.path.join(self.repository.root, in_hooks_path[0]))
        if self.repository.disk.exists(".husky"):
            return ".husky"
        # Below the root, husky works only if a script of package.json runs it from the root.
        for manifest in self._list_manifests():
            text = self.git_hook.read_without_comments(manifest)
            named = re.search(r"\bhusky(?: install)? +(?:\./)?(\w[\w./-]*/\.husky)\b", text)
            if named and self.repository.disk.exists(posixpath.dirname(named[1])):
                return named[1]
            beside = posixpath.join(posixpath.dirname(manifest), ".husky")
            if "cd .." in text and self.repository.disk.exists(beside):
                return beside
        return ".husky"

    def _list_manifests(self) -> list[str]:
        """List the team's package.json files, those nearest the root first."""
        manifests = []
        for path in self.repository.git.listed_files():
            if posixpath.basename(path) == "package.json" and NOT_THE_TEAMS.isdisjoint(path.split("/")):
                manifests.append(path)
        return sorted(manifests, key=lambda path: (path.count("/"), path))

    def is_configured(self) -> bool:
        return self._folder != ".husky" or self.repository.disk.exists(self._folder)

    def state(self) -> Wire | None:
        return unless_switched_off("HUSKY", super().state())

    def install_command(self) -> str:
        disk = self.repository.disk
        if disk.exists(f"{self._folder}/task-runner.json"):
            return "dotnet husky install"
        manifests = self._list_manifests()
        if not manifests and not disk.exists("node_modules"):
            return self._command_for_git_alone(sets_hooks_path=True)
        words = ["npx", "husky"]
        is_before_9 = any("husky install" in self.git_hook.read_without_comments(path) for path in manifests)
        if is_before_9:
            words.append("install")
        if self._folder != ".husky":
            words.append(self._folder)
        return shlex.join(words)


class PlainHook(_ScriptHook):
    name = "plain"

    def __init__(self, git_hook: GitHook) -> None:
        super().__init__(git_hook)
        disk = self.repository.disk
        hook_path = disk.absolute(git_hook.path or ".git/hooks/pre-commit")
        real_folder = os.path.realpath(os.path.dirname(hook_path))
        self._gits_own = relative_path(os.path.realpath(disk.root), os.path.join(real_folder, "pre-commit"))
        self._is_shared = bool(git_hook.hooks_path) or os.path.islink(hook_path)
        self.path = self._gits_own
        if not self._is_shared:
            for folder in _TEAM_FOLDERS:
                if disk.exists(f"{folder}/pre-commit"):
                    self.path = f"{folder}/pre-commit"
                    break

    def is_configured(self) -> bool:
        return self._is_shared or self.path != self._gits_own or self.state() is not None

    def install_command(self) -> str:
        return self._command_for_git_alone(sets_hooks_path=self.path != self._gits_own)


def ignores_file_modes(repository: Repository) -> bool:
    """Tell whether git would record a new script as not executable, as it does on Windows."""
    return repository.git.ask("config", "--type=bool", "core.fileMode") == "false"


def make_executable(repository: Repository, path: str) -> None:
    """Make a new script executable, here and for whoever checks it out once it is committed."""
    os.chmod(repository.disk.absolute(path), 0o755)
    git = repository.git
    if ignores_file_modes(repository) and not path.startswith(".git/") and not git.list_ignored([path]):
        # This stages no content, but a later `git add` keeps the mode.
        git.run("add", "--intent-to-add", "--chmod=+x", "--", path)
