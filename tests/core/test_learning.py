from datetime import date

import pytest

from tests.notes import learning, note


@pytest.mark.parametrize(
    "label", ["**Date**: 2026-04-03", "**Date:** April 3, 2026", "| Date | 2026-04-03 |"]
)
def test_a_plain_note_has_a_title_and_a_date(label):
    found = learning(f"# Import order\n\n{label}\n", "thoughts/a/learnings/imports.md")
    assert (found.topic, found.date) == ("Import order", date(2026, 4, 3))


def test_broken_yaml_is_read_as_meant():
    found = learning(note(front="topic: Cache: stale\nCategory: Human Nudges\ntags: a, b"))
    assert (found.topic, found.category, found.tags) == ("Cache: stale", "human-nudges", ["a", "b"])
