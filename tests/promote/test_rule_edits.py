import re
from itertools import permutations

import pytest

from learning_hooks.agents.markers import Marker, find_promoted, promoted_from
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.promote.copies import Copy
from learning_hooks.promote.rule_edits import (
    Layout,
    find_blank_line_above,
    make_item,
    refuse_if_others_changed,
    with_rule,
)

NAMES = ("a.md", "b -->.md", "c.md")


def with_rules(text, names, early=False):
    document = None if text is None else Document(text)
    for name in names:
        item = make_item(f"Rule of {name[0]}.\nSecond line.")
        document = with_rule(document, Marker(name, "0" * 8), item, Layout(early=early))
    return document


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "# A\n",
        "# A",
        "# A\r\n\r\ntext\r\n",
        "# A\n\n\n",
        "# A\r\n\r\n## B\r\n",
        "# A\n## B",
        "## Learned rules\n\n  - Indented.\n",
        "<!--\n## Learned rules\n-->\n",
        "# A\n\n## Learned rules\n\n- Mine.\n\n## Later\n",
        "```\n## Learned rules\n```\n",
    ],
)
@pytest.mark.parametrize("order", list(permutations(NAMES))[::2])
@pytest.mark.parametrize("early", [False, True])
def test_taking_rules_out_in_any_order_restores_every_byte(text, order, early):
    document = with_rules(text, NAMES, early)
    assert len(find_promoted(document)) == len(NAMES)
    for name in order:
        document = Copy("A.md", document, promoted_from(document, name), list, False).remove()
    assert (document and document.source) == text


def test_the_order_of_promotion_does_not_matter():
    assert len({with_rules("# A\n", order).source for order in permutations(NAMES)}) == 1


@pytest.mark.parametrize("text", ["# A\n\n```sh\n", "# A\n\n<!-- todo\n"])
def test_a_rule_is_not_put_where_no_agent_would_read_it(text):
    with pytest.raises(Refused):
        with_rules(text, NAMES)


NEW = "<M>\n- New.\n"
SECTION = f"## Learned rules\n\n{NEW}"
BLOCK = "<!-- BEGIN tool -->\n## Theirs\n<!-- END tool -->\n"


def outline(document):
    """Return the text with `<M>` for each marker, or `<M rule>` for one with `added=rule`."""
    return re.sub(r"<!-- learning-lint: .*?(?:( )added=(\w+))? -->", r"<M\1\2>", document.source)


def add(text, layout):
    return with_rule(None if text is None else Document(text), Marker("a.md", "0" * 8), "- New.\n", layout)


@pytest.mark.parametrize(
    ("before", "layout", "after"),
    [
        (None, Layout("@AGENTS.md\n"), "@AGENTS.md\n\n## Learned rules\n\n<M file>\n- New.\n"),
        ("", Layout(), SECTION),
        ("# A\n\n## B\n", Layout(), f"# A\n\n## B\n\n{SECTION}"),
        ("# A\n", Layout(spaced=True), "# A\n\n## Learned rules\n\n<M>\n\n- New.\n"),
        ("# A\n\n## B\n\n## C\n", Layout(early=True), f"# A\n\n{SECTION}\n## B\n\n## C\n"),
        ("## A\n\n### B\n\n## C\n", Layout(early=True), f"## A\n\n### B\n\n{SECTION}\n## C\n"),
        ("# A\n\n```\n## B\n```\n", Layout(early=True), f"# A\n\n```\n## B\n```\n\n{SECTION}"),
        (f"# A\n\n{BLOCK}", Layout(early=True), f"# A\n\n{SECTION}\n{BLOCK}"),
        (f"{BLOCK}\n## B\n", Layout(early=True), f"{BLOCK}\n{SECTION}\n## B\n"),
        ("### learned rules ###\n", Layout(), "### learned rules ###\n<M rule>\n- New.\n"),
        ("Learned rules\n---\n\n", Layout(spaced=True), "Learned rules\n---\n\n<M rule>\n\n- New.\n"),
        (
            "## Learned rules\n\n## B\n",
            Layout(spaced=True),
            "## Learned rules\n\n<M rule>\n\n- New.\n\n## B\n",
        ),
        (
            "## Learned rules\n\nMine.\n\n## B\n",
            Layout(spaced=True),
            "## Learned rules\n\nMine.\n\n<M rule>\n\n- New.\n\n## B\n",
        ),
        (
            f"## Learned rules\n\nMine.\n\n{BLOCK}",
            Layout(),
            f"## Learned rules\n\nMine.\n<M rule>\n- New.\n\n{BLOCK}",
        ),
    ],
)
def test_where_a_first_rule_goes(before, layout, after):
    assert outline(add(before, layout)) == after


@pytest.mark.parametrize("order", list(permutations(NAMES)))
def test_later_rules_are_spaced_like_the_first(order):
    document = Document("# A\n")
    for name in order:
        document = with_rule(document, Marker(name, "0" * 8), "- New.\n", Layout(spaced=name == order[0]))
    assert outline(document) == "# A\n\n## Learned rules\n" + "\n<M>\n\n- New.\n" * 3


def test_the_order_of_rules_does_not_change_when_a_learning_changes_its_folder():
    def order(folders):
        document = with_rules("", [f"{folder}/{name}" for folder, name in zip(folders, NAMES, strict=True)])
        return [promoted.marker.path[2:] for promoted in find_promoted(document)]

    assert order("xxx") == order("xyz") == order("zyx")


@pytest.mark.parametrize(("text", "item"), [("A.", "- A.\n"), ("- A.\nB.", "- A.\n  B.\n")])
def test_a_text_becomes_one_list_item(text, item):
    assert make_item(text) == item


@pytest.mark.parametrize(
    ("text", "above"), [("a\n\n", "a\n"), ("a\r\n\r\n", "a\r\n"), ("\n\n", "\n"), ("a\n", "a\n"), ("", "")]
)
def test_only_an_empty_line_above_is_taken_in(text, above):
    assert find_blank_line_above(text + "b\n", len(text)) == len(above)


@pytest.mark.parametrize(("old", "new"), [("Rule of c", "Rule of z"), ("promoted c.md", "dropped c.md")])
def test_an_edit_may_change_only_the_rules_that_it_is_for(old, new):
    before = with_rules("", NAMES)
    after = Document(before.source.replace(old, new))
    refuse_if_others_changed(before, after, "a.md", "c.md")
    with pytest.raises(Refused, match="another promoted rule"):
        refuse_if_others_changed(before, after, "a.md")


def test_a_text_that_would_not_stay_one_item_is_refused():
    with pytest.raises(Refused, match="would not read back"):
        with_rule(None, Marker("a.md", "0" * 8), "- One.\n- Two.\n", Layout())
