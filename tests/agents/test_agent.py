import pytest

from learning_hooks.agents.agent import (
    comma_list,
    follow_link,
    frontmatter,
    list_imports,
    read_instructions,
    readable_instructions,
    with_imports,
)
from learning_hooks.core.errors import Unreadable


@pytest.mark.parametrize(
    ("text", "imported", "says_more"),
    [
        ("@a.md\n", ["a.md"], False),
        ("# Shop\n\n@docs/b.md\n@a.md\n@./a.md\n", ["docs/b.md", "a.md"], False),
        ("Read @a.md first.\n", ["a.md"], True),
        ("@a.md\n\nBe brief.\n", ["a.md"], True),
        ("@a.md\n\n<!-- @docs/b.md -->\n", ["a.md"], False),
        ("```\n@a.md\n```\n", [], True),
        ("Read @a.md, then write to ana@a.md\n", [], True),
        ("@missing.md\n@CLAUDE.md\n@../a.md\n", [], False),
        ("# Shop\n", [], True),
    ],
)
def test_a_file_imports_the_other_files_that_its_visible_text_names(tree_of, text, imported, says_more):
    tree = tree_of({"CLAUDE.md": text, "a.md": "", "docs/b.md": ""})
    assert list_imports(tree, "CLAUDE.md") == (imported, says_more)


def test_a_missing_file_hands_over_to_none(tree_of):
    assert list_imports(tree_of([]), "CLAUDE.md") == ([], True)


@pytest.mark.parametrize(
    ("files", "chain"),
    [
        ({"CLAUDE.md": "@a.md\n", "a.md": "@b.md\n"}, ["b.md", "a.md", "CLAUDE.md"]),
        ({"CLAUDE.md": "@a.md\n@b.md\n"}, ["CLAUDE.md"]),
        ({"CLAUDE.md": "@a.md\n\nBe brief.\n"}, ["CLAUDE.md"]),
        ({"CLAUDE.md": "@a.md\n@AGENTS.md\n\nBe brief.\n"}, ["AGENTS.md", "CLAUDE.md"]),
        ({"CLAUDE.md": "@a.md\n", "a.md": "@CLAUDE.md\n"}, ["a.md", "CLAUDE.md"]),
    ],
    ids=["two hops", "two imports", "own text", "the shared file", "a circle"],
)
def test_a_file_hands_over_to_its_only_import_or_to_the_shared_file(tree_of, files, chain):
    tree = tree_of(dict.fromkeys(["a.md", "b.md", "AGENTS.md"], "Text.\n") | files)
    assert with_imports(tree, "CLAUDE.md", "") == chain


@pytest.mark.parametrize(
    ("text", "real"),
    [
        ("../AGENTS.md", "AGENTS.md"),
        ("../AGENTS.md\n", "api/CLAUDE.md"),
        ("missing.md", "api/CLAUDE.md"),
        ("CLAUDE.md", "api/CLAUDE.md"),
    ],
)
def test_a_link_that_git_checked_out_as_a_file_is_followed(tree_of, text, real):
    assert follow_link(tree_of({"api/CLAUDE.md": text, "AGENTS.md": ""}), "api/CLAUDE.md") == real


def test_a_file_that_cannot_be_read_is_an_error_or_counts_as_missing(tree_of):
    tree = tree_of({"CLAUDE.md": b"\xff\x00\xff"})
    assert read_instructions(tree, "AGENTS.md") is None
    assert readable_instructions(tree, "CLAUDE.md") is None
    with pytest.raises(Unreadable):
        read_instructions(tree, "CLAUDE.md")


def test_no_glob_is_split_at_its_comma_or_holds_a_backslash():
    assert comma_list(["a,b/**", r"app/\[id\]/*.ts"]) == "a?b/**,app/[[]id[]]/*.ts"


def test_frontmatter_needs_a_line():
    assert frontmatter([]) == ""
    assert frontmatter(["a: 1", "b: 2"]) == "---\na: 1\nb: 2\n---\n\n"
