import pytest

from learning_hooks.prose.lesson import lesson
from tests.notes import learning, note

TOPIC = "Drafts must persist across a reload"
PROBLEM = "## Problem\n\nThe editor lost its text.\n\n"
FIX = "Persist each draft to IndexedDB before the page can reload."


def lesson_of(body, front=""):
    return lesson(learning(note(body, front, TOPIC)))


def test_the_authors_own_words_come_first():
    fronts = ["summary: By summary.", "description: By description.", "rule: By rule."]
    found = [lesson_of(FIX, "\n".join(fronts[:count])) for count in range(4)]
    assert found == [FIX, "By summary.", "By description.", "By rule."]


@pytest.mark.parametrize(
    "body",
    [
        f"{PROBLEM}## Solution\n\n{FIX}\n\n## Prevention\n\n- Always run the type checker.",
        f"## Insight\n\n{FIX}\n\n## Context\n\nThe editor lost its text.",
        f"{PROBLEM}**Lesson:** {FIX}",
        f"{PROBLEM}## Prevention\n\n- Always run the type checker.\n- {FIX}",
    ],
)
def test_a_passage_on_the_subject_of_the_title(body):
    assert lesson_of(body) == FIX


@pytest.mark.parametrize(
    "rest",
    [
        "## Prevention\n\n- Always run the type checker.",
        "## Prevention\n\n- Add a test that drafts persist across a reload.",
        "## Solution\n\nRepeat step (d) so that drafts persist across a reload.",
        "## Solution\n\nPersist drafts across a reload with these settings:\n\n```\nkeep = 1\n```",
        "## Solution\n\nThis must persist the drafts across a reload in IndexedDB.",
        f"## What didn't work\n\n{FIX}\n\n## Notes\n\nNone.",
        "## Solution\n\nPersist drafts across a reload through the old lane, not the shim.",
        f"## Lesson\n\n{TOPIC}.",
        f"## Lesson\n\n<!-- {FIX} -->\n\n## Notes\n\nNone.",
    ],
    ids=[
        "side remark",
        "how to test",
        "a step",
        "fragment",
        "points back",
        "rejected",
        "leans on the problem",
        "the title",
        "hidden",
    ],
)
def test_otherwise_the_title_stands_alone(rest):
    assert lesson_of(PROBLEM + rest) == ""


def test_a_long_description_is_cut_visibly():
    assert lesson_of("Text.", f"description: {'word ' * 200}") == "word " * 79 + "word…"


@pytest.mark.parametrize("unit", ["[", "`", "- Use `a` ", "- Use it\n", "**a ", "a. ", "> ", "## a\n"])
def test_huge_input(unit):
    assert lesson_of(f"## Lesson\n\n{FIX}\n\n## More\n\n{unit * 100_000}") == FIX


def test_in_a_long_note_the_rule_that_closes_one_part_is_not_the_lesson():
    story = PROBLEM + "It happened again on each day of that week. " * 25
    part = "**Rule:** Give each draft a length limit."
    assert lesson_of(PROBLEM + part) == "Give each draft a length limit."
    assert lesson_of(f"{story}\n\n{part}") == lesson_of(f"{story}\n\n### Part 3\n\n**Rule:** {FIX}") == ""
    assert lesson_of(f"{story}\n\n**Rule:** {FIX}") == FIX


@pytest.mark.parametrize("copied", [TOPIC, "The editor lost", "The `editor` lost its text"])
def test_a_summary_that_is_copied_from_the_title_or_the_problem_is_passed_over(copied):
    assert lesson_of(f"{PROBLEM}## Solution\n\n{FIX}", f"summary: {copied}") == FIX


def test_a_lone_word_or_the_caption_of_a_long_listing_is_no_lesson():
    listing = "\n\n```\n" + "select 1;\n" * 200 + "```"
    assert lesson_of("original") == lesson_of("The first tier wins." + listing) == ""
    assert lesson_of(FIX + listing) == FIX


LONG_STORY = PROBLEM + "It happened again on each day of that week.\n\n" * 80


@pytest.mark.parametrize(
    "summary",
    [
        "Complete reference for the storage work of phase 4",
        "Added three fields to the draft model and a flag for the editor",
        "The editor is a view over a store that the team wrote last...",
        "The editor is old. " * 30,
    ],
    ids=["contents", "work done", "cut by a tool", "too long to show"],
)
def test_a_long_notes_summary_that_states_no_lesson_gives_way_to_its_text(summary):
    assert lesson_of(f"{LONG_STORY}## Solution\n\n{FIX}", f"summary: {summary}") == FIX
    assert lesson_of(f"{PROBLEM}## Solution\n\n{FIX}", f"summary: {summary}").startswith(summary[:50])


@pytest.mark.parametrize(
    "summary",
    [
        "A draft is lost unless it is saved.",
        "Save on each change.",
        "草稿必须及时保存。",
        "Entwürfe sofort sichern.",
    ],
)
def test_a_long_notes_summary_that_states_one_is_kept_in_any_language(summary):
    assert lesson_of(f"{LONG_STORY}## Solution\n\n{FIX}", f"summary: {summary}") == summary


def test_a_long_notes_insight_has_to_be_about_its_title():
    aside = "## Key insight\n\nA reload is rare in production."
    assert lesson_of(PROBLEM + aside) == "A reload is rare in production."
    assert lesson_of(LONG_STORY + aside) == ""
    assert lesson_of(f"{LONG_STORY}## Key insight\n\n{FIX}") == FIX


def test_one_of_several_labelled_rules_is_not_the_lesson():
    assert lesson_of(f"{PROBLEM}**Rule:** Limit the size of a draft.\n\n**Rule:** Lock the editor.") == ""


def test_a_short_tip_among_others_needs_most_of_the_title():
    tip = "Check each draft for stray markup after a reload."
    assert lesson_of(f"{PROBLEM}## Prevention\n\n- {tip}") == tip
    assert lesson_of(f"{PROBLEM}## Prevention\n\n- {tip}\n- Always run the type checker.") == ""
