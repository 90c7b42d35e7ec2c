import pytest

from learning_hooks.core.wording import format_count, shorten


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((0, "file"), "0 files"),
        ((1, "file"), "1 file"),
        ((1200, "file"), "1,200 files"),
        ((1, "fix", "fixes"), "1 fix"),
        ((2, "fix", "fixes"), "2 fixes"),
    ],
)
def test_a_noun_agrees_with_its_count(arguments, text):
    assert format_count(*arguments) == text


@pytest.mark.parametrize(("limit", "line"), [(7, "one two"), (6, "one t…"), (5, "one…")])
def test_a_text_is_shortened_to_one_line_within_the_limit(limit, line):
    assert shorten(" one\n two ", limit) == line
