"""pre-commit and prek: whether their configuration would check a commit, and adding our hooks to it."""

import os
import re
import shutil
from typing import Any, NamedTuple

from wcmatch import glob

from learning_hooks.core.errors import Refused
from learning_hooks.core.locations import HOOK_PATTERN
from learning_hooks.setup.hook_manager import NEEDS_PATH, REMIND_COMMAND, REMIND_ID, HookManager
from learning_hooks.setup.origin import Origin, not_on_path
from learning_hooks.setup.settings import Keys, list_at, text_at, value_at
from learning_hooks.setup.settings_file import SettingsFile
from learning_hooks.setup.shell import find_calls
from learning_hooks.setup.wiring import INIT, NAME, Offer, Wire

_YAML_FILE = ".pre-commit-config.yaml"
_FULL_IDS = {NAME, "learning-lint-fix"}
_NARROW_IDS = {"learning-filename", "learning-frontmatter", "learning-secrets"}
_LEARNING_TYPES = {"file", "text", "markdown", "non-executable"}  # what pre-commit takes a learning for
_ABOUT_THE_PATTERN = (
    "Learnings folders, misspellings of them (scanned for secrets), and agents' instruction files."
)
_ONLY_HERE = "Its `repo` is a folder of this machine. Before you share it, put a URL there."


class _Place(NamedTuple):
    """A file, and the keys that lead to the manager's settings in it."""

    path: str
    keys: tuple[str, ...] = ()


# prek reads only the first of these that is there.
_PREK_PLACES = (
    _Place("prek.toml"),
    _Place(_YAML_FILE),
    _Place(".pre-commit-config.yml"),
    _Place("pyproject.toml", ("tool", "prek")),
    _Place("Cargo.toml", ("package", "metadata", "prek")),
    _Place("Cargo.toml", ("workspace", "metadata", "prek")),
)


class PreCommit(HookManager):
    name = "pre-commit"
    call_pattern = r"\S+ -m ?pre_commit\b|pre-commit run\b"

    def is_configured(self) -> bool:
        return self.repository.disk.exists(self._find_place().path)

    def state(self) -> Wire | None:
        file, settings = self._read_settings()
        hooks = [hook for _, hook in _find_our_hooks(settings)]
        if not hooks:
            return None
        ids = [text_at(hook, "id") for hook in hooks]
        skipped_ids = os.environ.get("SKIP", "").split(",")
        if all(hook_id and hook_id in skipped_ids for hook_id in ids):
            return Wire.broken("SKIP names it", "unset SKIP")

        missed = self.git_hook.coverage.left_out(lambda path: self._is_checked(settings, hooks, path))
        if missed:
            detail = f"`files`, `exclude` or `types` in {file.name} leaves out {', '.join(missed)}"
            if any(self._widen_pattern(hook) for hook in hooks):
                return Wire.broken(detail, INIT)
            return Wire.broken(detail)

        if all(text_at(hook, "entry").startswith(NAME) for hook in hooks):
            missing_command = not_on_path()
            if missing_command:
                return missing_command
        if set(ids) < _NARROW_IDS:
            return Wire.working(f"through {self.name} (only {', '.join(ids)})")
        return Wire.working(f"through {self.name}")

    def install_command(self) -> str:
        _, settings = self._read_settings()
        command = f"{self.name} install"
        if not _installs_at_commit(settings):
            command += " --hook-type pre-commit"
        if not shutil.which(self.name):
            command = f"pipx install {self.name} && {command}"
        return command

    def offer(self, origin: Origin | None) -> Offer:
        file, settings = self._read_settings()
        outer_keys = self._find_place().keys
        our_hooks = _find_our_hooks(settings)
        if our_hooks:
            for keys, hook in our_hooks:
                wider_pattern = self._widen_pattern(hook)
                if wider_pattern:
                    file.replace_ours([*outer_keys, *keys, "files"], wider_pattern)
            return Offer(file.changes())

        file.add([*outer_keys, "repos"], [self._make_entry(origin)])
        if self._needs_pattern(origin):
            file.explain(HOOK_PATTERN.partition("\\")[0], _ABOUT_THE_PATTERN)
        if not _installs_at_commit(settings):
            file.add([*outer_keys, "default_install_hook_types"], ("pre-commit",))
        if origin is None:
            return Offer(file.changes(), NEEDS_PATH)
        if os.path.isabs(origin.url):
            return Offer(file.changes(), _ONLY_HERE)
        return Offer(file.changes())

    def _find_place(self) -> _Place:
        return _Place(self._find_installed_config() or _YAML_FILE)

    def _find_installed_config(self) -> str | None:
        """Find the file that was named when the git hook was installed, if it is not the usual one."""
        named = re.search(r"""hook-impl.*--config[= ]["']?([^\s"')]+)""", "\n".join(self.git_hook.scripts))
        if named and named[1] != _YAML_FILE:
            return named[1]
        return None

    def _read_settings(self) -> tuple[SettingsFile, Any]:
        place = self._find_place()
        file = SettingsFile(self.repository, place.path)
        return file, value_at(file.data, *place.keys)

    def _is_checked(self, settings: Any, hooks: list[Any], path: str) -> bool:
        for hook in hooks:
            if text_at(hook, "always_run") == "true" and text_at(hook, "pass_filenames") == "false":
                return True
            if self._passes_filters(settings, path) and self._passes_filters(hook, path):
                return True
        return False

    def _passes_filters(self, filters: Any, path: str) -> bool:
        """`filters` is a hook, or the settings of the whole file."""
        required_types = {str(name) for name in list_at(filters, "types")}
        possible_types = {str(name) for name in list_at(filters, "types_or") or ["file"]}
        excluded_types = {str(name) for name in list_at(filters, "exclude_types")}
        if not required_types <= _LEARNING_TYPES or not possible_types & _LEARNING_TYPES:
            return False
        if excluded_types & _LEARNING_TYPES:
            return False
        if self._matches(value_at(filters, "exclude") or "^$", path):
            return False
        return self._matches(_files_pattern(filters), path)

    def _matches(self, pattern: Any, path: str) -> bool:
        if isinstance(pattern, dict):  # prek's own form
            globs = [str(text) for text in list_at(pattern, "glob")]
            flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
            return glob.globmatch(path, globs, flags=flags)
        try:
            return bool(re.search(str(pattern), path))
        except re.error as error:
            raise Refused(f"{self._find_place().path} has a pattern that cannot be read: {error}") from None

    def _widen_pattern(self, hook: Any) -> str | None:
        """Return the hook's `files` with the folders that it misses, or None if that cannot help."""
        pattern = _files_pattern(hook)
        if not isinstance(pattern, str) or "\n" in pattern:
            return None
        missed = self.git_hook.coverage.left_out(lambda path: self._matches(pattern, path))
        if not missed:
            return None
        return _add_folders(pattern, missed)

    def _folders_outside_our_pattern(self) -> list[str]:
        return self.git_hook.coverage.left_out(lambda path: re.search(HOOK_PATTERN, path))

    def _needs_pattern(self, origin: Origin | None) -> bool:
        """A hook that comes from our manifest has that pattern, unless it needs a wider one."""
        return origin is None or bool(self._folders_outside_our_pattern())

    def _make_entry(self, origin: Origin | None) -> dict[str, Any]:
        files = {}
        if self._needs_pattern(origin):
            files["files"] = _add_folders(HOOK_PATTERN, self._folders_outside_our_pattern())
        if origin:
            hooks = [{"id": NAME, **files}, {"id": REMIND_ID}]
            return {"repo": origin.url, "rev": origin.revision, "hooks": hooks}
        # With no URL to install from, the hooks run the command on PATH.
        local = {"language": "system", "verbose": True, "stages": ("pre-commit",)}
        check = {"id": NAME, "name": NAME, "entry": f"{NAME} check", **local, "require_serial": True, **files}
        remind = {
            "id": REMIND_ID,
            "name": REMIND_ID,
            "entry": REMIND_COMMAND,
            **local,
            "pass_filenames": False,
        }
        return {"repo": "local", "hooks": [check, remind]}


class Prek(PreCommit):
    name = "prek"
    call_pattern = r'(?:\$PREK|prek(?:\.exe)?)"?(?: run\b| hook-impl| *$)'

    def is_configured(self) -> bool:
        """Only a file that pre-commit would not read shows that the team uses prek."""
        return self._find_place() != super()._find_place()

    def _find_place(self) -> _Place:
        if not self._find_installed_config():
            for place in _PREK_PLACES:
                if self._has_settings(place):
                    return place
        return super()._find_place()

    def _has_settings(self, place: _Place) -> bool:
        if not place.keys:
            return self.repository.disk.exists(place.path)
        return f"[{'.'.join(place.keys)}" in self.git_hook.read_without_comments(place.path)


def _find_our_hooks(settings: Any) -> list[tuple[Keys, Any]]:
    """Find the hooks that run our checks at commit time, each with the keys that lead to it."""
    our_hooks: list[tuple[Keys, Any]] = []
    for repo_index, repo in enumerate(list_at(settings, "repos")):
        for hook_index, hook in enumerate(list_at(repo, "hooks")):
            if _checks_at_commit(hook, settings):
                our_hooks.append((("repos", repo_index, "hooks", hook_index), hook))
    return our_hooks


def _checks_at_commit(hook: Any, settings: Any) -> bool:
    entry = text_at(hook, "entry")
    stages = list_at(hook, "stages")
    if entry:
        is_ours = bool(find_calls(entry))
        # Our manifest sets its hooks' stages, so the file's default reaches only a local hook.
        stages = stages or list_at(settings, "default_stages")
    else:
        is_ours = text_at(hook, "id") in _FULL_IDS | _NARROW_IDS
    return is_ours and (not stages or "pre-commit" in stages or "commit" in stages)


def _files_pattern(filters: Any) -> Any:
    """A hook with no `entry` comes from our manifest, and has its pattern unless it names another."""
    if value_at(filters, "files"):
        return value_at(filters, "files")
    if value_at(filters, "id") and not value_at(filters, "entry"):
        return HOOK_PATTERN
    return ""


def _installs_at_commit(settings: Any) -> bool:
    return "pre-commit" in (list_at(settings, "default_install_hook_types") or ["pre-commit"])


def _add_folders(pattern: str, folders: list[str]) -> str:
    alternatives = [pattern]
    for folder in folders:
        if folder == ".":
            alternatives.append("^")
        else:
            # `re.escape` would escape hyphens and spaces too, which only makes the pattern harder to read.
            escaped = re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", folder)
            alternatives.append(f"^{escaped}/")
    return "|".join(alternatives)
