import os

import pytest

from learning_hooks.check.rules.catalog import Selection, all_rules
from learning_hooks.core.config import Config
from learning_hooks.core.config_file import parse_config
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import COMPOUND, THOUGHTS
from tests.notes import PATH, SHARED, note


def lay_out(repo, rule, example):
    repo.write("schema.yaml", "properties: {severity: {enum: [low, high]}}")
    repo.write("AGENTS.md", "# Shop\n")
    settings = {"schema": "schema: schema.yaml", "missing-heading": "headings: [Problem, Solution]"}
    settings["private-host"] = "rules: {private-host: warning}"
    repo.write(".learning-lint.yaml", settings.get(rule.name, ""))
    if rule.shows == "name":
        for name in example.split("\n"):
            repo.write(f"{SHARED}/{name}", note())
    elif rule.shows == "instructions":
        repo.write(PATH, note())
        length = next((int(word) for word in example.split() if word.isdigit()), 1)
        repo.write("CLAUDE.md", f"{example}\n" * length)
    elif rule.shows == "file":
        repo.write(PATH, example.encode().replace(b"\\xe9", b"\xe9"))
    else:
        repo.write(PATH, note(front=example) if rule.shows == "frontmatter" else note(example))


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.name)
@pytest.mark.parametrize("kind", ["bad", "good"])
def test_each_rules_own_examples(repo, rule, kind):
    if rule.name == "case-collision" and repo.exists(".GIT"):
        pytest.skip("this file system cannot hold both names")
    if rule.name == "windows-name" and kind == "bad" and os.name == "nt":
        pytest.skip("Windows cannot hold the name")
    if rule.name == "local-secret":
        repo.write(".gitignore", ".env\n")
        repo.write(".env", f"DB_PASSWORD={rule.bad.split()[-1].rstrip('.')}\n")
    lay_out(repo, rule, getattr(rule, kind))
    reported = {(finding["rule"], finding["severity"]) for finding in repo.json("check")["findings"]}
    assert ((rule.name, rule.severity) in reported) == (kind == "bad")
    assert kind == "bad" or not any(severity == "error" for _, severity in reported)


@pytest.mark.parametrize(
    ("configured", "select", "ignore", "preset", "rule", "severity"),
    [
        ({"privacy": "error"}, [], [], THOUGHTS, "home-path", "error"),
        ({"privacy": "off", "home-path": "error"}, [], [], THOUGHTS, "home-path", "error"),
        ({"name": "error"}, [], [], COMPOUND, "invalid-name", None),
        ({"home-path": "off"}, ["home-path"], [], THOUGHTS, "home-path", "warning"),
        ({}, ["home-path"], ["privacy"], THOUGHTS, "home-path", "warning"),
        ({}, ["privacy"], ["home-path"], THOUGHTS, "home-path", None),
        ({"frontmatter": "off"}, ["secrets"], ["unreadable"], THOUGHTS, "unreadable", "error"),
    ],
)
def test_precedence(configured, select, ignore, preset, rule, severity):
    assert (
        Selection(Config(rules=tuple(configured.items())), select, ignore)
        .severities(Location("a.md", "", preset))
        .get(rule)
        == severity
    )


@pytest.mark.parametrize(
    ("select", "ignore", "expected"),
    [
        (["secrets"], [], {"credential": "error", "local-secret": "error"}),
        (["long-slug", "home-path"], ["home-path"], {"long-slug": "error"}),
        (["private-host"], [], {"private-host": "warning"}),
    ],
)
def test_select_leaves_on_only_what_it_names_at_the_configured_severity(select, ignore, expected):
    config = parse_config("rules: {long-slug: error}", "config")
    severities = Selection(config, select, ignore).severities(config.locate(PATH))
    assert severities == {"unreadable": "error", **expected}


def test_ignoring_a_group_turns_off_just_its_rules():
    location = Config().locate(PATH)
    usual, fewer = (Selection(Config(), ignore=ignore).severities(location) for ignore in ([], ["secrets"]))
    assert usual.keys() - fewer.keys() == {"credential", "local-secret"}


@pytest.mark.parametrize("flag", ["select", "ignore"])
def test_a_misspelt_rule_on_the_command_line_is_refused(flag):
    with pytest.raises(CannotRun, match="home-path"):
        Selection(Config(), **{flag: ["home-pth"]})


def test_a_folders_rules_beat_the_repositorys_and_hold_only_there():
    config = parse_config(
        "rules: {home-path: off}\nfolders: {a: {preset: plain, rules: {privacy: error}}, b: plain}", "config"
    )
    selection = Selection(config)
    assert selection.severities(config.locate("a/x.md"))["home-path"] == "error"
    assert "home-path" not in selection.severities(config.locate("b/x.md"))


def test_an_earlier_configuration_keeps_only_the_secret_scan_on():
    earlier = parse_config("exclude: ['*-draft.md']", "earlier")
    config = parse_config("rules: {credential: warning, local-secret: off, privacy: off}", "config")
    selection = Selection(config._replace(also_scanning=(earlier,)), ["secrets", "privacy"])
    assert selection.severities(config.locate(PATH)) == dict.fromkeys(
        ["unreadable", "credential", "local-secret"], "error"
    )
    draft = config.locate(f"{SHARED}/2026-03-19-ana-draft.md")
    assert selection.severities(draft) == {"unreadable": "error", "credential": "warning"}
