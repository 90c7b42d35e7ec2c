"""The settings of `.learning-lint.yaml`. `config_file` reads them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from learning_hooks.core.globs import selects
from learning_hooks.core.locations import Location, near_miss_location, thoughts_location
from learning_hooks.core.schema import CATEGORIES, SCAN_ONLY, THOUGHTS, Preset

USER_CONFIG_FILE = "~/.agentic-learnings.json"
SEVERITIES = ("off", "warning", "error")
_LOOK_FOR = ("corrections", "fixes", "workarounds", "conventions", "decisions", "procedures")
AGENT_NAMES = ("claude", "codex", "cursor", "copilot", "gemini")


class FolderRules(NamedTuple):
    """What a team asks of one folder, beyond its preset."""

    schema: str | None = None  # the path of a JSON Schema for the frontmatter
    headings: tuple[str, ...] = ()
    rules: tuple[tuple[str, str], ...] = ()


_NO_RULES = FolderRules()


class Config(NamedTuple):
    folders: tuple[tuple[str, Preset], ...] = ()
    exclude: tuple[str, ...] = ()
    categories: tuple[str, ...] = CATEGORIES
    rules: tuple[tuple[str, str], ...] = ()  # rule or group, and severity
    rule_lines: tuple[tuple[str, str], ...] = ()  # each name under any `rules`, with its file and line
    schema: str | None = None  # for thoughts/*/learnings
    headings: tuple[str, ...] = ()  # likewise
    own_rules: tuple[tuple[str, FolderRules], ...] = ()  # by configured folder
    promotion_agents: tuple[str, ...] = ()  # none: those whose files the repository has
    promotion_target: tuple[str, ...] = ()
    promotion_max_lines: int | None = None  # None: each agent's own budget
    agent_min_messages: int = 10
    agent_on_prompt: bool = True
    distill_look_for: tuple[str, ...] = _LOOK_FOR
    distill_ignore: tuple[str, ...] = ("typos", "one-off-fixes", "outages")
    personal_folder: tuple[str, str] | None = None  # from the user's own configuration: folder and user
    root_is_thoughts: bool = False  # as in a submodule of that name
    # Other configurations with a say in what is scanned for secrets, such as one that a change replaces.
    also_scanning: tuple["Config", ...] = ()

    def reads_local_secrets(self) -> bool:
        """Tell whether `local-secret` is on anywhere. If not, no `.env` file is opened."""
        rules = dict(self.rules)
        if rules.get("local-secret", rules.get("secrets")) != "off":
            return True
        for _, folder in self.own_rules:
            folder_rules = dict(folder.rules)
            if folder_rules.get("local-secret", folder_rules.get("secrets", "off")) != "off":
                return True
        return any(other.reads_local_secrets() for other in self.also_scanning)

    def locate(self, path: str) -> Location | None:
        """Return the location of `path` in the innermost learnings folder that holds it, if one does.

        This is the one answer to "is this a learning?". A file that is only scanned for secrets has a
        location too, whose `is_learning` is false.
        """
        location = self._locate_in_thoughts(path)
        for folder, preset in self.folders:
            if folder and not path.startswith(f"{folder}/"):
                continue
            if location and folder == location.folder and "thoughts/" in folder:
                location = location._replace(preset=preset)  # it keeps its user
            elif location is None or len(folder) >= len(location.folder):
                location = Location(path, folder, preset)
        if location:
            return location
        if self.personal_folder:
            folder, user = self.personal_folder
            if path.startswith(f"{folder}/"):
                return Location(path, folder, THOUGHTS, user)
        return near_miss_location(path) or self._locate_for_scan(path)

    def _locate_in_thoughts(self, path: str) -> Location | None:
        above = "thoughts/" if self.root_is_thoughts else ""
        location = thoughts_location(above + path)
        if location is None:
            return None
        return location._replace(path=path, folder=location.folder.removeprefix(above))

    def _locate_for_scan(self, path: str) -> Location | None:
        """Return a location that is only scanned for secrets, if one of `also_scanning` takes in `path`."""
        for other in self.also_scanning:
            locations = other.locations([path])
            if locations:
                return Location(path, locations[0].folder, SCAN_ONLY)
        return None

    def folder_rules(self, location: Location) -> FolderRules:
        """Return what the team asks of the folder that holds `location`."""
        for folder, rules in self.own_rules:
            if folder == location.folder:
                return rules
        if location.user:
            return FolderRules(self.schema, self.headings)
        return _NO_RULES

    def listed_folders(self) -> list[str]:
        """Return the learnings folders besides `thoughts/*/learnings`."""
        folders = [folder for folder, _preset in self.folders]
        if self.personal_folder:
            folders.append(self.personal_folder[0])
        return folders

    def excludes(self, path: str) -> bool:
        return selects(self.exclude, path)

    def unless_excluded(self, location: Location) -> Location | None:
        """Return `location`, unless it is excluded. Even then, `also_scanning` may keep it for the scan."""
        if self.exclude and self.excludes(location.path):
            return self._locate_for_scan(location.path)
        return location

    def locations(self, paths: Iterable[str]) -> list[Location]:
        """Return the location of each path that has one and is not excluded."""
        locations = map(self.unless_excluded, self.locate_all(paths))
        return [location for location in locations if location]

    def locate_all(self, paths: Iterable[str]) -> Iterator[Location]:
        """Yield the location of each path that has one, excluded or not."""
        # The files of a folder are all located alike, unless another configuration excludes some of them.
        siblings_may_differ = any(other.exclude for other in self.also_scanning)
        by_folder: dict[str, Location | None] = {}
        for path in paths:
            folder = path.rpartition("/")[0]
            if folder not in by_folder or siblings_may_differ:
                by_folder[folder] = self.locate(path)
            sibling = by_folder[folder]
            if sibling:
                yield Location(path, sibling.folder, sibling.preset, sibling.user)

    def describe_folders(self) -> str:
        """Name the learnings folders for a message."""
        listed = [folder or "." for folder in self.listed_folders()]
        return ", ".join(["thoughts/*/learnings", *listed])
