"""The settings of `.learning-lint.yaml`. `config_file` reads them."""

from typing import NamedTuple

from learning_hooks.core.globs import selects
from learning_hooks.core.locations import Location, thoughts_location
from learning_hooks.core.schema import CATEGORIES, THOUGHTS, Preset

USER_CONFIG_FILE = "~/.agentic-learnings.json"
SEVERITIES = ("off", "warning", "error")


class Config(NamedTuple):
    folders: tuple[tuple[str, Preset], ...] = ()
    exclude: tuple[str, ...] = ()
    categories: tuple[str, ...] = CATEGORIES
    rules: tuple[tuple[str, str], ...] = ()  # rule or group, and severity
    rule_lines: tuple[str, ...] = ()  # the file and line of each of `rules`, for a message about its name
    promotion_target: str | None = None
    promotion_max_lines: int = 200
    agent_min_messages: int = 10
    distill_look_for: tuple[str, ...] | None = None  # None: the built-in list
    distill_ignore: tuple[str, ...] | None = None
    personal_folder: tuple[str, str] | None = None  # from the user's own configuration: folder and user

    def locate(self, path: str) -> Location | None:
        """The location of `path` in the innermost learnings folder that holds it."""
        location = thoughts_location(path) if "thoughts/" in path else None
        for folder, preset in self.folders:
            if not folder or path.startswith(f"{folder}/"):
                if location is None or len(folder) > len(location.folder):
                    location = Location(path, folder, preset)
                elif folder == location.folder:
                    location = location._replace(preset=preset)
        if location is None and self.personal_folder and path.startswith(f"{self.personal_folder[0]}/"):
            return Location(path, self.personal_folder[0], THOUGHTS, self.personal_folder[1])
        return location

    def listed_folders(self) -> list[str]:
        """Those besides `thoughts/*/learnings`."""
        return [folder for folder, _ in (*self.folders, *filter(None, [self.personal_folder]))]

    def excludes(self, path: str) -> bool:
        return selects(self.exclude, path)

    def locations(self, paths: list[str]) -> list[Location]:
        """Those of `paths` that lie in a learnings folder and are not excluded."""
        by_folder: dict[str, Location | None] = {}
        found = []
        for path in paths:
            folder = path.rpartition("/")[0]
            if folder not in by_folder:
                by_folder[folder] = self.locate(path)
            if (sibling := by_folder[folder]) and not self.excludes(path):
                found.append(Location(path, *sibling[1:]))
        return found

    def describe_folders(self) -> str:
        return ", ".join(["thoughts/*/learnings", *(folder or "." for folder in self.listed_folders())])
