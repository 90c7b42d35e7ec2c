import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Change
from learning_hooks.promote.workspace import Obstacle, Originals, Workspace
from learning_hooks.repo.git_tree import GitTree
from learning_hooks.repo.repository import Repository


def open_workspace(repo):
    return Workspace(Originals(Repository(str(repo.root))))


def test_only_what_differs_in_the_end_is_a_change_and_nothing_is_written(repo):
    for name in ("edited", "deleted", "same"):
        repo.write(f"{name}.md", "old")
    before, workspace = repo.files(), open_workspace(repo)
    workspace.write("same.md", None)
    for name, text in {"edited": "new", "deleted": "", "same": "old", "made": "new", "absent": ""}.items():
        workspace.write(f"{name}.md", Document(text) if text else None)
    assert workspace.list_changes() == [
        Change("edited.md", b"old", b"new"),
        Change("deleted.md", b"old", None),
        Change("made.md", None, b"new"),
    ]
    assert workspace.read("deleted.md") is None
    assert repo.files() == before


def test_a_file_with_a_conflict_can_be_looked_at_but_not_edited(repo):
    text = f"{'<' * 7} HEAD\n"
    repo.write("CLAUDE.md", text)
    assert open_workspace(repo).peek("CLAUDE.md").text == text
    with pytest.raises(Obstacle, match="has a merge conflict"):
        open_workspace(repo).read("CLAUDE.md")


def test_versions_come_newest_first_across_a_rename_and_end_at_the_commit_that_is_read(repo):
    repo.write("old.md", "first")
    repo.commit()
    repo.git("mv", "old.md", "a.md")
    renamed = repo.commit()
    repo.write("a.md", "second")
    repo.commit()
    repo.write("a.md", "third")
    disk = Repository(str(repo.root))
    assert Originals(disk).list_versions("a.md") == ["third", "second", "first", "first"]
    assert set(Originals(disk.with_tree(GitTree(disk.git, renamed))).list_versions("a.md")) == {"first"}
