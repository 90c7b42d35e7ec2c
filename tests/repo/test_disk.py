import json
import os

import pytest

from learning_hooks.core.config import Config
from learning_hooks.core.errors import Missing
from learning_hooks.repo.disk import Disk, Entry
from tests.notes import PATH, note, token
from tests.repository import posix_only


def test_nested_thoughts_are_found_but_not_other_peoples(repo):
    for folder in ("", "apps/web/", "node_modules/x/", "env/", "clone/"):
        repo.write(folder + PATH, "")
    repo.write("env/pyvenv.cfg", "")
    repo.write("clone/.git", "")
    repo.write("thoughts/shared/plans/a.md", "")
    assert Disk(str(repo.root)).learning_files(Config()) == [f"apps/web/{PATH}", PATH]


@posix_only
def test_thoughts_may_be_a_link(repo, tmp_path):
    (tmp_path / "kept").mkdir()
    (repo.root / "thoughts").symlink_to(tmp_path / "kept")
    repo.write(PATH, note(front="topic: a: b"))
    assert [finding["path"] for finding in repo.json("check")["findings"]] == [PATH]
    assert repo.lint("--fix", PATH).code == 0


def test_a_file_outside_a_sparse_checkout_is_not_missing(repo):
    repo.write("src/a.py", "")
    repo.write(PATH, note("[a](../../../src/a.py) [b](../../../src/b.py)"))
    repo.commit()
    repo.git("sparse-checkout", "set", "thoughts")
    assert [finding["message"] for finding in repo.json("check")["findings"]] == [
        "../../../src/b.py does not exist"
    ]


@posix_only
def test_a_path_that_windows_would_take_for_a_network_share_is_never_looked_up(repo):
    disk, path = Disk(str(repo.root)), f"/{repo.root}"
    assert (disk.exists(path), disk.resolve(path)) == (False, None)
    assert disk.spellings(path) == {}


@pytest.mark.parametrize("path", ["src/*.py", "src/**/a?", 'src/<"a">|b', "src/a.py:b:c", "x" * 290])
def test_a_path_that_the_system_cannot_name_is_not_there(repo, path):
    repo.write("src/a.py", "")
    disk = Disk(str(repo.root))
    assert not disk.exists(path)
    assert disk.entry_at(path) is Entry.NOTHING
    assert disk.spellings(path) == {}
    assert disk.files(path) == []
    with pytest.raises(Missing):
        disk.read(path, 100)


@pytest.mark.parametrize("command", [["check"], ["review"], ["promote"], ["promote", PATH, "--yes"]])
def test_commands_work_with_globs(repo, command):
    repo.write("src/a.py", "")
    front = "rule: Cap retries at three.\napplies_to: ['src/*.py', 'src/**/b?.py', 'src/a.py:main']"
    repo.write(PATH, note("See `src/<name>/*.py` and [this](../../../src/a|b.py).", front))
    repo.commit()
    result = repo.lint(*command)
    assert result.code == 0, result.text


@pytest.fixture
def caseless(repo):
    if not repo.exists(".GIT"):
        pytest.skip("needs a file system that ignores letter case")
    return repo


def test_a_name_that_opens_a_file_is_spelt_as_the_disk_has_it(repo, monkeypatch):
    repo.write("docs/claude.md", "")
    monkeypatch.setattr(os.path, "lexists", lambda path: True)  # as on macOS
    disk = Disk(str(repo.root))
    assert disk.resolve("DOCS/CLAUDE.md") == "docs/claude.md"
    assert disk.resolve("DOCS/New.md") == "docs/New.md"
    assert disk.respell("DOCS/CLAUDE.md", settled={"DOCS"}).startswith("DOCS/")


def test_where_case_matters_another_spelling_is_another_file(repo):
    if repo.exists(".GIT"):
        pytest.skip("needs a file system in which letter case matters")
    repo.write("claude.md", "")
    assert Disk(str(repo.root)).resolve("CLAUDE.md") == "CLAUDE.md"


@pytest.mark.parametrize("target", [[], ["--to", "Claude.MD"]])
def test_a_promotion_is_recorded_under_the_true_name(caseless, target):
    caseless.write("claude.md", "# Shop\n")
    caseless.write(PATH, note(front="rule: Cap retries at three."))
    assert caseless.lint("promote", PATH.upper(), "--yes", *target).code == 0
    assert "promoted_to: claude.md" in caseless.read(PATH)
    assert PATH in caseless.read("claude.md")
    assert caseless.rules() == []


@pytest.mark.parametrize("typed", [PATH.upper(), "Thoughts/SHARED", "THOUGHTS"])
def test_a_wrongly_cased_path_is_checked(caseless, typed):
    caseless.write(PATH, note(front="topic: a: b"))
    findings = caseless.json("check", typed)["findings"]
    assert [(finding["path"], finding["rule"]) for finding in findings] == [(PATH, "invalid-yaml")]


def test_a_configured_folder_keeps_its_spelling(caseless):
    caseless.write(".learning-lint.yaml", "folders: {docs/solutions: compound}")
    caseless.write("Docs/solutions/retries.md", "# Retries\n\nCap them at three.\n")
    assert caseless.rules("docs/solutions/retries.md") == []


def test_the_guard_sees_a_write_to_a_wrongly_cased_folder(caseless):
    caseless.write(".learning-lint.yaml", "folders: {docs/solutions: compound}")
    caseless.write("docs/solutions/README.md", "")
    write = {"file_path": "Docs/Solutions/new.md", "content": f"# Keys\n\n{token()}\n"}
    assert caseless.lint("hook", stdin=json.dumps({"tool_name": "Write", "tool_input": write})).code == 2


def test_without_a_repository_its_own_files_are_found_at_any_depth(tmp_path):
    own = ["a.py", "src/b.py", "src/c/d/e.py"]
    foreign = ["node_modules/x/a.js", "src/__pycache__/b.pyc", "env/pyvenv.cfg", "env/lib/a.py", "clone/.git"]
    for path in own + foreign:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    assert sorted(Disk(str(tmp_path)).own_files()) == own


@posix_only
def test_a_walk_keeps_to_its_depth_and_follows_no_link(tmp_path):
    (tmp_path / "a/b/c").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "a")
    assert sorted(folder for folder, _ in Disk(str(tmp_path)).walk(depth=2)) == ["", "a", "a/b"]
