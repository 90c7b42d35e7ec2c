import re

import pytest
import snowballstemmer

from learning_hooks.prose.terms import terms
from tests.repository import PROJECT


@pytest.mark.parametrize(
    "words",
    [
        "migrations migrating migrate",
        "retry retries retried",
        "cached caches caching",
        "run running",
        "key keys",
        "Café cafe",
        "failure fails",
    ],
)
def test_forms_of_a_word_are_one_term(words):
    assert len(set(terms(words))) == 1


def test_names_and_unspaced_scripts_are_split():
    assert terms("the getHTTPToken") == ["gethttptoken", "get", "http", "token"]
    assert terms("缓存失效") == ["缓存", "存失", "失效", "效"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Очистить КЭШ", ["очистить", "кэш"]),
        ("Μνήμη ΜΝΗΜΗ", ["μνημη", "μνημη"]),
        ("Größe", ["grosse"]),
        ("кэш—redis", ["кэш", "redi"]),
    ],
)
def test_words_of_other_alphabets_are_terms_without_case_or_accents(text, expected):
    assert terms(text) == expected


def test_passing_the_stemmer_by_changes_no_stem():
    stemmer = snowballstemmer.stemmer("english")
    manual = " ".join(page.read_text(encoding="utf-8") for page in (PROJECT / "docs").glob("*.md"))
    words = [word for word in set(re.findall("[a-z]+", manual)) if terms(word) and "failur" not in word]
    assert [word for word in words if terms(word) != [stemmer.stemWord(word)]] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cache CACHE", ["cach", "cach"]),
        ("isOpen", ["isopen", "open"]),
        ("utf8s", ["utf8s"]),
        (f"gate {'x' * 200}", ["gate"]),
        ("redis缓存pool失效", ["redi", "缓存", "存", "pool", "失效", "效"]),
    ],
)
def test_only_a_mixed_word_is_split_and_only_a_plain_one_is_stemmed(text, expected):
    assert terms(text) == expected
