import json

import pytest

from learning_hooks.core.yaml_tree import YamlProblem, YamlTooBig, find_comments, parse_yaml

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


def test_positions_count_characters():
    text = "a: 한글 😀\r\nb: [é, value]\r\n"
    node = parse_yaml(text).root.get("b").children[1]
    assert text[node.start : node.end] == "value"


@pytest.mark.parametrize(
    "text",
    [BOMB, "a: " + "[" * 40 + "]" * 40, "- " * 30_000, "a: " + "x" * 70_000],
    ids=["aliases", "flow", "block", "size"],
)
def test_limits(text):
    with pytest.raises(YamlTooBig):
        parse_yaml(text)


@pytest.mark.parametrize(
    "text",
    ["a: 2026-02-30", "a: !thing b", "a: {{DATE}}", "a: *b", "a: =", "a: !!int x", "a: &a [*a]", "a: \x07"],
)
def test_what_a_safe_loader_rejects_is_rejected(text):
    with pytest.raises(YamlProblem):
        parse_yaml(text)


@pytest.mark.parametrize(
    ("written", "as_json"),
    [
        ("3", "3"),
        ("1.5", "1.5"),
        ("true", "true"),
        ("~", "null"),
        ("'3'", '"3"'),
        ("2026-03-19", '"2026-03-19"'),
        (".inf", '".inf"'),
        (".nan", '".nan"'),
        ("9223372036854775808", '"9223372036854775808"'),
        ("{1: [2, b]}", '{"1": [2, "b"]}'),
    ],
)
def test_what_json_can_hold_keeps_its_type_and_the_rest_is_text(written, as_json):
    assert json.dumps(parse_yaml(f"a: {written}").root.get("a").as_json()) == as_json


@pytest.mark.parametrize(
    ("text", "message", "rest"),
    [
        ("a:\n\t- b", "tabs cannot indent YAML", "\t- b"),
        ("a: @b", "an unquoted value cannot start with @", "@b"),
        ("a: b: c", "unexpected colon; check the indentation, and the space after the colon above", ": c"),
        ("한글: \x07b", "control characters are not allowed", "\x07b"),
        ("a: 1\n---\nb: 2", "a second YAML document starts here", "---\nb: 2"),
        ("a: 2026-02-30", "this looks like a date or number but is not a valid one", "2026-02-30"),
        ("a: *b", "`*` starts an alias, and no finished value has this anchor", "*b"),
        ("a: 1\n[b]: 2", "a list or mapping cannot be a key", "[b]: 2"),
        ("a: !!int x", "a value does not fit its `!!` tag", "a: !!int x"),
        ("a: !thing [b]", "could not determine a constructor for the tag '!thing'", "!thing [b]"),
    ],
)
def test_a_problem_is_named_at_its_place(text, message, rest):
    with pytest.raises(YamlProblem) as problem:
        parse_yaml(text, offset=4)
    assert (str(problem.value), f"---\n{text}"[problem.value.offset :]) == (message, rest)


@pytest.mark.parametrize(
    ("at_the_limit", "past_it"),
    [("a" * 65_536, "a" * 65_537), ("[" * 32 + "]" * 32, "[" * 33 + "]" * 33)],
    ids=["size", "depth"],
)
def test_yaml_at_a_limit_is_still_read(at_the_limit, past_it):
    assert parse_yaml(at_the_limit).root.end == len(at_the_limit)
    with pytest.raises(YamlTooBig):
        parse_yaml(past_it)


def test_a_value_ends_before_the_comments_that_follow_it():
    text = "a: [b ] # one\nc:\n  - 'd # e'\n# two\n"
    tree = parse_yaml(text)
    assert [text[value.start : value.end] for _, value in tree.root.pairs()] == ["[b ]", "- 'd # e'"]
    assert [text[start:end] for start, end in find_comments(text, tree.nodes)] == ["# one", "# two"]


def test_an_alias_has_the_value_of_its_anchor():
    root = parse_yaml("a: &a [1]\nb: &b false\nc: *a\nd: *b\ne: f").root
    assert root.as_json() == {"a": [1], "b": False, "c": [1], "d": False, "e": "f"}


def test_a_plain_scalar_has_no_quotes_tag_or_anchor():
    root = parse_yaml("[a, 'a', !!str a, &b a, *b, []]").root
    assert [item.plain for item in root.children] == [True, False, False, False, False, False]


def test_of_a_repeated_key_the_later_entries_are_the_repeats():
    root = parse_yaml("a: 1\nb: 2\na: 3").root
    assert [(key.text, value.text) for key, value in root.repeated_pairs()] == [("a", "3")]
    assert root.get("a").text == "1"
