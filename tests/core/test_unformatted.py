import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.unformatted import strip_formatting, strip_frontmatter_formatting


def put_in_fence(language, code):
    return f"```{language}\n{code}\n```"


@pytest.mark.parametrize(
    ("written", "formatted"),
    [
        ("Do *this* and __that__.", "Do _this_ and **that**."),
        ("One  two\nthree.", "One two\r\nthree."),
        ("* a\n* b", "- a\n\n- b"),
        ("1) a\n1) b", "1. a\n2. b"),
        ("- a\n  - b", "-   a\n    -   b"),
        ("Title\n=====", "# Title #"),
        ("|a|b|\n|-|-|\n|1|2|", "| a   | b   |\n| --- | --- |\n| 1   | 2   |"),
        ("worker_pool * 2 & more", r"worker\_pool \* 2 &amp; more"),
        ("See https://example.com/q.", "See <https://example.com/q>."),
        ("See [it][1].\n\n[1]: a.md", "See [it](a.md)."),
        ("Run `make\ntest`.", "Run ``make test``."),
        ("***", "---"),
        ("- [X] done", "- [x] done"),
        ("使用pnpm安装", "使用 pnpm 安装"),
        ("Do it.", "<!-- learning-lint: ignore[stale] on purpose -->\nDo it."),
        ("~~~sh\nmake  \n~~~", put_in_fence("sh", "make")),
        (
            put_in_fence("js", "a.map(x=>f('v1',{\"k\":1,}))"),
            put_in_fence("js", 'a\n  .map((x) => f("v1", { k: 1 }));'),
        ),
        (put_in_fence("json", '{"a":[1,2]}'), put_in_fence("json", '{\n  "a": [1, 2]\n}')),
        (put_in_fence("jsx", "return <A b={1}/>"), put_in_fence("jsx", "return (\n  <A b={1} />\n);")),
        (put_in_fence("ts", "type A<T> = B | C"), put_in_fence("ts", "type A<\n  T,\n> =\n  | B\n  | C;")),
        (put_in_fence("js", "`${f('a')}`"), put_in_fence("js", '`${f("a")}`')),
        (put_in_fence("markdown", "* one two"), put_in_fence("markdown", "- one\n  two")),
        (put_in_fence("css", "a{color:red}"), put_in_fence("css", "a {\n  color: red;\n}")),
        (put_in_fence("yaml", "a:   [ 'x' ]  # why"), put_in_fence("yaml", 'a:\n    - "x" # why')),
        (
            put_in_fence("python", "if a:\n    f(1,\n      'x')"),
            put_in_fence("python", 'if a:\n\n    f(1, "x")'),
        ),
    ],
)
def test_what_a_formatter_changes_falls_away(written, formatted):
    assert strip_formatting(written) == strip_formatting(formatted)


@pytest.mark.parametrize(
    ("written", "edited"),
    [
        ("Wait 15 seconds.", "Wait 1.5 seconds."),
        ("Use -1.", "Use 1."),
        ("Use 1,000.", "Use 1.000."),
        ("Keep n > 3.", "Keep n 3."),
        ("Use C++.", "Use C#."),
        ("Pass --force.", "Pass -force."),
        ("No, deploy.", "No deploy."),
        ("Ask the therapist.", "Ask the the rapist."),
        ("Delete *.log files.", "Delete .log files."),
        ("Delete src/*old*/ first.", "Delete src/old/ first."),
        ("~~Never~~ push.", "Never push."),
        ("Run `rm -rf $OUT /build`.", "Run `rm -rf $OUT/build`."),
        (r"Match `a\.b`.", "Match `a.b`."),
        ("Split at `'a  b'`.", "Split at `'a b'`."),
        ("See [it](https://example.com/v1).", "See [it](https://example.com/v2)."),
        ("- a\n- b", "- a\n  - b"),
        ("- [ ] done", "- [x] done"),
        ("|a|b|\n|-|-|\n|1||", "|a|b|\n|-|-|\n||1|"),
        ("Do it.", "Do it. <!-- Bo disagrees -->"),
        (put_in_fence("sh", "echo '$HOME'"), put_in_fence("sh", 'echo "$HOME"')),
        (put_in_fence("sh", "cd a; rm b"), put_in_fence("sh", "cd a rm b")),
        (put_in_fence("", "cd a\nrm b"), put_in_fence("", "cd a rm b")),
        (put_in_fence("make", "a:\n\tb"), put_in_fence("make", "a:\n    b")),
        (put_in_fence("js", "wait(15)"), put_in_fence("js", "wait(1.5)")),
        (put_in_fence("js", "x = (a + b) * c"), put_in_fence("js", "x = a + b * c")),
        (put_in_fence("js", "run('rm -rf a /b')"), put_in_fence("js", "run('rm -rf a/b')")),
        (put_in_fence("json", '{"a": "1"}'), put_in_fence("json", '{"a": 1}')),
        (put_in_fence("css", "a .b {}"), put_in_fence("css", "a.b {}")),
        (put_in_fence("yaml", "run: rm -rf $OUT /build"), put_in_fence("yaml", "run: rm -rf $OUT/build")),
        (put_in_fence("yaml", "a:\n  b: 1\nc: 2"), put_in_fence("yaml", "a:\n  b: 1\n  c: 2")),
        (put_in_fence("python", "if a:\n    f()\ng()"), put_in_fence("python", "if a:\n    f()\n    g()")),
    ],
)
def test_every_other_change_counts(written, edited):
    assert strip_formatting(written) != strip_formatting(edited)


@pytest.mark.parametrize(
    ("edited", "is_same"),
    [
        ("paths: ['src/a-b/**']", True),
        ('paths:\n  - "src/ab/**"', False),
        ('paths:\n  - "src/a-b/**" # mine', False),
    ],
)
def test_frontmatter_is_compared_by_its_values_and_comments(edited, is_same):
    def strip(keys):
        return strip_frontmatter_formatting(Document(f"---\n{keys}\n---\n"))

    assert (strip('paths:\n  - "src/a-b/**"') == strip(edited)) is is_same


@pytest.mark.parametrize(
    ("language", "written", "formatted"),
    [
        ("js", "x = (a + b)", "x = a + b"),
        ("js", "f(() => (a), 1)", "f(() => a, 1)"),
        ("js", "f('it\\'s') // why  ", 'f("it\'s") // why'),
        ("js", "a) + b", "a ) + b"),
        ("TS title", "x=1", "x = 1;"),
        ("python", "x = (\n    a\n)\ny = [\n    1,\n]", "x = a\ny = [1]"),
        ("yaml", "a: b: c  \nd", "a: b: c\nd"),
        ("yaml", "  # why", "# why"),
    ],
)
def test_code_is_the_same_however_it_is_wrapped(language, written, formatted):
    assert strip_formatting(put_in_fence(language, written)) == strip_formatting(
        put_in_fence(language, formatted)
    )


@pytest.mark.parametrize(
    ("language", "written", "edited"),
    [
        ("js", "x == (a)", "x == a"),
        ("js", "x = (a + b).c", "x = a + b.c"),
        ("js", "f('ab')", "f('bb')"),
        ("js", "f('ab')", "f('aa')"),
        ("js", "`it's`", '`it"s`'),
        ("js", "a ' b", 'a " b'),
        ("python", "f(a)\nif b:\n    c", "f(a)\nif b:\nc"),
        ("yaml", "a: b: c", "a: b: d"),
        ("yaml", "# why", "# why not"),
    ],
)
def test_code_that_says_something_else_differs(language, written, edited):
    assert strip_formatting(put_in_fence(language, written)) != strip_formatting(
        put_in_fence(language, edited)
    )


def test_markdown_is_read_only_one_fence_deep():
    def nest(text):
        return strip_formatting(f"````md\n{put_in_fence('md', text)}\n````")

    assert nest("* a") != nest("- a")


@pytest.mark.parametrize(
    ("written", "edited"),
    [("a*b*c", "a *b* c"), ("a\n\nb", "ab"), ("a\nb", "ab"), ("![a](a)", "a"), ("> a\n\nb", "> a b")],
)
def test_the_boundaries_of_words_and_blocks_count(written, edited):
    assert strip_formatting(written) != strip_formatting(edited)


def test_the_caller_says_which_addresses_are_the_same():
    assert strip_formatting("See [it](A.md).", str.lower) == strip_formatting("See [it](a.md).")
