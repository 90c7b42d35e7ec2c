import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from learning_hooks.core.yaml_tree import YamlProblem, YamlTooBig, flow_list, parse_yaml, scalar

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@given(st.text() | st.sampled_from(["no", "1.10", "null", "2026-02-30", "a: b", "a #b", "~", ".inf", "a, b"]))
def test_any_text_reads_back_the_same(text):
    assert yaml.safe_load(f"a: {scalar(text)}\nb: {flow_list([text])}") == {"a": text, "b": [text]}


def test_only_what_cannot_be_shown_is_escaped():
    assert scalar("한글\n") == '"한글\\n"'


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
