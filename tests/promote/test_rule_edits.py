from itertools import permutations

import pytest

from learning_hooks.agents.markers import Marker, find_promoted, promoted_from
from learning_hooks.core.document import Document
from learning_hooks.core.errors import Refused
from learning_hooks.promote.copies import Copy
from learning_hooks.promote.rule_edits import Layout, make_item, with_rule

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
