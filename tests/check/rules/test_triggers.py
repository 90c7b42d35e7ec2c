import pytest

from tests.check.reports import Reported, marked, reported
from tests.notes import PATH, SHARED, note


@pytest.fixture
def shop(repo):
    repo.write("backend/pay.py", "import os\n\n\ndef refund(order):\n    return order\n")
    repo.write("backend/app/[id]/page.tsx", "export {};\n")
    repo.write("backend/empty.py", "")
    repo.write(".gitignore", "dist/\n.env\n")
    return repo


def dead(repo, front, path=PATH):
    repo.write(path, note(front=front))
    return [finding for finding in repo.json("check")["findings"] if finding["rule"] == "dead-trigger"]


@pytest.mark.parametrize(
    ("front", "message", "advice"),
    [
        ("applies_to: bakend/**", "selects no file", "`backend/**`"),
        ("applies_to: app/**", "selects no file", "`backend/app/**`"),
        ("applies_to: backend/**/*.go", "selects no file", "from the top"),
        ("applies_to: [legacy/**]", "selects no file", "from the top"),
        ("applies_to: ['backend/pay.py, backend/app/**']", "one pattern", "its own item"),
        ("applies_to: backend/*.py backend/*.tsx", "one pattern", "its own item"),
        ("applies_to: ['backend/pay.py#refund, backend/app/**']", "one pattern", "its own item"),
        ("applies_to: backend/pay.py#refnud", "does not define `refnud`", "`backend/pay.py#refund`"),
        ("applies_to: backend/pay.py::os", "does not define `os`", "name a function"),
        ("applies_to: backend/pay.py:5", "names a line", "`backend/pay.py#refund`"),
        ("applies_to: backend#refund", "is a folder", "name the file"),
        ("applies_to: backend/empty.py#refund", "does not define", "name a function"),
        ("applies_to: ../pay.py#refund", "climbs out", "from the top"),
        ("applies_to: pay.py#refund", "no file pay.py", "`backend/pay.py#refund`"),
        ("applies_to: backend/*.py#refund", "has a glob", "its own anchor"),
        (r"watch_for: 'console\.log\('", "regular expression", "`console.log(`"),
        (r"watch_for: 'db\.(get|all)'", "regular expression", "as it is written"),
        ("watch_command: $ npm install <package>", "literal text", "`npm install`"),
        ("watch_command: '`npm install`'", "literal text", "`npm install`"),
        ("watch_command: 'Bash(git push:*)'", "literal text", "`git push`"),
        ("watch_command: git push ...", "literal text", "`git push`"),
        ("watch_command: git push .* --force", "regular expression", "as it is written"),
        (r"symptoms: ['port \d+ is in use']", "regular expression", "as it is written"),
    ],
)
def test_a_trigger_that_cannot_work_is_named_with_its_near_miss(shop, front, message, advice):
    [finding] = dead(shop, front)
    assert message in finding["message"]
    assert advice in finding["help"]


@pytest.mark.parametrize(
    "front",
    [
        "applies_to: [backend/**, '*.py', pay.py, backend/, '**/*.{ts,tsx}', '**', '!gone/**']",
        "applies_to: backend/pay.py#refund, backend/pay.py::refund",
        "applies_to: ['backend/app/[id]/page.tsx', 'backend/app/[id]/*.tsx']",
        "applies_to: [dist/**, .env, dist/app.js#main]",
        r"""watch_for: ['import java.util.*', 'SELECT t.* FROM', 'int | None', 'C:\bin']""",
        r"""watch_for: ['re.compile(r"\d+']""",
        "watch_command: ['rm -rf *', 'go test ./...', 'psql <dump.sql', 'kill `pidof x`']",
        "applies_to: gone/**\nstatus: superseded",
        "applies_to: gone/**\nproject: another-repository",
    ],
)
def test_a_trigger_that_can_work_draws_nothing(shop, front):
    assert dead(shop, front) == []


def test_the_near_miss_is_an_unsafe_fix(shop):
    shop.write(PATH, note(front="applies_to: [bakend/**, backend/pay.py#refnud]"))
    shop.lint("check", "--fix", "--unsafe-fixes")
    assert 'applies_to: ["backend/**", "backend/pay.py#refund"]' in shop.read(PATH)


def test_a_repository_of_notes_alone_is_not_asked_for_files(repo):
    repo.write("README.md", "# Notes\n")
    assert dead(repo, "applies_to: [src/**, '*.py', src/pay.py#refund]") == []


def test_files_outside_a_sparse_checkout_count(shop):
    shop.write("web/app.js", "")
    shop.write(PATH, note())
    shop.commit()
    shop.git("sparse-checkout", "set", "thoughts", "web")
    assert dead(shop, "applies_to: [backend/**, '*.tsx', backend/pay.py#refund]") == []
    assert len(dead(shop, "applies_to: web/*.css")) == 1


def test_a_repeated_check_sees_that_the_code_changed(shop):
    assert dead(shop, "applies_to: [backend/pay.py#refund]") == []
    assert shop.rules() == []
    shop.write("backend/pay.py", "def void(): ...\n")
    assert shop.rules() == ["dead-trigger"]


def test_a_repeated_check_sees_files_come_and_go(shop):
    shop.write(PATH, note(front="applies_to: '*.go'"))
    assert shop.rules() == ["dead-trigger"]
    assert shop.rules() == ["dead-trigger"]
    shop.write("backend/main.go", "")
    assert shop.rules() == []
    (shop.root / "backend/main.go").unlink()
    assert shop.rules() == ["dead-trigger"]


REGEX = r"watch_for: ['console\.log\(']"


@pytest.mark.parametrize(
    ("front", "entry", "advice", "fix"),
    [
        (r"watch_for: [make, '\bprint\(', test]", r"'\bprint\('", "did you mean `print(`?", "unsafe"),
        (r"watch_for: '^import os\b'", r"'^import os\b'", "did you mean `import os`?", "unsafe"),
        (r"watch_for: ['get(one|all)']", "'get(one|all)'", "give each text as it is written", None),
        ("watch_command: [ls, Bash(npm test *)]", "Bash(npm test *)", "did you mean `npm test`?", "unsafe"),
    ],
)
def test_the_entry_at_fault_is_the_one_that_is_marked(front, entry, advice, fix):
    [report] = reported("dead-trigger", note(front=front))
    assert (report.marked, report.help, report.fix) == (entry, advice, fix)


def test_one_of_several_entries_in_one_value_is_not_fixed_over_the_others(folder):
    folder.write("backend/pay.py", "")
    text = note(front="applies_to: backend/pay.py, bakend/**")
    assert reported("dead-trigger", text, root=folder.root) == [
        Reported(6, "backend/pay.py, bakend/**", "`bakend/**` selects no file", "did you mean `backend/**`?")
    ]


@pytest.mark.parametrize(
    ("front", "path"),
    [
        ("superseded_by: newer.md", PATH),
        ("status: deprecated", PATH),
        ("", f"{SHARED}/archive/2026-03-19-ana-a.md"),
    ],
)
def test_the_triggers_of_a_retired_learning_do_not_matter(front, path):
    assert reported("dead-trigger", note(front=f"{REGEX}\n{front}"), path) == []


def test_under_another_preset_symptoms_are_prose():
    text = note(front=f"{REGEX}\nsymptoms: ['port [0-9]+ is in use']")
    options = {"path": "notes/a.md", "settings": "folders: {notes: compound}"}
    assert marked("dead-trigger", text, **options) == [r"'console\.log\('"]
