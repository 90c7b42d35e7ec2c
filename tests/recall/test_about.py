import pytest

from learning_hooks.recall.about import find_about
from tests.notes import note


def topics(collection, subject):
    """The best first. Those of one score are joined by `=`."""
    by_score = {}
    for record, relevance in find_about(collection, subject).items():
        by_score.setdefault(relevance.score, []).append(record.topic)
    return ["=".join(sorted(by_score[score])) for score in sorted(by_score, reverse=True)]


@pytest.mark.parametrize(
    ("subject", "found"),
    [
        ("pay.go#Gateway.Refund", ["class=method=name"]),
        ("pay.go#Refund", ["method=name"]),
        ("pay.go#Gateway", ["class=method"]),
        ("pay.go#Charge", []),
        ("Refund", ["elsewhere=method=name"]),
        ("./pay.go", ["class=method=name"]),
    ],
)
def test_an_anchor_is_found_by_its_file_and_by_any_part_of_its_name(collect, subject, found):
    anchors = {
        "class": "pay.go#Gateway",
        "method": "pay.go#Gateway.Refund",
        "name": "pay.go#Refund",
        "elsewhere": "bank.go#Refund",
    }
    collection = collect(
        **{name: note(front=f"applies_to: {at}", topic=name) for name, at in anchors.items()}
    )
    assert topics(collection, subject)[:1] == found


def test_an_anchor_comes_before_a_glob_and_that_before_a_mention(collect):
    collection = collect(
        anchor=note(front="applies_to: src/pay.py#refund", topic="anchor"),
        glob=note(front="applies_to: src/**", topic="glob"),
        cited=note("See `src/pay.py`.", topic="cited"),
    )
    assert topics(collection, "src/pay.py") == ["anchor", "glob", "cited"]


def test_a_tag_comes_before_what_cites_more_of_the_folder_and_that_before_the_rest(collect):
    collection = collect(
        tag=note(front="tags: [Billing]", topic="tag"),
        link=note("See [[billing]].", topic="link"),
        two=note("See `src/billing/a.py` and `src/billing/b.py`.", topic="two"),
        one=note("See `src/billing/a.py`.", topic="one"),
        other=note("Billing is in `src/rebilling/a.py`.", topic="other"),
    )
    assert topics(collection, "billing") == ["link=tag", "two", "one"]


@pytest.mark.parametrize(
    ("subject", "found"),
    [("std::fs", ["words"]), ("lions graze", ["words"]), ("lions sleep", []), ("lions/graze", [])],
)
def test_a_phrase_that_is_no_path_finds_those_with_all_its_words(collect, subject, found):
    collection = collect(words=note("Lions graze on std::fs.", topic="words"), other=note("Lions roar."))
    assert topics(collection, subject) == found


def test_a_file_without_a_suffix_has_anchors_too(collect, tmp_path):
    collection = collect(
        test=note(front="applies_to: Makefile#test", topic="test"),
        lint=note(front="applies_to: Makefile#lint", topic="lint"),
    )
    (tmp_path / "shop/Makefile").write_bytes(b"test:\n\nlint:\n")
    assert topics(collection, "Makefile#test")[0] == "test"
