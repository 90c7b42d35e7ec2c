import pytest

from learning_hooks.core.document import Document
from learning_hooks.staleness.story import Story


def read(text):
    """Return the story, and the last line that has `seed.py`."""
    return Story(Document(text)), text[: text.rindex("seed.py")].count("\n") + 1


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("The loop was in seed.py.", True),
        ("Previously, seed.py held the loop.", True),
        ("Moved the loop to seed.py.", True),
        ("The loop was\nin seed.py.", True),
        ("Intro.\n\nThe loop was in seed.py.\n\nRun it.", True),
        ("## Problem\n\nseed.py stalls.", True),
        ("## Problem\n\n```\npython seed.py\n```", True),
        ("| File | Note |\n|---|---|\n| a.py | fine |\n| seed.py | was empty |", True),
        ("The loop is in seed.py.", False),
        ("Feed the rows to seed.py.", False),
        ("It was slow. Run seed.py once.", False),
        ("The loop was in seed.py. Run seed.py once.", False),
        ("Run seed.py with `--as it was`.", False),
        ("It was slow.\n\nRun seed.py once.\n\nThe loop was there.", False),
        ("# Problem\n\nseed.py stalls.", False),
        ("```\n# the loop was in seed.py\n```", False),
        ("| File | Note |\n|---|---|\n| a.py | was empty |\n| seed.py | fine |", False),
        ("---\nnote: it was in seed.py\n---\n\n## Problem\n\nIt stalls.", False),
    ],
)
def test_a_mention_is_history_in_the_past_tense_or_under_such_a_heading(text, is_told):
    story, line = read(text)
    assert story.tells_of("seed.py", line) is is_told


def test_each_word_of_a_passage_is_judged_by_its_own_sentence():
    story = Story(Document("The loop was in seed.py. Run load.py once."))
    assert [story.tells_of(word, 1) for word in ("seed.py", "load.py", "other.py")] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "is_listed"),
    [
        ("```\npython seed.py\n```", True),
        ("## Solution\n\n```\npython seed.py\n```", True),
        ("# Prevention\n\n```\npython seed.py\n```", True),
        ("## Prevention\n\n```\npython seed.py\n```", False),
        ("## Prevention\n\n### In CI\n\n```\npython seed.py\n```", False),
        ("```\nls\n```\n\nRun `python seed.py`.", False),
        ("---\nfile: seed.py\n---\n\n```\nls\n```", False),
    ],
)
def test_a_code_block_is_a_listing_outside_a_section_of_rules(text, is_listed):
    story, line = read(text)
    assert story.is_in_a_listing(line) is is_listed
