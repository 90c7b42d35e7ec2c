import pytest

from learning_hooks.core.config import Config
from learning_hooks.repo.git_changes import FileDiff
from learning_hooks.triggers.watched_text import find_watched_lines, holds_watched_text, is_watched_file
from tests.notes import PATH, note
from tests.search.test_record import record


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


@pytest.mark.parametrize(
    ("line", "watched", "is_held"),
    [
        ("xeval(a)", "eval(", False),
        ("a.sleep(1)", ".sleep", True),
        ("a.sleeps", ".sleep", False),
        ("用sleep等", "sleep", True),
        ("a全局变量b", "全局变量", True),
        ("ba a a", "a a", True),
        ("wait()", "sleep", False),
    ],
)
def test_each_end_of_the_text_is_judged_by_its_own_neighbour(line, watched, is_held):
    assert holds_watched_text(line, watched) is is_held


@pytest.mark.parametrize(
    ("applies_to", "file", "is_watched"),
    [
        ([], "docs/a.md", False),
        (["**"], "docs/a.md", False),
        (["docs/*.md"], "docs/a.md", True),
        (["!web/**"], "src/a.py", True),
    ],
)
def test_prose_is_watched_only_on_request_and_code_unless_it_is_excepted(applies_to, file, is_watched):
    assert is_watched_file(applies_to, file) is is_watched


def find_lines(*diffs):
    watcher = record(note(front="watch_for: [eval(, exec(]\napplies_to: ['!lib/**']"))
    return [line[1:] for line in find_watched_lines([watcher], diffs, Config())]


def adding(path, added, removed=()):
    return FileDiff(path, path, added, dict(enumerate(removed, 1)))


def test_each_new_line_of_watched_code_is_one_match_by_file_and_line():
    lines = {
        2: "",
        3: "",
        4: "eval(",
        7: "retrieval(a)",
        8: "exec(exec(a))",
        9: "",
        10: "a",
        12: "eval(exec(a))",
    }
    others = [adding(path, {1: "eval(a)"}) for path in (PATH.replace(".md", ".py"), "lib/a.py", "a.py")]
    assert find_lines(adding("b.py", lines), *others) == [
        ("a.py", 1, "eval("),
        ("b.py", 4, "eval("),
        ("b.py", 8, "exec("),
        ("b.py", 12, "eval("),
    ]


def test_a_line_that_only_moved_is_not_new_but_a_further_copy_is():
    diff = adding("a.py", {5: "    eval(a)", 6: "eval(a)", 9: "eval(a)"}, removed=["eval(a)", "\teval(a)"])
    assert find_lines(diff) == [("a.py", 9, "eval(")]
