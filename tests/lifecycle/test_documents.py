import pytest

from learning_hooks.lifecycle.documents import Setting, update_document
from learning_hooks.lifecycle.drafts import Draft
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
    assert update_document(crlf, Draft(text), SETTING).source == note(after).replace("\n", "\r\n")


def test_a_new_topic_renames_a_heading_that_repeats_it():
    before = learning(note("# Retry limits\n\nText."))
    assert update_document(before, Draft(topic="Caps"), SETTING).source == note(
        "# Caps\n\nText.", topic="Caps"
    )
