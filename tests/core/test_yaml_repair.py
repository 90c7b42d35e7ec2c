import frontmatter
import pytest

from learning_hooks.core.edits import splice
from learning_hooks.core.yaml_repair import find_repairs, without_comment
from tests.notes import findings, fixed, note


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("front", "meant"),
    [
        ("x:\n  - `make test` hangs\n  - fine", ["`make test` hangs", "fine"]),
        ("x: Cache: stale after deploy", "Cache: stale after deploy"),
        ("x: fixed in PR #12 by retrying", "fixed in PR #12 by retrying"),
        ("x: #12 broke it", "#12 broke it"),
        ("x: `a` in PR #12  # why", "`a` in PR #12"),
        ("x: `a # b` c", "`a # b` c"),
        ('x: @scope/name isn\'t "safe"', '@scope/name isn\'t "safe"'),
        ('x: "He said "hi" there"', 'He said "hi" there'),
        ('x: "one" and "two"', '"one" and "two"'),
        ("x: 'it's late'", "it's late"),
        ('x: "C:\\Users\\dev"', "C:\\Users\\dev"),
        ("x: [WIP] retry", "[WIP] retry"),
        ("x: *.py files", "*.py files"),
        ("x: !important wins", "!important wins"),
        ("x: [`a`, @b/c, d]", ["`a`", "@b/c", "d"]),
        ("x: `a` goes\n  on and on: here", "`a` goes on and on: here"),
        ("x:\n  - Error: `a` failed", ["Error: `a` failed"]),
        ("x:\n  - name: `a`\n    size: 2", [{"name": "`a`", "size": 2}]),
        ("x:\n\t- a", ["a"]),
        ("x: `a` b\ntopic:\u00a0value", "`a` b"),
        ('x: Error: "a # b" fails', 'Error: "a # b" fails'),
        ("x: Bug: # of retries", "Bug: # of retries"),
        ("x: run `a # b`", "run `a # b`"),
        ("x: see\n  #12 for more", "see #12 for more"),
        ("x: 010 #x y", "010 #x y"),
        ("x: [**/*.{ts,tsx}, app/[id]/a.ts]", ["**/*.{ts,tsx}", "app/[id]/a.ts"]),
        ('x: "a", "b, c"', ["a", "b, c"]),
        ("y: &y 1\nx: *y\nz: a: b", 1),
        ("x:\n  - TypeError: y is #1", ["TypeError: y is #1"]),
        ("x:\n  `a` line\n  second", "`a` line second"),
        ("x: [[a]], [[b c]]", ["[[a]]", "[[b c]]"]),
        ("x: &mut borrow", "&mut borrow"),
        ('x: "C:\\new\\temp"', "C:\\new\\temp"),
        ("y: |\n  a: `b`: c\nx: 한글: 값", "한글: 값"),
    ],
)
def test_the_fix_gives_what_was_meant(front, meant, newline):
    text = note(front=f"# kept\n{front}").replace("\n", newline)
    assert {finding.fix for finding in findings(text) if finding.severity == "error"} == {"safe"}
    repaired = fixed(text)
    assert frontmatter.loads(repaired)["x"] == meant
    assert findings(repaired) == []
    assert [
        line for line in text.split("\n") if line not in repaired.split("\n") and line.strip() not in front
    ] == []


@pytest.mark.parametrize(
    ("front", "meant"),
    [("x: [a, b", ["a", "b"]), ('x: "open', "open"), ("x:value", "value"), ("x: a\n  y: b", "a y: b")],
)
def test_a_guess_needs_unsafe_fixes(front, meant):
    assert fixed(note(front=front)) == note(front=front)
    assert frontmatter.loads(fixed(note(front=front), unsafe=True))["x"] == meant


@pytest.mark.parametrize("front", ["x: 2026-02-30", "just some words"])
def test_what_quotes_would_hide_is_left_to_a_person(front):
    assert [(finding.rule, finding.fix) for finding in findings(note(front=front))] == [
        ("invalid-yaml", None)
    ]


COLON = 'an unquoted value cannot hold ": "'
LIST = "this list needs brackets, or an item of it quotes"
MALFORMED = "this list or mapping is not well formed"
GLUED = "a key needs a plain colon and a space after it"


@pytest.mark.parametrize(
    ("broken", "repaired", "cause", "is_safe"),
    [
        ("a: b: c # why", 'a: "b: c" # why', COLON, True),
        ("a: # why\n  - `b` c", 'a: # why\n  - "`b` c"', "an unquoted value cannot start with `", True),
        ("a: =", 'a: "="', "this value needs quotes", True),
        ("a: > b", 'a: "> b"', "an unquoted value cannot start with >", True),
        ("a:\n\t- b", "a:\n  - b", "tabs cannot indent YAML", True),
        ("topic:b", "topic: b", GLUED, True),
        ("npm:install", "npm: install", GLUED, False),
        ("a: b\n  c: d", 'a: "b\n  c: d"', "the indented line below reads as a key, item or comment", False),
        ("a: [b, c", "a: [b, c]", "this list is never closed", False),
        ("a: ['b c', @d, \"e\"]", 'a: [b c, "@d", e]', LIST, True),
        ("a: [\n  @b,\n  c\n]", 'a: ["@b", c]', LIST, True),
        ("a: [@b]", 'a: ["@b"]', LIST, True),
        ("a: [#b #c]", 'a: ["#b", "#c"]', LIST, True),
        ("a: ['b' c, 'd' or 'e']", "a: [\"'b' c\", \"'d' or 'e'\"]", LIST, True),
        ("a: [b], c]", 'a: "[b], c]"', MALFORMED, False),
        ("a: [b, [c", 'a: "[b, [c"', MALFORMED, False),
        ("a: {b: c", 'a: "{b: c"', MALFORMED, False),
        ("a: 'b", 'a: "b"', "this quote is never closed", False),
        ("a: 'b' c", "a: \"'b' c\"", "an unquoted value cannot start with '", True),
        ("a: 'b', c", "a: \"'b', c\"", "an unquoted value cannot start with '", True),
        (
            'a: "b \\"c\\" \\d"',
            "a: 'b \"c\" \\d'",
            "a quote or backslash inside the quotes is not escaped",
            True,
        ),
        (
            "a:\n  - b:\n      - `c`",
            'a:\n  - b:\n      - "`c`"',
            "an unquoted value cannot start with `",
            True,
        ),
        ("a:\n  b: c: d\n  e: f", 'a:\n  b: "c: d"\n  e: f', COLON, True),
        ("a:\n- b: c: d\n- e: f", 'a:\n- "b: c: d"\n- e: f', COLON, True),
    ],
)
def test_a_repair_names_its_cause_and_says_whether_it_is_a_guess(broken, repaired, cause, is_safe):
    [repair] = find_repairs(f"first: 1\n{broken}\nlast: 2\n", 3)
    assert splice(f"---first: 1\n{broken}\nlast: 2\n", [repair.edit]) == f"---first: 1\n{repaired}\nlast: 2\n"
    assert (repair.cause, repair.safe) == (cause, is_safe)


@pytest.mark.parametrize("broken", ["a: b: c\nsome words\n", "a: |x\n  text\n", "a: &b c\nd: *b e\n"])
def test_nothing_is_repaired_unless_all_of_it_then_parses(broken):
    assert find_repairs(broken, 0) == []


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("a  # why", "a"),
        ("a #12 ", "a #12"),
        ("Error: # not found", "Error: # not found"),
        ('`a " b` # why', '`a " b`'),
        ('"a # b', '"a # b'),
        ("a # b\n c", "a # b\n c"),
    ],
)
def test_only_a_comment_at_the_end_of_a_value_is_cut_off(source, value):
    assert without_comment(source) == value
