import pytest

from learning_hooks.setup.yaml_settings import parse


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("# only a comment\n", {}),
        ("on: [yes, 1.10, !mine x]", {"on": ["yes", "1.10", "x"]}),
        ("a:\nb: [~, null, Null, 'null', '']", {"a": None, "b": [None, None, None, "null", ""]}),
    ],
)
def test_every_value_but_null_stays_text(text, data):
    assert parse(text) == data


def test_a_mappings_own_key_beats_a_merged_one_and_the_first_merged_beats_the_second():
    text = "x: &x {a: x, b: x}\ny: &y {b: y, c: y}\nz: {a: own, <<: [*x, *y]}"
    assert parse(text)["z"] == {"a": "own", "b": "x", "c": "y"}
