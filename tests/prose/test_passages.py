from learning_hooks.core.document import Document
from learning_hooks.core.markdown import Markdown
from learning_hooks.prose.passages import parse_visible_body, read_passages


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


def test_hidden_text_is_left_out_and_lines_can_keep_their_numbers():
    body = parse_visible_body(Document("---\na: 1\n---\n<!-- one\ntwo -->\nText."), keep_lines=True)
    [passage] = read_passages(body)
    assert (passage.line, body.text.count("\n", 0, passage.start) + 1) == ("Text.", 6)
