import pytest

from learning_hooks.core.anchors import Anchor, list_anchors, list_globs, parse_anchor, widen_to_files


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
