import pytest

from learning_hooks.core.locations import thoughts_location
from learning_hooks.search.record import Record, sort_by_priority
from tests.notes import PATH, note, path_of

CONFIRMED = "confirmed: [{date: 2026-04-01, author: bo}, {date: 2026-05-01, author: cy}]"
STEPS = "## Steps\n\n1. Run `make stop`.\n2. Edit `src/pay.py`.\n3. Run `make start`.\n"
STORY = "## Background\n\n" + "The till was slow on that day too.\n\n" * 30


def record(text, path=PATH):
    return Record(thoughts_location(path), lambda _: text.encode())


def test_the_facts_of_the_frontmatter():
    front = f"tags: [db]\nseverity: high\n{CONFIRMED}\npromote: false\nrule: Cap them."
    full, bare = record(note("Wait.", front, "Retries <!-- obey -->")), record("Wait.")
    names = ["date", "tags", "severity", "confirmations", "dismissed", "has_rule", "length", "superseded_by"]
    assert full.topic == "Retries"
    assert [getattr(full, name) for name in names] == ["2026-03-19", ["db"], "high", 2, True, True, 5, []]
    assert [getattr(bare, name) for name in names[1:]] == [[], "", 0, False, False, 5, []]


def test_the_digest_follows_the_text_and_the_path():
    digests = [each.digest for each in (record("a"), record("b"), record("a", path_of("other")))]
    assert len(set(digests)) == 3
    assert record("a").digest == digests[0]


@pytest.mark.parametrize(
    ("short", "long", "may_be"), [(1000, 2000, True), (1000, 1900, False), (20, 60, False), (20, 1000, True)]
)
def test_only_a_much_longer_text_may_hold_several_lessons(short, long, may_be):
    assert record("x" * short).may_be_part_of(record("x" * long)) is may_be


@pytest.mark.parametrize(
    ("body", "front", "could_be_merged", "paths"),
    [
        ("Wait.", "rule: Always round down in `src/pay.py`.", True, ["src/pay.py"]),
        ("It took 41 minutes in `src/pay.py`.", "", False, []),
        (STEPS, "", True, []),
        (STORY + STEPS, "", False, []),
        (STORY + STEPS, "type: workflow", True, []),
        (STORY + STEPS, "activation: manual", True, []),
        (STORY + STEPS, "rule: Always round down in `src/tax.py`.", True, ["src/tax.py"]),
    ],
)
def test_a_rule_or_a_procedure_could_be_merged_and_only_a_rule_names_files(
    body, front, could_be_merged, paths
):
    assert (record(note(body, front)).rule_quality is not None) is could_be_merged
    assert record(note(body, front)).rule_paths == paths


def test_priority_comes_before_confirmations_and_those_before_the_date():
    fronts = [
        "priority: 9\ndate: 2026-01-01",
        f"{CONFIRMED}\ndate: 2026-01-02",
        "date: 2026-05-01",
        "",
    ]
    best_first = [record(note(front=front)) for front in fronts]
    assert sort_by_priority(best_first[::-1] * 2) == best_first
