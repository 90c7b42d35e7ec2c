import json

import pytest

from learning_hooks.distill.candidates import find_decisions, find_remembered, read_queue


@pytest.mark.parametrize(
    ("body", "lessons"),
    [
        (
            "Settled:\n\n- Use **SQLite** because\n  it needs no server\n- TBD\n- Cache all tiles",
            ["Use SQLite because it needs no server.", "Cache all tiles."],
        ),
        ("1. Use SQLite\n   - It needs no server", ["Use SQLite. It needs no server."]),
        (
            "### D1: Use SQLite\n\n**Rationale:** it needs no server."
            "\n```\nx\n```\n### D2: Shard\n\nStatus: rejected",
            ["Use SQLite. Rationale: it needs no server."],
        ),
        (
            "| # | Decision | Choice | Why |\n|-|-|-|-|\n| 1 | Storage | SQLite | It needs no server |",
            ["Storage: SQLite. It needs no server."],
        ),
        ("We store money as cents.", ["We store money as cents."]),
        ("None yet.", []),
        ("- Should we shard?\n- [ ] Pick a queue", []),
    ],
)
@pytest.mark.parametrize("heading", ["Decisions", "3. Key design decisions"])
def test_the_decisions_section(heading, body, lessons):
    text = f"# Design\n\n## {heading}\n\n{body}\n\n## Open decisions\n\n- Write the parser\n"
    assert [each.text for each in find_decisions(text, "design.md")] == lessons


def test_a_remember_line_runs_to_the_end_of_its_paragraph():
    text = (
        "I remember: nothing.\nRemember: seed only\nafter migrating.\n- remember this: pin images\n\nThanks."
    )
    assert [each.text for each in find_remembered(text, "")] == ["seed only after migrating.", "pin images"]


@pytest.mark.parametrize("field", ["content", "text", "lesson"])
def test_a_queued_candidate_keeps_its_line(field):
    line = json.dumps({field: "The cache key omits the locale", "category": "mistakes"})
    [each] = read_queue(f"not json\n{line}\r\n", str)
    assert (each.text, each.category, each.queue_lines) == (
        "The cache key omits the locale",
        "mistakes",
        (line,),
    )


@pytest.mark.parametrize(
    "line",
    ['{"text": "a task", "kind": "breadcrumb"}', '{"content": ["a"], "kind": {}}', '["a"]', '{"content": "a'],
)
def test_other_queue_lines_give_nothing(line):
    assert list(read_queue(line, str)) == []
