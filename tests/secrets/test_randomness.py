import pytest

from learning_hooks.secrets.randomness import (
    has_both_cases,
    is_filler,
    is_hex,
    is_jumbled,
    is_uuid,
    looks_random,
    reads_as_word,
    split_pieces,
    split_stretches,
)

from .made_up import DIGEST, OPAQUE, UUID, random_text


def test_a_name_splits_into_words_and_into_stretches():
    assert split_pieces("getHTTPToken_2") == ["get", "HTTP", "Token", "2"]
    assert split_stretches("getHTTPToken_2") == ["getHTTPToken", "2"]


def test_hex_is_written_in_one_case():
    assert list(filter(is_hex, ["09af", "09AF", "09aF", "0g9"])) == ["09af", "09AF"]


def test_a_uuid_has_its_length_its_hyphens_and_only_hex():
    others = [UUID + "0", UUID.replace("-", "0", 1), UUID[:-1] + "g"]
    assert list(filter(is_uuid, [UUID, UUID.upper(), *others])) == [UUID, UUID.upper()]


def test_both_cases_take_a_capital_and_a_small_letter():
    assert list(filter(has_both_cases, ["ab1", "AB1", "12", "aB"])) == ["aB"]


@pytest.mark.parametrize("piece", ["cat", "Walnut", "HERON", "fly", "backfill"])
def test_a_word_or_two_run_together_read_as_a_word(piece):
    assert reads_as_word(piece)


@pytest.mark.parametrize("piece", ["at", "cat5", "str", "aqz", "jxkeqw"])
def test_what_is_short_or_cannot_be_spoken_is_no_word(piece):
    assert not reads_as_word(piece)


@pytest.mark.parametrize(
    "value",
    [
        OPAQUE,
        UUID,
        "deadbeef" + "facade42",
        random_text(8),
        "k8Zq-3xWp",
        "k8Zq3xWp-2026-0304-1200",
        "plum" + "k8Zq".upper(),
        "cat" + "7Q" + "net" + "9Z",
    ],
)
def test_what_a_generator_may_have_chosen_looks_random(value):
    assert looks_random(value)


@pytest.mark.parametrize(
    "value",
    [
        "k8Zq3xW",
        "k8Zq3xW!!!",
        "730218846591730218",
        "deadbeef" + "facade4",
        "WalnutHeron47",
        "plum7Q9",
        "2026-03-04T12:00:00Z",
        "k8Z-q3x-Wp7-z9Q",
        "k8Zq3xW-2026",
        "k8Zq3xWp-2026-0304-1200-1300",
        "k8Zq-plum-2026-1",
        "walnut" * 40 + OPAQUE * 20,
    ],
    ids=lambda value: value[:30],
)
def test_words_numbers_dates_and_short_strings_do_not_look_random(value):
    assert not looks_random(value)


def test_a_value_is_jumbled_only_if_it_is_random_and_its_pieces_are_short():
    values = ["k8Zq3xWp", "xqzJkw" + "482", "xqzjkwvbp", "a1b2", "v1.2.3-rc.4"]
    assert list(filter(is_jumbled, values)) == values[:2]


@pytest.mark.parametrize("value", ["xxxxxxxx", "abcd1234", "AbCdEfGh", "aaaaqz", "a1b2c3d4", "a1xb2yc3z"])
def test_what_repeats_or_counts_is_filler(value):
    assert is_filler(value)


@pytest.mark.parametrize(
    "value", [OPAQUE, DIGEST, "aaaqzk", "a1b2c3q9", "a1xb2yc7q", "k8Zq3xWpk8Zq", "k8Zq3xWp7mk8Zq"]
)
def test_a_little_repetition_is_no_filler(value):
    assert not is_filler(value)


def test_a_long_value_is_filler_if_one_group_makes_up_most_of_it():
    assert is_filler("k8Zq" * 4)
    assert not is_filler("k8Zq" + "3xWp7mR2" + "k8Zq")
    assert not is_filler("k8Zq" + "3xWp" + "k8Zq" + "7mR2" + "k8Zq")
