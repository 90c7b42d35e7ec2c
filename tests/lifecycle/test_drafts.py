import pytest

from learning_hooks.core.errors import CannotRun
from learning_hooks.lifecycle.drafts import Draft, make_topic, tidy_draft


@pytest.mark.parametrize(
    "text", ["Zebras stall. Often.", "# Zebras stall\n\nOften.", "## Problem\n\nZebras stall."]
)
def test_the_topic_is_the_title_or_the_first_sentence(text):
    assert make_topic(text) == "Zebras stall"


@pytest.mark.parametrize(
    ("rest", "ending"),
    [
        ("need a second guide, because the insurer asked for it.", "a second guide"),
        ("need a second guide (the insurer asked for it last year).", "a second guide"),
        ("need a second guide for the whole of a very long visit.", "a second guide for the whole"),
    ],
)
def test_a_long_topic_ends_where_a_clause_or_a_phrase_does(rest, ending):
    assert make_topic(f"We agreed that school groups over 40 pupils {rest}").endswith(ending)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("", ""),
        ("## Problem", "Problem"),
        ("  Zebras   stall\nOften.", "Zebras stall"),
        ("斑马会停下。经常如此。", "斑马会停下"),
        ("Call `seed()` once.", "Call `seed()` once"),
        ("Call `seed()` before `load once.", "Call seed() before load once"),
        ("zebra " * 12 + "stall at", "zebra " * 12 + "stall at"),
        ("zebra " * 12 + "stallion herds", "zebra " * 12 + "stallion"),
        ("zebra " * 12 + "stallions run", "zebra " * 11 + "zebra"),
        ("Zebras, " + "z" * 90, "Zebras"),
        ("Zebras for " + "z" * 90, "Zebras"),
        ("The " + "z" * 90, "The"),
    ],
)
def test_a_topic_is_one_tidy_line_of_whole_words(text, topic):
    assert make_topic(text) == topic


def test_a_long_text_without_spaces_is_cut_all_the_same():
    text = "斑马" * 100
    topic = make_topic(text)
    assert text.startswith(topic)
    assert 0 < len(topic) < len(text)


@pytest.mark.parametrize(
    ("given", "tidied"),
    [
        (Draft(topic=" Retry\n limits "), Draft(topic="Retry limits")),
        (Draft(symptoms="slow, then down"), Draft(symptoms=("slow, then down",))),
        (Draft(symptoms=['["b", "a"]', "b", " "]), Draft(symptoms=("b", "a"))),
        (Draft(symptoms=["404", '["a", 1]', '"a"']), Draft(symptoms=("404", '["a", 1]', '"a"'))),
        (Draft(watch_for=['["a"]']), Draft(watch_for=('["a"]',))),
        (Draft(tags=["['a', b c]", "#d #e, f #g"]), Draft(tags=("a", "b c", "d", "e", "f #g"))),
        (Draft(keys={"title": "Caps", "category": "patterns"}), Draft(topic="Caps", category="patterns")),
        (Draft(keys=[("topic", "Caps"), ("team", "pay")]), Draft(topic="Caps", keys=(("team", "pay"),))),
        (Draft(watch_for=["a("], keys=[("watch-for", "b(")]), Draft(watch_for=("a(", "b("))),
    ],
)
def test_a_draft_reads_the_same_however_it_was_passed(given, tidied):
    assert tidy_draft(given) == tidied


@pytest.mark.parametrize("nothing", ["", " [] ", "null", "~"])
def test_a_list_is_not_emptied_by_setting_it(nothing):
    with pytest.raises(CannotRun, match="use --unset tags"):
        tidy_draft(Draft(keys=[("tags", nothing)]))
