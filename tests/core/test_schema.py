from datetime import date

import pytest

from learning_hooks.core.schema import KEYS, hashtags, key_name
from learning_hooks.core.yaml_tree import parse_yaml


def read(line):
    [(key, value)] = parse_yaml(line).root.pairs()
    return KEYS[key.text].read(value)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("date: 19 March 2026", (date(2026, 3, 19), "")),
        ("author: [' ana ', ~, ' ', bo]", ["ana", "bo"]),
        ("symptoms:\n- TypeError: x is undefined\n- ''\n- hangs", ["TypeError: x is undefined", "hangs"]),
        ("watch_for: ['$(which ', eval]", ["$(which ", "eval"]),
        ("watch_for: |\n  utcnow(\n", ["utcnow("]),
        ("watch_command: [rm, ' git push ']", ["rm", "git push"]),
        ("supersedes: [None, N/A, a.md]", ["a.md"]),
        ("applies_to: none", []),
        ("applies_to: src/*.{ts,tsx}, lib", ["src/*.{ts,tsx}", "lib"]),
        ("applies_to: ['a, b', c]", ["a, b", "c"]),
        ("agent: ['a, b', c]", ["a", "b", "c"]),
        ("tags: a; b  c,, d", ["a", "b c", "d"]),
        ("tags: ['#a #b', '#1', 'PR #12', '#', c#]", ["a", "b", "#1", "PR #12", "c#"]),
        ('rule: "a\\nb\\nc"', "a\nb\nc"),
        ("rule: " + "a" * 500, "a" * 500),
        ("priority: +100", 100),
        ("priority: -100", -100),
        ("promote: 'Yes'", True),
        ("promote: off", False),
        (
            "confirmed: ['2026-4-2, by ana lee', {Date: 2026-04-03, author: bo}, {date: 2026-04-04, by: cy}]",
            [("2026-04-02", "ana lee"), ("2026-04-03", "bo"), ("2026-04-04", "cy")],
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_key_is_read_as_people_write_it(line, value):
    assert read(line) == value


WATCHED = "must be literal text on one line, of 4 characters or more"
COMMAND = "must be the words of a shell command, on one line"
RULE = "must be at most 3 lines and 500 characters"
PRIORITY = "must be a whole number from -100 to 100"
CONFIRMED = "must list a date and an author each time: [{date: 2026-04-02, author: ana}]"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("date: soon", '"soon" is not a date'),
        ("topic: [a]", "must be text, not a list"),
        ("author: [[a]]", "must be text or a list of texts"),
        ("watch_for: [eval, now]", WATCHED),
        ('watch_for: "one\\ntwo"', WATCHED),
        ("watch_command: [rm, w]", COMMAND),
        ('watch_command: "one\\ntwo"', COMMAND),
        ("promoted_to: true", "must be a path or a list of paths"),
        ("promoted_to: [a.md, 1.5]", "must be a path or a list of paths"),
        ('rule: "a\\nb\\nc\\nd"', RULE),
        ("rule: " + "a" * 501, RULE),
        ("activation: never", "must be always, relevant or manual"),
        ("priority: 101", PRIORITY),
        ("priority: -101", PRIORITY),
        ("priority: high", PRIORITY),
        ("promote: maybe", "must be true or false"),
        ("confirmed: [{date: 2026-04-02}]", CONFIRMED),
        ("confirmed: 2026-04-02", CONFIRMED),
    ],
    ids=lambda value: value[:30],
)
def test_a_value_of_the_wrong_shape_is_told_the_right_one(line, message):
    with pytest.raises(ValueError) as refusal:
        read(line)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("written", "name"), [("Promoted-To", "promoted_to"), ("promotedTo", "promoted_to"), ("Owner", "Owner")]
)
def test_only_our_own_keys_are_respelt(written, name):
    assert key_name(written) == name


@pytest.mark.parametrize(
    ("text", "words"), [("#a #12", ["#a", "#12"]), ("a #b", ["a", "#b"]), ("PR #12", []), ("a b #c", [])]
)
def test_hashtags_are_told_from_a_sentence(text, words):
    assert hashtags(text) == words
