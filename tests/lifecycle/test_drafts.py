import pytest

from learning_hooks.lifecycle.drafts import make_topic


@pytest.mark.parametrize(
    "text", ["Zebras stall. Often.", "# Zebras stall\n\nOften.", "## Problem\n\nZebras stall."]
)
def test_the_topic_is_the_title_or_the_first_sentence(text):
    assert make_topic(text) == "Zebras stall"


@pytest.mark.parametrize(
    ("rest", "ending"),
    [
        ("need a second guide, because the insurer asked for it.", "a second guide"),
        ("need a second guide (the insurer asked for it last year).", "a second guide"),
        ("need a second guide for the whole of a very long visit.", "a second guide for the whole"),
    ],
)
def test_a_long_topic_ends_where_a_clause_or_a_phrase_does(rest, ending):
    assert make_topic(f"We agreed that school groups over 40 pupils {rest}").endswith(ending)
