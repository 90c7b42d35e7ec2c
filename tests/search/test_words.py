import pytest

from learning_hooks.repo.repository import Repository
from learning_hooks.search.collection import Collection
from learning_hooks.search.words import QuerySearch
from tests.notes import note, path_of

BOTH, TITLED, DEEP = (path_of(slug) for slug in ("n3", "n2", "n1"))


@pytest.fixture
def collection(repo):
    repo.write(BOTH, note("The zebra and the camel stall.", topic="Zebra camel"))
    repo.write(TITLED, note("The zebra stalls.", topic="Zebra"))
    repo.write(DEEP, note("It stalls.\n\n```\nzebra()\n```"))
    repo.write(path_of("n4"), note("部署之后缓存失效"))
    repo.write(path_of("theirs", "bo"), note("The zebra and the camel stall.", topic="Zebra camel"))
    return Collection(Repository(str(repo.root)))


def find(collection, query, is_wanted=bool, most=10):
    return [record.path for record, _ in QuerySearch(collection, query).find_best(is_wanted, most)]


def test_the_best_of_the_wanted_learnings_come_first(collection):
    assert find(collection, "zebra camel") == [BOTH, TITLED, DEEP]
    assert find(collection, "zebra camel", most=2) == [BOTH, TITLED]
    assert find(collection, "zebra camel", lambda record: record.path != BOTH, most=1) == [TITLED]


def test_a_query_of_only_common_words_finds_nothing(collection):
    assert find(collection, "the and") == []


def test_one_character_finds_its_word_only_in_an_unspaced_script(collection):
    assert find(collection, "缓") == [path_of("n4")]
    assert find(collection, "z") == []
    assert find(collection, "zeb") == []


def test_only_the_first_64_terms_of_a_query_count(collection):
    assert find(collection, "okapi " * 63 + "camel") == [BOTH]
    assert find(collection, "okapi " * 64 + "camel") == []


def test_a_text_from_elsewhere_is_measured_by_its_paragraphs(collection):
    share_in = QuerySearch(collection, "okapi tapir").measure_share_in
    assert share_in("Okapis and\ntapirs.") == pytest.approx(1)
    assert 1 > share_in("Okapis.\n\nTapirs.") > share_in("Okapis.") > share_in("Zebras.") == 0
