"""Where a quoted value starts and ends, which is what a redaction replaces."""

import pytest

from learning_hooks.secrets.text import Text
from learning_hooks.secrets.values import read_value

from .made_up import PASSWORDS, assert_finds_only_real_values, found

PHRASE = " ".join(["plum", "anvil", "gecko"])


@pytest.mark.parametrize("template", ['password = "§ "', "password = ' § '"])
def test_spaces_inside_the_quotes_are_part_of_a_passphrase(template):
    text = template.replace("§", PHRASE)
    assert found(text) == [text.removeprefix("password = ")[1:-1]]


@pytest.mark.parametrize("template", ["password = « § »", "password = «§ »", "password = « §»"])
def test_spaces_inside_french_quotes_are_not(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize("template", ['password = "§ "', "The password is `§  `.", "DB_PASS='§ '"])
def test_a_space_that_was_pasted_along_hides_no_password(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize("template", ['password = `"§"`', "password = \"'§'\"", 'password: ""§""'])
def test_a_second_pair_of_quotes_is_no_part_of_the_value(template):
    assert_finds_only_real_values(template, PASSWORDS)


@pytest.mark.parametrize("sign", "+,.")
def test_a_value_may_start_with_a_sign_that_joins_strings(sign):
    value = sign + PASSWORDS[1]
    assert found(f'password = "{value}"') == [value]


@pytest.mark.parametrize(
    "text",
    [
        "echo 'password: ' quux47-ish 'is set'",
        'log("password="+kiosk47+"!")',
        'log("password=".$kiosk47."!")',
        'log("password=",kiosk47,"!")',
    ],
)
def test_what_stands_between_two_strings_is_no_value(text):
    assert found(text) == []


def read(marked, stops=""):
    """Read the value at the ^, which is taken out. Return the text with the value in brackets."""
    raw = marked.replace("^", "")
    value = read_value(Text(raw), marked.index("^"), stops)
    assert value.text == raw[value.start : value.end]
    return f"{raw[: value.start]}⟦{value.text}⟧{raw[value.end :]}", value.is_quoted


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('^"a b" c', '"⟦a b⟧" c'),
        ('^"" a "b"', '"⟦⟧" a "b"'),
        ('^""a""', '""⟦a⟧""'),
        ('^"a\\"b\\"" c', '"⟦a\\"b\\"⟧" c'),
        ("^'a\\' b'", "'⟦a\\⟧' b'"),
        ("^\"'a'\"", "\"'⟦a⟧'\""),
        ("^\"''\"", "\"⟦''⟧\""),
        ('^"\'ab"', '"⟦\'ab⟧"'),
        ('^"aba"', '"⟦aba⟧"'),
        ('^"  "', '"⟦  ⟧"'),
        ("^«  »", "«⟦  ⟧»"),
        ("^« a b »", "« ⟦a b⟧ »"),
        ("^**ab** c", "**⟦ab⟧** c"),
        ("^**ab*** c", "**⟦ab*⟧** c"),
        ("^'ab'x*", "'⟦ab⟧'x*"),
        ('"a=^"+b+"c"', '"a="⟦⟧+b+"c"'),
        ('"a", ^"+b"', '"a", "⟦+b⟧"'),
        ('"a=^"b"', '"a="⟦b⟧"'),
        ("\"a=^'+b'", "\"a='⟦+b⟧'"),
    ],
)
def test_a_quoted_value_is_what_stands_within_its_quotes(marked, expected):
    assert read(marked) == (expected, True)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("^ab cd", "⟦ab⟧ cd"),
        ("a^", "a⟦⟧"),
        ("^'ab", "⟦'ab⟧"),
        ("^'ab\ncd'", "⟦'ab⟧\ncd'"),
        ("^'\nab'", "⟦⟧'\nab'"),
        ("^ab).", "⟦ab⟧)."),
        ("^a(b).", "⟦a(b)⟧."),
        ("(^a(b))", "(⟦a(b)⟧)"),
        ("^ab...", "⟦ab...⟧"),
        ("^ab's", "⟦ab⟧'s"),
        ("^ab-->", "⟦ab⟧-->"),
        ("^ab**,", "⟦ab⟧**,"),
        ("^ab***", "⟦ab***⟧"),
        ("^ab!", "⟦ab!⟧"),
        ("^ab</b>", "⟦ab⟧</b>"),
        ("^ab](c)", "⟦ab⟧](c)"),
        ("^ab&user=c", "⟦ab⟧&user=c"),
        ("^aéb密c", "⟦aéb⟧密c"),
        ("^_a_.", "_⟦a⟧_."),
        ("^__ab__", "⟦__ab__⟧"),
        ("^_ab", "⟦_ab⟧"),
        ("^ab_", "⟦ab_⟧"),
        ("^aba", "⟦aba⟧"),
    ],
)
def test_a_bare_value_leaves_out_the_punctuation_around_it(marked, expected):
    assert read(marked) == (expected, False)


def test_only_a_bare_value_ends_at_a_stop():
    assert read("^ab@cd", "@") == ("⟦ab⟧@cd", False)
    assert read("^'ab@cd'", "@") == ("'⟦ab@cd⟧'", True)
