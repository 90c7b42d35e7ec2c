import json

import yaml

from tests.notes import note, path_of, token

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
