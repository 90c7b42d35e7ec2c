import pytest

from learning_hooks.core.tree import by_folded_case, read_source, with_folders
from learning_hooks.repo.disk import Disk
from tests.repository import posix_only


def test_a_source_file_is_read_whatever_its_bytes(tmp_path):
    (tmp_path / "a.py").write_bytes(b"\xef\xbb\xbfcaf\xe9")
    assert read_source(Disk(str(tmp_path)), "a.py") == "caf\ufffd"


@pytest.mark.parametrize("path", ["~/.gitconfig", "../a.py", "src/../a.py", "src", "gone.py"])
def test_only_a_file_named_from_inside_the_repository_is_read(tmp_path, path):
    (tmp_path / "shop/src").mkdir(parents=True)
    for file in ("a.py", "shop/a.py"):
        (tmp_path / file).write_bytes(b"text")
    assert read_source(Disk(str(tmp_path / "shop")), path) == ""


@posix_only
def test_a_link_is_followed_only_inside_the_repository(tmp_path):
    (tmp_path / "shop").mkdir()
    for name, target in (("in.py", "shop/a.py"), ("out.py", "a.py")):
        (tmp_path / target).write_bytes(b"text")
        (tmp_path / "shop" / name).symlink_to(tmp_path / target)
    assert [read_source(Disk(str(tmp_path / "shop")), name) for name in ("in.py", "out.py")] == ["text", ""]


def test_names_are_grouped_by_their_letters_in_any_case():
    assert by_folded_case(["a.md", "B", "A.md"]) == {"a.md": ["A.md", "a.md"], "b": ["B"]}


def test_every_folder_above_a_path_is_listed():
    assert with_folders(["a/b/c", "a/d", "e"]) == {"a", "a/b", "a/b/c", "a/d", "e"}
