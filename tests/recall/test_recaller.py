import json
import os

import pytest

from learning_hooks.recall.recaller import Match, Question, Recaller, rank_matches
from tests.notes import SHARED, note, path_of
from tests.repository import Repository, posix_only
from tests.search.backends.stand_in import configure, install


def recall(collection, *query, **filters):
    return Recaller(collection, Question(*query, **filters)).results()


def topics(results):
    return [result.topic for result in results]


def test_a_result_has_its_passage_its_project_and_its_revision(collect, tmp_path):
    collection = collect(lions=note("Gates open at nine.\n\nLions eat first.", topic="Zoo"))
    [result] = recall(collection, "lions")
    blob = Repository(tmp_path / "shop").git("hash-object", "--no-filters", path_of("lions"))
    assert result[:4] == (path_of("lions"), 10, "Zoo", "Lions eat first.")
    assert (result.backend, result.project) == ("local", "shop")
    assert (result.weak, result.stale, result.retired) == (False, None, None)
    assert blob.startswith(result.revision)


def test_without_a_query_they_are_listed_by_priority_and_then_by_date(collect):
    fronts = {"old": "date: 2026-01-01", "new": "date: 2026-03-01", "urgent": "date: 2025-01-01\npriority: 9"}
    collection = collect(**{name: note(front=front, topic=name) for name, front in fronts.items()})
    results = recall(collection, limit=2)
    assert [(result.topic, result.weak) for result in results] == [("urgent", False), ("new", False)]


@pytest.mark.parametrize("query", ["", "retries"])
def test_each_filter_narrows_the_search(collect, query):
    collection = collect(
        a=note(front="category: docs/mistakes\ntags: [Big Cats, zoo]", topic="a"),
        b=note(front="type: bug\ntags: [zoo]\napplies_to: src/**", topic="b"),
        c=note(front="status: obsolete", topic="c"),
    )

    def found(**filters):
        return "".join(sorted(topics(recall(collection, query, **filters))))

    assert found() == "ab"
    assert found(archived=True) == "abc"
    assert found(category="Mistakes") == "a"
    assert found(type="Bug") == "b"
    assert found(tags=("zoo", "big-cats")) == "a"
    assert found(about="src/a.py") == "b"


def test_a_large_limit_is_filled(collect):
    collection = collect(**{str(number): note() for number in range(45)})
    assert len(recall(collection, "retries", limit=40)) == 40


def test_a_query_without_a_word_is_looked_for_as_it_is(collect):
    collection = collect(a=note("Compare first.\n\nThen use ?. there.", topic="a"), b=note(topic="b"))
    assert [(result.topic, result.snippet) for result in recall(collection, " ?. ")] == [
        ("a", "Then use ?. there.")
    ]


def test_the_passage_about_a_file_is_the_one_that_names_it(collect):
    collection = collect(a=note("Compare first.\n\nThen call `src/pay.py` once."))
    assert [result.snippet for result in recall(collection, about="src/pay.py")] == [
        "Then call `src/pay.py` once."
    ]


def test_nearly_equal_scores_are_one_and_priority_decides_among_them(collect):
    scores = {"best": 100, "near": 99.9, "urgent": 99.8, "far": 50}
    priorities = {"urgent": "priority: 5", "far": "priority: 9"}
    collection = collect(**{name: note(front=priorities.get(name, ""), topic=name) for name in scores})
    ranked = rank_matches([Match(record, scores[record.topic]) for record in collection.records()])
    assert [(match.record.topic, match.score) for match in ranked] == [
        ("urgent", 100),
        ("best", 100),
        ("near", 100),
        ("far", 50),
    ]


@pytest.fixture
def qmd_finds(home, monkeypatch):
    monkeypatch.setenv("PATH", f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}")
    configure(home, qmd={"enabled": True, "timeoutSeconds": 60})
    return lambda *hits: install(home / "bin", "qmd", f"print({json.dumps(hits)!r})")


def remote(path, title, snippet="Lions roar."):
    return {"file": f"qmd://zoo/{path}", "title": title, "snippet": snippet}


@posix_only
def test_the_back_ends_take_turns_and_each_learning_is_shown_once(collect, qmd_finds, tmp_path):
    collection = collect(
        a=note("Lions nap.", "priority: 2", "first"),
        b=note("Lions nap.", topic="second"),
        c=note("Big cats nap.", topic="cats"),
        d=note("Lions nap.", "status: obsolete"),
    )
    Repository(tmp_path).write("zoo/a.md", note("Lions hunt.", topic="neighbour"))
    Repository(tmp_path).write("shop/README.md", "Lions.")
    files = [path_of("b"), path_of("d"), "README.md", "../zoo/gone.md", path_of("c"), "../zoo/a.md"]
    far = [remote("a.md", "far"), remote("b.md", "vague", "Goats."), remote("c.md", "past the limit")]
    qmd_finds(*({"file": file} for file in files), far[0], *far)
    results = recall(collection, "lions", limit=6)
    assert [(result.topic, result.backend, result.project, result.weak) for result in results] == [
        ("first", "local", "shop", False),
        ("cats", "qmd", "shop", True),
        ("second", "local", "shop", False),
        ("neighbour", "qmd", None, False),
        ("far", "qmd", None, False),
        ("vague", "qmd", None, True),
    ]
    assert results[4][:5] == ("qmd://zoo/a.md", 1, "far", "Lions roar.", 0)


@posix_only
@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({}, ["current"]),
        ({"archived": True}, ["current", "archived"]),
        ({"about": "a.py"}, []),
        ({"category": "patterns"}, []),
        ({"type": "bug"}, []),
        ({"tags": ("zoo",)}, []),
    ],
)
def test_a_file_that_only_a_back_end_knows_is_judged_by_its_path(collect, qmd_finds, filters, found):
    qmd_finds(
        remote(f"{SHARED}/a.md", "current"),
        remote(f"{SHARED}/archive/a.md", "archived"),
        remote(path_of("a", "bo"), "personal"),
    )
    assert topics(recall(collect(a=note()), "lions", **filters)) == found
