from learning_hooks.setup.wiring import Coverage
from tests.notes import PATH, SHARED, note, path_of


def test_each_subfolder_that_git_sees_must_be_checked(repo, opened):
    repo.write(".learning-lint.yaml", "folders: {notes: plain, empty: plain}")
    repo.write(".gitignore", "thoughts/ana\n")
    for path in (PATH, path_of("a", "ana"), "notes/deep/a.md"):
        repo.write(path, note())
    coverage = Coverage(opened())
    assert coverage.left_out(lambda path: False) == ["empty", "notes", SHARED]
    assert coverage.left_out(lambda path: "/deep/" not in path) == ["notes"]
    assert coverage.outside_git == ["thoughts/ana/learnings"]


def test_the_root_as_a_folder_of_learnings_is_named_by_a_dot(repo, opened):
    repo.write(".learning-lint.yaml", "folders: {.: plain}")
    repo.write("a.md", "Text.\n")
    coverage = Coverage(opened())
    assert coverage.left_out(lambda path: False) == ["."]
    assert coverage.outside_git == []
