import pytest

from learning_hooks.agents.digests import (
    digest_frontmatter,
    digest_learning,
    digest_rule,
    digest_skill,
    has_digest,
)
from learning_hooks.core.document import Document
from tests.notes import PATH, SHARED, learning, note

BODY = "See [a](../../../docs/x.md) and [b](old.md)."


@pytest.mark.parametrize(("marker_format", "digest"), [(1, "83aa8ca7"), (2, "767c79"), (3, "80a34873")])
def test_the_digest_of_each_format_is_stable(marker_format, digest):
    text = note(f"{BODY}\n\n1. Wait *1.5* s.\n\n```js\nf('a')\n```", "applies_to: src/**\nrule: Do `it`.")
    assert digest_learning(learning(text), marker_format) == digest


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (note(BODY, "priority: 3\npromoted_to: CLAUDE.md\nwatch_for: retry("), PATH),
        (note(BODY.replace("old.md", "archive/old.md")), PATH),
        (
            note("See [a](../../../../docs/x.md) and [b](../old.md)."),
            f"{SHARED}/ops/2026-03-19-ana-retries.md",
        ),
    ],
    ids=["bookkeeping", "a linked learning is archived", "it is moved"],
)
def test_what_no_promotion_shows_is_no_change(text, path):
    assert digest_learning(learning(text, path)) == digest_learning(learning(note(BODY)))


@pytest.mark.parametrize(
    "text",
    [
        note(BODY.replace("x.md", "y.md")),
        note(BODY, "applies_when: cutting a release"),
        note(BODY, "activation: manual"),
        note(BODY, "applies_to: src/**"),
        note(BODY, "rule: Do it."),
        note(BODY, topic="Other"),
    ],
)
def test_whatever_a_promotion_is_made_from_is_a_change(text):
    assert digest_learning(learning(text)) != digest_learning(learning(note(BODY)))


@pytest.mark.parametrize("item", ["* Do it.\n", "1. Do\n   it.", "Do it.\r\n"])
def test_a_rules_bullet_is_no_part_of_it(item):
    assert digest_rule(item) == digest_rule("- Do it.\n")


def test_a_link_to_another_section_is_a_change():
    one, other = (digest_learning(learning(note(f"See [a](a.md#{name})."))) for name in ("one", "other"))
    assert one != other


@pytest.mark.parametrize("marker_format", [1, 2, 3])
def test_a_suppression_is_no_change_in_any_format(marker_format):
    digest = digest_learning(learning(note("Do it.")), marker_format)
    suppressed = learning(note("Do it. <!-- learning-lint: ignore[stale] history -->"))
    assert has_digest(suppressed, digest, marker_format)
    assert not has_digest(learning(note("Do that.")), digest, marker_format)


@pytest.mark.parametrize(("marker_format", "length"), [(2, 6), (3, 8)])
@pytest.mark.parametrize(
    "digest", [digest_skill, lambda text, marker_format: digest_frontmatter(Document(text), marker_format)]
)
def test_a_value_of_the_frontmatter_counts_but_not_its_quotes(digest, marker_format, length):
    plain, quoted, other = (
        digest(f"---\nname: {name}\n---\n\nText.\n", marker_format) for name in ("a", '"a"', "b")
    )
    assert len(plain) == length
    assert plain == quoted
    assert plain != other
