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
