import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.edits import Edit
from learning_hooks.core.errors import Unreadable


@pytest.mark.parametrize(
    ("text", "yaml", "body", "is_mapping"),
    [
        ("---\na: 1\n---\nText.", "\na: 1\n", "Text.", True),
        ("\n----  \r\na: 1\r\n--- \r\nText.", "\r\na: 1\r\n", "Text.", True),
        ("---\n---", "\n", "", True),
        ("---\n- a\n---\n", "\n- a\n", "", False),
        ("---\na: b: c\n---\n", "\na: b: c\n", "", False),
        ("---\na: 1\n# why\nb: 2\n---\n", "\na: 1\n# why\nb: 2\n", "", True),
        ("---\na: 1\n# why\nOwner: ana\n---\n", "\na: 1\n# why\nOwner: ana\n", "", True),
    ],
)
def test_frontmatter_is_what_stands_between_the_dashes(text, yaml, body, is_mapping):
    document = Document(text)
    block = document.frontmatter
    assert (text[block.start : block.end], document.body, block.is_mapping) == (yaml, body, is_mapping)


@pytest.mark.parametrize(
    "rest", ["\na: 1\nText.", "\na: 1\n# Title\nText here.\n---\nMore.", "\na: 1\n\n# Title\n\n---\nMore."]
)
def test_frontmatter_is_not_closed_by_a_rule_in_the_body(rest):
    document = Document(f"---{rest}")
    assert not document.frontmatter.closed
    assert not document.frontmatter.is_mapping
    assert (document.frontmatter.pairs(), document.body) == ([], rest)


@pytest.mark.parametrize(
    "text",
    ["Text.", "---\na: 1\n---\n", "---\na: b: c\nd: " + "x" * 70_000 + "\n---\n"],
    ids=["none", "sound", "too big"],
)
def test_only_broken_frontmatter_within_the_limits_is_repaired(text):
    assert Document(text).repairs == []
    assert Document(text).repaired().text == text


@pytest.mark.parametrize(
    ("data", "reason", "line"),
    [
        (b"\nab\ncaf\xe9\n", "is not UTF-8 text (byte 0xE9 on line 3)", 3),
        (b"\xef\xbb\xbfa\n\xff", "is not UTF-8 text (byte 0xFF on line 2)", 2),
        ("a\nb".encode("utf-16"), "is UTF-16 text, not UTF-8", 1),
        ("a\nb".encode("utf-16-le"), "holds NUL bytes, so it is binary or UTF-16", 1),
    ],
)
def test_what_is_not_utf_8_is_refused_with_the_cause_and_line(data, reason, line):
    with pytest.raises(Unreadable) as refusal:
        Document.decode(data)
    assert (str(refusal.value), refusal.value.line) == (reason, line)


@pytest.mark.parametrize(
    "data",
    [
        *(
            "Plain words here".encode(encoding)
            for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        ),
        "\ufeff密".encode("utf-32-be"),
        "密码 and plain words".encode("utf-16-le"),
    ],
)
def test_an_attachment_in_wide_characters_cannot_be_scanned(data):
    with pytest.raises(Unreadable, match="cannot be scanned"):
        Document.of_attachment("docs/a.txt", data)


@pytest.mark.parametrize(
    "data", [b"plain", b"PK\0a", b"PK\3\4\0\0\0\1" + "Plain words here".encode("utf-16-le")]
)
def test_a_binary_attachment_is_scanned_as_it_is(data):
    assert Document.of_attachment("docs/a.bin", data).text == data.decode()


@pytest.mark.parametrize("read", [Document.decode, Document.of_any_bytes])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_an_edit_keeps_the_byte_order_mark_and_the_line_ends(read, mark):
    document = read(mark + b"a\rb\r\nc")
    assert document.text == "a\nb\r\nc"
    assert document.apply_edits([Edit(2, 3, "é")]).encode() == mark + "a\ré\r\nc".encode()


def test_a_text_is_encoded_without_a_byte_order_mark():
    assert Document("a").encode() == b"a"


@pytest.mark.parametrize(
    ("text", "newline"), [("a", "\n"), ("a\nb\r\n", "\n"), ("a\r\nb\n", "\r\n"), ("a\rb", "\r")]
)
def test_the_first_line_end_is_the_files_own(text, newline):
    assert Document(text).newline == newline


@pytest.mark.parametrize(
    ("offset", "position", "span", "next_line"),
    [
        (0, (1, 1), (0, 2), 4),
        (3, (1, 4), (0, 2), 4),
        (4, (2, 1), (4, 4), 5),
        (6, (3, 2), (5, 7), 7),
        (7, (3, 3), (5, 7), 7),
    ],
)
def test_an_offset_has_a_line_and_a_column(offset, position, span, next_line):
    document = Document("ab\r\n\ncd")
    assert (document.position(offset), document.line_span(offset), document.next_line(offset)) == (
        position,
        span,
        next_line,
    )


@pytest.mark.parametrize(("span", "lines"), [((0, 3), [1]), ((0, 4), [1, 2]), ((3, 7), [2, 3])])
def test_a_span_lies_on_the_lines_of_its_characters(span, lines):
    assert list(Document("ab\ncd\nef").lines_of(*span)) == lines


def test_only_the_body_has_code():
    text = "---\na: '`b`'\n---\n`c` d"
    assert "".join(character for at, character in enumerate(text) if Document(text).in_code(at)) == "`c`"
