import pytest

from learning_hooks.prose.terms import terms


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
