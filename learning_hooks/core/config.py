"""The settings of `.learning-lint.yaml`. `config_file` reads them."""

from collections.abc import Iterable, Iterator

from learning_hooks.core.globs import selects
from learning_hooks.core.light_typing import NamedTuple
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
        """The one answer to "is this a learning?": its location in the innermost folder that holds it.

        A file that is only scanned for secrets has a location too, whose `is_learning` is false.
        """
        location = self._in_thoughts(path)
        for folder, preset in self.folders:
            if not folder or path.startswith(f"{folder}/"):
                if location and folder == location.folder and "thoughts/" in folder:
                    location = location._replace(preset=preset)
                elif location is None or len(folder) >= len(location.folder):
                    location = Location(path, folder, preset)
        if location is None and self.personal_folder and path.startswith(f"{self.personal_folder[0]}/"):
            return Location(path, self.personal_folder[0], THOUGHTS, self.personal_folder[1])
        return location or near_miss_location(path) or self._scanned_anyway(path)

    def _in_thoughts(self, path: str) -> Location | None:
        above = "thoughts/" if self.root_is_thoughts else ""
        location = thoughts_location(above + path)
        return location and location._replace(path=path, folder=location.folder.removeprefix(above))

    def _scanned_anyway(self, path: str) -> Location | None:
        found = [each for other in self.also_scanning for each in other.locations([path])]
        return Location(path, found[0].folder, SCAN_ONLY) if found else None

    def folder_rules(self, location: Location) -> FolderRules:
        if self.own_rules and (own := dict(self.own_rules).get(location.folder)):
            return own
        return FolderRules(self.schema, self.headings) if location.user else _NO_RULES

    def listed_folders(self) -> list[str]:
        """Those besides `thoughts/*/learnings`."""
        return [folder for folder, _ in (*self.folders, *filter(None, [self.personal_folder]))]

    def excludes(self, path: str) -> bool:
        return selects(self.exclude, path)

    def unless_excluded(self, location: Location) -> Location | None:
        return (
            self._scanned_anyway(location.path) if self.exclude and self.excludes(location.path) else location
        )

    def locations(self, paths: Iterable[str]) -> list[Location]:
        """Those of `paths` that have a location and are not excluded."""
        return list(filter(None, map(self.unless_excluded, self.located(paths))))

    def located(self, paths: Iterable[str]) -> Iterator[Location]:
        """Those of `paths` that have a location, excluded or not."""
        by_folder: dict[str, Location | None] = {}
        by_file = any(other.exclude for other in self.also_scanning)
        for path in paths:
            folder = path.rpartition("/")[0]
            if folder not in by_folder or by_file:
                by_folder[folder] = self.locate(path)
            if sibling := by_folder[folder]:
                yield Location(path, *sibling[1:])

    def describe_folders(self) -> str:
        return ", ".join(["thoughts/*/learnings", *(folder or "." for folder in self.listed_folders())])
