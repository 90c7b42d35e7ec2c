import pytest

from learning_hooks.core.anchors import (
    Anchor,
    group_anchors_by_file,
    list_anchors,
    list_globs,
    parse_anchor,
    widen_to_files,
)
from tests.notes import learning, note


@pytest.mark.parametrize(
    ("entry", "path", "name"),
    [
        ("src/pay.py#refund", "src/pay.py", "refund"),
        ("src/pay.py::refund", "src/pay.py", "refund"),
        ("./src/pay.py:refund()", "src/pay.py", "refund"),
        ("src/pay.rs::Gateway::refund", "src/pay.rs", "Gateway::refund"),
        ("package.json#scripts.gen:types", "package.json", "scripts.gen:types"),
        ("Makefile#test", "Makefile", "test"),
        ("README.md#Build/test it", "README.md", "Build/test it"),
        ("src/C#/Pay.cs#Refund", "src/C#/Pay.cs", "Refund"),
    ],
)
def test_an_anchor_is_a_file_and_a_name(entry, path, name):
    assert parse_anchor(entry) == Anchor(path, name)


@pytest.mark.parametrize(
    "entry",
    ["src/**", "src/pay.py", "docs/c#/**", "docs/c#-notes/*.md", "src/C#", "!a.py#b", "Note: all", "#a"],
)
def test_anything_else_is_a_glob(entry):
    assert parse_anchor(entry) is None


def test_entries_are_sorted_into_anchors_and_globs():
    entries = ["a.py#b", "src/**", "a.py::b", "a.py#c"]
    assert list_anchors(entries) == [Anchor("a.py", "b"), Anchor("a.py", "c")]
    assert list_globs(entries) == ["src/**"]
    assert widen_to_files(entries) == ["a.py", "src/**"]


@pytest.mark.parametrize("entry", ["docs/c#-notes*", "a.b/c#d/e", "a.py#/b", "a.py#", "src/#a"])
def test_a_sign_in_a_folders_name_or_with_no_name_beside_it_makes_no_anchor(entry):
    assert parse_anchor(entry) is None


def test_anchors_are_grouped_by_file_with_the_learnings_that_have_them():
    first = learning(note(front="applies_to: [a.py#pay, src/**, b.py#void]"))
    second = learning(note(front="applies_to: [a.py#pay, a.py#refund]"))
    assert group_anchors_by_file([first, second]) == {
        "a.py": {Anchor("a.py", "pay"): [first, second], Anchor("a.py", "refund"): [second]},
        "b.py": {Anchor("b.py", "void"): [first]},
    }
