import pytest

from learning_hooks.prose.sections import Role, drop_metadata, read_sections, role_of
from tests.notes import learning, note


def divide(text):
    return [
        (section.heading, *entry.subheadings, entry.passage.line)
        for section in read_sections(learning(text))
        for entry in section.entries
    ]


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("", Role.OPENING),
        ("2. The core problem", Role.PROBLEM),
        ("Problem: the gate sticks whenever it rains for days", Role.PROBLEM),
        ("Problem with the old gate", Role.PROBLEM),
        ("Problem with the old iron gate", Role.TOPIC),
        ("Bug 2", Role.PROBLEM),
        ("Bug 2: gates", Role.TOPIC),
        ("Why (in short): rust", Role.CAUSE),
        ("Background", Role.CONTEXT),
        ("解决方案", Role.REMEDY),
        ("Key takeaways", Role.LESSON),
        ("When not to use it", Role.CAVEAT),
        ("Fixes that didn’t work", Role.ASIDE),
        ("3. References", Role.ASIDE),
        ("Files changed", Role.ASIDE),
        ("Hinges", Role.TOPIC),
    ],
)
def test_a_heading_says_what_its_section_is_for(heading, role):
    assert role_of(heading) is role


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# Gates\n\na\n\n## *Fix*\n\nb\n\n### Oil\n\nc\n\n## Empty",
            [("", "a"), ("Fix", "b"), ("Fix", "Oil", "c")],
        ),
        ("# Fix\n\na", [("", "a")]),
        (note("# The fix\n\na"), [("The fix", "a")]),
        (note("# Fix the gate\n\na"), [("", "a")]),
        (note("# Gates\n\na"), [("", "a")]),
        (note("a\n\n# Gates\n\nb"), [("", "a"), ("Gates", "b")]),
    ],
)
def test_the_title_opens_no_section(text, expected):
    assert divide(text) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("## Gates\n\na\n\n### Fix\n\nb", [("", "a"), ("Fix", "b")]),
        ("## Fix\n\na\n\n### Oil\n\nb", [("Fix", "a"), ("Fix", "Oil", "b")]),
        ("## Gates\n\n### Fix\n\na\n\n## Doors\n\nb", [("Gates", "Fix", "a"), ("Doors", "b")]),
    ],
)
def test_one_topic_that_holds_all_the_other_headings_divides_nothing(body, expected):
    assert divide(note(f"Intro.\n\n{body}")) == [("", "Intro."), *expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("**Cause:** a\n**Fix:** b\n\nc", [("Cause", "a"), ("Fix", "b"), ("Fix", "c")]),
        ("Root cause: a", [("Root cause", "a")]),
        ("**The fix.** a", [("The fix", "a")]),
        ("**Fix the gate.** a", [("", "**Fix the gate.** a")]),
        ("**Fix for gates:** a", [("Fix for gates", "a")]),
        ("**Fix:** a\n\n**Hinge:** b", [("Fix", "a"), ("", "**Hinge:** b")]),
        ("**Tags:** a", [("", "**Tags:** a")]),
        ("**Files:** a\n\nb", [("Files", "a"), ("", "b")]),
        ("**Files:**\n\n- a", [("Files", "a")]),
        ("**Hinges:**\n\na", [("Hinges", "a")]),
        ("**Oil them all!**\n\na", [("", "**Oil them all!**"), ("", "a")]),
        ("**Fix:** a\n\n## Notes\n\nb", [("Fix", "a"), ("Notes", "b")]),
        ("- a\n\n  **Fix:** b\n\n  ## c", [("", "a"), ("", "**Fix:** b"), ("", "## c")]),
    ],
)
def test_a_label_opens_a_section_if_it_names_one(body, expected):
    assert divide(note(body)) == expected


@pytest.mark.parametrize(
    ("subheadings", "role"),
    [
        (["Hinges"], Role.TOPIC),
        (["Cause", "Fix", "Hinges"], Role.REMEDY),
        (["Investigation", "Fix"], Role.ASIDE),
    ],
)
def test_a_passage_has_its_innermost_role_unless_it_is_in_an_aside(subheadings, role):
    above = "".join(f"{'#' * level} {name}\n\n" for level, name in enumerate(["Problem", *subheadings], 2))
    [section] = read_sections(learning(note(f"{above}a")))
    assert [entry.role for entry in section.entries] == [role]


@pytest.mark.parametrize(
    ("passage", "is_kept"),
    [
        ("Date: May\nTeam: Gates", False),
        ("- Status: open", False),
        ("| Status | open |\n|---|---|\n| Team | Gates |", False),
        ('+++\ntitle = "Gates"\n+++', False),
        ("Date: May\nThe gate stuck that day.", True),
        ("Team: Gates", True),
        ("| Gate | Key |\n|---|---|\n| a | b |", True),
        ("    date: May", True),
    ],
)
def test_a_passage_that_only_gives_the_date_or_the_like_is_dropped(passage, is_kept):
    sections = read_sections(learning(note(f"## Notes\n\n{passage}")))
    assert drop_metadata(sections) == (sections if is_kept else [])
