import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.markdown import Markdown
from learning_hooks.prose.passages import read_numbered_passages, read_passages


def read(text):
    return [(passage.kind.value, passage.depth, passage.line) for passage in read_passages(Markdown(text))]


def test_each_kind_of_passage():
    text = "# A\n\nOne\ntwo.\n\n> Said\n>\n> - so\n\n```\nx\n```\n\n| a |\n|---|\n| b |\n"
    assert [kind for kind, _, _ in read(text)] == ["heading", "paragraph", "quote", "code", "table"]


def test_a_loose_list_reads_like_a_tight_one():
    expected = [("item", 1, "one"), ("item", 2, "inner"), ("item", 1, "two")]
    assert read("- one\n  - inner\n- two\n") == expected
    assert read("- one\n\n  - inner\n\n- two\n") == expected


def test_a_passage_knows_its_headings():
    last = list(read_passages(Markdown("# A\n\n## B\n\n## C\n\nText.")))[-1]
    assert [heading.text for heading in last.headings] == ["A", "C"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\na: b\n---\n# T\nOne\ntwo.\n\nThree.", [(4, "# T"), (5, "One\ntwo."), (8, "Three.")]),
        ("---\na: 1\n---\n<!-- one\ntwo -->\nText.", [(6, "Text.")]),
        ("Do:\r\n- a\r\n1. b", [(1, "Do:"), (2, "a"), (3, "b")]),
        ("- a\n  ```\n  b\n  ```\n  c\n- d", [(1, "a"), (2, "```\n  b\n  ```"), (5, "c"), (6, "d")]),
    ],
)
def test_visible_passages_with_their_lines(text, expected):
    passages = read_numbered_passages(Document(text))
    assert [(line, passage.source) for line, passage in passages] == expected


@pytest.mark.parametrize(
    "text",
    [
        "# A\n\nOne\ntwo.\n\n> Said\n\n```\nx\n```\n\n| a |\n|---|\n| b |\n",
        "- a\n  ```\n  b\n  ```\n  c\n- d\n",
        "1. a\n\n   - b\n     ```\n     c\n     ```\n     d\n",
    ],
)
def test_a_passage_is_the_text_at_its_start(text):
    passages = list(read_passages(Markdown(text)))
    at_starts = [text[passage.start : passage.start + len(passage.source)] for passage in passages]
    assert at_starts == [passage.source for passage in passages]


def test_an_empty_item_takes_no_text_from_what_follows():
    assert read("-\n\nText.\n\n-\n") == [("item", 1, ""), ("paragraph", 0, "Text."), ("item", 1, "")]
    assert [line for line, _ in read_numbered_passages(Document("-\n\nText.\n\n-\n"))] == [3]


def test_only_the_first_paragraph_of_an_item_has_its_marker():
    passages = read_passages(Markdown("1. a\n\n   b\n\n2. c\n\n   * d\n"))
    expected = [("a", "1.", 1), ("b", "", 1), ("c", "2.", 1), ("d", "*", 2)]
    assert [(passage.line, passage.marker, passage.depth) for passage in passages] == expected
