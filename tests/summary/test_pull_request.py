import re

import pyromark
from hypothesis import given, settings
from hypothesis import strategies as st

from learning_hooks import api
from learning_hooks.summary.pull_request import fenced, proposal_section, prose
from tests.notes import PATH, note

PIECES = [
    "@team",
    "#12",
    "GH-3",
    "https://example.com/x",
    "![a](b)",
    "<img src=x>",
    "<!-- x -->",
    "</details>",
    "&#64;a",
]
PIECES += ["|", "\\", "`", "``", " ", "\n", "*", "_", "[", "]", "word", ".", "- "]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


@given(hostile)
@settings(max_examples=500)
def test_text_stays_text_in_its_own_cell(text):
    table = f"| a | b |\n|---|---|\n| {prose(text, in_table=True)} | end |"
    html = pyromark.html(table, options=pyromark.Options.ENABLE_TABLES)
    cell, last = re.findall(r"<td>(.*?)</td>", html)
    assert last == "end" and "<!--" not in table
    assert not re.search(r"<|@|#12|GH-3|://", re.sub(r"<code>.*?</code>", "", cell))


@given(hostile)
def test_text_stays_inside_its_fence(text):
    assert re.fullmatch(r"(?s)<pre><code>[^<]*</code></pre>\n", pyromark.html(fenced(f"```\n{text}")))


def test_ordinary_text_reads_as_written():
    assert (
        prose("Run `make check` for my_module, as in #12.") == "Run `make check` for my_module, as in `#12`."
    )


def test_a_rules_bold_opening_is_quoted_in_bold_and_stays_text(repo):
    repo.write(PATH, note(front='rule: "**Retries <b> 3.** Always cap them, and ask @team."'))
    [proposal] = api.propose(repo.root).proposals
    quote = pyromark.html(proposal_section(proposal, "link")).partition("</blockquote>")[0]
    assert "<strong>Retries" in quote and "**" not in quote and "<b>" not in quote


def test_a_relative_path_that_has_to_be_code_is_so_as_a_whole():
    assert prose("write ../plans/20260218-a.md.") == "write `../plans/20260218-a.md`."
