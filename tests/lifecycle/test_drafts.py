import pytest

from learning_hooks.lifecycle.drafts import Draft, Setting, topic_from, updated_document
from tests.notes import learning, note

SETTING = Setting(None, None, None, (), None, "ana", "shop")


@pytest.mark.parametrize(
    ("body", "text", "after"),
    [
        ("# A\n\nOld.\n\n## Context\n\nKept.", "New.", "# A\n\nNew.\n\n## Context\n\nKept."),
        ("# A\n\n**Date**: x\n\nOld.", "New.", "# A\n\n**Date**: x\n\nNew."),
        ("Old.", "New.", "New."),
        ("Old.\n\n- kept\n\n```\nkept\n```", "New.", "New.\n\n- kept\n\n```\nkept\n```"),
        ("# A\n\n## Insight\n\nOld.", "# B\n\nNew.", "# B\n\nNew."),
        ("Old.", note("Whole."), "Whole."),
    ],
)
def test_what_the_text_replaces(body, text, after):
    crlf = learning(note(body).replace("\n", "\r\n"))
    assert updated_document(crlf, Draft(text), SETTING).source == note(after).replace("\n", "\r\n")


def test_a_new_topic_renames_a_heading_that_repeats_it():
    before = learning(note("# Retry limits\n\nText."))
    assert updated_document(before, Draft(topic="Caps"), SETTING).source == note(
        "# Caps\n\nText.", topic="Caps"
    )


@pytest.mark.parametrize(
    "text", ["Zebras stall. Often.", "# Zebras stall\n\nOften.", "## Problem\n\nZebras stall."]
)
def test_the_topic_is_the_title_or_the_first_sentence(text):
    assert topic_from(text) == "Zebras stall"


@pytest.mark.parametrize(
    ("rest", "ending"),
    [
        ("need a second guide, because the insurer asked for it.", "a second guide"),
        ("need a second guide (the insurer asked for it last year).", "a second guide"),
        ("need a second guide for the whole of a very long visit.", "a second guide for the whole"),
    ],
)
def test_a_long_topic_ends_where_a_clause_or_a_phrase_does(rest, ending):
    assert topic_from(f"We agreed that school groups over 40 pupils {rest}").endswith(ending)
