import pytest

from learning_hooks.core.globs import is_too_intricate, matches, selects, without_catch_alls


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("**/drafts/**", "a/drafts/b.md", True),
        ("drafts", "a/drafts/b.md", True),
        ("*.py", "src/a.py", True),
        ("src/*.py", "src/deep/a.py", False),
        ("src/**/*.{ts,tsx}", "src/a.tsx", True),
        ("./src/", "src/a.py", True),
        ("src/a.py", "lib/src/a.py", False),
        ("app/[id]/page.ts", "app/[id]/page.ts", True),
        ("**/" * 40 + "z", "a/" * 40 + "b", False),
    ],
)
def test_matches(pattern, path, expected):
    assert matches(pattern, path) is expected


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "path"),
    [
        ("a" * 299 + "*", "a" * 300 + "*", "a" * 300),
        ("*a*b*c*", "*a*b*c*d*", "abcd"),
        ("**/a/**/b/**/c/**/d", "**/a/**/b/**/c/**/d/**", "a/b/c/d/e"),
        ("{a,b}" * 6, "{a,b,c,d,e}{a,b,c,d,e,f,g,h,i,j,k,l,m}aaaa", "aaaaaa"),
    ],
    ids=["characters", "stars", "double stars", "alternatives"],
)
def test_a_pattern_past_a_limit_matches_nothing(at_the_limit, past_it, path):
    assert (is_too_intricate(at_the_limit), is_too_intricate(past_it)) == (False, True)
    assert (matches(at_the_limit, path), matches(past_it, path)) == (True, False)


@pytest.mark.parametrize("pattern", ["", "/", "{1..9999}"])
def test_an_empty_pattern_or_a_vast_range_matches_nothing(pattern):
    assert not matches(pattern, "1")


@pytest.mark.parametrize(
    ("path", "is_selected"),
    [("src/a.py", True), ("src/old/a.py", False), ("src/old/kept.py", True), ("a.py", False)],
)
def test_the_last_pattern_that_matches_decides(path, is_selected):
    assert selects(["src/**", "!src/old", "kept.py"], path) is is_selected


def test_a_pattern_for_every_file_singles_none_out():
    assert without_catch_alls(["*", "**/*", "./**", "*.*", "*.py"]) == ["*.py"]
