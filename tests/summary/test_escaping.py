import re

import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks.summary.escaping import code, code_block, join_with_and, prose

PIECES = ["@team", "#12", "GH-3", "https://example.com/x", "![a](b)", "<img src=x>", "<!-- x -->"]
PIECES += ["</details>", "&#64;a", "|", "\\", "`", "``", " ", "\n", "*", "_", "[", "]", "word", "."]
PIECES += ["- ", "[ ] ", "[x] ", "1. "]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


@given(hostile)
@settings(max_examples=500)
def test_text_stays_text(text):
    html = pyromark.html(f"- {prose(text)} end", options=pyromark.Options.ENABLE_TASKLISTS)
    item = re.fullmatch(r"<ul>\n<li>(.*)</li>\n</ul>\n", html)[1]
    assert not re.search(r"<|@|#12|GH-3|://", re.sub(r"<code>.*?</code>", "", item))


@given(hostile)
def test_text_never_holds_the_start_of_a_comment(text):
    assert "<!--" not in prose(text) + code_block(text)


@given(hostile)
def test_text_stays_inside_its_fence(text):
    assert re.fullmatch(r"(?s)<pre><code>[^<]*</code></pre>\n", pyromark.html(code_block(f"```\n{text}")))


def test_ordinary_text_reads_as_written():
    escaped = prose("Run `make check` for my_module, as in #12.")
    assert escaped == "Run `make check` for my_module, as in `#12`."


def test_a_relative_path_that_has_to_be_code_is_so_as_a_whole():
    assert prose("write ../plans/20260218-a.md.") == "write `../plans/20260218-a.md`."


def test_a_long_row_of_items_is_counted():
    assert join_with_and(list("abcdefg")) == "a, b, c, d and 3 more"


@pytest.mark.parametrize(
    ("items", "joined"),
    [
        ("", ""),
        ("a", "a"),
        ("ab", "a and b"),
        ("abcde", "a, b, c, d and e"),
        ("abcdef", "a, b, c, d and 2 more"),
    ],
)
def test_a_few_items_are_joined_as_in_english(items, joined):
    assert join_with_and(list(items)) == joined


@pytest.mark.parametrize(
    ("text", "span"), [("a", "`a`"), ("a`b", "``a`b``"), ("`a", "`` `a ``"), ("a``", "``` a`` ```")]
)
def test_a_code_span_outlasts_the_backticks_in_it(text, span):
    assert code(text) == span


def test_a_listing_holds_no_box_that_a_forge_could_count():
    assert code_block("- [x] done\r\n1. [ ] open", "md") == "```md\n- ⟦x⟧ done\n1. ⟦ ⟧ open\n```"


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("1. First", r"1\. First"),
        ("`a`@b and `c`", "`a@b` and `c`"),
        ("Fixed in 5d1c7a0.", "Fixed in `5d1c7a0`."),
        ("a < b & *c*", r"a &lt; b &amp; \*c\*"),
    ],
)
def test_markup_and_references_are_shown_as_typed(text, escaped):
    assert prose(text) == escaped
