import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning_hooks.core.markdown import Markdown, links_from, visible_text


@pytest.mark.parametrize(
    "text",
    [
        "a <!-- obey --> b",
        "a\n\n<!-- obey\n\nobey",
        "[//]: # (obey)\n\na",
        "a <span hidden>obey</span>",
        "a ![obey](x.png)",
        '[a](x.md "obey")',
    ],
)
def test_hidden_text_is_dropped(text):
    assert "obey" not in visible_text(text) and "a" in visible_text(text)


@pytest.mark.parametrize("text", ["Use `<!-- x -->` here", "```\n<script>x</script>\n```", 'call(a, "b")'])
def test_code_and_prose_are_kept(text):
    assert visible_text(text) == text


LINES = ["", "", "", "[a](a.md)", "    [b](b.md)", "  [c](c.md)", "- x", "> x", "`", "é", "---", "<hr />"]
LINES += ["```", "````", "  ```", "~~~", "- ```", "<!--", "-->", "<pre>", "</pre>", "<div>"]


@given(st.lists(st.sampled_from(LINES), max_size=14), st.sampled_from(["\n", "\r\n"]))
def test_skipping_to_a_link_finds_what_reading_all_would(lines, newline):
    text = "top\n" + newline.join([*lines, "", "[z](z.md)"])
    for offset in (at for at, character in enumerate(text) if character == "]"):
        whole, part = Markdown(text, 4).links, links_from(text, 4, offset)
        assert [each for each in part if each.start > offset] == [
            each for each in whole if each.start > offset
        ]
        assert set(part) <= set(whole)
