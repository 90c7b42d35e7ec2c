import pytest

from learning_hooks.core.document import Document
from learning_hooks.core.yaml_edits import with_entries


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "k:\n  - new\n"),
        ("a: 1 # why", "a: 1 # why\nk:\n  - new\n"),
        ("k: [] # none\nb: 2\n", "k: # none\n  - new\nb: 2\n"),
        ("k: [old] # why\n", "k: [old, new] # why\n"),
        (
            "k:\r\n-   old: 1\r\n    more: 2\r\n# end\r\nb: 2\r\n",
            "k:\r\n-   old: 1\r\n    more: 2\r\n- new\r\n# end\r\nb: 2\r\n",
        ),
    ],
)
def test_an_entry_is_added_in_the_style_that_is_there(before, after):
    assert with_entries(Document(before), "k", [["- new"]]).source == after
