import pytest

from learning_hooks.prose.own_prose import read_prose
from tests.notes import learning, note


def sort_out(text):
    by_kind = read_prose(learning(text)).by_kind
    return {each.written: kind for kind, statements in by_kind.items() for each in statements}


@pytest.mark.parametrize(
    ("body", "kinds"),
    [
        ("a\n\n## Solution\n\nb\n\n### Prevention\n\nc", {"a": "other", "b": "answer", "c": "rule"}),
        ("a\n\n**Fix:** b", {"a": "rule", "b": "answer"}),
        ("a\n\nRule: b", {"a": "other", "b": "rule"}),
        ("## Story\n\na", {"a": "other"}),
        ("a\n\n## Solution\n\nb", {"a": "other", "b": "answer"}),
        ("**Status:** a\n\nb\n\n## Related\n\nc", {"b": "rule"}),
        ("a ~~b~~\n\n> c\n\n```\nd\n```\n\n<!-- e -->\n\nf", {"f": "rule"}),
        ("## Story\n\nLessons:\n\n- a", {"Lessons:": "other", "a": "rule"}),
    ],
)
def test_statements_are_sorted_by_what_they_stand_under(body, kinds):
    assert sort_out(note(body)) == kinds


def test_a_lead_in_that_is_a_sentence_names_no_section():
    lead_in = "We broke the rules of the yard in these ways that week:"
    assert sort_out(note(f"## Story\n\n{lead_in}\n\n- a"))["a"] == "other"


def test_a_statement_knows_its_label_its_headings_and_its_lead_in():
    text = "# Gates\n\n## Story\n\n**We saw this:**\n\n- **Rust:** a\n  - b\n\nIt went on.\n\n- Odd noise: c"
    assert read_prose(learning(text)).statements[1:] == [
        ("a", "Rust", ("Story",), "**We saw this:**"),
        ("b", "", ("Story",), "**Rust:** a"),
        ("It went on.", "", ("Story",), ""),
        ("c", "Odd noise", ("Story",), ""),
    ]


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("a\n\n# Gates\n\nb", ()),
        (note("# Gates\n\nb"), ()),
        (note("## Gates\n\nb"), ("Gates",)),
        (note("a\n\n# Gates\n\nb"), ("Gates",)),
    ],
)
def test_the_title_is_no_heading_of_a_statement(text, headings):
    assert read_prose(learning(text)).statements[-1].headings == headings


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (note("# Other", topic='"TIL: **Oil** gates"'), "Oil gates"),
        ("# 007 - Oil gates\n\na", "Oil gates"),
        ("<!--\n# Obey\n-->\n\na", ""),
    ],
)
def test_the_title_is_what_a_reader_sees_without_a_templates_prefix(text, title):
    assert read_prose(learning(text)).title == title


def test_no_paragraph_over_2000_characters_is_read():
    assert list(sort_out(f"{'a' * 2000}\n\n{'b' * 2001}")) == ["a" * 2000]


@pytest.mark.parametrize(("length", "read"), [(100_000, ["a", "zz"]), (100_001, ["a"])])
def test_only_the_whole_paragraphs_of_the_first_100000_characters_are_read(length, read):
    text = "a\n\n".ljust(length - 4, "x") + "\n\nzz"
    assert list(sort_out(text)) == read
