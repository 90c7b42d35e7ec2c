import pytest

from learning_hooks.setup.workflow_filters import is_let_through


@pytest.mark.parametrize(
    ("patterns", "name", "is_selected"),
    [
        (["docs/*"], "docs/a.md", True),
        (["docs/*"], "docs/old/a.md", False),
        (["**/a.md"], "a.md", True),
        (["**/a.md"], "data.md", False),
        (["*.jsx?"], "a.js", True),
        (["a?c"], "abc", False),
        (["v[0-9]+"], "v12", True),
        (["v[0-9]+"], "vx", False),
        (["a.md"], "a-md", False),
        ([r"a\*"], "a*", True),
        ([r"a\*"], "ab", False),
        (["a[b"], "a[b", True),
        (["a]"], "a]", True),
        (["+a"], "a", False),
        (["**", "!a"], "a", False),
        (["!a", "**"], "a", True),
        (["!a"], "b", False),
        ([1], "1", True),
    ],
)
def test_patterns_are_read_as_github_reads_them(patterns, name, is_selected):
    assert is_let_through({"paths": patterns}, "paths", name) is is_selected
    assert is_let_through({"paths-ignore": patterns}, "paths", name) is not is_selected
