import json

import pytest

from learning_hooks.distill.candidates import Candidate, find_decisions, find_remembered, read_queue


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


def decisions(text):
    return [(each.topic, each.text) for each in find_decisions(text, "design.md")]


def test_a_subsection_is_one_decision_with_all_that_is_below_it():
    text = (
        "## Decisions\n\nThese stand.\n\n### Use SQLite\n\nIt is small.\n\n#### Also\n\n- It is fast\n\n"
        "> Ana doubts it.\n\n### Only a title\n\n### Pin images\n\nTags move!\n"
    )
    assert decisions(text) == [
        ("Use SQLite", "Use SQLite. It is small. It is fast."),
        ("Pin images", "Pin images. Tags move!"),
    ]


def test_a_section_ends_at_a_heading_of_its_rank_but_not_at_a_quoted_one():
    text = (
        "> ## Decisions\n\n- Not yet\n\n## Decisions\n\n- Use SQLite\n\n## Tasks\n\n- Write it\n\n"
        "### Decision log\n\n- Pin images\n- Postgres\n"
    )
    assert [(each.text, each.where) for each in find_decisions(text, "design.md")] == [
        ("Use SQLite.", "design.md, under Decisions"),
        ("Pin images.", "design.md, under Decision log"),
    ]


def test_a_tables_row_counts_only_if_its_decision_was_taken():
    table = "| Topic | Choice | **Status** |\n|-|-|-|\n"
    table += "| Logs | a \\| b | Accepted |\n| Queue | Kafka | Deferred |"
    assert decisions(f"## Decisions\n\nThese stand.\n\n{table}") == [("", "Logs: a | b.")]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"title": "Cache\n keys", "topic": "Other words"}, {"topic": "CACHE KEYS"}),
        ({"topic": "Cache keys"}, {"topic": "CACHE KEYS"}),
        ({"topic": "reviewer", "category": "oddities", "tags": "a"}, {}),
        ({"tags": ["a", "b"]}, {"tags": ("A", "B")}),
        ({"target_tier": " Shared:team"}, {"is_shared": True}),
        ({"target_tier": "agent: reviewer"}, {"agent": "REVIEWER"}),
    ],
)
def test_every_text_of_a_queue_line_goes_through_the_reader(fields, expected):
    line = json.dumps({"content": " ", "note": "Add\u2028it.", **fields}, ensure_ascii=False)
    plain = Candidate("ADD\u2028IT.", "patterns", "queue", "queue line 2", queue_lines=(line,))
    assert list(read_queue(f"\n{line}", str.upper)) == [plain._replace(**expected)]
