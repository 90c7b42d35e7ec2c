"""Every rule, and which of them a run applies at what severity."""

from collections.abc import Iterable

# Importing a module of rules registers them. A new one is listed here.
from learning_hooks.check.rules import body, fields, leaks, name, promotion, suppressions, syntax, triggers  # noqa: F401
from learning_hooks.check.rules.rule import RULES, Rule
from learning_hooks.core.config import SEVERITIES, Config
from learning_hooks.core.errors import CannotRun, describe_unknown
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import SCAN_ONLY, Preset

GROUPS = ("name", "frontmatter", "body", "secrets", "privacy", "promotion")


def all_rules() -> list[Rule]:
    return sorted(RULES.values(), key=lambda rule: (GROUPS.index(rule.group), rule.severity))


def rule_and_group_names() -> list[str]:
    return [*GROUPS, *RULES]


class Selection:
    """The rules that are on for each file.

    A rule's own name beats its group's. The command line beats the configuration, which beats the preset.
    """

    def __init__(self, config: Config, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> None:
        self._config = config
        self._select = set(select)
        self._ignore = set(ignore)
        self._refuse_bad_choice()
        self._by_preset_and_folder: dict[tuple[str, str], dict[str, str]] = {}
        # A change may not turn off its own scan, so the configuration from before it has a say too.
        self._other_selections = [
            Selection(other._replace(rule_lines=()), select, ignore) for other in config.also_scanning
        ]

    def _refuse_bad_choice(self) -> None:
        known = rule_and_group_names()
        for word, line in self._config.rule_lines:
            if word not in known:
                raise CannotRun(f"{line}: {describe_unknown('rule or group', word, known)}")
        for word in sorted(self._select | self._ignore):
            if word not in known:
                raise CannotRun(describe_unknown("rule or group", word, known))
        if self._select and self._select <= self._ignore:
            raise CannotRun("--ignore takes away all that --select names, so nothing would be checked")

    def describe_flags(self) -> str:
        """Return a text that is the same for two runs exactly if their --select and --ignore are."""
        return repr((sorted(self._select), sorted(self._ignore)))

    def severities(self, location: Location) -> dict[str, str]:
        """Return the severity of each rule that is on for the file, by the rule's name."""
        key = (location.preset.name, location.folder)
        if key not in self._by_preset_and_folder:
            self._by_preset_and_folder[key] = self._choose_severities(location)
        severities = self._by_preset_and_folder[key]
        for other in self._other_selections:
            severities = dict(severities)
            for rule, severity in other._severities_about_secrets(location.path).items():
                severities[rule] = max(severity, severities.get(rule, "off"), key=SEVERITIES.index)
        return severities

    def _severities_about_secrets(self, path: str) -> dict[str, str]:
        if self._config.excludes(path):
            return {}
        severities = self.severities(self._config.locate(path) or Location(path, "", SCAN_ONLY))
        return {rule: severity for rule, severity in severities.items() if RULES[rule].group == "secrets"}

    def _choose_severities(self, location: Location) -> dict[str, str]:
        settings = [dict(self._config.rules), dict(self._config.folder_rules(location).rules)]
        severities = {}
        for rule in RULES.values():
            severity = self._apply_flags(rule, _apply_settings(rule, location.preset, settings))
            if severity != "off":
                severities[rule.name] = severity
        return severities

    def _apply_flags(self, rule: Rule, configured: str) -> str:
        """Return the rule's severity once --select and --ignore have had their say."""
        if rule is syntax.UNREADABLE:
            return "error"  # A file that was not read must never pass.
        if rule.name in self._ignore:
            return "off"
        if rule.name in self._select:
            return rule.severity if configured == "off" else configured
        if rule.group in self._ignore or (self._select and rule.group not in self._select):
            return "off"
        return configured


def _apply_settings(rule: Rule, preset: Preset, settings: list[dict[str, str]]) -> str:
    """Return the rule's severity in the preset, as each of the `rules` settings in turn changes it."""
    severity = preset.severity(rule.name, rule.group, rule.severity)
    is_on_in_preset = severity != "off"
    for setting in settings:
        if rule.name in setting:
            severity = setting[rule.name]
        elif rule.group in setting and is_on_in_preset:  # A group's name turns no rule on.
            severity = setting[rule.group]
    return severity
