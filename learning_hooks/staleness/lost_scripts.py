"""Scripts, targets and recipes that a text tells you to run, and that are no longer defined."""

import posixpath
from collections.abc import Iterable

from learning_hooks.repo.removals import Removal, Removals, Revision
from learning_hooks.staleness.scripts import Runner, Script, can_run, find_runner, list_script_names


def find_lost_scripts(scripts: set[Script], removals: Removals) -> dict[Script, Removal]:
    """Return the removal of each script that some file defined and that none defines now."""
    lost = {}
    for runner in Runner:
        own_scripts = [script for script in scripts if script.runner is runner]
        if own_scripts:
            lost.update(_ScriptFiles(runner, removals).find_lost(own_scripts))
    return lost


def list_dropped_script_names(removals: Removals) -> set[str]:
    """Return the names of the scripts that some commit took out of some file."""
    edits: list[tuple[Runner, Revision]] = []
    for path, revisions in removals.revisions.items():
        runner = find_runner(path)
        if runner:
            edits += [(runner, revision) for revision in revisions]
    blobs = [revision.before for _, revision in edits] + [revision.after for _, revision in edits]
    texts = removals.read_texts(blobs)
    dropped: set[str] = set()
    for runner, revision in edits:
        before = list_script_names(runner, texts.get(revision.before, "")) or set()
        dropped.update(before.difference(list_script_names(runner, texts.get(revision.after, "")) or ()))
    return dropped


class _ScriptFiles:
    """The files that define one runner's scripts, such as every package.json."""

    def __init__(self, runner: Runner, removals: Removals) -> None:
        self._runner = runner
        self._removals = removals
        self._paths = sorted(
            path for path in {*removals.files, *removals.revisions} if find_runner(path) is runner
        )
        self._names_by_blob: dict[str, set[str] | None] = {}

    def find_lost(self, scripts: list[Script]) -> dict[Script, Removal]:
        revisions = self._removals.revisions
        if revisions.keys().isdisjoint(self._paths):
            return {}
        self._load(self._removals.files.get(path, "") for path in self._paths)
        missing = [script for script in scripts if not self._is_defined_now(script)]
        if not missing:
            return {}
        self._load(revision.before for path in self._paths for revision in revisions.get(path, ()))
        lost = {}
        for script in missing:
            script_removals = self._list_removals(script)
            if script_removals and self._removals.is_complete:
                lost[script] = min(script_removals)
        return lost

    def _load(self, blobs: Iterable[str]) -> None:
        for blob, text in self._removals.read_texts(blobs).items():
            self._names_by_blob[blob] = list_script_names(self._runner, text)

    def _list_paths_for(self, script: Script) -> list[str]:
        """Return the files of the package that the command names, or all if it names none that we know."""
        if script.package:
            paths = [
                path for path in self._paths if posixpath.basename(posixpath.dirname(path)) == script.package
            ]
            if paths:
                return paths
        return self._paths

    def _is_defined_now(self, script: Script) -> bool:
        for path in self._list_paths_for(script):
            names = self._names_by_blob.get(self._removals.files.get(path, ""))
            if names and can_run(script.name, names):
                return True
        return False

    def _list_removals(self, script: Script) -> list[Removal]:
        script_removals = []
        for path in self._list_paths_for(script):
            now = self._removals.files.get(path)
            if now and self._names_by_blob.get(now) is None:
                continue  # the file is broken, so it may still mean to define the script
            for revision in self._removals.revisions.get(path, ()):
                if script.name in (self._names_by_blob.get(revision.before) or ()):
                    script_removals.append(Removal(revision.age, path))
                    break
        return script_removals
