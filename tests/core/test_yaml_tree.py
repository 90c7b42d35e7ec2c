import json

import pytest

from learning_hooks.core.yaml_tree import YamlProblem, YamlTooBig, parse_yaml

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
