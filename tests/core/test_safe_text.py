import json

import pytest

from learning_hooks.core.safe_text import log_safe, one_line, to_json


def test_each_unprintable_character_becomes_one_visible_one():
    assert one_line("a\tb\u00a0c\u3000d\ne\x1b\u202eé") == "a b c d\ufffde\ufffd\ufffdé"


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("a\tb\r\nc\x1b\nd\re\r", "a\tb\r\nc\ufffd\nd\ufffde\r"),
        ("a::b\n  ::error::c", "a::b\n  ∷error::c"),
        ("a ##[error]", "a ##⟦error]"),
    ],
)
def test_a_log_keeps_its_lines_and_holds_no_command(text, safe):
    assert log_safe(text) == safe


def test_json_is_indented_and_holds_no_command():
    assert to_json({"a": "##[error]"}) == '{\n  "a": "##\\u005berror]"\n}'


def test_long_json_is_whole():
    assert json.loads(to_json(list(range(10_000)))) == list(range(10_000))
