import pytest

from learning_hooks.agents.markers import Added, Marker, find_promoted
from learning_hooks.core.document import Document

FORMAT_1 = "<!-- learning-lint: promoted a%20b.md 9a8f91ce added=heading was=%5B%5D -->\n"


def test_a_marker_of_format_1_is_read():
    [promoted] = find_promoted(Document(FORMAT_1))
    assert promoted.marker == Marker("a b.md", "9a8f91ce", added=Added.HEADING, was="[]", format=1)


@pytest.mark.parametrize("following", ["- Other.\n", "=======\n", ">>>>>>> main\n", "## More\n"])
def test_a_rule_ends_where_its_item_does(following):
    text = f"{FORMAT_1}- Rule.\n  More.\n{following}"
    [promoted] = find_promoted(Document(text))
    assert text[promoted.end :] == following


@pytest.mark.parametrize("added", Added)
@pytest.mark.parametrize(("digest", "marker_format"), [("9a8f91", 2), ("9a8f91ce", 3)])
def test_a_marker_reads_back_as_it_was_written(added, digest, marker_format):
    front = digest if added is Added.WHOLE else ""
    marker = Marker("a -->.md", digest, digest[::-1], front, added, "~", marker_format == 3, marker_format)
    assert [promoted.marker for promoted in find_promoted(Document(f"{marker}\n- Rule.\n"))] == [marker]
