from datetime import date

import pytest

from tests.notes import learning, note


@pytest.mark.parametrize(
    "label", ["**Date**: 2026-04-03", "**Date:** April 3, 2026", "| Date | 2026-04-03 |"]
)
def test_a_plain_note_has_a_title_and_a_date(label):
    parsed = learning(f"# Import order\n\n{label}\n", "thoughts/a/learnings/imports.md")
    assert (parsed.topic, parsed.date) == ("Import order", date(2026, 4, 3))


def test_broken_yaml_is_read_as_meant():
    parsed = learning(note(front="topic: Cache: stale\nCategory: Human Nudges\ntags: a, b"))
    assert (parsed.topic, parsed.category, parsed.tags) == ("Cache: stale", "human-nudges", ["a", "b"])


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("### Import order\n\nText.", "Import order"),
        ("## Imports\n\n### Fix\n\nText.", "Imports"),
        ("## Sort imports before you push\n\nText.\n\n## Why\n\nText.", "Sort imports before you push"),
        ("## Root cause\n\nText.\n\n## Fix\n\nText.", ""),
        ("## Insight\n\nText.", ""),
        ("Text.\n\n## Sort imports before you push", ""),
    ],
)
@pytest.mark.parametrize("front", ["", "---\ntype: gotcha\n---\n\n"])
def test_a_first_heading_of_any_level_is_the_title_unless_it_names_a_section(front, body, title):
    assert learning(front + body).heading == title


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("# Pools\n\n**Status**: obsolete\n\n## One\n\n## Two", "obsolete"),
        ("# Pools\n\n## Metadata\n\n- **Status**: obsolete\n\n## Fix", "obsolete"),
        ("# Learnings\n\n## One\n\n**Status**: obsolete\n\n## Two\n\n**Status**: pending", ""),
        ("# One\n\n**Status**: obsolete\n\n# Two\n\nText.", ""),
    ],
)
def test_the_status_of_one_entry_of_many_is_not_the_files(body, status):
    assert learning(body).status == status


@pytest.mark.parametrize(
    ("front", "folder", "author"),
    [
        ("author: bo", "ana", "bo"),
        ("author: [bo, cy]", "shared", "bo, cy"),
        ("type: gotcha", "ana", "ana"),
        ("type: gotcha", "shared", ""),
    ],
)
def test_the_author_is_the_one_named_or_else_the_owner_of_a_personal_folder(front, folder, author):
    assert learning(f"---\n{front}\n---\n\nText.", f"thoughts/{folder}/learnings/a.md").author == author
