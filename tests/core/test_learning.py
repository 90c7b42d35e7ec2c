from datetime import date

import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.learning import Learning
from learning_hooks.core.locations import Location
from learning_hooks.core.schema import MEMORY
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


UNDATED = "thoughts/shared/learnings/import-order.md"


def with_front(front, body="Text.", path=UNDATED):
    return learning(f"---\n{front}\n---\n{body}", path)


@pytest.mark.parametrize(
    ("paragraphs", "is_brief", "is_long"), [(1, True, False), (20, False, False), (100, False, True)]
)
def test_a_learning_is_brief_or_long_by_its_body(paragraphs, is_brief, is_long):
    parsed = learning(note(("Cap the retries. " * 6 + "\n\n") * paragraphs))
    assert (parsed.is_brief, parsed.is_long) == (is_brief, is_long)


@pytest.mark.parametrize(
    ("front", "body", "topic"),
    [
        ("topic: One\ntitle: Two", "# Three", "One"),
        ("topic: null\ntitle: Two", "# Three", "Two"),
        ("topic: null", "# Three", "Three"),
        ("topic: [a]", "Text.\n\nThree\n===", "Three"),
        ("topic: |\n  One\n  line", "", "One line"),
        ("type: trap", "Text.", "import order"),
    ],
)
def test_the_topic_is_declared_or_else_the_heading_or_else_the_files_name(front, body, topic):
    assert with_front(front, body).topic == topic


def test_a_memory_is_titled_by_its_name():
    location = Location(".claude/agent-memory/tester/a.md", ".claude/agent-memory", MEMORY)
    memory = Learning(location, Document("---\nname: Flaky tests\n---\n# Other"))
    assert (memory.topic, memory.agents) == ("Flaky tests", ["tester"])


@pytest.mark.parametrize(
    ("front", "name", "day"),
    [
        ("date: 2026-03-01\ncreated: 2026-03-02", "2026-03-04-a.md", 1),
        ("created: 2026-03-02\ncreated_date: 2026-03-03", "2026-03-04-a.md", 2),
        ("created_date: 2026-03-03", "2026-03-04-a.md", 3),
        ("date: soon", "2026-03-04-a.md", 4),
        ("date: soon", "a.md", 5),
    ],
)
def test_the_date_is_declared_or_else_in_the_name_or_else_on_a_line(front, name, day):
    parsed = with_front(front, "**Date**: 2026-03-05 (a Thursday)", f"thoughts/ana/learnings/{name}")
    assert parsed.date == date(2026, 3, day)


LABELS = "Status: **Stale** since May\n**Category**: Human Nudges\n"
LABELS += "- Tags: `a`, , b\n| Severity | **High** risk |\n"


@pytest.mark.parametrize(
    ("front", "read"),
    [
        ("promote: false", ("stale", "human-nudges", ["a", "b"])),
        ("type: trap", ("", "", [])),
        ("owner: ana", ("", "", [])),
        ("status: Obsolete now\ncategory: mistakes\ntags: [c]", ("obsolete", "mistakes", ["c"])),
    ],
)
def test_labelled_lines_stand_in_for_keys_only_in_a_plain_note(front, read):
    parsed = with_front(front, LABELS)
    assert (parsed.status, parsed.category, parsed.tags) == read


@pytest.mark.parametrize(
    ("front", "body", "severity"),
    [("severity: Low risk", LABELS, "low"), ("a: b", "Severity: `High`", "high"), ("a: b", "", "")],
)
def test_the_severity_is_one_word(front, body, severity):
    assert with_front(front, body).severity == severity


def test_an_entrys_status_is_not_the_files_after_our_own_keys_are_added():
    assert with_front("promote: false", "# One\nStatus: obsolete\n\n# Two").status == ""


@pytest.mark.parametrize(
    ("front", "description"),
    [
        ("description: One\nsummary: Two", "One"),
        ("description: ''\nsummary: Two", "Two"),
        ("summary: Fixed in PR #12 by Bo  ", "Fixed in PR #12 by Bo"),
        ("summary: Fixed # a comment", "Fixed"),
        ("summary: 'Fixed' #comment", "Fixed"),
    ],
)
def test_a_description_keeps_what_yaml_took_for_a_comment(front, description):
    assert with_front(front).description == description


@pytest.mark.parametrize(
    ("name", "written", "read", "absent"),
    [
        ("type", "Trap", "trap", ""),
        ("rule", "Cap it.", "Cap it.", ""),
        ("activation", "Manual", "manual", ""),
        ("priority", "-5", -5, 0),
        *(
            (name, "some text", ["some text"], [])
            for name in (
                "applies_to",
                "applies_when",
                "watch_for",
                "watch_command",
                "supersedes",
                "promoted_to",
            )
        ),
    ],
)
def test_a_null_or_bad_value_reads_as_absent(name, written, read, absent):
    values = [getattr(with_front(f"{name}: {value}"), name) for value in (written, "null", "{a: b}")]
    assert values == [read, absent, absent]


@pytest.mark.parametrize(
    ("confirmed", "times"),
    [
        ("[]", 0),
        ("[soon]", 0),
        ("2026-04-02 ana", 1),
        ("[2026-04-02 ana, {date: 2026-04-03, by: bo}, {date: 2026-04-04, by: cy, closes: stale}]", 2),
    ],
)
def test_closing_a_stale_item_is_no_need_for_a_learning(confirmed, times):
    assert with_front(f"confirmed: {confirmed}").times_needed == times


@pytest.mark.parametrize(("value", "is_dismissed"), [("false", True), ("true", False), ("null", False)])
def test_only_promote_false_dismisses(value, is_dismissed):
    assert with_front(f"promote: {value}").dismissed is is_dismissed


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("## Root cause\n\n# Imports\n\n# Exports", "Imports"),
        ("## What I learned\n\n## Why", ""),
        ("## Sort imports before pushing\n\n## Why", "Sort imports before pushing"),
        ("> # Quoted", ""),
    ],
)
def test_the_title_is_a_top_heading_or_one_too_long_for_a_section(body, title):
    assert learning(body).heading == title
