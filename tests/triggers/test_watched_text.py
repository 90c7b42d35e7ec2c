import pytest

from learning_hooks.triggers.watched_text import holds_watched_text, is_watched_file


@pytest.mark.parametrize(
    ("line", "watched", "is_held"),
    [
        ("eval(input)", "eval(", True),
        ("window.eval(a)", "eval(", True),
        ("retrieval(query) or eval(a)", "eval(", True),
        ("ast.literal_eval(text)", "eval(", False),
        ("new FunctionRegistry()", "new Function", False),
        ("NEXT_PUBLIC_KEY=1", "NEXT_PUBLIC_", True),
        ("total-eval(a)", "eval(", True),
        ("git push --force-with-lease", "push --force", False),
        ("不要使用全局变量吧", "全局变量", True),
    ],
)
def test_watched_text_matches_at_the_edges_of_names(line, watched, is_held):
    assert holds_watched_text(line, watched) is is_held


@pytest.mark.parametrize(
    ("applies_to", "is_watched"),
    [
        ([], True),
        (["src/pay.py#refund"], True),
        (["src/pay.py#refund", "src/**"], False),
        (["!web/**"], False),
    ],
)
def test_only_globs_narrow_it(applies_to, is_watched):
    assert is_watched_file(applies_to, "web/app.js") is is_watched
