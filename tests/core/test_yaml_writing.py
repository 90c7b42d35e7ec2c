from datetime import date

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from learning_hooks.core.yaml_writing import flow_list, scalar, write_block, write_field, write_inline

TRAPS = ["no", "1.10", "null", "2026-02-30", "a: b", "a #b", "~", ".inf", "a, b", "a b:", "=", "a\n b", "a\n"]
TEXTS = st.text() | st.text("ab :#,'\"\\\n-[") | st.sampled_from(TRAPS)
VALUES = st.recursive(
    TEXTS | st.none() | st.booleans() | st.integers() | st.dates() | st.sampled_from([0.5, 0.00001]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(TRAPS), inner, max_size=3),
    max_leaves=6,
)


@given(TEXTS)
def test_any_text_reads_back_the_same(text):
    assert yaml.safe_load(f"a: {scalar(text)}\nb: {flow_list([text])}") == {"a": text, "b": [text]}


@given(VALUES)
def test_any_value_reads_back_the_same_from_a_line_and_from_a_block(value):
    assert yaml.safe_load(f"a: {write_inline(value)}") == {"a": value}
    assert yaml.safe_load("\n".join(write_block({"a": value}))) == {"a": value}


@given(TEXTS | VALUES, st.sampled_from(["", '"', "'", "[", "-"]))
def test_any_field_reads_back_the_same_in_any_style(value, opening):
    expected = value
    if isinstance(value, date) and opening in ('"', "'"):
        expected = value.isoformat()
    assert yaml.safe_load("\n".join(write_field("a", value, opening))) == {"a": expected}


def test_only_what_cannot_be_shown_is_escaped():
    assert scalar("한글\n") == '"한글\\n"'


@pytest.mark.parametrize(
    ("value", "opening", "text"),
    [
        ("Don't retry, ever", "", "a: Don't retry, ever"),
        ("Error: locked", "", 'a: "Error: locked"'),
        ("it's", "'", "a: 'it''s'"),
        ("one\n\ntwo", "", "a: |-\n  one\n\n  two"),
        (["x", "y"], "", "a: [x, y]"),
        (["x"], "-", "a:\n  - x"),
        (["two words"], "", "a:\n  - two words"),
        (["two words"], "[", "a: [two words]"),
        ([], "-", "a: []"),
        (None, "", "a: null"),
    ],
)
def test_the_style_of_a_field(value, opening, text):
    assert "\n".join(write_field("a", value, opening)) == text


def test_a_block_nests_what_is_not_empty():
    assert write_block({"a": {"b": [{"c": 1, "d": []}, {}, [2]]}, "e": {}}) == [
        "a:",
        "  b:",
        "    - c: 1",
        "      d: []",
        "    - {}",
        "    - [2]",
        "e: {}",
    ]


@pytest.mark.parametrize(
    ("value", "opening", "line"),
    [
        ("one\ntwo\n", "", 'a: "one\\ntwo\\n"'),
        ("one \ntwo", "", 'a: "one \\ntwo"'),
        ("one\x07\ntwo", '"', 'a: "one\\x07\\ntwo"'),
        ("word", '"', 'a: "word"'),
        (3, '"', "a: 3"),
        ('say "hi"', '"', "a: 'say \"hi\"'"),
    ],
)
def test_a_value_is_quoted_where_a_block_or_the_usual_style_would_change_it(value, opening, line):
    assert write_field("a", value, opening) == [line]
