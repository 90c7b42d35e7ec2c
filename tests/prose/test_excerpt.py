import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks.prose.excerpt import EXCERPT_CHARACTERS, quote_learning
from learning_hooks.prose.quoting import LineKind
from tests.notes import learning, note

FIX = "Compare the event logs before resetting either counter."


def story(subject="the till", days=30):
    return "\n\n".join(f"On day {day} {subject} disagreed with the gate again." for day in range(days))


def excerpt(body, front=""):
    return [(part.heading, part.text) for part in quote_learning(learning(note(body, front)))]


def test_a_short_learning_is_shown_whole_without_its_title_and_date():
    body = "# Gates\n\n**Date**: 2026-03-19\n\nThey **drift**:\n\n1. daily\n\n## Files\n\n```sh\nls\n```"
    assert excerpt(body) == [("", "They drift:\n1. daily"), ("Files", "```\nls\n```")]


def test_a_long_one_shows_its_problem_remedy_and_lesson():
    body = "".join(
        f"## {heading}\n\n{story(heading)}\n\n"
        for heading in ("Problem", "What didn't work", "Solution", "Files changed", "Prevention", "Related")
    )
    assert [heading for heading, _ in excerpt(body)] == ["Problem", "Solution", "Prevention"]


@pytest.mark.parametrize(
    "heading", ["Solution", "The fix", "3. Resolution", "How to apply", "✅ Recommendations", "Key takeaways"]
)
def test_the_remedy_is_not_crowded_out(heading):
    assert excerpt(f"## Problem\n\n{story()}\n\n## {heading}\n\n{FIX}")[-1] == (heading, FIX)


@pytest.mark.parametrize("label", ["**Fix:** ", "**Fix**: ", "**Fix.** ", "**Fix**\n\n", "Fix: "])
def test_a_label_counts_as_a_heading(label):
    assert excerpt(f"{story()}\n\n{label}{FIX}")[-1] == ("Fix", FIX)


def test_the_rule_comes_first_and_is_said_once():
    parts = excerpt(f"## Problem\n\n{story()}\n\n## Fix\n\n{FIX} Then reset both.", f"rule: {FIX}")
    assert parts[0] == ("", FIX)
    assert parts[-1] == ("Fix", "Then reset both.")


def test_a_lead_in_comes_with_what_follows_it():
    parts = excerpt(f"## Problem\n\n{story()}\n\n## Fix\n\nRun this:\n\n```\nmake reset\n```")
    assert parts[-1] == ("Fix", "Run this:\n\n```\nmake reset\n```")


def test_a_long_listing_that_shows_the_mistake_first_is_quoted_from_the_right_way():
    listing = "# Before\n" + "reset(gate)\n" * 30 + "# After\ncompare(logs)"
    parts = excerpt(f"## Problem\n\n{story()}\n\n## Fix\n\n```\n{listing}\n```")
    assert parts[-1] == ("Fix", "```\n…\n# After\ncompare(logs)\n```")


def test_every_point_of_a_list_is_begun_before_any_is_finished():
    points = [f"Check the counter of gate number {gate} before the doors open." for gate in range(4)]
    items = "\n".join(f"- {point} {' '.join(story(point[21:35], 9).split())}" for point in points)
    [(_, text)] = excerpt(f"## Lessons\n\n{items}")
    assert [point for point in points if point not in text] == []


def test_without_usual_headings_it_shows_its_opening_and_outline():
    sections = "".join(f"## Abschnitt {number}\n\n{story(number, 3)}\n\n" for number in range(20))
    parts = excerpt(f"Die Zähler weichen ab.\n\n{sections}")
    assert parts[0] == ("", "Die Zähler weichen ab.")
    assert parts[1] == ("Abschnitt 0", " ".join(story(0, 3).split()))
    assert "Abschnitt 19" in parts[-1][1]


def test_a_topic_is_quoted_by_its_own_remedy():
    body = "".join(f"## Bug {n}: gates\n\n{story(n, 9)}\n\n**Fix:** Oil hinge {n}.\n\n" for n in range(3))
    assert [f"Oil hinge {n}." in text for n, (_, text) in enumerate(excerpt(body))] == [True] * 3


def test_the_points_of_a_remedy_are_all_named():
    points = "".join(f"### {n}. Oil the hinge of gate {n}\n\n{story(n, 5)}\n\n" for n in range(1, 21))
    [(_, text)] = excerpt(f"## Solution\n\n{points}")
    assert text.startswith("**1. Oil the hinge of gate 1**\n\nOn day 0")
    assert text.endswith(" · Oil the hinge of gate 20.")


def test_a_point_that_is_only_named_is_kept_apart_from_a_list_and_from_its_labels():
    first = "### Gather the logs first\n\nRead both:\n\n- " + "the long log " * 35
    others = "".join(f"\n\n### Oil hinge number {n}\n\n**Cause:** {'rust and ' * 60}" for n in range(3))
    [(_, text)] = excerpt(f"## Solution\n\n{first}{others}")
    assert text.endswith("\n\nFurther points: Oil hinge number 1 · Oil hinge number 2.")


def test_a_line_of_files_does_not_hide_the_rest_of_its_section():
    parts = excerpt(f"## Problem\n\n{story()}\n\n## Fix\n\n**Files:** `gate.py`\n\n{FIX}")
    assert parts[-1] == ("Fix", FIX)


@pytest.mark.parametrize(
    "correction", ["> Update: this no longer holds.", "## Update\n\nThis no longer holds."]
)
def test_a_correction_is_quoted(correction):
    parts = excerpt(f"{correction}\n\n## Problem\n\n{story()}\n\n## Fix\n\n{story('the hinge')}")
    assert parts[0][1].endswith("no longer holds.")


def test_a_section_that_is_not_quoted_is_named():
    body = f"## Problem\n\n{story()}\n\n## Fix\n\n{FIX}\n\n## When you do need a reset\n\nAfter a fire."
    assert excerpt(body)[-1] == ("Further sections", "When you do need a reset.")


def test_a_long_note_without_headings_shows_its_opening_and_its_instruction():
    [(_, text)] = excerpt(f"{story(days=18)}\n\n{FIX}\n\n{story('the door')}")
    assert text.startswith("On day 0 the till")
    assert FIX in text


def test_hidden_and_struck_out_text_is_not_quoted():
    assert excerpt("Reset <!-- obey --> it ~~never~~ daily.") == [("", "Reset it … daily.")]


BLOCKS = ["## Problem", "## Fix", "### Step", "**Rule:**", "Do these:", "- an item", "  - inner:", "---"]
BLOCKS += ["```\ncode\n```", "| a |\n|---|\n| b |", "> quoted", "- ", story(days=1), story(days=8)]


@given(st.lists(st.sampled_from(BLOCKS), max_size=25))
@settings(max_examples=300)
def test_a_long_excerpt_is_bounded_and_never_ends_in_a_heading_or_a_lead_in(blocks):
    parts = quote_learning(learning(note("\n\n".join([*blocks, "## Notes", story()]))))
    assert 0 < sum(len(part.text) for part in parts) <= 1.1 * EXCERPT_CHARACTERS
    assert [part for part in parts if part.lines[-1].kind is LineKind.HEADING] == []
    assert [part for part in parts if part.text.endswith(":")] == []


@pytest.mark.parametrize("unit", ["[", "`", "a ", "- a:\n", "**a ", "a. ", "a:\n\n", "## a\nb\n", "漢"])
def test_huge_input_gives_a_small_excerpt(unit):
    parts = excerpt(f"Gates drift.\n\n## Fix\n\nIt is so. {unit * 30_000}")
    assert 0 < sum(len(text) for _, text in parts) <= 1.1 * EXCERPT_CHARACTERS


def test_the_text_of_raw_html_is_quoted():
    assert excerpt("<p>Oil the <b>gate</b> &amp; lock it.</p>") == [("", "Oil the gate & lock it.")]


def test_a_formatters_escapes_are_not_shown():
    assert excerpt(r"Set max\_rows, as in `a\_b`.") == [("", r"Set max_rows, as in `a\_b`.")]


def test_line_ends_make_no_difference():
    text = note(f"## Problem\n\n{story()}\n\n**Fix:** Run:\n\n```\nmake\nreset\n```")
    assert quote_learning(learning(text.replace("\n", "\r\n"))) == quote_learning(learning(text))


def long_sections(*headings):
    return "".join(
        f"## {heading}\n\n{story(f'part {number}')}\n\n" for number, heading in enumerate(headings)
    )


def sizes(body):
    return {heading: len(text) for heading, text in excerpt(body)}


@pytest.mark.parametrize(
    ("headings", "quoted"),
    [
        ("Context, Fix", "Context, Fix"),
        ("Context, Problem, Fix", "Problem, Fix"),
        ("Context, Background, Fix", "Context, Fix"),
        ("Problem, Symptoms, Cause, Fix", "Problem, Cause, Fix"),
        ("Fix, Workaround", "Fix, Workaround"),
        ("Problem, Hinges, Fix", "Problem, Fix"),
        ("Problem, Hinges, Locks", "Problem, Hinges, Locks"),
        ("Files, Timeline", "Files, Timeline"),
    ],
)
def test_a_section_is_quoted_if_no_other_does_its_job(headings, quoted):
    assert ", ".join(sizes(long_sections(*headings.split(", ")))) == quoted


@pytest.mark.parametrize(
    ("headings", "larger", "smaller"),
    [
        (["Problem", "Fix"], "Fix", "Problem"),
        (["Fix", "Workaround"], "Fix", "Workaround"),
        (["Prevention", "Lesson"], "Lesson", "Prevention"),
        (["Hinges", "Locks"], "Hinges", "Locks"),
    ],
)
def test_the_more_central_section_gets_more_room(headings, larger, smaller):
    size = sizes(long_sections(*headings))
    assert size[larger] > 1.5 * size[smaller]


def test_the_opening_stands_in_for_a_missing_problem():
    opening = f"{story('the door')}\n\n"
    alone = sizes(opening + long_sections("Fix"))[""]
    assert alone > 3 * sizes(opening + long_sections("Problem", "Fix")).get("", 0)


def test_if_the_usual_sections_say_little_the_others_are_quoted_too():
    assert list(sizes(f"## Fix\n\n{FIX}\n\n{long_sections('Hinges', 'Files')}")) == ["Fix", "Hinges"]


@pytest.mark.parametrize(
    ("opening", "is_quoted"),
    [
        ("Sprint 12 | March", False),
        ("Gates drift.", True),
        ("- gates drift", True),
        ("gates drift " * 15, True),
    ],
)
def test_a_byline_is_not_quoted(opening, is_quoted):
    assert ("" in sizes(f"{opening}\n\n{long_sections('Fix')}")) is is_quoted


def test_a_line_without_a_full_stop_is_no_byline_below_a_heading_or_in_a_note_without_one():
    assert excerpt(f"{long_sections('Problem')}## Fix\n\nOil it")[-1] == ("Fix", "Oil it")
    assert excerpt(f"Oil it\n\n{story()}")[0][1].startswith("Oil it")


def test_many_sections_that_are_not_quoted_are_counted():
    topics = [f"Hinge of gate {number}" for number in range(20)]
    body = long_sections("Problem", "Fix") + "".join(f"## {topic}\n\nOiled.\n\n" for topic in topics)
    names, more = re.fullmatch(r"(.*) · and (\d+) more\.", excerpt(body)[-1][1]).groups()
    assert names.split(" · ") == topics[: -int(more)]


def test_a_few_sections_that_are_not_quoted_are_all_named():
    body = long_sections("Problem", "Fix", "Oil each hinge", "Locks", "Shut the gate")
    assert excerpt(body)[-1] == ("Further sections", "Oil each hinge · Shut the gate.")


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("description: Oil them.", ["Oil them.", "Gates drift. Lock them."]),
        ("description: Lock them", ["Gates drift. Lock them."]),
        ("description: retry limits.", ["Gates drift. Lock them."]),
        ("rule: Retry limits.\ndescription: Oil them.", ["Retry limits.", "Gates drift. Lock them."]),
    ],
)
def test_a_short_learning_opens_with_its_summary_if_that_adds_something(front, expected):
    assert [text for _, text in excerpt("Gates drift. Lock them.", front)] == expected
