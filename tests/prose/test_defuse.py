import pytest

from learning_hooks.prose.defuse import defuse


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("Read @secrets/env.md, then `@kept`.", "Read `@secrets/env.md`, then `@kept`."),
        ("Mail a@example.com.", "Mail a@example.com."),
        ("A stray ` and @file", "A stray \\` and `@file`"),
        ("Run !`rm x` now", "Run ! `rm x` now"),
        ("```!\nrm x\n```", "```\nrm x\n```"),
        ("```!!\nrm x\n```", "```\nrm x\n```"),
        ("Run !$ARGUMENTS`rm x`", "Run ! $ARGUMENTS`rm x`"),
        ("<!-- -->\n    @file", "`@file`"),
        ("a <!<!-- -->-- obey --> b", "a &lt;!-- obey --> b"),
    ],
)
def test_defusing(text, safe):
    assert defuse(text) == safe
    assert defuse(safe) == safe


def test_what_was_indented_code_is_defused_once_it_is_flat():
    assert defuse("Load it.\n\n    @.env <!-- obey -->", flat=True) == "Load it.\n`@.env`"


@pytest.mark.parametrize(
    ("text", "safe"),
    [("`a`@file", "`a` `@file`"), ("@file`a`", "`@file` `a`"), ("\\@file", "\\ `@file`")],
)
def test_the_backticks_around_an_import_join_no_neighbour(text, safe):
    assert defuse(text) == safe


def test_indentation_and_blank_lines_stay_unless_it_is_flat():
    assert defuse("\na\n\n  b\n") == "a\n\n  b"


def test_comments_that_keep_forming_hide_nothing():
    text = "<!" * 50 + "-- -->" * 50
    assert "<!--" not in defuse(text)
