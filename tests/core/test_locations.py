import pytest

from learning_hooks.core.locations import is_learning_name, slugify


@pytest.mark.parametrize(
    "name", ["2026-03-19-readme.md", "Notes.MD", "a.markdown", "a.txt", "2026-03-19-x", "index-drift.md"]
)
def test_learnings(name):
    assert is_learning_name(name)


@pytest.mark.parametrize(
    "name",
    ["README.md", "INDEX.md", "_TEMPLATE.md", ".gitkeep", ".draft.md", "2026-03-19-plot.png", "CLAUDE.md"],
)
def test_other_files(name):
    assert not is_learning_name(name)


@pytest.mark.parametrize(
    ("text", "limit", "slug"),
    [
        ("Don't mock `git`!", None, "dont-mock-git"),
        ("one two three", 9, "one-two"),
        ("캐시 무효화", None, "캐시-무효화"),
        ("हिंदी", None, "हिंदी"),
    ],
)
def test_slugify(text, limit, slug):
    assert slugify(text, limit) == slug
