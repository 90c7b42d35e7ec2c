"""The hook managers: which one is in use, whether it would really check a commit, and wiring it."""

import os
import posixpath
import re
import shlex
import shutil
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Protocol

from wcmatch import fnmatch, glob

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import HOOK_PATTERN
from learning_hooks.core.yaml_edits import lines_after
from learning_hooks.repo.repository import Repository
from learning_hooks.repo.root import is_outside, relative_path
from learning_hooks.setup.settings_file import (
    SettingsFile,
    at,
    list_at,
    mapping_at,
    read_document,
    rewritten,
    text_at,
)
from learning_hooks.setup.wiring import (
    INIT,
    NAME,
    Coverage,
    Offer,
    Origin,
    Wire,
    calls,
    decides,
    not_on_path,
    script_state,
)

MANAGERS = ("pre-commit", "prek", "husky", "lefthook", "plain")
_CHECK, _REMIND = f"{NAME} check --staged", f"{NAME} remind --staged"
_YAML_FILE = ".pre-commit-config.yaml"
_TYPES = ("file", "text", "markdown", "non-executable")  # of a learning, to pre-commit
_REMIND_ID = "learning-remind"
_ABOUT_THE_PATTERN = (
    "Learnings folders, misspellings of them (scanned for secrets), and agents' instruction files."
)
_ON_PATH = f"Everyone who commits here needs `{NAME}` on PATH."
_ONLY_HERE = "Its `repo` is a folder of this machine. Before you share it, put a URL there."


class Manager(Protocol):
    name: str
    command: str | None  # the pattern of the call with which a script starts it

    def is_configured(self) -> bool:
        """Whether the repository has its files."""

    def state(self) -> Wire | None:
        """What it would do once git starts it; None if it does not name us. Raises Refused."""

    def install_command(self) -> str:
        """What makes git start it."""

    def offer(self, origin: Origin | None) -> Offer:
        """Raises Refused."""


class CommitHook:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.coverage = Coverage(repository)
        git = repository.git
        self.hooks_path = git.ask("config", "core.hooksPath")
        self.git_hook = git.ask("rev-parse", "--git-path", "hooks/pre-commit")
        self._husky, self._is_huskys = Husky(self), ".husky" in (self.hooks_path or "")
        managers: list[Manager] = [self._husky, Lefthook(self), PreCommit(self), Prek(self), PlainHook(self)]
        self._managers = {manager.name: manager for manager in managers}

    def text(self, path: str) -> str:
        try:
            document = read_document(self.repository, path)
        except Refused:  # a compiled hook
            return ""
        return re.sub(r"(?m)^[ \t]*#(?!!).*", "", document.text) if document else ""

    def is_executable(self, path: str) -> bool:
        return os.access(self.repository.disk.absolute(path), os.X_OK)

    @cached_property
    def scripts(self) -> list[str]:
        """What git runs before a commit: its hook file, and since 2.54 the commands in its configuration."""
        git = self.repository.git
        names = (git.ask("hook", "list", "pre-commit") or "").splitlines()
        commands = [git.ask("config", f"hook.{name}.command") or "" for name in names]
        is_active = self.git_hook and self.is_executable(self.git_hook)
        return [self.text(self.git_hook or "") if is_active else "", *commands]

    @cached_property
    def _running(self) -> list[Manager]:
        def started_by(script: str, stops_on_failure: bool = False) -> list[Manager]:
            return [
                each
                for each in self._managers.values()
                if each.command
                and any(decides(call, stops_on_failure) for call in calls(script, each.command))
            ]

        running = [manager for script in self.scripts for manager in started_by(script)]
        if self.scripts[0] and self._is_huskys:
            return [self._husky, *started_by(self.text(self._husky.path), True), *running]
        return running

    def in_use(self) -> Manager:
        """The one that git runs, else the one that the repository is set up for."""
        if self._running:
            return self._running[0]
        if self.hooks_path:  # pre-commit and lefthook then refuse to install themselves
            return self._managers["husky" if self._is_huskys else "plain"]
        order = ["husky", "lefthook", "prek", "pre-commit", "plain"]
        configured = [self._managers[name] for name in order if self._managers[name].is_configured()]
        naming_us = [each for each in configured if _state(each)]
        only_prek = shutil.which("prek") and not shutil.which("pre-commit")
        chosen = next(iter(naming_us or configured), self._managers["pre-commit"])
        return self._managers["prek"] if chosen.name == "pre-commit" and only_prek else chosen

    def offer(self, origin: Origin | None, manager: str | None = None) -> Offer:
        if manager:
            return self._managers[manager].offer(origin)
        return Offer() if self.wire().wired else self.in_use().offer(origin)

    def wire(self, manager: str | None = None) -> Wire:
        if self.git_hook is None:
            return Wire(False, "this is not a git repository", "git init")
        states = [*map(_state, self._running), *(script_state(each, "git's hook") for each in self.scripts)]
        known = sorted(filter(None, states), key=lambda state: not state.wired)
        if known and not (manager and not known[0].wired):
            return known[0]
        chosen = self._managers[manager] if manager else self.in_use()
        state = _state(chosen)
        if state is None:
            try:
                chosen.offer(None)
            except Refused as reason:
                return Wire(False, str(reason))
            return Wire(False, "nothing runs at commit time to check learnings", INIT)
        if state.wired:
            return Wire(False, f"{chosen.name} is set up, but git does not run it", chosen.install_command())
        return state


def _state(manager: Manager) -> Wire | None:
    try:
        return manager.state()
    except Refused as reason:
        return Wire(False, str(reason))


class _Script:
    """A manager whose hook is a shell script."""

    command: str | None = None
    stops_on_failure = False

    def __init__(self, hook: CommitHook, path: str) -> None:
        self.hook, self.path = hook, path

    def state(self) -> Wire | None:
        return script_state(self.hook.text(self.path), self.path, self.stops_on_failure)

    def offer(self, origin: Origin | None) -> Offer:
        if (state := self.state()) and state.fix != INIT:
            return Offer()
        repository = self.hook.repository
        before = read_document(repository, self.path)
        document = before or Document("" if self.stops_on_failure else "#!/bin/sh\n")
        is_shell = not document.text.startswith("#!") or re.match(r".*\b(?:ba|da|z|k)?sh\b", document.text)
        if not is_shell or is_outside(self.path):
            cause = "lies outside the repository" if is_shell else "is not a shell script"
            raise Refused(f"git's hook {self.path} {cause}; make it run `{_CHECK}`")
        # At the top, since the script may end early, and its last command gives its result.
        opening = re.search(r"(?m)^\. .*husky\.sh", document.text) or re.match("#!", document.text)
        lines = [f"{_CHECK} || exit 1", _REMIND]
        edit = lines_after(document, opening.end(), lines) if opening else Edit(0, 0, "\n".join([*lines, ""]))
        change = rewritten(self.path, before, document.edited([edit]))
        remark = _ON_PATH
        if self.path.startswith(".git/"):
            remark = (
                "Git does not share this hook. For one that you can commit, run"
                " `git config core.hooksPath .githooks` and then `init` again."
            )
        return Offer([change], remark, executable=before is None)


class Husky(_Script):
    name = "husky"
    stops_on_failure = True

    def __init__(self, hook: CommitHook) -> None:
        named = re.match(r".*\.husky", hook.hooks_path or "")
        folder = hook.repository.relative(os.path.join(hook.repository.root, named[0] if named else ".husky"))
        super().__init__(hook, f"{folder}/pre-commit")

    def is_configured(self) -> bool:
        return self.hook.repository.disk.exists(posixpath.dirname(self.path))

    def state(self) -> Wire | None:
        return _unless_switched_off("HUSKY", super().state())

    def install_command(self) -> str:
        is_before_9 = "husky install" in self.hook.text("package.json")
        folder = posixpath.dirname(self.path)
        return "npx husky" + " install" * is_before_9 + f" {shlex.quote(folder)}" * (folder != ".husky")


class PlainHook(_Script):
    name = "plain"
    _TEAM_FOLDERS = (".githooks", ".git-hooks", "githooks", "git-hooks", ".hooks")

    def __init__(self, hook: CommitHook) -> None:
        disk = hook.repository.disk
        real = os.path.realpath(disk.absolute(hook.git_hook or ".git/hooks/pre-commit"))
        self._gits_own = relative_path(os.path.realpath(disk.root), real)
        self._is_shared = bool(hook.hooks_path) or disk.is_link(hook.git_hook or "")
        teams = [f"{each}/pre-commit" for each in self._TEAM_FOLDERS if disk.exists(f"{each}/pre-commit")]
        super().__init__(hook, teams[0] if teams and not self._is_shared else self._gits_own)

    def is_configured(self) -> bool:
        return self._is_shared or self.path != self._gits_own or self.state() is not None

    def install_command(self) -> str:
        folder = shlex.quote(posixpath.dirname(self.path))
        steps = [f"git config core.hooksPath {folder}"] * (self.path != self._gits_own)
        steps += [f"chmod +x {shlex.quote(self.path)}"] * (not self.hook.is_executable(self.path))
        return " && ".join(steps)


def _unless_switched_off(variable: str, state: Wire | None) -> Wire | None:
    is_off = state and state.wired and os.environ.get(variable) in ("0", "false")
    return Wire(False, f"{variable} is set to turn hooks off", f"unset {variable}") if is_off else state


class Lefthook:
    name = "lefthook"
    command: str | None = r'(?:call_)?lefthook run "?pre-commit'
    _FILES = tuple(
        f"{start}lefthook{{}}.{extension}"
        for extension in ("yml", "yaml", "json", "jsonc", "toml")
        for start in ("", ".", ".config/")
    )

    def __init__(self, hook: CommitHook) -> None:
        self.hook, self.repository = hook, hook.repository

    def _file(self, suffix: str = "") -> str | None:
        return next(filter(self.repository.disk.exists, (each.format(suffix) for each in self._FILES)), None)

    def is_configured(self) -> bool:
        return bool(self._file())

    def _jobs(self, group: Any, above: list[Any]) -> Iterator[tuple[str, list[Any]]]:
        """Each job's name, and its settings followed by those of all that enclose it."""
        jobs = [*mapping_at(group, "commands").items(), *((at(x, "name"), x) for x in list_at(group, "jobs"))]
        for name, job in jobs:
            yield name, [job, *above]
            yield from self._jobs(at(job, "group"), [job, *above])

    def state(self) -> Wire | None:
        files = [SettingsFile(self.repository, name) for name in (self._file(), self._file("-local")) if name]
        sections = [at(file.data, "pre-commit") for file in files]
        jobs = [each for section in sections for each in self._jobs(section, sections)]
        states = []
        for name, layers in jobs:
            if state := script_state(text_at(layers[0], "run"), "lefthook"):
                layers = [*layers, *(other[0] for same, other in jobs if name and same == name)]
                states.append(
                    self._narrowed(layers) or state._replace(fix=None if state.fix == INIT else state.fix)
                )
        if states and not self._is_installed():
            return Wire(False, "lefthook is not installed, and its git hook then lets every commit pass")
        return _unless_switched_off("LEFTHOOK", max(states, key=lambda state: state.wired, default=None))

    def _is_installed(self) -> bool:
        """Or about to be. Its git hook tries PATH, the program that wrote it, and then package managers."""
        writer = re.search(r"elif (\S+/lefthook\S*) -h", self.hook.scripts[0])
        paths = [
            "node_modules/.bin/lefthook",
            *filter(None, [writer and writer[1], os.environ.get("LEFTHOOK_BIN")]),
        ]
        return not writer or bool(shutil.which("lefthook")) or any(map(self.hook.is_executable, paths))

    def _narrowed(self, layers: list[Any]) -> Wire | None:
        def matches(path: str, patterns: list[str]) -> bool:
            return fnmatch.fnmatch(path, list(map(str, patterns)), flags=fnmatch.BRACE | fnmatch.DOTMATCH)

        def is_checked(path: str) -> bool:
            return all(
                matches(path, list_at(each, "glob") or ["*"])
                and not matches(path, list_at(each, "exclude"))
                and path.startswith(text_at(each, "root").removeprefix("./"))
                for each in layers
            )

        if any(text_at(each, "skip") == "true" for each in layers):
            return Wire(False, "lefthook is told to `skip` it")
        missed = self.hook.coverage.left_out(is_checked)
        return (
            Wire(False, f"lefthook's `glob`, `exclude` or `root` leaves out {', '.join(missed)}")
            if missed
            else None
        )

    def install_command(self) -> str:
        is_from_npm = not shutil.which("lefthook") and self.repository.disk.exists("package.json")
        return "npx " * is_from_npm + "lefthook install"

    def offer(self, origin: Origin | None) -> Offer:
        if self.state():
            return Offer()
        file = SettingsFile(self.repository, self._file() or "lefthook.yml")
        runs = {NAME: _CHECK, _REMIND_ID: _REMIND}
        if list_at(file.data, "pre-commit", "jobs"):
            file.add(["pre-commit", "jobs"], [{"name": name, "run": run} for name, run in runs.items()])
        else:
            file.add(["pre-commit", "commands"], {name: {"run": run} for name, run in runs.items()})
        return Offer(file.changes(), _ON_PATH)


class PreCommit:
    name = "pre-commit"
    command: str | None = r"\S+ -m ?pre_commit\b|pre-commit run\b"
    _IDS = (NAME, "learning-lint-fix")
    _NARROW_IDS = ("learning-filename", "learning-frontmatter", "learning-secrets")

    def __init__(self, hook: CommitHook) -> None:
        self.hook, self.repository = hook, hook.repository

    def _place(self) -> tuple[str, tuple[str, ...]]:
        """The file that it reads, and the keys that lead to its settings there."""
        return self._named_file() or _YAML_FILE, ()

    def _named_file(self) -> str | None:
        """The one that was given when its git hook was installed."""
        named = re.search(r"""hook-impl.*--config[= ]["']?([^\s"')]+)""", "\n".join(self.hook.scripts))
        return named[1] if named and named[1] != _YAML_FILE else None

    def is_configured(self) -> bool:
        return self.repository.disk.exists(self._place()[0])

    def _read(self) -> tuple[SettingsFile, Any]:
        name, keys = self._place()
        file = SettingsFile(self.repository, name)
        return file, at(file.data, *keys)

    def _our_hooks(self, settings: Any) -> dict[tuple[str | int, ...], Any]:
        """Those that run at commit time, by the keys that lead to each."""

        def is_ours(hook: Any) -> bool:
            entry = text_at(hook, "entry")
            # Our manifest sets its hooks' stages, so the file's default reaches only a local hook.
            stages = list_at(hook, "stages") or list_at(settings if entry else None, "default_stages")
            return bool(calls(entry) if entry else at(hook, "id") in (*self._IDS, *self._NARROW_IDS)) and (
                not stages or "pre-commit" in stages or "commit" in stages
            )

        return {
            (*self._place()[1], "repos", first, "hooks", second): hook
            for first, repo in enumerate(list_at(settings, "repos"))
            for second, hook in enumerate(list_at(repo, "hooks"))
            if is_ours(hook)
        }

    def _matches(self, pattern: Any, path: str) -> bool:
        if isinstance(pattern, dict):  # prek's own form
            globs = list(map(str, list_at(pattern, "glob")))
            return glob.globmatch(
                path, globs, flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
            )
        try:
            return bool(re.search(str(pattern), path))
        except re.error as error:
            raise Refused(f"{self._place()[0]} has a pattern that cannot be read: {error}") from None

    def _passes(self, filters: Any, path: str) -> bool:
        files = at(filters, "files") or (
            HOOK_PATTERN if at(filters, "id") and not at(filters, "entry") else ""
        )
        every, some = list_at(filters, "types"), list_at(filters, "types_or") or ["file"]
        if not all(map(_TYPES.count, every)) or not any(map(_TYPES.count, some)):
            return False
        if any(map(_TYPES.count, list_at(filters, "exclude_types"))):
            return False
        return self._matches(files, path) and not self._matches(at(filters, "exclude") or "^$", path)

    def state(self) -> Wire | None:
        file, settings = self._read()
        hooks = list(self._our_hooks(settings).values())
        if not hooks:
            return None
        if all(at(hook, "id") in os.environ.get("SKIP", "").split(",") for hook in hooks):
            return Wire(False, "SKIP names it", "unset SKIP")

        def is_checked(path: str) -> bool:
            return any(
                (text_at(hook, "always_run") == "true" and text_at(hook, "pass_filenames") == "false")
                or (self._passes(settings, path) and self._passes(hook, path))
                for hook in hooks
            )

        if missed := self.hook.coverage.left_out(is_checked):
            fix = INIT if any(map(self._wider_pattern, hooks)) else None
            return Wire(
                False, f"`files`, `exclude` or `types` in {file.name} leaves out {', '.join(missed)}", fix
            )
        ids = [text_at(hook, "id") for hook in hooks]
        only = f" (only {', '.join(ids)})" if set(ids) < set(self._NARROW_IDS) else ""
        is_system = all(text_at(hook, "entry").startswith(NAME) for hook in hooks)
        return (is_system and not_on_path()) or Wire(True, f"through {self.name}{only}")

    def _wider_pattern(self, hook: Any) -> str | None:
        pattern = at(hook, "files") or ("" if at(hook, "entry") else HOOK_PATTERN)
        if not isinstance(pattern, str) or "\n" in pattern:
            return None
        missed = self.hook.coverage.left_out(lambda path: self._matches(pattern, path))
        return _with_folders(pattern, missed) if missed else None

    def _installs_at_commit(self, settings: Any) -> bool:
        return "pre-commit" in (list_at(settings, "default_install_hook_types") or ["pre-commit"])

    def install_command(self) -> str:
        option = "" if self._installs_at_commit(self._read()[1]) else " --hook-type pre-commit"
        return (
            f"pipx install {self.name} && " * (not shutil.which(self.name)) + f"{self.name} install{option}"
        )

    def offer(self, origin: Origin | None) -> Offer:
        (file, settings), above = self._read(), self._place()[1]
        hooks = self._our_hooks(settings)
        for keys, hook in hooks.items():
            if wider := self._wider_pattern(hook):
                file.add([*keys, "files"], wider)
        if not hooks:
            file.add([*above, "repos"], [self._entry(origin)])
            file.explain(HOOK_PATTERN.partition("\\")[0], _ABOUT_THE_PATTERN)
            if not self._installs_at_commit(settings):
                file.add([*above, "default_install_hook_types"], ("pre-commit",))
        is_private = origin and os.path.isabs(origin.url)
        remark = _ONLY_HERE if is_private else "" if origin else _ON_PATH
        return Offer(file.changes(), "" if hooks else remark)

    def _entry(self, origin: Origin | None) -> dict[str, Any]:
        missed = self.hook.coverage.left_out(lambda path: re.search(HOOK_PATTERN, path))
        files = {"files": _with_folders(HOOK_PATTERN, missed)} if missed or not origin else {}
        if origin:
            hooks = [{"id": NAME, **files}, {"id": _REMIND_ID}]
            return {"repo": origin.url, "rev": origin.revision, "hooks": hooks}
        # With no URL to install from, the hooks run the command on PATH.
        local = {"language": "system", "verbose": True, "stages": ("pre-commit",)}
        check = {"id": NAME, "name": NAME, "entry": f"{NAME} check", **local, "require_serial": True, **files}
        remind = {"id": _REMIND_ID, "name": _REMIND_ID, "entry": _REMIND, **local, "pass_filenames": False}
        return {"repo": "local", "hooks": [check, remind]}


def _with_folders(pattern: str, folders: list[str]) -> str:
    escaped = (re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", folder) for folder in folders)
    return "|".join([pattern, *("^" if folder == r"\." else f"^{folder}/" for folder in escaped)])


class Prek(PreCommit):
    name = "prek"
    command: str | None = r'(?:\$PREK|prek(?:\.exe)?)"?(?: run\b| hook-impl| *$)'
    # It reads only the first of these that is there.
    _PLACES = (
        ("prek.toml", ()),
        (_YAML_FILE, ()),
        (".pre-commit-config.yml", ()),
        ("pyproject.toml", ("tool", "prek")),
        ("Cargo.toml", ("package", "metadata", "prek")),
        ("Cargo.toml", ("workspace", "metadata", "prek")),
    )

    def _place(self) -> tuple[str, tuple[str, ...]]:
        for name, keys in () if self._named_file() else self._PLACES:
            if self.repository.disk.exists(name) and (
                not keys or f"[{'.'.join(keys)}" in self.hook.text(name)
            ):
                return name, keys
        return super()._place()

    def is_configured(self) -> bool:
        return self._place() != super()._place()
