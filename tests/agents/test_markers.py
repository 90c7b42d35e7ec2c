from learning_hooks.agents.markers import Marker, digest, find_promoted
from learning_hooks.core.document import Document
from tests.notes import learning, note


def test_a_marker_of_format_1_is_read():
    text = "<!-- learning-lint: promoted a%20b.md 9a8f91ce added=heading was=%5B%5D -->\n"
    text += "- Rule.\n  More.\n- Other.\n"
    [promoted] = find_promoted(Document(text))
    assert promoted.marker == Marker("a b.md", "9a8f91ce", added="heading", was="[]")
    assert text[promoted.end :] == "- Other.\n"


def test_the_digest_is_stable_and_follows_only_what_is_said():
    assert digest(learning(note("See [a](x.md)."))) == "3b600f"
    assert digest(learning(note("See\r\n[a](../x.md).", "priority: 3"))) == "3b600f"
    assert digest(learning(note("See [b](x.md)."))) != "3b600f"


def test_a_marker_reads_back_as_it_was_written():
    for added in ("", "heading", "file", "whole", "skill"):
        marker = Marker("a -->.md", "9a8f91", "0c1d2e", "abcdef" * (added == "whole"), added, "~")
        assert [each.marker for each in find_promoted(Document(f"{marker}\n- Rule.\n"))] == [marker]
