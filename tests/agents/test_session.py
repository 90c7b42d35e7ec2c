import json

import pytest

from learning_hooks.agents.session import LINE_BYTES, as_text, json_object, transcript_lines, without_elements


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [(0, 0, []), (0, 7, [b"one\n"]), (0, 8, [b"one\n", b"two\n"]), (4, None, [b"two\n", b"three\n"])],
)
def test_only_whole_lines_between_the_offsets_are_read(tmp_path, start, end, expected):
    (tmp_path / "t").write_bytes(b"one\ntwo\nthree\n")
    assert list(transcript_lines(str(tmp_path / "t"), start, end)) == expected


def test_a_line_is_read_up_to_the_limit_and_a_longer_one_costs_no_other(tmp_path):
    sizes = [LINE_BYTES, LINE_BYTES + 1, 5]
    (tmp_path / "t").write_bytes(
        b"".join(b"x" * (size - 1) + b"\n" for size in sizes) + b"x" * 2 * LINE_BYTES
    )
    assert [len(line) for line in transcript_lines(str(tmp_path / "t"))] == [LINE_BYTES, 5]


@pytest.mark.parametrize("container", [[], {}])
def test_a_line_of_countless_containers_is_not_parsed(container):
    assert json_object(json.dumps({"a": [container] * 300_000})) == {}


def test_a_long_line_of_text_is_parsed():
    assert list(json_object(json.dumps({"a": "x" * 1_000_000}))) == ["a"]


@pytest.mark.parametrize(
    ("value", "text"),
    [([{"text": "a"}, "b", {"text": 1}, {"text": "é\ud800"}], "a\n\né"), ({"text": "a"}, ""), (None, "")],
)
def test_only_strings_and_blocks_of_text_are_text(value, text):
    assert as_text(value) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (" plain ", "plain"),
        (' 1<a id="x">2</a>3<b>4</b>5 ', "135"),
        ("1<a>2</b>3</a>4", "14"),
        ("1</a>2<a>3", "1</a>2"),
        ("<ab>1</ab>", "<ab>1</ab>"),
    ],
)
def test_an_element_goes_with_all_that_it_holds(text, kept):
    assert without_elements(text, "a|b") == kept
