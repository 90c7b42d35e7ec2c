import pytest

from learning_hooks.prose.reading_order import plan_in_order
from learning_hooks.prose.sharing_room import MAIN_SHARE, Claim, Part, fill_room
from tests.prose.test_excerpt import story
from tests.prose.test_quoting import ONE, THREE, TWO, quote


def claim(body, share=MAIN_SHARE, heading=""):
    quotation = quote(body)
    return Claim(heading, quotation, plan_in_order(quotation), share)


def fill(room, *claims, title=""):
    return [part.text for part in fill_room(list(claims), room, title)]


def test_a_part_reads_as_simple_markdown():
    body = "**Steps**\n\nDo this:\n1. a\n  - b\n\n```\nc\n```"
    assert Part("Fix", tuple(quote(body.replace("\n  -", "\n   -")).lines)).text == body


def test_a_text_is_quoted_for_as_long_as_the_room_lasts():
    body = f"{ONE} {TWO} {THREE}"
    assert fill(len(body) + 10, claim(body)) == [body]
    assert fill(len(body) - 10, claim(body)) == [f"{ONE} {TWO}"]


def test_a_heading_takes_room_once():
    body = f"{ONE} {TWO}"
    assert fill(len(body) + 60, claim(body, heading="x" * 50)) == [body]
    assert fill(len(body) + 40, claim(body, heading="x" * 50)) == [ONE]


def test_a_sentence_that_does_not_fit_ends_its_section_unless_nothing_is_quoted_yet():
    long = "The gate " + "swung and " * 30 + "shut."
    assert fill(200, claim(f"{ONE} {long} {TWO}")) == [ONE]
    assert fill(200, claim(f"{long} {TWO}")) == [TWO]
    assert fill(200, claim(ONE), claim(f"{long} {TWO}")) == [ONE]


def test_each_main_section_is_begun_before_any_goes_on():
    claims = [claim(THREE, 1), claim(story(), 100 * MAIN_SHARE), claim(ONE)]
    assert fill(120, *claims) == [story(days=1), ONE]


def test_the_larger_share_gets_more_of_the_room():
    small, large = fill(1000, claim(story("the gate")), claim(story("the till"), 2 * MAIN_SHARE))
    assert 1.5 * len(small) < len(large) < 3 * len(small)


@pytest.mark.parametrize(
    ("title", "second", "expected"),
    [
        (ONE.upper(), TWO, [TWO]),
        ("", f"{ONE} {TWO}", [ONE, TWO]),
        ("", f"{TWO}\n\nThe first gate.", [ONE, f"{TWO} The first gate."]),
    ],
    ids=["the title", "another section", "a few words"],
)
def test_no_whole_sentence_is_said_twice(title, second, expected):
    assert fill(1000, claim(ONE), claim(second), title=title) == expected
