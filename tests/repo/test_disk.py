import errno
import json
import os
import time

import pytest

from learning_hooks.core.config import Config
from learning_hooks.core.errors import CannotRun, Missing, Unreadable
from learning_hooks.core.schema import PLAIN
from learning_hooks.repo.disk import Disk, Entry, fingerprint_file, replace_cache_file, signature
from tests.notes import PATH, note, token
from tests.repository import Repository, posix_only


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


def disk_with(folder, *paths):
    for path in paths:
        Repository(folder).write(path, "text")
    return Disk(str(folder))


@pytest.mark.parametrize(
    ("path", "limit", "cause"), [("src", 100, "is not a regular file"), ("src/a.py", 3, "is over the limit")]
)
def test_a_folder_or_a_file_over_the_limit_is_not_read(tmp_path, path, limit, cause):
    with pytest.raises(Unreadable, match=cause):
        disk_with(tmp_path, "src/a.py").read(path, limit)


def test_an_entry_is_a_folder_a_file_or_nothing(tmp_path):
    disk = disk_with(tmp_path, "src/a.py")
    assert [disk.entry_at(path) for path in ("src", "src/a.py", "src/a.py/b")] == [
        Entry.FOLDER,
        Entry.FILE,
        Entry.NOTHING,
    ]


@posix_only
def test_what_cannot_be_entered_is_not_called_missing(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    disk = Disk(str(tmp_path))
    assert disk.entry_at("loop/a.md") is Entry.HIDDEN
    assert disk.respell("loop/A.md") == "loop/A.md"
    with pytest.raises(Unreadable, match="cannot be read: "):
        disk.read("loop/a.md", 100)
    with pytest.raises(CannotRun, match="cannot list loop: "):
        disk.files("loop")


def test_a_closed_folder_is_noted_only_where_learnings_are_expected(tmp_path, monkeypatch):
    def refuse_closed(path, scandir=os.scandir):
        if os.path.basename(path) == "closed":
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    disk = disk_with(tmp_path, PATH, "closed/a", "repos/closed/a", "thoughts/closed/a")
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse_closed)
        assert disk.learning_files(Config()) == [PATH]
    assert disk.unreachable == {"thoughts/closed": "cannot list thoughts/closed: Permission denied"}


@pytest.mark.parametrize(
    ("path", "resolved"), [("src/../a.md", "a.md"), ("~/a.md", "~/a.md"), ("../a.md", None), ("a\0", None)]
)
def test_a_path_resolves_inside_the_repository_unless_it_is_named_as_the_users(tmp_path, path, resolved):
    assert Disk(str(tmp_path)).resolve(path) == resolved


def test_a_misnamed_folder_is_scanned_but_is_no_learnings_folder(tmp_path):
    folders = [
        "docs",
        "thoughts/repos/shop/ana/learnings",
        "thoughts/shared/learnings",
        "global/ana/learnings",
    ]
    scanned = [f"{folder}/a.md" for folder in [*folders, "thoughts/bo/learning", "old", "docs/deep"]]
    disk = disk_with(
        tmp_path,
        *scanned,
        "docs/node_modules/a.md",
        "thoughts/searchable/ana/learnings/a.md",
        "thoughts/a/b/c/d/learnings/a.md",
    )
    config = Config(
        folders=(("docs", PLAIN), ("absent", PLAIN)), also_scanning=(Config(folders=(("old", PLAIN),)),)
    )
    assert disk.learning_folders(config) == folders
    assert disk.learning_files(config) == sorted(scanned)
    assert disk.unreachable == {}


def test_only_the_named_thoughts_are_searched(tmp_path):
    disk = disk_with(tmp_path, PATH, f"app/{PATH}")
    assert disk.learning_folders(Config(), ["thoughts"]) == ["thoughts/shared/learnings"]


@posix_only
def test_a_broken_link_is_noted_unless_it_is_named_like_a_file(tmp_path):
    disk = disk_with(tmp_path, PATH)
    for name in ("bo", ".bo", "a.md"):
        (tmp_path / "thoughts" / name).symlink_to("gone")
    assert disk.learning_files(Config()) == [PATH]
    assert disk.unreachable == {
        path: f"{path} is a symbolic link that leads nowhere" for path in ("thoughts/bo", "thoughts/.bo")
    }


def test_a_thoughts_that_is_a_file_is_noted(tmp_path):
    disk = disk_with(tmp_path, "thoughts", "app/thoughts")
    assert disk.learning_files(Config()) == []
    assert list(disk.unreachable) == ["thoughts"]


@pytest.mark.parametrize("folder", ["thoughts", "thoughts/shared", "thoughts/shared/learnings/ops"])
def test_a_submodule_is_noted_until_it_is_checked_out(tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    Repository(tmp_path).write(".gitmodules", f'[submodule "notes"]\n\tpath = "{folder}"\n')
    empty = Disk(str(tmp_path))
    assert empty.learning_files(Config()) == []
    assert empty.unreachable == {folder: f"{folder} is a submodule that is not checked out"}
    filled = disk_with(tmp_path, "thoughts/shared/learnings/ops/a.md")
    assert filled.learning_files(Config()) == ["thoughts/shared/learnings/ops/a.md"]
    assert filled.unreachable == {}


def test_own_folders_leave_out_the_skipped_and_the_inside_of_thoughts(tmp_path):
    disk = disk_with(tmp_path, "a.py", "docs/old/a.md", "node_modules/x/a.js", "src/pay/a.py", PATH)
    assert sorted(disk.folders(["docs"])) == ["src", "src/pay", "thoughts"]


def test_new_files_are_seen_once_the_listings_are_forgotten(repo):
    def look():
        return list(disk.own_files()), disk.learning_files(Config()), "thoughts" in disk.spellings("")

    disk = disk_with(repo.root, "a.py")
    assert look() == (["a.py"], [], False)
    repo.write(PATH, "")
    disk.forget_listings()
    assert look() == (["a.py", PATH], [PATH], True)


def test_a_sparse_checkout_lacks_only_what_is_skipped_and_not_on_disk(repo):
    disk = disk_with(repo.root, "src/pay/a.py", "kept.py", "deleted.py")
    repo.git("add", "--all")
    repo.git("update-index", "--skip-worktree", "src/pay/a.py", "kept.py")
    repo.write(".git/info/sparse-checkout", "")
    for path in ("src/pay/a.py", "deleted.py"):
        (repo.root / path).unlink()
    (repo.root / "src/pay").rmdir()
    assert disk.paths_outside_sparse_checkout() == {"src", "src/pay", "src/pay/a.py"}
    assert disk.exists("src/pay/")


@pytest.mark.parametrize(
    "ask", [Disk.git_files, lambda disk: disk.ignored_files(["a.log"])], ids=["listed", "ignored"]
)
def test_a_failure_of_git_is_noted(repo, ask):
    repo.write(".gitignore", "*.log")
    repo.write(".git/index", "damaged")
    disk = Disk(str(repo.root))
    assert not ask(disk)
    assert disk.unreachable[".git"].startswith(
        "files that only the index in .git lists, since git ls-files failed"
    )


@posix_only
def test_a_file_has_no_signature_while_another_write_could_go_unseen(tmp_path, monkeypatch):
    file = tmp_path / "a"
    file.write_bytes(b"text")
    changed = file.stat().st_ctime_ns
    monkeypatch.setattr(time, "time_ns", lambda: changed + 1_000_000)
    assert signature(str(file)) == ""
    monkeypatch.setattr(time, "time_ns", lambda: changed + 10_000_000_000)
    assert signature(str(file)) == fingerprint_file(str(file))
    assert signature(str(tmp_path / "gone")) == ""


def test_a_cache_file_is_replaced_or_else_leaves_no_draft(tmp_path):
    assert replace_cache_file(str(tmp_path / "cache/a"), b"old")
    assert replace_cache_file(str(tmp_path / "cache/a"), b"new")
    assert not replace_cache_file(str(tmp_path / "cache"), b"over a folder")
    assert Repository(tmp_path).files() == {"cache/a": b"new"}
