from itertools import pairwise

import pytest

from learning_hooks.search.ranking import (
    Overlap,
    Parts,
    Statistics,
    pool_statistics,
    score_parts,
    weigh_terms,
)

EMPTY = Parts("", "", "", "", "")
RARE = ["zebra", "camel", "otter", "heron"]
STATISTICS = Statistics(100, dict.fromkeys(RARE, (2, 2)) | {"code": (90, 90)}, [20] * 5)


def assert_ranked(query, *best_first):
    scores = [score_parts(query.split(), EMPTY._replace(**parts), STATISTICS) for parts in best_first]
    assert scores == sorted(set(scores), reverse=True)


def overlap(query, **parts):
    return Overlap(query.split(), EMPTY._replace(**parts), STATISTICS)


def test_a_rare_word_beats_a_common_one_and_that_beats_none():
    assert_ranked("zebra code", {"rest": "zebra x"}, {"rest": "code xx"}, {"rest": "other x"})


def test_a_word_that_recurs_where_it_appears_counts_more():
    statistics = STATISTICS._replace(uses={"passing": (5, 5), "subject": (5, 25)})
    importance = weigh_terms(["passing", "subject"], statistics)
    assert importance["subject"] > importance["passing"]


@pytest.mark.parametrize("part", ["title", "summary", "lead"])
def test_the_head_beats_the_rest_and_that_beats_code(part):
    text = "zebra and some others"
    assert_ranked("zebra", {part: text}, {"rest": text}, {"code": text})


def test_a_short_text_beats_a_long_one():
    assert_ranked("zebra", {"rest": "zebra"}, {"rest": "zebra" + " x" * 50})


def test_two_words_beat_one_that_is_repeated_and_that_beats_one_use():
    assert_ranked("zebra camel", {"rest": "zebra\ncamel"}, {"rest": "zebra\nzebra"}, {"rest": "zebra\nother"})


@pytest.mark.parametrize("nearby", ["zebra x camel x", "camel zebra x x"])
def test_the_closer_the_words_stand_the_better(nearby):
    texts = ["zebra camel x x", nearby, "zebra x x camel", "zebra x\nx camel"]
    assert_ranked("zebra camel", *({"rest": text} for text in texts))


@pytest.mark.parametrize(
    ("parts", "share"),
    [
        ({"rest": "zebra camel"}, 1),
        ({"title": "zebra", "code": "camel"}, 1),
        ({"rest": "zebra\ncamel"}, 0.75),
        ({"rest": "zebra"}, 0.5),
        ({"rest": "otter"}, 0),
    ],
)
def test_the_share_of_a_query(parts, share):
    assert overlap("zebra camel", **parts).share == pytest.approx(share)


def test_a_whole_match_has_every_word_somewhere():
    assert overlap("zebra code", title="zebra", code="code").is_whole
    assert not overlap("zebra code", title="zebra").is_whole


@pytest.mark.parametrize(
    ("query", "parts", "is_strong"),
    [
        ("zebra camel otter", {"title": "zebra", "summary": "camel", "lead": "otter"}, True),
        ("zebra camel", {"title": "zebra camel"}, False),
        ("zebra camel otter", {"title": "zebra", "rest": "camel otter"}, False),
        ("zebra camel otter code", {"title": "code", "lead": "zebra camel otter"}, False),
        ("zebra camel otter a b c d e f g h i j", {"title": "zebra camel otter"}, False),
    ],
    ids=["in the head", "too few words", "deep in the text", "a common title", "little of the query"],
)
def test_what_is_strong_enough_to_speak_up(query, parts, is_strong):
    assert overlap(query, **parts).is_strong is is_strong


def test_pooled_statistics_are_those_of_one_collection():
    small = Statistics(1, {"zebra": (1, 4)}, [10] * 5)
    large = Statistics(3, {"zebra": (2, 3), "camel": (1, 1)}, [30] * 5)
    empty = Statistics(0, {}, [None] * 5)
    assert pool_statistics([small, large, empty]) == (4, {"zebra": (3, 7), "camel": (1, 1)}, [25] * 5)


def test_a_text_of_usual_length_scores_the_same_whatever_that_length_is():
    scores = []
    for text in ("zebra x", "zebra" + " x" * 50):
        statistics = STATISTICS._replace(mean_lengths=[len(text)] * 5)
        scores.append(score_parts(["zebra"], EMPTY._replace(rest=text), statistics))
    assert scores[0] == pytest.approx(scores[1])


def test_one_more_word_of_the_query_beats_two_that_stand_together():
    assert_ranked(
        "zebra camel otter", {"rest": "zebra x x otter x x camel"}, {"rest": "zebra camel x x x x other"}
    )


def test_each_further_use_of_a_word_adds_less():
    texts = [" ".join(["zebra"] * uses + ["other"] * (4 - uses)) for uses in range(5)]
    scores = [score_parts(["zebra"], EMPTY._replace(rest=text), STATISTICS) for text in texts]
    gains = [more - fewer for fewer, more in pairwise(scores)]
    assert scores[0] == 0
    assert gains == sorted(set(gains), reverse=True)
    assert gains[-1] > 0


def test_two_words_that_stand_together_gain_the_same_whichever_is_the_rarer():
    def score_pair(query):
        return score_parts(query.split(), EMPTY._replace(rest=query), STATISTICS)

    assert score_pair("zebra code") == pytest.approx(score_pair("code zebra"))
