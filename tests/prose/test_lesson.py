import pytest

from learning_hooks.prose.lesson import lesson
from tests.notes import learning, note

TOPIC = "Drafts must persist across a reload"
PROBLEM = "## Problem\n\nThe editor lost its text.\n\n"
LONG_STORY = PROBLEM + "It happened again on each day of that week.\n\n" * 80
FIX = "Persist each draft to IndexedDB before the page can reload."


def lesson_of(body, front=""):
    return lesson(learning(note(body, front, TOPIC)))


def test_the_authors_own_words_come_first():
    fronts = ["summary: By summary.", "description: By description.", "rule: By rule."]
    lessons = [lesson_of(FIX, "\n".join(fronts[:count])) for count in range(4)]
    assert lessons == [FIX, "By summary.", "By description.", "By rule."]


@pytest.mark.parametrize("opening", ["## Insight\n\n", "## The lesson\n\n", "**Lesson:** ", "**Rule**: "])
def test_the_opening_of_the_insight_or_lesson(opening):
    assert lesson_of(f"{opening}{FIX}\n\n{LONG_STORY}") == FIX


def test_a_lead_in_comes_with_its_list():
    body = f"{LONG_STORY}## Lesson\n\nBefore a reload:\n\n- save the draft\n- wait for the store"
    assert lesson_of(body) == "Before a reload: save the draft; wait for the store"


def test_a_short_learning_is_its_own_lesson():
    body = f"{PROBLEM}## Solution\n\n{FIX}"
    assert lesson_of(body) == f"Problem: The editor lost its text. Solution: {FIX}"


@pytest.mark.parametrize(
    "rest",
    [
        f"## Solution\n\n{FIX}",
        f"## Lesson\n\n{TOPIC}.",
        f"## Lesson\n\n<!-- {FIX} -->\n\n## Notes\n\nNone.",
        f"## One\n\n**Rule:** {FIX}\n\n## Two\n\n**Rule:** Lock the editor.",
    ],
    ids=["no sentence is picked", "the title", "hidden", "one of several"],
)
def test_otherwise_the_title_stands_alone(rest):
    assert lesson_of(LONG_STORY + rest) == ""


def test_a_long_description_is_cut_visibly():
    assert lesson_of("Text.", f"description: {'word ' * 200}") == "word " * 99 + "word…"


def test_a_summary_that_copies_the_title_is_passed_over():
    assert lesson_of(FIX, f"summary: {TOPIC}") == FIX


def test_a_description_that_yaml_cuts_at_a_hash_is_whole():
    assert lesson_of(LONG_STORY, "description: PR #12 lost drafts.") == "PR #12 lost drafts."


def test_a_comment_is_no_part_of_a_description():
    assert lesson_of(LONG_STORY, "description: Save drafts. # check this") == "Save drafts."


def test_it_imports_no_file_into_an_agents_context():
    assert lesson_of("Ask @docs/secret.md first.") == "Ask `@docs/secret.md` first."


@pytest.mark.parametrize("unit", ["[", "`", "- Use `a` ", "- Use it\n", "**a ", "a. ", "> ", "## a\n"])
def test_huge_input(unit):
    assert lesson_of(f"## Lesson\n\n{FIX}\n\n## More\n\n{unit * 100_000}") == FIX


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("## Fix\n\n### Drafts\n\n- Save them.\n- wait\n\nDone.", "Fix: Drafts: Save them. wait; Done."),
        ("Run:\n\n```\nsave `a`\nwait\n```", "Run: `save a; wait`"),
        (f"{LONG_STORY}## Lesson\n\n{FIX}\n\n## Takeaway\n\nLock the editor.", FIX),
    ],
)
def test_a_lesson_is_one_line(body, expected):
    assert lesson_of(body) == expected


def test_a_list_that_goes_on_is_marked():
    items = "".join(f"- save draft {number}\n" for number in range(100))
    assert lesson_of(f"## Lesson\n\n{items}").endswith(" …")


def test_a_text_is_its_own_lesson_up_to_500_characters():
    assert lesson_of("x" * 499) == "x" * 499
    assert lesson_of("x" * 501) == ""


def test_a_short_note_with_several_rules_is_quoted_whole():
    body = "**Rule:** Save drafts.\n\n**Cause:** Reloads.\n\n**Rule:** Lock the editor."
    assert lesson_of(body) == "Rule: Save drafts. Cause: Reloads. Rule: Lock the editor."
