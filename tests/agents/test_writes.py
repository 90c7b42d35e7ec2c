import os

import pytest

from learning_hooks.agents.writes import Replacement, read_patch, write_replacements, write_whole
from tests.transcripts import patch


def test_a_whole_file_replaces_whatever_was_there():
    write = write_whole("a.md", "one\ntwo\n", "old\n")
    assert (write.file, write.added, write.removed) == ("a.md", ["one", "two"], ["old"])
    assert write.apply("anything") == "one\ntwo\n"
    assert write.undo("anything") == "old\n"


@pytest.mark.parametrize(
    ("before", "replacement", "after"),
    [
        ("a a a", Replacement("a", "b"), "b a a"),
        ("a a a", Replacement("a", "b", everywhere=True), "b b b"),
        ("a\r\nb\r\n", Replacement("a", "c"), "c\r\nb\r\n"),
        ("a\r\nb\r\n", Replacement("a\nb", "c"), "c\n"),
        ("“a” or “b”", Replacement('"a"', "c"), "c or “b”"),
        ("a or 'b'.", Replacement("‘b’", "c"), "a or c."),
        ('“a” or "a"', Replacement('"a"', "c"), "“a” or c"),
        ("", Replacement("", "new"), "new"),
        ("a", Replacement("", "new"), None),
        ("a", Replacement("b", "c"), None),
    ],
)
def test_a_replacement_is_applied_as_the_tool_would(before, replacement, after):
    assert write_replacements("a.md", [replacement]).apply(before) == after


def test_replacements_build_on_each_other_and_are_undone_last_first():
    write = write_replacements("a.md", [Replacement("a", "b\nc"), Replacement("c", "d")])
    assert (write.added, write.removed) == (["b", "c", "d"], ["a", "c"])
    assert write.apply("a!") == "b\nd!"
    assert write.undo("b\nd!") == "a!"


@pytest.mark.parametrize(("after", "before"), [("b b", "a a"), ("c", "")])
def test_undoing_takes_back_all_that_may_be_new(after, before):
    assert write_replacements("a.md", [Replacement("a", "b")]).undo(after) == before


def test_a_patch_lists_what_it_adds_changes_and_moves():
    body = (
        "*** Add File: new.md\n+one\n+two\n*** Delete File: gone.md\n"
        "*** Update File: kept.md \n@@\n same\n-old\n+new\n"
        "*** Update File: from.md\n*** Move to: to.md\n-a\n+b"
    )
    added, kept, moved = read_patch(f"{patch(body)}+after the end\n".replace("\n", "\r\n"), "docs")
    assert [(write.file, write.added, write.removed, write.source) for write in (added, kept, moved)] == [
        (os.path.join("docs", "new.md"), ["one", "two"], [], ""),
        (os.path.join("docs", "kept.md"), ["new"], ["old"], ""),
        (os.path.join("docs", "to.md"), ["b"], ["a"], os.path.join("docs", "from.md")),
    ]
    assert added.apply("") == "one\ntwo\n"
    assert kept.undo("top\nsame\nnew\n") == "top\nsame\nold\n"
    assert moved.apply("a\nc\n") == "b\nc\n"


@pytest.mark.parametrize(
    ("hunks", "after"),
    [
        ("-x\n+y", "a y b x c x"),
        ("@@\n-a\n+y", "y x b x c x"),
        ("@@ b\n-x\n+y", "a x b y c x"),
        ("@@ x\n-x\n+y", "a x b y c x"),
        ("@@ b\n@@ c\n-x\n+y", "a x b x c y"),
        ("@@ nowhere\n-x\n+y", "a y b x c x"),
        ("@@\n b\n-    x\n+y", "a x b y c x"),
        ("@@\n-x\n+x\n+x\n@@\n-x\n+y", "a x x b y c x"),
        ("@@\n-x\n+y\n*** End of File", "a x b x c y"),
        ("@@\n+y", "a x b x c x y"),
        ("@@\n-nowhere\n+y", "a x b x c x y"),
    ],
)
def test_a_hunk_lands_where_its_context_says(hunks, after):
    [write] = read_patch(patch(f"*** Update File: a.md\n{hunks}"))
    assert write.apply("a\nx\nb\nx\nc\nx\n") == after.replace(" ", "\n") + "\n"


def test_an_empty_row_of_a_hunk_is_an_empty_line():
    [write] = read_patch(patch("*** Update File: a.md\n@@\n a\n\n-b\n+c"))
    assert write.apply("a\r\nb\r\na\r\n\r\nb") == "a\nb\na\n\nc\n"
