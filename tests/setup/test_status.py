import pytest

from learning_hooks.setup.status import collect_status
from tests.notes import PATH, SHARED, note, path_of
from tests.setup.plain_folder import PlainFolder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


def test_each_learning_is_counted_once_by_what_became_of_it(folder):
    status = collect_status(
        folder.open(
            {
                path_of("a"): note(front="category: mistakes\npromoted_to: CLAUDE.md"),
                path_of("b"): note(),
                path_of("c", "bo"): note(),
                path_of("d"): note(front="status: superseded\npromoted_to: CLAUDE.md"),
                f"{SHARED}/archive/2026-03-19-ana-e.md": note(front="status: superseded"),
            }
        )
    )
    assert status["counts"] == {
        "total": 3,
        "shared": 2,
        "personal": 1,
        "promoted": 1,
        "archived": 1,
        "retired": 1,
        "unreadable": 0,
    }
    assert status["folders"] == {SHARED: 2, "thoughts/bo/learnings": 1}
    assert list(status["categories"].items()) == [("patterns", 2), ("mistakes", 1)]


def test_the_five_newest_come_newest_first(folder):
    files = {path_of(9 - day): note(front=f"date: 2026-04-0{day}", topic=f"Day {day}") for day in range(1, 8)}
    assert collect_status(folder.open(files))["recent"] == [
        {"path": path_of(9 - day), "topic": f"Day {day}", "date": f"2026-04-0{day}"}
        for day in (7, 6, 5, 4, 3)
    ]


def test_hot_spots_are_the_folders_of_code_tags_and_links_that_learnings_share(folder):
    status = collect_status(
        folder.open(
            {
                "src/a/b/c/d.py": "",
                "setup.py": "",
                path_of("a"): note("See `src/a/b/c/d.py` and [[zoo]].", "tags: [Queue]"),
                path_of("b"): note("See `src/a/b/c`.", "tags: [queue]"),
                path_of("c"): note(f"See `setup.py`, `gone/a.py` and `{path_of('a')}`.", "tags: [queue]"),
            }
        )
    )
    assert status["hot_spots"] == [
        {"entity": "#queue", "learnings": 3},
        {"entity": "src/a/b/", "learnings": 2},
        {"entity": "[[zoo]]", "learnings": 1},
    ]
    assert status["links"] == [
        {"between": ["#queue", "src/a/b/"], "learnings": 2},
        {"between": ["#queue", "[[zoo]]"], "learnings": 1},
        {"between": ["[[zoo]]", "src/a/b/"], "learnings": 1},
    ]


def test_a_gap_is_a_folder_that_often_changes_and_that_no_learning_is_about(repo, opened):
    busy = ["", "bare/", "gone/", "globbed/", "cited/", "src/named/", f"{SHARED}/"]
    repo.write(PATH, note("See `cited/other.py` and `named/file0.py`.", "applies_to: globbed/*.py"))
    for version in "ab":
        repo.write("quiet/a.py", version)
        for number in range(20):
            for prefix in busy:
                repo.write(f"{prefix}file{number}.py", version)
        repo.commit()
    repo.git("rm", "-r", "gone")
    assert collect_status(opened())["gaps"] == [{"folder": "bare/", "changes": 20}]


def test_a_wire_that_a_command_would_mend_says_so(folder):
    wiring = collect_status(folder.open({".claude/settings.json": '{"disableAllHooks": true}'}))["wiring"]
    assert wiring["hook"] == {
        "wired": False,
        "detail": "this is not a git repository; run `git init`",
        "fix": "git init",
    }
    assert wiring["agent"] == {"wired": False, "detail": "`disableAllHooks` is set", "fix": None}


def test_a_back_end_whose_program_is_missing_is_failing(folder, home):
    (home / ".agentic-learnings.json").write_bytes(
        b'{"backends": {"qmd": {"enabled": true, "collections": ["a"]}}}'
    )
    states = collect_status(folder.open())["backends"]
    assert {name: state.partition(":")[0] for name, state in states.items()} == {
        "local": "on",
        "qmd": "failing",
        "agent-fs": "off",
        "semantic": "off",
    }
