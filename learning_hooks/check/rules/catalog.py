"""Every rule, and which of them a run applies at what severity."""

from collections.abc import Iterable

# Importing a module of rules registers them. A new one is listed here.
from learning_hooks.check.rules import body, fields, leaks, name, promotion, suppressions, syntax  # noqa: F401
from learning_hooks.check.rules.rule import RULES, Rule
from learning_hooks.core.config import Config
from learning_hooks.core.errors import CannotRun, unknown
from learning_hooks.core.schema import Preset

GROUPS = ("name", "frontmatter", "body", "secrets", "privacy", "promotion")


def all_rules() -> list[Rule]:
    return sorted(RULES.values(), key=lambda rule: (GROUPS.index(rule.group), rule.severity))


def rule_and_group_names() -> list[str]:
    return [*GROUPS, *RULES]


class Selection:
    """A rule's own name beats its group's; the command line beats the config, which beats the preset."""

    def __init__(self, config: Config, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> None:
        self._configured = dict(config.rules)
        self._select, self._ignore = set(select), set(ignore)
        self._by_preset: dict[str, dict[str, str]] = {}
        for (word, _), line in zip(config.rules, config.rule_lines, strict=False):
            if word not in rule_and_group_names():
                raise CannotRun(f"{line}: {unknown('rule or group', word, rule_and_group_names())}")
        for word in sorted((self._select | self._ignore).difference(rule_and_group_names())):
            raise CannotRun(unknown("rule or group", word, rule_and_group_names()))

    def severities(self, preset: Preset) -> dict[str, str]:
        """By the name of each rule that is on."""
        if preset.name not in self._by_preset:
            chosen = ((rule.name, self._severity(rule, preset)) for rule in RULES.values())
            self._by_preset[preset.name] = {name: severity for name, severity in chosen if severity != "off"}
        return self._by_preset[preset.name]

    def _severity(self, rule: Rule, preset: Preset) -> str:
        if rule is syntax.UNREADABLE:
            return "error"  # a file that was not read must never pass
        if rule.name in self._ignore:
            return "off"
        by_preset = preset.severity(rule.name, rule.group, rule.severity)
        by_group = "off" if by_preset == "off" else self._configured.get(rule.group, by_preset)
        severity = self._configured.get(rule.name, by_group)
        if rule.name in self._select:
            return rule.severity if severity == "off" else severity
        if rule.group in self._ignore or (self._select and rule.group not in self._select):
            return "off"
        return severity
