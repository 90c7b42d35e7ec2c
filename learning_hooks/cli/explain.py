"""`learning-lint explain`."""

import click

from learning_hooks.check.rule_pages import explanation, rule_list, rules_page
from learning_hooks.check.rules.catalog import all_rules, rule_and_group_names
from learning_hooks.cli import terminal
from learning_hooks.core.errors import CannotRun, describe_unknown
from learning_hooks.core.safe_text import to_json

_JSON_KEYS = ("name", "group", "severity", "summary", "why", "bad", "good")


@click.command()
@click.argument(
    "name",
    metavar="[RULE]",
    required=False,
    type=str.lower,
    shell_complete=lambda _, __, typed: [name for name in rule_and_group_names() if name.startswith(typed)],
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "markdown"]),
    default="text",
    help="markdown is the whole rules page.",
)
def explain(name: str | None, form: str) -> None:
    """Say what a rule or group checks and why, or list the rules."""
    rules = [rule for rule in all_rules() if name in (None, rule.name, rule.group)]
    if not rules:
        raise CannotRun(describe_unknown("rule", name or "", rule_and_group_names()))
    if form == "json":
        described = []
        for rule in rules:
            described.append({key: getattr(rule, key) for key in _JSON_KEYS})
        terminal.write(to_json({"rules": described}))
    elif form == "markdown":
        terminal.write(rules_page())
    elif name:
        terminal.write("\n\n".join(map(explanation, rules)))
    else:
        terminal.write(rule_list())
