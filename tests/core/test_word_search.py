import random

import pytest

from learning_hooks.core.word_search import WordSearch

MUCH_TEXT = "." * 100_000


def test_overlapping_words_are_all_found_in_order():
    search = WordSearch(["pass", "password", "word", "sw"])
    assert search.find_all("my password") == [(3, "pass"), (3, "password"), (6, "sw"), (7, "word")]


def test_words_are_literal():
    assert WordSearch(["a.c(", "[x]"]).find_all("abc( a.c( x [x]" + MUCH_TEXT) == [(5, "a.c("), (12, "[x]")]


@pytest.mark.parametrize("words", [[], [""]])
def test_no_word_is_found_nowhere(words):
    assert WordSearch(words).find_all(MUCH_TEXT) == []


def test_long_words_that_start_alike_need_no_deep_recursion():
    words = ["q" * length + "e" for length in range(1, 1500)]
    assert WordSearch(words).find_all("qqe" + MUCH_TEXT) == [(0, "qqe"), (1, "qe")]


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_comparing_every_word_at_every_place(seed):
    rng = random.Random(seed)
    alphabet = rng.choice(["ab", "ek(", "a \n密"])
    words = {"".join(rng.choices(alphabet, k=rng.randint(1, 10))) for _ in range(12)}
    text = "".join(rng.choices([*alphabet, *sorted(words)], k=60))
    expected = [(at, word) for at in range(len(text)) for word in sorted(words) if text.startswith(word, at)]
    search = WordSearch(words)
    assert search.find_all(text) == expected
    search.find_all(MUCH_TEXT)  # From here on it searches with patterns.
    assert search.find_all(text) == expected
