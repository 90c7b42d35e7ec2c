import pytest

from learning_hooks.core.globs import matches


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
