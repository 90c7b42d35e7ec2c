import pytest

from learning_hooks.check.rules.catalog import Selection
from learning_hooks.core.config import Config
from learning_hooks.core.config_file import parse_config
from learning_hooks.core.errors import CannotRun
from learning_hooks.core.schema import COMPOUND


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
