import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks.core.errors import Refused
from learning_hooks.setup.settings_file import SettingsFile
from tests.repository import posix_only
from tests.setup.plain_folder import PlainFolder, texts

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
        ("s.yml", NEW, "k: [\n  # mine\n]\n", "k: [new\n  # mine\n]\n"),
        ("s.yml", NEW, "k: ~ # mine\n", "k: # mine\n  - new\n"),
        ("s.yml", NEW, "a: 1\na: 2\n", "a: 1\na: 2\nk:\n  - new\n"),
        ("s.toml", NEW, '# why\r\nk = ["old"] # so\r\n', '# why\r\nk = ["old", "new"] # so\r\n'),
        ("s.toml", (["r"], [{"i": "b"}]), '[[r]]\ni = "a" # so\n', '[[r]]\ni = "a" # so\n\n[[r]]\ni = "b"\n'),
        ("s.json", NEW, "", '{\n  "k": [\n    "new"\n  ]\n}\n'),
        ("s.json", NEW, '{"a":"\\u00e9","a":1.10}', '{"a":"\\u00e9","a":1.10, "k": ["new"]}'),
        (
            "s.json",
            NEW,
            '{\r\n\t"k": [\r\n\t\t1\r\n\t]\r\n}',
            '{\r\n\t"k": [\r\n\t\t1,\r\n\t\t"new"\r\n\t]\r\n}',
        ),
        ("s.json", NEW, '{\n    "k": null\n}', '{\n    "k": [\n        "new"\n    ]\n}'),
        ("s.json", NEW, '{"k": [ ]}', '{"k": ["new" ]}'),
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


@pytest.mark.parametrize(
    ("name", "text", "addition", "cause"),
    [
        ("s.yml", "a:\n  b:\n    c: mine\n", NESTED, "its own `c`"),
        ("s.toml", '[a.b.c]\nrun = "mine"\n', NESTED, "its own `c`"),
        ("s.json", '{"a": {"b": {"c": null}}}', NESTED, "its own `c`"),
        ("s.yml", "k: mine\n", NEW, "a value for `k`"),
        ("s.yml", "k: ''\n", NEW, "a value for `k`"),
        ("s.toml", "a = false\n", NESTED, "a value for `a`"),
        ("s.json", '{"k": {"mine": 1}}', NEW, "a value for `k`"),
        ("s.yml", "k: [mine]\nk: []\n", NEW, "`k` twice"),
        ("s.json", '{"k": ["mine"], "k": []}', NEW, "`k` twice"),
        ("s.yml", "base: &base {b: {mine: 1}}\na:\n  <<: *base\n", NESTED, "safely"),
        ("s.yml", "a: |\n  no line break", NEW, "safely"),
        ("s.yml", "a: 1\n---\nb: 2\n", NEW, "not valid YAML"),
        ("s.jsonc", '{\n  // mine\n  "a": 1\n}', NEW, "not valid JSON at line 2"),
    ],
)
def test_what_is_there_is_never_overwritten_or_hidden(repo, opened, name, text, addition, cause):
    with pytest.raises(Refused, match=cause):
        SettingsFile(opened(), repo.write(name, text)).add(*addition)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("s.yml", "a:\n- f: old # why\n", "a:\n- f: new # why\n"),
        ("s.yml", "a:\n- g: 1\n", "a:\n- g: 1\n  f: new\n"),
        ("s.toml", "[[a]]\nf = 'old' # why\n", "[[a]]\nf = 'new' # why\n"),
        ("s.json", '{"a":[{"f":"old"}]}', '{"a":[{"f":"new"}]}'),
    ],
)
def test_a_value_of_ours_is_replaced_in_place(repo, opened, name, before, after):
    file = SettingsFile(opened(), repo.write(name, before))
    file.replace_ours(["a", 0, "f"], "new")
    assert file.changes()[0].after.decode() == after


def containers_of(inner):
    return st.lists(inner, max_size=3) | st.dictionaries(st.text("xy,", max_size=2), inner, max_size=3)


JSON = st.recursive(
    st.none() | st.integers() | st.text('a"\\,:]}é ', max_size=4), containers_of, max_leaves=8
)


@settings(max_examples=60)
@given(theirs=st.lists(JSON, max_size=3), other=JSON, indent=st.sampled_from([None, 0, 2, "\t"]))
def test_any_json_takes_an_addition(repo, opened, theirs, other, indent):
    repo.write("s.json", json.dumps({"k": theirs, "z": other}, indent=indent))
    file = SettingsFile(opened(), "s.json")
    file.add(*NEW)
    assert json.loads(file.changes()[0].after) == {"k": [*theirs, "new"], "z": other}


@pytest.mark.parametrize("value", ["&mine old", "*other", "| # why\n  old"])
def test_a_replacement_drops_no_anchor_alias_or_comment(repo, opened, value):
    with pytest.raises(Refused):
        SettingsFile(opened(), repo.write("s.yml", f"z: &other 1\nf: {value}\n")).replace_ours(["f"], "new")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return PlainFolder(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("name", "addition", "before", "after"),
    [
        ("s.yml", NEW, "{} # none\n", "{k: [new]} # none\n"),
        ("s.yml", (["k"], "new"), "k:   ~ # why\n", "k: new # why\n"),
        ("s.yml", (["k"], ["new"]), "k: NULL\n", "k:\n  - new\n"),
        ("s.yml", NEW, "a: 'null'\nb: ~\n", "a: 'null'\nb: ~\nk:\n  - new\n"),
        ("s.toml", NEW, "", 'k = ["new"]\n'),
        ("s.toml", NESTED, "[a]\nz = 1\n", '[a]\nz = 1\n\n[a.b.c]\nrun = "x y"\n'),
        ("s.toml", NEW, 'k = ["new"]\nz = ["new"]\n', 'k = ["new", "new"]\nz = ["new"]\n'),
        ("s.toml", NEW, "k = [ ]\n", 'k = ["new" ]\n'),
        ("s.json", (["k"], ["é"]), ' \n{"k": [1]}\n', ' \n{"k": [1, "é"]}\n'),
        ("s.json", (["k"], ["é"]), '{"k": []}', '{"k": [\n  "é"\n]}'),
        ("s.json", (["k"], [2]), '{"k": [1,\n1]}', '{"k": [1,\n1, 2]}'),
        ("s.json", (["k"], [2]), '{"k": [\n  1\n]}', '{"k": [\n  1,\n  2\n]}'),
        ("s.json", (["a", "k"], 1), '{"a": null}', '{"a": {\n  "k": 1\n}}'),
        ("s.json", (["k", 1, "b"], 2), '{"k": [{"a": 0}, {"a": 1}]}', '{"k": [{"a": 0}, {"a": 1, "b": 2}]}'),
    ],
)
def test_an_addition_changes_no_more_than_it_must(folder, name, addition, before, after):
    file = SettingsFile(folder.open({name: before}), name)
    file.add(*addition)
    assert texts(file.changes()) == {name: after}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("s.json", '{"f": 1, "g": 2}', '{"f": "é", "g": 2}'),
        ("s.toml", 'f = "old"\ng = 2\n', 'f = "é"\ng = 2\n'),
    ],
)
def test_a_replacement_keeps_letters_of_other_scripts(folder, name, before, after):
    file = SettingsFile(folder.open({name: before}), name)
    file.replace_ours(["f"], "é")
    assert texts(file.changes()) == {name: after}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: {f: [mine]}\n", "is laid out in a way that cannot be edited safely"),
        ("a: {f: {mine: 1}}\n", "is laid out in a way that cannot be edited safely"),
        ("z: &z {f: mine}\na: {<<: *z}\n", "is laid out in a way that cannot be edited safely"),
        ("a: {f: 1, f: 2}\n", "has the key `f` twice; keep one of them"),
        ("a: mine\n", "has a value for `a` that cannot be added to"),
        ("[mine]\n", "is laid out in a way that cannot be edited safely"),
    ],
)
def test_only_a_scalar_that_stands_once_in_its_own_mapping_is_replaced(folder, text, cause):
    file = SettingsFile(folder.open({"s.yml": text}), "s.yml")
    with pytest.raises(Refused, match=f"^s.yml {cause}$"):
        file.replace_ours(["a", "f"], "new")
    assert file.changes() == []


@pytest.mark.parametrize(
    ("text", "addition"),
    [("k: &mine []\n", NEW), ("k: [mine]\n", (["k"], {"a": 1})), ("k: [mine]\n", (["k", "a"], 1))],
)
def test_an_addition_that_does_not_fit_what_is_there_is_refused(folder, text, addition):
    with pytest.raises(Refused):
        SettingsFile(folder.open({"s.yml": text}), "s.yml").add(*addition)


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("a", ["# Why.\r\na:\r\n  b: x\r\n  c: x\r\n"]),
        ("x", ["a:\r\n  b: x\r\n  # Why.\r\n  c: x\r\n"]),
        ("z", []),
    ],
)
def test_a_comment_goes_above_the_last_line_that_has_the_text(folder, text, after):
    file = SettingsFile(folder.open({"s.yml": "a:\r\n  b: x\r\n  c: x\r\n"}), "s.yml")
    file.explain(text, "Why.")
    assert list(texts(file.changes()).values()) == after


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("s.yml", "a: [mine,\n  b\nc: }\n", "s.yml is not valid YAML at line 3"),
        ("s.toml", "a = 1\nmine\n", "s.toml is not valid TOML at line 2"),
        ("s.toml", 'a = "mine', "s.toml is not valid TOML"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_is_not_quoted(folder, name, text, message):
    with pytest.raises(Refused, match=f"^{message}$"):
        SettingsFile(folder.open({name: text}), name)


def test_an_edit_that_would_break_the_file_is_refused(folder):
    file = SettingsFile(folder.open({"s.json": '{"a": 1}'}), "s.json")
    with pytest.raises(Refused, match="cannot be edited safely"):
        file.explain("a", "JSON has no comments.")
