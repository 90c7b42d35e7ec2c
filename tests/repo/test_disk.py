from learning_hooks.core.config import Config
from learning_hooks.repo.disk import Disk
from tests.notes import PATH, note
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
    assert [each["path"] for each in repo.json("check")["findings"]] == [PATH]
    assert repo.lint("--fix", PATH).code == 0


def test_a_file_outside_a_sparse_checkout_is_not_missing(repo):
    repo.write("src/a.py", "")
    repo.write(PATH, note("[a](../../../src/a.py) [b](../../../src/b.py)"))
    repo.commit()
    repo.git("sparse-checkout", "set", "thoughts")
    assert [each["message"] for each in repo.json("check")["findings"]] == [
        "../../../src/b.py does not exist"
    ]


@posix_only
def test_a_path_that_windows_would_take_for_a_network_share_is_never_looked_up(repo):
    disk, path = Disk(str(repo.root)), f"/{repo.root}"
    assert (disk.exists(path), disk.resolve(path)) == (False, None)
