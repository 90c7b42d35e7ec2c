import pytest

from tests.notes import findings, fixed, note, rules


@pytest.mark.parametrize(
    "front",
    [
        *("date: 01/02/2026", "priority: 101", "activation: often", "promote: maybe", "promoted_to: true"),
        *(
            "tags: {a: b}",
            "confirmed: [yesterday]",
            "rule: |\n  a\n  b\n  c\n  d",
            "topic: [a, b]",
            "applies_to: [[a]]",
        ),
    ],
)
def test_wrong_shapes(front):
    assert rules(note(front=front)) == ["invalid-value"]


@pytest.mark.parametrize(
    "front",
    [
        *(
            "priority: -100",
            "promote: no",
            "promoted_to: [~/.claude/CLAUDE.md]",
            "type: anything",
            "applies_when: [a, b]",
        ),
        *("confirmed:\n  - {date: 2026-04-02, author: bo}", "evidence: {command: make, result: ok}"),
        *(
            "status: open\nupdated: 2026-04-01\nrelated: []\nsession: 12\ndata: x\nproduct: y\nauthors: [a]",
            "tags:",
        ),
    ],
)
def test_right_shapes(front):
    assert rules(note(front=front)) == []


def test_guesses_wait_for_unsafe_fixes():
    text = "---\ncatgory: pattern\n---\n\n# Cache: stale\n"
    assert fixed(text) == text
    assert (
        fixed(text, unsafe=True)
        == '---\ncategory: patterns\ndate: 2026-03-19\ntopic: "Cache: stale"\n---\n\n# Cache: stale\n'
    )


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("date: March 19, 2026", "date: 2026-03-19"),
        ("date: 2026/03/19 10:30", "date: 2026-03-19 10:30"),
        ("date: March 19, 2026 10:30 PST", "date: 2026-03-19 10:30 PST"),
        ("applies_to: src/*.{a,b}, lib", 'applies_to: ["src/*.{a,b}", lib]'),
        ("promoted_to: None", "promoted_to: null"),
        ("Date: 2026-03-19", "date: 2026-03-19"),
        ("category: Technical Gotchas # why", "category: technical-gotchas # why"),
        ("tags: a, no", 'tags: [a, "no"]'),
        ("tags: [no, 404]", 'tags: ["no", "404"]'),
        ("session: 0034", 'session: "0034"'),
        ("at: 12:30", 'at: "12:30"'),
        ("applies-to: src", "applies_to: src"),
    ],
)
def test_read_as_meant_and_fixed(written, standard):
    assert {finding.severity for finding in findings(note(front=written))} == {"warning"}
    assert fixed(note(front=written)) == note(front=standard)


def test_a_no_that_may_mean_false_is_not_quoted_unasked():
    assert fixed(note(front="draft: no")) == note(front="draft: no")
