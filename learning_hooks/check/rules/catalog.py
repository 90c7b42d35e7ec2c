"""Every rule, and which of them a run applies at what severity."""

from collections.abc import Iterable

# Importing a module of rules registers them. A new one is listed here.
from learning_hooks.check.rules import body, fields, leaks, name, promotion, suppressions, syntax, triggers  # noqa: F401
from learning_hooks.check.rules.rule import RULES, Rule
from learning_hooks.core.config import SEVERITIES, Config
from learning_hooks.core.errors import CannotRun, unknown
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import SCAN_ONLY

GROUPS = ("name", "frontmatter", "body", "secrets", "privacy", "promotion")


def all_rules() -> list[Rule]:
    return sorted(RULES.values(), key=lambda rule: (GROUPS.index(rule.group), rule.severity))


def rule_and_group_names() -> list[str]:
    return [*GROUPS, *RULES]


class Selection:
    """A rule's own name beats its group's; the command line beats the config, which beats the preset."""

    def __init__(self, config: Config, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> None:
        self._config = config
        self._select, self._ignore = set(select), set(ignore)
        self.choice = sorted(self._select), sorted(self._ignore)
        self._known: dict[tuple[str, str], dict[str, str]] = {}
        for word, line in config.rule_lines:
            if word not in rule_and_group_names():
                raise CannotRun(f"{line}: {unknown('rule or group', word, rule_and_group_names())}")
        for word in sorted((self._select | self._ignore).difference(rule_and_group_names())):
            raise CannotRun(unknown("rule or group", word, rule_and_group_names()))
        if self._select and self._select <= self._ignore:
            raise CannotRun("--ignore takes away all that --select names, so nothing would be checked")
        self._others = [
            Selection(other._replace(rule_lines=()), select, ignore) for other in config.also_scanning
        ]

    def severities(self, location: Location) -> dict[str, str]:
        """By the name of each rule that is on."""
        key = location.preset.name, location.folder
        if key not in self._known:
            chosen = ((rule.name, self._severity(rule, location)) for rule in RULES.values())
            self._known[key] = {rule: severity for rule, severity in chosen if severity != "off"}
        severities = self._known[key]
        for other in self._others:
            severities = severities | {
                rule: max(severity, severities.get(rule, "off"), key=SEVERITIES.index)
                for rule, severity in other._about_secrets(location.path).items()
            }
        return severities

    def _about_secrets(self, path: str) -> dict[str, str]:
        if self._config.excludes(path):
            return {}
        severities = self.severities(self._config.locate(path) or Location(path, "", SCAN_ONLY))
        return {rule: severity for rule, severity in severities.items() if RULES[rule].group == "secrets"}

    def _severity(self, rule: Rule, location: Location) -> str:
        if rule is syntax.UNREADABLE:
            return "error"  # a file that was not read must never pass
        if rule.name in self._ignore:
            return "off"
        severity = location.preset.severity(rule.name, rule.group, rule.severity)
        is_off_in_preset = severity == "off"
        for configured in map(dict, (self._config.rules, self._config.folder_rules(location).rules)):
            by_group = severity if is_off_in_preset else configured.get(rule.group, severity)
            severity = configured.get(rule.name, by_group)
        if rule.name in self._select:
            return rule.severity if severity == "off" else severity
        if rule.group in self._ignore or (self._select and rule.group not in self._select):
            return "off"
        return severity
