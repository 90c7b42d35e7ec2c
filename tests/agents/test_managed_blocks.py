import pytest

from learning_hooks.agents.managed_blocks import find_block_at, find_managed_blocks
from learning_hooks.agents.markers import Marker, promoted_from
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.promote.copies import Copy
from learning_hooks.promote.rule_edits import Layout, with_rule

DELIMITERS = [
    ("<!-- BEGIN TRACKER -->", "<!-- END TRACKER -->"),
    ("<!-- BEGIN TRACKER v:1 hash:ab -->\n<!-- Leave this to the tool. -->", "<!-- END TRACKER -->"),
    ("<!-- tracker:start -->", "<!-- tracker:end -->"),
    ("<!-- tracker configuration start-->", "<!-- tracker configuration end-->"),
    ("<!-- tracker -->", "<!-- /tracker -->"),
    ("<!-- tracker-notes-v1 -->", "<!-- end-tracker-notes -->"),
    ("<!-- toc -->", "<!-- tocstop -->"),
    ("<tracker-context>\n", "\n</tracker-context>"),
    ("# >>> tracker >>>", "# <<< tracker <<<"),
    ("# BEGIN MANAGED BLOCK", "# END MANAGED BLOCK"),
    ("[//]: # (begin tracker)", "\n[//]: # (end tracker)"),
]
OLD_RULE = "<!-- learning-lint: promoted old.md 00000000:00000000 -->\n- Old.\n"


def add_rule(text, early=False):
    return with_rule(Document(text), Marker("a.md", "0" * 8), "- Rule.\n", Layout(early=early))


@pytest.mark.parametrize(("opening", "closing"), DELIMITERS)
@pytest.mark.parametrize(
    "inside", ["## Tracker\n\nText.\n", "## Learned rules\n\nText.\n", f"## Tracker\n\n{OLD_RULE}"]
)
@pytest.mark.parametrize("above", ["", "# Shop\n\n", "# Shop\n\n## Learned rules\n\n"])
def test_a_rule_lands_outside_a_block_and_is_taken_out_again(opening, closing, inside, above):
    block = f"{opening}\n{inside}{closing}\n"
    text = f"{above}{block}\n## Later\n"
    document = add_rule(text, early=True)
    assert block in document.text
    assert Copy("A.md", document, promoted_from(document, "a.md"), list, False).remove().text == text


@pytest.mark.parametrize("notice", ["<!-- BEGIN TRACKER -->", "<!-- Everything below is generated. -->"])
def test_a_rule_goes_above_a_block_that_runs_to_the_end(notice):
    assert add_rule(f"# Shop\n\n{notice}\nText.\n").text.endswith(f"- Rule.\n\n{notice}\nText.\n")


def test_a_file_that_is_all_one_open_block_is_refused():
    with pytest.raises(Refused, match="another tool manages"):
        add_rule("<!-- BEGIN TRACKER -->\nText.\n")


@pytest.mark.parametrize(
    "text",
    [
        "<!-- Start with the README. -->\nText.\n",
        "```\n<!-- BEGIN X -->\n<!-- END X -->\n```\n",
        "# End-to-end tests\n\n# Begin here\n",
        f"{OLD_RULE}{OLD_RULE.replace('old', 'the-end')}",
    ],
)
def test_what_only_looks_like_a_block(text):
    assert find_managed_blocks(Document(text)) == []


@pytest.mark.parametrize(
    ("above", "block", "below"),
    [
        ("", "<!-- a -->\n<!-- begin b -->\nText.\n", "<!-- end a -->\n"),
        ("", "<!-- begin -->\n<!-- note -->\nText.\n", "<!-- end -->\n"),
        ("<!-- one -->\n", "<!-- two -->\nText.\n", "<!-- end -->\n"),
        ("<!-- one -->\n", "<!-- start, to the end -->\nText.\n", "<!-- stop -->\n"),
        ("", "<!-- BEGIN a -->\n<!-- BEGIN b -->\n<!-- END b -->\n", "<!-- END a -->\nText.\n"),
        ("Text.\n", "<!-- BEGIN a -->\nText.\n", ""),
    ],
    ids=["by name", "by its word", "the nearest", "no closing", "nested", "never closed"],
)
def test_a_closing_line_finds_its_opening(above, block, below):
    assert find_managed_blocks(Document(above + block + below)) == [(len(above), len(above + block))]


@pytest.mark.parametrize(("offset", "block"), [(10, None), (11, (10, 20)), (20, (10, 20)), (21, None)])
def test_text_lands_inside_from_after_the_opening_to_just_before_the_closing(offset, block):
    assert find_block_at([(0, 5), (10, 20)], offset) == block
