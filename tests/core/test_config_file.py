import pytest

from learning_hooks.check.rules.catalog import Selection
from learning_hooks.core.config import Config, FolderRules
from learning_hooks.core.config_file import parse_config
from learning_hooks.core.errors import BadConfig, CannotRun
from learning_hooks.core.schema import COMPOUND, PLAIN

GLUED_KEY = "a key needs a plain colon and a plain space after it, as in `key: value`"


def parse(text):
    config = parse_config(text, "config")
    Selection(config)
    return config._replace(rule_lines=())


def test_settings_as_people_type_them():
    config = parse(
        "folders:\r\n  ./docs/solutions/: Compound\r\n"
        "rules: {home-path: off}\r\npromotion: {max_lines: 50}\r\n"
    )
    assert config == Config(
        folders=(("docs/solutions", COMPOUND),), rules=(("home-path", "off"),), promotion_max_lines=50
    )


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "folders:\n"])
def test_an_empty_file_is_the_defaults(text):
    assert parse(text) == Config()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nexlude: []", 'config:2: unknown key "exlude"; did you mean "exclude"'),
        ("rules: {home-paths: off}", 'did you mean "home-path"'),
        ("rules: {privacy: warn}", 'did you mean "warning"'),
        ("folders: {../x: plain}", "not a path inside"),
        ("folders: [docs]", "FOLDER: PRESET"),
        ("promotion: {max_lines: lots}", "whole number"),
        ("exclude: []\nexclude: []", "given twice"),
        ("rules:\n\tname: off", "config:2: tabs"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(CannotRun, match=message):
        parse(text)


EVERY_SETTING = """\
folders:
  .: plain
  docs\\fixes:
    preset: compound
    schema: docs/schema.yaml
    headings: [Solution]
    rules: {Privacy: Error}
exclude: ["**/drafts/**"]
categories: [bugs]
rules:
  long-slug: off
schema: schema.json
headings: [Why]
agent: {min_messages: 1, on_prompt: false}
promotion: {agents: Codex, target: [AGENTS.md, ./docs/rules.md], max_lines: 999999999}
distill: {look_for: [fixes], ignore: []}
"""


def test_every_setting_is_read():
    assert parse_config(EVERY_SETTING, "config") == Config(
        folders=(("", PLAIN), ("docs/fixes", COMPOUND)),
        own_rules=(("docs/fixes", FolderRules("docs/schema.yaml", ("Solution",), (("privacy", "error"),))),),
        exclude=("**/drafts/**",),
        categories=("bugs",),
        rules=(("long-slug", "off"),),
        rule_lines=(("privacy", "config:7"), ("long-slug", "config:11")),
        schema="schema.json",
        headings=("Why",),
        agent_min_messages=1,
        agent_on_prompt=False,
        promotion_agents=("codex",),
        promotion_target=("AGENTS.md", "docs/rules.md"),
        promotion_max_lines=999_999_999,
        distill_look_for=("fixes",),
        distill_ignore=(),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- exclude", "expected `key: value` entries"),
        ("agent: quiet", "expected `key: value` entries"),
        ("schema:a.json", GLUED_KEY),
        ("rules: slug-style:\u00a0off", GLUED_KEY),
        ("rules: slug-style\uff1aoff", GLUED_KEY),
        ("folders: docs:plain", GLUED_KEY),
        ("rules: https://example.com/rules.yaml", "expected `key: value` entries"),
        ("agent.on_prompt: false", "write `on_prompt:` on a line of its own, indented under `agent:`"),
        ("exclude.a: []", 'unknown key "exclude.a"; did you mean "exclude"?'),
        ("schema: [a]", "expected one value here"),
        ("headings: [~]", "expected one value here"),
        ("exclude: drafts", "expected a list, such as [a, b]"),
        ("agent: {on_prompt: never}", "expected true or false"),
        ("agent: {min_messages: 0}", "expected a whole number above 0"),
        ("agent: {min_messages: -1}", "expected a whole number above 0"),
        ("agent: {min_messages: 1000000000}", "expected a whole number above 0"),
        ("schema: /etc/a", '"/etc/a" is not a path inside the repository'),
        ("schema: ~/a", '"~/a" is not a path inside the repository'),
        ("schema: C:/a", '"C:/a" is not a path inside the repository'),
        ('schema: "a\\0"', '"a\0" is not a path inside the repository'),
        ("folders: {docs/*: plain}", '"docs/*" is a pattern; give the path itself'),
        (
            "folders: {docs: {headings: [Fix]}}",
            "this folder needs a `preset`: thoughts, compound, plain, memory",
        ),
    ],
)
def test_a_value_of_the_wrong_shape_is_refused_at_its_line(text, message):
    with pytest.raises(BadConfig) as refusal:
        parse_config(f"\n# Ours\n{text}\n# End\n", "config")
    assert str(refusal.value) == f"config:3: {message}"


def test_a_pattern_past_the_limits_is_refused_at_its_own_line():
    with pytest.raises(BadConfig, match="config:3: a pattern may have 300 characters"):
        parse_config("exclude:\n  - drafts\n  - a*b*c*d*e*f", "config")
