import json

import pytest
import yaml

from learning_hooks.core.errors import Refused
from learning_hooks.setup.survey import config_offer, unconfigured_folders
from learning_hooks.setup.wiring import Offer
from tests.notes import note, path_of, token
from tests.setup.plain_folder import PlainFolder, texts

ONLY_CONFIG = ("init", "--yes", *(f"--skip={part}" for part in ("hook", "workflow", "pointer")))


def solution(number, severity, more=""):
    front = f"title: Note {number}\ndate: 2026-03-0{number + 1}\nseverity: {severity}\nmodule: m{number}\n"
    return f"---\n{front}promoted_to: null\n{more}---\n\nText {number}.\n"


def test_a_drafted_schema_passes_todays_notes_and_stops_a_stray_value(repo):
    repo.write(".learning-lint.yaml", "folders:\n  docs/solutions/: compound # ours\n")
    for number, severity in enumerate(["high", "low"] * 4):
        repo.write(f"docs/solutions/n{number}.md", solution(number, severity, "tags: [a]\n" * (number > 0)))
    repo.lint(*ONLY_CONFIG)
    assert not repo.exists("docs/solutions.schema.yaml")
    repo.lint(*ONLY_CONFIG, "--schema")
    assert yaml.safe_load(repo.read("docs/solutions.schema.yaml")) == {
        "type": "object",
        "required": ["title", "date", "severity", "module"],
        "properties": {
            "title": {"type": "string"},
            "date": {"type": "string", "format": "date"},
            "severity": {"enum": ["high", "low"]},
            "module": {"type": "string"},
            "tags": {"type": "array"},
        },
    }
    assert "# ours" in repo.read(".learning-lint.yaml")
    assert repo.rules() == []
    repo.write("docs/solutions/new.md", solution(1, "banana"))
    assert repo.rules() == ["schema"]
    assert "No schema was drafted" in repo.lint(*ONLY_CONFIG, "--schema").out


def test_a_schema_for_thoughts_holds_no_secret_and_leaves_categories_to_the_configuration(repo):
    for number in range(6):
        category = ("patterns", "mistakes")[number % 2]
        repo.write(path_of(f"n{number}"), note(front=f"category: {category}\nkey: {token(number % 2)}"))
    repo.lint(*ONLY_CONFIG, "--schema")
    assert "enum" not in repo.read("learning.schema.yaml")
    assert set(repo.rules()) == {"credential"}
    assert repo.read(".learning-lint.yaml") == "schema: learning.schema.yaml\n"


def test_claude_codes_memory(repo):
    memory = (
        "---\nname: Real database in tests\ndescription: Never mock the database.\ntype: feedback\n---\nWhy."
    )
    repo.write(".claude/memory/feedback_db.md", memory)
    repo.write(".claude/memory/MEMORY.md", "- [Database](feedback_db.md)\n")
    repo.write(".claude/agent-memory/reviewer/MEMORY.md", f"Use {token()}\n")
    repo.lint(*ONLY_CONFIG)
    folders = yaml.safe_load(repo.read(".learning-lint.yaml"))["folders"]
    assert folders == {".claude/agent-memory": "memory", ".claude/memory": "memory"}
    assert (repo.rules(), repo.json("check")["checked"]) == (["credential"], 1)
    assert [each["topic"] for each in repo.json("recall", "database")["results"]] == [
        "Real database in tests"
    ]
    assert repo.json("capture", "Seed the zoo first.", "--category=patterns")["path"].startswith("thoughts/")


def test_the_user_is_the_owner_of_the_folder_that_they_wrote(repo, home):
    own = home / ".agentic-learnings.json"
    own.write_text(json.dumps({"backends": {"agentFs": {"apiKey": "not-for-printing"}}}))
    repo.write(path_of("theirs", "ana"), note())
    repo.git("add", "--all")
    repo.git("commit", "--message", "Learn", "--author", "Ana Jones <jones@example.com>")
    repo.git("config", "user.name", "Ana Smith")
    assert "init --user NAME" in repo.lint(*ONLY_CONFIG).out
    assert "user" not in json.loads(own.read_text())
    repo.write(path_of("mine", "smithy"), note())
    repo.commit()
    assert "not-for-printing" not in repo.lint(*ONLY_CONFIG).text
    assert json.loads(own.read_text()).keys() == {"backends", "user"}
    assert '"smithy"' in own.read_text()
    repo.lint(*ONLY_CONFIG, "--user", "ana")
    assert json.loads(own.read_text())["user"] == "ana"


CONFIG = ".learning-lint.yaml"
TITLED = "---\ntitle: A\n---\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("files", "presets"),
    [
        (
            {"Lessons_Learned/a.md": "", "app/_learnings/a.md": ""},
            {"Lessons_Learned": "plain", "app/_learnings": "plain"},
        ),
        ({"agent-learnings/a.md": TITLED}, {"agent-learnings": "compound"}),
        ({"learnings/a.md": TITLED, "learnings/b.md": ""}, {"learnings": "plain"}),
        ({"learnings/a.md": "", "learnings/old/learnings/a.md": ""}, {"learnings": "plain"}),
        ({"app/docs/solutions/a.md": "", "mydocs/solutions/a.md": ""}, {"app/docs/solutions": "compound"}),
        ({"learnings/model.py": "", "learnings/README.md": ""}, {}),
        ({"learnings/a.md": "", CONFIG: "exclude: [learnings/]"}, {}),
        ({"learnings/a.md": "", CONFIG: "folders: {learnings: plain}"}, {}),
        ({"vendor/learnings/a.md": "", "notes/a.md": "", path_of("a"): ""}, {}),
    ],
)
def test_a_folder_of_unchecked_notes_is_found_with_the_preset_that_fits(folder, files, presets):
    found = unconfigured_folders(folder.open(files))
    assert {path: preset.name for path, preset in found.items()} == presets


def test_a_folder_that_git_ignores_is_not_offered(repo, opened):
    repo.write(".gitignore", "/learnings\n")
    repo.write("learnings/a.md", "")
    assert unconfigured_folders(opened()) == {}


def test_an_empty_configuration_is_offered_only_where_nothing_else_shows_that_we_are_in_use(folder):
    [change] = config_offer(folder.open(), {}, with_schemas=False).changes
    assert (change.path, change.before, yaml.safe_load(change.after)) == (CONFIG, None, None)
    assert config_offer(folder.open({path_of("a"): note()}), {}, with_schemas=False) == Offer([])


def test_a_category_near_a_known_one_is_adopted_only_once_it_is_common(folder):
    files = {CONFIG: "categories: [patterns, mistakes]\n"}
    for number, category in enumerate(["pattern"] * 2 + ["mistake"] * 3 + ["zoo"] + ["patterns"] * 3):
        files[path_of(number)] = note(front=f"category: {category}")
    offer = config_offer(folder.open(files), {}, with_schemas=False)
    assert texts(offer.changes) == {CONFIG: "categories: [patterns, mistakes, mistake, zoo]\n"}


def test_a_drafted_schema_joins_the_folders_settings_and_replaces_no_file(folder):
    files = {f"notes/{number}.md": f"---\ncategory: {'ab'[number % 2]}\n---\n" for number in range(6)}
    offer = config_offer(
        folder.open(files | {CONFIG: "folders: {./notes: {preset: plain}}\n"}), {}, with_schemas=True
    )
    written = texts(offer.changes)
    assert written[CONFIG] == "folders: {./notes: {preset: plain, schema: notes.schema.yaml}}\n"
    assert yaml.safe_load(written["notes.schema.yaml"])["properties"] == {"category": {"enum": ["a", "b"]}}
    assert offer.remark == ""
    with pytest.raises(Refused, match=r"notes\.schema\.yaml is there already"):
        config_offer(folder.open({"notes.schema.yaml": ""}), {}, with_schemas=True)


def test_the_root_as_a_folder_of_learnings_gets_a_schema_too(folder):
    files = {f"{number}.md": TITLED for number in range(5)} | {CONFIG: "folders: {.: plain}\n"}
    written = texts(config_offer(folder.open(files), {}, with_schemas=True).changes)
    assert list(written) == ["learning.schema.yaml", CONFIG]
    assert yaml.safe_load(written[CONFIG]) == {
        "folders": {".": {"preset": "plain", "schema": "learning.schema.yaml"}}
    }
