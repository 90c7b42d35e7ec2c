import pytest

from learning_hooks.core.config import Config, FolderRules
from learning_hooks.core.config_file import parse_config
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import COMPOUND, MEMORY, PLAIN, SCAN_ONLY, THOUGHTS


def parse(text):
    return parse_config(text, "config")


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ("", True),
        ("rules: {local-secret: off}", False),
        ("rules: {secrets: off}", False),
        ("rules: {secrets: off, local-secret: warning}", True),
        ("rules: {secrets: off}\nfolders: {a: {preset: plain, headings: [Fix]}}", False),
        ("rules: {secrets: off}\nfolders: {a: {preset: plain, rules: {secrets: error}}}", True),
        ("rules: {secrets: off}\nfolders: {a: {preset: plain, rules: {local-secret: error}}}", True),
        (
            "rules: {secrets: off}\n"
            "folders: {a: {preset: plain, rules: {secrets: error, local-secret: off}}}",
            False,
        ),
    ],
)
def test_env_files_are_read_if_their_rule_is_on_anywhere(text, is_read):
    assert parse(text).reads_local_secrets() is is_read


def test_env_files_are_read_if_a_replaced_configuration_reads_them():
    assert parse("rules: {secrets: off}")._replace(also_scanning=(Config(),)).reads_local_secrets()


@pytest.mark.parametrize(
    ("folders", "path", "located"),
    [
        ("{docs: plain, docs/fixes: compound}", "docs/fixes/a.md", ("docs/fixes", COMPOUND)),
        ("{docs/fixes: compound, docs: plain}", "docs/fixes/a.md", ("docs/fixes", COMPOUND)),
        ("{docs: plain, docs/fixes: compound}", "docs/fixes-old/a.md", ("docs", PLAIN)),
        ("{.: plain}", "src/a.md", ("", PLAIN)),
        ("{.: plain}", "thoughts/ana/learnings/a.md", ("thoughts/ana/learnings", THOUGHTS, "ana")),
        ("{thoughts/ana: plain}", "thoughts/ana/learnings/a.md", ("thoughts/ana/learnings", THOUGHTS, "ana")),
        (
            "{thoughts/ana/learnings: plain}",
            "thoughts/ana/learnings/a.md",
            ("thoughts/ana/learnings", PLAIN, "ana"),
        ),
        (
            "{thoughts/ana/learnings/m: memory}",
            "thoughts/ana/learnings/m/a.md",
            ("thoughts/ana/learnings/m", MEMORY),
        ),
        ("{global/ops/learnings: plain}", "global/ops/learnings/a.md", ("global/ops/learnings", PLAIN)),
        ("{docs: plain}", "thoughts/shared/learning/a.md", ("thoughts/shared/learning", SCAN_ONLY)),
    ],
)
def test_the_innermost_folder_holds_a_file(folders, path, located):
    assert parse(f"folders: {folders}").locate(path) == Location(path, *located)


def test_a_personal_folder_holds_only_its_own_files():
    config = Config(personal_folder=("notes/ana", "ana"))
    assert config.locations(["notes/ana/a.md", "notes/anabel/a.md"]) == [
        Location("notes/ana/a.md", "notes/ana", THOUGHTS, "ana")
    ]


def test_in_a_repository_that_is_all_thoughts_the_users_folders_are_at_the_top():
    path = "ana/learnings/a.md"
    assert Config(root_is_thoughts=True).locate(path) == Location(path, "ana/learnings", THOUGHTS, "ana")
    assert Config().locate(path) is None


def test_what_a_replaced_configuration_took_in_is_still_scanned():
    replaced = parse("folders: {docs: plain, notes: plain}\nexclude: [draft.md]")
    config = parse("folders: {notes: plain}\nexclude: [b.md, draft.md]")._replace(also_scanning=(replaced,))
    assert config.locations(["docs/draft.md", "docs/a.md", "notes/a.md", "notes/b.md", "notes/draft.md"]) == [
        Location("docs/a.md", "docs", SCAN_ONLY),
        Location("notes/a.md", "notes", PLAIN),
        Location("notes/b.md", "notes", SCAN_ONLY),
    ]


@pytest.mark.parametrize(
    ("path", "rules"),
    [
        ("thoughts/shared/learnings/a.md", FolderRules("top.yaml", ("Why",))),
        ("docs/a.md", FolderRules(headings=("Fix",))),
        ("notes/a.md", FolderRules()),
    ],
)
def test_the_top_level_schema_and_headings_are_for_thoughts_alone(path, rules):
    config = parse(
        "schema: top.yaml\nheadings: [Why]\nfolders: {docs: {preset: plain, headings: [Fix]}, notes: plain}"
    )
    assert config.folder_rules(config.locate(path)) == rules


def test_every_folder_is_named_for_a_message():
    config = parse("folders: {.: plain, docs: plain}")._replace(personal_folder=("notes/ana", "ana"))
    assert config.describe_folders() == "thoughts/*/learnings, ., docs, notes/ana"
