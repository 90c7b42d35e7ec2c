import pytest

from learning_hooks.core.errors import Refused
from learning_hooks.setup.settings_file import SettingsFile
from tests.repository import posix_only

NEW = (["k"], ["new"])
NESTED = (["a", "b"], {"c": {"run": "x y"}})


@pytest.mark.parametrize(
    ("name", "addition", "before", "after"),
    [
        ("s.yml", NEW, "", "k:\n  - new\n"),
        ("s.yml", NEW, "# only a comment", "# only a comment\nk:\n  - new\n"),
        ("s.yml", NEW, "---\n", "---\nk:\n  - new\n"),
        ("s.yml", NEW, "a: 1 # why", "a: 1 # why\nk:\n  - new\n"),
        ("s.yml", NEW, "k: [] # none\nb: 2\n", "k: # none\n  - new\nb: 2\n"),
        ("s.yml", NEW, "k: [old] # why\n", "k: [old, new] # why\n"),
        ("s.yml", NEW, "\ufeff{a: 1}", "\ufeff{a: 1, k: [new]}"),
        (
            "s.yml",
            NEW,
            "k:\r\n-   old: 1\r\n    more: 2\r\n# end\r\nb: 2\r\n",
            "k:\r\n-   old: 1\r\n    more: 2\r\n- new\r\n# end\r\nb: 2\r\n",
        ),
        ("s.yml", NESTED, "a:\n    b:\nz: 1\n", "a:\n    b:\n      c:\n        run: x y\nz: 1\n"),
        ("s.yml", NESTED, "a:\n  s: |\n    text\n", "a:\n  s: |\n    text\n  b:\n    c:\n      run: x y\n"),
        ("s.yml", NESTED, "a: {b: {}}\n", "a: {b: {c: {run: x y}}}\n"),
        ("s.yml", (["a", 0, "f"], "new"), "a:\n- f: old # why\n", "a:\n- f: new # why\n"),
        ("s.toml", NEW, '# why\r\nk = ["old"] # so\r\n', '# why\r\nk = ["old", "new"] # so\r\n'),
        ("s.toml", (["r"], [{"i": "b"}]), '[[r]]\ni = "a" # so\n', '[[r]]\ni = "a" # so\n\n[[r]]\ni = "b"\n'),
        ("s.json", NEW, '{"a": "é"}', '{\n  "a": "é",\n  "k": [\n    "new"\n  ]\n}\n'),
    ],
)
def test_an_entry_is_added_in_the_style_that_is_there(repo, opened, name, addition, before, after):
    repo.write(name, before)
    file = SettingsFile(opened(), name)
    file.add(*addition)
    assert [change.after.decode() for change in file.changes()] == [after]


@pytest.mark.parametrize(
    "text", ["a: &shared [old]\nk: *shared\n", "k: &shared [old]\nb: *shared\n", "- a list\n", "k: [old"]
)
def test_an_edit_that_would_mean_something_else_is_refused(repo, opened, text):
    with pytest.raises(Refused):
        SettingsFile(opened(), repo.write("s.yml", text)).add(*NEW)


@posix_only
def test_a_link_out_of_the_repository_is_not_written_through(repo, opened, tmp_path):
    (tmp_path / "theirs.yml").write_text("a: 1\n")
    (repo.root / "s.yml").symlink_to(tmp_path / "theirs.yml")
    file = SettingsFile(opened(), "s.yml")
    file.add(*NEW)
    with pytest.raises(Refused, match="leads out"):
        file.changes()
