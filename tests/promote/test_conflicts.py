import pytest

from learning_hooks.agents.markers import Added, Marker
from learning_hooks.core.document import Document
from learning_hooks.promote.conflicts import has_conflict, resolve_conflicts

HEADING = "## Learned rules\n\n"
A, B, C = (f"{Marker(f'{name}.md', '0' * 8, '0' * 8)}\n- Rule {name}.\n" for name in "abc")
SKILL_MARKER = f"{Marker('a.md', '0' * 8, '0' * 8, added=Added.SKILL)}\n"


def conflict(ours, theirs, base=None):
    ancestor = "" if base is None else f"{'|' * 7} base\n{base}"
    return f"{'<' * 7} HEAD\n{ours}{ancestor}{'=' * 7}\n{theirs}{'>' * 7} other\n"


EXAMPLE = "```\n" + conflict("ours\n", "theirs\n") + "```\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (conflict(A, B), True),
        (EXAMPLE + conflict(A, B), True),
        (EXAMPLE, False),
        (A, False),
        ("a <<<<<<< b\n", False),
    ],
)
def test_a_conflict_in_a_code_block_is_only_an_example(text, expected):
    assert has_conflict(Document(text)) is expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        (f"Mine.\n\n{conflict(A, B)}# End\n", f"Mine.\n\n{A}{B}# End\n"),
        (conflict(A, B, base=C), A + B),
        (conflict("", B), B),
        (conflict(f"{A}\n", B), f"{A}\n{B}"),
        (conflict(HEADING + A, HEADING + B), HEADING + A + B),
        (conflict(A, HEADING + B), A + HEADING + B),
        (f"{conflict(A, '')}# Mine\n{conflict(B, C)}", f"{A}# Mine\n{B}{C}"),
        (EXAMPLE + conflict(A, B), EXAMPLE + A + B),
        (conflict(SKILL_MARKER, SKILL_MARKER) + "\n# Steps\n", SKILL_MARKER * 2 + "\n# Steps\n"),
    ],
)
def test_both_sides_of_a_conflict_among_rules_are_kept(text, resolved, newline):
    document = Document.decode(("\ufeff" + text.replace("\n", newline)).encode())
    assert resolve_conflicts(document).encode() == ("\ufeff" + resolved.replace("\n", newline)).encode()


@pytest.mark.parametrize(
    "text",
    [
        conflict("Mine.\n" + A, B),
        conflict(A, B + "# Mine\n"),
        conflict(A, B) + conflict("# Ours\n", "# Theirs\n"),
        A + conflict("  Ours.\n", "  Theirs.\n"),
        conflict(SKILL_MARKER + "- Step.\n", SKILL_MARKER),
        conflict(A, B) + f"{'<' * 7} HEAD\n",
    ],
)
def test_a_conflict_in_anything_but_whole_rules_is_left_to_a_person(text):
    assert resolve_conflicts(Document(text)) is None
