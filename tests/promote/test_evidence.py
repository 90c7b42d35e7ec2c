from itertools import pairwise

import pytest

from learning_hooks.promote.evidence import gather_evidence, rate_wording, weigh_evidence
from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from tests.notes import PATH, note, path_of

RULE = "Always cap the importer's retries at three."


def confirmed(times):
    return (
        "confirmed: [" + ", ".join(f"{{date: 2026-04-0{day + 1}, author: bo}}" for day in range(times)) + "]"
    )


def collect(repo, front="", days_of_twins=()):
    repo.write(PATH, note(RULE, front))
    for day in days_of_twins:
        repo.write(path_of(f"twin-{day}"), note(RULE, f"date: 2026-03-{day}"))
    collection = Collection(Repository(str(repo.root)))
    return collection, collection.record(PATH)


@pytest.mark.parametrize(
    ("front", "days_of_twins", "reasons"),
    [
        ("severity: low\npriority: 50", [19], []),
        ("severity: p1", [19, 20], ["rediscovered in 1 other learning", "its severity is p1"]),
        (
            f"category: human-nudges\nrule: {RULE}\n{confirmed(2)}",
            [20, 21],
            [
                "a person corrected the agent",
                "its author wrote a rule",
                "confirmed 2 times",
                "rediscovered in 2 other learnings",
            ],
        ),
    ],
)
def test_the_reasons_name_all_the_evidence_but_a_twin_of_the_same_day(repo, front, days_of_twins, reasons):
    assert list(gather_evidence(*collect(repo, front, days_of_twins))) == reasons


@pytest.mark.parametrize(
    "rising",
    [
        ["", confirmed(1), confirmed(2), confirmed(3)],
        ["", "severity: high", "severity: critical"],
        ["", "severity: p1", "severity: p0"],
        ["", "priority: 10", "priority: 50"],
        ["", f"rule: {RULE}", "category: human-nudges"],
    ],
)
def test_more_evidence_weighs_more(repo, rising):
    for less, more in pairwise(weigh_evidence(*collect(repo, front)) for front in rising):
        assert less < more


def test_each_rediscovery_adds_weight(repo):
    none, one, two = (weigh_evidence(*collect(repo, "", days)) for days in ([], [20], [20, 21]))
    assert none < one < two


def test_a_rule_that_names_a_missing_file_rates_lower(repo):
    def rate():
        collection, record = collect(repo, "rule: Always run `src/seed.py` before `src/warm.py`.")
        return rate_wording(record, collection.repository.tree)

    repo.write("src/seed.py", "")
    with_one_missing = rate()
    repo.write("src/warm.py", "")
    assert 0 < with_one_missing < rate()
