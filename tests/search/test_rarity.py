from learning_hooks.search.rarity import measure_rarity


def test_a_word_is_the_rarer_the_fewer_texts_have_it():
    assert measure_rarity(0, 100) > measure_rarity(1, 100) > measure_rarity(100, 100) > 0


def test_a_word_that_a_few_texts_all_share_is_not_yet_a_common_one():
    assert measure_rarity(2, 2) > measure_rarity(200, 1000)
